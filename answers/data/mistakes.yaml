# Known mistakes. Each entry of `instead` is one way to make it: the name on the left is replaced
# by the formula on the right, which is computed on the unaltered sheet.
mistakes:
  - id: k-or-v-only
    title: Counting keys or values, not both
    instead: {kv_bytes_per_token: kv_bytes_per_token / 2}
    say: "This is what you get if you drop the factor 2: every token leaves a key and a value."
  - id: query-heads
    title: Counting query heads
    instead: {kv_heads: heads}
    say: >-
      This is what you get if you count query heads. Only KV heads are cached, and several query
      heads share each one.
  - id: all-layers
    title: Counting layers that keep no cache
    instead: {kv_layers: layers}
    say: This is what you get if you count every layer. In a hybrid, only some keep a cache.
  - id: batch
    title: Mixing up one sequence and the batch
    instead:
      - {ceiling: total_ceiling}
      - {total_ceiling: ceiling}
      - {ceiling: ceiling / batch}
      - {live_tokens: cached_tokens}
      - {weights_read: batch * weights_read}
    say: >-
      This is what you get if you mix up one sequence and the whole batch. One pass over the weights
      gives every sequence a token, and every sequence has a cache of its own.
  - id: ignored-kv
    title: Leaving out the cache
    instead: {kv_bytes: 0 B}
    say: This is what you get if you leave out the cache. It takes memory, and every step reads it.
  - id: ignored-reserve
    title: Leaving out the reserve
    instead: {reserve: 0 B}
    say: This is what you get if you leave out the reserve, which neither weights nor cache can use.
  - id: nominal-bits
    title: Taking the bits from the type's name
    instead:
      - {bits_per_weight: nominal_bits}
      - {kv_bits: nominal_kv_bits}
      - {bits_per_weight: round_down(bits_per_weight / (1 bit)) * 1 bit}
    say: >-
      This is what you get if you take the bits from the type's name. Quantised blocks also store
      scales, so each value costs more than the name says.
  - id: active-params
    title: Mixing up total and active parameters
    instead:
      - {weights_read: weight_bytes}
      - {weight_bytes: weights_read}
    say: >-
      This is what you get if you mix up total and active parameters. All experts must fit in
      memory, but a step reads only the active ones.
  - id: ignored-native
    title: Running past the native context
    instead:
      - {usable_context: max_context}
      - {wizard_context: wizard_size}
    say: This is what you get if you let the context run past the length the model was trained for.

# The drill and the part that teach a student not to make a mistake. For any other, such as a slip
# in one step, that is the part in which it was made.
lessons:
  seconds-as-hours: [serving, cost]
  gb-gib: [units, G]
  bits-bytes: [units, B]
  dimension: [units, T]
  wrong-type: [decode-floor, A]
  ignored-fit: [decode-floor, B]
  k-or-v-only: [decode-floor, D]
  query-heads: [decode-floor, D]
  ignored-kv: [decode-floor, D]
  batch: [decode-floor, S]
  ignored-reserve: [vram-budget, budget]
  nominal-bits: [vram-budget, budget]
  ignored-native: [vram-budget, trades]
  all-layers: [unified-memory, remedies]
  active-params: [lie-detection, beyond]
  one-flop: [serving, first]
  prefill-as-decode: [serving, first]
  ignored-read: [serving, first]
  added-times: [serving, first]
  ignored-prefix: [serving, first]
  ignored-utilisation: [serving, first]
  ignored-compute: [serving, batch]
  ridge-as-batch: [serving, batch]
  one-sequence-cost: [serving, batch]
  dense-batch: [serving, experts]
  same-experts: [serving, experts]
  distinct-experts: [serving, experts]
  one-card: [serving, splits]
  one-all-reduce: [serving, splits]
  message-once: [serving, splits]
  ignored-latency: [serving, splits]
  split-heads: [serving, splits]
  no-bonus-token: [serving, drafts]
  independent-drafts: [serving, drafts]
  free-draft: [serving, drafts]
  latent-twice: [serving, caches]
  ignored-window: [serving, caches]
  window-everywhere: [serving, caches]
  always-busy: [serving, cost]

# Formulas for serving; docs/serving.md gives their assumptions. A question has them only if it
# needs one of these names and neither gives nor defines it: see answers/drill/serving.c.
formulas:
  # The first token
  prompt_tokens: {words: prompt tokens, unit: tok, range: count}
  prefix_tokens: {words: tokens already cached, unit: tok, range: whole}
  reply_tokens: {words: reply tokens, unit: tok, range: count}
  mfu: {words: utilisation, unit: "%", range: share}
  prefill_tokens:
    words: tokens to prefill
    unit: tok
    is:
      - {when: not given(prefix_tokens), is: prompt_tokens}
      - {when: prefix_tokens < prompt_tokens, is: prompt_tokens - prefix_tokens}
      - {is: 1}
  prefill_work: {words: prefill work, unit: TFLOP, is: 2 FLOP * active_params * prefill_tokens}
  prefill_math_time: {words: arithmetic time, unit: ms, is: prefill_work / joint_flops}
  weights_time: {words: time to read the weights, unit: ms, is: batch_weights / joint_bandwidth}
  prefill_floor:
    words: prefill floor
    unit: ms
    range: positive
    is:
      - {when: given(memory) and not fits, is: n/a, because: &no_room what does not fit does not run at any speed}
      - {when: given(bandwidth), is: "max(prefill_math_time, weights_time)"}
      - {is: prefill_math_time}
  prefill_time:
    words: time to the first token
    unit: ms
    range: positive
    is:
      - {when: not given(mfu), is: prefill_floor}
      - {when: given(memory) and not fits, is: n/a, because: *no_room}
      - {when: given(bandwidth), is: "max(prefill_math_time / mfu, weights_time)"}
      - {is: prefill_math_time / mfu}
  request_time: {words: time for the request, unit: s, is: prefill_time + (reply_tokens - 1) / ceiling}

  # The roofline
  ridge:
    unit: FLOP/byte
    range: positive
    is:
      - when: given(int8_gain) and given(bits_per_weight) and bits_per_weight <= 12 bits
        is: card_flops / bandwidth
      - {is: flops / bandwidth}
  step_work:
    words: work per step
    unit: GFLOP
    is:
      - {when: given(draft_tokens), is: 2 FLOP * active_params * batch * (draft_tokens + 1)}
      - {is: 2 FLOP * active_params * batch}
  step_intensity:
    words: intensity
    unit: FLOP/byte
    range: positive
    is:
      - {when: kv_bytes > 0, is: step_work / (batch_weights + kv_bytes)}
      - {is: step_work / batch_weights}
  attention_intensity:
    words: intensity of attention
    unit: FLOP/byte
    is:
      - {when: given(latent_dim), is: 4 FLOP * heads / bytes_per_value}
      - {is: 2 FLOP * heads / kv_heads / bytes_per_value}
  critical_batch:
    words: critical batch
    range: positive
    is:
      - {when: given(active_params), is: ridge * bytes_per_weight / (2 FLOP) * params / active_params}
      - {is: ridge * bytes_per_weight / (2 FLOP)}

  # A step of a whole batch
  step_math_time: {words: arithmetic time, unit: ms, is: step_work / joint_flops}
  cache_time: {words: time to read the cache, unit: ms, is: kv_bytes / joint_bandwidth}
  step_time:
    words: step time
    unit: ms
    range: positive
    is:
      - {when: given(memory) and not fits, is: n/a, because: *no_room}
      - when: given(flops) and given(params) and kv_bytes > 0
        is: max(weights_time, step_math_time) + cache_time
      - {when: given(flops) and given(params), is: "max(weights_time, step_math_time)"}
      - {when: kv_bytes > 0, is: weights_time + cache_time}
      - {is: weights_time}
  throughput:
    unit: tok/s
    range: positive
    is:
      - {when: given(total_ceiling) or given(ceiling) or given(step_floor), is: total_ceiling}
      - {when: tokens_per_step != 1, is: batch * tokens_per_step / step_time}
      - {is: batch / step_time}
  sequence_cache: {words: cache per sequence, unit: GiB, is: kv_bytes_per_token * cached_tokens}
  max_batch:
    words: largest batch that fits
    range: whole
    is:
      - {when: context == 0, is: n/a, because: without a context there is no cache to limit the batch}
      - {when: free_bytes > 0, is: round_down(free_bytes / sequence_cache)}
      - {is: 0}

  # Experts
  routed_experts: {words: experts, range: count}
  active_experts: {words: experts per token, range: count}
  experts_read:
    words: experts read
    is:
      - {when: batch <= 16, is: routed_experts * (1 - (1 - active_experts / routed_experts) ^ batch)}
      # The same, since the exact power would have too many digits.
      - is: routed_experts * round(1 - 2 ^ max(batch * log2(1 - active_experts / routed_experts), -40), 9)
  expert_params:
    words: parameters per expert
    unit: params
    is: (params - active_params) / (routed_experts - active_experts)
  batch_weights:
    words: weight bytes read
    unit: GB
    is:
      - when: given(routed_experts) and batch > 1
        is: (params - (routed_experts - experts_read) * expert_params) * bytes_per_weight
      - {is: weights_read}

  # Tensor splits
  hidden_size: {words: hidden size, range: count}
  activation_bytes: {words: bytes per activation, unit: bytes, range: positive, default: 2 bytes}
  link_bandwidth: {words: link bandwidth, unit: GB/s, range: positive}
  link_latency: {words: latency per all-reduce, unit: µs, range: not-negative}
  message_bytes: {words: message size, unit: KiB, is: batch * hidden_size * activation_bytes}
  all_reduces: {words: all-reduces per step, range: whole, is: 2 * layers}
  link_bytes:
    {words: bytes sent per card, unit: MiB, is: all_reduces * message_bytes * 2 * (cards - 1) / cards}
  link_time:
    words: link time
    unit: ms
    is:
      - {when: cards == 1, is: 0 ms}
      - {when: given(link_latency), is: link_bytes / link_bandwidth + all_reduces * link_latency}
      - {is: link_bytes / link_bandwidth}
  split_step_time: {words: step time with the links, unit: ms, is: step_time + link_time}
  card_cache_per_token:
    words: cache per token on a card
    unit: KiB
    is:
      - {when: split == "layers", is: kv_bytes_per_token / cards}
      - {when: given(latent_dim), is: kv_bytes_per_token}
      - {is: kv_bytes_per_token * round_up(kv_heads / cards) / kv_heads}

  # Speculation
  acceptance: {words: acceptance rate, unit: "%", range: share}
  draft_tokens: {words: drafted tokens, range: count}
  draft_cost: {words: cost of a drafted token, unit: "%", range: not-negative}
  tokens_per_step:
    words: tokens per step
    range: positive
    is:
      - {when: not (given(acceptance) and given(draft_tokens)), is: 1}
      - {when: acceptance == 100%, is: draft_tokens + 1}
      - {is: (1 - acceptance ^ (draft_tokens + 1)) / (1 - acceptance)}
  draft_speedup: {words: speed-up, is: tokens_per_step / (1 + draft_tokens * draft_cost)}

  # Cost
  hourly_price: {words: price of a card, unit: USD/h, range: not-negative}
  busy_share: {words: share of the time in use, unit: "%", range: share}
  joint_price:
    words: price of all cards
    unit: USD/h
    is:
      - {when: cards > 1, is: cards * hourly_price}
      - {is: hourly_price}
  million_time:
    words: time for a million tokens
    unit: h
    is:
      - {when: given(busy_share), is: 1e6 / (throughput * busy_share)}
      - {is: 1e6 / throughput}
  cost_per_million: {words: cost per million tokens, unit: USD, is: joint_price * million_time}

  # Capacity
  request_rate: {words: request rate, unit: requests/s, range: positive}
  token_demand: {words: demand, unit: tok/s, is: request_rate * reply_tokens}
  decode_replicas: {words: replicas for decoding, range: whole, is: round_up(token_demand / throughput)}
  prefill_replicas: {words: replicas for prefill, range: whole, is: round_up(request_rate * prefill_time)}

mistakes:
  - id: one-flop
    title: Counting one FLOP for a parameter
    instead:
      - {prefill_work: prefill_work / 2}
      - {step_work: step_work / 2}
      - {attention_intensity: attention_intensity / 2}
    say: This is what you get if you count 1 FLOP where there are 2, a multiplication and an addition.
  - id: prefill-as-decode
    title: Reading the weights for every prompt token
    instead: {prefill_floor: prefill_tokens * weights_time}
    say: >-
      This is what you get if you read the weights again for every prompt token. The whole prompt is
      known, so one pass over them serves it all.
  - id: ignored-read
    title: Leaving out the time to read the weights
    instead:
      - {prefill_floor: prefill_math_time}
      - {weights_time: 0 ms}
    say: >-
      This is what you get if you count only the arithmetic. The weights must still be read once, and
      here that takes longer.
  - id: ignored-compute
    title: Leaving out the arithmetic
    instead:
      - {prefill_math_time: 0 ms}
      - {step_math_time: 0 ms}
    say: >-
      This is what you get if you count only the bytes. With this many tokens in one pass, the
      arithmetic takes longer than reading the weights.
  - id: added-times
    title: Adding times that overlap
    instead:
      - {prefill_floor: prefill_math_time + weights_time}
      - {step_math_time: step_math_time + weights_time}
    say: >-
      This is what you get if you add the arithmetic to the reading of the weights. A card does both
      at once, so only the longer one counts.
  - id: ignored-prefix
    title: Prefilling what is already cached
    instead: {prefill_tokens: prompt_tokens}
    say: This is what you get if you prefill the whole prompt. The cached part needs no arithmetic.
  - id: ignored-utilisation
    title: Taking the peak for the real rate
    instead: {mfu: 100%}
    say: This is what you get if you take the card's peak rate. Divide that time by the utilisation.
  - id: ridge-as-batch
    title: Taking the ridge for the critical batch
    instead: {critical_batch: critical_batch * 2 bytes / bytes_per_weight}
    say: >-
      This is what you get if you take every weight as 2 bytes. Smaller ones are read sooner, so the
      arithmetic catches up at a smaller batch.
  - id: dense-batch
    title: Treating experts as a dense model
    instead: {critical_batch: ridge * bytes_per_weight / (2 FLOP)}
    say: >-
      This is what you get if you treat the model as dense. A large batch reads every expert, but each
      token works with only a few, so it takes more tokens to keep the card busy.
  - id: same-experts
    title: Sending the whole batch to the same experts
    instead: {experts_read: active_experts}
    say: This is what you get if you send every token to the same experts. Each picks its own.
  - id: distinct-experts
    title: Letting no two tokens share an expert
    instead: {experts_read: "min(batch * active_experts, routed_experts)"}
    say: This is what you get if you let no two tokens pick the same expert. Some do, and it is read only once.
  - id: one-card
    title: Counting one card of several
    instead:
      - {joint_bandwidth: bandwidth}
      - {joint_flops: card_flops}
      - {joint_price: hourly_price}
      - {room: card_room}
    say: This is what you get if you use one card's figure where all the cards count.
  - id: one-all-reduce
    title: Counting one all-reduce for a layer
    instead: {all_reduces: layers}
    say: >-
      This is what you get if you count one all-reduce a layer. There are two: after attention, and
      after the feed-forward block.
  - id: message-once
    title: Sending each message once
    instead: {link_bytes: all_reduces * message_bytes}
    say: >-
      This is what you get if you send each message once. A card sends 2 × (cards - 1) / cards of
      it: parts to be summed, and then the sums.
  - id: ignored-latency
    title: Leaving out the links' latency
    instead: {link_latency: 0 ms}
    say: This is what you get if you count only the bytes. Every all-reduce also has a fixed delay.
  - id: split-heads
    title: Splitting a KV head between cards
    instead: {card_cache_per_token: kv_bytes_per_token / cards}
    say: >-
      This is what you get if you divide the cache evenly over the cards. A card holds whole KV heads,
      so with too few of them the cards hold copies.
  - id: no-bonus-token
    title: Leaving out the large model's own token
    instead:
      - {tokens_per_step: (1 - acceptance ^ draft_tokens) / (1 - acceptance)}
      - {tokens_per_step: (acceptance - acceptance ^ (draft_tokens + 1)) / (1 - acceptance)}
    say: >-
      This is what you get if you count one token too few. The large model always adds one of its
      own, even when it has accepted the whole draft.
  - id: independent-drafts
    title: Keeping drafted tokens after a rejection
    instead:
      - {tokens_per_step: 1 + acceptance * draft_tokens}
      - {tokens_per_step: acceptance * draft_tokens}
    say: >-
      This is what you get if you judge each drafted token alone. One rejection throws away all that
      follow it, so the chances multiply.
  - id: free-draft
    title: Leaving out the draft's own time
    instead: {draft_cost: 0%}
    say: This is what you get if you leave out the time to draft. Each guess is a step of the small model.
  - id: latent-twice
    title: Doubling a latent cache
    instead: {latent_dim: 2 * latent_dim}
    say: This is what you get if you keep the factor 2. One latent stands for both the keys and the values.
  - id: ignored-window
    title: Leaving out the window
    instead: {cached_tokens: context}
    say: This is what you get if you keep every token in every layer. A layer with a window keeps only the latest.
  - id: window-everywhere
    title: Giving every layer the window
    instead: {cached_tokens: "min(context, sliding_window)"}
    say: This is what you get if you give every layer the window. The other layers keep the whole context.
  - id: one-sequence-cost
    title: Charging the card to one sequence
    instead: {throughput: throughput / batch}
    say: This is what you get if you take one sequence's speed. Each step gives a token to every sequence in the batch.
  - id: always-busy
    title: Leaving out the idle hours
    instead: {busy_share: 100%}
    say: This is what you get if you leave out the idle hours, which are paid for too.
  - id: seconds-as-hours
    title: Paying the hourly price for each second
    instead: {million_time: million_time * 3600}
    say: This is what you get if you pay the hourly price for each second. An hour has 3,600 of them.

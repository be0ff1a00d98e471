# The formulary. docs/formulas.md gives the assumptions behind each formula.
# Only the first case that holds is computed and shown, so the plain case of each name is kept free
# of terms that would be zero or one.
formulas:
  # The model
  params: {words: parameters, unit: params, range: positive}
  active_params: {words: active parameters, unit: params, range: positive, is: params}
  embedding_params:
    {words: input embedding, unit: params, range: not-negative, default: 0, fine_print: yes}
  layers: {range: count}
  kv_layers: {words: layers with a cache, range: count, is: layers}
  heads: {words: query heads, range: count}
  kv_heads: {words: KV heads, range: count, is: heads}
  head_dim: {words: head size, range: count}
  value_dim: {words: value size, range: count}
  latent_dim: {words: latent size, range: count}
  sliding_window: {words: window, unit: tok, range: count}
  sliding_layers: {words: layers with a window, range: whole, is: kv_layers}
  native_context: {words: native context, unit: tok, range: count}

  # The types
  bits_per_weight: {words: one weight, unit: bits, range: positive}
  nominal_bits: {words: bits in the type's name, unit: bits, range: positive}
  bytes_per_weight: {words: bytes per weight, unit: bytes, range: positive, is: bits_per_weight}
  kv_bits: {words: one cached value, unit: bits, range: positive}
  nominal_kv_bits: {words: bits in the cache type's name, unit: bits, range: positive}
  bytes_per_value: {words: bytes per value, unit: bytes, range: positive, is: kv_bits}

  # The device, per card
  memory: {unit: GiB, range: positive}
  gpu_share: {words: share the GPU may use, unit: "%", range: share}
  reserve: {unit: GiB, range: not-negative, default: 0}
  bandwidth: {unit: GB/s, range: positive}
  host_bandwidth: {words: system memory bandwidth, unit: GB/s, range: positive}
  flops: {words: 16-bit compute, unit: TFLOP/s, range: positive}
  int8_gain: {words: 8-bit speed-up, range: positive}
  fp8_gain: {words: fp8 speed-up, range: positive}
  cards: {range: count, default: 1}
  split: {one_of: [tensor, layers], default: tensor}

  # The run
  batch: {range: count, default: 1}
  context: {unit: tok, range: whole, default: 0}
  claim: {unit: tok/s, range: not-negative}
  phase: {one_of: [decode, prefill], default: decode}
  tokens_per_step: {words: tokens per step, range: positive, default: 1}

  # Weights
  weight_bytes:
    {words: weight bytes, unit: GB, per_token: yes, range: positive, is: params * bytes_per_weight}
  weights_read:
    words: weight bytes read
    unit: GB
    per_token: yes
    is:
      - {when: given(active_params), is: weight_bytes * active_params / params}
      - {is: weight_bytes}

  # The cache
  kv_bytes_per_token:
    words: cache per token
    unit: KiB
    range: positive
    is:
      - {when: given(latent_dim), is: kv_layers * latent_dim * bytes_per_value}
      - when: given(value_dim)
        is: kv_layers * kv_heads * (head_dim + value_dim) * bytes_per_value
      - {is: 2 * kv_layers * kv_heads * head_dim * bytes_per_value}
  cached_tokens:
    words: tokens cached per layer
    unit: tok
    is:
      - when: given(sliding_window) and sliding_layers > 0 and context > sliding_window
        is: context - (context - sliding_window) * sliding_layers / kv_layers
      - {is: context}
  live_tokens:
    words: live tokens
    unit: tok
    is:
      - {when: batch > 1, is: batch * cached_tokens}
      - {is: cached_tokens}
  kv_bytes:
    words: cache size
    unit: GiB
    range: not-negative
    is:
      - {when: context == 0 and not given(live_tokens), is: 0 B}
      - {is: kv_bytes_per_token * live_tokens}

  # Fit
  card_memory:
    words: memory open to the GPU
    unit: GiB
    is:
      - {when: given(gpu_share), is: memory * gpu_share}
      - {is: memory}
  card_room:
    words: room on a card
    unit: GiB
    is:
      - {when: reserve > 0, is: card_memory - reserve}
      - {is: card_memory}
  room:
    words: room on all cards
    unit: GiB
    is:
      - {when: cards > 1, is: cards * card_room}
      - {is: card_room}
  needed_bytes:
    words: memory needed
    unit: GB
    is:
      - {when: kv_bytes > 0, is: weight_bytes + kv_bytes}
      - {is: weight_bytes}
  fits:
    words: it fits
    range: yes-no
    is: needed_bytes <= room
    choices:
      - {option: "yes", also: [fits, fit]}
      - {option: "no", also: [n/a, does not fit]}
  shortfall: {unit: GiB, is: "max(needed_bytes - room, 0)"}
  cards_needed: {words: number of cards needed, range: whole, is: round_up(needed_bytes / card_room)}

  # Speed
  step_bytes:
    words: bytes per step
    unit: GB
    per_token: yes
    is:
      - {when: kv_bytes > 0, is: weights_read + kv_bytes}
      - {is: weights_read}
  joint_bandwidth:
    words: joint bandwidth
    unit: GB/s
    is:
      - {when: cards > 1 and split == "tensor", is: cards * bandwidth}
      - {is: bandwidth}
  read_time:
    {words: floor, unit: ms, per_token: yes, range: positive, is: step_bytes / joint_bandwidth}
  step_floor:
    words: floor
    unit: ms
    per_token: yes
    range: positive
    is:
      - when: (given(memory) or known(fits)) and not fits
        is: n/a
        because: what does not fit does not run at any speed
      - {is: read_time}
  ceiling:
    unit: tok/s
    range: positive
    is:
      - {when: tokens_per_step != 1, is: tokens_per_step / step_floor}
      - {is: 1 / step_floor}
  total_ceiling:
    words: total ceiling
    unit: tok/s
    range: positive
    is:
      - {when: batch > 1, is: batch * ceiling}
      - {is: ceiling}
  card_flops:
    words: compute of a card
    unit: TFLOP/s
    is:
      - {when: given(fp8_gain) and given(dtype) and dtype == "fp8", is: flops * fp8_gain}
      - when: given(int8_gain) and not (given(bits_per_weight) and bits_per_weight > 12 bits)
        is: flops * int8_gain
      - {is: flops}
  joint_flops:
    words: joint compute
    unit: TFLOP/s
    is:
      - {when: cards > 1, is: cards * card_flops}
      - {is: card_flops}
  compute_ceiling:
    words: compute ceiling
    unit: tok/s
    is: joint_flops / (2 FLOP * active_params)

  # Claims
  bandwidth_share: {words: share of the ceiling, unit: "%", is: claim / total_ceiling}
  compute_share: {words: share of the compute ceiling, unit: "%", is: claim / compute_ceiling}
  strict_ceiling:
    words: ceiling without the input embedding
    unit: tok/s
    is: total_ceiling * step_bytes / (step_bytes - weight_bytes * embedding_params / params)
  strict_compute_ceiling:
    words: compute ceiling without the input embedding
    unit: tok/s
    is: compute_ceiling * active_params / (active_params - embedding_params)
  verdict:
    is:
      - when: not fits
        is: '"impossible: fit"'
        because: it does not fit in memory
      - when: >-
          phase == "decode" and bandwidth_share > 100%
          and (embedding_params == 0 or claim > strict_ceiling)
        is: '"impossible: bandwidth"'
        because: memory cannot deliver the bytes that fast
      - when: >-
          given(flops) and given(params) and compute_share > 100%
          and (embedding_params == 0 or claim > strict_compute_ceiling)
        is: '"impossible: compute"'
        because: the hardware cannot do the arithmetic that fast
      - when: >-
          (phase == "decode" and bandwidth_share > 90%)
          or (given(flops) and given(params) and compute_share > 90%)
        is: '"optimistic: near-peak"'
        because: it is above 90% of a ceiling, which few real runs reach
      - when: phase == "prefill" and not (given(flops) and given(params))
        is: '"plausible"'
        because: it fits, and without a compute figure there is no ceiling to hold prefill to
      - is: '"plausible"'
        because: it fits and takes no more than 90% of any ceiling
    choices:
      - option: plausible
        also: [believable, credible, possible, feasible, reasonable, realistic, legit, checks out,
               real, genuine, could be true, could be right, sounds right]
        against: [does not fit, over the ceiling, above the ceiling, exceeds the ceiling,
                  beyond the ceiling, over the limit, above the limit, exceeds the limit, it fails,
                  not happen, too fast]
      - option: "optimistic: near-peak"
        also: [optimistic but possible, optimistic but plausible, possible but optimistic]
        cues: [peak, close, near, nearly, almost, ceiling, limit, max, maximum, roofline, "%", percent,
               floor, utilisation, utilization, efficiency, efficient, headroom, overhead, margin,
               barely, edge, just under, just below]
        against: [barely fits, hardly fits, only just fits, almost full, nearly full, is full,
                  memory capacity, vram capacity, of the vram, of its vram, GB limit, GiB limit,
                  over the ceiling, above the ceiling, exceeds the ceiling, beyond the ceiling,
                  over the limit, above the limit, exceeds the limit, close to the compute, near the compute]
      - option: "impossible: fit"
        also: [not possible, no way, infeasible, not feasible, can not be done, can not be true,
               fake, doctored, a lie, lie, too good to be true, bogus, nonsense, no chance]
        cues: [does not fit, capacity, vram, memory size, in memory, resident, to hold, more cards, more gpus, second card, second gpu, bigger card, bigger gpu]
      - option: "impossible: bandwidth"
        cues: [bw, memory bound, memory bandwidth, vram bandwidth, vram speed, memory speed,
               speed of memory, speed of the memory, speed of vram, speed of the vram,
               memory is too slow, vram is too slow, memory is not fast enough, vram is not fast enough,
               faster than memory, faster than the memory, be read, reading the weights,
               not read, stream, traffic, feed, not move,
               not deliver, too big to read, too large to read, not enough bandwidth,
               not enough memory bandwidth, insufficient memory bandwidth,
               too little memory bandwidth, ceiling, floor, too fast, too quick, too slow, too high,
               limit, max, maximum, roofline, upper bound, at most]
        against: [pcie is, pcie bandwidth, nvlink is, nvlink bandwidth, link is too slow, link bandwidth,
                  interconnect is, interconnect bandwidth, network is, network bandwidth,
                  cpu is too slow, python is, disk is, disk bandwidth]
      - option: "impossible: compute"
        cues: [flop, flops, flop/s, tflops, tflop/s, arithmetic, calculations, computation,
               operations, math, multiplications, compute ceiling, compute floor, not enough compute, not enough flops,
               ceiling, floor, too fast, too quick, too slow, too high, limit, max, maximum, roofline,
               upper bound, at most]
    neutral: [fits, does fit, would fit, will fit, they fit, weights fit, memory floor, memory ceiling,
              fine, ok, okay, passes, is enough, is n/a, not help, not the problem, not the issue,
              not a problem, not an issue, not matter, irrelevant, you compute, i compute, we compute,
              under the ceiling, below the ceiling, within the ceiling, is below, is under,
              would allow, would be enough, regardless of]

  # Context
  free_bytes: {words: free memory, unit: GiB, is: room - weight_bytes}
  free_tokens:
    words: tokens that fit
    unit: tok
    is:
      - {when: batch > 1, is: free_bytes / kv_bytes_per_token / batch}
      - {is: free_bytes / kv_bytes_per_token}
  max_context:
    words: longest context
    unit: tok
    is:
      - when: weight_bytes >= room or free_tokens < 1
        is: n/a
        because: the weights leave no room for a single token
      - when: not given(sliding_window) or sliding_layers == 0 or free_tokens < sliding_window
        is: round_down(free_tokens)
      - when: sliding_layers < kv_layers
        is: >-
          round_down((free_tokens * kv_layers - sliding_window * sliding_layers)
          / (kv_layers - sliding_layers))
      - {is: native_context}
  usable_context: {words: usable context, unit: tok, is: "min(max_context, native_context)"}
  padded_context:
    words: context in whole blocks of 256
    unit: tok
    is:
      - {when: given(native_context), is: 256 * round_down(usable_context / 256)}
      - {is: 256 * round_down(max_context / 256)}
  wizard_budget:
    words: wizard's cache budget
    unit: GiB
    is:
      - {when: cards > 1, is: 20% * cards * memory}
      - {is: 20% * memory}
  wizard_tokens:
    {words: tokens within the budget, unit: tok, is: round_down(wizard_budget / kv_bytes_per_token)}
  wizard_size: {words: standard size, unit: tok, is: power_of_two(wizard_tokens)}
  wizard_context: {words: wizard's pick, unit: tok, is: "min(wizard_size, native_context)"}

  # Partial offload
  layer_bytes: {words: memory per layer, unit: GiB, is: needed_bytes / layers}
  card_layers: {words: layers a card can hold, is: "max(round_down(card_room / layer_bytes), 0)"}
  gpu_layers:
    words: number of layers on the GPU
    range: whole
    is:
      - {when: fits, is: layers}
      - {when: cards > 1 and split == "layers", is: cards * card_layers}
      - {when: room > 0, is: round_down(room / layer_bytes)}
      - {is: 0}
  offload_share: {words: share on the GPU, unit: "%", is: gpu_layers / layers}
  gpu_time: {words: time on the GPU, unit: ms, is: step_bytes * offload_share / joint_bandwidth}
  host_time:
    {words: time in system memory, unit: ms, is: step_bytes * (1 - offload_share) / host_bandwidth}
  offload_ceiling: {words: ceiling with partial offload, unit: tok/s, is: 1 / (gpu_time + host_time)}

# A question without a `skill` trains the first of these that suits it as it is written, and
# otherwise the name that it asks. docs/writing-questions.md says what the keys mean.
skills:
  fit:
    also: [it fits]
    asks: [fits, needed_bytes, shortfall, cards_needed]
    answers: [n/a, "impossible: fit"]
  speculation: {uses: [tokens_per_step, acceptance, draft_tokens]}
  experts: {uses: [active_params]}
  splits: {uses: [cards]}
  compute:
    asks: [compute_ceiling, step_intensity, ridge, critical_batch, prefill_floor]
    uses: [phase]
    answers: ["impossible: compute"]
  bandwidth: {asks: [verdict]}
  # The rest of the course's skills, which need no rule. Feedback sends students to these too.
  weight bytes: {}
  floor: {}
  ceiling: {}
  cache per token: {}
  bytes per step: {}
  total ceiling: {}
  GB and GiB: {}
  bits and bytes: {}
  free memory: {}
  longest context: {}
  usable context: {}
  cache size: {}
  wizard's pick: {}
  number of layers on the GPU: {}
  ceiling with partial offload: {}
  tokens and words: {}
  first token: {}
  latent and windowed caches: {}
  cost: {}
  capacity plan: {}

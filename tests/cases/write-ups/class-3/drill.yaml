format: 1
title: "Assignment 5: What a token costs"
formulas:
  reply_time: reply_tokens * step_floor
  sequences: floor(pool / kv_bytes)
  token_cost: price / ceiling
questions:
  - {id: "1.1", text: "A {params} model is quantised to {dtype}. How large are its weights?", given: {params: 72e9, dtype: int4}, ask: weight_bytes, unit: GB}
  - {id: "1.2", text: "A workstation has {memory} of memory at {bandwidth}. What is the floor on one decode step?", given: &one {params: 72e9, dtype: int4, memory: 64 GB, bandwidth: 800 GB/s}, ask: step_floor, unit: ms}
  - {id: "1.3", text: "At least how long does a reply of {reply_tokens} tokens take?", given: {<<: *one, reply_tokens: 600}, ask: reply_time, unit: s}
  - {id: "1.4", text: "A forum post claims {claim} on this machine, with one sequence and no speculation. Is that plausible, optimistic or impossible, and why?", given: {<<: *one, claim: 35 tok/s}, ask: verdict}
  - {id: "2.1", text: "A model has {layers} layers and {kv_heads} KV heads of size {head_dim}. How much 16-bit cache does one token take?", given: &two {layers: 28, kv_heads: 4, head_dim: 128}, ask: kv_bytes_per_token, unit: KiB}
  - {id: "2.2", text: "How much does one conversation of {context} take?", given: {<<: *two, context: 32768}, ask: kv_bytes, unit: GiB}
  - {id: "2.3", text: "How many such conversations fit in a cache pool of {pool}?", given: {<<: *two, context: 32768, pool: 24 GiB}, ask: sequences}
  - {id: "3.1", text: "A mixture of experts has {params} parameters in {dtype}, of which {active_params} are active for each token. How much weight data does one decode step read?", given: &three {params: 52e9, active_params: 10e9, dtype: bf16}, ask: weights_read, unit: GB}
  - {id: "3.2", text: "What is its batch-1 ceiling on a card with {memory} and {bandwidth}?", given: {<<: *three, memory: 141 GB, bandwidth: 4800 GB/s}, ask: ceiling}
  - {id: "3.3", text: "The card rents for {price}. What do a million tokens cost at that ceiling?", given: {<<: *three, memory: 141 GB, bandwidth: 4800 GB/s, price: $4.32/h}, ask: token_cost, unit: USD/Mtok}
  - {id: "4", text: "The model of Exercise 3 is moved to a single {memory} card, with no offloading. Does it fit?", given: {params: 52e9, dtype: bf16, memory: 80 GB}, ask: fits}

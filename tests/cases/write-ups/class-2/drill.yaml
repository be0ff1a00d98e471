format: 1
title: "Problem Set 3: Memory and the decode floor"
questions:
  - {id: 1a, text: "A dense model has {params} parameters, stored in {dtype}. How much memory do the weights take?", given: {params: 24e9, dtype: bf16}, ask: weight_bytes, unit: GB}
  - {id: 1b, text: "It runs on a card with {memory} of memory and {bandwidth} of bandwidth. What is the minimum time per decoded token?", given: &one {params: 24e9, dtype: bf16, memory: 96 GB, bandwidth: 1600 GB/s}, ask: step_floor, unit: ms}
  - {id: 1c, text: "What is the ceiling on tokens per second at batch 1?", given: *one, ask: ceiling}
  - {id: 1d, text: "A vendor reports {claim} at batch 1. Is that plausible, optimistic or impossible?", given: {<<: *one, claim: 24 tok/s}, ask: verdict}
  - {id: 2a, text: "A model has {layers} layers, {heads} query heads and {kv_heads} KV heads of size {head_dim}. How large is its fp16 KV cache per token?", given: &two {layers: 40, heads: 32, kv_heads: 8, head_dim: 128}, ask: kv_bytes_per_token, unit: KiB}
  - {id: 2b, text: "How large is the cache for {batch} sequences of {context} each?", given: {<<: *two, batch: 12, context: 16384}, ask: kv_bytes, unit: GiB}
  - {id: "3", text: "How many {memory} cards are needed to hold the weights of a {params} model in {dtype}?", given: {params: 180e9, dtype: fp16, memory: 80 GB}, ask: cards_needed}
  - {id: 4a, text: "A {params} model in {dtype} is loaded on a {memory} card, and the runtime reserves {reserve}. How much memory is left for the cache?", given: &four {params: 14e9, dtype: int4, memory: 12 GB, reserve: 1.5 GB}, ask: free_bytes, unit: GB}
  - {id: 4b, text: "Its cache takes {kv_bytes_per_token} per token. What is the longest context that fits?", given: {<<: *four, kv_bytes_per_token: 200 kB}, ask: max_context}
  - {id: 4c, text: "Does a context of {context} fit on this card?", given: {<<: *four, kv_bytes_per_token: 200 kB, context: 32000}, ask: fits}

# Number types. A llama.cpp file mixes several block types, so a `dtype` has the average that was
# measured on Llama 3.1 8B; where none is published, it has its block's figure, as a cache does.
formulas:
  dtype: {words: weight type}
  kv_dtype: {words: cache type, default: fp16}

presets:
  dtype:
    fp32: {bits_per_weight: 32 bits}
    fp16: {bits_per_weight: 16 bits}
    bf16: {bits_per_weight: 16 bits}
    fp8: {bits_per_weight: 8 bits}
    int8: {bits_per_weight: 8 bits}
    int4: {bits_per_weight: 4 bits}
    f32: {bits_per_weight: 32 bits}
    f16: {bits_per_weight: 16.0005 bits, source: &files "https://github.com/ggml-org/llama.cpp/blob/02f0845/tools/quantize/README.md"}
    q8_0: {bits_per_weight: 8.5008 bits, nominal_bits: 8 bits, source: *files}
    q6_k: {bits_per_weight: 6.5633 bits, nominal_bits: 6 bits, source: *files}
    q5_k_m: {bits_per_weight: 5.7036 bits, nominal_bits: 5 bits, source: *files}
    q5_k_s: {bits_per_weight: 5.5704 bits, nominal_bits: 5 bits, source: *files}
    q4_k_m: {bits_per_weight: 4.8944 bits, nominal_bits: 4 bits, source: *files}
    q4_k_s: {bits_per_weight: 4.6672 bits, nominal_bits: 4 bits, source: *files}
    q3_k_l: {bits_per_weight: 4.2979 bits, nominal_bits: 3 bits, source: *files}
    q3_k_m: {bits_per_weight: 3.9960 bits, nominal_bits: 3 bits, source: *files}
    q3_k_s: {bits_per_weight: 3.6429 bits, nominal_bits: 3 bits, source: *files}
    q2_k: {bits_per_weight: 3.1593 bits, nominal_bits: 2 bits, source: *files}
    q2_k_s: {bits_per_weight: 2.9697 bits, nominal_bits: 2 bits, source: *files}
    iq4_nl: {bits_per_weight: 4.6818 bits, nominal_bits: 4 bits, source: *files}
    iq4_xs: {bits_per_weight: 4.4597 bits, nominal_bits: 4 bits, source: *files}
    iq3_m: {bits_per_weight: 3.7628 bits, nominal_bits: 3 bits, source: *files}
    iq3_s: {bits_per_weight: 3.6606 bits, nominal_bits: 3 bits, source: *files}
    iq3_xs: {bits_per_weight: 3.4977 bits, nominal_bits: 3 bits, source: *files}
    iq3_xxs: {bits_per_weight: 3.2548 bits, nominal_bits: 3 bits, source: *files}
    iq2_m: {bits_per_weight: 2.9294 bits, nominal_bits: 2 bits, source: *files}
    iq2_s: {bits_per_weight: 2.7403 bits, nominal_bits: 2 bits, source: *files}
    iq2_xs: {bits_per_weight: 2.5882 bits, nominal_bits: 2 bits, source: *files}
    iq2_xxs: {bits_per_weight: 2.3824 bits, nominal_bits: 2 bits, source: *files}
    iq1_m: {bits_per_weight: 2.1460 bits, nominal_bits: 1 bits, source: *files}
    iq1_s: {bits_per_weight: 2.0042 bits, nominal_bits: 1 bits, source: *files}
    q5_1: {bits_per_weight: 6 bits, nominal_bits: 5 bits, source: &blocks "https://github.com/ggml-org/ggml/blob/d99724f/src/ggml-common.h"}
    q5_0: {bits_per_weight: 5.5 bits, nominal_bits: 5 bits, source: *blocks}
    q4_1: {bits_per_weight: 5 bits, nominal_bits: 4 bits, source: *blocks}
    q4_0: {bits_per_weight: 4.5 bits, nominal_bits: 4 bits, source: *blocks}
    nvfp4: {bits_per_weight: 4.5 bits, nominal_bits: 4 bits, source: *blocks}
    mxfp4: {bits_per_weight: 4.25 bits, nominal_bits: 4 bits, source: *blocks}
  kv_dtype:
    fp32: {kv_bits: 32 bits}
    fp16: {kv_bits: 16 bits}
    bf16: {kv_bits: 16 bits}
    fp8: {kv_bits: 8 bits}
    int8: {kv_bits: 8 bits}
    int4: {kv_bits: 4 bits}
    f32: {kv_bits: 32 bits}
    f16: {kv_bits: 16 bits}
    q8_0: {kv_bits: 8.5 bits, nominal_kv_bits: 8 bits, source: *blocks}
    q5_1: {kv_bits: 6 bits, nominal_kv_bits: 5 bits, source: *blocks}
    q5_0: {kv_bits: 5.5 bits, nominal_kv_bits: 5 bits, source: *blocks}
    q4_1: {kv_bits: 5 bits, nominal_kv_bits: 4 bits, source: *blocks}
    q4_0: {kv_bits: 4.5 bits, nominal_kv_bits: 4 bits, source: *blocks}
    iq4_nl: {kv_bits: 4.5 bits, nominal_kv_bits: 4 bits, source: *blocks}

/* What a model file says about a model: the figures that the formulary needs. */
#ifndef ANSWERS_MODEL_SHAPE_H
#define ANSWERS_MODEL_SHAPE_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SHAPE_MAX_LAYERS 4096
#define SHAPE_MAX_FIGURE UINT64_C(4294967295) /* any one number that a file states */
#define SHAPE_MAX_PARAMS UINT64_C(1000000000000000)
#define SHAPE_QUOTE_LENGTH 48

/* What one layer keeps of the tokens it has seen. */
typedef enum {
    SHAPE_LAYER_NO_CACHE,
    SHAPE_LAYER_STATE, /* no cache, but a state of fixed size */
    SHAPE_LAYER_FULL,
    SHAPE_LAYER_SLIDING,
} ShapeLayer;

/* One layer. Sums and products are doubles, so that none can overflow. */
typedef struct {
    ShapeLayer kind;
    uint64_t heads;
    uint64_t kv_heads;
    uint64_t key_size; /* of one head; 0 with latent attention */
    uint64_t value_size;
    /* The rest is as llama.cpp allocates it. */
    bool windowed;         /* its cache has cells only for the window */
    uint64_t cached_heads; /* the parts into which a tensor split can cut the cache */
    double cached_values;  /* for each token */
    double state_values;   /* for each sequence */
    double weight;         /* in any unit that all layers share; 0 if it is not known */
    double expert_weight;  /* the routed experts' part of that */
} ShapeBlock;

/* Parameters by the kind of tensor, since a quantiser gives each kind its own type. */
typedef struct {
    double input;  /* tables in which a token is only looked up */
    double output; /* the output matrix, which may be the input embedding too */
    double query_key;
    double value; /* with any tensor that fuses it with queries or keys */
    double attention_output;
    double down;          /* the last matrix of each feed-forward layer or expert */
    double experts;       /* the routed ones, their down matrices included */
    double floats;        /* norms, biases and routers, which are never quantised */
    bool input_as_output; /* the tables of `input` get the type of the output matrix */
    uint64_t row;         /* the length of most matrices' rows */
    uint64_t down_row;
    uint64_t expert_count;
} ShapeTensors;

/* How a config says that its weights are stored. */
typedef struct {
    double bits;       /* of a quantised weight, with its scales; 0 if the config does not tell */
    double plain_bits; /* of the others */
    bool is_fp8;
    bool skips_attention;
    double vision_params; /* at most, of an image encoder; they are not among the model's own */
} ShapeCheckpoint;

/* A figure that the file does not determine, or that does not apply, is 0. */
typedef struct {
    uint64_t params;
    uint64_t active_params;     /* sparse experts only; includes the input embedding */
    uint64_t uncounted_experts; /* how many there are, if `params` is 0 and there are several */
    uint64_t embedding_params;  /* an input embedding that is not also the output matrix */
    uint64_t weight_bytes;      /* as stored in the file */
    uint64_t layers;
    uint64_t kv_layers; /* layers that keep a cache, those with a window included */
    uint64_t heads;     /* this and the next three are those of the first layer with a cache */
    uint64_t kv_heads;
    uint64_t head_dim;
    uint64_t value_dim;  /* only where a value's size differs from a key's */
    uint64_t latent_dim; /* latent attention only: values cached per layer and token */
    uint64_t sliding_window;
    uint64_t sliding_layers;
    uint64_t native_context;
    bool uneven; /* the layers with a cache differ in their heads */

    uint64_t drafts;        /* layers after the others, which only draft tokens for speculation */
    uint64_t engine_window; /* of the blocks that are `windowed` */
    uint64_t head_divisor;  /* divides the size of every head that llama.cpp caches */
    uint64_t idle_index;    /* values in `latent_dim` that only later builds of llama.cpp cache */
    bool unknown_state;     /* some layers keep a state, and the file does not give its size */
    bool has_vision;        /* a config with an image encoder */
    double step_bytes;      /* of a GGUF file's tensors, what one step reads */
    double output_bytes;    /* the tensors after the last layer */
    double block_bytes;     /* the tensors of all layers */
    ShapeTensors tensors;
    ShapeCheckpoint checkpoint;
    ShapeBlock blocks[SHAPE_MAX_LAYERS]; /* the layers, then the drafts */
} Shape;

/* Sets `*error` unless it is set already, so the first problem wins. Returns false. */
bool shape_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Text from a file, made fit for a message: printable ASCII, cut to SHAPE_QUOTE_LENGTH. The
 * caller frees it. */
char *shape_quote(const char *text);

/* Whether `layers` is from 1 to SHAPE_MAX_LAYERS. */
bool shape_check_layers(uint64_t layers, GError **error);

/* Whether layer `index` (from 0) ends a group of `period` layers. Never so for a period of 0. */
bool shape_ends_period(uint64_t index, uint64_t period);

/* Whether a block is of a kind that keeps a cache. */
bool shape_has_cache(const ShapeBlock *block);

/* Sets the size of a block's heads, and the cache that follows from it. A `key` or `value` of 0
 * means width / heads. */
bool shape_set_head_size(Shape *shape, ShapeBlock *block, uint64_t key, uint64_t value,
                         uint64_t width, GError **error);

/* Notes that llama.cpp caches heads of this size. */
void shape_note_head_size(Shape *shape, uint64_t size);

/* The values that a Mamba layer, or one of gated linear attention, keeps for a sequence: the
 * inputs of its convolution, and the state itself. 0 if a size other than `groups` is 0. */
double shape_ssm_values(uint64_t kernel, uint64_t inner, uint64_t groups, uint64_t state);

/* Derives the figures of the whole model from its `layers` blocks, and checks them. A window of 0,
 * or one that holds the whole native context, makes a sliding layer a full one. */
bool shape_finish(Shape *shape, GError **error);

/* In the form that model_file_read describes. */
char **shape_givens(const Shape *shape);

#endif

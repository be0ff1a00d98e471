#include "drills/study/machine.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "drills/plan/calculator.h"
#include "drills/study/remake.h"

/* A card's figures. A question that has one of the first few is about a card. */
static const char *const figures[] = {"memory", "bandwidth", "flops", "int8_gain", "gpu_share"};
enum { TELLING_FIGURES = 3, GPU_SHARE = 4 };

struct Machine {
    GPtrArray *words;
    GHashTable *cards; /* a Scope with those words as its givens, by Formulary */
    GHashTable *moves; /* by Question */
};

/* A question on the student's card. */
typedef struct {
    Question question; /* without its author's remark, which may hold only of their card */
    GPtrArray *swaps;  /* the Givens that it gets; NULL if it cannot have the card */
} Move;

bool machine_is_described_by(const char *word) {
    return g_regex_match_simple("^(device|memory|bandwidth|flops)=", word, 0, 0);
}

static const Scope *card_for(Machine *machine, Formulary *formulary, Faults *faults) {
    if (!g_hash_table_contains(machine->cards, formulary)) {
        g_autoptr(GPtrArray) givens = g_ptr_array_new();
        for (guint i = 0; i < machine->words->len; i++) {
            calculator_give(formulary, givens, machine->words->pdata[i], faults);
        }
        g_hash_table_insert(machine->cards, formulary, scope_new(formulary, givens, NULL));
    }
    return g_hash_table_lookup(machine->cards, formulary);
}

static Given *figure_of(const Scope *card, const char *name) {
    return lent(scope_find(card, text_intern(name)).given);
}

static void free_move(gpointer move) {
    g_clear_pointer(&((Move *)move)->swaps, g_ptr_array_unref);
    g_free(move);
}

Machine *machine_new(const GPtrArray *words, const GArray *pool, Faults *faults) {
    g_autoptr(Machine) machine = g_new(Machine, 1);
    *machine = (Machine){g_ptr_array_ref(lent(words)),
                         g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)scope_free),
                         g_hash_table_new_full(NULL, NULL, NULL, free_move)};
    for (guint i = 0; i < pool->len && faults_count(faults) == 0; i++) {
        const Scope *card =
            card_for(machine, g_array_index(pool, Shelved, i).question->formulary, faults);
        if (faults_count(faults) == 0 && figure_of(card, "device") == NULL &&
            (figure_of(card, "memory") == NULL || figure_of(card, "bandwidth") == NULL)) {
            faults_add(faults, (Place){0},
                       "name your card, as in device=rtx-3060, or give both its figures, as in "
                       "memory=12GiB bandwidth=360GB/s");
        }
    }
    return faults_count(faults) == 0 ? g_steal_pointer(&machine) : NULL;
}

void machine_free(Machine *machine) {
    g_ptr_array_unref(machine->words);
    g_hash_table_unref(machine->cards);
    g_hash_table_unref(machine->moves);
    g_free(machine);
}

/* A device with the card's name and no figures yet, which the formulary owns. */
static Given *new_device(Formulary *formulary, const Scope *card) {
    const Given *named = figure_of(card, "device");
    const Preset *known = named != NULL ? named->preset : NULL;
    const Value label = quantity_label(known != NULL ? known->name : "card you own");
    Given *device = given_of("device", &label);
    device->preset = device->own_preset = preset_new(label.label, (Place){0});
    device->own_preset->title = known != NULL ? known->title : NULL;
    givens_adopt(formulary, device);
    return device;
}

/* The card brings only the figures that the question's own has, so that a drill which leaves
 * compute out still does, and the share of its memory that a GPU may use. */
static GPtrArray *find_swaps(const Scope *card, const Key *key) {
    const Given *theirs = givens_find(key->givens, text_intern("device"));
    Given *device = theirs != NULL ? new_device(key->question->formulary, card) : NULL;
    g_autoptr(GPtrArray) swaps = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        const Binding was = scope_find(key->evaluation->top, text_intern(figures[i]));
        Given *figure = figure_of(card, figures[i]);
        const bool is_of_device =
            was.given != NULL ? was.via != NULL && was.via == theirs : i == GPU_SHARE;
        if (device != NULL && is_of_device && figure != NULL) {
            g_ptr_array_add(device->own_preset->givens, figure);
        } else if (!is_of_device && was.given != NULL && i < TELLING_FIGURES) {
            if (was.via != NULL || figure == NULL) {
                return NULL;
            }
            g_ptr_array_add(swaps, figure);
        }
    }
    if (device != NULL) {
        g_ptr_array_add(swaps, device);
    }
    return g_steal_pointer(&swaps);
}

/* A question that does not offer n/a takes the fit for granted. */
static bool holds(const Key *key) {
    if (key->evaluation->result->value.kind == VALUE_NA &&
        strstr(key->question->written_text, "n/a") == NULL && !key->question->by_hand) {
        return false;
    }
    g_autoptr(Faults) faults = faults_new_silent();
    Value allowed = quantity_boolean(true);
    if (key->question->require != NULL) {
        evaluation_compute(key->evaluation, NULL, key->question->require, &allowed, NULL, faults);
    }
    key_set_try_texts(key, faults);
    return faults_count(faults) == 0 && quantity_is_true(&allowed) && !key->is_near_edge;
}

Key *machine_apply(Machine *machine, Key *key) {
    Move *move = g_hash_table_lookup(machine->moves, key->question);
    if (move == NULL) {
        const Scope *card = card_for(machine, key->question->formulary, NULL);
        move = g_new(Move, 1);
        *move = (Move){*key->question, find_swaps(card, key)};
        move->question.explain = NULL;
        g_hash_table_insert(machine->moves, lent(key->question), move);
    }
    if (move->swaps == NULL || move->swaps->len == 0) {
        return move->swaps != NULL ? key_ref(key) : NULL;
    }
    g_autoptr(Key) moved = remake_key_of(&move->question, key, move->swaps);
    return moved != NULL && holds(moved) ? g_steal_pointer(&moved) : NULL;
}

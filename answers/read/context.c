#include "answers/read/context.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/passage/passage.h"

#include <string.h>

gpointer context_stem(const char *text, const Word *word) {
    enum { STEM_LENGTH = 4 };
    const char *start = text + word->span.start;
    if (word->in_name) {
        return GSIZE_TO_POINTER(word->hash);
    }
    const bool is_short_plural = word_length(word) == STEM_LENGTH && start[STEM_LENGTH - 1] == 's';
    const bool is_token = text_lower(*start) == 't' && g_ascii_strncasecmp(start, "tok", 3) == 0;
    const size_t length =
        MIN(word_length(word), STEM_LENGTH - (size_t)(is_short_plural || is_token));
    size_t stem = 0;
    for (size_t i = 0; i < length; i++) {
        stem = stem << 8 | (guchar)text_lower(start[i]);
    }
    return GSIZE_TO_POINTER(stem);
}

static void add_word(WordSet *set, const char *text, const Word *word) {
    g_hash_table_add(set->stems, context_stem(text, word));
    set->starts |= context_start(text, word);
}

static void add_words(WordSet *set, const char *text) {
    enum { MOST_WORDS = 16 };
    Word words[MOST_WORDS];
    const size_t count = text != NULL ? words_split(text, words, MOST_WORDS) : 0;
    for (size_t i = 0; i < count; i++) {
        if (words[i].kind == WORD_LETTERS) {
            add_word(set, text, &words[i]);
        }
    }
}

static bool may_give_na(const Definition *definition) {
    for (guint i = 0; definition != NULL && i < definition->cases->len; i++) {
        if (case_gives_na(&g_array_index(definition->cases, Case, i))) {
            return true;
        }
    }
    return false;
}

static void add_given(Context *context, const Step *step) {
    const Unit *unit = step_unit(step);
    const char *counted = unit != NULL ? unit->text : NULL;
    const bool alike = quantity_alike(&step->value, &context->unit.size);
    const Unit *written = &step->given->unit;
    const Rational shown = written->text != NULL
                               ? rational_divide(&step->value.amount, &written->size.amount)
                               : display_number(&step->value, unit);
    const bool counts_something_else =
        quantity_is_plain(&step->value) && g_strcmp0(counted, context->unit.text) != 0;
    const KnownFigure figure = {.value = step->value,
                                .amount = rational_estimate(&step->value.amount),
                                .shown = rational_estimate(&shown),
                                .is_asked_kind = alike && !counts_something_else};
    g_array_append_val(context->givens, figure);
}

static void add_step(Context *context, const Step *step, bool is_asked) {
    if (step->given != NULL && step->value.kind == VALUE_NUMBER) {
        add_given(context, step);
    }
    context->may_be_na |= step->slot >= 0 && step->given == NULL &&
                          (may_give_na(step->definition) || step->value.kind == VALUE_NA);
    if (step->name != NULL && step->definition != NULL && (is_asked || step->shown)) {
        add_words(is_asked ? &context->asked_words : &context->step_words, step->definition->words);
    }
}

/* The words of the last sentence that ends in a question mark, or else of the last one. */
static Span asking_sentence(const Passage *passage) {
    Span found = {0, 0};
    bool asks = false;
    for (unsigned at = 0, first = 0; at < passage->word_count; at++) {
        const Word *word = &passage->words[at];
        const bool is_mark = passage->text->str[word->span.start] == '?';
        if (at > first && (is_mark || !asks)) {
            found = (Span){first, at + !word_is(word, ROLE(STOP))};
            asks = is_mark;
        }
        first = word_is(word, ROLE(STOP)) ? at + 1 : first;
    }
    return found;
}

static Noun noun_named(const char *name, size_t length) {
    const UnitWord *unit = units_find(NULL, name, length);
    return unit != NULL ? quantity_noun(&unit->size) : NOUN_NONE;
}

/* The things whose number the question gives, as `cards: 4` does. */
static uint32_t given_nouns(const GPtrArray *givens) {
    uint32_t nouns = 0;
    for (guint i = 0; i < givens->len; i++) {
        const Given *given = givens->pdata[i];
        nouns |= 1U << noun_named(given->name, strlen(given->name));
    }
    return nouns;
}

/* For the words after "how many". If they name a thing that the units know, as "of its layers"
 * does, all others are ruled out. Any other plural may be a name for one of those things, as
 * "chats" is, so it rules out only the givens. */
static uint32_t nouns_not_counted(const Passage *passage, Span words, const GPtrArray *givens) {
    enum { REACH = 3 };
    for (unsigned at = words.start; at < MIN(words.end, words.start + REACH); at++) {
        const Word *word = &passage->words[at];
        const char *text = passage_text(passage, word);
        if (word_is_unknown(word) && !word->in_name && text[word_length(word) - 1] == 's') {
            const Noun noun = noun_named(text, word_length(word));
            return noun != NOUN_NONE ? ~(1U << noun) : given_nouns(givens);
        }
    }
    return 0;
}

/* Notes what the question counts, and whether it is about each sequence or all of them. The last
 * word of "at 4,096 tokens each" is about a given. */
static void read_asking_sentence(Context *context, const char *text, const GPtrArray *givens) {
    Passage passage;
    ExpressionError error;
    const Span sentence =
        passage_read(&passage, text, NULL, &error) ? asking_sentence(&passage) : (Span){0, 0};
    const uint64_t many = words_hash("many");
    for (unsigned at = sentence.start; at < sentence.end; at++) {
        const Word *word = &passage.words[at];
        const bool is_trailing = word->hash == words_hash("each") &&
                                 passage_word_is(&passage, at + 1, PASSAGE_PUNCTUATION);
        context->scope |= is_trailing ? 0 : word->roles & (ROLE(EACH) | ROLE(TOTAL));
        if (word->hash == many) {
            context->other_nouns =
                nouns_not_counted(&passage, (Span){at + 1, sentence.end}, givens);
        }
        if (!word_is_unknown(word) || word->hash == many) {
            continue;
        }
        add_word(&context->asking_words, passage.text->str, word);
        if (at > 0 && word[-1].hash == many) {
            const UnitWord *unit =
                units_find(NULL, passage.text->str + word->span.start, word_length(word));
            context->counts_things = unit == NULL || quantity_is_plain(&unit->size);
        }
        if ((at > 0 && word[-1].hash == many) || (at > 1 && word[-2].hash == many)) {
            add_word(&context->counted_words, passage.text->str, word);
        }
    }
    context->scope = context->scope != (ROLE(EACH) | ROLE(TOTAL)) ? context->scope : 0;
    passage_clear(&passage);
}

/* True if `result` is `step`, or only another name for it. */
static bool is_behind_result(const Step *step, const Step *result) {
    while (result != NULL && result != step) {
        result = result->alias;
    }
    return result != NULL;
}

Context *context_new(const Question *question, Evaluation *explored, const Unit *unit,
                     bool ignores_units) {
    Context *context = g_new(Context, 1);
    *context = (Context){.unit = *unit,
                         .ignores_units = ignores_units,
                         .is_whole = step_is_whole(explored->result),
                         .converts = question->convert,
                         .text = question->written_text,
                         .asking_words.stems = g_hash_table_new(NULL, NULL),
                         .counted_words.stems = g_hash_table_new(NULL, NULL),
                         .givens = g_array_new(FALSE, FALSE, sizeof(KnownFigure)),
                         .evidence = g_array_new(FALSE, FALSE, sizeof(KnownFigure)),
                         .asked_words.stems = g_hash_table_new(NULL, NULL),
                         .step_words.stems = g_hash_table_new(NULL, NULL),
                         .names.stems = g_hash_table_new(NULL, NULL)};
    const GPtrArray *givens = explored->top->givens;
    for (guint i = 0; i < givens->len; i++) {
        const Given *given = givens->pdata[i];
        evaluation_name(explored, given->name, NULL);
        if (given->preset != NULL) {
            add_words(&context->names, given->preset->name);
            add_words(&context->names, given->preset->title);
        }
    }
    for (guint i = 0; i < explored->steps->len; i++) {
        const Step *step = explored->steps->pdata[i];
        add_step(context, step, is_behind_result(step, explored->result));
    }
    add_words(&context->asked_words, unit->text);
    const Step *asked = explored->result->alias;
    if (question->text != NULL) {
        read_asking_sentence(context, question->written_text, givens);
    } else if (asked != NULL && asked->definition != NULL) {
        read_asking_sentence(context, asked->definition->words, givens);
    }
    return context;
}

/* Notes that `choice` rests on this step, and on all that it is computed from. `seen` holds each
 * step's place in the evidence, counted from 1. */
static void add_figures_behind(Context *context, const Step *step, uint32_t choice,
                               GHashTable *seen) {
    const double large_count = 1000;
    guint slot = GPOINTER_TO_UINT(g_hash_table_lookup(seen, step));
    if (slot == 0) {
        KnownFigure figure = {.value = step->value,
                              .derived = step->given == NULL && step->alias == NULL};
        /* A 1, an 8 or a 32 could be anything. */
        const bool is_small_count = quantity_is_plain(&step->value) &&
                                    rational_is_whole(&step->value.amount) &&
                                    rational_estimate(&step->value.amount) < large_count;
        figure.value = step->assumed || is_small_count ? quantity_na() : figure.value;
        slot = g_array_append_val(context->evidence, figure)->len;
        g_hash_table_insert(seen, lent(step), GUINT_TO_POINTER(slot));
    }
    uint32_t *choices = &g_array_index(context->evidence, KnownFigure, slot - 1).choices;
    if ((*choices & choice) != 0) {
        return;
    }
    *choices |= choice;
    for (guint i = 0; i < step->use_count; i++) {
        const Use *use = &step->uses[i];
        if (!use->decides) {
            add_figures_behind(context, use->step, choice, seen);
        }
    }
}

void context_add_evidence(Context *context, Evaluation *explored, const Definition *decider,
                          const ChoiceList *choice_list) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < decider->cases->len; i++) {
        const Case *one = &g_array_index(decider->cases, Case, i);
        const int index = case_choice(one, choice_list);
        for (uint16_t j = 0; index >= 0 && one->when != NULL && j < one->when->tree.count; j++) {
            const Node *node = &one->when->tree.nodes[j];
            const Step *step = node->kind == NODE_NAME && !node_is_call(node)
                                   ? evaluation_name(explored, node->name, NULL)
                                   : NULL;
            if (step != NULL) {
                add_figures_behind(context, step, 1U << index, seen);
            }
        }
    }
}

void context_free(Context *context) {
    g_array_unref(context->givens);
    g_array_unref(context->evidence);
    g_hash_table_unref(context->asked_words.stems);
    g_hash_table_unref(context->step_words.stems);
    g_hash_table_unref(context->names.stems);
    g_hash_table_unref(context->asking_words.stems);
    g_hash_table_unref(context->counted_words.stems);
    g_free(context);
}

#include "grader/class/gaps.h"

#include "answers/base/text.h"
#include "answers/passage/passage.h"
#include "grader/class/repeats.h"

enum { LONGEST_SHOWN = 200 };

/* Each table holds the first Answer of its kind. */
struct Gaps {
    Class *class;
    GHashTable *by_ids;      /* for any question */
    GHashTable *by_question; /* by its index; these are anyone's */
};

Gaps *gaps_new(Class *class) {
    Gaps *gaps = g_new(Gaps, 1);
    *gaps = (Gaps){class, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   g_hash_table_new(NULL, NULL)};
    return gaps;
}

void gaps_free(Gaps *gaps) {
    g_hash_table_unref(gaps->by_ids);
    g_hash_table_unref(gaps->by_question);
    g_free(gaps);
}

static const Answer *find(const Gaps *gaps, const char *ids, const Question *question) {
    return question != NULL
               ? g_hash_table_lookup(gaps->by_question, GSIZE_TO_POINTER(question->index))
               : g_hash_table_lookup(gaps->by_ids, ids);
}

void gaps_add(Gaps *gaps, const char *ids, const Question *question, const char *text,
              uint32_t line) {
    if (find(gaps, ids, question) != NULL || passage_text_is_blank(text)) {
        return;
    }
    g_autofree char *shown = text_brief(text, LONGEST_SHOWN);
    const Answer made = {
        .text = class_keep(gaps->class, shown), .line = line, .trouble = TROUBLE_LEFT_OUT};
    Answer *answer = class_keep_block(gaps->class, &made, sizeof made);
    if (question != NULL) {
        g_hash_table_insert(gaps->by_question, GSIZE_TO_POINTER(question->index), answer);
    } else {
        g_hash_table_insert(gaps->by_ids, g_strdup(ids), answer);
    }
}

void gaps_add_unseen(Gaps *gaps, uint32_t line) {
    gaps_add(gaps, "", NULL, "(not read)", line);
}

static void fill_paper(const Gaps *gaps, const GPtrArray *graded, Student *student, const char *ids,
                       const Attempt *attempt) {
    const Answer *own = find(gaps, ids, NULL);
    own = own != NULL ? own : find(gaps, "", NULL);
    for (guint i = 0; i < graded->len; i++) {
        const Question *question = graded->pdata[i];
        const Answer *lost = find(gaps, "", question);
        lost = lost != NULL ? lost : own;
        if (lost != NULL && student->answers[question->index].text == NULL) {
            Answer answer = *lost;
            answer.attempt = attempt;
            repeats_add(gaps->class, student, question, &answer);
        }
    }
}

void gaps_fill(const Gaps *gaps, const GPtrArray *graded, GHashTable *students,
               const Source *source) {
    if (g_hash_table_size(gaps->by_ids) + g_hash_table_size(gaps->by_question) == 0) {
        return;
    }
    const Attempt made = {.source = source, .number = -1};
    const Attempt *attempt = class_keep_block(gaps->class, &made, sizeof made);
    GHashTableIter each;
    g_hash_table_iter_init(&each, students);
    for (gpointer ids = NULL, student = NULL; g_hash_table_iter_next(&each, &ids, &student);) {
        if (student != NULL && ((Student *)student)->answers != NULL) {
            fill_paper(gaps, graded, student, ids, attempt);
        }
    }
}

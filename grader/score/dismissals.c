#include "grader/score/dismissals.h"

#include "grader/class/digest.h"

#include <string.h>

/* What the rows about one student's paper come to. */
typedef struct {
    char *digest; /* as the paper is now */
    bool any_holds;
    Origin lapsed; /* the first row that does not; all zero if there is none */
    bool is_kept;
    GHashTable *kept; /* the indices of single questions */
} PaperRows;

struct Dismissals {
    const Class *class;
    KeyPicker picker;
    GHashTable *papers; /* by Student */
    unsigned *stands;   /* by question, a bit for each QuestionDoubtKind */
};

static void free_paper(gpointer data) {
    PaperRows *paper = data;
    g_free(paper->digest);
    g_hash_table_unref(paper->kept);
    g_free(paper);
}

Dismissals *dismissals_new(const Class *class, KeyPicker picker) {
    Dismissals *dismissals = g_new(Dismissals, 1);
    *dismissals = (Dismissals){class, picker, g_hash_table_new_full(NULL, NULL, NULL, free_paper),
                               g_new0(unsigned, class->drill->questions->len)};
    return dismissals;
}

void dismissals_free(Dismissals *dismissals) {
    g_hash_table_unref(dismissals->papers);
    g_free(dismissals->stands);
    g_free(dismissals);
}

static PaperRows *paper_of(Dismissals *dismissals, Student *student) {
    PaperRows *paper = g_hash_table_lookup(dismissals->papers, student);
    if (paper == NULL) {
        paper = g_new(PaperRows, 1);
        *paper =
            (PaperRows){.digest = digest_paper(dismissals->class, student, dismissals->picker.seed),
                        .kept = g_hash_table_new(NULL, NULL)};
        g_hash_table_insert(dismissals->papers, student, paper);
    }
    return paper;
}

/* The paper that a row with a digest is about; NULL if that has changed since, or is gone. */
static PaperRows *find_paper(Dismissals *dismissals, const char *id, const char *digest,
                             Origin origin) {
    Student *student = class_find(dismissals->class, id);
    PaperRows *paper = student != NULL ? paper_of(dismissals, student) : NULL;
    if (paper != NULL && digest_covers(digest, paper->digest)) {
        paper->any_holds = true;
        return paper;
    }
    if (paper != NULL && paper->lapsed.file == NULL) {
        paper->lapsed = (Origin){class_keep(dismissals->class, origin.file), origin.line};
    }
    return NULL;
}

/* False if the row does not say that its question stands. If it does, it may still have lapsed. */
static bool let_stand(Dismissals *dismissals, const Question *question, const char *means,
                      const char *key) {
    for (QuestionDoubtKind kind = 0; kind < QUESTION_DOUBT_KINDS; kind++) {
        if (g_ascii_strcasecmp(means, question_doubt_rows[kind].stands) == 0) {
            const Key *now = key_set_written(dismissals->picker.key_set, question);
            const bool holds = key[0] == '\0' || strcmp(key, now->text) == 0;
            dismissals->stands[question->index] |= holds ? 1U << kind : 0;
            return true;
        }
    }
    return false;
}

bool dismissals_take(Dismissals *dismissals, const Columns *columns, const Row *row) {
    const int *at = columns->at;
    const char *id = row_cell(row, at[COLUMN_QUESTION]);
    const char *means = row_cell(row, at[COLUMN_MEANS]);
    const char *digest = row_cell(row, at[COLUMN_DIGEST]);
    const Question *question = drill_find(dismissals->class->drill, id);
    const bool keeps = g_ascii_strcasecmp(means, DISMISSALS_AS_IT_IS) == 0;
    if (keeps && digest[0] == '\0') {
        messages_problem(dismissals->class->messages, row->origin,
                         "this override was left out: '" DISMISSALS_AS_IT_IS "' needs the paper's "
                         "digest, which 'floordrill review' saves");
        return true;
    }
    if (digest[0] == '\0') {
        return question != NULL &&
               let_stand(dismissals, question, means, row_cell(row, at[COLUMN_KEY]));
    }
    PaperRows *paper =
        find_paper(dismissals, row_cell(row, at[COLUMN_STUDENT]), digest, row->origin);
    if (paper != NULL && keeps && question != NULL) {
        g_hash_table_add(paper->kept, GSIZE_TO_POINTER(question->index));
    } else if (paper != NULL && keeps) {
        paper->is_kept |= strcmp(id, "*") == 0;
    }
    return paper == NULL || keeps;
}

void dismissals_note_lapsed(const Dismissals *dismissals) {
    const GPtrArray *students = dismissals->class->students;
    for (guint i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        const PaperRows *paper = g_hash_table_lookup(dismissals->papers, student);
        if (paper != NULL && !paper->any_holds) {
            messages_note(dismissals->class->messages, paper->lapsed,
                          "the paper of '%s' has changed since it was reviewed, so those decisions "
                          "no longer count",
                          student->id);
        }
    }
}

bool dismissals_keep(const Dismissals *dismissals, const Student *student,
                     const Question *question) {
    const PaperRows *paper = g_hash_table_lookup(dismissals->papers, student);
    return paper != NULL && (paper->is_kept ||
                             g_hash_table_contains(paper->kept, GSIZE_TO_POINTER(question->index)));
}

bool dismissals_let_stand(const Dismissals *dismissals, const Question *question,
                          QuestionDoubtKind kind) {
    return (dismissals->stands[question->index] >> kind & 1) != 0;
}

#include "grader/score/question_doubts.h"

#include "answers/base/lent.h"

const QuestionDoubtRow question_doubt_rows[QUESTION_DOUBT_KINDS] = {
    [QUESTION_AGREED] = {"the key stands", "If the key is wrong, correct the drill",
                         "The instructor has yet to check the key to this question.", false},
    [QUESTION_UNANSWERED] = {"the blanks stand",
                             "If it was not set, name the parts that were with --part",
                             "The instructor has yet to say whether this question was set.", true},
    [QUESTION_STRAYS] = {"the drill stands",
                         "If the files, --drill or --seed are wrong, give the right ones",
                         "The instructor has yet to check that this question was the one set.",
                         false},
};

void question_doubts_say(const Class *class, const QuestionDoubt *doubts) {
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < class->drill->questions->len; i++) {
        const QuestionDoubt *doubt = &doubts[i];
        const QuestionDoubtRow *row = &question_doubt_rows[doubt->kind];
        if (question_doubt_is_open(doubt) && g_hash_table_add(said, lent(doubt->reason))) {
            messages_note(class->messages, (Origin){0},
                          "%s, so those marks are unclear. %s; if not, say in 'floordrill review' "
                          "that %s.",
                          doubt->reason, row->remedy, row->stands);
        }
    }
}

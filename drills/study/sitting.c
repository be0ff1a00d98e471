#include "drills/study/sitting.h"

#include "answers/base/lent.h"
#include "answers/key/wording.h"
#include "drills/study/lesson.h"
#include "drills/study/screen.h"
#include "drills/study/turn.h"
#include "grader/report/report.h"

#include <string.h>

typedef struct {
    Session *session;
    KeySet *key_set;
    const GPtrArray *questions;
    GHashTable *answers;     /* of an unfinished sitting, by Question */
    GHashTable *passed_over; /* Questions */
    GHashTable *offered;     /* the Questions that an offer of `next` has covered */
} Sitting;

/* Notes a stored attempt from an unfinished sitting. */
static void remember(const Record *record, void *context) {
    const Sitting *sitting = context;
    const Question *question = drill_find(key_set_drill(sitting->key_set), record->question);
    /* If the key has changed, the drill was edited, and the answer was to another question. */
    if (question == NULL ||
        strcmp(key_set_written(sitting->key_set, question)->text, record->key) != 0 ||
        g_hash_table_contains(sitting->answers, question)) {
        return;
    }
    if (record->try != PROGRESS_PASSED_OVER) {
        g_hash_table_insert(sitting->answers, lent(question), g_strdup(record->answer));
        g_hash_table_remove(sitting->passed_over, question);
    } else if (sitting->session->save == NULL) { /* a file to hand in needs every answer */
        g_hash_table_add(sitting->passed_over, lent(question));
    }
}

static guint count_among(const GPtrArray *questions, GHashTable *table) {
    guint count = 0;
    for (guint i = 0; i < questions->len; i++) {
        count += g_hash_table_contains(table, questions->pdata[i]) ? 1 : 0;
    }
    return count;
}

/* Leaves out the first questions, as far as earlier sittings that are over have worked them. */
static void pass_what_is_worked(const Sitting *sitting, GHashTable *worked) {
    for (guint i = 0; i < sitting->questions->len; i++) {
        gpointer question = sitting->questions->pdata[i];
        if (!g_hash_table_contains(worked, question) ||
            g_hash_table_contains(sitting->answers, question)) {
            return;
        }
        g_hash_table_add(sitting->passed_over, question);
    }
}

/* Finds what to go on from: nothing if the student starts again, or had already got to the end. */
static void find_earlier(Sitting *sitting, SittingStart start) {
    const Session *session = sitting->session;
    const GPtrArray *questions = sitting->questions;
    const char *name = shelf_name(session->shelf, key_set_drill(sitting->key_set));
    progress_each(session->progress, name, remember, sitting);
    const guint answered = count_among(questions, sitting->answers);
    if (start.restart ||
        answered + count_among(questions, sitting->passed_over) == questions->len) {
        progress_finish(session->progress, name, questions);
        g_hash_table_remove_all(sitting->answers);
        g_hash_table_remove_all(sitting->passed_over);
    } else if (answered > 0) {
        terminal_say(STYLE_NOTICE, "Going on where you stopped: %u of %u are answered.%s", answered,
                     questions->len, start.worked == NULL ? " --restart begins again." : "");
    }
    if (start.worked != NULL) {
        pass_what_is_worked(sitting, start.worked);
    }
}

static const char *written(const Question *question, const char *key) {
    const YamlItem *item = yaml_get(question->item, key);
    return item != NULL ? item->text : NULL;
}

/* Whether a known mistake would show in one question, and not in the other. */
static bool tests_more(const Sitting *sitting, const Question *question, const Question *other) {
    Key *key = key_set_written(sitting->key_set, question);
    const GArray *distractors = key->is_number ? key_distractors(key) : NULL;
    for (guint i = 0; distractors != NULL && i < distractors->len; i++) {
        const Distractor *distractor = &g_array_index(distractors, Distractor, i);
        if (!distractor->passes && distractor->mistake->ways != NULL &&
            !next_question_exposes(key_set_written(sitting->key_set, other),
                                   distractor->mistake->id)) {
            return true;
        }
    }
    return false;
}

/* The same question with other figures, and with nothing of its own to teach. */
static bool is_repeat(const Sitting *sitting, const Question *question, const Question *of) {
    return question->part == of->part && question->explain == NULL &&
           written(question, "ask") != NULL &&
           g_strcmp0(written(question, "ask"), written(of, "ask")) == 0 &&
           g_strcmp0(written(question, "text"), written(of, "text")) == 0 &&
           strcmp(shelved_skill((Shelved){sitting->key_set, question}),
                  shelved_skill((Shelved){sitting->key_set, of})) == 0 &&
           !tests_more(sitting, question, of);
}

/* The Questions that `next` would pass over at `index`: that one and its later repeats, if it
 * repeats an earlier one in a skill that the student has shown. */
static GPtrArray *find_repeats(const Sitting *sitting, guint index) {
    Session *session = sitting->session;
    const GPtrArray *questions = sitting->questions;
    const Question *question = questions->pdata[index];
    const Skill *skill = session->save == NULL && session->previous != NULL
                             ? session_skill(session, key_set_written(sitting->key_set, question))
                             : NULL;
    const bool is_shown = skill != NULL && skill->successes >= SCHEDULE_SUCCESSES_TO_SHOW;
    bool repeats_earlier = false;
    for (guint i = index; is_shown && !repeats_earlier && i-- > 0;) {
        repeats_earlier = is_repeat(sitting, question, questions->pdata[i]);
    }
    GPtrArray *repeats = g_ptr_array_new();
    for (guint i = index; repeats_earlier && i < questions->len; i++) {
        if (is_repeat(sitting, questions->pdata[i], question) &&
            !g_hash_table_contains(sitting->answers, questions->pdata[i])) {
            g_ptr_array_add(repeats, questions->pdata[i]);
        }
    }
    return repeats;
}

/* False if the student leaves. */
static bool ask(const Sitting *sitting, guint index, const char *lesson) {
    const Question *question = sitting->questions->pdata[index];
    g_autoptr(GPtrArray) repeats = find_repeats(sitting, index);
    const Posed posed = {.key = key_set_written(sitting->key_set, question),
                         .number = index + 1,
                         .count = sitting->questions->len,
                         .repeats = repeats->len,
                         .lesson = lesson,
                         .offers_next = repeats->len > 0 &&
                                        !g_hash_table_contains(sitting->offered, question)};
    const TurnEnding ending = turn_take(sitting->session, posed);
    for (guint i = 0; i < repeats->len; i++) {
        g_hash_table_add(sitting->offered, repeats->pdata[i]);
        if (ending == TURN_PASSED_OVER) {
            g_hash_table_add(sitting->passed_over, repeats->pdata[i]);
            session_pass_over(sitting->session,
                              key_set_written(sitting->key_set, repeats->pdata[i]));
        }
    }
    if (ending == TURN_PASSED_OVER) {
        terminal_say(STYLE_DIM, "Passed over: %u, counted as neither right nor wrong.",
                     repeats->len);
    }
    return ending != TURN_LEFT;
}

/* The first line that is no plea for help and no question; NULL at the end of input. */
static char *read_words(Session *session, const Key *key) {
    g_autofree char *hint = wording_fill(key, key->question->hint, NULL);
    while (!session->is_leaving) {
        g_autofree char *line = prompt_read(session->prompt, key->question->id, NULL);
        if (line == NULL || !g_regex_match_simple("^(hint|help|steps|(what|why|how)\\b.*\\?)$",
                                                  line, G_REGEX_CASELESS, 0)) {
            return g_steal_pointer(&line);
        }
        screen_say(session, STYLE_ACCENT,
                   hint != NULL ? hint : "Answer in your own words, or skip.");
    }
    return NULL;
}

/* Takes any words as the answer, and shows the guide in place of a mark. False if the student
 * leaves. */
static bool ask_without_marking(const Sitting *sitting, guint index, const char *lesson) {
    Session *session = sitting->session;
    Key *key = key_set_written(sitting->key_set, sitting->questions->pdata[index]);
    g_autofree char *position = g_strdup_printf("%u of %u", index + 1, sitting->questions->len);
    screen_pose(session, &(Screen){key, report_title(key->drill), position, lesson,
                                   "This one is for a person to mark, so it is not scored here.",
                                   .is_exam = true});
    g_autofree char *line = read_words(session, key);
    if (line == NULL || strcmp(line, "quit") == 0) {
        return false;
    }
    if (session->save != NULL) {
        save_file_add(session->save, key, strcmp(line, "skip") == 0 ? "" : line, false);
    }
    g_hash_table_add(sitting->passed_over, lent(key->question));
    session_pass_over(session, key);
    session_settle(session, key);
    g_autofree char *guide = wording_solution(key, NULL);
    g_autofree char *text = g_strconcat("Compare: ", guide, NULL);
    screen_say(session, STYLE_ACCENT, guide[0] != '\0' ? text : "");
    return true;
}

/* What to teach before a question, or NULL. A sitting that starts without an `idea` starts with
 * the drill's `intro` too. */
static char *teaching(const Sitting *sitting, const Question *question, const Question *before) {
    const Key *key = key_set_written(sitting->key_set, question);
    const Drill *drill = key->drill;
    const char *lesson = lesson_for_question(drill, question);
    if (before != NULL) {
        return lesson != lesson_for_question(drill, before) ? lesson_fill(key, lesson) : NULL;
    }
    g_autofree char *text = lesson_fill(key, lesson);
    const bool is_idea = lesson != question->part->intro;
    if (is_idea || drill->intro == NULL || g_hash_table_size(sitting->answers) > 0) {
        return g_steal_pointer(&text);
    }
    g_autofree char *intro = g_strchomp(lesson_fill(key, drill->intro));
    return g_strconcat(intro, "\n\n", text, NULL);
}

/* True if no question is left, even if the student quits at a second try of the last. */
static bool ask_all(const Sitting *sitting) {
    Session *session = sitting->session;
    const GPtrArray *questions = sitting->questions;
    const Question *before = NULL;
    for (guint i = 0; i < questions->len; i++) {
        const Question *question = questions->pdata[i];
        const char *answer = g_hash_table_lookup(sitting->answers, question);
        if (answer != NULL) {
            session_count(session, key_set_written(sitting->key_set, question), answer);
        }
        if (answer != NULL || g_hash_table_contains(sitting->passed_over, question)) {
            continue;
        }
        g_autofree char *lesson = teaching(sitting, question, before);
        before = question;
        if (!(question->by_hand ? ask_without_marking : ask)(sitting, i, lesson)) {
            return session->outcomes->len + count_among(questions, sitting->passed_over) ==
                   questions->len;
        }
    }
    return true;
}

bool sitting_work(Session *session, KeySet *key_set, const GPtrArray *questions,
                  SittingStart start) {
    const Drill *drill = key_set_drill(key_set);
    g_autoptr(GHashTable) answers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) passed_over = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) offered = g_hash_table_new(NULL, NULL);
    Sitting sitting = {session, key_set, questions, answers, passed_over, offered};
    find_earlier(&sitting, start);
    const bool finished = ask_all(&sitting);
    if (finished) {
        progress_finish(session->progress, shelf_name(session->shelf, drill), questions);
    }
    return finished;
}

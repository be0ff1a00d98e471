#include "answers/base/lent.h"
#include "drills/bank/bank.h"
#include "drills/commands/study.h"
#include "drills/study/summary.h"
#include "drills/study/turn.h"

#include <string.h>

enum { USUAL_COUNT = 10, MOST_COUNT = 100000 };

/* The built-in drills that the student has begun, in the order of the course; else the first. */
static GPtrArray *drills_begun(Session *session) {
    const GPtrArray *begun = session_history(session)->key_sets;
    GPtrArray *key_sets = g_ptr_array_new();
    for (const Embedded *drill = embedded_bank; drill->name != NULL; drill++) {
        for (guint i = 0; i < begun->len; i++) {
            const Drill *own = key_set_drill(begun->pdata[i]);
            if (strcmp(shelf_name(session->shelf, own), drill->name) == 0) {
                g_ptr_array_add(key_sets, begun->pdata[i]);
            }
        }
    }
    if (key_sets->len == 0) {
        g_ptr_array_add(key_sets, shelf_get(session->shelf, embedded_bank[0].name));
    }
    return key_sets;
}

/* The questions of a skill or, failing that, those that practice heads with the name: "verdict".
 * NULL if there are none. */
static GArray *questions_of_skill(const GPtrArray *key_sets, const char *name) {
    g_autoptr(GArray) all = shelf_questions(key_sets);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Shelved));
    g_autofree char *wanted = glossary_fold(name);
    for (int by_heading = 0; by_heading <= 1 && found->len == 0; by_heading++) {
        for (guint i = 0; i < all->len; i++) {
            const Shelved shelved = g_array_index(all, Shelved, i);
            g_autofree char *skill =
                glossary_fold(by_heading != 0 ? shelved.question->skill : shelved_skill(shelved));
            if (strcmp(skill, wanted) == 0) {
                g_array_append_val(found, shelved);
            }
        }
    }
    return found->len > 0 ? g_steal_pointer(&found) : NULL;
}

static void refuse_skill(const GPtrArray *key_sets, const char *name) {
    g_autoptr(GArray) all = shelf_questions(key_sets);
    g_autoptr(GPtrArray) skills = g_ptr_array_new();
    Suggestion guess = {.word = name};
    for (guint i = 0; i < all->len; i++) {
        const char *skill = shelved_skill(g_array_index(all, Shelved, i));
        if (!g_ptr_array_find_with_equal_func(skills, skill, g_str_equal, NULL)) {
            g_ptr_array_add(skills, lent(skill));
            text_consider(&guess, skill);
        }
    }
    if (guess.best != NULL) {
        terminal_fail("there is no skill called '%s'; did you mean '%s'?", name, guess.best);
    } else {
        g_autofree char *list = text_join(skills, "and");
        terminal_fail("there is no skill called '%s'; there are %s", name, list);
    }
}

/* From the drills named; else from those begun, if they have the skill; else from the whole course.
 * NULL, having said why, if there is no such skill. */
static GArray *choose_skill(Session *session, GPtrArray *named, const char *name) {
    GArray *found =
        named->len == 0 ? questions_of_skill(session_history(session)->key_sets, name) : NULL;
    if (found != NULL) {
        return found;
    }
    g_autoptr(GPtrArray) key_sets =
        named->len > 0 ? g_ptr_array_ref(named) : shelf_course(session->shelf);
    found = questions_of_skill(key_sets, name);
    if (found == NULL) {
        refuse_skill(key_sets, name);
    }
    return found;
}

static void keep_missed(GArray *pool, const History *history) {
    for (guint i = pool->len; i-- > 0;) {
        if (!g_hash_table_contains(history->missed, g_array_index(pool, Shelved, i).question)) {
            g_array_remove_index(pool, i);
        }
    }
}

/* The questions to draw on, as an array of Shelved. NULL, having said why, on failure. */
static GArray *choose_pool(Session *session, const Call *call) {
    g_autoptr(GPtrArray) named = study_open_named(session->shelf, call);
    if (named == NULL) {
        return NULL;
    }
    if (call_option(call, "skill") != NULL) {
        return choose_skill(session, named, call_option(call, "skill"));
    }
    if (named->len > 0) {
        return shelf_questions(named);
    }
    if (call_option(call, "missed") != NULL) {
        return shelf_questions(session_history(session)->key_sets);
    }
    g_autoptr(GPtrArray) begun = drills_begun(session);
    return shelf_questions(begun);
}

static Key *pick(Session *session, const GArray *pool) {
    const History *history = session_history(session);
    g_autoptr(GArray) reached = history_within_reach(history, pool);
    return next_question_pick(session->picker, reached, history->schedule, schedule_now());
}

/* After two misses in a row, the next question is on the step beneath, if there is one. */
static Key *pick_or_go_back(Session *session, const GArray *pool) {
    const Key *previous = session->previous;
    const bool is_stuck = previous != NULL && schedule_is_stuck(session_skill(session, previous));
    Key *beneath = is_stuck ? turn_draw_beneath(session, previous) : NULL;
    return beneath != NULL ? beneath : pick(session, pool);
}

static void practise(Session *session, GArray *pool, guint count, bool each_once) {
    for (guint asked = 0; asked < count && pool->len > 0;) {
        g_autoptr(Key) key = each_once ? pick(session, pool) : pick_or_go_back(session, pool);
        if (key == NULL) {
            return;
        }
        if (each_once) {
            shelf_remove(pool, key);
        }
        g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)key_unref);
        next_question_add_whole(session->picker, key, keys);
        count = MAX(count, asked + keys->len + (each_once ? MIN(pool->len, count - asked - 1) : 0));
        for (guint i = 0; i < keys->len; i++) {
            const Posed posed = {.key = keys->pdata[i], .number = ++asked, .count = count};
            if (turn_take(session, posed) == TURN_LEFT) {
                return;
            }
        }
    }
}

static bool read_kind(const Call *call, const Kind **kind) {
    const char *name = call_option(call, "kind");
    for (size_t i = 0; name != NULL && i < KIND_COUNT; i++) {
        *kind = strcmp(name, kinds[i].name) == 0 ? &kinds[i] : *kind;
    }
    if (name != NULL && *kind == NULL) {
        terminal_fail("--kind takes what-if, find-the-slip, estimate or plain");
    }
    return name == NULL || *kind != NULL;
}

/* Keeps to the kind and the card that are asked for. False, having said why, if nothing is left. */
static bool narrow(Session *session, const Kind *kind, const GPtrArray *card, GArray *pool) {
    g_autoptr(Faults) faults = faults_new();
    Machine *machine = card->len > 0 ? machine_new(card, pool, faults) : NULL;
    if (faults_count(faults) > 0) {
        terminal_faults(faults);
        return false;
    }
    next_question_narrow(session->picker, kind, machine, pool);
    if (pool->len == 0) {
        terminal_fail("none of these questions can be asked%s%s%s", kind != NULL ? " as " : "",
                      kind != NULL ? kind->name : "", machine != NULL ? " about that card" : "");
    }
    return pool->len > 0;
}

/* The call with its drills alone as its words, which are put in `drills`; the rest go in `card`. */
static Call part_words(const Call *call, GPtrArray *drills, GPtrArray *card) {
    for (size_t i = 0; i < call->count; i++) {
        g_ptr_array_add(machine_is_described_by(call->words[i]) ? card : drills,
                        lent(call->words[i]));
    }
    Call parted = *call;
    parted.count = drills->len;
    g_ptr_array_add(drills, NULL);
    parted.words = (const char *const *)drills->pdata;
    return parted;
}

static Exit run(const Call *call) {
    guint count = USUAL_COUNT;
    const Kind *kind = NULL;
    if (!study_read_count(call, MOST_COUNT, &count) || !read_kind(call, &kind)) {
        return EXIT_NOTHING;
    }
    g_autoptr(GPtrArray) drills = g_ptr_array_new();
    g_autoptr(GPtrArray) card = g_ptr_array_new();
    const Call parted = part_words(call, drills, card);
    g_autoptr(Session) session = session_new(study_shelf(), call_option(call, "seed"));
    g_autoptr(GArray) pool = choose_pool(session, &parted);
    const bool only_missed = call_option(call, "missed") != NULL;
    if (pool == NULL) {
        return EXIT_NOTHING;
    }
    if (only_missed) {
        keep_missed(pool, session_history(session));
    }
    if (pool->len == 0) {
        terminal_say(STYLE_PLAIN,
                     "No missed question is waiting. 'floordrill practice' draws on all.");
        return EXIT_DONE;
    }
    if (!narrow(session, kind, card, pool)) {
        return EXIT_NOTHING;
    }
    terminal_say(STYLE_BOLD,
                 only_missed ? "Practice: what you missed, with fresh numbers" : "Practice");
    practise(session, pool, only_missed ? MIN(count, pool->len) : count, only_missed);
    if (session->outcomes->len > 0) {
        summary_scores(session, true);
        terminal_say(STYLE_DIM, "\n'floordrill progress' shows what is mastered and what is due.");
    }
    return EXIT_DONE;
}

static void more_help(void) {
    puts("Without a DRILL, it draws on the drills that you have begun.\n"
         "device=rtx-3060, or memory=12GiB with bandwidth=360GB/s, uses your own card.");
}

const Command command_practice = {
    .name = "practice",
    .usage = "[DRILL...] [device=NAME] [OPTION...]",
    .summary = "answer fresh variants, weak skills first",
    .most_words = SIZE_MAX,
    .options = {{"count", "N", "how many questions (10)", 0},
                {"skill", "NAME", "only this skill, such as fit or ceiling", 0},
                {"kind", "KIND", "only what-if, find-the-slip, estimate or plain", 0},
                {"missed", NULL, "only the questions that you have missed", 0},
                {"seed", "TEXT", "draw the same numbers each time", 0}},
    .run = run,
    .more_help = more_help,
};

#include "drills/study/turn.h"

#include "answers/key/wording.h"
#include "answers/mark/hints.h"
#include "drills/study/decision.h"
#include "drills/study/lesson.h"
#include "drills/study/screen.h"
#include "drills/study/steps.h"
#include "drills/study/talk.h"
#include "drills/study/worked.h"
#include "drills/terminal/plot.h"
#include "grader/report/report.h"

#include <string.h>

typedef struct {
    Session *session;
    Posed posed;
    Key *key;
    Reply reply;
    Steps *steps; /* while they are being asked; else NULL */
    GPtrArray *hints;
    guint hints_given;
    bool hinted;
    bool has_seen_rule;
    bool said_na; /* so the fit is in question, even if the key is a number */
    int tries;    /* readable answers so far */
    gint64 started;
    TurnEnding ending;
} Turn;

static const Reply *awaited(const Turn *turn) {
    return turn->steps != NULL ? steps_reply(turn->steps) : &turn->reply;
}

static bool is_in_drill(const Turn *turn) {
    return turn->session->carry != NULL && turn->posed.number > 0;
}

/* Mentions `next` or `back` where it would help; else NULL. It never asks "yes or no?", since that
 * would take a line from a pipe that was meant as an answer. */
static char *offer_for(const Turn *turn) {
    Session *session = turn->session;
    if (turn->posed.offers_next && turn->posed.repeats == 1) {
        return g_strdup("You have shown this skill. 'next' passes over this question.");
    }
    if (turn->posed.offers_next) {
        return g_strdup_printf("You have shown this skill. 'next' passes over its %u repeats here.",
                               turn->posed.repeats);
    }
    if (session->previous == NULL || session->outcomes->len == 0 || !is_in_drill(turn) ||
        !schedule_is_stuck(session_skill(session, turn->key))) {
        return NULL;
    }
    g_autoptr(GArray) beneath = lesson_beneath(session->shelf, turn->key);
    return beneath->len > 0
               ? g_strdup_printf("Finding these hard? 'back' returns to what they build on: %s.",
                                 shelved_skill(g_array_index(beneath, Shelved, 0)))
               : NULL;
}

/* A practice question is headed by what it asks, not by its skill: "fit" would give n/a away. */
static char *title_of(const Turn *turn) {
    const Question *question = turn->key->question;
    if (!is_in_drill(turn)) {
        return g_strconcat("Practice · ", question->skill, NULL);
    }
    const char *part = question->part->title;
    return g_strconcat(report_title(turn->key->drill), part != NULL ? " · " : NULL, part, NULL);
}

static void pose(const Turn *turn) {
    const Posed *posed = &turn->posed;
    g_autofree char *title = title_of(turn);
    g_autofree char *offer = offer_for(turn);
    g_autofree char *position = posed->number > 0
                                    ? g_strdup_printf("%zu of %zu", posed->number, posed->count)
                                    : g_strdup("not scored");
    screen_pose(turn->session, &(Screen){.key = turn->key,
                                         .title = title,
                                         .position = position,
                                         .lesson = posed->lesson,
                                         .offer = offer});
}

static void store(const Turn *turn, int try) {
    session_store(
        turn->session, &turn->reply,
        (Try){try, turn->hinted, .is_aside = turn->posed.number == 0, .started = turn->started});
}

static void draw_curve(const Turn *turn) {
    enum { ROWS = 6 };
    const Question *question = turn->key->question;
    g_autoptr(Curve) curve =
        curve_new(question->formulary, turn->key->givens, question->curve, NULL);
    g_autofree char *picture = curve != NULL ? plot_text(curve, ROWS) : NULL;
    if (picture != NULL) {
        screen_say(turn->session, STYLE_PLAIN, picture);
    }
}

/* Ends the turn with the worked solution, or else with only the author's remark. */
static void settle(Turn *turn, bool with_solution) {
    Session *session = turn->session;
    session_settle(session, turn->key);
    g_autofree char *remark = wording_fill(turn->key, turn->key->question->explain, NULL);
    if (with_solution) {
        worked_show(session, turn->key, &turn->reply.mark);
    } else if (remark != NULL) {
        screen_say(session, STYLE_ACCENT, remark);
    }
    if (!turn->key->is_number || turn->said_na) {
        decision_draw(turn->session, turn->key);
    }
    draw_curve(turn);
    turn->ending = TURN_SETTLED;
}

static void point_to_lesson(Turn *turn) {
    const Diagnosis *diagnosis = &turn->reply.mark.diagnosis;
    Session *session = turn->session;
    const Key *key = turn->key;
    const char *id = diagnosis->count > 0 ? diagnosis->findings[0].mistake->id : "";
    if (schedule_times_made(session_history(session)->schedule, id) < SCHEDULE_RECURRING) {
        return;
    }
    g_autofree char *lesson =
        lesson_for_mistake(session->shelf, shelf_of_key(session->shelf, key), id);
    g_autofree char *here = lesson_command(session->shelf, key->drill, key->question->part);
    if (strcmp(lesson, here) == 0) {
        terminal_say(STYLE_NOTICE, "This has tripped you up before. 'rule' goes over it again.");
    } else {
        terminal_say(STYLE_NOTICE,
                     "This has tripped you up before. To go over it later, run:\n  %s", lesson);
    }
}

static void answer(Turn *turn, const char *line) {
    const Mark *mark = &turn->reply.mark;
    if (!reply_mark(&turn->reply, line)) {
        if (mark->status == STATUS_UNCLEAR) {
            store(turn, 0);
        }
        return;
    }
    store(turn, ++turn->tries);
    turn->said_na |= turn->key->is_number && mark->was_read && mark->value.kind == VALUE_NA;
    reply_say_mark(turn->key, mark, false);
    if (mark->share == 1 || turn->tries > 1) {
        settle(turn, mark->share < 1);
        return;
    }
    point_to_lesson(turn);
    terminal_say(STYLE_DIM, "One more try. Or type 'steps' to take it a step at a time.");
}

static void give_up(Turn *turn) {
    if (turn->tries == 0) {
        reply_give_up(&turn->reply);
        store(turn, ++turn->tries);
    }
}

static void skip(Turn *turn, G_GNUC_UNUSED const char *argument) {
    if (turn->tries > 0 && !turn->key->is_number) {
        decision_draw(turn->session, turn->key);
    }
    give_up(turn);
    session_settle(turn->session, turn->key);
    turn->ending = TURN_SETTLED;
}

static void solve(Turn *turn, G_GNUC_UNUSED const char *argument) {
    give_up(turn);
    settle(turn, true);
}

static const GPtrArray *hints_of(Turn *turn) {
    if (turn->hints == NULL) {
        turn->hints = hints_for(turn->key);
    }
    return turn->hints;
}

static void hint(Turn *turn, G_GNUC_UNUSED const char *argument) {
    if (turn->hints_given < hints_of(turn)->len) {
        turn->hinted = true;
        terminal_say(STYLE_ACCENT, "%s", (const char *)turn->hints->pdata[turn->hints_given++]);
    } else {
        terminal_say(STYLE_DIM, "There is no further hint; 'solution' shows the answer.");
    }
}

static void step_through(Turn *turn, const char *argument) {
    if (turn->key->recast != NULL && !wording_has_steps(turn->key)) {
        hint(turn, argument);
        return;
    }
    turn->hinted = true;
    turn->reply.verdict = NULL;
    turn->steps = steps_begin(turn->key);
    if (turn->steps == NULL) {
        screen_ask(turn->session, turn->key);
    }
}

static void explain(Turn *turn, const char *word) {
    if (word[0] != '\0') {
        talk_explain(turn->key, word);
        return;
    }
    g_autofree char *text = wording_question(turn->key, NULL);
    g_autoptr(GPtrArray) names = words_in(turn->key, text);
    g_autofree char *list = text_join(names, "or");
    terminal_say(STYLE_PLAIN, "Type 'explain' and any word, unit, type or card%s%s.",
                 names->len > 0 ? ", such as " : "", list);
}

static void teach(const Turn *turn, const char *lesson) {
    g_autofree char *text = lesson_fill(turn->key, lesson);
    screen_say(turn->session, STYLE_PLAIN, text);
}

/* A problem's statement; then the part's opening and the drill's, by turns. */
static void rule(Turn *turn, G_GNUC_UNUSED const char *argument) {
    g_autofree char *statement = wording_statement(turn->key, NULL);
    if (statement != NULL) {
        screen_say(turn->session, STYLE_PLAIN, statement);
    }
    const char *of_part = turn->key->question->part->intro;
    const char *of_drill = turn->key->drill->intro;
    const bool has_both = of_part != NULL && of_drill != NULL;
    const char *intro = of_part == NULL || (has_both && turn->has_seen_rule) ? of_drill : of_part;
    intro = intro != NULL ? intro : lesson_for_question(turn->key->drill, turn->key->question);
    teach(turn, intro != NULL ? intro : "This part has no opening; try 'hint'.");
    turn->has_seen_rule = !turn->has_seen_rule;
    if (has_both && turn->has_seen_rule) {
        screen_say(turn->session, STYLE_DIM, "'rule' once more shows the drill's own opening.");
    }
}

static void calculate(Turn *turn, const char *sum) {
    calculator_plain(&turn->session->calculator, turn->key->drill->formulary->units, sum);
}

Key *turn_draw_beneath(Session *session, const Key *key) {
    const History *history = session_history(session);
    g_autoptr(GArray) pool = lesson_beneath(session->shelf, key);
    g_autoptr(GArray) reached = history_within_reach(history, pool);
    Key *beneath =
        next_question_pick_fresh(session->picker, reached, history->schedule, schedule_now());
    if (beneath != NULL) {
        terminal_say(STYLE_NOTICE, "Back a step, to what this rests on: %s.",
                     shelved_skill(shelf_of_key(session->shelf, beneath)));
        session->revisited = beneath->question;
    }
    return beneath;
}

static void go_back(Turn *turn, G_GNUC_UNUSED const char *argument) {
    g_autoptr(Key) beneath = turn_draw_beneath(turn->session, turn->key);
    if (beneath == NULL) {
        terminal_say(STYLE_DIM,
                     "There is no question left on an idea that this one builds on; try 'steps'.");
    } else if (turn_take(turn->session, (Posed){.key = beneath}) == TURN_LEFT) {
        turn->ending = TURN_LEFT;
    } else {
        g_clear_pointer(&turn->steps, steps_free);
        pose(turn);
    }
}

static void pass_over(Turn *turn, G_GNUC_UNUSED const char *argument) {
    if (turn->posed.repeats > 0 && turn->tries == 0) {
        turn->ending = TURN_PASSED_OVER;
    } else {
        terminal_say(STYLE_DIM, "'next' is offered at the repeats of a skill that you have shown. "
                                "To give this question up, type 'skip'.");
    }
}

static void help(G_GNUC_UNUSED Turn *turn, G_GNUC_UNUSED const char *argument) {
    terminal_say(STYLE_PLAIN,
                 "Type a number (10 GB), a sum (5e9 * 2), n/a, or the words asked for. Your first "
                 "answer is the one that counts. Asking in your own words costs nothing.");
    request_list(~0U);
}

static void leave(Turn *turn, G_GNUC_UNUSED const char *argument) {
    turn->ending = TURN_LEFT;
}

/* False if nothing in the line could be answered. */
static bool reply_to(Turn *turn, const char *line) {
    const TalkEnding ending = talk_reply(turn->key, line);
    turn->hinted |= ending == TALK_HINTED;
    return ending != TALK_NOT_UNDERSTOOD;
}

static void talk(Turn *turn, const char *line) {
    if (reply_to(turn, line)) {
        return;
    }
    if (turn->steps != NULL) {
        steps_hint(turn->steps);
        return;
    }
    const char *lesson = lesson_for_question(turn->key->drill, turn->key->question);
    if (lesson != NULL &&
        g_regex_match_simple("\\b(why|how(?! many| long))\\b", line, G_REGEX_CASELESS, 0)) {
        teach(turn, lesson);
        screen_say(turn->session, STYLE_DIM, "'steps' takes you through this question.");
        return;
    }
    terminal_say(STYLE_PLAIN, "That did not use up a try. Ask about any word or figure, or type:");
    request_list(1U << REQUEST_STEPS | 1U << REQUEST_HINT | 1U << REQUEST_RULE |
                 1U << REQUEST_SOLUTION | 1U << REQUEST_SKIP);
}

static void ask_which(Turn *turn, const char *line) {
    reply_to(turn, line);
    reply_ask_if_meant(awaited(turn));
}

static void unfold(Turn *turn, G_GNUC_UNUSED const char *argument) {
    screen_unfold(turn->session, "");
}

/* Before anything is tried here, a bare "why?" is most likely about the question before. */
static void say_why(Turn *turn, const char *argument) {
    const bool is_untried = turn->reply.answer == NULL && !turn->hinted;
    (turn->session->previous != NULL && is_untried ? unfold : rule)(turn, argument);
}

static void suggest(G_GNUC_UNUSED Turn *turn, const char *command) {
    terminal_say(STYLE_PLAIN, "Did you mean '%s'? Type just that; 'help' lists the rest.", command);
}

static void (*const actions[])(Turn *turn, const char *argument) = {
    [REQUEST_STEPS] = step_through, [REQUEST_HINT] = hint,        [REQUEST_EXPLAIN] = explain,
    [REQUEST_RULE] = rule,          [REQUEST_CALC] = calculate,   [REQUEST_BACK] = go_back,
    [REQUEST_NEXT] = pass_over,     [REQUEST_SOLUTION] = solve,   [REQUEST_SKIP] = skip,
    [REQUEST_HELP] = help,          [REQUEST_QUIT] = leave,       [REQUEST_WHY] = say_why,
    [REQUEST_TALK] = talk,          [REQUEST_UNSURE] = ask_which, [REQUEST_UNFOLD] = unfold,
    [REQUEST_MISTYPED] = suggest,   [REQUEST_ANSWER] = answer,
};

static void stop_steps(Turn *turn) {
    g_clear_pointer(&turn->steps, steps_free);
    screen_ask(turn->session, turn->key);
}

/* In the steps, an answer, `skip` and `hint` are about the step, and `steps` stops. */
static void act(Turn *turn, const Request *request) {
    const RequestKind kind = request->kind;
    const bool is_for_the_step = kind == REQUEST_ANSWER || kind == REQUEST_SKIP ||
                                 kind == REQUEST_HINT || kind == REQUEST_STEPS;
    if (turn->steps == NULL || !is_for_the_step) {
        actions[kind](turn, request->argument);
    } else if (kind == REQUEST_HINT) {
        steps_hint(turn->steps);
    } else if (kind == REQUEST_STEPS) {
        stop_steps(turn);
    } else if (!steps_take(turn->steps, kind == REQUEST_ANSWER ? request->argument : NULL)) {
        stop_steps(turn);
        /* After the steps, only the last hint has anything new to say. */
        turn->hints_given = MAX(hints_of(turn)->len, 1) - 1;
    }
}

static const char *label_of(const Turn *turn) {
    if (turn->steps != NULL) {
        return "step";
    }
    return is_in_drill(turn) ? turn->key->question->id : "";
}

TurnEnding turn_take(Session *session, Posed posed) {
    Turn turn = {.session = session, .posed = posed, .key = posed.key, .ending = TURN_OPEN};
    turn.reply = (Reply){.key = posed.key,
                         .carry = posed.number > 0 ? session_carry_into(session, posed.key) : NULL};
    g_autofree char *revision = NULL;
    if (g_steal_pointer(&session->revisited) == posed.key->question) {
        turn.posed.lesson = revision =
            lesson_fill(posed.key, lesson_for_question(posed.key->drill, posed.key->question));
    }
    pose(&turn);
    session->has_folded = false;
    turn.started = g_get_monotonic_time();
    while (turn.ending == TURN_OPEN && !session->is_leaving) {
        g_auto(Request) request =
            reply_read(awaited(&turn), session->prompt, label_of(&turn), &session->calculator);
        act(&turn, &request);
    }
    g_clear_pointer(&turn.steps, steps_free);
    g_clear_pointer(&turn.hints, g_ptr_array_unref);
    reply_clear(&turn.reply);
    return turn.ending == TURN_OPEN ? TURN_LEFT : turn.ending;
}

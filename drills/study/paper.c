#include "drills/study/paper.h"

#include "answers/mark/feedback.h"
#include "drills/study/decision.h"
#include "drills/study/reply.h"
#include "drills/study/screen.h"
#include "drills/study/worked.h"

#include <math.h>

enum { MINUTE = 60 };

static GArray *shuffled(NextQuestion *picker, const GArray *pool) {
    GArray *order = g_array_new(FALSE, FALSE, sizeof(Shelved));
    g_array_append_vals(order, pool->data, pool->len);
    Shelved *all = &g_array_index(order, Shelved, 0);
    for (guint left = order->len; left > 1; left--) {
        const guint other = next_question_random(picker, left);
        const Shelved last = all[left - 1];
        all[left - 1] = all[other];
        all[other] = last;
    }
    return order;
}

/* Takes out the questions that have the first one's skill. */
static GArray *take_skill(GArray *questions) {
    const char *skill = shelved_skill(g_array_index(questions, Shelved, 0));
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(Shelved));
    guint kept = 0;
    for (guint i = 0; i < questions->len; i++) {
        const Shelved shelved = g_array_index(questions, Shelved, i);
        if (g_str_equal(shelved_skill(shelved), skill)) {
            g_array_append_val(taken, shelved);
        } else {
            g_array_index(questions, Shelved, kept++) = shelved;
        }
    }
    g_array_set_size(questions, kept);
    return taken;
}

/* Moves a question of each skill from `left` to the paper. A skill's questions are dropped if none
 * of them is fresh and fair. */
static void deal_round(NextQuestion *picker, GArray *left, GPtrArray *keys, guint count) {
    g_autoptr(Schedule) no_history = schedule_new();
    g_autoptr(GArray) waiting = g_array_copy(left);
    g_array_set_size(left, 0);
    while (waiting->len > 0 && keys->len < count) {
        g_autoptr(GArray) alike = take_skill(waiting);
        g_autoptr(Key) key = next_question_pick_fresh(picker, alike, no_history, 0);
        if (key != NULL) {
            next_question_add_whole(picker, key, keys);
            g_array_append_vals(left, alike->data, alike->len);
            shelf_remove(left, key);
            shelf_remove(waiting, key);
        }
    }
}

GPtrArray *paper_draw(NextQuestion *picker, const GArray *pool, guint count) {
    GPtrArray *keys = g_ptr_array_new_with_free_func((GDestroyNotify)key_unref);
    g_autoptr(Schedule) no_history = schedule_new();
    while (keys->len < count) {
        const guint before = keys->len;
        g_autoptr(GArray) left = shuffled(picker, pool);
        while (left->len > 0 && keys->len < count) {
            deal_round(picker, left, keys, count);
        }
        if (keys->len == before) {
            g_autoptr(Key) key = next_question_pick(picker, pool, no_history, 0);
            next_question_add_whole(picker, key, keys);
        }
    }
    return keys;
}

static char *duration_text(double seconds) {
    return seconds < MINUTE ? g_strdup_printf("%.0f s", ceil(seconds))
                            : g_strdup_printf("%.0f min", round(seconds / MINUTE));
}

static void pose(Session *session, const Key *key, guint number, guint count) {
    g_autofree char *left = duration_text(prompt_time_left(session->prompt));
    g_autofree char *title = g_strdup_printf("Exam · %s left", left);
    g_autofree char *position = g_strdup_printf("Question %u of %u", number, count);
    screen_pose(session,
                &(Screen){.key = key, .title = title, .position = position, .is_exam = true});
}

/* Reads until there is an answer, which may be none. False if the exam ends first. */
static bool get_answer(Session *session, Reply *reply) {
    for (;;) {
        g_auto(Request) request = reply_read(reply, session->prompt, "", &session->calculator);
        switch (request.kind) {
        case REQUEST_QUIT:
            return false;
        case REQUEST_SKIP:
            reply_give_up(reply);
            return true;
        case REQUEST_ANSWER:
            if (reply_mark(reply, request.argument)) {
                g_autofree char *read = feedback_read_as(reply->key, &reply->mark);
                terminal_say(STYLE_DIM, "Read as %s.", read[0] != '\0' ? read : "no answer");
                return true;
            }
            break;
        case REQUEST_CALC:
            calculator_plain(&session->calculator, reply->key->drill->formulary->units,
                             request.argument);
            break;
        case REQUEST_UNSURE:
            reply_ask_if_meant(reply);
            break;
        default:
            terminal_say(STYLE_DIM,
                         "An exam has no help. Type an answer, calc EXPR, skip or quit.");
            break;
        }
    }
}

/* False if the exam ends at this question. */
static bool ask(Session *session, Key *key, guint number, guint count) {
    g_auto(Reply)
        reply = {.key = key, .carry = session_carry_into(session, key), .is_secret = true};
    const gint64 started = g_get_monotonic_time();
    pose(session, key, number, count);
    const bool goes_on = get_answer(session, &reply);
    if (!goes_on && reply.verdict == NULL) {
        return false;
    }
    if (!goes_on) { /* a verdict that was given in time keeps its share */
        reply_give_up(&reply);
    }
    session_store(session, &reply, (Try){.try = 1, .started = started});
    return goes_on;
}

/* A right answer takes one line. */
static void show_mark(Session *session, const Outcome *outcome, guint number) {
    enum { USUAL_MISS = 16, FEEDBACK = 5 }; /* lines */
    g_autofree char *read = feedback_read_as(outcome->key, &outcome->mark);
    if (outcome->mark.share == 1) {
        g_autofree char *line = g_strdup_printf("Question %u: right, %s.", number, read);
        screen_say(session, STYLE_GOOD, line);
        return;
    }
    screen_make_room(session, USUAL_MISS);
    terminal_skip_line();
    terminal_say(STYLE_BOLD, "Question %u:", number);
    screen_ask(session, outcome->key);
    screen_make_room(session, FEEDBACK);
    reply_say_mark(outcome->key, &outcome->mark, false);
    session_settle(session, outcome->key);
    worked_show(session, outcome->key, &outcome->mark);
    if (!outcome->key->is_number) {
        decision_draw(session, outcome->key);
    }
}

void paper_sit(Session *session, const GPtrArray *keys, double minutes) {
    g_autofree char *allowed = duration_text(minutes * MINUTE);
    terminal_say(STYLE_BOLD, "Exam: %u question%s in %s", keys->len, keys->len == 1 ? "" : "s",
                 allowed);
    terminal_say(STYLE_DIM, "One try each, no help, and all marks at the end. Type an answer, or: "
                            "calc EXPR, skip, quit.");
    session->calculator.one_family = true;
    prompt_limit_time(session->prompt, minutes * MINUTE);
    for (guint i = 0; i < keys->len; i++) {
        if (!ask(session, keys->pdata[i], i + 1, keys->len)) {
            break;
        }
    }
    const guint answered = session->outcomes->len;
    if (answered < keys->len && prompt_time_left(session->prompt) == 0) {
        terminal_say(STYLE_NOTICE, "Time is up.");
    }
    prompt_limit_time(session->prompt, 0);
    terminal_say(STYLE_BOLD, "\nMarks");
    for (guint i = 0; i < answered; i++) {
        show_mark(session, session->outcomes->pdata[i], i + 1);
    }
    if (answered < keys->len) {
        terminal_say(STYLE_PLAIN, "\nNot answered: %u, which score nothing.", keys->len - answered);
    }
    for (guint i = answered; i < keys->len; i++) {
        session_count(session, keys->pdata[i], "");
    }
}

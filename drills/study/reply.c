#include "drills/study/reply.h"

#include "answers/key/wording.h"
#include "answers/mark/feedback.h"
#include "answers/passage/passage.h"
#include "drills/terminal/terminal.h"

void reply_clear(Reply *reply) {
    g_clear_pointer(&reply->answer, g_free);
}

static bool is_right(const Reply *reply, const char *answer) {
    Mark mark;
    mark_answer(reply->key, answer, MARK_SCORE_ONLY, reply->carry, &mark);
    return mark.share == 1;
}

/* The answer that `ans` stands for: the result as it was shown, unless that rounding alone would
 * cost marks. With `tolerance: 0`, a result shown as 0.3333 is given as 1/3. */
static char *result_as_answer(const Reply *reply, const Value *result) {
    g_autofree char *shown = display_value(result, NULL);
    if (result->kind != VALUE_NUMBER || is_right(reply, shown)) {
        return g_steal_pointer(&shown);
    }
    const Unit unit = display_unit(result, NULL);
    g_autofree char *digits = display_in(result, &unit, DISPLAY_ALL_DIGITS);
    if (is_right(reply, digits)) {
        return g_steal_pointer(&digits);
    }
    g_autofree char *fraction = display_fraction(result, &unit);
    return is_right(reply, fraction) ? g_steal_pointer(&fraction) : g_steal_pointer(&shown);
}

Request reply_read(const Reply *reply, Prompt *prompt, const char *label,
                   const Calculator *calculator) {
    g_auto(GStrv) words = request_completions(reply->key);
    g_autofree char *line = NULL;
    do { /* A stray Enter should not cost a question. */
        g_free(line);
        line = prompt_read(prompt, reply->verdict != NULL ? "why" : label, words);
    } while (line != NULL && line[0] == '\0' && prompt_is_terminal(prompt));
    if (line == NULL || line[0] == '\0') {
        return (Request){line == NULL ? REQUEST_QUIT : REQUEST_SKIP, g_strdup("")};
    }
    if (calculator->has_result && g_ascii_strcasecmp(line, "ans") == 0) {
        return (Request){REQUEST_ANSWER, result_as_answer(reply, &calculator->result)};
    }
    return request_read(reply->key, reply->verdict, line);
}

static bool names_an_option(Key *key, const char *line) {
    Mark mark;
    mark_answer(key, line, MARK_SCORE_ONLY, NULL, &mark);
    return mark.was_read || mark.note == NOTE_MANY_OPTIONS;
}

/* The option given, if what is left to settle is its reason; else NULL. */
static const char *open_verdict(const Key *key, const Mark *mark) {
    const bool is_about_reason = mark->note == NOTE_NO_REASON || mark->note == NOTE_WRONG_REASON ||
                                 mark->note == NOTE_UNKNOWN_REASON ||
                                 mark->note == NOTE_MIXED_REASONS ||
                                 mark->note == NOTE_FALSE_REASON;
    return is_about_reason ? key->choice_list->choices[g_bit_nth_lsf(mark->options, -1)].option
                           : NULL;
}

static void ask_for_reason(const Reply *reply) {
    g_autofree char *reasons = feedback_reasons(reply->key, &reply->mark);
    terminal_say(STYLE_PLAIN, "Why? Give the reason: %s.", reasons);
}

static void ask_for_plain_number(const Key *key) {
    terminal_say(STYLE_NOTICE,
                 "The task is to convert: give one plain number, in %s. That try did not count.",
                 wording_unit(key->unit.text));
}

static void say_unclear(const Reply *reply) {
    const Mark *mark = &reply->mark;
    if (reply->is_secret && mark->was_read) {
        terminal_lead(STYLE_NOTICE, "Unclear.",
                      "That can be read in more than one way; give just "
                      "the answer, as plainly as you can.");
        return;
    }
    g_autofree char *feedback = feedback_before_retry(reply->key, mark);
    terminal_lead(STYLE_NOTICE, "Unclear.", feedback);
    if (mark->note == NOTE_UNREADABLE && mark->error.span.end > 0) {
        const Syntax syntax = mark_syntax(reply->key, 0);
        g_autofree char *plain = passage_plain_text(reply->answer, &syntax);
        g_autofree char *carets = fault_carets(plain, mark->error.span);
        fputs(carets, stdout);
        terminal_end_line();
    }
}

bool reply_mark(Reply *reply, const char *line) {
    Key *key = reply->key;
    const Mark *mark = &reply->mark;
    const char *before = reply->verdict;
    g_free(reply->answer);
    reply->answer = before != NULL && !names_an_option(key, line)
                        ? g_strconcat(before, ": ", line, NULL)
                        : g_strdup(line);
    mark_answer(key, reply->answer, 0, reply->carry, &reply->mark);
    reply->verdict = mark->was_read ? open_verdict(key, mark) : before;
    /* The reason is asked for once: a second bare "impossible" is marked as it stands. */
    if (mark->note == NOTE_NO_REASON && reply->verdict != before) {
        ask_for_reason(reply);
        return false;
    }
    if (mark->note == NOTE_NOT_CONVERTED) {
        ask_for_plain_number(key);
        return false;
    }
    if (mark->status == STATUS_UNCLEAR) {
        say_unclear(reply);
        return false;
    }
    reply->verdict = mark->share > 0 ? reply->verdict : NULL;
    return true;
}

void reply_ask_if_meant(const Reply *reply) {
    g_auto(WordingParts) parts = wording_parts(reply->key, false);
    terminal_say(STYLE_NOTICE,
                 "If that was your answer, type the answer on its own. No try was used.");
    if (reply->key->choice_list != NULL && reply->key->recast == NULL && parts.form[0] != '\0') {
        terminal_say(STYLE_PLAIN, "%s", parts.form);
    }
}

void reply_give_up(Reply *reply) {
    g_free(reply->answer);
    reply->answer = g_strdup(reply->verdict != NULL ? reply->verdict : "");
    mark_answer(reply->key, reply->answer, 0, NULL, &reply->mark);
}

void reply_say_mark(const Key *key, const Mark *mark, bool is_final) {
    g_autofree char *feedback =
        is_final ? feedback_text(key, mark) : feedback_before_retry(key, mark);
    if (mark->status == STATUS_CARRIED) {
        g_autofree char *text =
            g_strdup_printf("%s Without it, the answer is %s.", feedback, key->text);
        terminal_lead(STYLE_GOOD, "Carried.", text);
    } else if (mark->status == STATUS_BLANK) {
        terminal_say(STYLE_BAD, "%s", feedback);
    } else if (mark->share == 1) {
        terminal_lead(STYLE_GOOD, "Right.", feedback);
    } else if (mark->share > 0) {
        terminal_lead(STYLE_NOTICE, "Partly.", feedback);
    } else {
        terminal_lead(STYLE_BAD, "Wrong.", feedback);
    }
}

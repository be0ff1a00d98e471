#include "answers/mark/mark.h"

#include "answers/base/text.h"
#include "answers/key/wording.h"
#include "answers/mark/feedback.h"
#include "answers/mark/why.h"
#include "drills/bank/bank.h"
#include "drills/commands/command.h"

static void show_reading(const Submission *submission, G_GNUC_UNUSED void *data) {
    g_autoptr(GArray) reasons = why_list(submission);
    for (guint i = 0; i < reasons->len; i++) {
        const Why *why = &g_array_index(reasons, Why, i);
        terminal_say(STYLE_PLAIN, "%s", "");
        terminal_lead(STYLE_BOLD, why->text, why->part);
        for (guint j = 0; j < why->features->len; j++) {
            terminal_say(STYLE_PLAIN, "  %s", (const char *)why->features->pdata[j]);
        }
    }
    if (reasons->len > 0) {
        terminal_say(STYLE_PLAIN, "%s", "");
    }
}

static void show_mark(const Key *key, const Mark *mark) {
    static const Style styles[STATUS_COUNT] = {[STATUS_CORRECT] = STYLE_GOOD,
                                               [STATUS_UNCLEAR] = STYLE_NOTICE,
                                               [STATUS_PARTIAL] = STYLE_NOTICE,
                                               [STATUS_WRONG] = STYLE_BAD};
    g_autofree char *feedback = feedback_text(key, mark);
    g_autofree char *mistakes = feedback_mistakes(mark);
    g_autoptr(GString) rest = g_string_new("");
    const double points = key->question->points;
    g_string_printf(rest, "%g of %g", mark->share * points, points);
    text_append(rest, mistakes[0] != '\0' ? " (" : NULL, mistakes, ")", NULL);
    text_append(rest, ". ", feedback, NULL);
    g_autofree char *status = g_strconcat(mark_status_name(mark->status), ":", NULL);
    terminal_lead(styles[mark->status], status, rest->str);
}

static Exit run(const Call *call) {
    const char *seed = call_option(call, "seed");
    const char *student = call_option(call, "student");
    if ((seed == NULL) != (student == NULL)) {
        return terminal_fail("--seed and --student go together: they say whose figures to use");
    }
    g_autoptr(KeySet) key_set = bank_open(call_option(call, "drill"));
    g_autoptr(GPtrArray) questions =
        key_set != NULL ? bank_select(key_set, NULL, call->words[0]) : NULL;
    if (questions == NULL) {
        return EXIT_NOTHING;
    }
    if (questions->len != 1) {
        return terminal_fail("name one question, and then give the answer in quotes");
    }
    key_set_choose_student(key_set, seed, student);
    g_autoptr(Key) key = key_set_draw(key_set, questions->pdata[0]);
    g_autofree char *answer = g_strstrip(g_utf8_make_valid(call->words[1], -1));
    const bool explains = call_option(call, "why") != NULL;
    if (explains) {
        g_autofree char *question = wording_question(key, NULL);
        terminal_say(STYLE_PLAIN, "%s. %s\nThe key is %s.", key->question->id, question, key->text);
    }
    Mark mark;
    mark_in_view(key, answer, call_option(call, "decimal-comma") != NULL ? MARK_DECIMAL_COMMA : 0,
                 NULL, &mark, explains ? show_reading : NULL, NULL);
    show_mark(key, &mark);
    return EXIT_DONE;
}

static void more_help(void) {
    puts("Put the answer in quotes, and after -- if it starts with a minus sign. It is marked by\n"
         "itself, so no earlier error is carried into it.");
}

const Command command_mark = {
    .name = "mark",
    .usage = "QUESTION ANSWER [--why] [--drill DRILL]",
    .summary = "mark one answer, and show how it was read",
    .least_words = 2,
    .most_words = 2,
    .options = {{"why", NULL, "show each number, and what spoke for or against it", 0},
                {"drill", "DRILL", "the drill that has the question (decode-floor)", 0},
                {"seed", "TEXT", "the seed that the sheets were made with", 0},
                {"student", "ID", "whose figures the question had, with --seed", 0},
                {"decimal-comma", NULL, "1.234,5 is how the student writes 1234.5", 0}},
    .run = run,
    .more_help = more_help,
};

#include "answers/base/text.h"
#include "answers/key/wording.h"
#include "answers/mark/feedback.h"
#include "drills/commands/grading.h"
#include "drills/commands/marking.h"
#include "drills/terminal/prompt.h"
#include "grader/report/decisions.h"
#include "grader/report/report.h"

#include <string.h>

enum { MOST_SPELLINGS = 5, MOST_NAMED = 3 };

static const char usage[] =
    "Type a score and perhaps a comment, as in '0.5 Give the unit', or else say what was meant, as "
    "in '= 35 GB'. Other words: skip, undo, solution, quit.";

typedef struct {
    const Grading *grading;
    const char *path;
    Decisions *decisions;
    const GPtrArray *groups;
    GArray *steps; /* for each group so far, whether it was settled rather than skipped */
} Review;

typedef enum { NEXT_ASK_AGAIN, NEXT_GROUP, NEXT_QUIT, NEXT_FAIL } Next;

static const UnclearAnswer *member(const Group *group, guint index) {
    return &g_array_index(group->unclear_answers, UnclearAnswer, index);
}

static void show_spellings(const Group *group) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < group->count; i++) {
        const char *text = member(group, i)->text;
        if (g_hash_table_add(seen, (gpointer)(uintptr_t)text) &&
            g_hash_table_size(seen) <= MOST_SPELLINGS) {
            terminal_lead(STYLE_NOTICE, g_hash_table_size(seen) == 1 ? "Answer:" : "    or:", text);
        }
    }
    if (g_hash_table_size(seen) > MOST_SPELLINGS) {
        terminal_say(STYLE_DIM, "and %u more spellings", g_hash_table_size(seen) - MOST_SPELLINGS);
    }
}

static void show_group(const Review *review, const Group *group, const Key *key) {
    g_autofree char *question = wording_question(key, NULL);
    g_autofree char *students = report_count(group->count, "student");
    g_autofree char *who = statistics_who(group, MOST_NAMED);
    putchar('\n');
    terminal_say(STYLE_BOLD, "%u of %u: %s, from %s (%s)", review->steps->len + 1,
                 review->groups->len, group->question->id, students, who);
    terminal_say(STYLE_PLAIN, "%s", question);
    terminal_lead(STYLE_GOOD, "Key:", key->text);
    show_spellings(group);
    terminal_say(STYLE_DIM, "%s So far %s of %s.", member(group, 0)->feedback,
                 score_text(member(group, 0)->certain).text,
                 score_text(group->question->points).text);
}

/* Whether one row with `*` for the student would cover this group and nobody else. Such a row is
 * better than one for each, since it also covers the same answer handed in late. */
static bool is_everyone(const Review *review, const Group *group) {
    const Givers *givers = overrides_givers(review->grading->overrides, group->question);
    g_auto(Crowd) crowd = givers_find(givers, group->text, member(group, 0)->key);
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    g_ptr_array_extend(crowd.exact, crowd.alike, NULL, NULL);
    for (guint i = 0; i < crowd.exact->len; i++) {
        g_hash_table_add(covered, crowd.exact->pdata[i]);
    }
    bool same = crowd.exact->len == group->count && strcmp(group->text, "*") != 0 &&
                class_find(review->grading->class, "*") == NULL;
    for (guint i = 0; same && i < group->count; i++) {
        const Student *student = member(group, i)->student;
        same = g_hash_table_contains(covered, student) &&
               student->answers[group->question->index].trouble == TROUBLE_NONE;
    }
    return same;
}

static Next fail(const Review *review, const GError *error) {
    terminal_fail("cannot save to %s: %s", review->path, error->message);
    return NEXT_FAIL;
}

static Next step(Review *review, bool settled) {
    g_array_append_val(review->steps, settled);
    return NEXT_GROUP;
}

static Next save(Review *review, const Group *group, DecisionRow row) {
    const bool everyone = is_everyone(review, group);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(DecisionRow));
    for (guint i = 0; i < (everyone ? 1 : group->count); i++) {
        row.cells[COLUMN_STUDENT] = everyone ? "*" : member(group, i)->student->id;
        row.cells[COLUMN_QUESTION] = group->question->id;
        row.cells[COLUMN_ANSWER] = member(group, i)->text;
        row.cells[COLUMN_KEY] = member(group, i)->key;
        g_array_append_val(rows, row);
    }
    g_autoptr(GError) error = NULL;
    return decisions_add(review->decisions, rows, &error) ? step(review, true)
                                                          : fail(review, error);
}

static Next settle_by_meaning(Review *review, const Group *group, Key *key, const char *means) {
    Mark mark;
    mark_answer(key, means, review->grading->rules.options, NULL, &mark);
    g_autofree char *feedback = feedback_text(key, &mark);
    if (mark.status == STATUS_UNCLEAR || means[0] == '\0') {
        terminal_lead(STYLE_NOTICE, "Not settled.", feedback);
        return NEXT_ASK_AGAIN;
    }
    const Next next = save(review, group, (DecisionRow){.cells[COLUMN_MEANS] = means});
    if (next == NEXT_GROUP) {
        terminal_say(STYLE_PLAIN, "Saved: %s, %s of %s. %s", mark_status_name(mark.status),
                     score_text(mark.share * group->question->points).text,
                     score_text(group->question->points).text, feedback);
    }
    return next;
}

static Next settle_by_score(Review *review, const Group *group, const char *line) {
    const ScoreText points = score_text(group->question->points);
    const size_t length = strcspn(line, " \t");
    const char *comment = line + length + strspn(line + length, " \t");
    const bool punctuated = comment[0] != '\0' && strchr(",:;", line[length - 1]) != NULL;
    g_autofree char *number = g_strndup(line, length - punctuated);
    double score = 0;
    if (!overrides_read_score(number, group->question->points, &score)) {
        terminal_say(STYLE_NOTICE, "A score here is from 0 to %s. %s", points.text, usage);
        return NEXT_ASK_AGAIN;
    }
    g_strdelimit(number, ",", '.');
    const Next next =
        save(review, group,
             (DecisionRow){.cells = {[COLUMN_SCORE] = number, [COLUMN_COMMENT] = comment}});
    if (next == NEXT_GROUP) {
        terminal_say(STYLE_PLAIN, "Saved: %s of %s.%s%s", score_text(score).text, points.text,
                     comment[0] != '\0' ? " Comment: " : "", comment);
    }
    return next;
}

static Next undo(Review *review) {
    if (review->steps->len == 0) {
        terminal_say(STYLE_NOTICE, "Nothing to undo. Earlier decisions are rows of %s.",
                     review->path);
        return NEXT_ASK_AGAIN;
    }
    const guint last = review->steps->len - 1;
    g_autoptr(GError) error = NULL;
    if (g_array_index(review->steps, bool, last) && !decisions_undo(review->decisions, &error)) {
        return fail(review, error);
    }
    g_array_set_size(review->steps, last);
    return NEXT_GROUP;
}

/* The whole word, or its first letter. */
static bool is_word(const char *line, const char *word) {
    return g_ascii_strcasecmp(line, word) == 0 ||
           (g_ascii_tolower(line[0]) == word[0] && line[1] == '\0');
}

/* `group` and `key` are NULL once every group has been shown. */
static Next obey(Review *review, const Group *group, Key *key, const char *line) {
    if (line == NULL || is_word(line, "quit")) {
        return NEXT_QUIT;
    }
    if (is_word(line, "undo")) {
        return undo(review);
    }
    if (group == NULL) {
        return NEXT_QUIT;
    }
    if (line[0] == '\0' || is_word(line, "skip")) {
        return step(review, false);
    }
    if (is_word(line, "solution")) {
        g_autofree char *solution = wording_solution(key, NULL);
        terminal_say(STYLE_PLAIN, "%s", solution);
        return NEXT_ASK_AGAIN;
    }
    return line[0] == '=' ? settle_by_meaning(review, group, key, line + 1 + strspn(line + 1, " "))
                          : settle_by_score(review, group, line);
}

static Next ask(Review *review, Prompt *prompt) {
    static const char *const commands[] = {"skip", "undo", "solution", "quit"};
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_ptr_array_add(words, (gpointer)(uintptr_t)commands[i]);
    }
    const guint index = review->steps->len;
    const Group *group = index < review->groups->len ? review->groups->pdata[index] : NULL;
    KeyPicker picker = {.key_set = review->grading->rules.key_set,
                        .seed = review->grading->rules.seed};
    g_autoptr(Key) key =
        group != NULL ? key_picker_for_student(&picker, member(group, 0)->student, group->question)
                      : NULL;
    if (group != NULL) {
        show_group(review, group, key);
    } else {
        putchar('\n');
        terminal_say(STYLE_DIM, "That was the last. Press Enter to finish, or type undo.");
    }
    Next next = NEXT_ASK_AGAIN;
    while (next == NEXT_ASK_AGAIN) {
        g_autofree char *line =
            prompt_read(prompt, group != NULL ? group->question->id : "", words);
        next = obey(review, group, key, line);
    }
    return next;
}

static Statistics *find_groups(const Grading *grading) {
    Grading scoring = *grading;
    scoring.rules.options |= MARK_SCORE_ONLY;
    Statistics *statistics = statistics_new(grading->questions, true);
    marking_run(&scoring, statistics, NULL, NULL);
    statistics_finish(statistics, grading->messages);
    return statistics;
}

static void sum_up(const Review *review) {
    size_t settled = 0;
    size_t left = 0;
    for (guint i = 0; i < review->groups->len; i++) {
        const Group *group = review->groups->pdata[i];
        if (i < review->steps->len && g_array_index(review->steps, bool, i)) {
            settled += group->count;
        } else {
            left += group->count;
        }
    }
    g_autofree char *answers = report_count(settled, "answer");
    terminal_say(STYLE_PLAIN, "Settled %s, with %zu left. Grade with --overrides %s.", answers,
                 left, review->path);
}

static Exit work_through(Review *review) {
    if (review->groups->len == 0) {
        terminal_say(STYLE_PLAIN, "No answer is unclear.");
        return EXIT_DONE;
    }
    terminal_say(STYLE_DIM, "%s", usage);
    g_autoptr(Prompt) prompt = prompt_new();
    Next next = NEXT_GROUP;
    while (next == NEXT_GROUP) {
        next = ask(review, prompt);
    }
    sum_up(review);
    return next == NEXT_FAIL ? EXIT_PARTLY : EXIT_DONE;
}

static Exit run(const Call *call) {
    const char *path = NULL;
    for (const char *const *each = call_options(call, "overrides"); *each != NULL; each++) {
        path = *each;
    }
    if (path == NULL) {
        return terminal_fail("review needs --overrides FILE, to save its decisions in");
    }
    g_autoptr(Outputs) outputs = outputs_new(false, false);
    g_autoptr(Grading) grading = grading_load(call, outputs, decisions_are_new(path) ? path : NULL);
    if (grading == NULL) {
        return EXIT_NOTHING;
    }
    if (doubts_say(grading->class) || class_count_gradable(grading->class) == 0) {
        return terminal_fail("there are no answers to grade");
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Decisions) decisions = decisions_open(path, &error);
    if (decisions == NULL) {
        return terminal_fail("cannot save to %s: %s", path, error->message);
    }
    g_autoptr(Statistics) statistics = find_groups(grading);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(bool));
    const Exit result =
        work_through(&(Review){grading, path, decisions, statistics->unclear, steps});
    return grading->messages->problems > 0 ? EXIT_PARTLY : result;
}

static void more_help(void) {
    terminal_say(STYLE_PLAIN,
                 "%s Each decision is saved at once to the last --overrides file, which need not "
                 "exist yet. Run it again to go on where you stopped.",
                 usage);
}

const Command command_review = {
    .name = "review",
    .usage = "PATH... --overrides FILE [OPTION...]",
    .summary = "settle a class's unclear answers, a group at a time",
    .least_words = 1,
    .most_words = SIZE_MAX,
    .options = {GRADING_OPTIONS},
    .run = run,
    .more_help = more_help,
};

#include "drills/commands/results.h"
#include "drills/commands/review_desk.h"
#include "grader/report/report.h"

/* Papers come first, since one that is settled may have unclear answers. */
static const Stage *const stages[] = {&review_papers, &review_questions, &review_answers};

typedef struct {
    const Call *call;
    const char *then; /* how to grade with the decisions */
    Desk desk;
    GPtrArray *items; /* for each stage that has been reached, an array of its own */
    guint moves;      /* when it last looked */
    bool any;         /* item has been shown */
} Review;

static bool has_saved_in(const Desk *desk, guint stage) {
    for (guint i = 0; i < desk->moves->len; i++) {
        const Move *move = &g_array_index(desk->moves, Move, i);
        if (move->saved && move->from.stage == stage) {
            return true;
        }
    }
    return false;
}

/* Brings the class up to date with the file. What is wrong with that has been said before. */
static bool read_again(const Review *review) {
    Grading *grading = review->desk.grading;
    g_autoptr(Messages) said_before = messages_new(NULL);
    grading->class->messages = said_before;
    const bool ok = grading_read_overrides(grading, review->call, NULL);
    grading->class->messages = grading->messages;
    if (!ok) {
        terminal_fail("the overrides can no longer be read");
    }
    return ok;
}

static Next begin_stage(Review *review) {
    const guint index = review->desk.at.stage;
    if (index > 0 && has_saved_in(&review->desk, index - 1) && !read_again(review)) {
        return NEXT_FAIL;
    }
    GPtrArray *items = stages[index]->find(review->desk.grading);
    g_ptr_array_add(review->items, items);
    if (items->len > 0) {
        terminal_say(STYLE_DIM, "%s%s", review->any ? "\n" : "", stages[index]->usage);
        review->any = true;
    }
    return NEXT_MOVED;
}

static Next ask_at_end(Review *review) {
    if (!review->any) {
        return NEXT_QUIT;
    }
    putchar('\n');
    terminal_say(STYLE_DIM, "That was the last. Press Enter to finish, or type undo.");
    return desk_ask(&review->desk, "", "", NULL, NULL, NULL);
}

static Next go_on(Review *review) {
    Desk *desk = &review->desk;
    const guint index = desk->at.stage;
    const bool undone = desk->moves->len < review->moves;
    review->moves = desk->moves->len;
    if (undone) { /* so the later stages have to be found again */
        g_ptr_array_set_size(review->items, (gint)index + 1);
        return read_again(review) ? NEXT_MOVED : NEXT_FAIL;
    }
    if (index == G_N_ELEMENTS(stages)) {
        return ask_at_end(review);
    }
    if (index == review->items->len) {
        return begin_stage(review);
    }
    const GPtrArray *items = review->items->pdata[index];
    if (desk->at.item < items->len) {
        return stages[index]->ask(desk, items);
    }
    desk->at = (Spot){.stage = index + 1};
    return NEXT_MOVED;
}

/* Says how much of a stage was settled, and gives how much is left. */
static size_t sum_up_stage(const Review *review, guint index, GString *text) {
    const GPtrArray *items = review->items->pdata[index];
    size_t all = 0;
    size_t settled = 0;
    for (guint i = 0; i < items->len; i++) {
        all += stages[index]->size(items->pdata[i]);
    }
    for (guint i = 0; i < review->desk.moves->len; i++) {
        const Move *move = &g_array_index(review->desk.moves, Move, i);
        settled += move->from.stage == index ? move->settled : 0;
    }
    if (all > 0) {
        g_autofree char *count = report_count(settled, stages[index]->noun);
        g_string_append_printf(text, "Settled %s, with %zu left. ", count, all - settled);
    }
    return all - settled;
}

static Exit work_through(Review *review) {
    Next next = NEXT_MOVED;
    while (next == NEXT_MOVED) {
        next = go_on(review);
    }
    if (!review->any) {
        terminal_say(STYLE_PLAIN, "No answer is unclear, and nothing is in doubt.");
        return EXIT_DONE;
    }
    g_autoptr(GString) text = g_string_new("");
    const size_t still_held = sum_up_stage(review, 0, text);
    for (guint i = 1; i < review->items->len; i++) {
        sum_up_stage(review, i, text);
    }
    if (review->items->len < G_N_ELEMENTS(stages)) {
        terminal_say(STYLE_PLAIN, "%sRun this again for the rest.", text->str);
    } else {
        terminal_say(STYLE_PLAIN, "%s%s", text->str, review->then);
    }
    return next == NEXT_FAIL || still_held > 0 ? EXIT_PARTLY : EXIT_DONE;
}

static Exit review_class(const Call *call, Grading *grading, const char *path, const char *then) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Decisions) decisions = decisions_open(path, &error);
    if (decisions == NULL) {
        return terminal_fail("cannot save to %s: %s", path, error->message);
    }
    g_autofree char *run_doubt = doubts_of_run(grading->class);
    if (run_doubt != NULL) {
        terminal_lead(STYLE_NOTICE, "Before you begin:", run_doubt);
    }
    g_autoptr(Prompt) prompt = prompt_new();
    g_autoptr(Copies) copies = copies_new(grading->class);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const Desk desk = {grading, path, decisions, prompt, copies, {0}, moves};
    const Exit result = work_through(&(Review){call, then, desk, items, 0, false});
    return grading->messages->problems > 0 ? EXIT_PARTLY : result;
}

static bool has_papers(const Class *class) {
    guint i = 0;
    while (i < class->students->len && !class_handed_in(class->students->pdata[i])) {
        i++;
    }
    return i < class->students->len;
}

/* A large class's messages would bury the first paper. `grading` is NULL if it failed to load. */
static void say_log(const Grading *grading, const GString *log, const char *folder) {
    if (grading == NULL || grading->messages->count <= RESULTS_MOST_SHOWN) {
        fputs(log->str, stderr);
    } else {
        terminal_say(STYLE_DIM, "'floordrill grade %s' lists %zu messages about the files.", folder,
                     grading->messages->count);
    }
}

static Exit run(const Call *given) {
    const char *path = NULL;
    for (const char *const *each = call_options(given, "overrides"); *each != NULL; each++) {
        path = *each;
    }
    g_autoptr(Assignment) assignment = NULL;
    const Call *call = assignment_fill(given, &assignment);
    if (call == NULL) {
        return EXIT_NOTHING;
    }
    g_autofree char *settled =
        assignment != NULL ? assignment_path(assignment, "settled.csv") : NULL;
    if (path == NULL && settled != NULL) {
        path = settled;
        assignment_add(assignment, "overrides", settled);
    }
    if (path == NULL) {
        return terminal_fail("review needs --overrides FILE, to save its decisions in");
    }
    g_autoptr(Outputs) outputs = outputs_new(false, false);
    g_autoptr(GString) log = assignment != NULL ? g_string_new("") : NULL;
    g_autoptr(Grading) grading =
        grading_load(call, outputs, (Loading){decisions_are_new(path) ? path : NULL, log});
    if (log != NULL) {
        say_log(grading, log, assignment->folder);
    }
    if (grading == NULL) {
        return EXIT_NOTHING;
    }
    g_autofree char *then = path == settled
                                ? g_strdup_printf("Next: floordrill grade %s", assignment->folder)
                                : g_strdup_printf("Grade with --overrides %s.", path);
    return has_papers(grading->class) ? review_class(call, grading, path, then)
                                      : terminal_fail("there are no answers to grade");
}

static void more_help(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        terminal_say(STYLE_PLAIN, "For %ss: %s", stages[i]->noun, stages[i]->usage);
    }
    terminal_say(STYLE_PLAIN,
                 "Each decision is saved at once: to an assignment's settled.csv, or the last "
                 "--overrides file. Run it again to go on where you stopped.");
}

const Command command_review = {
    .name = "review",
    .usage = "ASSIGNMENT | PATH... --overrides FILE [OPTION...]",
    .summary = "settle a class's held papers and unclear answers",
    .least_words = 1,
    .most_words = SIZE_MAX,
    .options = {GRADING_OPTIONS},
    .run = run,
    .more_help = more_help,
};

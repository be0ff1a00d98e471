#include "drills/commands/marking.h"
#include "drills/commands/results.h"
#include "grader/report/upload.h"
#include "grader/term/views.h"

static const TermView *const views[] = {&view_table, &view_gradebook, &view_json, &view_html};

/* The assignment whose papers are being added. */
typedef struct {
    TermRecord *term;
    bool is_in_doubt;
} Adding;

static void add_paper(const Report *report, const Paper *paper) {
    const Adding *adding = report->data;
    const WorkState state = adding->is_in_doubt ? WORK_HELD : WORK_FINAL;
    term_add(adding->term, paper, upload_excuses(report, paper->student) ? WORK_EXCUSED : state);
}

static const ReportFormat format_term = {.paper = add_paper};

static bool has_name(const TermRecord *term, const char *name) {
    for (guint i = 0; i < term->begun; i++) {
        if (g_str_equal(term->homeworks[i].name, name)) {
            return true;
        }
    }
    return false;
}

/* Without a roster, whoever is in another assignment is taken to be in this one. */
static WorkState state_of_unlisted(const Grading *grading) {
    if (grading->roster != NULL) {
        return WORK_NOT_SET;
    }
    return grading->messages->problems > 0 ? WORK_HELD : WORK_MISSING;
}

static Exit add_class(TermRecord *term, const Assignment *assignment, Grading *grading) {
    Adding adding = {term, grading_obstacle(grading) != NULL};
    term_begin(term, assignment->name, grading->questions);
    const guint known = term->learners->len;
    const bool has_work = grading->class->files->len > 0;
    if (has_work) {
        Destinations to = {.reports = {results_new_report(assignment, grading, &format_term)}};
        to.reports[0].data = &adding;
        term_expect(term, &grading->rules, grading->class, state_of_unlisted(grading));
        marking_report(grading, &to);
    }
    const size_t problems = grading->messages->problems;
    g_autoptr(Messages) messages = messages_new(terminal_message);
    const Origin origin = {assignment->folder, 0};
    if (!has_work) {
        messages_note(messages, origin, "nothing has come in yet, so it does not count");
    } else if (problems > 0 || term->homeworks[term->begun - 1].not_final > 0) {
        messages_note(messages, origin, "not all is settled; 'floordrill grade %s' says why",
                      assignment->folder);
    }
    const guint newcomers = term->learners->len - known;
    if (known > 0 && 2 * newcomers > MAX(known, grading->class->students->len)) {
        messages_note(messages, origin,
                      "%u of its students are in no earlier assignment; if they have other ids "
                      "there, add a column 'student id' to both rosters",
                      newcomers);
    }
    return problems > 0 ? EXIT_PARTLY : EXIT_DONE;
}

static Exit add_assignment(TermRecord *term, const char *folder, Outputs *outputs) {
    if (!assignment_exists(folder)) {
        return terminal_fail("%s is no assignment; 'floordrill assign' makes one", folder);
    }
    const Call whole = {
        .command = &command_grade, .words = (const char *const[]){folder, NULL}, .count = 1};
    g_autoptr(Assignment) assignment = NULL;
    const Call *call = assignment_fill(&whole, &assignment);
    if (call != NULL && has_name(term, assignment->name)) {
        return terminal_fail("two of the assignments are called '%s'", assignment->name);
    }
    g_autoptr(GString) log = g_string_new("");
    g_autoptr(Grading) grading =
        call != NULL ? grading_load(call, outputs, (Loading){.log = log}) : NULL;
    if (grading == NULL) {
        fputs(log->str, stderr);
        return EXIT_NOTHING;
    }
    return add_class(term, assignment, grading);
}

static Exit write_term(const Call *call, const TermView *view) {
    g_autoptr(Outputs) outputs =
        outputs_new(call_option(call, "force") != NULL, call_option(call, "output") != NULL);
    g_autoptr(TermRecord) term = term_new((guint)call->count);
    Exit result = EXIT_DONE;
    for (size_t i = 0; result != EXIT_NOTHING && i < call->count; i++) {
        const Exit own = add_assignment(term, call->words[i], outputs);
        result = MAX(result, own);
    }
    Output *output = result != EXIT_NOTHING
                         ? outputs_plan(outputs, call_option(call, "output"), &view->kind)
                         : NULL;
    FILE *out = output_open(output);
    if (out == NULL) {
        return EXIT_NOTHING;
    }
    term_finish(term);
    view->write(out, term, terminal_width());
    return output_close(output) && outputs_commit(outputs) == EXIT_DONE ? result : EXIT_NOTHING;
}

static Exit run(const Call *call) {
    const char *name = call_option(call, "format");
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        if (name == NULL || g_ascii_strcasecmp(name, views[i]->name) == 0) {
            return write_term(call, views[i]);
        }
    }
    return terminal_fail("there is no format '%s'; see 'floordrill term --help'", name);
}

static void more_help(void) {
    puts("Formats:");
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        printf("  %-12s%s\n", views[i]->name, views[i]->summary);
    }
}

const Command command_term = {
    .name = "term",
    .usage = "ASSIGNMENT... [OPTION...]",
    .summary = "show scores, skills and mistakes over several assignments",
    .least_words = 1,
    .most_words = SIZE_MAX,
    .options = {{"format", "FORMAT", "what to write (table)", 0},
                {"output", "FILE", "write it here", 'o'},
                COMMAND_FORCE_OPTION},
    .run = run,
    .more_help = more_help,
};

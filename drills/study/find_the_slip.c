#include "drills/study/remake.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/evaluate/solution.h"
#include "answers/key/wording.h"

#include <math.h>

/* A working with fewer steps starts by copying out the figures. One with more has no room. */
enum { FEWEST_STEPS = 3, MOST_STEPS = 9 };
#define ORDINALS "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"

typedef struct {
    const Mistake *mistake;
    Substitution substitution;
    bool needs_formula; /* a wrong result alone would not show what the mistake is */
    double order;       /* the lowest that works is taken */
} Slip;

/* A working with a slip in it. */
typedef struct {
    Remake *remake;
    Key *right;
    GPtrArray *steps; /* of the right working, one for each line */
    const Slip *slip;
    Evaluation *wrong; /* NULL if the slip is in a result that has no name */
    GPtrArray *lines;
    guint fault; /* the index of its line */
} Working;

static GPtrArray *steps_of(const Evaluation *evaluation, bool may_copy_figures) {
    g_autoptr(GArray) lines = solution_lines(evaluation, NULL);
    GPtrArray *steps = g_ptr_array_new();
    for (guint i = 0; may_copy_figures && lines->len < FEWEST_STEPS && i < evaluation->steps->len;
         i++) {
        Step *step = evaluation->steps->pdata[i];
        if (step->shown && step->given != NULL && step->value.kind == VALUE_NUMBER &&
            remake_is_stated(step)) {
            g_ptr_array_add(steps, step);
        }
    }
    for (guint i = 0; i < lines->len; i++) {
        const Step *step = g_array_index(lines, SolutionLine, i).step;
        if (step->given == NULL) {
            g_ptr_array_add(steps, lent(step));
        }
    }
    return steps;
}

static gboolean is_namesake(gconstpointer one, gconstpointer other) {
    const Step *a = one;
    const Step *b = other;
    return a->name == b->name && a->caption == b->caption;
}

static bool reads(const Step *user, const Step *figure, const GPtrArray *listed) {
    for (guint i = 0; i < user->use_count; i++) {
        const Use *use = &user->uses[i];
        const bool is_seen = !use->decides || user->value.kind != VALUE_NUMBER;
        const bool is_hidden = !g_ptr_array_find(lent(listed), use->step, NULL);
        if (is_seen && (use->step == figure || (is_hidden && reads(use->step, figure, listed)))) {
            return true;
        }
    }
    return false;
}

/* A figure without a line of its own is at fault in the one line that reads it. NULL if several
 * do. */
static const Step *only_reader(const GPtrArray *steps, const Step *figure) {
    const Step *reader = NULL;
    guint count = 0;
    for (guint i = 0; i < steps->len; i++) {
        if (reads(steps->pdata[i], figure, steps)) {
            reader = steps->pdata[i];
            count++;
        }
    }
    return count == 1 ? reader : NULL;
}

/* The line of `step` as if `text` were its formula; NULL unless that gives the step's value from
 * what the working has. */
static char *line_by(Evaluation *evaluation, Step step, const char *text) {
    const Syntax syntax = formulas_syntax(evaluation->formulary);
    g_autoptr(Expression) formula = expression_new(text, (Place){0}, &syntax, NULL);
    Value value;
    if (formula == NULL || expression_is_constant(formula) ||
        !evaluation_compute(evaluation, NULL, formula, &value, NULL, NULL) ||
        quantity_hash(&value) != quantity_hash(&step.value)) {
        return NULL;
    }
    Use uses[PARSE_MOST_NODES];
    step.chosen = &(Case){.is = formula};
    step.uses = uses;
    step.use_count = 0;
    for (const Node *node = formula->tree.nodes; node <= expression_root(formula); node++) {
        Step *used = node->kind == NODE_NAME ? step_named(evaluation->top, node->name) : NULL;
        if (used != NULL && (node->name == step.name || (!used->shown && used->given == NULL))) {
            return NULL;
        }
        uses[step.use_count] = (Use){node, used, false};
        step.use_count += used != NULL ? 1 : 0;
        step.alias = used; /* the last node is the root */
    }
    return solution_figures(evaluation, &step);
}

/* The formulas that may have led to a slip: the mistake's own, and the right one less a part. */
static GPtrArray *wrong_formulas(const Slip *slip) {
    const Expression *right = slip->substitution.step->chosen->is;
    const GPtrArray *ways = slip->mistake->ways;
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; ways != NULL && i < ways->len; i++) {
        const GArray *way = ways->pdata[i];
        g_ptr_array_add(texts, g_strdup(g_array_index(way, Replacement, 0).expression->text));
    }
    for (size_t i = 0; i < 2 * (size_t)right->tree.count; i++) {
        const Node *node = &right->tree.nodes[i / 2];
        if (node->kind == NODE_OPERATOR && node->op <= OP_DIVIDE) {
            const Span kept = right->tree.nodes[i % 2 == 0 ? node->left : node->right].span;
            g_ptr_array_add(texts,
                            g_strdup_printf("%.*s%.*s%s", (int)node->span.start, right->text,
                                            (int)(kept.end - kept.start), right->text + kept.start,
                                            right->text + node->span.end));
        }
    }
    return texts;
}

/* Failing a formula that explains it, the line has the right sum with the wrong result, or is NULL.
 */
static char *faulty_line(const Working *working) {
    Evaluation *evaluation = working->right->evaluation;
    Step step = *working->slip->substitution.step;
    if (step.given != NULL) {
        return solution_figures(working->wrong, step_named(working->wrong->top, step.name));
    }
    step.value = working->slip->substitution.value;
    step.value.prefix = 0;
    display_settle(&step.value, step_unit(&step));
    g_autoptr(GPtrArray) formulas = wrong_formulas(working->slip);
    char *line = NULL;
    for (guint i = 0; line == NULL && i < formulas->len; i++) {
        line = line_by(evaluation, step, formulas->pdata[i]);
    }
    return line != NULL || working->slip->needs_formula ? line
                                                        : solution_figures(evaluation, &step);
}

/* The right lines up to the slip, and then those that follow from it. False if the slip is not in
 * exactly one. */
static bool write_lines(Working *working) {
    const Step *slipped = working->slip->substitution.step;
    g_autoptr(GPtrArray) later =
        working->wrong != NULL ? steps_of(working->wrong, false) : g_ptr_array_new();
    const bool has_line = g_ptr_array_find(working->steps, slipped, &working->fault);
    const Step *reader = has_line || working->wrong == NULL
                             ? NULL
                             : only_reader(later, step_named(working->wrong->top, slipped->name));
    if (!has_line &&
        (reader == NULL ||
         !g_ptr_array_find_with_equal_func(working->steps, reader, is_namesake, &working->fault))) {
        return false;
    }
    g_autoptr(GPtrArray) written = g_ptr_array_new();
    for (guint i = 0; i < working->steps->len; i++) {
        Step *step = working->steps->pdata[i];
        if (i == working->fault) {
            g_ptr_array_add(working->lines, has_line ? faulty_line(working)
                                                     : solution_figures(working->wrong, reader));
        } else if (i < working->fault || step->given != NULL) {
            g_ptr_array_add(working->lines, solution_figures(working->right->evaluation, step));
        } else {
            break;
        }
        g_ptr_array_add(written, step);
    }
    for (guint i = 0; i < later->len; i++) {
        const Step *step = later->pdata[i];
        if (!g_ptr_array_find_with_equal_func(written, step, is_namesake, NULL)) {
            g_ptr_array_add(working->lines, solution_figures(working->wrong, step));
        }
    }
    return working->lines->pdata[working->fault] != NULL && working->lines->len >= 2 &&
           working->lines->len <= MOST_STEPS;
}

/* Whether a slip is in one place, and too large to pass for rounding. */
static bool can_be_found(const Evaluation *evaluation, const Substitution *slip) {
    const double least = 0.05;
    const Step *step = slip->step;
    guint namesakes = 0;
    for (guint i = 0; i < evaluation->steps->len; i++) {
        const Step *other = evaluation->steps->pdata[i];
        namesakes += other->shown && other->name == step->name ? 1 : 0;
    }
    const double ratio =
        rational_estimate(&slip->value.amount) / rational_estimate(&step->value.amount);
    return namesakes == 1 && step->caption == NULL && remake_is_stated(step) &&
           (step->value.kind != VALUE_NUMBER || (ratio > 0 && fabs(ratio - 1) >= least));
}

/* Whether the rest of the wrong working is as anyone would go on. Another formula would look like a
 * second slip, and so would a verdict that is drawn from n/a. */
static bool goes_on_soundly(const Evaluation *right, const Evaluation *wrong, const Step *slipped) {
    for (guint i = 0; i < wrong->steps->len; i++) {
        const Step *step = wrong->steps->pdata[i];
        const Step *was = step->caption == NULL ? step_named(right->top, step->name) : NULL;
        const bool are_numbers = was != NULL && quantity_alike(&was->value, &step->value);
        if ((are_numbers && step->name != slipped->name && was->chosen != step->chosen) ||
            (step->value.kind == VALUE_NA && wrong->result->value.kind != VALUE_NA)) {
            return false;
        }
    }
    return true;
}

static bool work_with(Working *working, const Slip *slip) {
    const Key *right = working->right;
    Substitution substitution = slip->substitution;
    const Value *result = &substitution.value;
    g_clear_pointer(&working->wrong, evaluation_free);
    g_ptr_array_set_size(working->lines, 0);
    working->slip = slip;
    if (!can_be_found(right->evaluation, &substitution)) {
        return false;
    }
    if (substitution.step->name != NULL) {
        g_autoptr(GPtrArray) givens = g_ptr_array_copy(right->givens, NULL, NULL);
        substitution.value.prefix = 0;
        givens_put(givens, remake_figure(working->remake, substitution.step, &substitution.value));
        working->wrong = evaluation_new(right->question->formulary, givens, right->question->place);
        if (!evaluation_solve(working->wrong, right->question->asked, NULL) ||
            !goes_on_soundly(right->evaluation, working->wrong, substitution.step)) {
            return false;
        }
        result = &working->wrong->result->value;
    }
    const bool is_absurd = result->kind == VALUE_NUMBER && rational_sign(&result->amount) <= 0 &&
                           right->right.estimate > 0;
    return !remake_is_key(right, result) && !is_absurd && write_lines(working);
}

/* Mistakes of the subject are the most worth finding, and a miscopied figure the least. */
static int rank_of(const Mistake *mistake) {
    if (mistake == &mistake_wrong_figure || mistake == &mistake_power_of_ten) {
        return 2;
    }
    return mistake->ways != NULL ? 0 : 1;
}

/* A part that is left out has a better name if a known mistake sets just that part to zero. */
static const Mistake *best_name(const Working *working, const Distractor *slip) {
    const GArray *known = key_distractors(working->right);
    for (guint i = 0; slip->mistake == &mistake_left_out && i < known->len; i++) {
        const Distractor *other = &g_array_index(known, Distractor, i);
        if (other->substitution.step != NULL && other->substitution.step == slip->operand &&
            rational_sign(&other->substitution.value.amount) == 0) {
            return other->mistake;
        }
    }
    return slip->mistake;
}

static void add_slips(GArray *slips, const Working *working, const GArray *distractors) {
    for (guint i = 0; i < distractors->len; i++) {
        const Distractor *distractor = &g_array_index(distractors, Distractor, i);
        Slip slip = {best_name(working, distractor), distractor->substitution,
                     distractor->mistake == &mistake_left_out, 0};
        if (slip.substitution.step == NULL || distractor->is_borrowed ||
            slip.mistake == &mistake_inverted || slip.mistake == &mistake_power_of_ten) {
            continue;
        }
        if (slip.mistake == &mistake_bits_bytes) { /* it is made where the bits are converted */
            slip.substitution.step = only_reader(working->steps, slip.substitution.step);
        }
        if (slip.substitution.step != NULL &&
            (slip.mistake != &mistake_bits_bytes || slip.substitution.step->alias != NULL)) {
            g_array_append_val(slips, slip);
        }
    }
}

static gint by_order(gconstpointer a, gconstpointer b) {
    const double difference = ((const Slip *)a)->order - ((const Slip *)b)->order;
    return (difference > 0) - (difference < 0);
}

static GArray *slips_in_order(const Working *working, GRand *random) {
    static const int first_ranks[] = {0, 0, 0, 0, 1, 1, 2};
    GArray *slips = g_array_new(FALSE, FALSE, sizeof(Slip));
    add_slips(slips, working, key_distractors(working->right));
    if (working->right->is_number) {
        add_slips(slips, working, key_slips(working->right));
    }
    for (guint i = 0; i < working->steps->len; i++) {
        const Step *step = working->steps->pdata[i];
        Slip slip = {.mistake = &mistake_power_of_ten, .substitution = {step, step->value}};
        slip.substitution.value.amount =
            rational_shift(&step->value.amount, g_rand_boolean(random) ? 1 : -1);
        if (step->value.kind == VALUE_NUMBER) {
            g_array_append_val(slips, slip);
        }
    }
    const int first = first_ranks[g_rand_int_range(random, 0, G_N_ELEMENTS(first_ranks))];
    for (guint i = 0; i < slips->len; i++) {
        Slip *slip = &g_array_index(slips, Slip, i);
        const int rank = rank_of(slip->mistake);
        slip->order = (rank == first ? -1 : rank) + g_rand_double(random);
    }
    g_array_sort(slips, by_order);
    return slips;
}

/* A step is named by a number that stands first: "3", "the third" or "step 3 is wrong". The rest
 * must not clear it ("step 3 is fine"), or offer another. */
static char *restate(G_GNUC_UNUSED const Recast *recast, const char *answer, const char **doubt) {
    g_autofree char *lower = g_ascii_strdown(answer, -1);
    g_autofree char *number = remake_match(
        "^(?:(?:i|think|guess|maybe|probably|idk|hmm|um|it|it'?s|is|the|slip|mistake|error|in|at|"
        "step|line|number|no)[.,:]? ?|#)*(\\d|" ORDINALS ")(?:st|nd|rd|th)?(?: step| line| one)?"
        "(?=[.?!)]*$|[.,:;)?]? (?:is|has|should|because|since|i think|maybe|-|\\()|[.,:;)] )",
        lower);
    const bool is_cleared = g_regex_match_simple(
        "(?<!not|n't|nt) (right|correct|fine|ok|okay|good)\\b(?!\\?)|\\b(not|isn'?t) wrong|"
        "\\d,? ?(or|and|maybe|[,/&-])( maybe| step)? ?\\d[.?]*$|\\d.* (step|line) \\d",
        lower, 0, 0);
    if (number == NULL || is_cleared) {
        const bool names_one =
            number != NULL || g_regex_match_simple("(step|line) ?\\d", lower, 0, 0);
        *doubt = names_one ? "give just the number of the one step that has the slip" : NULL;
        return NULL;
    }
    g_auto(GStrv) ordinals = g_strsplit(ORDINALS, "|", -1);
    for (guint i = 0; ordinals[i] != NULL; i++) {
        if (strcmp(number, ordinals[i]) == 0) {
            return g_strdup_printf("step %u", i + 1);
        }
    }
    return g_strconcat("step ", number, NULL);
}

/* Turns the question into a choice among the lines. */
static void ask_for_the_step(const Working *working) {
    static const YamlItem answer = {.kind = YAML_TEXT, .text = "answer"};
    static const YamlItem *const pair[] = {&answer, &answer};
    static const YamlItem with_answer = {.kind = YAML_MAP, .children = pair, .child_count = 2};
    const Question *whole = &working->remake->question;
    Question question = {.id = whole->id,
                         .index = whole->index,
                         .item = &with_answer,
                         .place = whole->place,
                         .part = whole->part,
                         .formulary = whole->formulary,
                         .skill = whole->skill,
                         .points = whole->points,
                         .givens = whole->givens,
                         .varies = whole->varies,
                         .foreign = whole->foreign,
                         .written_text = "",
                         .asked = definition_new(NULL, whole->place),
                         .choice_list = choices_new(NULL)};
    GString *form = g_string_new("This working has a slip in one step. Which? Give its number.");
    for (guint i = 0; i < working->lines->len; i++) {
        g_autofree char *label = g_strdup_printf("step %u", i + 1);
        choices_add(question.choice_list, label, whole->place, NULL);
        g_string_append_printf(form, "\n  %u. %s", i + 1, (char *)working->lines->pdata[i]);
    }
    const Value label = quantity_label(question.choice_list->choices[working->fault].label);
    definition_add_case(whole->formulary, question.asked, NULL,
                        expression_of(&label, label.label, whole->place), NULL);
    Remake *remake = working->remake;
    remake->question = question;
    remake->is_telling = rank_of(working->slip->mistake) == 0;
    remake_hide_what_is_known(remake);
    remake->recast.restate = restate;
    g_free(remake->recast.form);
    remake->recast.form = g_string_free(form, FALSE);
}

static void explain(const Working *working) {
    const Key *right = working->right;
    const Mistake *mistake = working->slip->mistake;
    g_autofree char *cause = mistakes_retell(mistake, "They");
    g_autofree char *mended =
        solution_figures(right->evaluation, working->steps->pdata[working->fault]);
    g_autofree char *explanation = g_strdup_printf(
        "%s\nStep %u should be: %s. The right answer is %s.",
        mistake->say != NULL ? cause : mistake->title, working->fault + 1, mended, right->text);
    remake_help(working->remake,
                "Take each step alone. Are its figures the right ones? Is anything missing? "
                "Does its result follow, in that unit?",
                explanation);
}

Key *remake_as_find_the_slip(Key *original, GRand *random) {
    if (!wording_has_steps(original)) {
        return NULL;
    }
    Remake *remake = remake_new(original, "find the slip");
    Key *right = key_with(original, remake->givens);
    g_autoptr(GPtrArray) steps = steps_of(right->evaluation, true);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    Working working = {.remake = remake, .right = right, .steps = steps, .lines = lines};
    g_autoptr(GArray) slips = slips_in_order(&working, random);
    bool is_found = false;
    for (guint i = 0; !is_found && i < slips->len; i++) {
        is_found = work_with(&working, &g_array_index(slips, Slip, i));
    }
    if (is_found) {
        ask_for_the_step(&working);
        explain(&working);
    }
    g_clear_pointer(&working.wrong, evaluation_free);
    key_unref(right);
    if (!is_found) {
        remake->recast.free(&remake->recast);
        return NULL;
    }
    return remake_finish(remake);
}

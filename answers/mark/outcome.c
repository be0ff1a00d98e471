#include "answers/mark/outcome.h"

#include "answers/mark/pairing.h"

/* The goal of reaching the student's outcome. */
typedef struct {
    Goal goal; /* first, so that the callback can find the rest */
    Key *key;
    const Mark *mark;
} OutcomeGoal;

static bool is_outcome_given(const Key *key, const Mark *mark, const Value *outcome) {
    if (key->choice_list == NULL) {
        return outcome->kind == mark->value.kind;
    }
    g_autofree char *label = display_value(outcome, NULL);
    const int index = choices_find(key->choice_list, label);
    const uint32_t given = mark->reasons != 0 ? mark->reasons : mark->options & ~key->right_choices;
    return index >= 0 && (given & 1U << index) != 0;
}

static bool gives_the_outcome(const Goal *goal, const Evaluation *evaluation,
                              const Substitution *substitution) {
    const OutcomeGoal *own = (const OutcomeGoal *)goal;
    const Step *step = substitution->step;
    Value outcome;
    if (step == NULL || step->name == NULL || step->scope != evaluation->top) {
        return false;
    }
    /* A step that is n/a in the key is not tried: any figure there would skip the check on fit. */
    const Step *in_key = step_named(own->key->evaluation->top, step->name);
    return (in_key == NULL || in_key->value.kind != VALUE_NA) &&
           replay_afresh(own->key->evaluation, substitution, 1, &outcome) &&
           is_outcome_given(own->key, own->mark, &outcome);
}

static void add_suspect(const Key *key, GArray *suspects, Finding finding, Support support,
                        Prior prior) {
    const Suspect suspect = {finding, support, prior, key_credit(key, finding.mistake, 0)};
    g_array_append_val(suspects, suspect);
}

/* Whether the working shows the mistake. A stray figure that it leads to is enough. A mere hint is
 * too for a known mistake, or for a slip that leaves out what the working lacks; there are hundreds
 * of other slips, and some would be hinted at by chance. */
static bool is_borne_out(const Distractor *distractor, const Support *support, bool is_known) {
    const bool is_left_out = distractor->mistake == &mistake_left_out;
    if (support->is_contradicted || (support->lacks_operand && !is_left_out)) {
        return false;
    }
    return support->strays > 0 || (support->is_hinted && (is_known || support->lacks_operand));
}

/* A quick test that spares most distractors the cost of being weighed. `may_show` is whether the
 * mistake is known or the working has stray figures. */
static bool is_worth_weighing(const Clues *clues, const Distractor *distractor, bool may_show) {
    if (distractor->mistake == &mistake_left_out) {
        return may_show || clues_lack_operand(clues, distractor);
    }
    return may_show && !clues_lack_operand(clues, distractor);
}

/* A known mistake whose figures are in the working was made, whatever was concluded from them. Any
 * other must lead to the outcome too. */
static void add_branch(const OutcomeGoal *goal, const Clues *clues, const Branch *branch,
                       GArray *suspects) {
    for (guint i = 0; i < branch->distractors->len; i++) {
        const Distractor *distractor = &g_array_index(branch->distractors, Distractor, i);
        const bool is_known = i < branch->known && distractor->mistake != &mistake_gb_gib;
        if (!is_worth_weighing(clues, distractor, clues->strays > 0 || is_known)) {
            continue;
        }
        const Support support = clues_weigh(clues, branch->evaluation, distractor);
        if (!is_borne_out(distractor, &support, is_known)) {
            continue;
        }
        if ((is_known && support.strays > 0) ||
            gives_the_outcome(&goal->goal, branch->evaluation, &distractor->substitution)) {
            add_suspect(goal->key, suspects, (Finding){distractor->mistake, distractor}, support,
                        is_known ? PRIOR_KNOWN : PRIOR_SLIP);
        }
    }
}

/* Skipping the check on fit leaves no figure, but shows in any other reason that is given. */
static void add_ignored_fit(Key *key, const Mark *mark, GArray *suspects) {
    bool is_ignored = key->choice_list == NULL && !key->is_number;
    const GArray *distractors = key->choice_list != NULL ? key_ignored_fit(key) : NULL;
    for (guint i = 0; distractors != NULL && i < distractors->len; i++) {
        is_ignored |=
            is_outcome_given(key, mark, &g_array_index(distractors, Distractor, i).result);
    }
    if (is_ignored) {
        add_suspect(key, suspects, (Finding){&mistake_ignored_fit, NULL}, (Support){0},
                    PRIOR_KNOWN);
    }
}

/* Reasoning in words has no figures to go by. A known mistake is named if no other leads there. */
static void add_only_mistake(Key *key, const Mark *mark, GArray *suspects) {
    const GArray *distractors = key->choice_list != NULL ? key_distractors(key) : NULL;
    const Distractor *only = NULL;
    for (guint i = 0; distractors != NULL && i < distractors->len; i++) {
        const Distractor *distractor = &g_array_index(distractors, Distractor, i);
        if (distractor->mistake->ways == NULL ||
            !is_outcome_given(key, mark, &distractor->result)) {
            continue;
        }
        if (only != NULL && only->mistake != distractor->mistake) {
            return;
        }
        only = only != NULL ? only : distractor;
    }
    if (only != NULL) {
        add_suspect(key, suspects, (Finding){only->mistake, only}, (Support){0}, PRIOR_KNOWN);
    }
}

static void weigh_working(Key *key, const Working *working, GArray *suspects, Mark *mark) {
    const OutcomeGoal goal = {{gives_the_outcome, false, true}, key, mark};
    const GArray *branches = key_branches(key);
    g_autofree Clues *clues = clues_new(working, NULL, key->evaluation);
    for (guint i = 0; i < branches->len; i++) {
        clues_add_steps(clues, g_array_index(branches, Branch, i).evaluation);
    }
    for (guint i = 0; i < branches->len; i++) {
        const Branch *branch = &g_array_index(branches, Branch, i);
        if (departure_find_only_slip(clues, branch->evaluation, &goal.goal, &mark->departure)) {
            g_array_set_size(suspects, 0);
            return;
        }
        pairing_find_departure(clues, branch->evaluation, &goal.goal, &mark->departure);
        add_branch(&goal, clues, branch, suspects);
    }
}

static bool is_wrong_outcome(const Key *key, const Mark *mark) {
    if (key->choice_list != NULL) {
        return key->question->several == 0 &&
               (mark->status == STATUS_WRONG || mark->note == NOTE_WRONG_REASON);
    }
    return key->formula == NULL && mark->status == STATUS_WRONG &&
           (!key->is_number || mark->value.kind == VALUE_NA);
}

/* Whether it says more than "I think it is impossible: bandwidth". */
static bool has_reasoning(const Passage *passage) {
    enum { LONGEST_VERDICT = 4 };
    unsigned words = 0;
    for (unsigned i = 0; i < passage->word_count; i++) {
        words += !word_is(&passage->words[i], PASSAGE_IDLE | PASSAGE_PUNCTUATION);
    }
    return passage->number_count > 0 || words > LONGEST_VERDICT;
}

void outcome_diagnose(Key *key, const Passage *passage, unsigned options, Mark *mark) {
    const bool is_wanted = (options & MARK_SCORE_ONLY) == 0 || key_sets_credit(key);
    if (!is_wanted || !is_wrong_outcome(key, mark) ||
        (key->choice_list != NULL && mark->reasons == 0 && !has_reasoning(passage))) {
        return;
    }
    GArray *suspects = diagnosis_begin(key);
    add_ignored_fit(key, mark, suspects);
    /* A number in place of n/a is not yet working. */
    const unsigned least = key->choice_list == NULL && !key->is_number ? 2 : 1;
    if (passage->term_count >= least) {
        g_autoptr(Working) working = working_new(passage, key_context(key));
        weigh_working(key, working, suspects, mark);
    }
    if (suspects->len == 0 && passage->number_count == 0 && has_reasoning(passage)) {
        add_only_mistake(key, mark, suspects);
    }
    const bool is_known = mark->diagnosis.is_known;
    mark->diagnosis = diagnosis_choose(suspects, &mark->departure);
    mark->diagnosis.is_known = is_known;
    const double share =
        mark->diagnosis.count > 0 ? key_credit(key, mark->diagnosis.findings[0].mistake, 0) : 0;
    if (share > mark->share) {
        mark_settle(mark, STATUS_PARTIAL, share, mark->note);
    }
}

#include "grader/score/score.h"

#include "answers/mark/feedback.h"
#include "grader/input/prose.h"
#include "grader/score/misplaced.h"

#include <math.h>
#include <string.h>

struct Scorer {
    ScoringOptions rules;
    Carry *carry;
    Paper paper; /* it has a spare entry, for what follows the last question that is graded */
    KeyPicker picker;
    Placing *placings; /* by question */
};

Scorer *scorer_new(ScoringOptions rules) {
    Scorer *scorer = g_new(Scorer, 1);
    *scorer = (Scorer){.rules = rules,
                       .carry = carry_new(),
                       .placings = g_new(Placing, key_set_drill(rules.key_set)->questions->len),
                       .paper = {.entries = g_new0(Entry, rules.questions->len + 1),
                                 .count = rules.questions->len}};
    return scorer;
}

void scorer_free(Scorer *scorer) {
    for (size_t i = 0; i <= scorer->paper.count; i++) {
        g_clear_pointer(&scorer->paper.entries[i].key, key_unref);
    }
    g_free(scorer->paper.entries);
    g_free(scorer->placings);
    carry_free(scorer->carry);
    g_free(scorer);
}

/* It goes by the student's own text, so that settling one answer leaves the others in doubt. */
static void note_placing(Scorer *scorer, const Entry *entry, bool is_graded) {
    Mark own;
    if (entry->meant != NULL) {
        mark_answer(entry->key, entry->text, scorer->rules.options | MARK_SCORE_ONLY, NULL, &own);
    }
    Placing *placing = &scorer->placings[entry->key->question->index];
    *placing = misplaced_note(entry->key, entry->answer, entry->text,
                              entry->meant != NULL ? &own : &entry->mark);
    placing->key = is_graded ? entry->key : NULL; /* else the next question takes its entry */
}

static void mark_entry(Scorer *scorer, const Student *student, const Question *question,
                       Entry *entry, bool is_graded) {
    const ScoringOptions *rules = &scorer->rules;
    const Answer *answer = class_answer(student, question);
    const Ruling ruling = rules->overrides != NULL
                              ? overrides_find(rules->overrides, student, question)
                              : (Ruling){0};
    g_clear_pointer(&entry->key, key_unref);
    entry->key = key_picker_for_student(&scorer->picker, student, question);
    entry->answer = answer;
    entry->text = answer->text != NULL ? answer->text : "";
    entry->override = ruling.scored;
    entry->meant = ruling.meant;
    entry->is_disputed = ruling.is_disputed;
    entry->is_misplaced = false;
    if (entry->meant == NULL && answer->trouble != TROUBLE_NONE) {
        mark_unclear(&entry->mark, answer_trouble(answer));
    } else {
        const bool is_explained =
            !rules->scores_only || (rules->explains_choices && entry->key->choice_list != NULL);
        mark_answer(entry->key, entry->meant != NULL ? entry->meant->means : entry->text,
                    rules->options | (is_explained ? 0U : MARK_SCORE_ONLY), scorer->carry,
                    &entry->mark);
    }
    mark_carry_on(entry->key, &entry->mark, scorer->carry);
    if (student->may_quote) {
        note_placing(scorer, entry, is_graded);
    }
    const bool is_right =
        entry->mark.status == STATUS_CORRECT || entry->mark.status == STATUS_CARRIED;
    if (!is_right && entry->meant == NULL && answer->trouble == TROUBLE_NONE &&
        answer_caveat(answer) != NULL) {
        mark_unclear(&entry->mark, answer_caveat(answer));
    }
}

/* An answer that is unclear already keeps its own reason. */
static void doubt_misplaced(Scorer *scorer, size_t questions) {
    misplaced_find(scorer->placings, questions, scorer->rules.options);
    for (Entry *entry = scorer->paper.entries; entry < scorer->paper.entries + scorer->paper.count;
         entry++) {
        entry->is_misplaced = scorer->placings[entry->key->question->index].is_misplaced;
        if (entry->is_misplaced && entry->meant == NULL && entry->mark.status != STATUS_UNCLEAR) {
            mark_unclear(&entry->mark,
                         entry->mark.status == STATUS_BLANK
                             ? "its answer seems to stand under another question's label"
                             : "the labels here seem to be out, so it may answer another question");
        }
    }
}

static Status status_for(double score, double points) {
    if (score == points) {
        return STATUS_CORRECT;
    }
    return score > 0 ? STATUS_PARTIAL : STATUS_WRONG;
}

static const QuestionDoubt *doubt_about(const Scorer *scorer, const Entry *entry) {
    const QuestionDoubt *doubted = scorer->rules.doubted;
    const QuestionDoubt *doubt = doubted != NULL ? &doubted[entry->key->question->index] : NULL;
    const bool bears =
        doubt != NULL && question_doubt_is_open(doubt) && entry->override == NULL &&
        class_handed_in(scorer->paper.student) &&
        question_doubt_rows[doubt->kind].is_about_blanks == (entry->mark.status == STATUS_BLANK);
    return bears ? doubt : NULL;
}

static void score_entry(const Scorer *scorer, const Question *question, Entry *entry) {
    entry->score =
        entry->override != NULL ? entry->override->score : entry->mark.share * question->points;
    entry->status =
        entry->override != NULL ? status_for(entry->score, question->points) : entry->mark.status;
    entry->doubt = doubt_about(scorer, entry);
    if (entry->doubt != NULL || entry->is_disputed) {
        entry->status = STATUS_UNCLEAR;
    }
}

Paper *scorer_mark(Scorer *scorer, const Student *student) {
    const ScoringOptions *rules = &scorer->rules;
    Paper *paper = &scorer->paper;
    *paper = (Paper){.student = student, .entries = paper->entries, .count = paper->count};
    scorer->picker = score_picker(rules);
    carry_clear(scorer->carry);
    class_fetch_answers(student, rules->questions);
    const Drill *drill = key_set_drill(rules->key_set);
    const size_t placed = student->may_quote ? drill->questions->len : 0;
    memset(scorer->placings, 0, placed * sizeof(Placing));
    for (size_t index = 0, graded = 0; index < placed || graded < paper->count; index++) {
        const Question *question = drill_question(drill, index);
        const bool counts = graded < paper->count && question == rules->questions->pdata[graded];
        /* An answer in a part that is not graded can still be carried into one that is. */
        if (counts || class_answer(student, question)->text != NULL) {
            mark_entry(scorer, student, question, &paper->entries[graded], counts);
        }
        graded += counts;
    }
    if (placed > 0) {
        doubt_misplaced(scorer, placed);
    }
    for (Entry *entry = paper->entries; entry < paper->entries + paper->count; entry++) {
        const Question *question = entry->key->question;
        score_entry(scorer, question, entry);
        paper->score += entry->score;
        paper->points += question->points;
        paper->unclear += entry->status == STATUS_UNCLEAR;
        paper->overridden += entry->override != NULL || entry->meant != NULL;
    }
    return paper;
}

Standing paper_standing(const Paper *paper) {
    if (doubts_open(paper->student) != NULL) {
        return STANDING_HELD;
    }
    return paper->unclear > 0 ? STANDING_PROVISIONAL : STANDING_FINAL;
}

bool paper_is_absent(const Paper *paper) {
    return !class_handed_in(paper->student) && paper->overridden == 0;
}

const char *standing_name(Standing standing) {
    static const char *const names[] = {[STANDING_FINAL] = "final",
                                        [STANDING_PROVISIONAL] = "provisional",
                                        [STANDING_HELD] = "held"};
    return names[standing];
}

bool entry_is_personal(const Entry *entry) {
    return entry->is_misplaced || answer_caveat(entry->answer) != NULL || entry->text[0] == '\0' ||
           strstr(entry->text, PROSE_PICTURE) != NULL ||
           strstr(entry->text, PROSE_OTHER_FILE) != NULL;
}

char *entry_feedback(const Entry *entry) {
    const Override *override = entry->override;
    if (entry->is_disputed && entry->mark.status != STATUS_UNCLEAR) {
        return g_strdup("The instructor has yet to confirm this mark.");
    }
    if (override != NULL) {
        return g_strconcat("Marked by the instructor", override->comment[0] != '\0' ? ": " : ".",
                           override->comment, NULL);
    }
    if (entry->doubt != NULL && entry->mark.status != STATUS_UNCLEAR) {
        return g_strdup(question_doubt_rows[entry->doubt->kind].feedback);
    }
    g_autofree char *feedback = feedback_text(entry->key, &entry->mark);
    const Override *meant = entry->meant;
    if (meant == NULL) {
        return g_steal_pointer(&feedback);
    }
    return g_strdup_printf("The instructor %s '%s'. %s%s%s",
                           entry->text[0] != '\0' ? "took this to mean" : "entered your answer as",
                           meant->means, feedback, meant->comment[0] != '\0' ? " " : "",
                           meant->comment);
}

/* Written out by hand, since printf would take a tenth of a gradebook's time. */
size_t score_write(char *text, double score) {
    enum { ONE = 10000 };
    const uint64_t steps = (uint64_t)(score * ONE + 0.5);
    size_t length = 1;
    for (uint64_t whole = steps / ONE; whole >= 10; whole /= 10) {
        length++;
    }
    for (uint64_t whole = steps / ONE, i = length; i-- > 0; whole /= 10) {
        text[i] = (char)('0' + whole % 10);
    }
    if (steps % ONE != 0) {
        text[length++] = '.';
    }
    for (uint64_t rest = steps % ONE; rest != 0; rest = rest * 10 % ONE) {
        text[length++] = (char)('0' + rest * 10 / ONE);
    }
    return length;
}

ScoreText score_text(double score) {
    ScoreText result;
    result.text[score_write(result.text, score)] = '\0';
    return result;
}

double score_percent(double score, double points) {
    return points > 0 ? round(1000 * score / points) / 10 : 0;
}

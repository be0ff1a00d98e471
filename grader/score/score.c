#include "grader/score/score.h"

#include "answers/mark/feedback.h"

#include <math.h>

struct Scorer {
    ScoringOptions rules;
    Carry *carry;
    Paper paper;
    KeyPicker picker;
};

Scorer *scorer_new(ScoringOptions rules) {
    Scorer *scorer = g_new(Scorer, 1);
    *scorer = (Scorer){
        .rules = rules,
        .carry = carry_new(),
        .paper = {.entries = g_new0(Entry, rules.questions->len), .count = rules.questions->len}};
    return scorer;
}

void scorer_free(Scorer *scorer) {
    for (size_t i = 0; i < scorer->paper.count; i++) {
        g_clear_pointer(&scorer->paper.entries[i].key, key_unref);
    }
    g_free(scorer->paper.entries);
    carry_free(scorer->carry);
    g_free(scorer);
}

static void mark_entry(Scorer *scorer, const Student *student, const Question *question,
                       Entry *entry) {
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
    const bool is_right =
        entry->mark.status == STATUS_CORRECT || entry->mark.status == STATUS_CARRIED;
    if (!is_right && entry->meant == NULL && answer->trouble == TROUBLE_NONE &&
        answer_caveat(answer) != NULL) {
        mark_unclear(&entry->mark, answer_caveat(answer));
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
    for (size_t index = 0, graded = 0; graded < paper->count; index++) {
        const Question *question = drill_question(key_set_drill(rules->key_set), index);
        Entry *entry = &paper->entries[graded];
        const bool counts = question == rules->questions->pdata[graded];
        /* An answer in a part that is not graded can still be carried into one that is. */
        if (counts || class_answer(student, question)->text != NULL) {
            mark_entry(scorer, student, question, entry);
        }
        if (counts) {
            score_entry(scorer, question, entry);
            paper->score += entry->score;
            paper->points += question->points;
            paper->unclear += entry->status == STATUS_UNCLEAR;
            paper->overridden += entry->override != NULL || entry->meant != NULL;
            graded++;
        }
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

#include "answers/mark/mark_choice.h"

#include "answers/passage/clauses.h"
#include "answers/passage/passage.h"
#include "answers/read/reasons.h"
#include "answers/read/verdict.h"

/* The reasons that the answer gives, by its surest kind of evidence. Where its figures or hints
 * suit several, the right one is taken: working through a check is no claim that it fails. */
static uint32_t reasons_given(const Reasons *reasons, uint32_t right) {
    const uint32_t figures = reasons->computed | reasons->compared;
    if (reasons->named != 0) {
        return reasons->named;
    }
    if ((reasons->computed & right) != 0) {
        return reasons->computed & right;
    }
    if (figures != 0) {
        return figures;
    }
    if ((reasons->hinted & reasons->touched) != 0) {
        return reasons->hinted & reasons->touched;
    }
    if (reasons->hinted != 0) {
        return (reasons->hinted & right) != 0 ? reasons->hinted & right
                                              : 1U << g_bit_nth_lsf(reasons->hinted, -1);
    }
    return reasons->touched;
}

/* The option is the key's own, and it needs a reason. */
static void mark_reason(Key *key, uint32_t right, const Reasons *reasons, Mark *mark) {
    const uint32_t others = mark->reasons & ~right;
    const bool all_hold = others == 0 || (others & ~key_true_choices(key)) == 0;
    const bool is_compared = (reasons->compared & right) != 0;
    const uint32_t suggested = reasons->named == 0 ? reasons->touched : reasons->also_hinted;
    const bool may_be_meant = ((reasons->computed | reasons->compared | suggested) & right) != 0;
    if (((mark->reasons & right) != 0 || (is_compared && mark->reasons != 0)) && all_hold) {
        mark->reasons |= is_compared ? reasons->compared & right : 0;
        mark_right_or_wrong(mark, true);
    } else if ((mark->reasons & right) != 0 || may_be_meant) {
        mark_settle(mark, STATUS_UNCLEAR, 0.5, NOTE_MIXED_REASONS);
    } else if (!reasons->says_more) {
        mark_settle(mark, STATUS_PARTIAL, 0.5, NOTE_NO_REASON);
    } else if ((reasons->named | reasons->computed | reasons->compared | reasons->hinted) != 0) {
        mark_settle(mark, STATUS_PARTIAL, 0.5, NOTE_WRONG_REASON);
    } else {
        mark_settle(mark, STATUS_UNCLEAR, 0.5, NOTE_UNKNOWN_REASON);
    }
}

/* Any other option is right only for a reason that the question accepts. */
static void mark_other_option(uint32_t accepted, const Reasons *reasons, bool needs_reason,
                              Mark *mark) {
    if ((mark->reasons & accepted) != 0) {
        mark_right_or_wrong(mark, true);
    } else if (accepted != 0 && mark->reasons == 0 && reasons->says_more) {
        mark_settle(mark, STATUS_UNCLEAR, 0, NOTE_UNKNOWN_REASON);
    } else {
        mark_settle(mark, STATUS_WRONG, 0,
                    needs_reason && !reasons->says_more ? NOTE_NO_REASON : NOTE_NONE);
    }
}

/* Working may go through every check, and then conclude "so impossible, on compute". */
static void narrow_to_verdict(const Submission *submission, const Candidate *verdict,
                              Reasons *reasons) {
    const Passage *passage = submission->graph.passage;
    const CueMatch *first = submission->matches;
    const CueMatch *all_end = first + submission->match_count;
    while (first < all_end && first->first < verdict->first) {
        first++;
    }
    const CueMatch *end = first;
    while (end < all_end && clause_of(passage, end->first)->sentence == verdict->clause->sentence) {
        end++;
    }
    const uint32_t named = reasons_find(passage, key_context(submission->key), verdict->options,
                                        first, (size_t)(end - first))
                               .named;
    const bool is_final = verdict->is_concluded || candidate_is_called_answer(verdict) ||
                          verdict->clause->sentence > 0;
    reasons->named = named != 0 && is_final ? named : reasons->named;
}

/* Beside the right reason: a phrase against it, only a false figure for it, or only another's
 * figures as the ones that are too large, as in "the bandwidth is great, but 140 GB is more than
 * 80 GB". */
static bool gives_a_false_reason(Key *key, const Passage *passage, uint32_t right,
                                 const Reasons *reasons) {
    const bool has_own_figures = ((reasons->exceeded | reasons->computed) & right) != 0;
    return (right & ~cues_find_against(key->choice_list, passage, 0)) == 0 ||
           (reasons->misstated & right & ~reasons->computed) != 0 ||
           (reasons->exceeded != 0 && !has_own_figures &&
            (reasons->exceeded & ~key_true_choices(key)) != 0);
}

static void mark_option(const Submission *submission, const Candidate *verdict, Mark *mark) {
    Key *key = submission->key;
    const Passage *passage = submission->graph.passage;
    const uint32_t reasoned = key->choice_list->reasoned;
    const uint32_t right = mark->options & key->right_choices;
    if ((right & ~reasoned) != 0 || (mark->options & reasoned) == 0) { /* it needs no reason */
        mark_right_or_wrong(mark, right != 0);
        return;
    }
    const Context *context = passage->number_count > 0 ? key_context(key) : NULL;
    Reasons reasons =
        reasons_find(passage, context, mark->options, submission->matches, submission->match_count);
    if ((reasons.named & (reasons.named - 1)) != 0) {
        narrow_to_verdict(submission, verdict, &reasons);
    }
    mark->reasons = reasons_given(&reasons, right);
    if ((right & ~key->question->accepted) != 0) {
        mark_reason(key, right, &reasons, mark);
        if (mark->share == 1 && gives_a_false_reason(key, passage, right, &reasons)) {
            mark_settle(mark, STATUS_UNCLEAR, 0.5, NOTE_FALSE_REASON);
        }
    } else {
        mark_other_option(right, &reasons, (mark->options & ~reasoned) == 0, mark);
    }
}

/* True for "cache, activations", but not for "all but the cache". */
static bool is_plain_list(const Passage *passage, const CueMatch *matches, size_t count) {
    for (unsigned at = 0; at < passage->word_count; at++) {
        const Word *word = &passage->words[at];
        if (count > 0 && at == matches->first) {
            at = matches++->end - 1;
            count--;
        } else if (!word_is(word,
                            PASSAGE_IDLE | PASSAGE_PUNCTUATION | ROLE(JOINS) | ROLE(ARTICLE)) &&
                   word->kind != WORD_SYMBOL) {
            return false;
        }
    }
    return true;
}

/* True for the last of "cache, activations and params", which may be a choice by another name. */
static bool lists_something_else(const Passage *passage, const CueMatch *matches, size_t count) {
    enum { LONGEST_ITEM = 4 };
    for (const Clause *clause = passage->clauses; clause < passage->clauses + passage->clause_count;
         clause++) {
        bool has_match = false;
        for (; count > 0 && matches->first < clause->end; count--, matches++) {
            has_match = true;
        }
        const bool is_item = clause->has_prose && clause->within == 0 &&
                             (clause->holds & (ROLE(DENIAL) | ROLE(IS))) == 0 &&
                             clause->end - clause->first <= LONGEST_ITEM;
        if (is_item && !has_match) {
            return true;
        }
    }
    return false;
}

void mark_choice_none(const Submission *submission, Mark *mark) {
    if (passage_gives_up(submission->graph.passage)) {
        mark_settle(mark, STATUS_BLANK, 0, NOTE_NONE);
    } else {
        mark_illegible(mark,
                       submission->key->question->several != 0 ? NOTE_NOT_A_LIST : NOTE_NO_OPTION);
    }
}

/* All the right choices must be named, and no other. */
void mark_choice_several(const Submission *submission, Mark *mark) {
    const Graph *graph = &submission->graph;
    const Passage *passage = graph->passage;
    bool is_qualified = false;
    for (const Candidate *candidate = graph->first; candidate < graph->end; candidate++) {
        if (verdict_is_asserted(passage, candidate)) {
            mark->options |= candidate->options;
            is_qualified |= candidate->is_qualified;
        }
    }
    if (mark->options == 0) {
        mark_choice_none(submission, mark);
        return;
    }
    const bool is_list = is_plain_list(passage, submission->matches, submission->match_count);
    const bool is_hedged =
        is_qualified ||
        (!is_list && lists_something_else(passage, submission->matches, submission->match_count)) ||
        passage_holds(passage, ROLE(ALTERNATIVE)) ||
        (passage_holds(passage, ROLE(CONTRASTS)) && !passage_holds(passage, ROLE(DENIAL)));
    mark->was_read = true;
    if (mark->options == submission->key->right_choices && !is_hedged) {
        mark_right_or_wrong(mark, true);
    } else {
        mark_settle(mark, is_list ? STATUS_WRONG : STATUS_UNCLEAR, 0,
                    is_list ? NOTE_NONE : NOTE_NOT_A_LIST);
    }
}

/* "The speed is plausible, but the model does not fit" */
static bool is_overturned(const Submission *submission, const Candidate *verdict) {
    const Passage *passage = submission->graph.passage;
    ChoiceList *choice_list = submission->key->choice_list;
    const Clause *end = passage->clauses + passage->clause_count;
    const Clause *but = verdict->clause + 1;
    while (but < end && (but->opener & ROLE(CONTRASTS)) == 0) {
        but++;
    }
    return but < end && (verdict->options & choice_list->reasoned) == 0 &&
           (cues_find_against(choice_list, passage, but->first) & verdict->options) != 0;
}

void mark_choice_as(const Submission *submission, const Candidate *candidate, Mark *mark) {
    Key *key = submission->key;
    const Choice *choice = &key->choice_list->choices[g_bit_nth_lsf(candidate->options, -1)];
    if (candidate->is_qualified || candidate->options != choice->siblings ||
        is_overturned(submission, candidate)) {
        mark_illegible(mark, NOTE_MANY_OPTIONS);
        return;
    }
    mark->options = candidate->options;
    mark->was_read = true;
    mark_option(submission, candidate, mark);
}

#include "answers/mark/decide.h"

#include "answers/mark/mark_choice.h"
#include "answers/mark/mark_number.h"
#include "answers/passage/vocabulary.h"
#include "answers/read/hedges.h"

/* An answer is unclear if this share of the weight is behind worse marks, or behind better ones.
 * The second is small: a wrong answer seldom holds the key, so it sets few aside needlessly. */
static const double most_for_worse = 0.2;
static const double most_for_better = 0.005;
static const double negligible = 0.001;

enum { UNREADABLE = -1, MOST_MARKS = 8 };

/* A share of the points, or UNREADABLE, with the weight behind it. */
typedef struct {
    double share;
    double weight;
    const Candidate *heaviest;
} Side;

typedef struct {
    Side sides[MOST_MARKS];
    size_t count;
} Poll;

void decide_mark_as(const Submission *submission, const Candidate *candidate, Mark *mark) {
    mark_clear(mark);
    if (submission->key->choice_list != NULL) {
        mark_choice_as(submission, candidate, mark);
    } else {
        mark_number_as(submission, candidate, mark);
    }
    mark->counted = candidate_span(submission->graph.passage, candidate);
}

static void add_vote(Poll *poll, const Candidate *candidate, const Mark *mark) {
    const double share = mark->status == STATUS_UNCLEAR ? UNREADABLE : mark->share;
    Side *side = poll->sides;
    while (side < poll->sides + poll->count && side->share != share) {
        side++;
    }
    if (side == poll->sides + MOST_MARKS) {
        return;
    }
    if (side == poll->sides + poll->count) {
        poll->sides[poll->count++] = (Side){share, 0, candidate};
    }
    side->weight += candidate->weight;
    side->heaviest = candidate->weight > side->heaviest->weight ? candidate : side->heaviest;
}

/* `mark` is that of the heaviest candidate. */
static void take_poll(const Submission *submission, const Mark *mark, Poll *poll) {
    Submission quick = *submission;
    quick.options |= MARK_SCORE_ONLY;
    add_vote(poll, submission->heaviest, mark);
    for (const Candidate *other = quick.graph.first; other < quick.graph.end; other++) {
        /* What only stands to the left of its "=" is no rival, unless much speaks for it. */
        const double least = other == submission->heaviest->source ? most_for_worse : negligible;
        if (other != submission->heaviest && other->weight > least) {
            Mark theirs;
            decide_mark_as(&quick, other, &theirs);
            add_vote(poll, other, &theirs);
        }
    }
}

static void mark_undecided(const Submission *submission, const Candidate *at, Mark *mark) {
    mark_clear(mark);
    error_set(&mark->error, candidate_span(submission->graph.passage, at),
              "this gives more than one answer; give one");
    mark_settle(mark, STATUS_UNCLEAR, 0, at->options != 0 ? NOTE_MANY_OPTIONS : NOTE_UNREADABLE);
}

static void follow_poll(const Submission *submission, const Poll *poll, Mark *mark) {
    const Side *leader = poll->sides;
    const Side *end = poll->sides + poll->count;
    for (const Side *side = poll->sides; side < end; side++) {
        leader = side->weight > leader->weight ? side : leader;
    }
    double worse = 0;
    double better = 0;
    for (const Side *side = poll->sides; side < end; side++) {
        worse += side->share < leader->share ? side->weight : 0;
        better += side->share > leader->share ? side->weight : 0;
    }
    if (leader->heaviest != submission->heaviest) {
        decide_mark_as(submission, leader->heaviest, mark);
    }
    if (leader->share == UNREADABLE) {
        mark->is_illegible &= better == 0;
    } else if (worse >= most_for_worse) {
        mark_undecided(submission, leader->heaviest, mark);
    } else if (better >= most_for_better) {
        mark_doubt(mark, NOTE_RIVAL);
    }
}

/* Whether `other`, if it is right, should keep an answer from being marked wrong. "26 GB. That
 * leaves 48 - 26 = 22 GB" is a right answer with a remark, or a step too many; only a known mistake
 * or a correction tells which. "30 tok/s (30.77)" is a right answer, roughly rounded. */
static bool may_be_meant(const Submission *submission, const Candidate *other, const Mark *mark) {
    const Graph *graph = &submission->graph;
    const Candidate *heaviest = submission->heaviest;
    if (other == heaviest || other->number == NULL || other->is_arithmetic ||
        !graph_is_fit(other)) {
        return false;
    }
    const bool is_corrected =
        graph->last_correction != NULL && graph->last_correction > other->clause;
    const bool is_passed = other->clause < heaviest->clause && graph_is_main(graph, other) &&
                           !candidate_is_called_answer(heaviest);
    const Number *rough = heaviest->number;
    const bool is_finer =
        rough != NULL && !graph->context->is_whole && other->number->slack < rough->slack &&
        fabs(other->number->typed - rough->typed) < 2 * rough->slack * rough->typed;
    return !mark->diagnosis.is_known && !is_corrected && (is_passed || is_finer);
}

/* "The native one, 131072. Memory alone gives 229037" may give a figure of the question as its
 * answer, and then a remark. */
static bool may_offer_a_given(const Submission *submission, const Candidate *other) {
    const Candidate *heaviest = submission->heaviest;
    const bool is_stressed = passage_word_is(submission->graph.passage, other->end, ROLE(STOP)) ||
                             (other->clause->holds & ROLE(LIMITS)) != 0;
    return other->is_given && candidate_is_live(other) && is_stressed &&
           other->clause->sentence == 0 && heaviest->clause->sentence > 0 &&
           !heaviest->is_concluded && !candidate_is_called_answer(heaviest) &&
           candidates_are_near(other->number->value, submission->key->right.estimate);
}

/* "8 cards hold only 640 GB, so we need a ninth" */
static bool may_add_one(const Submission *submission) {
    const Passage *passage = submission->graph.passage;
    const Candidate *heaviest = submission->heaviest;
    return submission->key->is_exact_count && heaviest->number != NULL &&
           heaviest->number->value + 1 == submission->key->right.estimate &&
           vocabulary_finds(LIST_ONE_MORE, passage->words + heaviest->end,
                            passage->words + passage->word_count);
}

static bool holds_the_key(const Submission *submission, const Mark *mark) {
    Submission quick = *submission;
    quick.options |= MARK_SCORE_ONLY;
    for (const Candidate *other = quick.graph.first; other < quick.graph.end; other++) {
        if (may_offer_a_given(submission, other)) {
            return true;
        }
        if (may_be_meant(submission, other, mark)) {
            Mark theirs;
            decide_mark_as(&quick, other, &theirs);
            if (theirs.share == 1) {
                return true;
            }
        }
    }
    return false;
}

void decide_mark(const Submission *submission, Mark *mark) {
    const Candidate *heaviest = submission->heaviest;
    const Candidate *hedge = hedges_find(&submission->graph, heaviest);
    if (hedge != NULL) {
        mark_undecided(submission, hedge, mark);
        mark->is_illegible = true;
        return;
    }
    decide_mark_as(submission, heaviest, mark);
    const bool is_best = mark->status == STATUS_CORRECT;
    if (1 - heaviest->weight >= (is_best ? most_for_worse : most_for_better)) {
        Poll poll = {.count = 0};
        take_poll(submission, mark, &poll);
        follow_poll(submission, &poll, mark);
    }
    if (mark->status == STATUS_WRONG &&
        (holds_the_key(submission, mark) || may_add_one(submission))) {
        mark_doubt(mark, NOTE_RIVAL);
    }
}

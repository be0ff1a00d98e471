#include "grader/score/strays.h"

#include "answers/mark/mark.h"
#include "answers/passage/parts.h"
#include "grader/class/doubts.h"
#include "grader/class/repeats.h"
#include "grader/outline/phrasing.h"
#include "grader/score/echoes.h"
#include "grader/score/sentences.h"

#include <string.h>

enum {
    FURTHEST = 64,    /* questions after a text that it may answer */
    MOST_STRAYS = 64, /* in a paper, beyond two for each question */
};

typedef struct {
    Class *class;
    KeyPicker *picker;
    Student *student;
    GArray *unanswered; /* indices of questions, in order; with those of earlier uploads */
    size_t answered;    /* one more than the index of the last that is not */
} Search;

/* Text that may answer a question which has no label. */
typedef struct {
    const Answer *from; /* says where it is */
    const char *text;
    const Sentence *sentences;
    guint count;
    size_t gap;     /* the index of the question that would come next, where it stands */
    bool goes_back; /* it may be for any question that was skipped */
    size_t parts;   /* of the problem that it heads, any of which it may answer; or 0 */
} Loose;

static Key *key_for(const Search *search, size_t question) {
    return key_picker_for_student(search->picker, search->student,
                                  drill_question(search->class->drill, question));
}

static bool is_right(const Search *search, Key *key, const char *text, size_t length) {
    g_autofree char *copy = g_strndup(text, length);
    Mark mark;
    mark_answer(key, copy, search->picker->options | MARK_SCORE_ONLY, NULL, &mark);
    return mark.status == STATUS_CORRECT;
}

/* Above the first label stand a title and a name, which are shorter than a sentence. */
static bool has_prose(const Loose *loose) {
    enum { LONGEST_HEADING = 30 };
    bool any = false;
    for (guint i = 0; i < loose->count; i++) {
        any |= loose->sentences[i].length > LONGEST_HEADING || loose->sentences[i].is_unread;
    }
    return any;
}

static bool could_answer(const Loose *loose, const Key *key) {
    if (key->question->by_hand && loose->gap == 0 && loose->parts == 0) {
        return key->question->index == 0 && has_prose(loose);
    }
    guint at = 0;
    while (at < loose->count && !sentences_could_answer(&loose->sentences[at], key)) {
        at++;
    }
    return at < loose->count;
}

static guint count_results(const Loose *loose) {
    guint count = 0;
    for (guint i = 0; i < loose->count; i++) {
        count += MAX(loose->sentences[i].count + loose->sentences[i].has_bare_result, 1);
    }
    return count;
}

static bool is_empty(const Answer *answer) {
    return answer->text == NULL || (answer->text[0] == '\0' && answer->trouble == TROUBLE_NONE);
}

/* Whether text from the same place as `from` may open the question that has this answer. */
static bool may_replace(const Answer *from, const Answer *answer) {
    return is_empty(answer) || answer->trouble == TROUBLE_STRAY ||
           repeats_was_uploaded_later(from, answer);
}

static void open_question(const Search *search, size_t question, const Loose *loose) {
    Answer *answer = &search->student->answers[question];
    const Found found = {.place = loose->from->found->place};
    if (answer->trouble != TROUBLE_STRAY && !is_empty(answer)) {
        g_autofree char *both = g_strconcat(answer->text, " | ", loose->text, NULL);
        answer->text =
            answer->trouble == TROUBLE_NONE ? class_keep(search->class, both) : answer->text;
        answer->trouble = TROUBLE_CONFLICT;
    } else if (answer->trouble != TROUBLE_STRAY) {
        *answer = (Answer){.text = loose->text,
                           .printed = answer->printed,
                           .attempt = loose->from->attempt,
                           .found = class_keep_block(search->class, &found, sizeof found),
                           .line = loose->from->line,
                           .trouble = TROUBLE_STRAY};
    } else if (strlen(answer->text) < PASSAGE_LONGEST &&
               !g_str_has_suffix(answer->text, loose->text)) {
        g_autofree char *both = g_strconcat(answer->text, "\n", loose->text, NULL);
        answer->text = class_keep(search->class, both);
    }
}

/* Opens the questions around a text that it could answer: those that would come next, as many as it
 * has results, and perhaps those that were skipped. If it `is_own`, and so finishes another answer,
 * it must be right for them. True if there were any. */
static bool open_around(const Search *search, const Loose *loose, bool is_own) {
    guint room = count_results(loose);
    size_t next = loose->gap;
    bool any = false;
    for (guint i = 0; i < search->unanswered->len; i++) {
        const size_t question = g_array_index(search->unanswered, size_t, i);
        const bool is_next = question == next && (room > 0 || next < loose->gap + loose->parts) &&
                             next++ < loose->gap + FURTHEST;
        const bool was_skipped = loose->goes_back && question < search->answered;
        if ((!is_next && !was_skipped) ||
            !may_replace(loose->from, &search->student->answers[question])) {
            continue;
        }
        g_autoptr(Key) key = key_for(search, question);
        if ((!is_own && could_answer(loose, key)) ||
            (key->is_number && is_right(search, key, loose->text, strlen(loose->text)))) {
            open_question(search, question, loose);
            room -= is_next && room > 0;
            any = true;
        }
    }
    return any;
}

/* Text under a label that comes twice may be for the question that is due where it stands. After
 * all the other answers it is more likely a correction, and so it must be right for that one. */
static void place_repeat(const Search *search, size_t question, const Loose *loose) {
    Answer *counted = &search->student->answers[question];
    if (counted->attempt != loose->from->attempt) {
        return; /* another file's answer counts */
    }
    const bool corrects = loose->gap >= search->answered && loose->gap != question + 1;
    counted->found->is_repeated |= !corrects;
    g_autoptr(Key) key = key_for(search, question);
    g_autoptr(Key) due = key_for(search, loose->gap);
    const size_t length = strlen(loose->text);
    const bool is_own = is_right(search, key, loose->text, length);
    if (is_own && !corrects && !is_right(search, key, counted->text, strlen(counted->text))) {
        open_question(search, question, loose);
    }
    if (may_replace(loose->from, &search->student->answers[loose->gap]) &&
        ((!is_own && !corrects && could_answer(loose, due)) ||
         is_right(search, due, loose->text, length))) {
        open_question(search, loose->gap, loose);
        answer_add_caveat(counted, CAVEAT_MISNUMBERED);
    }
}

/* Text under no label may also finish the answer before it. */
static void place_stray(const Search *search, const Stray *stray) {
    const Question *beside =
        stray->beside != NULL ? stray->beside : drill_question(search->class->drill, 0);
    const bool follows_answer = stray->beside != NULL && stray->parts == 0;
    if (search->unanswered->len == 0 && !follows_answer) {
        return;
    }
    g_autofree char *own =
        echoes_own_lines(stray->answer.text, search->picker, search->student, beside);
    const char *text = class_keep(search->class, own);
    g_autoptr(GArray) sentences = sentences_read(text, search->class->drill);
    const Loose loose = {&stray->answer,
                         text,
                         (const Sentence *)(const void *)sentences->data,
                         sentences->len,
                         beside->index + follows_answer,
                         stray->parts == 0 || stray->answer.found->caveat == CAVEAT_GUESSED,
                         stray->parts};
    if (stray->repeated != NULL) {
        place_repeat(search, stray->repeated->index, &loose);
        return;
    }
    open_around(search, &loose, false);
    g_autoptr(Key) key = follows_answer ? key_for(search, beside->index) : NULL;
    if (follows_answer && could_answer(&loose, key)) {
        answer_add_caveat(&search->student->answers[beside->index], CAVEAT_GOES_ON);
    }
}

/* A shape that floats may be drawn beside another question than the one that anchors it. */
static void place_shape(const Search *search, size_t index) {
    const Answer *answer = &search->student->answers[index];
    if (strstr(answer->text, PROSE_FLOATING) != NULL) {
        place_stray(search,
                    &(Stray){*answer, .beside = drill_question(search->class->drill, index)});
    }
}

/* The number of sentences that could make an answer by themselves. */
static guint find_end(const GArray *sentences, const Key *key) {
    guint at = 0;
    for (bool is_whole = false; at < sentences->len; at++) {
        const Sentence *sentence = &g_array_index(sentences, Sentence, at);
        g_autofree char *text = g_strndup(sentence->start, sentence->length);
        if (at > 0 && (phrasing_is(PHRASING_POINTER, text) || (is_whole && !sentence->concludes))) {
            break;
        }
        is_whole |= sentences_could_answer(sentence, key);
    }
    return at;
}

/* Whether the last of its sentences that could answer a question draws a conclusion. */
static bool concludes(const Loose *loose, const Key *key) {
    guint at = loose->count;
    while (at > 0 && !sentences_could_answer(&loose->sentences[at - 1], key)) {
        at--;
    }
    return at > 0 && loose->sentences[at - 1].concludes;
}

/* Whether the next question has no answer from the same paper. In a problem's one cell, a part
 * without a label counts too, though it has an empty text. */
static bool is_followed_by_gap(const Search *search, size_t index) {
    const Drill *drill = search->class->drill;
    if (index + 1 == drill->questions->len) {
        return false;
    }
    const Answer *next = &search->student->answers[index + 1];
    const bool is_unlabelled_part =
        drill_question(drill, index + 1)->problem != NULL && is_empty(next) && next->found == NULL;
    return next->text == NULL || is_unlabelled_part || repeats_was_uploaded_later(next - 1, next);
}

/* If a label was missed, its answer ends up at the end of the one before. So what follows a whole
 * answer may answer the next questions, unless it is that answer's own conclusion. */
static void place_surplus(const Search *search, size_t index) {
    Answer *answer = &search->student->answers[index];
    const bool is_guessed = answer->found->caveat >= CAVEAT_MISQUOTED;
    const bool has_gap = is_followed_by_gap(search, index);
    if (!is_guessed &&
        ((!has_gap && !answer->found->is_last) || strpbrk(answer->text, ".;\n") == NULL)) {
        return;
    }
    g_autoptr(Key) key = key_for(search, index);
    g_autoptr(GArray) sentences = sentences_read(answer->text, search->class->drill);
    const bool is_misplaced =
        is_guessed && !is_right(search, key, answer->text, strlen(answer->text));
    const guint end = is_misplaced ? 0 : find_end(sentences, key);
    if (end == sentences->len) {
        return;
    }
    const Sentence *first = &g_array_index(sentences, Sentence, end);
    const Loose loose = {answer,    first->start,
                         first,     sentences->len - end,
                         index + 1, is_misplaced || answer->found->is_last,
                         0};
    const bool points = phrasing_is(PHRASING_POINTER, loose.text);
    const bool comes_out =
        is_right(search, key, loose.text, strlen(loose.text)) ||
        (concludes(&loose, key) &&
         !is_right(search, key, answer->text, (size_t)(loose.text - answer->text)));
    if (open_around(search, &loose, comes_out && !points && !is_misplaced)) {
        answer_add_caveat(answer, CAVEAT_GOES_ON);
        answer->trouble = points && could_answer(&loose, key) ? TROUBLE_TWO_ANSWERS : TROUBLE_NONE;
    }
}

static const Answer *later_of(const Answer *latest, const Answer *answer) {
    const bool is_uploaded = answer->found != NULL && answer->attempt->source->upload != NULL;
    return is_uploaded && (latest == NULL || repeats_was_uploaded_later(answer, latest)) ? answer
                                                                                         : latest;
}

/* Some text from the last write-up that the student uploaded; NULL if they uploaded none. */
static const Answer *find_latest(const Student *student, size_t count) {
    const Answer *latest = NULL;
    for (size_t i = 0; i < count; i++) {
        latest = later_of(latest, &student->answers[i]);
    }
    for (const Stray *stray = student->strays; stray != NULL; stray = stray->next) {
        latest = later_of(latest, &stray->answer);
    }
    return latest;
}

void strays_open_questions(Class *class, KeyPicker *picker, Student *student) {
    const size_t count = class->drill->questions->len;
    g_autoptr(GArray) unanswered = g_array_new(FALSE, FALSE, sizeof(size_t));
    Search search = {class, picker, student, unanswered, 0};
    const Source *write_up = NULL;
    bool has_table = false;
    size_t empty = 0;
    const Answer *latest = find_latest(student, count);
    for (size_t i = 0; i < count; i++) {
        const Answer *answer = &student->answers[i];
        const bool is_open =
            is_empty(answer) || (latest != NULL && repeats_was_uploaded_later(latest, answer));
        g_array_append_vals(unanswered, &i, is_open);
        empty += is_empty(answer);
        search.answered = answer->text != NULL ? i + 1 : search.answered;
        write_up = answer->found != NULL ? answer->attempt->source : write_up;
        has_table |= answer->text != NULL && answer->found == NULL;
    }
    for (size_t i = 0; unanswered->len > 0 && i < count; i++) {
        const Answer *answer = &student->answers[i];
        if (answer->found != NULL && answer->trouble == TROUBLE_NONE && answer->text[0] != '\0') {
            place_shape(&search, i);
            place_surplus(&search, i);
        }
    }
    guint trials = 0;
    for (const Stray *stray = student->strays; stray != NULL; stray = stray->next) {
        if (++trials > MOST_STRAYS + 2 * count) {
            doubts_raise(class, student, DOUBT_LEFT_OUT,
                         (Origin){stray->answer.attempt->source->path, 0},
                         "too much of it stands under no label");
            break;
        }
        place_stray(&search, stray);
    }
    if (empty == count && write_up != NULL && !has_table) {
        doubts_raise(class, student, DOUBT_UNREAD, (Origin){write_up->path, 0},
                     "it has the questions, but no answers");
        student->answers = NULL;
    }
}

/* The stage of a review that settles held papers. Step 0 of a paper shows its doubts, and step n
 * takes the answer or score for the nth question. */
#include "drills/commands/review_desk.h"
#include "grader/class/digest.h"
#include "grader/score/settle.h"

#include <string.h>

enum { LINES_SHOWN = 10, DOUBTS_SHOWN = 4 };

static const char usage[] =
    "Type 'answers' or 'scores' to enter a paper's, one after another, or 'as is' to mark it as it "
    "is. Other words: text, skip, undo, quit.";
static const char answers_usage[] =
    "Type each answer as the student gave it, or a score as in 'score 0.5'. Enter keeps what was "
    "read. Other words: text, solution, skip, undo, quit.";
static const char scores_usage[] =
    "Type each score and perhaps a comment, or an answer as in '= 35 GB'. Enter keeps what was "
    "read. Other words: text, solution, skip, undo, quit.";

/* A bit for each kind of the student's doubts; 0 if one of them has something to be read. */
static unsigned likeness(const Student *student) {
    unsigned kinds = 0;
    for (const Doubt *doubt = student->doubts; doubt != NULL; doubt = doubt->next) {
        if (doubt->kind == DOUBT_UNREAD || doubt->kind == DOUBT_PICTURE || doubt->shown != NULL) {
            return 0;
        }
        kinds |= 1U << doubt->kind;
    }
    return kinds;
}

static gint by_likeness(gconstpointer a, gconstpointer b) {
    return (gint)likeness(*(Student *const *)a) - (gint)likeness(*(Student *const *)b);
}

/* Whether a group's member is settled along with its holder, as both are held for just the same. */
static bool follows_holder(const Grading *grading, const Student *member) {
    if (member->holder == NULL || doubts_open(member->holder) == NULL) {
        return false;
    }
    g_autofree char *own = digest_paper(grading->class, member, grading->rules.seed);
    g_autofree char *holders = digest_paper(grading->class, member->holder, grading->rules.seed);
    return strcmp(own, holders) == 0;
}

static GPtrArray *find(const Grading *grading) {
    GPtrArray *held = g_ptr_array_new();
    for (guint i = 0; i < grading->class->students->len; i++) {
        Student *student = grading->class->students->pdata[i];
        if (doubts_open(student) != NULL && !follows_holder(grading, student)) {
            g_ptr_array_add(held, student);
        }
    }
    g_ptr_array_sort(held, by_likeness);
    return held;
}

/* How many papers in a row, from the one at `first`, can be settled alike without being seen. */
static guint count_alike(const GPtrArray *held, guint first) {
    const unsigned kinds = likeness(held->pdata[first]);
    guint end = first + 1;
    while (kinds != 0 && end < held->len && likeness(held->pdata[end]) == kinds) {
        end++;
    }
    return end - first;
}

static const char *text_read(const Student *student, const Question *question) {
    const Answer *answer = student->answers != NULL ? &student->answers[question->index] : NULL;
    return answer != NULL && !answer_is_blank(answer) ? answer->text : NULL;
}

/* False if something was left out. */
static bool show_doubts(const Desk *desk, const Student *student, bool in_full) {
    bool whole = true;
    unsigned count = 0;
    for (const Doubt *doubt = student->doubts; doubt != NULL; doubt = doubt->next) {
        if (!in_full && count++ == DOUBTS_SHOWN) {
            return false;
        }
        g_autofree char *line = messages_line(doubt->origin, doubt->reason);
        terminal_say(STYLE_NOTICE, "%s.", line);
        copies_offer(desk->copies, doubt->origin.file);
        if (doubt->shown != NULL) {
            whole &= review_quote(doubt->shown, in_full ? G_MAXUINT : LINES_SHOWN);
        }
    }
    return whole;
}

static void show_paper(const Desk *desk, const GPtrArray *held) {
    const Student *student = held->pdata[desk->at.item];
    const GPtrArray *questions = desk->grading->questions;
    putchar('\n');
    terminal_say(STYLE_BOLD, "%u of %u: the paper of %s%s", desk->at.item + 1, held->len,
                 student->id,
                 student->holder == NULL && student->next_member != NULL ? " and their group" : "");
    if (!show_doubts(desk, student, false)) {
        terminal_say(STYLE_DIM, "There is more; type text to see it all.");
    }
    unsigned answered = 0;
    for (guint i = 0; i < questions->len; i++) {
        answered += text_read(student, questions->pdata[i]) != NULL;
    }
    terminal_say(STYLE_DIM, "Answers were read to %u of %u questions.", answered, questions->len);
    const guint alike = count_alike(held, desk->at.item);
    if (alike > 1) {
        terminal_say(STYLE_DIM, "'all as is' also covers the next %u, with the same kind of doubt.",
                     alike - 1);
    }
}

static void add_row(const Desk *desk, GArray *rows, const Student *student, DecisionRow row) {
    const Class *class = desk->grading->class;
    g_autofree char *digest = digest_paper(class, student, desk->grading->rules.seed);
    row.cells[COLUMN_STUDENT] = student->id;
    row.cells[COLUMN_DIGEST] = class_keep(class, digest);
    g_array_append_val(rows, row);
    for (const Student *member = student->holder == NULL ? student->next_member : NULL;
         member != NULL; member = member->next_member) {
        if (follows_holder(desk->grading, member)) {
            row.cells[COLUMN_STUDENT] = member->id;
            g_array_append_val(rows, row);
        }
    }
}

static Next mark_as_they_are(Desk *desk, const GPtrArray *held, guint count) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(DecisionRow));
    for (guint i = 0; i < count; i++) {
        add_row(desk, rows, held->pdata[desk->at.item + i],
                (DecisionRow){
                    .cells = {[COLUMN_QUESTION] = "*", [COLUMN_MEANS] = DISMISSALS_AS_IT_IS}});
    }
    const Spot to = {.stage = desk->at.stage, .item = desk->at.item + count};
    return desk_save(desk, rows, count, to,
                     "Saved: what was read is marked, and the rest is blank.");
}

/* The paper's next question that no earlier review has decided, or else the next paper. */
static Spot next_question(const Desk *desk, const Student *student) {
    const Grading *grading = desk->grading;
    Spot spot = desk->at;
    while (spot.step++ < grading->questions->len) {
        if (!settle_is_decided(grading->overrides, student,
                               grading->questions->pdata[spot.step - 1])) {
            return spot;
        }
    }
    return desk_next_item(desk);
}

static Next obey_at_paper(Desk *desk, gconstpointer item, G_GNUC_UNUSED Key *key,
                          const char *line) {
    const GPtrArray *held = item;
    const Student *student = held->pdata[desk->at.item];
    const bool by_scores = g_ascii_strcasecmp(line, "scores") == 0;
    if (line[0] == '\0' || desk_is_word(line, "skip")) {
        return desk_move(desk, desk_next_item(desk));
    }
    if (by_scores || desk_is_word(line, "answers")) {
        Spot first = next_question(desk, student);
        first.by_scores = by_scores;
        terminal_say(STYLE_DIM, "%s", by_scores ? scores_usage : answers_usage);
        return desk_move(desk, first);
    }
    if (g_regex_match_simple("^(mark it )?as (it )?is$", line, G_REGEX_CASELESS, 0)) {
        return mark_as_they_are(desk, held, 1);
    }
    if (g_ascii_strcasecmp(line, "all as is") == 0) {
        return mark_as_they_are(desk, held, count_alike(held, desk->at.item));
    }
    if (desk_is_word(line, "text")) {
        show_doubts(desk, student, true);
    } else {
        terminal_say(STYLE_NOTICE, "%s", usage);
    }
    return NEXT_ASK_AGAIN;
}

static bool read_entry(const Desk *desk, const Student *student, Key *key, const char *line,
                       TypedMark *typed) {
    static const char score[] = "score ";
    const bool by_score = desk->at.by_scores || key->question->by_hand;
    const char *how = by_score ? scores_usage : answers_usage;
    if (line[0] == '\0') {
        typed->means = g_strdup(DISMISSALS_AS_IT_IS);
        typed->receipt =
            g_strdup(text_read(student, key->question) != NULL ? "Saved: as it was read."
                                                               : "Saved: no answer.");
        return true;
    }
    if (g_ascii_strncasecmp(line, score, strlen(score)) == 0) {
        return desk_read_score(line + strlen(score), key->question, how, typed);
    }
    return by_score && line[0] != '=' ? desk_read_score(line, key->question, how, typed)
                                      : desk_read_meaning(desk, line, key, typed);
}

static Next enter(Desk *desk, const Student *student, Key *key, const char *line) {
    g_auto(TypedMark) typed = {0};
    if (!read_entry(desk, student, key, line, &typed)) {
        return NEXT_ASK_AGAIN;
    }
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(DecisionRow));
    add_row(desk, rows, student, desk_row(&typed, key->question));
    const Spot to = next_question(desk, student);
    return desk_save(desk, rows, to.item != desk->at.item, to, typed.receipt);
}

/* "t" may be an answer here, so these words are typed in full. */
static Next obey_at_question(Desk *desk, gconstpointer student, Key *key, const char *line) {
    if (g_ascii_strcasecmp(line, "skip") == 0) {
        return desk_move(desk, desk_next_item(desk));
    }
    if (g_ascii_strcasecmp(line, "solution") == 0) {
        desk_show_solution(key);
    } else if (g_ascii_strcasecmp(line, "text") == 0) {
        show_doubts(desk, student, true);
    } else {
        return enter(desk, student, key, line);
    }
    return NEXT_ASK_AGAIN;
}

static Next ask_question(Desk *desk, const Student *student) {
    const Grading *grading = desk->grading;
    const Question *question = grading->questions->pdata[desk->at.step - 1];
    g_autoptr(Key) key = desk_key(desk, student, question);
    putchar('\n');
    terminal_say(STYLE_BOLD, "%s, question %u of %u: %s", student->id, desk->at.step,
                 grading->questions->len, question->id);
    desk_show_question(key);
    if (text_read(student, question) != NULL) {
        terminal_lead(STYLE_NOTICE, "Read:", text_read(student, question));
    }
    return desk_ask(desk, question->id, "score text solution skip", obey_at_question, student, key);
}

static Next ask(Desk *desk, const GPtrArray *held) {
    if (desk->at.step > 0) {
        return ask_question(desk, held->pdata[desk->at.item]);
    }
    show_paper(desk, held);
    return desk_ask(desk, "paper", "answers scores text skip", obey_at_paper, held, NULL);
}

static size_t size(G_GNUC_UNUSED gconstpointer student) {
    return 1;
}

const Stage review_papers = {"paper", usage, find, size, ask};

#include "grader/class/repeats.h"

#include <string.h>

enum { MOST_RIVALS = 8 };

typedef struct {
    Student *student;
    const Question *question;
    Answer answer;
} Repeat;

typedef enum {
    EARLIER,
    LATER,
    UNORDERED,
    IN_DOUBT /* timestamps would tell, if they were clear */
} Order;

/* The answers to one question that no other has replaced so far. */
typedef struct {
    Class *class;
    const Repeat *subject;
    Answer *rivals; /* with room for MOST_RIVALS */
    size_t count;
    GHashTable *said; /* messages about a whole row or file, which are said once */
} Contest;

void repeats_add(Class *class, Student *student, const Question *question, const Answer *answer) {
    if (student->answers == NULL) {
        const size_t size = class->drill->questions->len * sizeof(Answer);
        student->answers = memset(pool_take(class->pool, size), 0, size);
    }
    student->may_quote |=
        answer->printed != NULL || answer->lacks_text || answer->attempt->source->is_list;
    if (student->answers[question->index].text == NULL) {
        student->answers[question->index] = *answer;
        return;
    }
    if (class->repeats == NULL) {
        class->repeats = g_array_new(FALSE, FALSE, sizeof(Repeat));
    }
    const Repeat repeat = {student, question, *answer};
    g_array_append_val(class->repeats, repeat);
}

static Order order_of(int64_t a, int64_t b) {
    if (a == b) {
        return UNORDERED;
    }
    return a > b ? LATER : EARLIER;
}

/* The ways in which a timestamp may be read: those that fit its whole file, if there are any. */
static unsigned date_orders(const Attempt *attempt) {
    const unsigned shared = attempt->time.orders & attempt->source->date_orders;
    return shared != 0 ? shared : attempt->time.orders;
}

/* Timestamps decide only if every way of reading their days and months agrees. */
static Order order_by_time(const Attempt *a, const Attempt *b) {
    if (a->time.kind == TIMESTAMP_NONE || b->time.kind == TIMESTAMP_NONE) {
        return UNORDERED;
    }
    const bool read_alike = a->source == b->source && a->source->date_orders != 0;
    Order found = IN_DOUBT;
    for (unsigned i = 0; i < DATE_ORDERS * DATE_ORDERS; i++) {
        const unsigned left = i / DATE_ORDERS;
        const unsigned right = i % DATE_ORDERS;
        if ((date_orders(a) >> left & date_orders(b) >> right & 1) == 0 ||
            (read_alike && left != right)) {
            continue;
        }
        const Order order = order_of(a->time.seconds[left], b->time.seconds[right]);
        if (found != IN_DOUBT && found != order) {
            return IN_DOUBT;
        }
        found = order;
    }
    return found;
}

/* How `a` stands to `b`. */
static Order order_answers(const Answer *a, const Answer *b) {
    const Attempt *left = a->attempt;
    const Attempt *right = b->attempt;
    const bool same_file = left->source == right->source;
    if (left->garbled || right->garbled) {
        return UNORDERED;
    }
    const bool numbered = same_file || (left->number >= 0 && right->number >= 0);
    Order order = numbered ? order_of(left->number, right->number) : UNORDERED;
    if (order == UNORDERED) {
        order = order_of(right->unfinished, left->unfinished);
    }
    if (order == UNORDERED) {
        order = order_by_time(left, right);
    }
    return order == UNORDERED && same_file ? order_of(a->line, b->line) : order;
}

/* A blank undoes an answer only as part of a later row that answers something. */
static bool replaces(const Answer *a, const Answer *b) {
    if ((answer_other_drill(a) == NULL) != (answer_other_drill(b) == NULL)) {
        const Answer *own = answer_other_drill(a) == NULL ? a : b;
        if (!answer_is_blank(own)) {
            return own == a;
        }
    }
    const Order order = order_answers(a, b);
    if (answer_is_blank(a) == answer_is_blank(b)) {
        return order == LATER || (order != EARLIER && answer_is_blank(a));
    }
    if (answer_is_blank(a)) {
        return a->whole && order == LATER;
    }
    return !b->whole || order == LATER || order == UNORDERED;
}

static bool is_new(const Contest *contest, const Answer *answer, uint32_t line, const char *kind) {
    return g_hash_table_add(contest->said,
                            g_strdup_printf("%p %p %u %s", (void *)contest->subject->student,
                                            (const void *)answer->attempt->source, line, kind));
}

static void remark(const Contest *contest, const Answer *kept, const Answer *dropped) {
    Messages *messages = contest->class->messages;
    const char *student = contest->subject->student->id;
    const Origin origin = {dropped->attempt->source->path, dropped->line};
    if (answer_is_blank(dropped)) {
        return;
    }
    if (kept->attempt->source != dropped->attempt->source) {
        if (is_new(contest, dropped, 0, "file")) {
            messages_note(messages, origin, "'%s' also has answers at %s:%u, which count instead",
                          student, kept->attempt->source->path, kept->line);
        }
    } else if (!dropped->in_wide_row || is_new(contest, dropped, dropped->line, "row")) {
        messages_note(
            messages, origin, "'%s' also answered %s on line %u, which counts instead", student,
            dropped->in_wide_row ? "these questions" : contest->subject->question->id, kept->line);
    }
}

static void enter(Contest *contest, const Answer *answer) {
    for (size_t i = 0; i < contest->count; i++) {
        if (replaces(&contest->rivals[i], answer)) {
            remark(contest, &contest->rivals[i], answer);
            return;
        }
    }
    size_t left = 0;
    for (size_t i = 0; i < contest->count; i++) {
        if (replaces(answer, &contest->rivals[i])) {
            remark(contest, answer, &contest->rivals[i]);
        } else {
            contest->rivals[left++] = contest->rivals[i];
        }
    }
    /* When there is no room, the last place goes to any answer that shows a disagreement. */
    if (left < MOST_RIVALS || strcmp(answer->text, contest->rivals[0].text) != 0) {
        left = MIN(left, MOST_RIVALS - 1);
        contest->rivals[left++] = *answer;
    }
    contest->count = left;
}

/* Equal but for spaces that stand beside no two digits: "14 GB" and "14GB", but not "1 4". */
static bool say_the_same(const Answer *left, const Answer *right) {
    const char *a = left->text;
    const char *b = right->text;
    for (char last = '\0';; last = *a, a++, b++) {
        const size_t gap_a = strspn(a, " ");
        const size_t gap_b = strspn(b, " ");
        a += gap_a;
        b += gap_b;
        const bool parts_digits =
            (gap_a > 0) != (gap_b > 0) && g_ascii_isdigit(last) && g_ascii_isdigit(*a);
        if (*a != *b || *a == '\0' || parts_digits) {
            return *a == *b && !parts_digits && left->trouble == right->trouble;
        }
    }
}

static void report_conflict(const Contest *contest, const Answer *first, const Answer *other) {
    const char *cause = order_answers(first, other) == IN_DOUBT
                            ? "their timestamps do not say for certain which is later; write "
                              "dates as 2027-01-31"
                            : "nothing says which is later";
    if (is_new(contest, other, 0, "conflict")) {
        messages_note(contest->class->messages, (Origin){other->attempt->source->path, other->line},
                      "'%s' answered otherwise at %s:%u, and %s; answers that differ are unclear",
                      contest->subject->student->id, first->attempt->source->path, first->line,
                      cause);
    }
}

static Answer outcome(const Contest *contest) {
    Answer answer = contest->rivals[0];
    g_autoptr(GString) texts = g_string_new(answer.text);
    for (size_t i = 1; i < contest->count; i++) {
        bool differs = true;
        for (size_t j = 0; j < i; j++) {
            differs = differs && !say_the_same(&contest->rivals[i], &contest->rivals[j]);
        }
        if (differs) {
            report_conflict(contest, &contest->rivals[0], &contest->rivals[i]);
            g_string_append_printf(texts, " | %s", contest->rivals[i].text);
            answer.trouble = TROUBLE_CONFLICT;
        }
    }
    if (answer.trouble == TROUBLE_CONFLICT) {
        answer.text = class_keep(contest->class, texts->str);
    }
    return answer;
}

static gint by_subject(gconstpointer left, gconstpointer right) {
    const Repeat *a = left;
    const Repeat *b = right;
    return a->student != b->student ? strcmp(a->student->folded, b->student->folded)
                                    : (int)a->question->index - (int)b->question->index;
}

void repeats_settle(Class *class) {
    g_autoptr(GArray) repeats = g_steal_pointer(&class->repeats);
    if (repeats == NULL) {
        return;
    }
    g_array_sort(repeats, by_subject); /* which keeps the order of reading */
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree Answer *rivals = g_new(Answer, MOST_RIVALS);
    const Repeat *repeat = &g_array_index(repeats, Repeat, 0);
    for (const Repeat *end = repeat + repeats->len; repeat < end;) {
        Answer *slot = &repeat->student->answers[repeat->question->index];
        rivals[0] = *slot;
        Contest contest = {class, repeat, rivals, 1, said};
        for (; repeat < end && by_subject(repeat, contest.subject) == 0; repeat++) {
            enter(&contest, &repeat->answer);
        }
        *slot = outcome(&contest);
    }
}

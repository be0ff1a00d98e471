#include "grader/class/write_up.h"

#include "answers/base/text.h"
#include "grader/class/groups.h"
#include "grader/class/names.h"
#include "grader/class/outer_unit.h"
#include "grader/class/repeats.h"

#include <string.h>

typedef struct {
    Class *class;
    Student *student;
    const Attempt *attempt;
    const char *unit; /* the `place` of its FileType */
    bool has_lines;
} Taker;

/* "Student: A. Name (s3), section 2" in s3.pdf names nobody else. */
static Student *find_author(const Intake *intake, const char *named, const Sender *sender,
                            Origin origin) {
    const bool names_sender =
        named != NULL && sender->service == NULL && strpbrk(named, " ,(") != NULL &&
        text_has_word(named, sender->student) && class_find(intake->class, named) == NULL &&
        !names_are_several(intake->class, named);
    if (named == NULL || names_sender || intake->student != NULL) {
        return intake_sender(intake, sender, origin);
    }
    return identify(intake->class, (Identity){.id = {named}}, sender, origin);
}

/* "page 2, under 'Problem 2 (b)'". A text file has lines instead. */
static const char *keep_place(const Taker *taker, const Excerpt *excerpt) {
    enum { LONGEST_LABEL = 40 };
    if (taker->has_lines) {
        return NULL;
    }
    g_autoptr(GString) place = g_string_new("");
    if (taker->unit != NULL) {
        g_string_printf(place, ", %s %u", taker->unit, excerpt->page);
    }
    const bool has_label = excerpt->label[0] != '\0';
    g_autofree char *words = text_brief(has_label ? excerpt->label : excerpt->text, LONGEST_LABEL);
    g_string_append_printf(place, has_label ? ", under '%s'" : ", from '%s'", words);
    return class_keep(taker->class, place->str);
}

static Answer answer_of(const Taker *taker, const Excerpt *excerpt) {
    Answer answer = class_keep_excerpt(taker->class, excerpt, excerpt->question);
    answer.found->place = keep_place(taker, excerpt);
    answer.attempt = taker->attempt;
    answer.line = taker->has_lines ? excerpt->line : 0;
    return answer;
}

/* Gives a bare result the unit of its label or its column's heading. */
static void add_outer_unit(const Taker *taker, const Excerpt *excerpt, Answer *answer) {
    const Drill *drill = taker->class->drill;
    const char *rest = answer->text;
    const char *unit = outer_unit_in_front(drill, &rest);
    if (unit == NULL && excerpt->heading != NULL) {
        unit = outer_unit_of_heading(drill, excerpt->heading);
    }
    const OuterUnitRole role = outer_unit_role(drill, excerpt->question, unit, rest);
    if (role == OUTER_UNIT_JOINS) {
        g_autofree char *joined = g_strconcat(rest, " ", unit, NULL);
        answer->text = class_keep(taker->class, joined);
    } else if (role == OUTER_UNIT_UNSURE && answer->trouble == TROUBLE_NONE) {
        answer->trouble = TROUBLE_UNIT;
    }
}

static void remark(const Taker *taker, const Excerpt *excerpt, const Answer *answer) {
    Messages *messages = taker->class->messages;
    const char *file = taker->attempt->source->path;
    if (excerpt->is_unknown && excerpt->text[0] != '\0') {
        messages_note(messages, (Origin){file, answer->line}, "left out: %s has no question '%s'",
                      taker->class->drill->name, excerpt->label);
    } else if (excerpt->replaces > 0) {
        messages_note(messages, (Origin){file, taker->has_lines ? excerpt->replaces : 0},
                      "'%s' answered %s twice; the later counts, unless a label is in doubt",
                      taker->student->id, excerpt->question->id);
    }
}

void write_up_take(const Intake *intake, const Outline *outline, const char *name,
                   const Sender *sender) {
    Class *class = intake->class;
    Student *student = find_author(intake, outline->student, sender, (Origin){name, 0});
    const Source source = {name, DATE_EITHER_ORDER, sender->download.upload};
    const Attempt attempt = {.source = class_keep_block(class, &source, sizeof source),
                             .number = -1};
    const char *unit = file_types_find(name)->place;
    const Taker taker = {class, student, class_keep_block(class, &attempt, sizeof attempt), unit,
                         g_strcmp0(unit, "line") == 0};
    if (outline->students != NULL && intake->student == NULL) {
        groups_name(class, student, outline->students, (Origin){name, 0});
    }
    Found *last = NULL;
    for (guint i = 0; student != NULL && i < outline->excerpts->len; i++) {
        const Excerpt *excerpt = &g_array_index(outline->excerpts, Excerpt, i);
        Answer answer = answer_of(&taker, excerpt);
        answer.found->position = i;
        remark(&taker, excerpt, &answer);
        if (excerpt->question != NULL) {
            if (excerpt->rival == NULL) {
                add_outer_unit(&taker, excerpt, &answer);
            }
            repeats_add(class, student, excerpt->question, &answer);
            last = excerpt->is_declined ? last : answer.found;
        } else if (excerpt->text[0] != '\0') {
            const Stray stray = {answer,         excerpt->beside,     excerpt->repeated,
                                 excerpt->parts, excerpt->is_unknown, student->strays};
            student->strays = class_keep_block(class, &stray, sizeof stray);
        }
    }
    if (last != NULL) {
        last->is_last = true;
    }
}

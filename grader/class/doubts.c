#include "grader/class/doubts.h"

#include "answers/base/text.h"

enum { MOST_NAMED = 5, MOST_EXAMPLES = 3 /* of a doubt about the run */ };

const DoubtRow doubt_rows[DOUBT_KINDS] = {
    [DOUBT_UNREAD] = {.name = "unread",
                      .heading = "no answers could be read from a file",
                      .remedy = "Replace the file, or enter its answers in 'floordrill review'.",
                      .hides_answers = true},
    [DOUBT_PICTURE] = {.name = "picture",
                       .heading = "a scan or a picture may hold answers",
                       .remedy = "Enter its answers in 'floordrill review'.",
                       .hides_answers = true},
    [DOUBT_LEFT_OUT] = {.name = "left-out",
                        .heading = "part of a file was left out",
                        .remedy = "Mend the file, or settle it in 'floordrill review'.",
                        .hides_answers = true},
    [DOUBT_WHOSE] = {.name = "whose",
                     .heading = "it is not sure whose the answers are",
                     .remedy =
                         "Correct the id or the roster, or settle it in 'floordrill review'."},
    [DOUBT_OTHER_NUMBERS] =
        {.name = "other-numbers",
         .heading = "the answers are to other numbers",
         .remedy = "Check the file, the student's id and any --seed, or settle it in 'floordrill "
                   "review'.",
         .run_remedy =
             "Check that the files are for this homework. Unless you grade an assignment's folder, "
             "give --seed just as it was given to 'floordrill sheet'."},
    [DOUBT_OTHER_DRILL] =
        {.name = "other-drill",
         .heading = "the answers are to another drill",
         .remedy = "Check the file and any --drill, or settle it in 'floordrill review'.",
         .run_remedy =
             "Check that the files are for this homework. Unless you grade an assignment's folder, "
             "name the drill that was set with --drill, and give its --seed if it had one."},
    [DOUBT_GROUP] = {.name = "group",
                     .is_of_absent = true,
                     .heading = "they may be in a group whose members are not known",
                     .remedy =
                         "Give Moodle's grading worksheet as --roster, or have Canvas grade each "
                         "student individually and download again; or settle it in 'floordrill "
                         "review'."},
    [DOUBT_DRAFT] = {.name = "draft",
                     .heading = "the work was never submitted",
                     .remedy =
                         "Download it again once it is, or settle it in 'floordrill review'."},
    [DOUBT_MISSING] =
        {.name = "missing",
         .heading = "work under another name may be theirs",
         .remedy = "If it is, correct its name or id; if not, say 'as is' in 'floordrill review'.",
         .is_of_absent = true},
};

static bool is_same(const Doubt *a, const Doubt *b) {
    return a->kind == b->kind && a->origin.file == b->origin.file && a->reason == b->reason &&
           a->shown == b->shown;
}

void doubts_add(Class *class, Student *student, Doubt doubt) {
    if (student == NULL) {
        messages_problem(class->messages, doubt.origin, "%s", doubt.reason);
        return;
    }
    doubt.origin.file = class_share(class, doubt.origin.file);
    doubt.shown = class_share(class, doubt.shown);
    doubt.reason = class_share(class, doubt.reason);
    doubt.next = NULL;
    if (student->doubts != NULL && is_same(student->last_doubt, &doubt)) {
        return;
    }
    student->is_present |= !doubt_rows[doubt.kind].is_of_absent;
    Doubt *kept = class_keep_block(class, &doubt, sizeof doubt);
    *(student->doubts != NULL ? &student->last_doubt->next : &student->doubts) = kept;
    student->last_doubt = kept;
}

void doubts_raise(Class *class, Student *student, DoubtKind kind, Origin origin, const char *format,
                  ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    doubts_add(class, student,
               (Doubt){kind, origin, NULL, reason, class->messages->for_receipt, NULL});
}

void doubts_withdraw(Student *student, DoubtKind kind) {
    for (Doubt **link = &student->doubts; *link != NULL;) {
        if ((*link)->kind == kind) {
            *link = (*link)->next;
        } else {
            student->last_doubt = *link;
            link = &(*link)->next;
        }
    }
}

/* The first paper that is under no name on the roster, and from no service's account; or NULL. */
static const Student *find_stranger(const Class *class) {
    for (guint i = 0; i < class->students->len; i++) {
        const Student *student = class->students->pdata[i];
        if (student->person == NULL && student->tie == NULL && class_handed_in(student)) {
            return student;
        }
    }
    return NULL;
}

void doubts_hold_absent(Class *class) {
    const Student *stranger = class->roster != NULL ? find_stranger(class) : NULL;
    if (stranger == NULL && class->messages->problems == 0) {
        return;
    }
    g_autofree char *reason =
        stranger != NULL
            ? g_strdup_printf("the paper of '%s', who is not on the roster, may be theirs",
                              stranger->id)
            : g_strdup("some of the input could not be used, and may be theirs");
    for (guint i = 0; i < class->students->len; i++) {
        Student *student = class->students->pdata[i];
        if (student->person != NULL && student->answers == NULL && student->doubts == NULL) {
            doubts_raise(class, student, DOUBT_MISSING, (Origin){0}, "%s", reason);
        }
    }
}

static bool answers_any(const Student *student, const GPtrArray *questions) {
    for (guint i = 0; i < questions->len; i++) {
        if (!answer_is_blank(class_answer(student, questions->pdata[i]))) {
            return true;
        }
    }
    return false;
}

void doubts_hold_unset(Class *class, const GPtrArray *questions) {
    for (guint i = 0; i < class->students->len; i++) {
        Student *student = class->students->pdata[i];
        if (!answers_any(student, questions) && answers_any(student, class->drill->questions)) {
            doubts_raise(class, student, DOUBT_OTHER_DRILL, doubts_origin(class, student),
                         "it answers only questions that were not set");
        }
    }
}

Origin doubts_origin(const Class *class, const Student *student) {
    const char *file = class_first_file(class, student);
    return (Origin){file == NULL && student->doubts != NULL ? student->doubts->origin.file : file,
                    0};
}

const Doubt *doubts_open(const Student *student) {
    return student->settled ? NULL : student->doubts;
}

bool doubts_have(const Student *student, DoubtKind kind) {
    const Doubt *doubt = doubts_open(student);
    while (doubt != NULL && doubt->kind != kind) {
        doubt = doubt->next;
    }
    return doubt != NULL;
}

/* The students who have one doubt in common. */
typedef struct {
    const Doubt *doubt;
    const Student *last;
    GPtrArray *ids; /* of the first ones, in quotes */
    size_t count;
} Sharers;

static void free_sharers(gpointer data) {
    Sharers *sharers = data;
    g_ptr_array_unref(sharers->ids);
    g_free(sharers);
}

static void add_sharer(GPtrArray *all, GHashTable *index, const Student *student,
                       const Doubt *doubt) {
    g_autofree char *label =
        g_strdup_printf("%d %p %p", (int)doubt->kind, (const void *)doubt->origin.file,
                        (const void *)doubt->reason);
    Sharers *sharers = g_hash_table_lookup(index, label);
    if (sharers == NULL) {
        sharers = g_new(Sharers, 1);
        *sharers = (Sharers){doubt, NULL, g_ptr_array_new_with_free_func(g_free), 0};
        g_hash_table_insert(index, g_steal_pointer(&label), sharers);
        g_ptr_array_add(all, sharers);
    }
    if (sharers->last != student && sharers->count++ < MOST_NAMED) {
        g_ptr_array_add(sharers->ids, g_strdup_printf("'%s'", student->id));
    }
    sharers->last = student;
}

static GPtrArray *find_sharers(const Class *class) {
    GPtrArray *all = g_ptr_array_new_with_free_func(free_sharers);
    g_autoptr(GHashTable) index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < class->students->len; i++) {
        const Student *student = class->students->pdata[i];
        for (const Doubt *doubt = doubts_open(student); doubt != NULL; doubt = doubt->next) {
            add_sharer(all, index, student, doubt);
        }
    }
    return all;
}

static void say(const Class *class, const Sharers *sharers, const char *remedy) {
    const Doubt *doubt = sharers->doubt;
    g_autofree char *who = text_join_first(sharers->ids, sharers->count);
    messages_problem(class->messages, doubt->origin, "%s %s held: %s.%s%s", who,
                     sharers->count == 1 ? "is" : "are", doubt->reason,
                     remedy[0] != '\0' ? " " : "", remedy);
}

/* The doubt that most papers have, of those that can be about the whole run. */
typedef struct {
    DoubtKind kind; /* DOUBT_KINDS if there is none */
    size_t held;
    size_t papers;
} RunDoubt;

static RunDoubt find_run_doubt(const Class *class) {
    for (DoubtKind kind = 0; kind < DOUBT_KINDS; kind++) {
        RunDoubt run = {kind, 0, 0};
        for (guint i = 0; doubt_rows[kind].run_remedy != NULL && i < class->students->len; i++) {
            run.papers += class_handed_in(class->students->pdata[i]);
            run.held += doubts_have(class->students->pdata[i], kind);
        }
        if (2 * run.held > run.papers) {
            return run;
        }
    }
    return (RunDoubt){DOUBT_KINDS, 0, 0};
}

char *doubts_of_run(const Class *class) {
    const RunDoubt run = find_run_doubt(class);
    if (run.kind == DOUBT_KINDS) {
        return NULL;
    }
    return g_strdup_printf("in %zu of %zu papers %s. %s", run.held, run.papers,
                           doubt_rows[run.kind].heading, doubt_rows[run.kind].run_remedy);
}

bool doubts_say(const Class *class) {
    const RunDoubt run = find_run_doubt(class);
    g_autoptr(GPtrArray) all = find_sharers(class);
    for (guint i = 0, examples = 0; i < all->len; i++) {
        const Sharers *sharers = all->pdata[i];
        if (sharers->doubt->kind != run.kind) {
            say(class, sharers, doubt_rows[sharers->doubt->kind].remedy);
        } else if (run.papers == 1) {
            say(class, sharers, doubt_rows[run.kind].run_remedy);
        } else if (examples++ < MOST_EXAMPLES) {
            say(class, sharers, "");
        }
    }
    if (run.papers > 1) {
        g_autofree char *reason = doubts_of_run(class);
        messages_problem(class->messages, (Origin){0}, "%s", reason);
    }
    return run.kind != DOUBT_KINDS;
}

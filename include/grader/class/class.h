/* The students of a class, and what each answered. Nothing in this folder sees a key. */
#ifndef GRADER_CLASS_CLASS_H
#define GRADER_CLASS_CLASS_H

#include "answers/base/pool.h"
#include "answers/drill/drill.h"
#include "grader/class/answer.h"
#include "grader/class/roster.h"

enum { CLASS_MOST_ANSWERS = 5000000 }; /* students times questions */

typedef struct Tie Tie;
typedef struct Doubt Doubt;
typedef struct Stray Stray;
typedef struct Clue Clue;

/* Text in a write-up that no label claims. */
struct Stray {
    Answer answer;
    const Question *beside; /* as in its outline's Excerpt, and so are the next three */
    const Question *repeated;
    uint32_t parts;
    bool is_unknown;
    Stray *next; /* of the same student */
};

/* A file in a service's download, by which feedback finds its way back. */
typedef struct {
    const Service *service;
    const char *name;
    const char *id;
    const char *upload; /* or NULL */
    const char *ending; /* see Download */
    bool may_be_group;  /* in which case the service would take the id for some student's */
} Delivery;

typedef struct Student Student;
struct Student {
    const char *id;
    const char *folded;
    const char *seed_id;      /* the id that their variants were drawn for */
    Identity identity;        /* all that is known of them */
    const Person *person;     /* on the roster, or NULL */
    Tie *tie;                 /* to a service's account (see identify.c), or NULL */
    const Delivery *delivery; /* or NULL */
    bool late;                /* says the service, of a file of theirs */
    Answer *answers;          /* by question; NULL if none of theirs was read */
    Stray *strays;            /* NULL if there are none */
    bool may_quote;  /* some answer is from a sheet, quiz or list, which may show its question */
    bool has_draft;  /* some answer is from an attempt that was never submitted */
    bool is_present; /* some doubt of theirs shows that they handed something in */
    bool settled;    /* the instructor has dealt with all their doubts */
    Doubt *doubts;   /* see doubts.h; NULL if there are none */
    Doubt *last_doubt;
    Clue *clues; /* see clues.h; NULL if there are none */
    /* Of a group's members, one holds its paper: see groups.h. */
    Student *holder;      /* NULL for that one, and for a student who works alone */
    Student *next_member; /* from the holder on; NULL after the last */
};

typedef struct {
    const Drill *drill;
    const Roster *roster; /* or NULL */
    Messages *messages;
    GPtrArray *students;
    GHashTable *by_id;      /* folded */
    GHashTable *by_account; /* see identify.c */
    GArray *repeats;        /* see repeats.c */
    GArray *namings;        /* see groups.c */
    GArray *credits;        /* see credits.c */
    GHashTable *clues;      /* see clues.c */
    GPtrArray *files;       /* the InputFiles that it is read from; or NULL */
    GHashTable *by_path;    /* the same */
    GHashTable *checksums;  /* see digest.c */
    Pool *roll; /* holds the students, close together, since many checks go through them all */
    Pool *pool; /* holds their answers */
    GStringChunk *strings; /* for texts that many answers share */
    const char *receipt;   /* see receipt.h */
    bool full;
} Class;

/* A class of the roster's students, or an empty one. */
Class *class_new(const Drill *drill, const Roster *roster, Messages *messages);
void class_free(Class *class);

/* Keeps a reference to the InputFiles, so that a person can be shown them. */
void class_keep_files(Class *class, GPtrArray *files);
/* The one at `path`, which may be NULL or name a sheet, as in "a.xlsx[Week 2]"; or NULL. */
const InputFile *class_file(const Class *class, const char *path);

/* A copy of `text` that lasts as long as the class; NULL for NULL. */
const char *class_keep(const Class *class, const char *text);
/* The same, but equal texts are one pointer. */
const char *class_share(const Class *class, const char *text);
/* The same as class_keep, for `size` bytes. */
void *class_keep_block(const Class *class, const void *block, size_t size);

/* The student called `id`, who is added if new. NULL, with a problem, past a limit. */
Student *class_enrol(Class *class, const char *id, Origin origin);
/* The student who goes by `id`, here or on the roster; or NULL. */
Student *class_find(const Class *class, const char *id);
/* Gives a student another id. One from the roster is taken off it, and an empty record takes their
 * place. False if the id is taken. */
bool class_rename(Class *class, Student *student, const char *id);

/* A student's answer to a question. It is all zero if there is none. */
static inline const Answer *class_answer(const Student *student, const Question *question) {
    static const Answer none;
    return student->answers != NULL ? &student->answers[question->index] : &none;
}
/* The path of the file that their first answer is from; NULL if they have none. */
const char *class_first_file(const Class *class, const Student *student);
/* Whether anything came from the student, even if it could not be read. */
bool class_handed_in(const Student *student);
/* Starts to bring the answers to these Questions into the processor's cache, all at once. In a
 * large class, each would otherwise be a wait for memory. */
void class_fetch_answers(const Student *student, const GPtrArray *questions);
/* The number of students who have answers, or whose paper the instructor has settled. */
size_t class_count_gradable(const Class *class);

/* For sorting an array of Students by id. */
gint class_compare_ids(gconstpointer a, gconstpointer b);
/* Once all is read: puts the students in order, and says who is not on the roster, was late or
 * handed in nothing. */
void class_close(Class *class);

/* A copy of an answer to `question`, which may be NULL. Of one that is too long to be marked, only
 * enough is kept for it to be refused. */
const char *class_keep_answer(const Class *class, const Question *question, const char *text);

/* The same for text that an outline found. The answer does not say yet where it is from. */
Answer class_keep_excerpt(const Class *class, const Excerpt *excerpt, const Question *question);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Class, class_free)

#endif

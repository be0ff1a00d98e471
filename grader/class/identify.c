#include "grader/class/identify.h"

#include "answers/base/text.h"
#include "grader/class/doubts.h"

#include <string.h>

/* How well a row is shown to be a certain student's. */
typedef enum {
    PROOF_TYPED,
    PROOF_LIKENESS, /* the service's name or address for it resembles theirs */
    PROOF_BOTH,
    PROOF_ID,
} Proof;

/* Which account a student stands for. An account is an id that students cannot choose. */
struct Tie {
    const char *account; /* NULL once two have claimed the student with equal proof */
    const char *label;
    Column kind;
    Proof proof;
    Identity identity; /* as the account's own rows give it */
};

typedef struct {
    Class *class;
    Identity identity;
    Origin origin;
    const char *typed;
    const char *label;   /* what the account is called; NULL if there is none */
    const char *account; /* its key in the class's `by_account` */
    Column kind;
} Claim;

static bool same_id(const char *a, const char *b) {
    g_autofree char *left = text_fold(a);
    g_autofree char *right = text_fold(b);
    return strcmp(left, right) == 0;
}

/* The student that the roster has for an id, or NULL. `*proof` may be NULL. */
static Student *on_roster(const Claim *claim, const char *id, Column column, Proof *proof) {
    Class *class = claim->class;
    bool by_likeness = false;
    const Person *person = id != NULL && class->roster != NULL
                               ? roster_find(class->roster, id, column, &by_likeness)
                               : NULL;
    if (person == NULL) {
        return NULL;
    }
    if (by_likeness) {
        messages_note(class->messages, claim->origin, "'%s' was taken to be '%s' of the roster", id,
                      person->id);
    }
    if (proof != NULL) {
        *proof = by_likeness ? PROOF_LIKENESS : PROOF_ID;
    }
    return class_enrol(class, person->id, claim->origin);
}

/* Whether the roster gives a student another id of the kind that the account has. */
static bool roster_denies(const Claim *claim, const Student *student) {
    if (claim->account == NULL || student == NULL || student->person == NULL) {
        return false;
    }
    const Identity *listed = &student->person->identity;
    const bool comparable =
        claim->kind != COLUMN_SERVICE_ID || listed->issuer == claim->identity.issuer;
    return comparable && listed->id[claim->kind] != NULL &&
           !same_id(listed->id[claim->kind], claim->identity.id[claim->kind]);
}

/* The student on the roster whom the ids that were not typed point to, or NULL. */
static Student *vouched_for(const Claim *claim, bool name_is_vouched, Proof *proof) {
    const Roster *roster = claim->class->roster;
    const Identity *identity = &claim->identity;
    const char *number = identity->id[COLUMN_SERVICE_ID];
    const Person *person = roster != NULL && number != NULL
                               ? roster_find_issued(roster, identity->issuer, number)
                               : NULL;
    if (person != NULL) {
        *proof = PROOF_ID;
        return class_enrol(claim->class, person->id, claim->origin);
    }
    for (Column column = COLUMN_EMAIL; column <= COLUMN_NUMBER; column++) {
        Student *student = on_roster(claim, identity->id[column], column, proof);
        if (student != NULL) {
            return student;
        }
    }
    /* A plain list of students may be a list of the service's numbers. */
    const bool may_list_numbers =
        number != NULL && roster != NULL && !roster_has_issued(roster, identity->issuer);
    Student *student = claim->typed == NULL || name_is_vouched
                           ? on_roster(claim, identity->id[COLUMN_NAME], COLUMN_NAME, proof)
                           : NULL;
    if (student == NULL && may_list_numbers) {
        student = on_roster(claim, claim->label, COLUMN_STUDENT, NULL);
        *proof = PROOF_LIKENESS;
    }
    return roster_denies(claim, student) ? NULL : student;
}

/* Whether a typed id starts an address, or has three letters in a row in common with a name. */
static bool resembles(const char *typed, const char *other) {
    g_autofree char *id = text_fold(typed);
    g_autofree char *name = text_fold(other != NULL ? other : "");
    id[strcspn(id, "@")] = '\0';
    if (strchr(name, '@') != NULL) {
        name[strcspn(name, "@")] = '\0';
    }
    for (const char *at = id; *at != '\0'; at++) {
        g_autofree char *three = strspn(at, G_CSET_a_2_z) >= 3 ? g_strndup(at, 3) : NULL;
        if (three != NULL && strstr(name, three) != NULL) {
            return true;
        }
    }
    return strcmp(id, name) == 0;
}

/* The student called `id`, with a note if they are known by another spelling. */
static Student *enrol(const Claim *claim, const char *id) {
    Student *student = class_enrol(claim->class, id, claim->origin);
    if (student != NULL && student->person == NULL && strcmp(student->id, id) != 0) {
        messages_note(claim->class->messages, claim->origin,
                      "'%s' was taken to be the same student as '%s'", id, student->id);
    }
    return student;
}

static Student *typed_student(const Claim *claim) {
    Student *student = on_roster(claim, claim->typed, COLUMN_STUDENT, NULL);
    return student != NULL ? student : enrol(claim, claim->typed);
}

static Student *sender_student(const Claim *claim, const Sender *sender) {
    Student *student = on_roster(claim, sender->student, COLUMN_STUDENT, NULL);
    if (student != NULL || sender->student == NULL) {
        return student;
    }
    student = on_roster(claim, sender->other, COLUMN_STUDENT, NULL);
    if (student == NULL) {
        return enrol(claim, sender->student);
    }
    messages_note(claim->class->messages, claim->origin,
                  "'%s' is not on the roster, so this file was taken to be by '%s', from its path",
                  sender->student, student->id);
    return student;
}

static void learn(const Class *class, Identity *known, const Identity *identity) {
    if (known->id[COLUMN_SERVICE_ID] == NULL) {
        known->issuer = identity->issuer;
    }
    for (Column column = COLUMN_SERVICE_ID; column <= COLUMN_SECTION; column++) {
        if (known->id[column] == NULL) {
            known->id[column] = class_keep(class, identity->id[column]);
        }
    }
}

static void tie(const Claim *claim, Student *student, Proof proof) {
    Class *class = claim->class;
    Tie made = {class_keep(class, claim->account),
                class_keep(class, claim->label),
                claim->kind,
                proof,
                {.issuer = NULL}};
    learn(class, &made.identity, &claim->identity);
    if (student->tie == NULL || student->tie->account == NULL) {
        student->tie = class_keep_block(class, &made, sizeof made);
    }
    g_hash_table_insert(class->by_account, g_strdup(claim->account), student);
}

/* Sends the account that holds a student's id back to its own label, with all that it handed in.
 * Gives the record that is left under the id. */
static Student *dislodge(const Claim *claim, Student *holder) {
    Class *class = claim->class;
    const char *id = holder->id;
    if (!class_rename(class, holder, holder->tie->label)) {
        return NULL;
    }
    holder->identity = holder->tie->identity;
    holder->tie->proof = PROOF_ID;
    messages_problem(
        class->messages, claim->origin,
        "both %s and %s seem to be '%s'; the answers of %s count under that name instead",
        holder->id, claim->label, id, holder->id);
    return class_enrol(class, id, claim->origin);
}

/* The record that an account gets if it claims to be `student`, or NULL if it gets none. Of two
 * accounts that claim one student the better proof wins; with equal proof, neither does. */
static Student *contest(const Claim *claim, Student *student, Proof proof) {
    const Tie *held = student->tie;
    const bool same_kind =
        held != NULL && held->kind == claim->kind &&
        (held->kind != COLUMN_SERVICE_ID || held->identity.issuer == claim->identity.issuer);
    if (!same_kind || (proof == PROOF_ID && held->proof == PROOF_ID)) {
        return student;
    }
    if (proof < held->proof) {
        return NULL;
    }
    Tie vacant = *held;
    vacant.account = NULL;
    student = held->account != NULL ? dislodge(claim, student) : student;
    if (student == NULL) {
        return NULL;
    }
    student->tie = class_keep_block(claim->class, &vacant, sizeof vacant);
    doubts_withdraw(student, DOUBT_WHOSE);
    if (proof == vacant.proof && student->person != NULL) {
        doubts_raise(claim->class, student, (Doubt){.kind = DOUBT_WHOSE, .origin = claim->origin},
                     "two accounts seem to be theirs");
    }
    return proof > vacant.proof ? student : NULL;
}

/* The student that an account's typed id points to, where nothing better does; or NULL. */
static Student *claimed_by_typing(const Claim *claim, Proof *proof) {
    const bool own = same_id(claim->typed, claim->label);
    if (!own && strchr(claim->typed, '@') != NULL && strchr(claim->label, '@') != NULL) {
        return NULL;
    }
    const bool alike = resembles(claim->typed, claim->label) ||
                       resembles(claim->typed, claim->identity.id[COLUMN_NAME]);
    if (own) {
        *proof = PROOF_ID;
    } else {
        *proof = alike ? PROOF_LIKENESS : PROOF_TYPED;
    }
    Student *student = typed_student(claim);
    if (!alike && claim->kind == COLUMN_SERVICE_ID && claim->class->roster == NULL) {
        messages_note(claim->class->messages, claim->origin,
                      "the typed student '%s' is unlike the service's name, '%s'; a --roster would "
                      "settle who it is",
                      claim->typed,
                      claim->identity.id[COLUMN_NAME] != NULL ? claim->identity.id[COLUMN_NAME]
                                                              : claim->label);
    }
    return roster_denies(claim, student) ? NULL : student;
}

static Student *new_account_student(const Claim *claim, bool name_is_vouched) {
    Proof proof = PROOF_TYPED;
    Student *student = vouched_for(claim, name_is_vouched, &proof);
    if (student == NULL && claim->typed != NULL) {
        student = claimed_by_typing(claim, &proof);
    } else if (proof == PROOF_LIKENESS && claim->typed != NULL &&
               class_find(claim->class, claim->typed) == student) {
        proof = PROOF_BOTH;
    }
    const char *wanted = student != NULL ? student->id : NULL;
    student = student != NULL ? contest(claim, student, proof) : NULL;
    if (student == NULL && wanted != NULL && claim->typed == NULL) {
        messages_problem(claim->class->messages, claim->origin,
                         "someone else seems to be '%s' too, so these answers count for '%s'",
                         wanted, claim->label);
    }
    if (student == NULL) {
        proof = PROOF_ID;
        student = enrol(claim, claim->label);
        /* Someone may have typed this account's id as their own. */
        Student *freed = student != NULL ? contest(claim, student, proof) : NULL;
        student = freed != NULL ? freed : student;
    }
    if (student != NULL) {
        tie(claim, student, proof);
    }
    return student;
}

static Student *account_student(const Claim *claim, bool name_is_vouched) {
    Class *class = claim->class;
    Student *student = g_hash_table_lookup(class->by_account, claim->account);
    student = student != NULL ? student : new_account_student(claim, name_is_vouched);
    if (student != NULL && claim->typed != NULL && class_find(class, claim->typed) != student &&
        !same_id(claim->typed, claim->label)) {
        messages_problem(class->messages, claim->origin,
                         "the typed student '%s' contradicts the service's own id, %s; the answers "
                         "count for '%s'",
                         claim->typed, claim->label, student->id);
    }
    return student;
}

static Student *student_without_account(const Claim *claim, const Sender *sender) {
    const char *name = claim->identity.id[COLUMN_NAME];
    if (claim->typed != NULL) {
        return typed_student(claim);
    }
    if (name == NULL) {
        return sender_student(claim, sender);
    }
    Student *student = on_roster(claim, name, COLUMN_NAME, NULL);
    return student != NULL ? student : enrol(claim, name);
}

static bool check_ids(const Claim *claim) {
    for (Column column = COLUMN_STUDENT; column <= COLUMN_NAME; column++) {
        const char *id = claim->identity.id[column];
        if (id != NULL && (strlen(id) > ROSTER_LONGEST_ID || strchr(id, '\n') != NULL)) {
            messages_problem(claim->class->messages, claim->origin,
                             "left out: an id here holds a line break or is longer than %d "
                             "bytes (a stray quote?)",
                             ROSTER_LONGEST_ID);
            return false;
        }
    }
    return true;
}

/* In a download the path is the service's word, and every id in the file is only typed. */
static Identity downloaded_identity(const Identity *in_file, const Sender *sender) {
    Identity identity = {.issuer = sender->service};
    for (int column = COLUMN_NUMBER; column >= 0; column--) {
        if (in_file->id[column] != NULL) {
            identity.id[COLUMN_STUDENT] = in_file->id[column];
        }
    }
    identity.id[COLUMN_SERVICE_ID] = sender->download.id;
    identity.id[COLUMN_NAME] = sender->download.name;
    return identity;
}

static void note_delivery(const Class *class, Student *student, const Sender *sender) {
    const Download *download = &sender->download;
    student->late |= download->late;
    if (student->delivery == NULL || student->delivery->upload == NULL) {
        const Delivery delivery = {sender->service, class_keep(class, download->name),
                                   class_keep(class, download->id),
                                   class_keep(class, download->upload)};
        student->delivery = class_keep_block(class, &delivery, sizeof delivery);
    }
}

Student *identify(Class *class, Identity identity, const Sender *sender, Origin origin) {
    const bool downloaded = sender->service != NULL;
    identity = downloaded ? downloaded_identity(&identity, sender) : identity;
    Claim claim = {class, identity, origin,           identity.id[COLUMN_STUDENT],
                   NULL,  NULL,     COLUMN_SERVICE_ID};
    if (!check_ids(&claim)) {
        return NULL;
    }
    while (claim.kind <= COLUMN_NUMBER && identity.id[claim.kind] == NULL) {
        claim.kind++;
    }
    g_autofree char *account = NULL;
    if (claim.kind <= COLUMN_NUMBER) {
        g_autofree char *folded = text_fold(identity.id[claim.kind]);
        account = g_strconcat(claim.kind == COLUMN_SERVICE_ID ? identity.issuer->name : "", ":",
                              folded, NULL);
        claim.account = account;
        claim.label = downloaded ? sender->download.label : identity.id[claim.kind];
    }
    Student *student = account != NULL ? account_student(&claim, downloaded)
                                       : student_without_account(&claim, sender);
    if (student != NULL) {
        learn(class, &student->identity, &identity);
    }
    if (student != NULL && downloaded) {
        note_delivery(class, student, sender);
    }
    return student;
}

void identify_check_name(Class *class, const Student *student, const Sender *sender,
                         Origin origin) {
    Student *named = class->roster != NULL && sender->service == NULL
                         ? class_find(class, sender->student)
                         : NULL;
    if (named != NULL && named != student && named->person != NULL) {
        doubts_raise(class, named, (Doubt){.kind = DOUBT_WHOSE, .origin = origin},
                     "this file is called after '%s', but its rows say '%s' and count for them",
                     named->id, student->id);
    }
}

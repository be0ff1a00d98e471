#include "grader/class/class.h"

#include "answers/base/text.h"
#include "answers/passage/parts.h"

#include <string.h>

const char *class_keep(const Class *class, const char *text) {
    return text != NULL ? pool_copy_text(class->pool, text, strlen(text)) : NULL;
}

const char *class_share(const Class *class, const char *text) {
    return text != NULL ? g_string_chunk_insert_const(class->strings, text) : NULL;
}

void *class_keep_block(const Class *class, const void *block, size_t size) {
    return pool_copy(class->pool, block, size);
}

static void set_id(const Class *class, Student *student, const char *id, const char *folded) {
    char *key = pool_copy_text(class->roll, folded, strlen(folded));
    student->id = pool_copy_text(class->roll, id, strlen(id));
    student->folded = key;
    g_hash_table_insert(class->by_id, key, student);
}

Student *class_enrol(Class *class, const char *id, Origin origin) {
    g_autofree char *folded = text_fold(id);
    Student *student = g_hash_table_lookup(class->by_id, folded);
    if (student != NULL) {
        return student;
    }
    const size_t most =
        MIN(ROSTER_MOST_STUDENTS, CLASS_MOST_ANSWERS / class->drill->questions->len);
    if (class->students->len >= most) {
        if (!class->full) {
            messages_problem(class->messages, origin,
                             "one run grades at most %zu students of this drill; further ones, "
                             "from here on, were left out",
                             most);
        }
        class->full = true;
        return NULL;
    }
    student = pool_copy(class->roll, &(Student){0}, sizeof *student);
    set_id(class, student, id, folded);
    student->seed_id = student->id;
    g_ptr_array_add(class->students, student);
    return student;
}

static void enrol_person(Class *class, const Person *person) {
    Student *student = class_enrol(class, person->id, (Origin){0});
    if (student != NULL) {
        student->person = person;
        student->identity = person->identity;
        student->late = person->late;
    }
}

bool class_rename(Class *class, Student *student, const char *id) {
    g_autofree char *folded = text_fold(id);
    if (g_hash_table_contains(class->by_id, folded)) {
        return false;
    }
    g_hash_table_remove(class->by_id, student->folded);
    set_id(class, student, id, folded);
    if (student->person != NULL) {
        enrol_person(class, student->person);
        student->person = NULL;
    }
    return true;
}

Class *class_new(const Drill *drill, const Roster *roster, Messages *messages) {
    Class *class = g_new(Class, 1);
    *class = (Class){
        .drill = drill,
        .roster = roster,
        .messages = messages,
        .students = g_ptr_array_new(),
        .by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .by_account = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .clues = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_path = g_hash_table_new(g_str_hash, g_str_equal),
        .checksums = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .roll = pool_new(),
        .pool = pool_new(),
        .strings = g_string_chunk_new(1 << 16),
    };
    for (guint i = 0; roster != NULL && i < roster_people(roster)->len; i++) {
        enrol_person(class, roster_people(roster)->pdata[i]);
    }
    return class;
}

void class_free(Class *class) {
    g_ptr_array_unref(class->students);
    g_hash_table_unref(class->by_id);
    g_hash_table_unref(class->by_account);
    g_string_chunk_free(class->strings);
    g_clear_pointer(&class->repeats, g_array_unref);
    g_clear_pointer(&class->namings, g_array_unref);
    g_clear_pointer(&class->credits, g_array_unref);
    g_hash_table_unref(class->clues);
    g_hash_table_unref(class->by_path);
    g_hash_table_unref(class->checksums);
    g_clear_pointer(&class->files, g_ptr_array_unref);
    pool_free(class->roll);
    pool_free(class->pool);
    g_free(class);
}

void class_keep_files(Class *class, GPtrArray *files) {
    class->files = g_ptr_array_ref(files);
    for (guint i = 0; i < files->len; i++) {
        InputFile *file = files->pdata[i];
        g_hash_table_insert(class->by_path, file->path, file);
    }
}

const InputFile *class_file(const Class *class, const char *path) {
    const InputFile *file = path != NULL ? g_hash_table_lookup(class->by_path, path) : NULL;
    const char *sheet = path != NULL && file == NULL ? strrchr(path, '[') : NULL;
    g_autofree char *book = sheet != NULL ? g_strndup(path, (size_t)(sheet - path)) : NULL;
    return book != NULL ? class_file(class, book) : file;
}

Student *class_find(const Class *class, const char *id) {
    g_autofree char *folded = text_fold(id);
    Student *student = g_hash_table_lookup(class->by_id, folded);
    const Person *person =
        student == NULL ? roster_find(class->roster, id, COLUMN_STUDENT, NULL) : NULL;
    return person != NULL && strcmp(person->id, id) != 0 ? class_find(class, person->id) : student;
}

gint class_compare_ids(gconstpointer a, gconstpointer b) {
    return strcmp((*(Student *const *)a)->folded, (*(Student *const *)b)->folded);
}

const char *class_first_file(const Class *class, const Student *student) {
    for (guint i = 0; student->answers != NULL && i < class->drill->questions->len; i++) {
        if (student->answers[i].text != NULL) {
            return student->answers[i].attempt->source->path;
        }
    }
    return NULL;
}

bool class_handed_in(const Student *student) {
    return student->answers != NULL || (student->doubts != NULL && student->is_present);
}

size_t class_count_gradable(const Class *class) {
    size_t count = 0;
    for (guint i = 0; i < class->students->len; i++) {
        const Student *student = class->students->pdata[i];
        count += student->answers != NULL || student->settled;
    }
    return count;
}

void class_close(Class *class) {
    g_ptr_array_sort(class->students, class_compare_ids);
    for (guint i = 0; i < class->students->len; i++) {
        const Student *student = class->students->pdata[i];
        const bool graded = student->answers != NULL && student->doubts == NULL;
        if (student->person != NULL && !class_handed_in(student)) {
            messages_note(class->messages, (Origin){0},
                          "'%s' is on the roster, but handed in nothing", student->id);
        } else if (graded && class->roster != NULL && student->person == NULL) {
            messages_note(class->messages, (Origin){0},
                          "'%s' is not on the roster (or fits several on it), but was graded",
                          student->id);
        }
        if (student->late) {
            messages_note(class->messages, (Origin){0},
                          "'%s' handed in late; any penalty is left to the service", student->id);
        }
    }
}

void class_fetch_answers(const Student *student, const GPtrArray *questions) {
    for (guint i = 0; i < questions->len; i++) {
        __builtin_prefetch(class_answer(student, questions->pdata[i])->text);
    }
}

const char *class_keep_answer(const Class *class, const Question *question, const char *text) {
    size_t length = strlen(text);
    const bool is_kept_whole = question != NULL && (question->by_hand || question->part_count > 0);
    if (length > PASSAGE_LONGEST && !is_kept_whole) {
        length = (size_t)(g_utf8_find_next_char(text + PASSAGE_LONGEST, NULL) - text);
    }
    return pool_copy_text(class->pool, text, length);
}

Answer class_keep_excerpt(const Class *class, const Excerpt *excerpt, const Question *question) {
    enum { LONGEST_RIVAL = 400 };
    const Found found = {.caveat = excerpt->caveat, .may_restate = excerpt->may_restate};
    Answer answer = {.text = class_keep_answer(class, question, excerpt->text),
                     .found = class_keep_block(class, &found, sizeof found),
                     .trouble = excerpt->is_declined ? TROUBLE_STRAY : TROUBLE_NONE};
    if (excerpt->rival != NULL) {
        g_autofree char *rival = text_brief(excerpt->rival, LONGEST_RIVAL);
        g_autofree char *both = g_strconcat(answer.text, " | ", rival, NULL);
        answer.text = class_keep(class, both);
        answer.trouble = TROUBLE_CONFLICT;
    } else if (strstr(excerpt->text, "\uFFFD") != NULL) {
        answer.trouble = TROUBLE_ENCODING;
    }
    return answer;
}

#include "grader/score/key_picker.h"

#include "answers/base/relay.h"

static const char a_version[] = "version";

Key *key_picker_for_version(KeyPicker *picker, unsigned version, const Question *question) {
    if (picker->chosen != a_version || picker->version != version) {
        /* No student's id holds a line break. */
        g_autofree char *id = g_strdup_printf("%s\n%u", a_version, version);
        picker->chosen = a_version;
        picker->version = version;
        key_set_choose_student(picker->key_set, picker->seed, id);
    }
    return key_set_draw(picker->key_set, question);
}

Key *key_picker_for_student(KeyPicker *picker, const Student *student, const Question *question) {
    const Printed *printed = class_answer(student, question)->printed;
    if (printed != NULL && printed->version > 0) {
        return key_picker_for_version(picker, printed->version, question);
    }
    if (picker->chosen != student->seed_id) {
        picker->chosen = student->seed_id;
        key_set_choose_student(picker->key_set, picker->seed, student->seed_id);
    }
    return key_set_draw(picker->key_set, question);
}

static gpointer do_batch(gpointer data, gpointer key_set, size_t first, size_t end) {
    const KeyWork *work = data;
    KeyPicker picker = {key_set, work->picker.seed, work->picker.options, .chosen = NULL};
    for (size_t item = first; item < end; item++) {
        work->work(work->data, &picker, item);
    }
    return NULL;
}

void key_picker_share(KeyWork work) {
    /* It takes the first to make a thread worth starting, and the second to make a batch. */
    enum { FEWEST_ANSWERS = 400, ANSWERS_IN_A_BATCH = 100, MOST_BATCHES = 256 };
    g_autoptr(GPtrArray) key_sets = key_set_share(
        work.picker.key_set, relay_workers(work.count * work.answers, FEWEST_ANSWERS));
    const size_t batch = MAX(ANSWERS_IN_A_BATCH / work.answers, work.count / MOST_BATCHES + 1);
    relay_run(&(Relay){work.count, batch, do_batch, .data = &work}, key_sets);
}

#include "grader/score/key_picker.h"

Key *key_picker_for_version(KeyPicker *picker, unsigned version, const Question *question) {
    /* No student's id holds a line break. */
    g_autofree char *id = g_strdup_printf("version\n%u", version);
    picker->chosen = NULL;
    key_set_choose_student(picker->key_set, picker->seed, id);
    return key_set_draw(picker->key_set, question);
}

Key *key_picker_for_student(KeyPicker *picker, const Student *student, const Question *question) {
    const Printed *printed =
        student->answers != NULL ? student->answers[question->index].printed : NULL;
    if (printed != NULL && printed->version > 0) {
        return key_picker_for_version(picker, printed->version, question);
    }
    if (picker->chosen != student->seed_id) {
        picker->chosen = student->seed_id;
        key_set_choose_student(picker->key_set, picker->seed, student->seed_id);
    }
    return key_set_draw(picker->key_set, question);
}

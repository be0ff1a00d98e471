#include "grader/score/drawer.h"

static Key *draw(const Drawer *drawer, const Question *question) {
    return key_set_draw(drawer->key_set, question,
                        drawer->outlines ? KEY_FOR_SCORES : KEY_FOR_ANYTHING);
}

Key *drawer_version(Drawer *drawer, unsigned version, const Question *question) {
    /* No student's id holds a line break. */
    g_autofree char *id = g_strdup_printf("version\n%u", version);
    drawer->chosen = NULL;
    key_set_choose_student(drawer->key_set, drawer->seed, id);
    return draw(drawer, question);
}

Key *drawer_key(Drawer *drawer, const Student *student, const Question *question) {
    const Printed *printed =
        student->answers != NULL ? student->answers[question->index].printed : NULL;
    if (printed != NULL && printed->version > 0) {
        return drawer_version(drawer, printed->version, question);
    }
    if (drawer->chosen != student->seed_id) {
        drawer->chosen = student->seed_id;
        key_set_choose_student(drawer->key_set, drawer->seed, student->seed_id);
    }
    return draw(drawer, question);
}

/* Drill files: loaded, checked, worded and drawn from. */
#include "answers/mark.h"
#include "answers/wording.h"
#include "drills/lint.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Faults) faults = faults_new();
    Drill *drill = drill_load("fuzz.yaml", (const char *)data, size, faults);
    g_autoptr(Keyring) keyring = drill != NULL ? keyring_new(drill) : NULL;
    bool usable = false;
    if (keyring != NULL) {
        keyring_prove(keyring, faults);
        usable = faults_count(faults) == 0;
        lint_drill(keyring, faults);
        keyring_deal(keyring, "seed", "student");
    }
    for (guint i = 0; usable && i < drill->questions->len; i++) {
        g_autoptr(Key) key = keyring_draw(keyring, drill_question(drill, i));
        Mark mark;
        mark_answer(key, key->text, false, NULL, &mark);
        g_free(wording_question(key, NULL));
        g_free(wording_solution(key, NULL));
        g_ptr_array_unref(wording_hints(key, NULL));
    }
    g_free(faults_text(faults));
    return 0;
}

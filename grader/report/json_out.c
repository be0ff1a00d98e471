#include "grader/report/json_out.h"

#include "answers/base/text.h"

#include <math.h>
#include <stdlib.h>

json_t *json_out_text(const char *text) {
    g_autofree char *safe = text != NULL ? text_safe(text, true) : NULL;
    return safe != NULL ? json_string(safe) : json_null();
}

json_t *json_out_taken(char *text) {
    json_t *value = json_out_text(text);
    g_free(text);
    return value;
}

json_t *json_out_number(double number) {
    const double largest_exact = 9e15;
    if (!isfinite(number)) {
        return json_null();
    }
    return number == round(number) && fabs(number) < largest_exact
               ? json_integer((json_int_t)number)
               : json_real(number);
}

void json_out_write(FILE *out, json_t *value, size_t flags) {
    /* json_dumpf is slower, with a write for each token. */
    char *text = json_dumps(value, flags | JSON_REAL_PRECISION(15) | JSON_ENCODE_ANY);
    fputs(text != NULL ? text : "", out);
    free(text);
    json_decref(value);
}

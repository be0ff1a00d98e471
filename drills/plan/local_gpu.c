#include "drills/plan/local_gpu.h"

#include "answers/base/file.h"
#include "answers/base/text.h"
#include "drills/plan/calculator.h"

#include <string.h>

/* "NVIDIA GeForce RTX 4090" is the RTX 4090, but "RTX 4090 Laptop GPU" is not. */
static const Preset *find_device(const Formulary *formulary, const char *name) {
    const GPtrArray *devices = formulas_find(formulary, text_intern("device"))->presets;
    for (guint i = 0; i < devices->len; i++) {
        const Preset *device = devices->pdata[i];
        g_autofree char *ending = g_strconcat(" ", device->title, NULL);
        if (device->title != NULL && file_has_ending(name, ending)) {
            return device;
        }
    }
    return NULL;
}

/* A line for each card, such as "NVIDIA L4, 23034". NULL if nvidia-smi is missing or fails. */
static char **list_cards(void) {
    g_autofree char *listing = NULL;
    g_autofree char *complaints = NULL;
    int status = 0;
    const bool ran = g_spawn_command_line_sync(
        "nvidia-smi --query-gpu=name,memory.total --format=csv,noheader,nounits", &listing,
        &complaints, &status, NULL);
    return ran && status == 0 ? g_strsplit(g_strstrip(listing), "\n", -1) : NULL;
}

char *local_gpu_give(Formulary *formulary, GPtrArray *givens, Faults *faults) {
    g_auto(GStrv) lines = list_cards();
    if (lines == NULL || lines[0] == NULL) {
        return NULL;
    }
    const char *comma = strrchr(lines[0], ',');
    const guint64 mebibytes = g_ascii_strtoull(comma != NULL ? comma + 1 : lines[0], NULL, 10);
    if (mebibytes == 0) {
        return NULL;
    }
    g_autofree char *name =
        comma != NULL ? g_strndup(lines[0], (size_t)(comma - lines[0])) : g_strdup("card");
    unsigned alike = 0;
    for (char **line = lines; *line != NULL; line++) {
        alike += strcmp(*line, lines[0]) == 0;
    }
    const Preset *device = find_device(formulary, name);
    g_autofree char *memory = g_strdup_printf("memory=%" G_GUINT64_FORMAT " MiB", mebibytes);
    g_autofree char *cards = g_strdup_printf("cards=%u", alike);
    calculator_give(formulary, givens, memory, faults);
    if (device != NULL) {
        g_autofree char *preset = g_strconcat("device=", device->name, NULL);
        calculator_give(formulary, givens, preset, faults);
    }
    if (givens_find(givens, text_intern("cards")) == NULL) {
        calculator_give(formulary, givens, cards, faults);
    }
    return g_strdup_printf(
        "nvidia-smi reports %u × %s with %" G_GUINT64_FORMAT " MiB%s.", alike, name, mebibytes,
        alike < g_strv_length(lines) ? ", and other cards, which were left out" : "");
}

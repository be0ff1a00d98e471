#include "answers/key/mistakes.h"

#include <string.h>

#define IF_YOU "This is what you get if you "

const Mistake mistake_gb_gib = {
    .id = "gb-gib",
    .title = "Mixing up GB and GiB",
    .say = IF_YOU
    "mix up decimal and binary sizes: kB, MB and GB go up by 1000, but KiB, MiB and GiB by 1024.",
    .credit = 0.5};
const Mistake mistake_bits_bytes = {.id = "bits-bytes",
                                    .title = "Mixing up bits and bytes",
                                    .say = IF_YOU "mix up bits and bytes: a byte is 8 bits."};
const Mistake mistake_dimension = {
    .id = "dimension",
    .title = "Another kind of quantity",
    .say = IF_YOU "lose track of the units: it is not the kind of quantity asked for."};
const Mistake mistake_ignored_fit = {
    .id = "ignored-fit",
    .title = "Not checking that it fits",
    .say = IF_YOU "skip the check on fit: what does not fit in memory does not run at all."};
const Mistake mistake_wrong_type = {
    .id = "wrong-type", .title = "Another type's size", .say = IF_YOU "use another type's size."};
const Mistake mistake_wrong_figure = {.id = "wrong-figure",
                                      .title = "The wrong figure",
                                      .say =
                                          IF_YOU "take a figure that belongs to something else."};
const Mistake mistake_power_of_ten = {.id = "power-of-ten",
                                      .title = "Out by a power of ten",
                                      .say = IF_YOU
                                      "slip by a power of ten, as between s and ms or MB and GB."};
const Mistake mistake_inverted = {
    .id = "inverted",
    .title = "Dividing the wrong way round",
    .say = IF_YOU "divide the wrong way round, or mix up multiplying and dividing."};
const Mistake mistake_left_out = {.id = "left-out",
                                  .title = "Leaving something out",
                                  .say = IF_YOU "leave a part of the working out."};
const Mistake mistake_stopped_early = {.id = "stopped-early",
                                       .title = "Stopping a step early",
                                       .say = IF_YOU "stop before the last step."};
const Mistake mistake_rounding = {.id = "rounding",
                                  .title = "Rounding the wrong way",
                                  .say = IF_YOU "round the other way, or not at all."};
const Mistake mistake_arithmetic = {.id = "arithmetic",
                                    .title = "A slip in a sum",
                                    .say = IF_YOU "set a sum up and then work it out wrongly."};

const Mistake *mistakes_find(const Formulary *formulary, const char *id) {
    static const Mistake *const general[] = {
        &mistake_gb_gib,     &mistake_bits_bytes,    &mistake_dimension,    &mistake_ignored_fit,
        &mistake_wrong_type, &mistake_wrong_figure,  &mistake_power_of_ten, &mistake_inverted,
        &mistake_left_out,   &mistake_stopped_early, &mistake_rounding,     &mistake_arithmetic};
    const guint own = formulary->mistakes->len;
    for (size_t i = 0; i < own + G_N_ELEMENTS(general); i++) {
        const Mistake *mistake = i < own ? formulary->mistakes->pdata[i] : general[i - own];
        if (strcmp(mistake->id, id) == 0) {
            return mistake;
        }
    }
    return NULL;
}

char *mistakes_retell(const Mistake *mistake, const char *subject) {
    const char *say = mistake->say != NULL ? mistake->say : "";
    return g_str_has_prefix(say, IF_YOU) ? g_strconcat(subject, " ", say + strlen(IF_YOU), NULL)
                                         : g_strdup(say);
}

#include "answers/mark/feedback.h"

#include "answers/base/text.h"
#include "answers/evaluate/comparison.h"
#include "answers/evaluate/solution.h"

#include <math.h>

/* A size keeps the unit it was typed in; anything else is shown in the question's if it can be. */
static void append_value(GString *text, const Key *key, const Value *value) {
    const bool is_many_bytes = value->kind == VALUE_NUMBER && value->prefix == 0 &&
                               value->dimension.bytes == 1 && value->dimension.seconds == 0 &&
                               fabs(rational_estimate(&value->amount)) >= 1000;
    display_append(text, value, key->unit.size.prefix == 0 || is_many_bytes ? &key->unit : NULL);
}

static void append_choice(GString *text, const ChoiceList *choice_list, const Mark *mark) {
    text_append(text, choice_list->choices[g_bit_nth_lsf(mark->options, -1)].option, NULL);
    const size_t bare = text->len;
    for (unsigned i = 0; i < choice_list->count; i++) {
        if ((mark->reasons & 1U << i) != 0 && choice_list->choices[i].reason != NULL) {
            text_append(text, text->len == bare ? ": " : ", ", choice_list->choices[i].reason,
                        NULL);
        }
    }
}

static void append_read_as(GString *text, const Key *key, const Mark *mark) {
    if (key->question->several != 0) {
        g_autofree char *all = choices_list_all(key->choice_list, mark->options);
        text_append(text, all, NULL);
    } else if (key->choice_list != NULL) {
        append_choice(text, key->choice_list, mark);
    } else {
        append_value(text, key, &mark->value);
    }
}

char *feedback_read_as(const Key *key, const Mark *mark) {
    GString *text = g_string_new("");
    if (mark->was_read) {
        append_read_as(text, key, mark);
    }
    return g_string_free(text, FALSE);
}

char *feedback_mistakes(const Mark *mark) {
    G_STATIC_ASSERT(DIAGNOSIS_MOST == 2);
    const Diagnosis *diagnosis = &mark->diagnosis;
    const char *first = diagnosis->count > 0 ? diagnosis->findings[0].mistake->id : "";
    return diagnosis->count > 1 ? g_strconcat(first, " ", diagnosis->findings[1].mistake->id, NULL)
                                : g_strdup(first);
}

char *feedback_reasons(const Key *key, const Mark *mark) {
    /* A reason from this question's own `accept` is not listed: it would give the answer away. */
    const uint32_t usual = mark->options & ~key->question->accepted;
    return choices_list(key->choice_list, usual != 0 ? usual : mark->options, true);
}

static char *words_of(const Key *key, const Step *step) {
    return solution_words(key->evaluation, solution_shown_step(step));
}

static bool is_the_key(const Key *key, const Step *step) {
    return quantity_hash(&step->value) == quantity_hash(&key->evaluation->result->value);
}

static const char *article_for(const char *words) {
    return g_str_has_prefix(words, "one ") ? "" : "the ";
}

/* "Use 4,800 GB/s for the bandwidth, not 3,350 GB/s (H100)." */
static void append_substitution(GString *text, const Key *key, const Distractor *distractor) {
    const Substitution *substitution = &distractor->substitution;
    if (is_the_key(key, substitution->step) || substitution->value.kind != VALUE_NUMBER) {
        return;
    }
    g_autofree char *words = words_of(key, substitution->step);
    g_autofree char *used = display_value(&substitution->value, step_unit(substitution->step));
    g_autofree char *right = solution_value(substitution->step);
    text_append(text, " Use ", right, " for ", article_for(words), words, ", not ", used, NULL);
    text_append(text, distractor->owner != NULL ? " (" : NULL, distractor->owner, ")", NULL);
    g_string_append_c(text, '.');
}

/* Says which step went wrong, and with which figure. */
static void append_place(GString *text, const Key *key, const Distractor *distractor) {
    const Mistake *mistake = distractor->mistake;
    const Step *step = distractor->substitution.step;
    const Step *operand = distractor->operand;
    g_autofree char *step_words = step != NULL ? words_of(key, step) : NULL;
    g_autofree char *words = operand != NULL ? words_of(key, operand) : NULL;
    g_autofree char *value =
        operand != NULL && !is_the_key(key, operand) ? solution_value(operand) : NULL;
    g_autofree char *figure =
        g_strconcat(words != NULL ? words : "", value != NULL ? " (" : NULL, value, ")", NULL);
    if (mistake == &mistake_left_out && operand != NULL) {
        g_string_truncate(text, text->len - 1);
        text_append(text, ": the ", figure, ".", NULL);
    } else if (mistake == &mistake_stopped_early && operand != NULL) {
        text_append(text, " That is the ", figure, ".", NULL);
    } else if (mistake == &mistake_wrong_figure && operand != NULL) {
        text_append(text, " Use the ", step_words, ", not the ", figure, ".", NULL);
    } else if (operand != NULL) {
        text_append(text, " Check your use of the ", figure, " in the ", step_words, ".", NULL);
    } else if (step != NULL && is_the_key(key, step) && mistake->ways == NULL &&
               mistake != &mistake_gb_gib) {
        text_append(text, " Check how you work out the ", step_words, ".", NULL);
    } else if (step != NULL) {
        append_substitution(text, key, distractor);
    }
}

static void append_finding(GString *text, const Key *key, const Finding *finding,
                           const char *subject) {
    const Mistake *mistake = finding->mistake;
    g_autofree char *say = mistakes_retell(mistake, subject);
    if (mistake->say != NULL) {
        text_append(text, " ", say, NULL);
    } else {
        text_append(text, " ", subject, " make the mistake '", mistake->id, "'.", NULL);
    }
    if (finding->distractor != NULL) {
        append_place(text, key, finding->distractor);
    } else if (mistake == &mistake_inverted && key->right.value.dimension.bytes == 0 &&
               key->right.value.dimension.seconds != 0) {
        g_string_append(text, " Time per token and tokens per second are each 1 over the other.");
    }
}

static void append_figure_used(GString *text, const Key *key, const Departure *departure) {
    g_autofree char *words = words_of(key, departure->step);
    g_autofree char *right = solution_value(departure->step);
    g_string_append_printf(text,
                           departure->kind == DEPARTURE_ROUNDED
                               ? " Your method is right, but %s is too rough for %s%s"
                               : " You used %s for %s%s",
                           departure->written, article_for(words), words);
    if (!is_the_key(key, departure->step)) {
        g_string_append_printf(text, "; here that is %s", right);
    }
    g_string_append_c(text, '.');
}

static void append_departure(GString *text, const Key *key, const Departure *departure) {
    const bool is_sum = departure->kind == DEPARTURE_ONLY_SUM || departure->kind == DEPARTURE_SUM;
    g_autofree char *whole = is_sum ? display_value(&departure->value, NULL) : NULL;
    switch (departure->kind) {
    case DEPARTURE_NONE:
        break;
    case DEPARTURE_ONLY_SUM:
        g_string_append_printf(text, " Your method is right, but %s is %s.", departure->written,
                               whole);
        break;
    case DEPARTURE_SUM:
        g_string_append_printf(text, " Check both your method and your sums: %s is %s.",
                               departure->written, whole);
        break;
    case DEPARTURE_ROUNDED:
    case DEPARTURE_FIGURE:
        append_figure_used(text, key, departure);
        break;
    case DEPARTURE_INVERTED:
        g_string_append_printf(text, " Check the %s in your working.", departure->written);
        break;
    case DEPARTURE_EXTRA:
        g_string_append_printf(text, " The factor %s in your working does not belong there.",
                               departure->written);
        break;
    }
}

/* True if the second finding is just "a part is left out", of the step that the first is about. */
static bool only_restates(const Diagnosis *diagnosis) {
    const Distractor *first = diagnosis->findings[0].distractor;
    const Distractor *second = diagnosis->findings[1].distractor;
    return first != NULL && second != NULL && second->mistake == &mistake_left_out &&
           second->operand == NULL && first->substitution.step == second->substitution.step;
}

static void append_diagnosis(GString *text, const Key *key, const Mark *mark) {
    const Diagnosis *diagnosis = &mark->diagnosis;
    const char *second = diagnosis->together ? "You also" : "You get the same if you";
    const Mistake *seen = mark->departure.mistake;
    /* For these, the student's own figures say it all. */
    const bool is_said =
        seen == &mistake_arithmetic || seen == &mistake_wrong_figure || seen == &mistake_rounding;
    if (diagnosis->count > 0 && !is_said) {
        append_finding(text, key, diagnosis->findings, "This is what you get if you");
    }
    append_departure(text, key, &mark->departure);
    if (diagnosis->count > 1 && seen != &mistake_arithmetic && !only_restates(diagnosis)) {
        append_finding(text, key, &diagnosis->findings[1], second);
    }
    if (mark->remark != NULL) {
        g_string_append(text, " That is near enough, but check your working.");
        append_finding(text, key, &(Finding){mark->remark->mistake, mark->remark},
                       "It is exactly what you get if you");
    }
}

static void append_comparison(GString *text, const Key *key, const Mark *mark) {
    const bool has_one_reason = key->choice_list != NULL && mark->reasons != 0;
    const char *label =
        has_one_reason ? key->choice_list->choices[g_bit_nth_lsf(mark->reasons, -1)].label : NULL;
    Comparison comparison;
    if (comparison_find(key->evaluation, label, &comparison)) {
        g_autofree char *sides = comparison_text(key->evaluation, &comparison);
        text_append(text, " What decides it: ", sides, ".", NULL);
    }
}

static bool has_usual_margin(const Key *key) {
    return !key->is_exact_count && key->tolerance.kind == TOLERANCE_USUAL;
}

char *feedback_margin(const Key *key) {
    const Value *amount = &key->tolerance.amount;
    if (has_usual_margin(key)) {
        return g_strdup_printf("within %g%%", TOLERANCE_RIGHT_WITHIN / 10.0);
    }
    if (rational_compare(&key->right.low, &key->right.high) == 0) {
        return g_strdup("exact");
    }
    if (key->tolerance.kind == TOLERANCE_SHARE) {
        return g_strdup_printf("within %g%%", 100 * rational_estimate(&amount->amount));
    }
    g_autofree char *shown = display_value(amount, NULL);
    return g_strconcat(key->tolerance.kind == TOLERANCE_FACTOR ? "within a factor of " : "within ",
                       shown, NULL);
}

static const char *why_close_is_not_enough(const Key *key) {
    if (key->is_exact_count) {
        return ", since it is a count: check which way you round";
    }
    if (!has_usual_margin(key)) {
        return "";
    }
    return key->right.value.dimension.bytes != 0
               ? ", since a gap this small may be all that shows a mix-up of GB and GiB"
               : ", since a gap this small can hide a missing term or a wrong unit. Keep three "
                 "digits in each step";
}

static void append_distance(GString *text, const Key *key, const Mark *mark) {
    static const double telling[] = {2, 4, 10, 100, 1000, 1e4, 1e6, 1e9};
    const double close = 0.1;
    if (mark->value.kind == VALUE_NA) {
        g_string_append(text, " But this one does have a number.");
        return;
    }
    const bool high = rational_compare(&mark->value.amount, &key->right.value.amount) > 0;
    const double ratio = tolerance_ratio(&key->right, &mark->value);
    if (fabs(ratio - 1) <= close) {
        g_autofree char *margin = feedback_margin(key);
        g_string_append_printf(text, " That is close, but a little %s. Here it must be %s%s.",
                               high ? "high" : "low", margin, why_close_is_not_enough(key));
        return;
    }
    g_string_append(text, high ? " That is too high" : " That is too low");
    for (size_t i = 0; i < G_N_ELEMENTS(telling); i++) {
        if (fabs((high ? ratio : 1 / ratio) / telling[i] - 1) < 0.02) {
            const Value factor = quantity_plain(rational_of((uint64_t)telling[i], 1));
            g_autofree char *times = display_value(&factor, NULL);
            g_string_append_printf(text, ", by a factor of %s", times);
        }
    }
    g_string_append(text, ".");
}

static void append_factor(GString *text, const Mark *mark) {
    if (rational_sign(&mark->other.amount) <= 0) {
        g_string_append(text, " That is not it.");
        return;
    }
    g_autofree char *factor = display_value(&mark->other, NULL);
    text_append(text, " That is ", factor, " times the right formula.", NULL);
}

static void append_carried(GString *text, const Mark *mark) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = mark->carried.count; i-- > 0;) {
        g_ptr_array_add(ids, g_strdup(mark->carried.from[i]->id));
    }
    g_autofree char *list = text_join(ids, "and");
    g_string_append_printf(
        text, " That follows from your answer%s to %s, so the slip costs nothing more here.",
        ids->len > 1 ? "s" : "", list);
}

static void append_note(GString *text, const Key *key, const Mark *mark) {
    const bool on_reasons = mark->note >= NOTE_NO_REASON;
    g_autofree char *list = NULL;
    if (key->choice_list != NULL) {
        list = on_reasons ? feedback_reasons(key, mark)
                          : choices_list(key->choice_list, UINT32_MAX, false);
    }
    switch (mark->note) {
    case NOTE_UNREADABLE:
        g_string_append_printf(text, "Could not read this: %s.", mark->error.message);
        break;
    case NOTE_BY_HAND:
        g_string_append(text, FEEDBACK_BY_HAND);
        break;
    case NOTE_TWO_READINGS:
        append_value(g_string_append(text, " It could also mean "), key, &mark->other);
        g_string_append(text, "; write it so that it can mean only one.");
        break;
    case NOTE_RIVAL:
        g_string_append(
            text, " But it also holds something else that could be its conclusion; give just one.");
        break;
    case NOTE_NOT_CONVERTED:
        g_string_append_printf(text, " The task is to convert: give one plain number, in %s.",
                               key->unit.text);
        break;
    case NOTE_NO_OPTION:
    case NOTE_MANY_OPTIONS:
        g_string_append_printf(text, "Could not tell which you mean: name just one of %s.", list);
        break;
    case NOTE_NOT_A_LIST:
        g_string_append_printf(text, "%sCould not tell which you mean: list just those that hold.",
                               mark->was_read ? " " : "");
        break;
    case NOTE_NO_REASON:
        g_string_append_printf(text,
                               mark->share > 0
                                   ? " The verdict is right, but it needs its reason: %s."
                                   : " That is not it.",
                               list);
        break;
    case NOTE_WRONG_REASON:
        g_string_append(text, " The verdict is right, but that is not the reason that decides it.");
        break;
    case NOTE_FALSE_REASON:
        g_string_append(text, " A figure or a statement in its reason does not seem to hold.");
        break;
    default:
        g_string_append_printf(text, " Could not tell which reason you mean: name one (%s).", list);
        break;
    }
}

/* Whether to say "too high, by a factor of 10". */
static bool needs_distance(const Diagnosis *diagnosis) {
    const Finding *first = diagnosis->findings;
    return diagnosis->count == 0 ||
           (first->mistake == &mistake_power_of_ten && first->distractor != NULL &&
            first->distractor->substitution.step == NULL);
}

static bool is_wrong_verdict(const Key *key, const Mark *mark) {
    const bool is_verdict =
        key->choice_list != NULL || (mark->was_read && mark->value.kind == VALUE_NA);
    const bool is_wrong = mark->status == STATUS_WRONG ||
                          (mark->status == STATUS_PARTIAL && mark->diagnosis.count > 0);
    return is_verdict && (is_wrong || mark->note == NOTE_WRONG_REASON);
}

/* "Read as 14 GiB, which is 15.03 GB." */
static void append_reading(GString *text, const Key *key, const Mark *mark) {
    const Value *asked = &key->unit.size;
    const bool converts = key->is_number && !key->question->convert &&
                          quantity_alike(&mark->value, asked) &&
                          mark->value.family != FAMILY_NONE && asked->family != FAMILY_NONE &&
                          mark->value.family != asked->family;
    append_read_as(g_string_append(text, "Read as "), key, mark);
    if (converts) {
        display_append_in(g_string_append(text, ", which is "), &mark->value, &key->unit,
                          DISPLAY_DIGITS);
    }
    g_string_append_c(text, '.');
}

/* `is_final` is false if another try follows. */
static char *describe(const Key *key, const Mark *mark, bool is_final) {
    GString *text = g_string_new(mark->status == STATUS_BLANK ? "No answer." : "");
    if (mark->was_read) {
        append_reading(text, key, mark);
    }
    if (mark->note != NOTE_NONE) {
        append_note(text, key, mark);
    } else if (mark->status == STATUS_CARRIED) {
        append_carried(text, mark);
    } else if (mark->status == STATUS_WRONG && key->formula != NULL) {
        append_factor(text, mark);
    } else if (mark->status == STATUS_WRONG && key->choice_list != NULL) {
        g_string_append(text, is_final ? " That is not it." : "");
    } else if (mark->status == STATUS_WRONG && needs_distance(&mark->diagnosis)) {
        append_distance(text, key, mark);
    }
    if (is_wrong_verdict(key, mark) && is_final) {
        append_comparison(text, key, mark);
    }
    if (!is_wrong_verdict(key, mark) || is_final) {
        append_diagnosis(text, key, mark);
    } else if (mark->diagnosis.count > 0) {
        append_finding(text, key, &(Finding){mark->diagnosis.findings[0].mistake, NULL},
                       "This is what you get if you");
    }
    return g_string_free(text, FALSE);
}

char *feedback_text(const Key *key, const Mark *mark) {
    return describe(key, mark, true);
}

char *feedback_before_retry(const Key *key, const Mark *mark) {
    return describe(key, mark, false);
}

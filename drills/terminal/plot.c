#include "drills/terminal/plot.h"

#include "answers/base/text.h"
#include "drills/terminal/terminal.h"

#include <math.h>

enum { EIGHTHS = 8, WIDEST_LABEL = 24, MARGIN = 4 };

typedef struct {
    const Curve *curve;
    GString *text;
    GPtrArray *labels;  /* of the rows, from the top */
    const Value *least; /* of the results; NULL unless some are numbers */
    const Value *most;
    bool is_logarithmic; /* along y */
    size_t indent;
    size_t columns;
} Plot;

static void find_extremes(Plot *plot) {
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        const Value *y = &plot->curve->points[i].y;
        if (y->kind != VALUE_NUMBER) {
            continue;
        }
        if (plot->least == NULL || rational_compare(&y->amount, &plot->least->amount) < 0) {
            plot->least = y;
        }
        if (plot->most == NULL || rational_compare(&y->amount, &plot->most->amount) > 0) {
            plot->most = y;
        }
    }
    plot->is_logarithmic = plot->curve->is_logarithmic && plot->least != NULL &&
                           curve_is_wide(plot->least, plot->most);
}

/* A plain scale starts at zero, so that a small change looks small. */
static bool starts_at_zero(const Plot *plot) {
    return !plot->is_logarithmic && rational_sign(&plot->least->amount) > 0;
}

static void label_rows(Plot *plot, unsigned rows) {
    const Unit *unit = &plot->curve->y_unit;
    for (size_t i = 0; plot->least == NULL && i < CURVE_POINTS; i++) {
        g_autofree char *word = display_value(&plot->curve->points[i].y, NULL);
        if (!g_ptr_array_find_with_equal_func(plot->labels, word, g_str_equal, NULL)) {
            g_ptr_array_add(plot->labels, g_steal_pointer(&word));
        }
    }
    if (plot->least != NULL) {
        g_ptr_array_add(plot->labels, display_value(plot->most, unit));
        while (plot->labels->len + 1 < rows) {
            g_ptr_array_add(plot->labels, g_strdup(""));
        }
        g_ptr_array_add(plot->labels,
                        starts_at_zero(plot) ? g_strdup("0") : display_value(plot->least, unit));
    }
    for (guint i = 0; i < plot->labels->len; i++) {
        plot->indent = MAX(plot->indent, terminal_columns(plot->labels->pdata[i]));
    }
    plot->indent = MIN(plot->indent, MIN(WIDEST_LABEL, terminal_width() / 2));
    plot->columns = MIN(CURVE_POINTS, terminal_width() - plot->indent - MARGIN);
}

/* How many eighths of a row's cell a result fills. */
static long filling(const Plot *plot, const Value *y, guint row) {
    if (plot->least == NULL) {
        g_autofree char *word = display_value(y, NULL);
        return g_str_equal(word, plot->labels->pdata[row]) ? EIGHTHS / 2 : 0;
    }
    if (y->kind != VALUE_NUMBER) {
        return 0;
    }
    const double low = starts_at_zero(plot) ? 0 : rational_estimate(&plot->least->amount);
    const double high = rational_estimate(&plot->most->amount);
    const double at = rational_estimate(&y->amount);
    double share = high > low ? (at - low) / (high - low) : 0;
    if (plot->is_logarithmic) {
        share = log(at / low) / log(high / low);
    }
    const long height = MAX(lround(share * plot->labels->len * EIGHTHS), 1);
    return CLAMP(height - (long)(plot->labels->len - 1 - row) * EIGHTHS, 0, EIGHTHS);
}

static void draw_row(const Plot *plot, guint row) {
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    g_autofree char *label = terminal_brief(plot->labels->pdata[row], plot->indent);
    g_autoptr(GString) cells = g_string_new("");
    for (size_t column = 0; column < plot->columns; column++) {
        const Point *point =
            &plot->curve->points[column * (CURVE_POINTS - 1) / (plot->columns - 1)];
        g_string_append(cells, blocks[filling(plot, &point->y, row)]);
    }
    g_string_append_printf(plot->text, "%*s%s %s%s\n",
                           (int)(plot->indent - terminal_columns(label)), "", label,
                           label[0] != '\0' ? "┤" : "│", g_strchomp(cells->str));
}

static void draw_axis(const Plot *plot) {
    const Curve *curve = plot->curve;
    g_string_append_printf(plot->text, "%*s └", (int)plot->indent, "");
    for (size_t column = 0; column < plot->columns; column++) {
        bool bends = false;
        for (unsigned i = 0; i < curve->bend_count; i++) {
            bends |= lround(curve->bends[i].point.position * (double)(plot->columns - 1)) ==
                     (long)column;
        }
        g_string_append(plot->text, bends ? "▲" : "─");
    }
}

/* The values at both ends of the axis, and in its middle if there is room. */
static void label_axis(const Plot *plot) {
    const Curve *curve = plot->curve;
    g_autofree char *from = display_value(&curve->points[0].x, &curve->x_unit);
    g_autofree char *middle = display_value(&curve->points[CURVE_POINTS / 2].x, &curve->x_unit);
    g_autofree char *to = display_value(&curve->points[CURVE_POINTS - 1].x, &curve->x_unit);
    const int half = (int)plot->columns / 2;
    const int width = (int)terminal_columns(middle);
    const int before = half - width / 2 - (int)terminal_columns(from);
    const int after = half - (width - 1) / 2 - (int)terminal_columns(to);
    const bool has_room = before > 0 && after > 0;
    g_string_append_printf(plot->text, "\n%*s%s%*s%s%*s%s", (int)plot->indent + 2, "", from,
                           has_room ? before : MAX(before + width + after, 1), "",
                           has_room ? middle : "", has_room ? after : 0, "", to);
}

static void name_bend(const Plot *plot, const Bend *bend) {
    const Curve *curve = plot->curve;
    g_autofree char *x = display_value(&bend->point.x, &curve->x_unit);
    g_autofree char *y = display_value(&bend->point.y, NULL);
    text_append(plot->text, "\n▲ At ", curve->x_words, " = ", x, ", ", bend->cause, NULL);
    if (bend->point.y.kind != VALUE_NUMBER) {
        text_append(plot->text, " (", y, ")", NULL);
    }
    g_string_append_c(plot->text, '.');
}

char *plot_text(const Curve *curve, unsigned rows) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    Plot plot = {.curve = curve, .text = g_string_new(""), .labels = labels};
    find_extremes(&plot);
    label_rows(&plot, rows);
    text_append(plot.text, curve->y_words, " against ", curve->x_words, NULL);
    if (curve->is_logarithmic) {
        g_string_append(plot.text, plot.is_logarithmic ? ", both" : ", which is");
        g_string_append(plot.text, " on a log scale");
    }
    g_string_append_c(plot.text, '\n');
    for (guint row = 0; row < labels->len; row++) {
        draw_row(&plot, row);
    }
    draw_axis(&plot);
    label_axis(&plot);
    for (unsigned i = 0; i < curve->bend_count; i++) {
        name_bend(&plot, &curve->bends[i]);
    }
    return g_string_free(plot.text, FALSE);
}

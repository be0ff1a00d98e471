/* Excel's codes for number formats, such as `[>=1024]0.0," TiB";0" GiB"`. */
#ifndef GRADER_INPUT_FORMAT_CODE_H
#define GRADER_INPUT_FORMAT_CODE_H

#include <stdbool.h>
#include <stddef.h>

enum { FORMAT_CODE_LONGEST = 255 /* bytes */ };

/* How one value is shown, apart from its rounding. */
typedef struct {
    bool is_date; /* or a time */
    bool is_percent;
    size_t padding;     /* digits that a whole number is filled to, as an id may be */
    unsigned thousands; /* 2 if it shows millions */
    char before[FORMAT_CODE_LONGEST + 1];
    char after[FORMAT_CODE_LONGEST + 1];
} NumberFormat;

typedef struct FormatCode FormatCode;

/* NULL if the code is too long. The caller frees both with g_free. */
FormatCode *format_code_read(const char *text);
FormatCode *format_code_built_in(size_t id);

/* NULL if the code adds nothing to such a value. */
const NumberFormat *format_code_for_number(const FormatCode *code, double number);
const NumberFormat *format_code_for_text(const FormatCode *code);

#endif

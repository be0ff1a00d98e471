/* Writing JSON with jansson. */
#ifndef GRADER_REPORT_JSON_OUT_H
#define GRADER_REPORT_JSON_OUT_H

#include <jansson.h>
#include <stdio.h>

/* A string that is safe to print; null for NULL. */
json_t *json_out_text(const char *text);
/* The same, and frees `text`. */
json_t *json_out_taken(char *text);
/* A whole number where it is one; null for NAN. */
json_t *json_out_number(double number);
/* Writes `value` and releases it. */
void json_out_write(FILE *out, json_t *value, size_t flags);

#endif

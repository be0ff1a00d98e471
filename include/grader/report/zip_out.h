/* Writing a zip file. The same members always give the same bytes. */
#ifndef GRADER_REPORT_ZIP_OUT_H
#define GRADER_REPORT_ZIP_OUT_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct ZipOut ZipOut;

ZipOut *zip_out_new(void);
void zip_out_free(ZipOut *zip);

/* The stream for a new member, valid until the next is added. Its name is UTF-8, and new. */
FILE *zip_out_add(ZipOut *zip, const char *name);
/* Writes all the members, once. False if the zip could not be made; errors in writing it are left
 * on the stream. */
bool zip_out_write(ZipOut *zip, FILE *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZipOut, zip_out_free)

#endif

/* Jupyter notebooks: their text, their code, and the outputs that were stored. Nothing is run. */
#ifndef GRADER_DOCUMENT_NOTEBOOK_H
#define GRADER_DOCUMENT_NOTEBOOK_H

#include <glib.h>

/* The text as prose.h has it. NULL, with an error, if it is no notebook. */
GString *notebook_read(const GString *bytes, GError **error);

#endif

/* Turning the documents among a class's files into text, on every core. A document is only read:
 * nothing in it is run, fetched or included. */
#ifndef GRADER_DOCUMENT_DOCUMENTS_H
#define GRADER_DOCUMENT_DOCUMENTS_H

#include "grader/input/files.h"

enum {
    DOCUMENTS_LARGEST = 64 << 20,     /* bytes of a file */
    DOCUMENTS_LONGEST_TEXT = 1 << 20, /* bytes */
};

/* Gives each of the InputFiles that is a document its `text`, or else a `refusal`. One that has
 * only pictures becomes a FILE_PICTURE. `progress` is called on the caller's thread. Gives the
 * number of texts that were added to the cache. */
size_t documents_convert(const GPtrArray *files,
                         void (*progress)(const char *what, size_t done, size_t all));

#endif

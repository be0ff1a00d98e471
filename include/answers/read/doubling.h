/* An answer that gives two equal parts, and leaves it to the reader to add them. */
#ifndef ANSWERS_READ_DOUBLING_H
#define ANSWERS_READ_DOUBLING_H

#include "answers/passage/parts.h"

/* Whether the number at `span` may be one of two: "80 KiB for K, and the same for V", "80 KiB each
 * for K and V", or "K: 80 KiB, V: 80 KiB". */
bool doubling_is_said(const Passage *passage, Span span);

#endif

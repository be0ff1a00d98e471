/* An OpenDocument text, reduced to the few elements that every pandoc reads. pandoc leaves out any
 * other, with its text, and does not say so. */
#ifndef GRADER_DOCUMENT_OPEN_DOCUMENT_H
#define GRADER_DOCUMENT_OPEN_DOCUMENT_H

#include "grader/input/archive.h"

/* Bytes of MathML in one document. A formula past them is taken for a picture. */
enum { OPEN_DOCUMENT_MOST_MATH = 1 << 20 };

/* Rewrites `content`, the content.xml of `archive`. Fields, controls, shapes and formulas become
 * their text, what is not shown is removed, and a picture becomes PROSE_PICTURE. False if its tags
 * do not pair up. */
bool open_document_simplify(GString *content, Archive *archive);

#endif

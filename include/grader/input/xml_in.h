/* The XML inside a workbook, as a stream of events. Names come without their prefixes. */
#ifndef GRADER_INPUT_XML_IN_H
#define GRADER_INPUT_XML_IN_H

#include "grader/input/archive.h"

#include <string.h>

enum {
    XML_IN_LARGEST = ARCHIVE_LARGEST_MEMBER, /* bytes, of all the parts that are read */
    XML_IN_MOST_ATTRIBUTES = 100,            /* of an element; also of namespaces in force */
    XML_IN_MOST_NAMES = 10000, /* different ones, in a part; libxml2 slows down with many */
};

typedef struct XmlElement XmlElement;

/* `close` and `text` may be NULL. */
typedef struct {
    void (*open)(void *context, const char *name, XmlElement *element);
    void (*close)(void *context, const char *name);
    void (*text)(void *context, const char *text, size_t length);
} XmlHandler;

/* An archive of XML parts. */
typedef struct {
    Archive *archive;
    size_t unpacked; /* so far */
} XmlPackage;

bool xml_in_exists(const XmlPackage *package, const char *part);
/* False, with an error, if the part is missing, malformed or past a limit. A document type, and so
 * any entity of its own, is refused. */
bool xml_in_read(XmlPackage *package, const char *part, const XmlHandler *handler, void *context,
                 GError **error);

/* An attribute's value, valid until another is asked for; empty if there is none. */
const char *xml_in_attribute(XmlElement *element, const char *name);
/* The same as a whole number, cut to at most INT32_MAX; `otherwise` if it is none. */
size_t xml_in_count(XmlElement *element, const char *name, size_t otherwise);
/* Whether any attribute of this name, whatever its prefix, has this value. */
bool xml_in_has(const XmlElement *element, const char *name, const char *value);

static inline bool xml_in_is(const char *name, const char *wanted) {
    return name[0] == wanted[0] && strcmp(name, wanted) == 0;
}

#endif

/* libzip and libxml2, each loaded when it is first called. They bring eight more libraries with
 * them, which would add half again to the start of every command, and only grading needs them. */
#ifndef GRADER_INPUT_LIBRARIES_H
#define GRADER_INPUT_LIBRARIES_H

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <zip.h>

// clang-format off
#define LIBZIP_FUNCTIONS(EACH) \
    EACH(zip_close) EACH(zip_discard) EACH(zip_error_code_zip) EACH(zip_error_set) \
    EACH(zip_error_to_data) EACH(zip_fclose) EACH(zip_file_add) \
    EACH(zip_file_set_external_attributes) EACH(zip_file_set_mtime) EACH(zip_fopen_index) \
    EACH(zip_fread) EACH(zip_get_error) EACH(zip_get_name) EACH(zip_get_num_entries) \
    EACH(zip_name_locate) EACH(zip_open_from_source) EACH(zip_set_file_compression) \
    EACH(zip_source_buffer) EACH(zip_source_buffer_create) EACH(zip_source_close) \
    EACH(zip_source_free) EACH(zip_source_function_create) EACH(zip_source_keep) \
    EACH(zip_source_open) EACH(zip_source_read) EACH(zip_source_seek_compute_offset) \
    EACH(zip_stat_index)

#define LIBXML_FUNCTIONS(EACH) \
    EACH(htmlEntityLookup) EACH(xmlCreateIOParserCtxt) EACH(xmlCtxtUseOptions) EACH(xmlDictSize) \
    EACH(xmlFreeDoc) EACH(xmlFreeParserCtxt) EACH(xmlParseDocument) EACH(xmlSetGenericErrorFunc) \
    EACH(xmlStopParser)
// clang-format on

#define LIBRARY_MEMBER(function) __typeof__(function) *(function);

typedef struct {
    LIBZIP_FUNCTIONS(LIBRARY_MEMBER)
} Libzip;

typedef struct {
    LIBXML_FUNCTIONS(LIBRARY_MEMBER)
} Libxml;

/* The program ends, with the reason, if the library is not installed. */
const Libzip *libzip(void);
const Libxml *libxml(void);

#endif

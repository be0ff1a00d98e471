/* A write-up's text, cut into the blocks that it is made of. */
#ifndef GRADER_OUTLINE_BLOCKS_H
#define GRADER_OUTLINE_BLOCKS_H

#include "grader/input/prose.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    BLOCK_LINE, /* of a paragraph, an item of a list, or a notebook's output */
    BLOCK_HEADING,
    BLOCK_CELL, /* one line of a table's cell */
    BLOCK_CODE, /* one line of a notebook's code */
} BlockKind;

typedef struct {
    const char *text;    /* valid UTF-8, trimmed and never empty */
    const char *heading; /* of a cell: see TextCell */
    uint32_t line;
    uint32_t page; /* or notebook's cell, counted from 1 */
    uint8_t kind;  /* a BlockKind */
    uint8_t level; /* of a heading; else 0 */
    uint8_t indent;
    bool starts_row;
    bool is_wrapped; /* it goes on with the sentence of the line before */
} Block;

typedef struct {
    GArray *list; /* Blocks, in the order in which they are read */
    GStringChunk *strings;
} Blocks;

/* Cuts text in the notation of prose.h. */
Blocks blocks_read(const GString *text, ProseLines lines);
void blocks_clear(Blocks *blocks);

static inline const Block *blocks_at(const Blocks *blocks, guint index) {
    return &g_array_index(blocks->list, Block, index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Blocks, blocks_clear)

#endif

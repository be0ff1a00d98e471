#include "answers/base/pool.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

enum { SMALLEST_BLOCK = 2 << 10, ALIGNMENT = sizeof(uint64_t) };

typedef struct Block {
    struct Block *earlier;
    char bytes[];
} Block;

struct Pool {
    Block *latest;
    char *next; /* the part of that block which is still free */
    size_t room;
    size_t total; /* of all blocks */
};

Pool *pool_new(void) {
    return g_new0(Pool, 1);
}

void pool_free(Pool *pool) {
    for (Block *block = pool->latest; block != NULL;) {
        Block *earlier = block->earlier;
        g_free(block);
        block = earlier;
    }
    g_free(pool);
}

/* Each block adds half again, so there are few, and little is left unused. */
static void grow(Pool *pool, size_t least) {
    const size_t size = MAX(least, MAX(SMALLEST_BLOCK, pool->total / 2));
    Block *block = g_malloc(sizeof *block + size);
    block->earlier = pool->latest;
    *pool = (Pool){block, block->bytes, size, pool->total + size};
}

void *pool_take(Pool *pool, size_t size) {
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > pool->room || pool->latest == NULL) {
        grow(pool, size);
    }
    pool->room -= size;
    pool->next += size;
    return pool->next - size;
}

void *pool_copy(Pool *pool, const void *bytes, size_t size) {
    return memcpy(pool_take(pool, size), bytes, size);
}

char *pool_copy_text(Pool *pool, const char *text, size_t length) {
    char *copy = memcpy(pool_take(pool, length + 1), text, length);
    copy[length] = '\0';
    return copy;
}

/* Memory that is handed out in many small pieces, and freed all at once. */
#ifndef ANSWERS_BASE_POOL_H
#define ANSWERS_BASE_POOL_H

#include <stddef.h>

typedef struct Pool Pool;

Pool *pool_new(void);
void pool_free(Pool *pool);

/* `size` bytes, not cleared, that last as long as the pool. */
void *pool_take(Pool *pool, size_t size);
/* A copy of `size` bytes. */
void *pool_copy(Pool *pool, const void *bytes, size_t size);
/* A copy of `length` bytes of text, with a zero byte after them. */
char *pool_copy_text(Pool *pool, const char *text, size_t length);

#endif

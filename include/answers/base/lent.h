/* Putting what is const into GLib's containers. */
#ifndef ANSWERS_BASE_LENT_H
#define ANSWERS_BASE_LENT_H

#include <glib.h>
#include <stdint.h>

/* GLib's arrays, tables and queues hold only pointers that are not const. This is for one that
 * neither frees nor changes what it holds; take it out again as a pointer to const. */
static inline gpointer lent(gconstpointer item) {
    return (gpointer)(uintptr_t)item;
}

#endif

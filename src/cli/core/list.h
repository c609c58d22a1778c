/* Dynamic arrays. MS_ARRAY is unavailable, since the CLI uses only the library's public headers. */
#pragma once

#include <stddef.h>

/* A dynamic array of `type`. Zero-initialize it, and release `items` with free(). */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }

/* Appends an item to `list`. Prints an error and evaluates to false if allocation fails. */
#define APPEND(list, ...)                                                                          \
    (reserve_item(&(list)->items, (list)->count, sizeof *(list)->items) &&                         \
     ((list)->items[(list)->count++] = (__VA_ARGS__), true))

/* Reserves capacity for `count` + 1 items in the array whose pointer is at `items_address`. */
[[nodiscard]] bool reserve_item(void *items_address, size_t count, size_t item_size);

typedef LIST_OF(const char *) string_list;

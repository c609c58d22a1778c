#include "core/list.h"

#include "core/messages.h"
#include <stdlib.h>
#include <string.h>

bool reserve_item(void *items_address, size_t count, size_t item_size) {
    /* The capacity doubles, so an array is full only when its count is 0 or a power of two. */
    if (count & (count - 1)) return true;
    void *items;
    memcpy(&items, items_address, sizeof items);
    if (!(items = reallocarray(items, 2 * count + 1, item_size))) return fail_out_of_memory();
    memcpy(items_address, &items, sizeof items);
    return true;
}

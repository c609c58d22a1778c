/* Iterates over the comma-separated value of --wall, --open or --cost. */
#pragma once

#include "io/span.h"

/* Stores the first item of `*list` in `*item`, and advances `*list` past it. Returns false if
 * `*list` is nullptr, which it is after the last item. */
static inline bool ms_next_option_item(const char **list, struct ms_span *item) {
    if (!*list) return false;
    *item = (struct ms_span){*list, strcspn(*list, ",")};
    *list = item->text[item->size] ? *list + item->size + 1 : nullptr;
    return true;
}

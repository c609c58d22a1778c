#include "solve/core/explored.h"

/* With thin walls, maze cells have odd bitmap coordinates. */
constexpr uint64_t ODD_COLUMNS = 0xAAAAAAAAAAAAAAAAU;

uint64_t *ms_make_explored_bitmap(const struct ms_maze *maze, const uint8_t *bytes, uint8_t mask,
                                  bool expected) {
    struct ms_bitmap explored;
    if (!ms_bitmap_init(&explored, maze->open.rows, maze->open.cols)) return nullptr;
    for (size_t i = 0; i < 64 * ms_bitmap_get_word_count(&explored); i++)
        explored.words[i / 64] |= (uint64_t)(!(bytes[i] & mask) != expected) << i % 64;
    /* With thin walls, a passage is explored if the cells at both of its ends are. */
    for (int32_t row = 1; maze->has_thin_walls && row < explored.rows; row += 2) {
        uint64_t *words = ms_bitmap_get_row(&explored, row), *below = words + explored.stride,
                 carry = 0;
        for (size_t i = 0; i < explored.stride; i++) {
            const uint64_t cells = words[i] & ODD_COLUMNS;
            words[i] = cells |
                       ((cells << 1 | carry) & cells >> 1 & ms_bitmap_get_row(&maze->open, row)[i]);
            below[i] =
                cells & below[i + explored.stride] & ms_bitmap_get_row(&maze->open, row + 1)[i];
            carry = cells >> 63;
        }
    }
    return explored.words;
}

#include "maze/route.h"

#include <string.h>

/* Uses arithmetic instead of a table, so that the loop in ms_route_reverse() vectorizes. */
static char get_opposite_letter(char letter) {
    return (char)(letter ^ (letter == 'U' || letter == 'D' ? 'U' ^ 'D' : 'L' ^ 'R'));
}

void ms_route_reverse_move_order(char *moves, size_t count) {
    size_t i = 0;
    for (uint64_t blocks[2]; i + 8 <= count / 2; i += 8) {
        memcpy(&blocks[0], moves + i, 8);
        memcpy(&blocks[1], moves + count - 8 - i, 8);
        memcpy(moves + i, &(uint64_t){__builtin_bswap64(blocks[1])}, 8);
        memcpy(moves + count - 8 - i, &(uint64_t){__builtin_bswap64(blocks[0])}, 8);
    }
    for (; i < count / 2; i++) {
        char first = moves[i];
        moves[i] = moves[count - 1 - i];
        moves[count - 1 - i] = first;
    }
}

void ms_route_reverse(char *moves, size_t count) {
    ms_route_reverse_move_order(moves, count);
    for (size_t i = 0; i < count; i++)
        moves[i] = get_opposite_letter(moves[i]);
}

int64_t ms_route_count_turns(const char *moves, size_t count) {
    constexpr size_t BATCH_SIZE = 240; /* a batch's count fits in a byte, which vectorizes well */
    int64_t turn_count = 0;
    for (size_t first = 1; first < count; first += BATCH_SIZE) {
        uint8_t batch_count = 0;
        for (size_t i = first; i < MS_MIN(first + BATCH_SIZE, count); i++)
            batch_count = (uint8_t)(batch_count + (moves[i] != moves[i - 1]));
        turn_count += batch_count;
    }
    return turn_count;
}

bool ms_route_erase_loops(const struct ms_maze *maze, char *moves, size_t *count) {
    MS_AUTO_BITMAP struct ms_bitmap on_route = {};
    if (!ms_bitmap_init(&on_route, maze->open.rows, maze->open.cols)) return false;
    size_t index = ms_maze_get_bit_index(maze, maze->start), kept_count = 0;
    ms_set_bit(on_route.words, index);
    for (size_t i = 0; i < *count; i++) {
        size_t next = index + ms_maze_get_index_delta(maze, ms_letter_to_direction(moves[i]));
        if (ms_get_bit(on_route.words, next)) {
            while (index != next) {
                ms_clear_bit(on_route.words, index);
                index -= ms_maze_get_index_delta(maze, ms_letter_to_direction(moves[--kept_count]));
            }
        } else {
            moves[kept_count++] = moves[i];
            ms_set_bit(on_route.words, index = next);
        }
    }
    *count = kept_count;
    return true;
}

/* Whether all eight letters at `moves` equal `letter`. */
static bool is_straight_block(const char *moves, char letter) {
    uint64_t block;
    memcpy(&block, moves, sizeof block);
    return block == (uint8_t)letter * 0x0101010101010101U;
}

bool ms_route_to_bitmap(const struct ms_maze *maze, const char *moves, struct ms_bitmap *bitmap) {
    if (!ms_bitmap_init(bitmap, maze->open.rows, maze->open.cols)) return false;
    uint64_t *words = bitmap->words;
    size_t steps[4], index = ms_maze_get_bit_index(maze, maze->start), count = strlen(moves);
    for (unsigned direction = 0; direction < 4; direction++)
        steps[direction] = ms_bitmap_get_index_delta(bitmap, direction);
    ms_set_bit(words, index);
    for (size_t i = 0; i < count;) {
        enum ms_direction direction = ms_letter_to_direction(moves[i]);
        /* Long horizontal runs are filled a word at a time. */
        size_t run_length = 0;
        while (direction >= MS_LEFT && i + run_length + 8 <= count &&
               is_straight_block(moves + i + run_length, moves[i]))
            run_length += 8;
        if (run_length) {
            size_t length = run_length << maze->has_thin_walls;
            ms_bits_fill(words, direction == MS_LEFT ? index - length : index + 1, length);
            index += length * steps[direction];
            i += run_length;
            continue;
        }
        for (size_t end = MS_MIN(i + 8, count); i < end; i++) {
            size_t step = steps[ms_letter_to_direction(moves[i])];
            if (maze->has_thin_walls) ms_set_bit(words, index += step);
            index += step;
            /* The cell after the first letter of a diagonal move is not on the route. */
            if (!MS_UNLIKELY(moves[i] == 'u' || moves[i] == 'd')) ms_set_bit(words, index);
        }
    }
    return true;
}

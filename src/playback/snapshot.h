/* The display state of a run at one instant, stored as a few arrays ("layers") of 32-bit values so
 * that any change can be recorded as a layer, an index and a delta. The HTML player gets these
 * constants from print/html/constants.c. */
#pragma once

#include "maze/heading.h"
#include <mazesolve/stage.h>

enum ms_layer {
    MS_LAYER_ATTRIBUTES, /* per cell, in row-major order: the MS_ATTRIBUTE_ bit fields */
    MS_LAYER_TEXTS,      /* per cell: an index into `ms_snapshot.texts` */
    MS_LAYER_RECORDS,    /* per solver record, oldest first: the MS_RECORD_FIELD_ bit fields */
    MS_LAYER_COUNTERS,   /* indexed by `enum ms_counter` */
    MS_LAYER_COUNT
};

constexpr uint32_t MS_ATTRIBUTE_STATE = 0x7; /* an `enum ms_cell_state` */
constexpr uint32_t MS_ATTRIBUTE_ENTRY_HEADING = 0x38;
constexpr uint32_t MS_ATTRIBUTE_HAS_RECORD = 0x40;
constexpr uint32_t MS_ATTRIBUTE_HAS_CRASH = 0x80;
constexpr uint32_t MS_ATTRIBUTE_WALLS = 0xF00;   /* annotated walls, a bit for each direction */
constexpr uint32_t MS_ATTRIBUTE_COLOR = 0x1F000; /* 0, or 1 + an index into ms_annotation_colors */

/* Either heading may be MS_NO_HEADING. */
constexpr uint32_t MS_RECORD_FIELD_EXIT_HEADING = 0xF;
constexpr uint32_t MS_RECORD_FIELD_ENTRY_HEADING = 0xF0;
constexpr uint32_t MS_RECORD_FIELD_CELL = 0xFFFFFF00; /* a row-major cell index */

enum ms_counter {
    MS_COUNTER_ROBOT_CELL, /* a row-major cell index */
    MS_COUNTER_ROBOT_HEADING,
    MS_COUNTER_STEPS,
    MS_COUNTER_BACKTRACKS,
    MS_COUNTER_VISITED,
    MS_COUNTER_STORED,
    MS_COUNTER_EXPANDED,
    MS_COUNTER_CRASHES,
    MS_COUNTER_REPLAYED, /* records read back from the previous run */
    MS_COUNTER_COUNT
};

/* The color arguments of the mms `setColor` command. */
#define MS_ANNOTATION_COLOR_LETTERS "kbacgorwyBCAGORVY"

/* A light tint of the mms color for each of those letters, as 0xRRGGBB. */
static const unsigned ms_annotation_colors[sizeof MS_ANNOTATION_COLOR_LETTERS - 1] = {
    0x8C8C8C, 0xA9BEFF, 0xD4D4D4, 0xB0F2F2, 0xB2EDA8, 0xFFD2A1, 0xFFB0B0, 0xF4F4F4, 0xFFF59E,
    0x8A94E0, 0x7CC4C4, 0xAAAAAA, 0x7FBF7F, 0xD9A066, 0xD98585, 0xC49BE0, 0xCFC76B};

/* The argument of the mms `setText` command, truncated to 10 characters as in mms. */
struct ms_annotation_text {
    char text[11];
};

struct ms_snapshot {
    const struct ms_maze *maze;
    uint32_t *layers[MS_LAYER_COUNT];
    const struct ms_annotation_text *texts; /* the distinct text annotations; index 0 is empty */
};

/* Extracts the bit field of `word` that `mask` selects. */
MS_INLINE uint32_t ms_unpack_field(uint32_t word, uint32_t mask) {
    return (word & mask) >> ms_find_lowest_bit(mask);
}

/* Shifts `value` into the bit field that `mask` selects. */
MS_INLINE uint32_t ms_pack_field(uint32_t value, uint32_t mask) {
    return value << ms_find_lowest_bit(mask);
}

/* Converts a row-major `cell_index` to a position. */
MS_INLINE struct ms_pos ms_snapshot_get_position(const struct ms_snapshot *snapshot,
                                                 size_t cell_index) {
    const size_t cols = (size_t)snapshot->maze->cols;
    return (struct ms_pos){(int32_t)(cell_index / cols), (int32_t)(cell_index % cols)};
}

MS_INLINE struct ms_pos ms_snapshot_get_robot_cell(const struct ms_snapshot *snapshot) {
    return ms_snapshot_get_position(snapshot,
                                    snapshot->layers[MS_LAYER_COUNTERS][MS_COUNTER_ROBOT_CELL]);
}

/* Returns the bit field `mask`, an MS_ATTRIBUTE_ constant, of `cell`. */
MS_INLINE uint32_t ms_snapshot_get_attribute(const struct ms_snapshot *snapshot, struct ms_pos cell,
                                             uint32_t mask) {
    return ms_unpack_field(
        snapshot->layers[MS_LAYER_ATTRIBUTES][ms_maze_get_cell_index(snapshot->maze, cell)], mask);
}

MS_INLINE const struct ms_annotation_text *ms_snapshot_get_text(const struct ms_snapshot *snapshot,
                                                                struct ms_pos cell) {
    return &snapshot->texts[snapshot->layers[MS_LAYER_TEXTS]
                                            [ms_maze_get_cell_index(snapshot->maze, cell)]];
}

/* Returns the cell from which the route enters `cell`. */
MS_INLINE struct ms_pos ms_snapshot_get_predecessor(const struct ms_snapshot *snapshot,
                                                    struct ms_pos cell) {
    constexpr unsigned HALF_TURN = 4;
    return ms_move_along_heading(
        cell, ms_snapshot_get_attribute(snapshot, cell, MS_ATTRIBUTE_ENTRY_HEADING) ^ HALF_TURN);
}

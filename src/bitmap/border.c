#include "bitmap/border.h"

#include "bitmap/flood_fill.h"

/* A border is classified as a wall if the count and width of its gaps are within these limits. The
 * limits grow with the perimeter, since a large maze may have more entrances and wider
 * corridors. */
constexpr size_t BASE_MAX_GAP_COUNT = 4;
constexpr size_t PERIMETER_PER_EXTRA_GAP = 64;
constexpr size_t BASE_MAX_GAP_WIDTH = 3;
constexpr size_t MIN_PERIMETER_TO_GAP_RATIO = 12;
constexpr size_t MIN_PERIMETER_TO_OPEN_RATIO = 4;

/* Inversion is not detected in a bitmap with fewer rows or columns than this. */
constexpr int32_t MIN_INVERTED_SIZE = 5;
constexpr size_t MAX_INVERTED_GAP_COUNT = 2; /* an entrance and an exit */

/* The state of a clockwise scan along the border, from its top left corner. */
struct border_scan {
    const struct ms_bitmap *bitmap;
    size_t max_gap_count; /* the scan stops when `gap_count` exceeds this */
    bool starts_at_wall;
    size_t open_count; /* the total width of all gaps */
    size_t max_width;
    size_t first_width;      /* the width of the gap at which the scan started, or 0 */
    size_t width, min_index; /* the width and the minimum bit index of the current gap */
    size_t gap_count;
    size_t gaps[3]; /* the minimum bit index of each gap; the last element is scratch space */
};

static void finish_gap(struct border_scan *scan) {
    scan->max_width = MS_MAX(scan->max_width, scan->width);
    scan->open_count += scan->width;
    scan->gaps[MS_MIN(scan->gap_count, 2U)] = scan->min_index;
    scan->gap_count++;
    scan->width = 0;
}

/* Scans `count` bits in `direction` from `index`, and returns the index after the last. */
static size_t scan_side(struct border_scan *scan, size_t index, enum ms_direction direction,
                        int32_t count, unsigned gap_value) {
    const uint64_t *words = scan->bitmap->words;
    const size_t step = ms_bitmap_get_index_delta(scan->bitmap, direction);
    for (count *= scan->gap_count <= scan->max_gap_count; count > 0; count--, index += step) {
        if (MS_UNLIKELY(ms_get_bit(words, index) == gap_value)) {
            scan->min_index = scan->width++ ? MS_MIN(scan->min_index, index) : index;
        } else if (MS_UNLIKELY(scan->width)) {
            if (!scan->gap_count && !scan->starts_at_wall) scan->first_width = scan->width;
            finish_gap(scan);
            if (scan->gap_count > scan->max_gap_count) break;
        }
    }
    return index;
}

static struct border_scan scan_border(const struct ms_bitmap *bitmap, struct ms_box box,
                                      unsigned gap_value, size_t max_gap_count) {
    size_t index = ms_bitmap_get_index(bitmap, box.top, box.left);
    struct border_scan scan = {.bitmap = bitmap,
                               .max_gap_count = max_gap_count,
                               .starts_at_wall = ms_get_bit(bitmap->words, index) != gap_value};
    index = scan_side(&scan, index, MS_RIGHT, box.cols - 1, gap_value);
    index = scan_side(&scan, index, MS_DOWN, box.rows - 1, gap_value);
    index = scan_side(&scan, index, MS_LEFT, box.cols - 1, gap_value);
    scan_side(&scan, index, MS_UP, box.rows - 1, gap_value);
    if (scan.width && scan.first_width) { /* one gap spans the top left corner */
        scan.open_count += scan.width;
        scan.max_width = MS_MAX(scan.max_width, scan.width + scan.first_width);
    } else if (scan.width) {
        finish_gap(&scan);
    }
    return scan;
}

/* A fast path for the common case of a border with no gap. */
static bool is_border_closed(const struct ms_bitmap *open, struct ms_box box) {
    const size_t left = (size_t)box.left, end = left + (size_t)box.cols;
    if (ms_bits_find(ms_bitmap_get_row(open, box.top), left, end, true) < end ||
        ms_bits_find(ms_bitmap_get_row(open, box.top + box.rows - 1), left, end, true) < end)
        return false;
    unsigned gaps = 0;
    for (int32_t row = box.top; row < box.top + box.rows; row++)
        gaps |= ms_get_bit(ms_bitmap_get_row(open, row), left) |
                ms_get_bit(ms_bitmap_get_row(open, row), end - 1);
    return !gaps;
}

static bool has_few_narrow_gaps(const struct border_scan *scan, size_t perimeter) {
    return scan->gap_count <= scan->max_gap_count &&
           scan->open_count <= perimeter / MIN_PERIMETER_TO_OPEN_RATIO &&
           scan->max_width <= MS_MAX(BASE_MAX_GAP_WIDTH, perimeter / MIN_PERIMETER_TO_GAP_RATIO);
}

struct ms_border_info ms_analyze_border(const struct ms_bitmap *open, struct ms_box box) {
    if (box.rows < 3 || box.cols < 3) return (struct ms_border_info){};
    if (is_border_closed(open, box))
        return (struct ms_border_info){.is_wall = true, .is_bottom_closed = true};
    size_t perimeter = 2 * (size_t)(box.rows + box.cols - 2);
    struct border_scan scan =
        scan_border(open, box, 1, BASE_MAX_GAP_COUNT + perimeter / PERIMETER_PER_EXTRA_GAP);
    size_t bottom = ms_bitmap_get_index(open, box.top + box.rows - 1, box.left);
    size_t end = bottom + (size_t)box.cols;
    struct ms_border_info border = {
        .is_wall = has_few_narrow_gaps(&scan, perimeter),
        .is_bottom_closed = ms_bits_find(open->words, bottom, end, true) == end,
        .gap_count = scan.gap_count,
        .max_gap_width = scan.max_width,
    };
    bool is_swapped = scan.gap_count > 1 && scan.gaps[0] > scan.gaps[1];
    for (size_t i = 0; i < MS_MIN(scan.gap_count, 2U); i++)
        border.gaps[i] = ms_bitmap_get_pos(open, scan.gaps[i ^ is_swapped]);
    return border;
}

/* Whether any 2x2 block of `bitmap` is all set or all clear. */
static bool has_uniform_block(const struct ms_bitmap *bitmap) {
    for (int32_t row = 0; row + 1 < bitmap->rows; row++) {
        const uint64_t *above = ms_bitmap_get_row(bitmap, row), *below = above + bitmap->stride;
        for (size_t col = 0; col + 1 < (size_t)bitmap->cols; col += 64) {
            uint64_t corner = above[col / 64];
            uint64_t mixed = (corner ^ ms_bits_load_word(above, col + 1)) |
                             (corner ^ below[col / 64]) |
                             (corner ^ ms_bits_load_word(below, col + 1));
            if (~mixed & ms_make_low_mask((size_t)bitmap->cols - 1 - col)) return true;
        }
    }
    return false;
}

bool ms_detect_inverted_maze(const struct ms_bitmap *open, bool *is_inverted) {
    *is_inverted = false;
    if (open->rows < MIN_INVERTED_SIZE || open->cols < MIN_INVERTED_SIZE) return true;
    struct border_scan border =
        scan_border(open, (struct ms_box){0, 0, open->rows, open->cols}, 0, MAX_INVERTED_GAP_COUNT);
    if (border.gap_count > MAX_INVERTED_GAP_COUNT || border.max_width > BASE_MAX_GAP_WIDTH ||
        has_uniform_block(open))
        return true;

    MS_AUTO_BITMAP struct ms_bitmap walls = {};
    if (!ms_bitmap_copy(&walls, open)) return false;
    ms_bitmap_invert(&walls);
    int64_t wall_count = (int64_t)ms_bitmap_count_set_bits(&walls);
    int64_t connected_count = ms_flood_clear(&walls, ms_bits_find(walls.words, 0, SIZE_MAX, true));
    *is_inverted = connected_count == wall_count;
    return connected_count >= 0;
}

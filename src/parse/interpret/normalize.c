/* Reduces a grid of symbols to the cells of its maze: merges spaced or doubled characters into one
 * symbol each, crops indentation, trailing spaces and labels, and pads rows that were trimmed. */
#include "bitmap/border.h"
#include "parse/interpret/conventions.h"
#include "parse/interpret/passes.h"
#include "parse/tokenize/tokenizer.h"

/* A marker outside the wall belongs to a gap that is at most two cells away. */
constexpr int64_t MAX_SQUARED_LABEL_DISTANCE = 4;
/* Lower bounds for treating a margin as indentation rather than as a corridor. */
constexpr int32_t MIN_INDENT_WIDTH = 2;
constexpr int32_t MIN_INDENTED_ROWS = 3;

/* Overwrites `mask` with the cells that are not spaces, and returns their bounding box. */
static struct ms_box find_content_box(const struct ms_grid_builder *grid,
                                      const struct ms_bitmap *mask) {
    ms_grid_builder_select_except(grid, ' ', mask);
    return ms_bitmap_compute_bounds(mask);
}

/* Returns the first common symbol that is not a space, or 0. */
static ms_symbol get_visible_common_symbol(const struct ms_grid_builder *grid) {
    return grid->common[grid->common[0] == ' '];
}

/* A horizontal run of rare symbols outside the outer wall. Arrows and punctuation count toward
 * `length` only. */
struct label {
    size_t length, letter_count, other_count;
    enum ms_role role; /* the marker role of the label's first letter */
};

/* Scans the label that starts at `first`, in a list that ends at `end`. Its length is 0 if `first`
 * is a space or inside `box`. */
static struct label scan_label(const struct ms_rare_symbol *first, const struct ms_rare_symbol *end,
                               struct ms_box box) {
    struct label label = {};
    for (const struct ms_rare_symbol *rare = first; rare < end; rare++) {
        const bool is_adjacent =
            rare == first || ms_pos_equals(ms_get_neighbor(rare[-1].pos, MS_RIGHT), rare->pos);
        if (!is_adjacent || rare->symbol == ' ' || ms_box_contains(box, rare->pos)) break;
        label.length++;
        if (ms_is_code_point_in_set(rare->symbol, "-=<>^v|:()←↑→↓")) continue;
        if (!ms_is_letter(rare->symbol))
            label.other_count++;
        else if (!label.letter_count++)
            label.role = ms_get_marker_role(rare->symbol);
    }
    return label;
}

/* True if everything outside `box` is a word, an arrow, or a marker beside a gap in `border`.
 * Anything else means that `box` is only an obstacle in a larger maze. If true, also sets
 * `*starts_at_last_gap` to whether a start label is nearer to the second gap. */
static bool parse_labels(const struct ms_grid_builder *grid, struct ms_box box,
                         const struct ms_border_info *border, bool *starts_at_last_gap) {
    const struct ms_rare_symbol *rare = grid->rare_symbols.items,
                                *end = rare + grid->rare_symbols.count;
    bool is_start_nearer_last = false;
    while (rare < end) {
        const struct label label = scan_label(rare, end, box);
        const size_t symbol_count = label.letter_count + label.other_count;
        if (symbol_count) {
            const int64_t to_first =
                              ms_compute_squared_goal_distance(rare->pos, &border->gaps[0], 1),
                          to_last =
                              ms_compute_squared_goal_distance(rare->pos, &border->gaps[1], 1);
            const bool is_word = label.letter_count > 2 || (label.letter_count == 2 && !label.role);
            const bool points_to_gap =
                MS_MIN(to_first, to_last) <= MAX_SQUARED_LABEL_DISTANCE || label.length > 1;
            const bool is_gap_marker = border->gap_count == 2 && symbol_count == 1 && points_to_gap;
            if (!is_word && !is_gap_marker) return false;
            if (label.role == MS_START) is_start_nearer_last = to_last < to_first;
        }
        rare += MS_MAX(label.length, 1U);
    }
    *starts_at_last_gap = is_start_nearer_last && border->gap_count == 2;
    return true;
}

/* Returns true and sets `*box` if the grid has an outer wall with only spaces and labels around it.
 * `scratch` is a bitmap of the grid's size. */
static bool find_outer_wall(struct ms_interpretation *interpretation,
                            const struct ms_bitmap *scratch, struct ms_box *box) {
    const struct ms_grid_builder *grid = interpretation->grid;
    const ms_symbol wall = get_visible_common_symbol(grid),
                    other = grid->common[wall == grid->common[0]];
    const bool has_visible_floor = other ? other != ' ' : ms_is_code_point_in_set(wall, "0.");
    if (!wall || has_visible_floor || ms_is_code_point_in_set(wall, interpretation->options->open))
        return false;
    ms_grid_builder_select_except(grid, wall, scratch);
    ms_bitmap_invert(scratch);
    const struct ms_box wall_box = ms_bitmap_compute_bounds(scratch);
    ms_bitmap_invert(scratch);
    const struct ms_border_info border = ms_analyze_border(scratch, wall_box);
    if (!border.is_wall ||
        !parse_labels(grid, wall_box, &border, &interpretation->starts_at_last_gap))
        return false;
    *box = wall_box;
    return true;
}

/* Sets `*has_inner_spaces` if a row has a space between two cells of `content`, so that spaces are
 * floor. Otherwise fails unless every row fills `box`. */
static enum ms_status check_complete_rows(const struct ms_grid_builder *grid,
                                          const struct ms_bitmap *content, struct ms_box box,
                                          bool *has_inner_spaces, struct ms_error *error) {
    const size_t left = (size_t)box.left, right = left + (size_t)box.cols;
    const size_t field_size = grid->separator ? 2 : 1;
    struct ms_source_location first_missing = {};
    for (int32_t row = box.top; row < box.top + box.rows; row++) {
        const uint64_t *bits = ms_bitmap_get_row(content, row);
        const size_t run_start = ms_bits_find(bits, left, right, true),
                     run_end = ms_bits_find(bits, run_start, right, false);
        *has_inner_spaces = ms_bits_find(bits, run_end, right, true) < right;
        if (*has_inner_spaces) return MS_OK;
        if (!first_missing.line && (run_start > left || run_end < right))
            first_missing =
                (struct ms_source_location){ms_grid_builder_get_row_info(grid, row).first_line,
                                            (run_start > left ? left : run_end) * field_size + 1};
    }
    if (!first_missing.line) return MS_OK;
    return ms_fail_at(error, first_missing, "a symbol is missing here: the longest row has %d",
                      box.cols);
}

/* True if every row starts with spaces, and at least half of them have `content` at the left edge
 * of its bounding `box`. */
static bool may_be_indented(const struct ms_grid_builder *grid, const struct ms_bitmap *content,
                            struct ms_box box) {
    if (grid->separator || box.left < MIN_INDENT_WIDTH) return false;
    int32_t aligned_count = 0;
    for (int32_t row = 0; row < grid->rows; row++)
        aligned_count += ms_bitmap_get(content, row, box.left);
    return aligned_count >= MIN_INDENTED_ROWS && 2 * aligned_count >= grid->rows;
}

/* Shrinks `*box`, initially the whole grid, to the maze. */
static enum ms_status find_maze_box(struct ms_interpretation *interpretation, struct ms_box *box,
                                    struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    const struct ms_read_options *options = interpretation->options;
    const struct ms_metadata *metadata = &interpretation->metadata;
    MS_AUTO_BITMAP struct ms_bitmap mask = {};
    if (!ms_bitmap_init(&mask, grid->rows, grid->cols)) return ms_fail_out_of_memory(error);
    if (find_outer_wall(interpretation, &mask, box)) return MS_OK;
    const struct ms_box content = find_content_box(grid, &mask);
    const bool is_space_declared =
        ms_is_code_point_in_set(' ', options->open) || metadata->is_solved;
    const bool is_space_implied =
        ms_is_code_point_in_set(get_visible_common_symbol(grid), options->wall) &&
        ms_is_common_symbol(grid, ' ');
    bool is_space_floor = is_space_declared || is_space_implied || !ms_has_floor_symbol(grid);
    if (!is_space_floor) MS_TRY(check_complete_rows(grid, &mask, content, &is_space_floor, error));
    if (!is_space_floor ||
        ms_metadata_declares_size(metadata, (struct ms_pos){content.rows, content.cols})) {
        *box = content;
        return MS_OK;
    }
    if (ms_metadata_declares_size(metadata, (struct ms_pos){grid->rows, grid->cols})) return MS_OK;
    if (!is_space_declared && !interpretation->may_be_spaced &&
        may_be_indented(grid, &mask, content))
        return ms_refuse(interpretation, MS_REFUSAL_INDENT, error,
                         "with no outer wall, these spaces could be an indent or floor");
    if (grid->is_ragged) box->cols = MS_MAX(content.left + content.cols, 1);
    return MS_OK;
}

enum cell_spacing {
    SPACING_PACKED,  /* one character per cell */
    SPACING_SPACED,  /* a space follows each cell */
    SPACING_DOUBLED, /* each cell is two equal characters */
};

/* Classifies the pairs of columns from `first_col` on. `symbols` is a buffer for one row. */
static enum cell_spacing detect_spacing(const struct ms_grid_builder *grid, ms_symbol *symbols,
                                        int32_t first_col) {
    bool is_spaced = grid->cols - first_col >= 3,
         is_doubled = ms_grid_builder_find_symbol(grid, U'█') != nullptr;
    for (int32_t row = 0; row < grid->rows && (is_spaced || is_doubled); row++) {
        ms_grid_builder_copy_row(grid, row, symbols);
        for (int32_t col = first_col; col + 1 < grid->cols; col += 2) {
            is_spaced &= symbols[col + 1] == ' ';
            is_doubled &= symbols[col + 1] == symbols[col] ||
                          (symbols[col + 1] == ' ' && ms_get_marker_role(symbols[col]));
        }
    }
    return is_doubled ? SPACING_DOUBLED : is_spaced ? SPACING_SPACED : SPACING_PACKED;
}

/* Replaces the grid by its region `box`, with one symbol per cell of the given `spacing`. */
static enum ms_status resample_grid(struct ms_interpretation *interpretation, struct ms_box box,
                                    enum cell_spacing spacing, struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    struct ms_grid_builder *resampled = ms_grid_builder_create(grid->separator);
    if (!resampled) return ms_fail_out_of_memory(error);
    const enum ms_status status = ms_grid_builder_append(
        resampled, grid, box, spacing == SPACING_PACKED ? 1 : 2, false, error);
    if (spacing == SPACING_SPACED) resampled->separator = ' ';
    resampled->is_doubled = spacing == SPACING_DOUBLED || grid->is_doubled;
    ms_grid_builder_free(interpretation->normalized);
    interpretation->grid = interpretation->normalized = resampled;
    return status;
}

/* Removes every second column if the cells are spaced or doubled. */
static enum ms_status remove_spacing(struct ms_interpretation *interpretation,
                                     struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    MS_AUTO_BITMAP struct ms_bitmap mask = {};
    MS_AUTO_FREE ms_symbol *symbols = ms_alloc((size_t)grid->cols * sizeof *symbols);
    if (!symbols || !ms_bitmap_init(&mask, grid->rows, grid->cols))
        return ms_fail_out_of_memory(error);
    const int32_t first_col = find_content_box(grid, &mask).left % 2;
    const enum cell_spacing spacing = detect_spacing(grid, symbols, first_col);
    if (spacing == SPACING_PACKED) return MS_OK;
    const struct ms_box box = {0, first_col, grid->rows, (grid->cols - first_col + 1) / 2};
    MS_TRY(resample_grid(interpretation, box, spacing, error));
    if (spacing == SPACING_DOUBLED || ms_has_floor_symbol(grid) ||
        interpretation->options->separator)
        return MS_OK;

    /* The spaces could also be floor. They are spacing only if that gives the maze an outer wall.
     */
    ms_bitmap_free(&mask);
    if (!ms_bitmap_init(&mask, box.rows, box.cols)) return ms_fail_out_of_memory(error);
    if (find_outer_wall(interpretation, &mask, &(struct ms_box){})) return MS_OK;
    ms_grid_builder_free(interpretation->normalized);
    interpretation->normalized = nullptr;
    interpretation->grid = grid;
    interpretation->may_be_spaced = true;
    return MS_OK;
}

static enum ms_status crop_margins(struct ms_interpretation *interpretation,
                                   struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    struct ms_box box = {0, 0, grid->rows, grid->cols};
    MS_TRY(find_maze_box(interpretation, &box, error));
    if (box.rows == grid->rows && box.cols == grid->cols && !grid->is_ragged) return MS_OK;
    return resample_grid(interpretation, box, SPACING_PACKED, error);
}

/* True if the bits of `row` alone prove that it has neither a margin nor spacing: no space in its
 * first or last column, and not in both of columns 1 and 3. */
static bool is_unpadded_row(const struct ms_grid_builder *grid, int32_t row) {
    const struct ms_symbol_grid view = ms_grid_builder_get_view(grid);
    for (const struct ms_rare_symbol *rare = ms_symbol_grid_find_rare(&view, row);
         rare < view.rare_symbols + view.rare_count && rare->pos.row == row; rare++)
        if (rare->symbol != get_visible_common_symbol(grid)) return false;
    if (grid->common[0] == ' ' || grid->cols <= 2) return false;
    const uint64_t *spaces = ms_grid_builder_get_row_bits(grid, row);
    const bool may_be_spaced = ms_get_bit(spaces, 1) && ms_get_bit(spaces, 3);
    return !may_be_spaced && !ms_get_bit(spaces, 0) && !ms_get_bit(spaces, (size_t)grid->cols - 1);
}

/*
 * True if `grid` needs no normalization. This fast test avoids a pass over the cells of most grids.
 */
static bool is_already_normalized(const struct ms_grid_builder *grid) {
    if (grid->is_ragged) return false;
    if (!ms_grid_builder_find_symbol(grid, ' ')) return true;
    return get_visible_common_symbol(grid) < 0x80 && is_unpadded_row(grid, 0) &&
           is_unpadded_row(grid, grid->rows - 1);
}

enum ms_status ms_normalize_grid(struct ms_interpretation *interpretation, struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    if (is_already_normalized(grid)) return MS_OK;
    if (!grid->separator && ms_parse_separator_option(interpretation->options->separator) != 0)
        MS_TRY(remove_spacing(interpretation, error));
    return crop_margins(interpretation, error);
}

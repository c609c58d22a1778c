#include "parse/line_art/collect.h"

#include "parse/classify/line_kind.h"
#include "parse/interpret/conventions.h"
#include "parse/line_art/strokes.h"

static struct ms_stroke_counts count_strokes(struct ms_line line) {
    struct ms_stroke_counts counts;
    ms_convert_to_strokes(ms_line_unquote(line), nullptr, &counts);
    return counts;
}

static bool is_post_char(char stroke) {
    return ms_is_byte_in_set(stroke, "oO.*");
}

bool ms_detect_line_art(struct ms_input *input, const struct ms_read_options *options,
                        struct ms_line line, bool underscores) {
    constexpr int MAX_LOOKAHEAD_LINES = 3; /* to the first vertical wall */
    if (options->wall || options->open) return false;
    if (*line.text == '#' || ms_is_digit(*line.text)) return false;
    const struct ms_stroke_counts top = count_strokes(line);
    const bool is_top_wall = top.horizontal && !top.vertical && top.other <= top.horizontal + 1;
    if (!is_top_wall || underscores != (top.underscores != 0)) return false;
    size_t offset = line.total_size;
    for (int i = 0; i < MAX_LOOKAHEAD_LINES && ms_peek_nonempty_line(input, &offset, &line); i++) {
        struct ms_stroke_counts below = count_strokes(line);
        /* If another horizontal line follows directly, `line` is the underline of a title. */
        if (below.vertical || (i == 0 && below.horizontal)) return below.vertical != 0;
    }
    return false;
}

static bool is_text_line(const struct ms_drawing *drawing, struct ms_line line) {
    return ms_is_textual(ms_classify_line(line, drawing->options));
}

static bool starts_with_post_char(const struct ms_drawing *drawing,
                                  struct ms_stroke_counts counts) {
    return drawing->post_char && counts.first == drawing->post_char;
}

/* True if a line with `counts` lies between two rows of cells. */
static bool is_wall_line(const struct ms_drawing *drawing, struct ms_stroke_counts counts) {
    if (drawing->layout.has_underscores) return false;
    const bool is_horizontal =
        counts.horizontal && !counts.vertical && counts.horizontal >= counts.other;
    return counts.posts || starts_with_post_char(drawing, counts) || is_horizontal;
}

/* Text to the right of the top wall is a comment. Erases its punctuation from the staged line of
 * `length` strokes, so that '+' and '|' there are not walls, and updates `counts`. */
static void erase_trailing_comment(const struct ms_drawing *drawing, size_t length,
                                   struct ms_stroke_counts *counts) {
    const char *top = drawing->strokes.items,
               *corner = memrchr(top, MS_STROKE_POST, drawing->lines.items->length);
    char *strokes = drawing->strokes.items + drawing->strokes.count;
    const size_t width = corner ? (size_t)(corner + 1 - top) : length;
    bool has_letter = false;
    for (size_t i = width; i < length; i++)
        has_letter |= ms_is_letter((unsigned char)strokes[i]);
    if (!has_letter || strokes[width] != ' ') return;
    for (size_t i = width; i < length; i++)
        if (!ms_is_letter((unsigned char)strokes[i])) strokes[i] = ' ';
    ms_convert_to_strokes((struct ms_span){strokes, width}, nullptr, counts);
}

/* Converts `row` to *length strokes in the spare capacity of `drawing->strokes`, for commit_line().
 */
static enum ms_status stage_line(struct ms_drawing *drawing, struct ms_span row, size_t *length,
                                 struct ms_stroke_counts *counts, struct ms_error *error) {
    if (drawing->text_size > MS_MAX_LINE_ART_SIZE || drawing->lines.count > 2 * (size_t)MS_MAX_SIDE)
        return ms_fail(error, MS_OVER_LIMIT,
                       "the input exceeds the limit of %d bytes or %d rows for line art",
                       MS_MAX_LINE_ART_SIZE, MS_MAX_SIDE);
    if (!MS_RESERVE(&drawing->strokes, row.size + MS_TEXT_PADDING) ||
        !MS_RESERVE(&drawing->lines, 1))
        return ms_fail_out_of_memory(error);
    *length = ms_convert_to_strokes(row, drawing->strokes.items + drawing->strokes.count, counts);
    if (drawing->lines.count) erase_trailing_comment(drawing, *length, counts);
    return MS_OK;
}

/* Records the endpoint markers and route marks in `row`. Returns false if allocation fails. */
[[nodiscard]] static bool record_markers(struct ms_drawing *drawing, struct ms_span row,
                                         size_t length, struct ms_stroke_counts counts) {
    const bool has_route_marks = drawing->layout.has_underscores && length < row.size &&
                                 memmem(row.text, row.size, "±", strlen("±"));
    for (int32_t col = 0; row.size && (counts.other || has_route_marks); col++) {
        const uint32_t character = ms_span_consume_code_point(&row);
        const enum ms_role role =
            character >= 'A' && character <= 'z' ? ms_get_marker_role(character) : MS_UNKNOWN_ROLE;
        drawing->has_start |= role == MS_START;
        drawing->has_goal |= role == MS_GOAL;
        if (character == U'±' && has_route_marks &&
            !MS_PUSH(&drawing->route_marks, (struct ms_pos){(int32_t)drawing->lines.count, col}))
            return false;
    }
    return true;
}

/* Appends the staged line of `length` strokes, which is line `number` of the input, to `drawing`.
 */
static enum ms_status commit_line(struct ms_drawing *drawing, struct ms_line line, uint64_t number,
                                  size_t length, struct ms_stroke_counts counts,
                                  struct ms_error *error) {
    const struct ms_span row = ms_line_unquote(line);
    char *strokes = drawing->strokes.items + drawing->strokes.count;
    if (memchr(strokes, MS_STROKE_UNKNOWN, length) || memchr(strokes, '\0', length))
        MS_TRY(ms_line_validate_utf8(line, number, error));
    if (starts_with_post_char(drawing, counts))
        counts.other = 0; /* the non-wall characters are posts */
    if (!record_markers(drawing, row, length, counts)) return ms_fail_out_of_memory(error);
    if (!drawing->lines.count && is_post_char(counts.first)) drawing->post_char = counts.first;
    for (size_t i = 0; starts_with_post_char(drawing, counts) && i < length; i++)
        if (strokes[i] == drawing->post_char)
            strokes[i] = drawing->layout.has_underscores ? ' ' : MS_STROKE_POST;
    drawing->lines.items[drawing->lines.count++] =
        (struct ms_drawing_line){drawing->strokes.count, length, number};
    drawing->strokes.count += length;
    drawing->text_size += row.size + 1;
    if (drawing->options->discard_drawing) return MS_OK;
    if (!MS_RESERVE(&drawing->text, row.size + 1)) return ms_fail_out_of_memory(error);
    memcpy(drawing->text.items + drawing->text.count, row.text, row.size);
    drawing->text.count += row.size;
    drawing->text.items[drawing->text.count++] = '\n';
    return MS_OK;
}

/* True if a line with `counts` has the walls that are expected next. `after_wall` means that the
 * previous line is a wall line. */
static bool continues_drawing(const struct ms_drawing *drawing, bool after_wall,
                              struct ms_stroke_counts counts) {
    if (is_wall_line(drawing, counts)) return !after_wall;
    return counts.vertical != 0;
}

enum line_role { OUTSIDE_DRAWING, IGNORED_LINE, WALL_LINE, CELL_LINE };

/* True if `drawing` has both markers and a closed bottom wall, so that no more input is needed. */
static bool is_complete(const struct ms_drawing *drawing, bool after_wall) {
    if (drawing->options->split == MS_SPLIT_BLANK && after_wall) return true;
    if (!drawing->has_start || !drawing->has_goal || !after_wall) return false;
    const size_t last = drawing->lines.count - 1;
    const struct ms_span strokes = {ms_get_line_strokes(drawing, last),
                                    drawing->lines.items[last].length};
    return !ms_span_contains(ms_span_trim(strokes), ' ');
}

/* A `line` without walls belongs to the drawing if it lies between two lines of the same role. An
 * empty line between two wall lines, however, separates two drawings. */
static enum line_role classify_wallless_line(struct ms_input *input,
                                             const struct ms_drawing *drawing, struct ms_line line,
                                             bool after_wall) {
    const bool may_be_cells = line.size && !is_text_line(drawing, line),
               is_empty =
                   ms_line_is_empty(line) || !ms_span_strip(ms_line_to_span(line), " *", "").size;
    size_t offset = line.total_size;
    if ((is_empty && is_complete(drawing, after_wall)) ||
        !ms_peek_nonempty_line(input, &offset, &line))
        return OUTSIDE_DRAWING;
    const struct ms_stroke_counts next = count_strokes(line);
    if (after_wall && is_wall_line(drawing, next))
        return may_be_cells || drawing->lines.count == 1 ? CELL_LINE : OUTSIDE_DRAWING;
    if (!is_empty || !continues_drawing(drawing, after_wall, next)) return OUTSIDE_DRAWING;
    if (after_wall || drawing->layout.has_underscores || is_wall_line(drawing, next))
        return IGNORED_LINE;
    /* Without posts, a wall line that has only openings is empty. */
    const bool has_posts =
        memchr(drawing->strokes.items, MS_STROKE_POST, drawing->lines.items->length);
    return has_posts ? IGNORED_LINE : WALL_LINE;
}

/* True if `line` is text at the left margin of a drawing that starts with a post in column 1. */
static bool is_caption(const struct ms_drawing *drawing, struct ms_line line) {
    if (*drawing->strokes.items != MS_STROKE_POST || !line.size) return false;
    return ms_is_letter(ms_span_consume_code_point(&(struct ms_span){line.text, line.size})) &&
           is_text_line(drawing, line) && !ms_get_marker_role((unsigned char)*line.text);
}

enum ms_status ms_collect_drawing_lines(struct ms_input *input, struct ms_drawing *drawing,
                                        struct ms_error *error) {
    bool after_wall = false;
    for (struct ms_line line;; ms_input_consume(input, line.total_size, 1)) {
        enum ms_status status = ms_input_peek_line(input, 0, &line, error);
        if (status != MS_OK) return status == MS_END ? MS_OK : status;
        struct ms_stroke_counts counts;
        size_t length;
        MS_TRY(stage_line(drawing, ms_line_unquote(line), &length, &counts, error));
        enum line_role role = is_wall_line(drawing, counts) ? WALL_LINE : CELL_LINE;
        if (!drawing->lines.count) {
            role = drawing->layout.has_underscores ? CELL_LINE : WALL_LINE;
        } else if (after_wall && is_caption(drawing, line)) {
            role = OUTSIDE_DRAWING;
        } else if (!continues_drawing(drawing, after_wall, counts)) {
            role = counts.horizontal || counts.posts
                       ? OUTSIDE_DRAWING
                       : classify_wallless_line(input, drawing, line, after_wall);
            MS_TRY(ms_input_peek_line(input, 0, &line, error));
        }
        if (role == OUTSIDE_DRAWING) return MS_OK;
        if (role == IGNORED_LINE) continue;
        MS_TRY(commit_line(drawing, line, input->line, length, counts, error));
        after_wall = role == WALL_LINE;
    }
}

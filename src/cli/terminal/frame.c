#include "terminal/frame.h"

#include "terminal/terminal.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The appearance of one tile. It is two columns wide, which makes it roughly square. */
struct glyph {
    const char *text;
    const char *style;   /* SGR parameters */
    unsigned background; /* 0xRRGGBB, or 0 to use the background of `style` */
};

static const struct glyph floor_glyph = {"  ", "0"}, wall = {"██", "0;90"},
                          marked_wall = {"▓▓", "0;35"}, false_wall = {"░░", "0;35"};

static struct glyph get_display_glyph(struct ms_cell_display display) {
    static const struct glyph state_glyphs[] = {
        [MS_CELL_STATE_UNVISITED] = {"  ", "0"},
        [MS_CELL_STATE_ON_ROUTE] = {" *", "0;1;38;5;214"},
        [MS_CELL_STATE_ABANDONED] = {" .", "0;38;5;74"},
        [MS_CELL_STATE_FRONTIER] = {" +", "0;1;35"},
        [MS_CELL_STATE_EXPANDED] = {" .", "0;38;5;74"},
        [MS_CELL_STATE_FILLED] = {"░░", "0;90"},
    };
    struct glyph glyph = display.has_crash    ? (struct glyph){" !", "0;1;31"}
                         : display.has_record ? (struct glyph){" o", "0;30;48;5;214"}
                                              : state_glyphs[display.state];
    if (*display.text) glyph.text = display.text;
    if (display.color) glyph.style = "0;30", glyph.background = display.color;
    return glyph;
}

static struct glyph get_cell_glyph(const struct frame *frame, struct ms_pos at) {
    static const char *const robots[] = {"@^", "@/", "@>", "@\\", "@v", "/@", "<@", "\\@"};
    const struct ms_pos start = ms_maze_get_start(frame->maze), robot = frame->last_event.position;
    const struct ms_cell_display display = ms_display_state_get_cell(frame->display_state, at);
    if (!ms_maze_is_open(frame->maze, at)) return display.walls ? marked_wall : wall;
    if (at.row == robot.row && at.col == robot.col)
        return (struct glyph){robots[frame->last_event.heading], "0;1;7"};
    if (at.row == start.row && at.col == start.col) return (struct glyph){" S", "0;1;97;44"};
    if (ms_maze_is_goal(frame->maze, at)) return (struct glyph){" E", "0;1;97;48;5;166"};
    return get_display_glyph(display);
}

static struct glyph get_glyph(const struct frame *frame, struct ms_pos tile, int32_t thin) {
    struct ms_pos cell = {tile.row >> thin, tile.col >> thin};
    if (!thin || (tile.row % 2 && tile.col % 2)) return get_cell_glyph(frame, cell);
    if ((tile.row + tile.col) % 2 == 0) return wall;
    enum ms_direction side = tile.row % 2 ? MS_LEFT : MS_UP;
    if (!ms_maze_is_open(frame->maze, cell)) /* beyond the last row or column */
        cell = ms_get_neighbor(cell, side), side = ms_reverse(side);
    const bool is_open = ms_maze_get_exits(frame->maze, cell) & ms_direction_to_mask(side);
    if (ms_display_state_get_cell(frame->display_state, cell).walls & ms_direction_to_mask(side))
        return is_open ? false_wall : marked_wall;
    return is_open ? floor_glyph : wall;
}

/* Sets the style only if it differs from that of `previous`, which it then updates. */
static void print_glyph(struct glyph glyph, struct glyph *previous, bool uses_color) {
    if (uses_color &&
        (glyph.background != previous->background || strcmp(glyph.style, previous->style) != 0)) {
        printf("\033[%s", glyph.style);
        if (glyph.background)
            printf(";48;2;%u;%u;%u", glyph.background >> 16, glyph.background >> 8 & 255,
                   glyph.background & 255);
        putchar('m');
        *previous = glyph;
    }
    printf((signed char)*glyph.text < 0 ? "%s" : "%2.2s", glyph.text);
}

/* Returns `offset`, recentered on `focus` if that is outside the middle half of `view`. */
static int32_t compute_scroll_offset(int32_t offset, int32_t focus, int32_t view, int32_t extent) {
    if (focus < offset + view / 4 || focus >= offset + view - view / 4) offset = focus - view / 2;
    if (offset > extent - view) offset = extent - view;
    return offset < 0 ? 0 : offset;
}

static void print_status(const struct frame *frame, double speed, bool is_paused, int width) {
    const struct ms_event *last = &frame->last_event;
    const struct ms_solver *solver = frame->solver;
    char algo[21], line[256];
    int used = snprintf(line, sizeof line, "%s, run %u: steps %ld, ",
                        ms_sanitize_text(algo, sizeof algo, last->algo), last->run, last->steps);
    char *rest = line + used;
    if (solver->plan)
        snprintf(rest, sizeof line - (size_t)used, "examined %ld, frontier %ld", last->examined,
                 last->stored);
    else
        snprintf(rest, sizeof line - (size_t)used, "backtracks %ld, visited %ld, %s %ld",
                 last->backtracks, last->visited, solver->is_program ? "crashes" : "holds",
                 solver->is_program ? last->crashes : last->stored);
    printf("%.*s\033[K\n", width, line);
    printf("%.*s\033[K\n", width,
           solver->plan         ? "@ robot   * route   . examined   + frontier"
           : solver->is_program ? "@ robot   * route   . abandoned   ! crashed here"
           : solver->has_stack || solver->records_are_cells
               ? "@ robot   * route   . abandoned   o a cell that it holds"
               : "@ robot   * route   . abandoned");
    snprintf(line, sizeof line, "%-9s %g/s%s | space pause, n step, + - speed, q quit",
             ms_get_event_name(last->kind), speed, is_paused ? " paused" : "");
    printf("%.*s\033[J", width, line);
}

void draw_frame(struct frame *frame, bool uses_color, double speed, bool is_paused) {
    constexpr int32_t STATUS_LINES = 3;
    const int32_t thin = ms_maze_get_wall_kind(frame->maze) == MS_WALLS_THIN;
    const struct ms_pos screen = get_terminal_size(STDOUT_FILENO),
                        view = {screen.row - STATUS_LINES, (screen.col - 1) / 2};
    const struct ms_pos extent = {(ms_maze_get_row_count(frame->maze) << thin) + thin,
                                  (ms_maze_get_col_count(frame->maze) << thin) + thin};
    struct ms_pos *offset = &frame->scroll_offset;
    offset->row =
        compute_scroll_offset(offset->row, (frame->focus.row << thin) + thin, view.row, extent.row);
    offset->col =
        compute_scroll_offset(offset->col, (frame->focus.col << thin) + thin, view.col, extent.col);

    fputs("\033[H", stdout);
    for (struct ms_pos at = *offset; at.row < extent.row && at.row < offset->row + view.row;
         at.row++) {
        struct glyph previous = floor_glyph;
        for (at.col = offset->col; at.col < extent.col && at.col < offset->col + view.col; at.col++)
            print_glyph(get_glyph(frame, at, thin), &previous, uses_color);
        fputs(strcmp(previous.style, floor_glyph.style) == 0 ? "\033[K\n" : "\033[m\033[K\n",
              stdout);
    }
    print_status(frame, speed, is_paused, screen.col - 1);
    fflush(stdout);
}

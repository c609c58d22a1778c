/* Draws one frame of an animation on the terminal. */
#pragma once

#include <mazesolve/stage.h>

/* The state that draw_frame() renders. */
struct frame {
    const struct ms_maze *maze;
    const struct ms_solver *solver;
    struct ms_display_state *display_state; /* shared by all runs of one solver */
    struct ms_event last_event;
    struct ms_pos focus;         /* the robot, or the cell that a planner is expanding */
    struct ms_pos scroll_offset; /* the tile at the top left of the screen */
};

/* Scrolls to keep the focus in view. `speed` and `is_paused` are for the status line. */
void draw_frame(struct frame *frame, bool uses_color, double speed, bool is_paused);

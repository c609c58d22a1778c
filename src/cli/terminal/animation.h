/* Animates a run in progress on the terminal, with keyboard control of the speed. */
#pragma once

#include "terminal/frame.h"

/* Set `speed` and `uses_color`, and zero-initialize the other fields. */
struct animation {
    double speed; /* steps per second */
    bool uses_color;

    struct frame frame;
    double next_step_time, last_draw_time;
    bool is_paused, has_quit;
};

/* Switches the terminal to raw mode and the alternate screen for one run. */
bool begin_animation(struct animation *animation, const struct ms_maze *maze,
                     const struct ms_solver *solver);

/* An observer callback; `context` is the struct animation. Does nothing once `has_quit` is set. */
void animate_event(void *context, const struct ms_event *event);

/* Restores the terminal, after a short pause if `holds_last_frame` is true. */
void end_animation(struct animation *animation, bool holds_last_frame);

/* Frees the display state. Call it after a solver's last run. */
void reset_animation(struct animation *animation);

#include "terminal/animation.h"

#include "terminal/progress.h"
#include "terminal/terminal.h"
#include <math.h>

constexpr double FRAME_SECONDS = 1.0 / 30;
constexpr double LAST_FRAME_SECONDS = 1.5;
constexpr double MIN_SPEED = 0.5;
constexpr double MAX_SPEED = 1e7;

bool begin_animation(struct animation *animation, const struct ms_maze *maze,
                     const struct ms_solver *solver) {
    struct frame *frame = &animation->frame;
    struct ms_error error;
    *frame = (struct frame){maze, solver, frame->display_state, .focus = frame->focus};
    animation->next_step_time = get_time();
    return (frame->display_state ||
            check_status(ms_display_state_open(maze, solver, &frame->display_state, &error),
                         &error)) &&
           enter_raw_mode();
}

void reset_animation(struct animation *animation) {
    ms_display_state_close(animation->frame.display_state);
    animation->frame.display_state = nullptr;
}

/* Applies `key` to `animation`. Returns true if the next step must run without delay. */
static bool handle_key(struct animation *animation, int key) {
    const bool is_single_step = key == 'n' || key == '.' || key == '\n';
    animation->has_quit |= key == 'q' || key == 'Q';
    animation->is_paused = is_single_step || animation->is_paused != (key == ' ' || key == 'p');
    if (key == '+' || key == '=') animation->speed = fmin(animation->speed * 2, MAX_SPEED);
    if (key == '-' || key == '_') animation->speed = fmax(animation->speed / 2, MIN_SPEED);
    animation->next_step_time = get_time() + 1 / animation->speed;
    return is_single_step;
}

static void wait_for_next_step(struct animation *animation) {
    for (double now = get_time(); !animation->has_quit; now = get_time()) {
        /* If the speed exceeds the frame rate, skip drawing until the next frame is due. */
        if (!animation->is_paused && animation->next_step_time - now < FRAME_SECONDS / 2 &&
            now - animation->last_draw_time < FRAME_SECONDS)
            return;
        draw_frame(&animation->frame, animation->uses_color, animation->speed,
                   animation->is_paused);
        animation->last_draw_time = now;
        animation->next_step_time = fmax(animation->next_step_time, now - FRAME_SECONDS);
        const int key =
            read_key(animation->is_paused ? -1 : fmax(animation->next_step_time - now, 0));
        if (key ? handle_key(animation, key) : !animation->is_paused) return;
    }
}

void animate_event(void *context, const struct ms_event *event) {
    struct animation *animation = context;
    if (animation->has_quit) return;
    if (ms_event_advances_clock(event->kind)) {
        animation->next_step_time += 1 / animation->speed;
        wait_for_next_step(animation);
    }
    ms_display_state_apply_event(animation->frame.display_state, event);
    if (event->text) return;
    if (event->kind != MS_EVENT_FRONTIER) animation->frame.focus = event->cell;
    animation->frame.last_event = *event;
}

void end_animation(struct animation *animation, bool holds_last_frame) {
    animation->next_step_time = get_time() + LAST_FRAME_SECONDS;
    if (holds_last_frame && animation->frame.last_event.algo) wait_for_next_step(animation);
    restore_terminal();
}

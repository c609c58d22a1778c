#include "solve/recorder.h"

#include "playback/display_state.h"

static void record_event(void *context, const struct ms_event *event) {
    struct ms_recorder *recorder = context;
    recorder->has_events = true;
    ms_display_state_apply_event(recorder->display, event);
    if (recorder->next.notify) recorder->next.notify(recorder->next.context, event);
}

enum ms_status ms_recorder_begin_run(struct ms_recorder *recorder,
                                     const struct ms_run_context *context,
                                     struct ms_observer *observer, struct ms_error *error) {
    if (!recorder->display)
        MS_TRY(
            ms_display_state_open(context->maze, context->algo.solver, &recorder->display, error));
    recorder->records_history = context->options.record;
    if (recorder->records_history) ms_display_state_enable_recording(recorder->display);
    recorder->has_events = false;
    recorder->next = *observer;
    *observer = (struct ms_observer){record_event, recorder};
    return MS_OK;
}

enum ms_status ms_recorder_end_run(struct ms_recorder *recorder, struct ms_result *result,
                                   struct ms_error *error) {
    if (recorder->records_history && result->counts.steps > MS_MAX_RECORDED_STEPS)
        return ms_report_recording_limit(error);
    if (!recorder->has_events)
        ms_display_state_apply_event(recorder->display,
                                     &(struct ms_event){MS_EVENT_START, .position = result->start});
    if (result->moves && result->counts.backtracks)
        ms_display_state_set_route(recorder->display, result->moves);
    return ms_display_state_finish_recording(recorder->display, &result->recording, error);
}

void ms_recorder_clear(struct ms_recorder *recorder) {
    ms_display_state_close(recorder->display);
    recorder->display = nullptr;
}

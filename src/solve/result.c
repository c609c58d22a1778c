/* The public functions on results. */
#include "playback/recording.h"
#include "util/memory.h"
#include <mazesolve/solve.h>

const char *ms_get_verdict_name(enum ms_verdict verdict) {
    static const char *const names[] = {"solved", "unsolvable", "gave-up"};
    return names[verdict];
}

void ms_result_free(struct ms_result *result) {
    ms_free(result->moves);
    ms_free(result->explored);
    ms_free(result->log);
    ms_free(result->half_steps);
    ms_free(result->program_input);
    ms_free(result->program_output);
    result->program_input = result->program_output = nullptr;
    result->moves = result->log = result->half_steps = nullptr;
    result->explored = nullptr;
    ms_recording_free(result->recording);
    result->recording = nullptr;
}

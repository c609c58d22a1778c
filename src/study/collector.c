#include "study/collector.h"

#include "study/metric.h"
#include <string.h>

static enum ms_status emit_pending_row(struct ms_collector *collector, struct ms_error *error) {
    const struct ms_study_options *options = &collector->options;
    if (!collector->pending_row.algo) return MS_OK;
    return options->on_row(options->context, &collector->pending_row, error);
}

/* Emits the pending row and all of `rows` but the last, which becomes the pending row. */
static enum ms_status emit_rows(struct ms_collector *collector, const struct ms_row *rows,
                                size_t count, struct ms_error *error) {
    const size_t name_size = strlen(rows->maze_id.name) + 1;
    MS_TRY(emit_pending_row(collector, error));
    if (!MS_RESERVE(&collector->pending_name, name_size)) return ms_fail_out_of_memory(error);
    memcpy(collector->pending_name.items, rows->maze_id.name, name_size);
    if (rows->config.options) stpcpy(collector->pending_options, rows->config.options);
    struct ms_row *pending = &collector->pending_row;
    for (size_t i = 0; i < count; i++) {
        if (i) MS_TRY(emit_pending_row(collector, error));
        *pending = rows[i];
        pending->maze_id.name = collector->pending_name.items;
        pending->config.options = rows->config.options ? collector->pending_options : nullptr;
        pending->more = MS_MORE_YES;
    }
    return MS_OK;
}

enum ms_status ms_collector_add_maze(struct ms_collector *collector, const struct ms_row *rows,
                                     size_t count, bool is_class, struct ms_error *error) {
    for (size_t i = 0; i < count; i++)
        MS_TRY(ms_check_metric_range(collector->accumulator.metric, &rows[i], error));
    if (collector->options.on_row) MS_TRY(emit_rows(collector, rows, count, error));
    collector->maze_count++;
    return ms_accumulator_add_maze(&collector->accumulator, rows, count, is_class)
               ? MS_OK
               : ms_fail_out_of_memory(error);
}

enum ms_status ms_collector_finish(struct ms_collector *collector, struct ms_summary *summary,
                                   struct ms_error *error) {
    collector->pending_row.more = MS_MORE_NO;
    MS_TRY(emit_pending_row(collector, error));
    return ms_accumulator_summarize(&collector->accumulator, summary)
               ? MS_OK
               : ms_fail_out_of_memory(error);
}

void ms_collector_free(struct ms_collector *collector) {
    ms_free(collector->pending_name.items);
    ms_accumulator_free(&collector->accumulator);
}

/* A matrix of each cell's distance from the start, with -1 for unreachable cells. */
#include "maze/distance_map.h"
#include "print/core/format.h"

static size_t count_digits(uint32_t number) {
    size_t digits = 1;
    while (number /= 10)
        digits++;
    return digits;
}

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    struct ms_output *out = &printer->out;
    struct ms_distance_map distances;
    if (!ms_compute_distance_map(maze, maze->start, &distances))
        return ms_fail_out_of_memory(error);
    const size_t width = MS_MAX(count_digits(MS_MAX(distances.max_distance, 1U) - 1), strlen("-1"));
    MS_AUTO_FREE uint32_t *cells = distances.distances;
    const uint32_t *entry = cells; /* the distance plus 1, or 0 if the cell is unreachable */
    ms_print_record_separator(printer);
    for (int32_t row = 0; row < maze->rows && !out->error_code; row++) {
        for (int32_t col = 0; col < maze->cols; col++, entry++) {
            constexpr size_t MAX_FIELD_SIZE = 16; /* a constant size lets memset() be inlined */
            char *field = memset(ms_output_reserve(out, MAX_FIELD_SIZE), ' ', MAX_FIELD_SIZE),
                 *digit = field + width;
            *digit = col + 1 < maze->cols ? ' ' : '\n';
            uint32_t remaining = *entry ? *entry - 1 : 1;
            do
                *--digit = (char)('0' + remaining % 10);
            while (remaining /= 10);
            if (!*entry) digit[-1] = '-';
            out->used += width + 1;
        }
    }
    return MS_OK;
}

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    return print_maze(printer, record->maze, error);
}

const struct ms_format ms_format_distance = {
    .info = {"distance", "each cell's moves from the start, or -1 if there is no way", nullptr},
    .print_result = print_result,
    .print_maze = print_maze,
};

/* The tokenizer's fast path: SIMD kernels convert rows that have only the two common symbols
 * directly to bits. In a large file, threads do so speculatively, each on a partition whose offset
 * assumes that all rows have the same size. The results are then validated and committed in order.
 */
#include "parse/tokenize/tokenizer.h"
#include "util/threads.h"

/* For fewer bytes, starting a thread takes more time than it saves. */
constexpr size_t MIN_BYTES_PER_THREAD = 1 << 19;
/* Each thread's read buffer, which fits in the L2 cache. It also limits the size of a row. */
constexpr size_t CHUNK_SIZE = 1 << 17;
/* After this many mismatched rows, a partition's offset is probably wrong. */
constexpr size_t MAX_MISMATCHES = 16;
/* A line shorter than this could be metadata, even if most of it is common symbols. */
constexpr size_t MIN_MARKED_ROW_LENGTH = 16;
/* A start and a goal. */
constexpr size_t MAX_MARKERS_PER_ROW = 2;
/* The first batch of buffered rows. Later ones grow with the grid, so a small maze in a large
 * buffer reserves little memory. */
constexpr size_t MIN_BATCH_ROWS = 64;

/* One thread's result. Row indexes are relative to the start of the job. */
struct partition_result {
    size_t end_row;                         /* the row at which matching stopped */
    size_t mismatched_rows[MAX_MISMATCHES]; /* the rows before it that did not match */
    size_t mismatch_count;
};

struct match_job {
    const struct ms_input *input;
    struct ms_row_pattern pattern;
    uint64_t offset; /* of the first row in `input` */
    uint64_t *bits;  /* the output, with `stride` words per row */
    size_t stride, row_count;
    unsigned thread_count;
    struct partition_result *results; /* one per thread */
};

/* The thread function. If it cannot allocate or read, it leaves its rows to the sequential path. */
static void match_partition(void *context, unsigned thread_index) {
    const struct match_job *job = context;
    struct partition_result *result = &job->results[thread_index];
    const size_t row_size = ms_get_pattern_size(&job->pattern);
    const size_t end_row =
        ms_get_partition_start(job->row_count, thread_index + 1, job->thread_count);
    size_t row = ms_get_partition_start(job->row_count, thread_index, job->thread_count);
    MS_AUTO_FREE char *chunk = ms_alloc(CHUNK_SIZE + MS_TEXT_PADDING);
    for (bool can_continue = chunk != nullptr; can_continue && row < end_row;) {
        const int64_t bytes_read =
            ms_input_read_at(job->input, job->offset + row * row_size, chunk,
                             MS_MIN(CHUNK_SIZE / row_size, end_row - row) * row_size);
        const size_t chunk_start = row,
                     chunk_end = row + (bytes_read > 0 ? (size_t)bytes_read / row_size : 0);
        for (can_continue = chunk_end > chunk_start; can_continue && row < chunk_end;) {
            row += ms_get_kernels()->match_rows(chunk + (row - chunk_start) * row_size,
                                                chunk_end - row, &job->pattern,
                                                job->bits + row * job->stride, job->stride);
            can_continue = row == chunk_end || result->mismatch_count < MAX_MISMATCHES;
            if (can_continue && row < chunk_end)
                result->mismatched_rows[result->mismatch_count++] = row++;
        }
    }
    result->end_row = row;
}

/* Commits `row_count` rows that matched `pattern`, and consumes them from `input`. */
static enum ms_status commit_rows(const struct ms_tokenizer *tokenizer, struct ms_input *input,
                                  size_t row_count, const struct ms_row_pattern *pattern,
                                  struct ms_error *error) {
    if (!row_count) return MS_OK;
    MS_TRY(
        ms_grid_builder_end_rows(tokenizer->grid, row_count, pattern->count, input->line, error));
    ms_input_consume(input, row_count * ms_get_pattern_size(pattern), row_count);
    return MS_OK;
}

/* True if `line` is long and differs from `pattern` only by markers, so that it must be a row. */
static bool is_marked_row(struct ms_line line, const struct ms_row_pattern *pattern) {
    size_t marker_count = 0;
    for (size_t i = 0; i < line.size; i++)
        marker_count += line.text[i] != pattern->symbols[0] &&
                        line.text[i] != pattern->symbols[1] && line.text[i] != pattern->separator;
    return pattern->count >= MIN_MARKED_ROW_LENGTH && marker_count <= MAX_MARKERS_PER_ROW &&
           !ms_line_is_empty(line);
}

/* Tokenizes the next line on the slow path if it is a row with markers. Returns MS_END if it is
 * anything else, or if it invalidates the results of `job`. */
static enum ms_status commit_mismatched_row(struct ms_tokenizer *tokenizer, struct ms_input *input,
                                            const struct match_job *job, struct ms_error *error) {
    struct ms_line line;
    MS_TRY(ms_input_peek_line(input, 0, &line, error));
    if (line.total_size != ms_get_pattern_size(&job->pattern) ||
        !is_marked_row(line, &job->pattern))
        return MS_END;
    /* The slow path may overwrite the words after its row, which hold speculative results. */
    const struct ms_grid_builder *grid = tokenizer->grid;
    const size_t saved_size = (line.size / 64 + 3) * sizeof(uint64_t);
    MS_AUTO_FREE uint64_t *saved = ms_alloc(saved_size);
    if (!saved) return ms_fail_out_of_memory(error);
    memcpy(saved, ms_grid_builder_get_row_bits(grid, grid->rows + 1), saved_size);
    MS_TRY(ms_tokenize_row(tokenizer, line, input->line, error));
    ms_input_consume(input, line.total_size, 1);
    if (grid->stride != job->stride || tokenizer->pattern.count != job->pattern.count)
        return MS_END;
    memcpy(ms_grid_builder_get_row_bits(grid, grid->rows), saved, saved_size);
    return MS_OK;
}

/* Commits the partitions in order, until one does not start where the previous one ended. */
static enum ms_status commit_partitions(struct ms_tokenizer *tokenizer, struct ms_input *input,
                                        const struct match_job *job, struct ms_error *error) {
    size_t row = 0;
    for (unsigned thread_index = 0; thread_index < job->thread_count; thread_index++) {
        const struct partition_result *result = &job->results[thread_index];
        if (row != ms_get_partition_start(job->row_count, thread_index, job->thread_count)) break;
        for (size_t i = 0; i < result->mismatch_count; i++) {
            const size_t mismatched_row = result->mismatched_rows[i];
            MS_TRY(commit_rows(tokenizer, input, mismatched_row - row, &job->pattern, error));
            MS_TRY(commit_mismatched_row(tokenizer, input, job, error));
            row = mismatched_row + 1;
        }
        MS_TRY(commit_rows(tokenizer, input, result->end_row - row, &job->pattern, error));
        row = result->end_row;
    }
    return MS_OK;
}

/* Returns the maximum number of rows to match speculatively: the greater of twice the column count
 * and eight times the current row count. The limit is needed because the file may contain many
 * mazes. */
static size_t estimate_remaining_rows(const struct ms_tokenizer *tokenizer) {
    const size_t cols = tokenizer->pattern.count;
    return MS_MIN(MS_MAX(2 * cols, 8 * (size_t)tokenizer->grid->rows), MS_MAX_CELLS / cols);
}

static enum ms_status match_rows_in_parallel(struct ms_tokenizer *tokenizer, struct ms_input *input,
                                             struct ms_error *error) {
    struct ms_grid_builder *grid = tokenizer->grid;
    struct match_job job = {input, tokenizer->pattern, ms_input_get_offset(input),
                            .stride = grid->stride};
    const size_t row_size = ms_get_pattern_size(&job.pattern);
    if (job.offset >= input->size || row_size > CHUNK_SIZE) return MS_OK;
    job.row_count =
        MS_MIN((input->size - job.offset) / row_size, estimate_remaining_rows(tokenizer));
    job.thread_count = ms_choose_thread_count(job.row_count * row_size, MIN_BYTES_PER_THREAD);
    if (job.thread_count == 1) return MS_OK;
    tokenizer->next_parallel_row = (size_t)grid->rows + job.row_count / 2;
    MS_AUTO_FREE struct partition_result *results = ms_alloc(job.thread_count * sizeof *results);
    if (!results || !ms_grid_builder_reserve(grid, job.row_count + 1, row_size + MS_TEXT_PADDING))
        return ms_fail_out_of_memory(error);
    job.results = results;
    job.bits = ms_grid_builder_get_row_bits(grid, grid->rows);
    ms_run_parallel(job.thread_count, match_partition, &job);
    const enum ms_status status = commit_partitions(tokenizer, input, &job, error);
    return status == MS_END ? MS_OK : status;
}

/* Consumes one batch of matching rows: in parallel if possible, and then from the input buffer. */
static enum ms_status match_row_batch(struct ms_tokenizer *tokenizer, struct ms_input *input,
                                      struct ms_error *error) {
    struct ms_grid_builder *grid = tokenizer->grid;
    const struct ms_row_pattern *pattern = &tokenizer->pattern;
    if (input->is_seekable && (size_t)grid->rows >= tokenizer->next_parallel_row)
        MS_TRY(match_rows_in_parallel(tokenizer, input, error));
    if (!pattern->count) return MS_OK;
    size_t row_count = ms_input_get_buffered_size(input) / ms_get_pattern_size(pattern);
    row_count = MS_MIN(row_count, MIN_BATCH_ROWS + 2 * (size_t)grid->rows);
    if (!ms_grid_builder_reserve(grid, row_count, 0)) return ms_fail_out_of_memory(error);
    row_count =
        ms_get_kernels()->match_rows(ms_input_get_text(input), row_count, pattern,
                                     ms_grid_builder_get_row_bits(grid, grid->rows), grid->stride);
    return commit_rows(tokenizer, input, row_count, pattern, error);
}

enum ms_status ms_tokenize_regular_rows(struct ms_tokenizer *tokenizer, struct ms_input *input,
                                        struct ms_line *next_line, struct ms_error *error) {
    /* Peeking buffers a complete line first, so the result does not depend on the read sizes. */
    for (uint64_t line_number = 0; line_number != input->line;) {
        MS_TRY(ms_input_peek_line(input, 0, next_line, error));
        line_number = input->line;
        if (tokenizer->pattern.count &&
            next_line->total_size == ms_get_pattern_size(&tokenizer->pattern))
            MS_TRY(match_row_batch(tokenizer, input, error));
    }
    return ms_input_peek_line(input, 0, next_line, error);
}

/* The public reader: returns the mazes of an input in order, and checks the input as a whole. */
#include "parse/reader.h"

#include "parse/formats/registry.h"
#include "parse/prefetch.h"
#include "parse/segment/group.h"
#include "parse/tokenize/tokenizer.h"
#include "parse/unsupported_formats.h"
#include "util/threads.h"
#include <inttypes.h>
#include <stdlib.h>

struct ms_reader {
    /* May be nullptr. It is the first member, to avoid false sharing with the prefetch thread. */
    struct ms_prefetcher *prefetcher;
    struct ms_read_options options;
    struct ms_input input;
    struct ms_block_grouper grouper;
    bool is_started, is_finished;
    bool last_had_endpoints; /* from the input or the options */
    int64_t result_count;    /* mazes and errors returned so far */
    int64_t case_count;      /* the number of mazes that the input declares, or 0 */
    uint64_t case_count_line;
    struct ms_maze *borrowed_maze; /* the last result of ms_reader_lend(), or nullptr */
    ms_block_inspector *inspect;   /* or nullptr */
    void *inspector_context;
};

static enum ms_status check_options(const struct ms_read_options *options, struct ms_error *error) {
    MS_TRY(ms_check_dialect_name(options->dialect, error));
    if (options->separator && ms_parse_separator_option(options->separator) < 0)
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "unknown separator '%.40s'; give one character, or choose from space, tab, none",
            options->separator);
    if (options->symbol_cost_count > UINT16_MAX)
        return ms_fail(error, MS_OVER_LIMIT, "the input exceeds the limit of %d symbol costs",
                       UINT16_MAX);
    for (size_t i = 0; i < options->symbol_cost_count; i++)
        MS_TRY(ms_validate_cost(options->symbol_costs[i].cost, error));
    return MS_OK;
}

static enum ms_status create_reader(const struct ms_read_options *options,
                                    struct ms_reader **reader, struct ms_error *error) {
    if (options) MS_TRY(check_options(options, error));
    struct ms_reader *created = malloc(sizeof *created);
    if (!created) return ms_fail_out_of_memory(error);
    *created = (struct ms_reader){.grouper.reader.scanner = {&created->input, &created->options}};
    if (options) created->options = *options;
    *reader = created;
    return MS_OK;
}

enum ms_status ms_reader_open(int fd, const struct ms_read_options *options,
                              struct ms_reader **reader, struct ms_error *error) {
    if (fd < 0) return ms_fail(error, MS_BAD_ARGUMENT, "invalid file descriptor %d", fd);
    MS_TRY(create_reader(options, reader, error));
    struct ms_input *input = &(*reader)->input;
    ms_input_open_fd(input, fd);
    input->before_wait = (*reader)->options.before_wait;
    input->context = (*reader)->options.context;
    return MS_OK;
}

enum ms_status ms_reader_open_memory(const void *data, size_t size,
                                     const struct ms_read_options *options,
                                     struct ms_reader **reader, struct ms_error *error) {
    MS_TRY(create_reader(options, reader, error));
    ms_input_open_memory(&(*reader)->input, data, size);
    return MS_OK;
}

/* Detects a binary dialect, or else the text encoding. After a failure, `reader->is_finished` is
 * true. */
static enum ms_status start_reading(struct ms_reader *reader, struct ms_error *error) {
    reader->is_started = reader->is_finished = true;
    const struct ms_dialect *binary = ms_detect_binary_dialect(&reader->input, &reader->options);
    if (binary) {
        reader->grouper.reader.boundary = (struct ms_metadata_terminator){MS_AT_GRID, binary};
    } else {
        MS_TRY(ms_reject_unsupported_format(&reader->input, reader->options.file_name, error));
        MS_TRY(ms_input_convert_utf16(&reader->input, error));
    }
    reader->is_finished = false;
    return MS_OK;
}

/* Returns MS_END, unless the input has fewer mazes than expected or ends with unused endpoints. */
static enum ms_status check_end_of_input(struct ms_reader *reader, struct ms_error *error) {
    const struct ms_metadata *trailing = &reader->grouper.reader.pending;
    const struct ms_source_location location = {trailing->first_line, trailing->first_line != 0};
    reader->is_finished = true;
    if (!reader->result_count)
        return ms_fail_at(error, location, "there is no maze here%s",
                          trailing->first_line ? ", only text" : ": the input is empty");
    if (reader->result_count < reader->case_count)
        return ms_fail_at(error, ((struct ms_source_location){reader->case_count_line, 1}),
                          "the first line declares %" PRId64
                          " mazes, but the input ends after %" PRId64,
                          reader->case_count, reader->result_count);
    if (!ms_metadata_has_endpoints(trailing) || reader->last_had_endpoints) return MS_END;
    return ms_fail_at(
        error, location,
        "these positions come after the empty line that ended their maze; remove that line");
}

static enum ms_status extract_maze(struct ms_reader *reader, struct ms_block *block,
                                   struct ms_maze **maze, struct ms_error *error) {
    struct ms_interpretation *interpretation = &block->interpretation;
    if (interpretation->metadata.case_count) {
        reader->case_count = interpretation->metadata.case_count;
        reader->case_count_line = interpretation->metadata.unlabeled_line;
    }
    reader->last_had_endpoints = interpretation->has_explicit_endpoints;
    if (block->status != MS_OK) {
        *error = block->error;
        return block->status;
    }
    if (reader->case_count && reader->result_count == reader->case_count)
        ms_add_assumption(interpretation,
                          "continuing, although the maze count on the first line is %" PRId64,
                          reader->case_count);
    interpretation->parsed.maze->source.dialect =
        (block->dialect ? &block->dialect->info : ms_dialect_at(0))->name;
    if (reader->inspect) MS_TRY(reader->inspect(reader->inspector_context, block, error));
    return ms_interpretation_extract_maze(interpretation, &block->result, maze, error);
}

static enum ms_status read_next_maze(struct ms_reader *reader, struct ms_maze **maze,
                                     struct ms_error *error) {
    if (!reader->is_started) MS_TRY(start_reading(reader, error));
    struct ms_block *block = nullptr;
    enum ms_status status = ms_grouper_next(&reader->grouper, &block, error);
    /* Lookahead ignores read failures, so a result obtained after one is unreliable. */
    if (reader->input.first_error.status) {
        *error = reader->input.first_error;
        status = error->status;
    } else if (status == MS_END) {
        status = check_end_of_input(reader, error);
    } else if (block) {
        status = extract_maze(reader, block, maze, error);
    }
    ms_release_block(&reader->grouper.reader, block);
    reader->result_count++;
    return status;
}

enum ms_status ms_reader_next(struct ms_reader *reader, struct ms_maze **maze,
                              struct ms_error *error) {
    if (reader->is_finished) return MS_END;
    const enum ms_status status = read_next_maze(reader, maze, error);
    reader->is_finished |= status != MS_OK && status != MS_BAD_INPUT;
    return status;
}

/* True if the first SAMPLE_SIZE mazes are small enough for prefetching to be faster. False for a
 * pipe, since its results must not be delayed by reading later mazes. */
static bool has_many_small_mazes(const struct ms_reader *reader) {
    constexpr int64_t SAMPLE_SIZE = 200;
    constexpr uint64_t MAX_MEAN_BYTES = 1 << 16;
    return reader->result_count == SAMPLE_SIZE && reader->input.is_seekable &&
           ms_input_get_offset(&reader->input) < SAMPLE_SIZE * MAX_MEAN_BYTES;
}

static enum ms_status produce_maze(void *reader, struct ms_maze **maze, struct ms_error *error) {
    return ms_reader_next(reader, maze, error);
}

enum ms_status ms_reader_lend(struct ms_reader *reader, struct ms_maze **maze,
                              struct ms_error *error) {
    if (reader->prefetcher) return ms_prefetcher_next(reader->prefetcher, maze, error);
    ms_maze_free(reader->borrowed_maze);
    reader->borrowed_maze = nullptr;
    MS_TRY(ms_reader_next(reader, maze, error));
    reader->borrowed_maze = *maze;
    if (has_many_small_mazes(reader) && ms_choose_thread_count(2, 1) > 1)
        reader->prefetcher = ms_prefetcher_open(produce_maze, reader);
    return MS_OK;
}

void ms_reader_close(struct ms_reader *reader) {
    if (!reader) return;
    ms_prefetcher_close(reader->prefetcher);
    ms_maze_free(reader->borrowed_maze);
    ms_grouper_close(&reader->grouper);
    ms_input_close(&reader->input);
    free(reader);
}

enum ms_status ms_read(const void *data, size_t size, const struct ms_read_options *options,
                       struct ms_maze **maze, struct ms_error *error) {
    struct ms_reader *reader;
    MS_TRY(ms_reader_open_memory(data, size, options, &reader, error));
    enum ms_status status = ms_reader_next(reader, maze, error);
    ms_reader_close(reader);
    return status;
}

enum ms_status ms_inspect_only_maze(const void *data, size_t size,
                                    const struct ms_read_options *options,
                                    ms_block_inspector *inspect, void *context,
                                    struct ms_error *error) {
    struct ms_reader *reader;
    struct ms_maze *maze = nullptr;
    MS_TRY(ms_reader_open_memory(data, size, options, &reader, error));
    reader->inspect = inspect;
    reader->inspector_context = context;
    const enum ms_status status = ms_reader_lend(reader, &maze, error);
    reader->inspect = nullptr;
    struct ms_error next_error;
    const enum ms_status next_status = ms_reader_lend(reader, &maze, &next_error);
    ms_reader_close(reader);
    if (next_status == MS_OK)
        return ms_fail(error, MS_BAD_INPUT, "a sample must have one maze, and this has several");
    if (status != MS_OK || next_status == MS_END) return status;
    *error = next_error;
    return next_status;
}

const char *ms_maze_assumptions(const struct ms_maze *maze) {
    return maze->source.assumptions;
}

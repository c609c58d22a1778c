#include "parse/segment/block.h"

#include "parse/segment/plain_grid.h"
#include <stdlib.h>

void ms_release_block(struct ms_block_reader *reader, struct ms_block *block) {
    if (!block) return;
    ms_interpretation_release(&block->interpretation);
    ms_parse_result_release(&block->result);
    free(reader->spare);
    reader->spare = block;
}

/* Returns a zeroed block, or nullptr. Of the large error text, only the first byte is cleared. */
static struct ms_block *allocate_block(struct ms_block_reader *reader) {
    struct ms_block *block = reader->spare ? reader->spare : malloc(sizeof *block);
    reader->spare = nullptr;
    if (block) memset(block, 0, offsetof(struct ms_block, error.text) + 1);
    return block;
}

enum ms_status ms_interpret_block(struct ms_block *block, const struct ms_read_options *options,
                                  struct ms_error *error) {
    if (block->status == MS_BAD_INPUT && !block->is_malformed) block->status = MS_OK;
    if (block->status == MS_OK) {
        ms_interpretation_release(&block->interpretation);
        block->status = ms_choose_interpretation(&block->result, options, &block->interpretation,
                                                 &block->error);
    }
    if (block->status == MS_OK || block->status == MS_BAD_INPUT) return MS_OK;
    *error = block->error;
    return block->status;
}

/* True if `metadata`, which is between two grids, belongs to `previous`: it has no title, and
 * declares endpoints that `previous` lacks. */
static bool belongs_to_previous(const struct ms_metadata *metadata,
                                const struct ms_block *previous) {
    if (!previous || metadata->has_title || !ms_metadata_has_endpoints(metadata)) return false;
    return !ms_block_has_both_markers(previous) &&
           !ms_metadata_has_endpoints(&previous->result.metadata);
}

/* Moves `metadata` into `block`, and interprets the block again. */
static enum ms_status move_metadata(struct ms_block *block, struct ms_metadata *metadata,
                                    const struct ms_read_options *options, struct ms_error *error) {
    if (!metadata->first_line) return MS_OK;
    metadata->may_have_case_count = false;
    ms_metadata_merge(&block->result.metadata, metadata);
    *metadata = (struct ms_metadata){};
    return ms_interpret_block(block, options, error);
}

/* Consumes empty lines and metadata up to the next grid, or returns MS_END. */
static enum ms_status read_header(struct ms_block_reader *reader, struct ms_block *previous,
                                  struct ms_block *block, struct ms_error *error) {
    struct ms_scanner *scanner = &reader->scanner;
    while (reader->boundary.kind == MS_AT_EMPTY_LINE) {
        struct ms_metadata metadata = {};
        MS_TRY(ms_scanner_skip_empty_lines(scanner, &block->empty_lines_before, error));
        MS_TRY(
            ms_read_metadata_lines(scanner, &reader->pending, &metadata, &reader->boundary, error));
        if (reader->boundary.kind != MS_AT_GRID && !reader->pending.has_title &&
            belongs_to_previous(&metadata, previous))
            MS_TRY(move_metadata(previous, &metadata, scanner->options, error));
        ms_metadata_merge(&reader->pending, &metadata);
    }
    if (reader->boundary.kind == MS_AT_GRID) return MS_OK;
    if (previous) MS_TRY(move_metadata(previous, &reader->pending, scanner->options, error));
    return MS_END;
}

static enum ms_status read_grid(struct ms_block_reader *reader, struct ms_block *block) {
    struct ms_scanner *scanner = &reader->scanner;
    struct ms_parse_result *result = &block->result;
    const struct ms_dialect *dialect = block->dialect = reader->boundary.dialect;
    result->metadata = reader->pending;
    result->metadata.may_have_case_count &= !scanner->previous_width;
    result->line = dialect && dialect->is_binary ? 0 : scanner->input->line;
    result->has_plain_rows = !dialect;
    scanner->source.has_array |= dialect == &ms_dialect_array || dialect == &ms_dialect_maz_array;
    block->header_line = reader->pending.first_line;
    reader->pending = (struct ms_metadata){};
    scanner->previous_rows.width = scanner->skip_cost = 0;
    const enum ms_status status =
        dialect ? dialect->read(scanner->input, scanner->options, result, &block->error)
                : ms_read_plain_grid(scanner, result, &block->error);
    scanner->previous_width = result->grid && result->grid->cols ? result->grid->cols : INT32_MAX;
    scanner->blank_run.line_count = 0;
    return status;
}

/* Consumes the metadata lines directly below the grid of `block`. */
static enum ms_status read_trailer(struct ms_block_reader *reader, struct ms_block *block,
                                   struct ms_error *error) {
    reader->boundary = (struct ms_metadata_terminator){MS_AT_EMPTY_LINE};
    if (block->dialect && block->dialect->is_binary)
        reader->boundary = (struct ms_metadata_terminator){
            reader->scanner.input->format_state ? MS_AT_GRID : MS_AT_END, block->dialect};
    if (ms_block_is_self_contained(block)) return MS_OK;
    MS_TRY(ms_read_metadata_lines(&reader->scanner, nullptr, &reader->pending, &reader->boundary,
                                  error));
    block->touches_next_grid = reader->boundary.kind == MS_AT_GRID;
    if (block->touches_next_grid && !belongs_to_previous(&reader->pending, block)) return MS_OK;
    return move_metadata(block, &reader->pending, reader->scanner.options, error);
}

/* Reads `block`. After a parse error, marks it as malformed and skips the rest of it. */
static enum ms_status fill_block(struct ms_block_reader *reader, struct ms_block *previous,
                                 struct ms_block *block, struct ms_error *error) {
    enum ms_status status = read_header(reader, previous, block, &block->error);
    if (status == MS_OK) status = read_grid(reader, block);
    if (status == MS_OK) status = ms_interpret_block(block, reader->scanner.options, &block->error);
    if (status == MS_OK) status = read_trailer(reader, block, &block->error);
    if (status != MS_OK && status != MS_END) *error = block->error;
    if (status != MS_BAD_INPUT) return status;
    ms_interpretation_release(&block->interpretation);
    block->status = status;
    block->is_malformed = true;
    const bool can_resume = !(block->dialect && block->dialect->is_binary) &&
                            ms_scanner_skip_block(&reader->scanner, error) == MS_OK;
    reader->boundary = (struct ms_metadata_terminator){can_resume ? MS_AT_EMPTY_LINE : MS_AT_END};
    reader->pending = (struct ms_metadata){};
    return MS_OK;
}

enum ms_status ms_read_block(struct ms_block_reader *reader, struct ms_block *previous,
                             struct ms_block **block, struct ms_error *error) {
    if (reader->is_finished) return MS_END;
    if (!(*block = allocate_block(reader))) return ms_fail_out_of_memory(error);
    const enum ms_status status = fill_block(reader, previous, *block, error);
    reader->is_finished = status != MS_OK;
    if (status != MS_OK) ms_release_block(reader, *block);
    return status;
}

enum ms_status ms_merge_blocks(struct ms_block_reader *reader, struct ms_block *const *blocks,
                               size_t count, struct ms_block **merged, struct ms_error *error) {
    struct ms_block *block = *merged = allocate_block(reader);
    if (!block || !(block->result.grid = ms_grid_builder_create(blocks[0]->result.grid->separator)))
        return ms_fail_out_of_memory(error);
    block->result.line = blocks[0]->result.line;
    for (size_t i = 0; i < count && block->status == MS_OK; i++) {
        const struct ms_grid_builder *grid = blocks[i]->result.grid;
        block->status = ms_grid_builder_append(block->result.grid, grid,
                                               (struct ms_box){0, 0, grid->rows, grid->cols}, 1,
                                               true, &block->error);
        if (!ms_weights_append(&block->result.grid->weights, &grid->weights))
            return ms_fail_out_of_memory(error);
        ms_metadata_merge(&block->result.metadata, &blocks[i]->result.metadata);
    }
    block->is_malformed = block->status != MS_OK;
    return ms_interpret_block(block, reader->scanner.options, error);
}

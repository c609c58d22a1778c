/* Builds one candidate interpretation, without validating it. */
#include "parse/interpret/passes.h"

/* Matches the metadata to the maze's size, and returns true if they agree. A declared size may
 * count bitmap cells or lattice cells, and may exclude the outer wall. */
static bool resolve_metadata(struct ms_interpretation *candidate) {
    struct ms_metadata *metadata = &candidate->metadata;
    if (!metadata->first_line) return true;
    const struct ms_maze *maze = candidate->parsed.maze;
    const bool has_outer_wall = candidate->parsed.border.is_wall;
    const int32_t rows = maze->open.rows, cols = maze->open.cols;
    const struct ms_pos sizes[] = {{rows, cols}, {rows / 2, cols / 2}, {rows - 2, cols - 2}};
    const bool is_applicable[] = {true, maze->has_thin_walls || (has_outer_wall && rows & cols & 1),
                                  !maze->has_thin_walls && has_outer_wall};
    /* Try every size first, because four numbers that match no size are accepted as positions. */
    for (size_t i = 0; i < MS_COUNT(sizes); i++)
        if (is_applicable[i] && ms_metadata_declares_size(metadata, sizes[i]))
            return ms_metadata_resolve(metadata, sizes[i]);
    const bool has_unlabeled_numbers = metadata->unlabeled_count != 0;
    if (!ms_metadata_resolve(metadata, sizes[0])) return false;
    /*
     * With both markers, numbers that are not positions, such as a size and a partial row, would go
     * undetected.
     */
    const bool has_markers =
        candidate->parsed.has_start_marker && candidate->parsed.has_goal_marker;
    if (!has_unlabeled_numbers || !has_markers || ms_has_valid_positions(candidate)) return true;
    *metadata = candidate->input->metadata;
    return false;
}

enum ms_status ms_build_candidate(const struct ms_parse_result *input,
                                  const struct ms_read_options *options,
                                  struct ms_hypothesis hypothesis,
                                  struct ms_interpretation *candidate, struct ms_error *error) {
    *candidate = (struct ms_interpretation){input,
                                            options,
                                            input->metadata,
                                            .hypothesis = hypothesis,
                                            .grid = input->grid,
                                            .parsed = input->parsed};
    if (input->grid) {
        if (!input->grid->rows || !input->grid->symbols.count)
            return ms_fail_at(error, ms_parse_result_get_location(input), "this grid has no rows");
        MS_TRY(ms_normalize_grid(candidate, error));
        MS_TRY(ms_choose_legend(candidate, error));
    }
    candidate->is_size_consistent = resolve_metadata(candidate);
    candidate->endpoint_status = ms_resolve_endpoints(candidate, error);
    ms_record_guessed_markers(candidate);
    return candidate->endpoint_status == MS_BAD_INPUT ? MS_OK : candidate->endpoint_status;
}

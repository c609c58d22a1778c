#include "maze/source.h"

const char *ms_get_endpoint_source_text(enum ms_endpoint_source source) {
    static const char *const texts[] = {
        [MS_ENDPOINT_UNSET] = nullptr,
        [MS_ENDPOINT_START_OPTION] = "--start",
        [MS_ENDPOINT_GOAL_OPTION] = "--goal",
        [MS_ENDPOINT_FROM_OPTION] = "--from",
        [MS_ENDPOINT_TO_OPTION] = "--to",
        [MS_ENDPOINT_MARKER] = "a marker",
        [MS_ENDPOINT_METADATA] = "a position in the file",
        [MS_ENDPOINT_GOAL_LIST] = "positions in the file",
        [MS_ENDPOINT_CORNERS] = "the corners",
        [MS_ENDPOINT_MICROMOUSE_RULES] = "the micromouse rules",
        [MS_ENDPOINT_BORDER_GAP] = "a gap in the outer wall",
        [MS_ENDPOINT_DRAWN_ROUTE] = "the route that is drawn in",
        [MS_ENDPOINT_COLOR_MARKER] = "a spot",
        [MS_ENDPOINT_OUTLINE_GAP] = "a gap in the outline",
        [MS_ENDPOINT_CENTRAL_CHAMBER] = "the central chamber",
    };
    return texts[source];
}

void ms_source_free_representation(struct ms_source *source) {
    if (source->symbol_grid) {
        ms_free(source->symbol_grid->bits);
        ms_free(source->symbol_grid->rare_symbols);
    }
    ms_free(source->symbol_grid); /* its legend is in the same allocation */
    ms_free(source->line_art);
    ms_free(source->image);
    source->symbol_grid = nullptr;
    source->line_art = nullptr;
    source->image = nullptr;
}

/* The source representation of a parsed maze, and how it was interpreted. */
#pragma once

#include "image/transform.h"
#include "maze/symbol_grid.h"

/* What determined the position of the start or the goal. */
enum ms_endpoint_source {
    MS_ENDPOINT_UNSET,
    MS_ENDPOINT_START_OPTION,     /* --start */
    MS_ENDPOINT_GOAL_OPTION,      /* --goal */
    MS_ENDPOINT_FROM_OPTION,      /* --from */
    MS_ENDPOINT_TO_OPTION,        /* --to */
    MS_ENDPOINT_MARKER,           /* a symbol such as S or E */
    MS_ENDPOINT_METADATA,         /* a position in a metadata line */
    MS_ENDPOINT_GOAL_LIST,        /* the file's list of goal positions */
    MS_ENDPOINT_CORNERS,          /* the default: top left and bottom right */
    MS_ENDPOINT_MICROMOUSE_RULES, /* bottom left and center */
    MS_ENDPOINT_BORDER_GAP,       /* a gap in the outer wall */
    MS_ENDPOINT_DRAWN_ROUTE,      /* an end of a route that is drawn in the input */
    MS_ENDPOINT_COLOR_MARKER,     /* a colored spot in an image */
    MS_ENDPOINT_OUTLINE_GAP,      /* a gap in the outline of a maze in an image */
    MS_ENDPOINT_CENTRAL_CHAMBER,  /* the open area at the center of a maze in an image */
};

/* The description that is shown to users, such as "a marker". nullptr for MS_ENDPOINT_UNSET. */
const char *ms_get_endpoint_source_text(enum ms_endpoint_source source);

static inline bool ms_is_endpoint_option(enum ms_endpoint_source source) {
    return source >= MS_ENDPOINT_START_OPTION && source <= MS_ENDPOINT_TO_OPTION;
}

/* All zero for a maze that was not parsed. */
struct ms_source {
    const char *dialect;
    const char *start_source, *goal_source; /* from ms_get_endpoint_source_text() */
    char *assumptions; /* the parser's assumptions as text, from malloc(); or nullptr */
    bool is_numeric;
    struct ms_grid_transform transform;

    /* The original representation. At most one of these is not nullptr. */
    struct ms_symbol_grid *symbol_grid;
    struct ms_line_art *line_art;
    struct ms_image *image;
};

/* Frees the original representation, for example because an edit has made it stale. */
void ms_source_free_representation(struct ms_source *source);

/* Scores a candidate: its penalty is the sum of the terms that apply to it, and the candidate with
 * the lowest penalty is chosen. Every rule for choosing among candidates is here, and none of them
 * modifies a candidate. */
#pragma once

#include "vision/adaptive/candidate.h"

/* The lowest contrast threshold, which is tried first: it keeps faint pencil lines. */
constexpr uint8_t MS_BASE_CONTRAST_THRESHOLD = 40;

/* From the smallest penalty to the largest. */
enum ms_score_term {
    /* The endpoints are certainly disconnected; a candidate with a score of 0 is still
     * preferred. */
    MS_TERM_NO_ROUTE,
    /* The route follows a frame between two gaps that are disconnected inside the maze. */
    MS_TERM_BYPASSES_MAZE,
    MS_TERM_FRAGMENTED_FLOOR, /* little of the floor is reachable from the start */
    MS_TERM_DEFAULT_CORNERS,  /* a closed lattice with no gap or marker */
    MS_TERM_OPEN_FIELD,       /* no outline confines the route */
    /* Each of the remaining terms rejects a candidate. */
    MS_TERM_NO_ENDPOINTS,       /* the endpoints are missing or ambiguous */
    MS_TERM_UNCERTAIN_NO_ROUTE, /* no route, possibly due to a segmentation error */
    /* An endpoint is far from its specified point or marker, or is separated from it by a wall. */
    MS_TERM_DISPLACED_ENDPOINT,
    MS_TERM_NOT_A_MAZE, /* there is floor, but not in the proportions of a maze */
    MS_TERM_NO_FLOOR,
    MS_TERM_COUNT
};

/* Term `t` has the penalty 2^t, which exceeds the sum of all smaller terms, so a score is also the
 * bit set of its terms. A score of 0 means that no term applies. */
typedef unsigned ms_score;

static inline ms_score ms_get_penalty(enum ms_score_term term) {
    return 1U << term;
}

static inline bool ms_score_has_term(ms_score score, enum ms_score_term term) {
    return score & ms_get_penalty(term);
}

static inline bool ms_is_score_acceptable(ms_score score) {
    return score < ms_get_penalty(MS_TERM_NO_ENDPOINTS);
}

/* The properties of earlier candidates that affect the scores of later ones. */
struct ms_score_history {
    ms_score best_score;
    double max_floor_area; /* of a well-connected maze with the current polarity, or 0 */
    bool is_sharp;         /* the contrast map of the expected polarity is sharp */
    bool has_outline;      /* some candidate has the proportions of a maze */
    /* The outline of such a candidate contains nearly all the walls, and has few gaps. */
    bool has_enclosure;
    bool has_separated_gaps; /* the endpoints of some candidate are gaps without a route */
    /* The first outline has a dead-end gap, which may be the goal. */
    bool has_dead_end_gap;
    /* If true, `markers` constrain the endpoints of every later candidate. */
    bool has_marker_pair;
    struct ms_marker markers[2];
};

/* True if the segmentation of `candidate` has the proportions of a maze. If false, the caller skips
 * ms_complete_candidate(), and the score is the penalty of MS_TERM_NOT_A_MAZE. */
bool ms_has_maze_proportions(const struct ms_analysis_input *input,
                             const struct ms_score_history *history,
                             const struct ms_segmentation_candidate *candidate);

/* Scores a `candidate` from ms_complete_candidate(). */
ms_score ms_score_candidate(const struct ms_analysis_input *input,
                            const struct ms_score_history *history,
                            const struct ms_segmentation_candidate *candidate);

/* Adds to `history` the outline of a `candidate` that has the proportions of a maze. */
void ms_record_outline(struct ms_score_history *history,
                       const struct ms_segmentation_candidate *candidate);

/* Adds to `history` the pair of markers in `walls`, if that is the first pair. */
void ms_record_markers(struct ms_score_history *history, const struct ms_segmentation *walls);

/* True if, after every outline has been tried, the image may still be an open field. */
bool ms_may_be_open_field(const struct ms_analysis_input *input,
                          const struct ms_score_history *history);

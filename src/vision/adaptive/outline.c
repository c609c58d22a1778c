#include "vision/adaptive/outline.h"

#include "vision/adaptive/morphology.h"
#include "vision/adaptive/walls.h"

/* Geodesic dilation: grows `mask` by one pixel, except onto `walls`. `scratch` is as large. */
static void dilate_geodesic(struct ms_plane mask, struct ms_plane walls, uint8_t *scratch) {
    const size_t size = ms_plane_get_size(mask), cols = (size_t)mask.cols;
    memcpy(scratch, mask.pixels, size);
    for (size_t i = cols; i + cols < size; i++)
        mask.pixels[i] |=
            (scratch[i - 1] | scratch[i + 1] | scratch[i - cols] | scratch[i + cols]) &
            !walls.pixels[i];
}

/* Returns the morphological closing of `walls`, with its holes filled. */
static struct ms_plane compute_interior(struct ms_arena *arena, struct ms_plane walls,
                                        double corridor_width) {
    constexpr double RADIUS_PER_CORRIDOR = 1.1;    /* bridges an entrance two corridors wide */
    constexpr double MIN_SIDE_TO_RADIUS_RATIO = 3; /* bounds the size of the padded mask */
    /* Thin strips of floor remain outside a rough wall, so the exterior is dilated further: by one
     * pixel for each of these widths that `corridor_width` exceeds, and in proportion to the
     * radius. */
    constexpr double NARROW_CORRIDOR = 4;
    constexpr double MEDIUM_CORRIDOR = 8;
    constexpr int32_t RADIUS_PER_STEP = 12;
    const struct ms_plane interior = ms_plane_create_like(arena, walls);
    const size_t checkpoint = ms_arena_get_checkpoint(arena);
    const int32_t radius =
        (int32_t)MS_MIN(RADIUS_PER_CORRIDOR * corridor_width + 1,
                        MS_MAX(walls.rows, walls.cols) / MIN_SIDE_TO_RADIUS_RATIO);
    const int32_t padding = radius + 2;
    const struct ms_plane padded = ms_plane_copy_padded(arena, walls, padding),
                          free_space = ms_dilate_mask(arena, padded, radius);
    const size_t size = ms_plane_get_size(free_space);
    for (size_t i = 0; i < size; i++)
        free_space.pixels[i] ^= 1;
    const uint32_t *labels = ms_label_components(arena, free_space, 4).labels,
                   exterior_label = labels[0];
    for (size_t i = 0; i < size; i++)
        free_space.pixels[i] = labels[i] == exterior_label;
    const struct ms_plane exterior = ms_dilate_mask(arena, free_space, radius);
    const int32_t step_count = (corridor_width > NARROW_CORRIDOR) +
                               (corridor_width > MEDIUM_CORRIDOR) + radius / RADIUS_PER_STEP;
    for (int32_t step = 0; step < step_count; step++)
        dilate_geodesic(exterior, padded, free_space.pixels);
    for (int32_t row = 0; row < walls.rows; row++) {
        const uint8_t *source =
            exterior.pixels + ms_plane_get_index(exterior, row + padding, padding);
        uint8_t *output = interior.pixels + ms_plane_get_index(walls, row, 0);
        for (int32_t col = 0; col < walls.cols; col++)
            output[col] = !source[col];
    }
    ms_arena_rewind(arena, checkpoint);
    return interior;
}

/* Returns the mask of the wall components whose label is set in `is_maze_wall`. */
static struct ms_plane select_walls(struct ms_arena *arena,
                                    const struct ms_segmentation *segmentation,
                                    const bool *is_maze_wall) {
    const struct ms_plane mask = ms_plane_create_like(arena, segmentation->wall);
    for (size_t i = 0; i < ms_plane_get_size(mask); i++)
        mask.pixels[i] =
            segmentation->wall.pixels[i] & is_maze_wall[segmentation->wall_components.labels[i]];
    return mask;
}

/* Returns, by wall label, the number of pixel sides at which `walls` adjoin the largest region of
 * floor in the current interior. */
static size_t *count_floor_contacts(struct ms_arena *arena,
                                    const struct ms_segmentation *segmentation,
                                    struct ms_plane walls) {
    const struct ms_plane interior = segmentation->interior,
                          floor = ms_plane_create_like(arena, walls);
    const size_t size = ms_plane_get_size(floor), cols = (size_t)walls.cols;
    for (size_t i = 0; i < size; i++)
        floor.pixels[i] = interior.pixels[i] > walls.pixels[i];
    const struct ms_components regions = ms_label_components(arena, floor, 4);
    size_t *contacts = ms_arena_alloc(arena, segmentation->wall_components.end, sizeof *contacts);
    for (size_t i = cols; i + cols < size; i++) {
        if (regions.labels[i] != regions.largest) continue;
        const size_t neighbors[4] = {i - cols, i + cols, i - 1, i + 1};
        for (size_t side = 0; side < 4; side++)
            contacts[segmentation->wall_components.labels[neighbors[side]]] +=
                walls.pixels[neighbors[side]];
    }
    return contacts;
}

/* Returns the perimeter of `component`. If `contact` is small relative to `max_contact`, the
 * component may be clutter clipped by the edge of `plane`, so its sides on that edge are
 * included. */
static size_t estimate_full_perimeter(const struct ms_component *component, struct ms_plane plane,
                                      size_t contact, size_t max_contact) {
    /* A segment of the outer wall has more than 1/12 of `max_contact`. */
    constexpr size_t MIN_CONTACT_RATIO = 12;
    if (MIN_CONTACT_RATIO * contact > max_contact) return component->perimeter;
    const struct ms_box box = component->box;
    const int32_t edge_length = (!box.top + (box.top + box.rows == plane.rows)) * box.cols +
                                (!box.left + (box.left + box.cols == plane.cols)) * box.rows;
    return component->perimeter + (size_t)edge_length;
}

enum wall_role { ROLE_DECORATION, ROLE_POSSIBLE_FRAME, ROLE_MAZE_WALL };

/* Classifies a component by its `contact` with the floor, relative to its own `perimeter` and to
 * the `max_contact` of any component. */
static enum wall_role classify_wall(size_t contact, size_t perimeter, size_t max_contact) {
    /* An inner wall has floor on both sides. An outer wall or a frame has it on one side at most.
     */
    constexpr size_t MIN_INNER_PERCENT = 55;
    constexpr size_t MIN_FRAME_PERCENT = 30;
    /* A long outer wall may have a lower contact percentage if an illustration is attached to
     * it. */
    constexpr size_t MAX_CONTACT_RATIO = 4;
    constexpr size_t MAX_PERIMETER_RATIO = 6;
    if (2 * contact > max_contact || 100 * contact > MIN_INNER_PERCENT * perimeter)
        return ROLE_MAZE_WALL;
    const bool is_long =
        MAX_CONTACT_RATIO * contact >= max_contact && MAX_PERIMETER_RATIO * contact >= perimeter;
    return is_long || 100 * contact >= MIN_FRAME_PERCENT * perimeter ? ROLE_POSSIBLE_FRAME
                                                                     : ROLE_DECORATION;
}

/* Clears `is_maze_wall` for the components of `walls` that do not border the largest region of
 * floor. Returns true if it cleared any. */
static bool remove_decorations(struct ms_arena *arena, struct ms_segmentation *segmentation,
                               struct ms_plane walls, enum ms_outline_mode mode,
                               bool *is_maze_wall) {
    const size_t checkpoint = ms_arena_get_checkpoint(arena);
    const struct ms_components *components = &segmentation->wall_components;
    const size_t *contacts = count_floor_contacts(arena, segmentation, walls);
    size_t max_contact = 0;
    for (uint32_t label = 1; label < components->end; label++)
        max_contact = MS_MAX(max_contact, contacts[label]);
    bool has_changed = false;
    for (uint32_t label = 1; label < components->end; label++) {
        if (!is_maze_wall[label]) continue;
        const size_t perimeter =
            estimate_full_perimeter(&components->items[label], walls, contacts[label], max_contact);
        const enum wall_role role = classify_wall(contacts[label], perimeter, max_contact);
        segmentation->has_frame |= role == ROLE_POSSIBLE_FRAME;
        is_maze_wall[label] =
            role >= (mode == MS_OUTLINE_WITH_FRAME ? ROLE_POSSIBLE_FRAME : ROLE_MAZE_WALL);
        has_changed |= !is_maze_wall[label];
    }
    ms_arena_rewind(arena, checkpoint);
    return has_changed;
}

static struct ms_box compute_wall_bounds(const struct ms_components *walls,
                                         const bool *is_maze_wall) {
    struct ms_box bounds = {};
    for (uint32_t label = 1; label < walls->end; label++)
        if (is_maze_wall[label]) bounds = ms_box_merge(bounds, walls->items[label].box);
    return bounds;
}

/* Returns the label of an unbranched ring around all the other selected walls, or 0. */
static uint32_t find_frame(const struct ms_components *walls, const bool *is_maze_wall) {
    /* The perimeter of a convex ring is 4 * (rows + cols); the excess allows for rough edges. */
    constexpr double MAX_PERIMETER_RATIO = 4.6;
    /* The minimum total wall perimeter relative to that of the ring, so that the ring encloses a
     * maze. */
    constexpr size_t MIN_TOTAL_PERCENT = 150;
    const struct ms_box bounds = compute_wall_bounds(walls, is_maze_wall);
    size_t total_perimeter = 0;
    for (uint32_t label = 1; label < walls->end; label++)
        if (is_maze_wall[label]) total_perimeter += walls->items[label].perimeter;
    for (uint32_t label = 1; label < walls->end; label++) {
        const struct ms_component *wall = &walls->items[label];
        const bool is_outermost =
            is_maze_wall[label] && wall->box.rows == bounds.rows && wall->box.cols == bounds.cols;
        if (is_outermost &&
            (double)wall->perimeter < MAX_PERIMETER_RATIO * (bounds.rows + bounds.cols) &&
            total_perimeter > MIN_TOTAL_PERCENT * wall->perimeter / 100)
            return label;
    }
    return 0;
}

/* Returns the mask of the bounding box of the obstacles and the two largest markers. */
static struct ms_plane compute_open_field(struct ms_arena *arena,
                                          const struct ms_segmentation *segmentation,
                                          const bool *is_maze_wall) {
    struct ms_box bounds = compute_wall_bounds(&segmentation->wall_components, is_maze_wall);
    for (size_t i = 0; i < MS_MIN(segmentation->marker_count, 2U); i++) {
        const struct ms_marker *marker = &segmentation->markers[i];
        const int32_t size = (int32_t)marker->size + 1;
        bounds =
            ms_box_merge(bounds, (struct ms_box){(int32_t)marker->center.y - size / 2,
                                                 (int32_t)marker->center.x - size / 2, size, size});
    }
    const struct ms_plane interior = ms_plane_create_like(arena, segmentation->wall);
    for (struct ms_pos pos = {0, 0}; pos.row < interior.rows; pos.row++)
        for (pos.col = 0; pos.col < interior.cols; pos.col++)
            interior.pixels[ms_plane_get_index(interior, pos.row, pos.col)] =
                ms_box_contains(bounds, pos);
    return interior;
}

/* Sets `interior` and `has_frame`, and flags in `is_maze_wall` the components that form the maze.
 */
static void find_interior(struct ms_arena *arena, enum ms_outline_mode mode,
                          struct ms_segmentation *segmentation, bool *is_maze_wall) {
    /* A component longer than 1/4 of the longer image side is a maze wall at any corridor width. */
    constexpr double MAX_SIDE_TO_WALL_RATIO = 4;
    constexpr int MAX_REFINEMENTS = 2; /* removing one decoration can expose another */
    const struct ms_components *walls = &segmentation->wall_components;
    const double min_length =
        MS_MIN(MS_MIN_MAZE_WALL_LENGTH * segmentation->corridor_width,
               MS_MAX(segmentation->wall.rows, segmentation->wall.cols) / MAX_SIDE_TO_WALL_RATIO);
    for (uint32_t label = 1; label < walls->end; label++)
        is_maze_wall[label] = mode == MS_OUTLINE_OPEN_FIELD ||
                              ms_component_get_length(&walls->items[label]) >= min_length;
    const uint32_t frame = find_frame(walls, is_maze_wall);
    segmentation->has_frame = frame != 0;
    if (mode == MS_OUTLINE_OPEN_FIELD) {
        segmentation->interior = compute_open_field(arena, segmentation, is_maze_wall);
        return;
    }
    const bool removes_frame = frame && mode == MS_OUTLINE_WITHOUT_FRAME;
    if (removes_frame) is_maze_wall[frame] = false;
    for (int pass = 0;; pass++) {
        const struct ms_plane mask = select_walls(arena, segmentation, is_maze_wall);
        if (pass > 0 || removes_frame) ms_measure_corridors(arena, mask, segmentation);
        segmentation->interior = compute_interior(arena, mask, segmentation->corridor_width);
        if (pass == MAX_REFINEMENTS ||
            !remove_decorations(arena, segmentation, mask, mode, is_maze_wall))
            return;
    }
}

/* Erases the unselected components that cross the outline: they are arrows or letters in a gap. */
static void erase_gap_annotations(struct ms_arena *arena, struct ms_segmentation *segmentation,
                                  const bool *is_maze_wall) {
    /* Up to 1/8 of a short wall may lie outside the outline. */
    constexpr size_t MAX_AREA_TO_EXTERIOR_RATIO = 8;
    const struct ms_components *walls = &segmentation->wall_components;
    const struct ms_plane wall = segmentation->wall;
    const uint32_t *labels = walls->labels;
    size_t *exterior_areas = ms_arena_alloc(arena, walls->end, sizeof *exterior_areas);
    for (size_t i = 0; i < ms_plane_get_size(wall); i++)
        exterior_areas[labels[i]] += !segmentation->interior.pixels[i];
    for (size_t i = 0; i < ms_plane_get_size(wall); i++)
        if (labels[i] && !is_maze_wall[labels[i]] &&
            MAX_AREA_TO_EXTERIOR_RATIO * exterior_areas[labels[i]] > walls->items[labels[i]].area)
            wall.pixels[i] = 0;
}

static void record_gap(struct ms_segmentation *segmentation, struct ms_outline_gap gap) {
    /* In corridor widths; a shallower region is a notch in the wall. */
    constexpr double MIN_DEAD_END_DEPTH = 0.35;
    /* Corridor widths, plus pixels for rounding. A wider gap is a missing outer wall. */
    constexpr double MAX_ENTRANCE_WIDTH = 4;
    constexpr double WIDTH_TOLERANCE = 2;
    const double corridor_width = segmentation->corridor_width,
                 area = (double)segmentation->regions.items[gap.region].area;
    segmentation->region_has_gap[gap.region] = true;
    if (!ms_is_large_region(segmentation, gap.region)) {
        segmentation->has_dead_end_gap |=
            area > MIN_DEAD_END_DEPTH * corridor_width * MS_MAX(gap.width, corridor_width) &&
            gap.width > MS_MIN_ENTRANCE_WIDTH * corridor_width;
        return;
    }
    if (segmentation->gap_count < MS_MAX_OUTLINE_GAPS)
        segmentation->gaps[segmentation->gap_count] = gap;
    segmentation->gap_count++;
    segmentation->is_unenclosed |=
        gap.width > MAX_ENTRANCE_WIDTH * corridor_width + WIDTH_TOLERANCE;
}

/* A gap is a connected component of the floor pixels that adjoin the exterior. */
static void find_gaps(struct ms_arena *arena, struct ms_segmentation *segmentation) {
    const struct ms_plane floor = segmentation->floor, interior = segmentation->interior,
                          boundary = ms_plane_create_like(arena, floor);
    for (int32_t row = 0; row < floor.rows; row++) {
        for (int32_t col = 0; col < floor.cols; col++) {
            const size_t index = ms_plane_get_index(floor, row, col);
            boundary.pixels[index] =
                floor.pixels[index] &&
                !(ms_plane_get(interior, row - 1, col) & ms_plane_get(interior, row + 1, col) &
                  ms_plane_get(interior, row, col - 1) & ms_plane_get(interior, row, col + 1));
        }
    }
    const struct ms_components gaps = ms_label_components(arena, boundary, 8);
    for (uint32_t label = 1; label < gaps.end; label++) {
        const struct ms_component *gap = &gaps.items[label];
        size_t index = ms_plane_get_index(floor, gap->box.top, gap->box.left);
        while (gaps.labels[index] != label)
            index++;
        record_gap(segmentation,
                   (struct ms_outline_gap){gap->centroid, hypot(gap->box.rows, gap->box.cols),
                                           segmentation->regions.labels[index]});
    }
}

void ms_find_outline(struct ms_arena *arena, const struct ms_contrast_map *contrast,
                     struct ms_segmentation_params params, struct ms_segmentation *segmentation) {
    /* A wide area with at least this contrast is not a shadow. */
    constexpr uint8_t MIN_SOLID_CONTRAST = 150;
    /* In corridor widths; closes openings up to twice this radius. */
    constexpr double CRACK_RADIUS = 0.14;
    const struct ms_plane wall = segmentation->wall =
        ms_plane_copy_padded(arena, segmentation->wall, 0);
    bool *is_maze_wall =
        ms_arena_alloc(arena, segmentation->wall_components.end, sizeof *is_maze_wall);
    find_interior(arena, params.outline_mode, segmentation, is_maze_wall);
    erase_gap_annotations(arena, segmentation, is_maze_wall);
    const uint8_t *interior = segmentation->interior.pixels,
                  *wide_magnitude = contrast->wide_magnitude.pixels;
    const size_t size = ms_plane_get_size(wall);
    for (size_t i = 0; i < size; i++)
        wall.pixels[i] = (wall.pixels[i] | (wide_magnitude[i] >= MIN_SOLID_CONTRAST)) & interior[i];
    const uint16_t *clearance = segmentation->clearance =
        ms_compute_distance_transform(arena, wall);
    const struct ms_plane floor = segmentation->floor = ms_plane_create_like(arena, wall);
    const uint16_t crack_radius =
        (uint16_t)(params.closes_cracks ? CRACK_RADIUS * segmentation->corridor_width : 0);
    for (size_t i = 0; i < size; i++)
        floor.pixels[i] = interior[i] & (clearance[i] > crack_radius);
    segmentation->regions = ms_label_components(arena, floor, 4);
    segmentation->region_has_gap = ms_arena_alloc(arena, segmentation->regions.end, sizeof(bool));
    find_gaps(arena, segmentation);
}

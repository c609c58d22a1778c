#include "vision/adaptive/components.h"

/* The set pixels of `row` from column `begin` up to `end`. */
struct pixel_run {
    int32_t row, begin, end;
    uint32_t parent; /* union-find: an earlier run of the same component, or its own index */
};

static size_t list_runs(struct ms_plane mask, struct pixel_run *runs) {
    uint32_t count = 0;
    for (int32_t row = 0; row < mask.rows; row++) {
        const uint8_t *line = mask.pixels + ms_plane_get_index(mask, row, 0),
                      *line_end = line + mask.cols;
        for (const uint8_t *end = line, *begin; (begin = memchr(end, 1, (size_t)(line_end - end)));
             count++) {
            if (!(end = memchr(begin, 0, (size_t)(line_end - begin)))) end = line_end;
            runs[count] =
                (struct pixel_run){row, (int32_t)(begin - line), (int32_t)(end - line), count};
        }
    }
    return count;
}

/* Union-find with path halving. */
static uint32_t find_root(struct pixel_run *runs, uint32_t index) {
    while (runs[index].parent != index)
        index = runs[index].parent = runs[runs[index].parent].parent;
    return index;
}

/* Unites each run with the runs of the previous row that overlap it when extended by `extension`.
 */
static void merge_adjacent_runs(struct pixel_run *runs, size_t count, int32_t extension) {
    for (uint32_t index = 0, above = 0; index < count; index++) {
        const struct pixel_run run = runs[index];
        while (runs[above].row < run.row - 1 ||
               (runs[above].row < run.row && runs[above].end + extension <= run.begin))
            above++;
        for (uint32_t other = above;
             runs[other].row < run.row && runs[other].begin < run.end + extension; other++) {
            const uint32_t a = find_root(runs, index), b = find_root(runs, other);
            runs[MS_MAX(a, b)].parent = MS_MIN(a, b);
        }
    }
}

/* Adds `run` to the totals of `component`, whose centroid holds sums until all runs are added. */
static void accumulate_run(struct ms_plane mask, struct pixel_run run,
                           struct ms_component *component) {
    const size_t length = (size_t)(run.end - run.begin);
    component->box =
        ms_box_merge(component->box, (struct ms_box){run.row, run.begin, 1, run.end - run.begin});
    component->area += length;
    component->centroid.x += (double)length * (run.begin + run.end) / 2;
    component->centroid.y += (double)length * (run.row + 0.5);
    size_t perimeter = (size_t)(run.begin > 0) + (run.end < mask.cols);
    for (int32_t row = run.row - 1; row <= run.row + 1 && row < mask.rows; row += 2)
        for (size_t i = 0, first = ms_plane_get_index(mask, row, run.begin); row >= 0 && i < length;
             i++)
            perimeter += !mask.pixels[first + i];
    component->perimeter += perimeter;
}

struct ms_components ms_label_components(struct ms_arena *arena, struct ms_plane mask,
                                         int connectivity) {
    const size_t size = ms_plane_get_size(mask);
    size_t max_run_count = (size_t)mask.rows;
    for (size_t i = 1; i < size; i++)
        max_run_count += mask.pixels[i] > mask.pixels[i - 1];
    struct ms_components components = {ms_arena_alloc(arena, size, sizeof *components.labels),
                                       .end = 1};
    struct pixel_run *runs = ms_arena_alloc(arena, max_run_count, sizeof *runs);
    const size_t run_count = list_runs(mask, runs);
    merge_adjacent_runs(runs, run_count, connectivity == 8);
    /* Replace each `parent` with the label of its component. */
    for (uint32_t i = 0; i < run_count; i++)
        runs[i].parent = runs[i].parent == i ? components.end++ : runs[runs[i].parent].parent;
    components.items = ms_arena_alloc(arena, components.end, sizeof *components.items);
    for (const struct pixel_run *run = runs; run < runs + run_count; run++) {
        uint32_t *labels = components.labels + ms_plane_get_index(mask, run->row, 0);
        for (int32_t col = run->begin, end = run->end; col < end; col++)
            labels[col] = run->parent;
        accumulate_run(mask, *run, &components.items[run->parent]);
    }
    for (uint32_t label = 1; label < components.end; label++) {
        struct ms_component *component = &components.items[label];
        component->centroid.x /= (double)component->area;
        component->centroid.y /= (double)component->area;
        if (component->area > components.items[components.largest].area) components.largest = label;
    }
    return components;
}

void ms_fill_component(struct ms_plane plane, const struct ms_components *components,
                       uint32_t label, uint8_t value) {
    const struct ms_box box = components->items[label].box;
    for (int32_t row = box.top; row < box.top + box.rows; row++)
        for (size_t i = ms_plane_get_index(plane, row, box.left), end = i + (size_t)box.cols;
             i < end; i++)
            if (components->labels[i] == label) plane.pixels[i] = value;
}

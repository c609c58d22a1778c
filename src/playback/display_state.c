/* Converts solver events to a snapshot. The terminal, GIF, HTML and still image outputs all draw
 * snapshots, so this is the only code that interprets events for display. */
#include "playback/display_state.h"

#include <jansson.h>
#include <string.h>

/* The attributes that a program sets. They persist from run to run, as in mms. */
constexpr uint32_t ANNOTATION_ATTRIBUTES = MS_ATTRIBUTE_WALLS | MS_ATTRIBUTE_COLOR;

struct ms_display_state {
    struct ms_snapshot snapshot;
    const struct ms_solver *solver;
    size_t cell_count;
    MS_ARRAY(uint32_t) records; /* `count` is the high-water mark: popped records are not erased */
    size_t live_record_count;
    MS_ARRAY(struct ms_annotation_text) texts;
    json_t *text_indices;     /* a hash map from a text to its index in `texts` */
    uint32_t used_attributes; /* the masks of the attributes that have ever been nonzero */
    bool has_texts, is_recording_enabled, out_of_memory;
    struct ms_recording *recording; /* the current run's recording, or nullptr */
};

static bool allocate_buffers(struct ms_display_state *display) {
    uint32_t **layers = display->snapshot.layers;
    const size_t lengths[MS_LAYER_COUNT] = {display->cell_count, display->cell_count, 0,
                                            MS_COUNTER_COUNT};
    for (size_t layer = 0; layer < MS_LAYER_COUNT; layer++)
        if (lengths[layer] && !(layers[layer] = ms_alloc(lengths[layer] * sizeof **layers)))
            return false;
    display->text_indices = json_object();
    return display->text_indices && MS_PUSH(&display->texts, (struct ms_annotation_text){""});
}

enum ms_status ms_display_state_open(const struct ms_maze *maze, const struct ms_solver *solver,
                                     struct ms_display_state **display, struct ms_error *error) {
    struct ms_display_state *created = ms_alloc(sizeof *created);
    if (!created) return ms_fail_out_of_memory(error);
    *created = (struct ms_display_state){{maze}, solver, (size_t)maze->rows * (size_t)maze->cols};
    if (!allocate_buffers(created)) {
        ms_display_state_close(created);
        return ms_fail_out_of_memory(error);
    }
    created->snapshot.texts = created->texts.items;
    *display = created;
    return MS_OK;
}

void ms_display_state_close(struct ms_display_state *display) {
    if (!display) return;
    for (size_t layer = 0; layer < MS_LAYER_COUNT; layer++)
        ms_free(display->snapshot.layers[layer]);
    ms_free(display->texts.items);
    json_decref(display->text_indices);
    ms_recording_free(display->recording);
    ms_free(display);
}

static uint32_t get_attribute(const struct ms_display_state *display, struct ms_pos cell,
                              uint32_t mask) {
    return ms_snapshot_get_attribute(&display->snapshot, cell, mask);
}

struct ms_cell_display ms_display_state_get_cell(const struct ms_display_state *display,
                                                 struct ms_pos cell) {
    const uint32_t color = get_attribute(display, cell, MS_ATTRIBUTE_COLOR);
    return (struct ms_cell_display){get_attribute(display, cell, MS_ATTRIBUTE_STATE),
                                    get_attribute(display, cell, MS_ATTRIBUTE_ENTRY_HEADING),
                                    get_attribute(display, cell, MS_ATTRIBUTE_HAS_RECORD),
                                    get_attribute(display, cell, MS_ATTRIBUTE_HAS_CRASH),
                                    get_attribute(display, cell, MS_ATTRIBUTE_WALLS),
                                    color ? ms_annotation_colors[color - 1] : 0,
                                    ms_snapshot_get_text(&display->snapshot, cell)->text};
}

bool ms_event_advances_clock(enum ms_event_kind kind) {
    return kind == MS_EVENT_ADVANCE || kind == MS_EVENT_BACKTRACK || kind == MS_EVENT_CRASH ||
           kind == MS_EVENT_EXPAND || kind == MS_EVENT_FILL;
}

/* Stores `value` in the snapshot, and appends the change to the recording. */
static void set_value(struct ms_display_state *display, enum ms_layer layer, size_t index,
                      uint32_t value) {
    uint32_t *stored = &display->snapshot.layers[layer][index];
    if (display->recording && *stored != value)
        ms_recording_append_change(display->recording, layer, index, (int32_t)(value - *stored));
    *stored = value;
}

static uint32_t get_cell_index(const struct ms_display_state *display, struct ms_pos cell) {
    return (uint32_t)ms_maze_get_cell_index(display->snapshot.maze, cell);
}

static void set_attribute(struct ms_display_state *display, size_t cell_index, uint32_t mask,
                          uint32_t value) {
    const uint32_t others = display->snapshot.layers[MS_LAYER_ATTRIBUTES][cell_index] & ~mask;
    set_value(display, MS_LAYER_ATTRIBUTES, cell_index, others | ms_pack_field(value, mask));
    if (value) display->used_attributes |= mask;
}

/* Starts a new recording whose tick 0 is the current snapshot. */
static void start_recording(struct ms_display_state *display) {
    const size_t lengths[MS_LAYER_COUNT] = {display->cell_count,
                                            display->has_texts ? display->cell_count : 0,
                                            display->records.count, MS_COUNTER_COUNT};
    ms_recording_free(display->recording);
    display->recording = ms_alloc(sizeof *display->recording);
    display->out_of_memory |= !display->recording;
    for (enum ms_layer layer = 0; display->recording && layer < MS_LAYER_COUNT; layer++) {
        const uint32_t *values = display->snapshot.layers[layer];
        for (size_t i = 0; i < lengths[layer]; i++)
            if (values[i])
                ms_recording_append_change(display->recording, layer, i, (int32_t)values[i]);
    }
}

/* Clears all but the annotations, and the records, which the solver may keep for this run. */
static void start_run(struct ms_display_state *display) {
    for (size_t i = 0; display->used_attributes && i < display->cell_count; i++)
        display->snapshot.layers[MS_LAYER_ATTRIBUTES][i] &= ANNOTATION_ATTRIBUTES;
    memset(display->snapshot.layers[MS_LAYER_COUNTERS], 0, MS_COUNTER_COUNT * sizeof(uint32_t));
    display->live_record_count = 0;
    if (display->is_recording_enabled) start_recording(display);
}

/* The two attributes are adjacent, so they are set as one bit field and recorded as one change. */
static void extend_route(struct ms_display_state *display, struct ms_pos cell, unsigned heading) {
    set_attribute(display, get_cell_index(display, cell),
                  MS_ATTRIBUTE_STATE | MS_ATTRIBUTE_ENTRY_HEADING,
                  MS_CELL_STATE_ON_ROUTE | ms_pack_field(heading, MS_ATTRIBUTE_ENTRY_HEADING));
}

/* Marks the route cells after `new_end`, up to the robot's cell, as abandoned. */
static void truncate_route(struct ms_display_state *display, struct ms_pos new_end) {
    for (struct ms_pos cell = ms_snapshot_get_robot_cell(&display->snapshot);
         !ms_pos_equals(cell, new_end);
         cell = ms_snapshot_get_predecessor(&display->snapshot, cell))
        set_attribute(display, get_cell_index(display, cell), MS_ATTRIBUTE_STATE,
                      MS_CELL_STATE_ABANDONED);
}

void ms_display_state_set_route(struct ms_display_state *display, const char *moves) {
    struct ms_pos cell = display->snapshot.maze->start;
    truncate_route(display, cell);
    while (*moves) {
        const struct ms_pos previous = cell;
        cell = ms_route_consume_move(&moves, cell);
        extend_route(display, cell, ms_get_heading_to(previous, cell));
    }
}

/* Extends the route to `event->at`, or truncates the route if that cell is already on it. */
static void apply_move(struct ms_display_state *display, const struct ms_event *event) {
    if (get_attribute(display, event->position, MS_ATTRIBUTE_STATE) == MS_CELL_STATE_ON_ROUTE) {
        truncate_route(display, event->position);
        return;
    }
    const struct ms_pos previous = ms_snapshot_get_robot_cell(&display->snapshot);
    const unsigned heading = *event->move ? ms_get_heading_to(previous, event->position) : 0;
    extend_route(display, event->position, heading);

    /* If the robot left the cell on top of the stack, store the exit heading in that record. */
    if (!display->live_record_count || !display->solver->has_stack) return;
    const size_t top = display->live_record_count - 1;
    const uint32_t record = display->records.items[top];
    if (ms_unpack_field(record, MS_RECORD_FIELD_CELL) == get_cell_index(display, previous))
        set_value(display, MS_LAYER_RECORDS, top,
                  (record & ~MS_RECORD_FIELD_EXIT_HEADING) |
                      ms_pack_field(heading, MS_RECORD_FIELD_EXIT_HEADING));
}

static bool reserve_record(struct ms_display_state *display) {
    if (display->live_record_count == display->records.count && !MS_PUSH(&display->records, 0))
        return false;
    display->snapshot.layers[MS_LAYER_RECORDS] = display->records.items;
    return true;
}

static void set_record_flag(struct ms_display_state *display, size_t record_index, bool is_live) {
    set_attribute(display,
                  ms_unpack_field(display->records.items[record_index], MS_RECORD_FIELD_CELL),
                  MS_ATTRIBUTE_HAS_RECORD, is_live);
}

/* Pushes or pops records until there are `event->stored`. A single new record describes the robot's
 * cell. Several at once are the records of the previous run, which the solver has kept. */
static void update_records(struct ms_display_state *display, const struct ms_event *event) {
    /* Skip the update if the largest cell index overflows MS_RECORD_FIELD_CELL. */
    if (display->cell_count - 1 > ms_unpack_field(UINT32_MAX, MS_RECORD_FIELD_CELL)) return;
    const size_t new_count = (size_t)event->stored;
    const bool restores_previous_run =
        new_count > display->live_record_count + 1 && new_count <= display->records.count;
    const uint32_t new_record =
        ms_pack_field(get_cell_index(display, event->position), MS_RECORD_FIELD_CELL) |
        ms_pack_field(event->steps ? event->heading : MS_NO_HEADING,
                      MS_RECORD_FIELD_ENTRY_HEADING) |
        ms_pack_field(MS_NO_HEADING, MS_RECORD_FIELD_EXIT_HEADING);
    while (display->live_record_count > new_count)
        set_record_flag(display, --display->live_record_count, false);
    while (display->live_record_count < new_count) {
        display->out_of_memory |= !reserve_record(display);
        if (display->out_of_memory) return;
        if (!restores_previous_run)
            set_value(display, MS_LAYER_RECORDS, display->live_record_count, new_record);
        set_record_flag(display, display->live_record_count++, true);
    }
}

/* Returns the index of `text` in `display->texts`, adding it if it is new; 0 if out of memory. */
static uint32_t intern_text(struct ms_display_state *display, const char *text) {
    if (!*text) return 0;
    struct ms_annotation_text truncated = {""};
    memcpy(truncated.text, text, strnlen(text, sizeof truncated.text - 1));
    const json_t *existing = json_object_get(display->text_indices, truncated.text);
    if (existing) return (uint32_t)json_integer_value(existing);
    const uint32_t index = (uint32_t)display->texts.count;
    const bool is_added = MS_PUSH(&display->texts, truncated) &&
                          json_object_set_new_nocheck(display->text_indices, truncated.text,
                                                      json_integer(index)) == 0;
    display->snapshot.texts = display->texts.items;
    display->out_of_memory |= !is_added;
    return is_added ? index : 0;
}

static void annotate_cell(struct ms_display_state *display, const struct ms_event *event,
                          size_t cell_index) {
    if (event->kind == MS_EVENT_TEXT) {
        set_value(display, MS_LAYER_TEXTS, cell_index, intern_text(display, event->text));
        display->has_texts |= *event->text != '\0';
    } else {
        const size_t color_index = strcspn(MS_ANNOTATION_COLOR_LETTERS, event->text);
        set_attribute(display, cell_index, MS_ATTRIBUTE_COLOR,
                      color_index < MS_COUNT(ms_annotation_colors) ? (uint32_t)color_index + 1 : 0);
    }
}

/* Applies a text or color event. A negative `event->cell.row` clears every cell. */
static void apply_annotation(struct ms_display_state *display, const struct ms_event *event) {
    if (event->cell.row >= 0) {
        annotate_cell(display, event, get_cell_index(display, event->cell));
        return;
    }
    const bool needs_clearing = event->kind == MS_EVENT_TEXT
                                    ? display->has_texts
                                    : display->used_attributes & MS_ATTRIBUTE_COLOR;
    for (size_t i = 0; needs_clearing && i < display->cell_count; i++)
        annotate_cell(display, event, i);
}

/* Sets the wall annotation in both adjacent cells, or clears it if `event->text` is empty. */
static void annotate_wall(struct ms_display_state *display, const struct ms_event *event) {
    enum ms_direction direction = ms_letter_to_direction(*event->move);
    struct ms_pos cell = event->cell;
    for (int i = 0; i < 2 && ms_maze_contains(display->snapshot.maze, cell); i++) {
        const ms_sides walls = get_attribute(display, cell, MS_ATTRIBUTE_WALLS);
        set_attribute(display, get_cell_index(display, cell), MS_ATTRIBUTE_WALLS,
                      *event->text ? walls | ms_direction_to_mask(direction)
                                   : walls & ~ms_direction_to_mask(direction));
        cell = ms_get_neighbor(cell, direction);
        direction = ms_reverse(direction);
    }
}

/* Changes only unvisited and frontier cells, so that the start stays on the route and an expanded
 * cell never returns to the frontier. */
static void update_search_state(struct ms_display_state *display, struct ms_pos cell,
                                enum ms_cell_state state) {
    const uint32_t current = get_attribute(display, cell, MS_ATTRIBUTE_STATE);
    if (current == MS_CELL_STATE_UNVISITED || current == MS_CELL_STATE_FRONTIER)
        set_attribute(display, get_cell_index(display, cell), MS_ATTRIBUTE_STATE, state);
}

static void update_counters(struct ms_display_state *display, const struct ms_event *event) {
    const int64_t values[] = {[MS_COUNTER_ROBOT_CELL] = get_cell_index(display, event->position),
                              [MS_COUNTER_ROBOT_HEADING] = event->heading,
                              [MS_COUNTER_STEPS] = event->steps,
                              [MS_COUNTER_BACKTRACKS] = event->backtracks,
                              [MS_COUNTER_VISITED] = event->visited,
                              [MS_COUNTER_STORED] = event->stored,
                              [MS_COUNTER_EXPANDED] = event->examined,
                              [MS_COUNTER_CRASHES] = event->crashes};
    for (size_t i = 0; i < MS_COUNT(values); i++)
        set_value(display, MS_LAYER_COUNTERS, i, (uint32_t)values[i]);
}

void ms_display_state_apply_event(struct ms_display_state *display, const struct ms_event *event) {
    if (event->kind == MS_EVENT_START) start_run(display);
    if (display->recording && ms_event_advances_clock(event->kind))
        ms_recording_append_tick(display->recording);
    switch (event->kind) {
    case MS_EVENT_START:
    case MS_EVENT_ADVANCE:
    case MS_EVENT_BACKTRACK:
    case MS_EVENT_RESET: apply_move(display, event); break;
    case MS_EVENT_PUSH:
    case MS_EVENT_POP:
    case MS_EVENT_STORE:
        if (display->solver->has_stack || display->solver->records_are_cells)
            update_records(display, event);
        break;
    case MS_EVENT_REPLAY:
        set_value(display, MS_LAYER_COUNTERS, MS_COUNTER_REPLAYED,
                  display->snapshot.layers[MS_LAYER_COUNTERS][MS_COUNTER_REPLAYED] + 1);
        break;
    case MS_EVENT_CRASH:
        set_attribute(display, get_cell_index(display, event->position), MS_ATTRIBUTE_HAS_CRASH,
                      true);
        break;
    case MS_EVENT_EXPAND: update_search_state(display, event->cell, MS_CELL_STATE_EXPANDED); break;
    case MS_EVENT_FILL: update_search_state(display, event->cell, MS_CELL_STATE_FILLED); break;
    case MS_EVENT_FRONTIER:
        update_search_state(display, event->cell, MS_CELL_STATE_FRONTIER);
        break;
    case MS_EVENT_COLOR:
    case MS_EVENT_TEXT: apply_annotation(display, event); break;
    case MS_EVENT_WALL: annotate_wall(display, event); break;
    default: break;
    }
    update_counters(display, event);
}

void ms_display_state_enable_recording(struct ms_display_state *display) {
    display->is_recording_enabled = true;
}

enum ms_status ms_report_recording_limit(struct ms_error *error) {
    return ms_fail(
        error, MS_OVER_LIMIT,
        "an HTML page or an animation is limited to %d steps per run and %zu display changes; use --max-steps, or write a still image",
        (int)MS_MAX_RECORDED_STEPS, MS_MAX_RECORDED_CHANGES);
}

enum ms_status ms_display_state_finish_recording(struct ms_display_state *display,
                                                 struct ms_recording **recording,
                                                 struct ms_error *error) {
    if (!display->recording) start_recording(display);
    struct ms_recording *finished = display->recording;
    if (display->out_of_memory || finished->out_of_memory) return ms_fail_out_of_memory(error);
    if (finished->change_count > MS_MAX_RECORDED_CHANGES) return ms_report_recording_limit(error);
    const size_t texts_size = display->texts.count * sizeof *display->texts.items;
    if (!(finished->texts = ms_alloc(texts_size))) return ms_fail_out_of_memory(error);
    memcpy(finished->texts, display->texts.items, texts_size);
    finished->text_count = display->texts.count;
    finished->has_annotations =
        display->has_texts || display->used_attributes & ANNOTATION_ATTRIBUTES;
    finished->solver = display->solver;
    *recording = finished;
    display->recording = nullptr;
    return MS_OK;
}

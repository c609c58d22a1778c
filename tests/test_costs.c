/* Minimum-cost routes must agree with a reference implementation of Dijkstra's algorithm. */
#include "maze/maze.h"
#include "support/support.h"
#include "util/heap.h"
#include <math.h>

static const struct ms_pos heading_offsets[8] = {{-1, 0}, {-1, 1}, {0, 1},  {1, 1},
                                                 {1, 0},  {1, -1}, {0, -1}, {-1, -1}};
static const enum ms_direction clockwise_directions[4] = {MS_UP, MS_RIGHT, MS_DOWN, MS_LEFT};

/* The reference Dijkstra search. A state is a position and a heading. */
struct oracle {
    int32_t cols;
    double *min_costs;
    ms_heap heap;
};

static struct oracle make_oracle(int32_t rows, int32_t cols) {
    const size_t states = 8 * (size_t)rows * (size_t)cols;
    struct oracle oracle = {cols, malloc(states * sizeof(double))};
    for (size_t i = 0; i < states; i++)
        oracle.min_costs[i] = INFINITY;
    return oracle;
}

static void relax_state(struct oracle *oracle, struct ms_pos position, int heading, double cost) {
    struct ms_heap_entry entry = {.item =
                                      (uint64_t)((position.row * oracle->cols + position.col) * 8) +
                                      (uint64_t)(heading & 7)};
    if (cost >= oracle->min_costs[entry.item]) return;
    oracle->min_costs[entry.item] = cost;
    memcpy(&entry.cost, &cost, sizeof cost);
    assert_true(ms_heap_push(&oracle->heap, entry));
}

/* Pops the cheapest state into *position and *heading, and returns its cost, or NaN if the heap is
 * empty. */
static double pop_state(struct oracle *oracle, struct ms_pos *position, int *heading) {
    if (!oracle->heap.count) return NAN;
    const uint64_t state = ms_heap_pop(&oracle->heap).item;
    *position =
        (struct ms_pos){(int32_t)(state / 8) / oracle->cols, (int32_t)(state / 8) % oracle->cols};
    *heading = (int)(state % 8);
    return oracle->min_costs[state];
}

static void free_oracle(struct oracle *oracle) {
    free(oracle->min_costs);
    ms_free(oracle->heap.items);
}

static bool is_valid_move(const struct ms_maze *maze, struct ms_pos position, int move_heading,
                          bool cuts_corners) {
    const ms_sides exits = cuts_corners ? ~0U : ms_maze_get_exits(maze, position);
    return exits & ms_direction_to_mask(clockwise_directions[move_heading / 2]) &&
           exits & ms_direction_to_mask(clockwise_directions[(move_heading + 1) / 2 % 4]) &&
           ms_maze_is_open(maze, (struct ms_pos){position.row + heading_offsets[move_heading].row,
                                                 position.col + heading_offsets[move_heading].col});
}

/* Returns the minimum route cost in `maze` under `options`, or NaN if there is no route. */
static double compute_min_cost(const struct ms_maze *maze, const struct ms_solve_options *options) {
    struct oracle oracle = make_oracle(ms_maze_get_row_count(maze), ms_maze_get_col_count(maze));
    const bool has_turn_cost = options->turn_cost > 0;
    struct ms_pos position = ms_maze_get_start(maze);
    for (int move_heading = 0;
         move_heading < (has_turn_cost ? 8 : 1) && ms_maze_is_open(maze, position); move_heading++)
        if (!has_turn_cost || !options->has_facing ||
            (move_heading % 2 == 0 && clockwise_directions[move_heading / 2] == options->facing))
            relax_state(&oracle, position, move_heading, 0);
    double cost;
    for (int heading = 0; !isnan(cost = pop_state(&oracle, &position, &heading)) &&
                          !ms_maze_is_goal(maze, position);) {
        for (int change = -1; change <= 1 && has_turn_cost; change += 2)
            relax_state(&oracle, position, heading + change, cost + options->turn_cost / 2);
        for (int move_heading = 0; move_heading < 8; move_heading += options->diagonal ? 1 : 2) {
            const struct ms_pos to = {position.row + heading_offsets[move_heading].row,
                                      position.col + heading_offsets[move_heading].col};
            if ((!has_turn_cost || move_heading == heading) &&
                is_valid_move(maze, position, move_heading, options->cuts_corners))
                relax_state(&oracle, to, heading,
                            cost + ms_maze_get_weight(maze, to) * (move_heading % 2 ? sqrt(2) : 1));
        }
    }
    free_oracle(&oracle);
    return cost;
}

static struct ms_result solve_and_check(const struct ms_maze *maze, const char *name,
                                        const struct ms_solve_options *options) {
    struct ms_algo algo;
    struct ms_trial *trial;
    struct ms_result result;
    assert_ok(ms_algo_parse(name, &algo, &error));
    assert_ok(ms_trial_open(maze, &algo, options, &trial, &error));
    assert_ok(ms_trial_run(trial, &result, &error));
    ms_trial_close(trial);
    if (!result.counts.diagonals) assert_valid_route(maze, &result);
    return result;
}

static void check_cost(const struct ms_maze *maze, const char *name,
                       const struct ms_solve_options *options, double expected) {
    struct ms_result result = solve_and_check(maze, name, options);
    assert_int_equal(result.verdict, isnan(expected) ? MS_UNSOLVABLE : MS_SOLVED);
    if (!isnan(expected) && !(fabs(result.cost - expected) <= 1e-12 * expected))
        fail_msg("%s: cost %.17g, and not %.17g", name, result.cost, expected);
    ms_result_free(&result);
}

constexpr int WEIGHT_DISTRIBUTION_COUNT = 8;

static double generate_weight(struct ms_random *random, int distribution) {
    const double sample = draw_random_int(random, 0, 999999);
    const double weights[WEIGHT_DISTRIBUTION_COUNT] = {1,
                                                       1 + fmod(sample, 9),
                                                       fmod(sample, 3),
                                                       1 + fmod(sample, 3000),
                                                       1 + fmod(sample, 800) / 100,
                                                       sample / 999999,
                                                       pow(10, fmod(sample, 22) - 6),
                                                       fmod(sample, 50) < 1 ? 1e9
                                                                            : 1 + sample / 1e5};
    return weights[distribution];
}

static void set_random_weights(struct ms_maze *maze, struct ms_random *random, int distribution) {
    for (struct ms_pos position = {0, 0}; position.row < ms_maze_get_row_count(maze);
         position.row++)
        for (position.col = 0; position.col < ms_maze_get_col_count(maze); position.col++)
            assert_ok(
                ms_maze_set_weight(maze, position, generate_weight(random, distribution), &error));
}

static struct ms_maze *make_small_maze(struct ms_random *random, enum ms_wall_kind walls) {
    const int32_t rows = draw_random_int(random, 1, 14),
                  cols = draw_random_int(random, 1, 4) > 1 ? draw_random_int(random, 1, 14) : 66;
    struct ms_maze *maze =
        make_random_maze(random, rows, cols, walls, draw_random_int(random, 65, 100) / 100.0);
    randomize_endpoints(maze, random, draw_random_int(random, 0, 3) ? 1 : 3);
    return maze;
}

static void test_weights_turns_and_diagonals(void **) {
    static const double turn_costs[] = {0, 0, 1, 0.25, 7, 1000, 1e6};
    struct ms_random random = {17};
    for (int i = 0; i < 5000; i++) {
        struct ms_maze *maze = make_small_maze(&random, i % 5 ? MS_WALLS_TILES : MS_WALLS_THIN);
        if (i % 9)
            set_random_weights(maze, &random,
                               draw_random_int(&random, 0, WEIGHT_DISTRIBUTION_COUNT - 1));
        struct ms_solve_options options = {.report_cost = true,
                                           .diagonal = i % 5 > 2,
                                           .cuts_corners = i % 5 == 4,
                                           .has_facing = i % 2};
        options.turn_cost = turn_costs[draw_random_int(&random, 0, MS_COUNT(turn_costs) - 1)];
        options.facing = (enum ms_direction)draw_random_int(&random, 0, 3);
        const double expected = compute_min_cost(maze, &options);
        check_cost(maze, "shortest", &options, expected);
        check_cost(maze, "astar", &options, expected);
        ms_maze_free(maze);
    }
}

/* The mazes are large enough for the bidirectional search. */
static void test_large_mazes_with_any_thread_count(void **) {
    struct ms_random random = {18};
    static const int distributions[] = {1, 2, 4, 5, 0}; /* the last maze has no route */
    for (size_t i = 0; i < MS_COUNT(distributions); i++) {
        struct ms_maze *maze = make_random_maze(&random, 900, 900, MS_WALLS_TILES, 0.9);
        const struct ms_pos goals[] = {{899, 899}, {890, 800}, {800, 890}};
        assert_ok(ms_maze_set_goals(maze, goals, 1 + i % 3, &error));
        for (int32_t col = 0; col < 900; col++) {
            ms_maze_set_open(maze, (struct ms_pos){0, col}, true);
            ms_maze_set_open(maze, (struct ms_pos){899, col}, true);
            if (!distributions[i]) ms_maze_set_open(maze, (struct ms_pos){750, col}, false);
        }
        set_random_weights(maze, &random, distributions[i]);
        check_cost(maze, "shortest", nullptr, compute_min_cost(maze, &(struct ms_solve_options){}));
        struct ms_result results[2];
        for (unsigned threads = 1; threads <= 2; threads++) {
            ms_set_max_threads(threads);
            results[threads - 1] = solve_and_check(maze, "shortest", nullptr);
        }
        assert_true(!results[0].moves || strcmp(results[0].moves, results[1].moves) == 0);
        ms_result_free(&results[0]);
        ms_result_free(&results[1]);
        ms_maze_free(maze);
    }
}

/* The costs of a run, summed from its events. */
struct cost_totals {
    const struct ms_maze *maze;
    double weight;
    char last_move;
    int quarter_turns;
};

static void accumulate_event_cost(void *context, const struct ms_event *event) {
    struct cost_totals *totals = context;
    if (event->kind != MS_EVENT_ADVANCE && event->kind != MS_EVENT_BACKTRACK) return;
    totals->weight += ms_maze_get_weight(totals->maze, event->position);
    const bool is_same_axis = !strchr("UD", totals->last_move) == !strchr("UD", *event->move);
    totals->quarter_turns += totals->last_move == *event->move ? 0 : is_same_axis ? 2 : 1;
    totals->last_move = *event->move;
}

static void test_costs_are_reported_without_changing_moves(void **) {
    struct ms_random random = {19};
    for (size_t i = 0; ms_solver_at(i); i++) {
        if (ms_solver_at(i)->costs) continue;
        const char *name = ms_solver_at(i)->name;
        struct ms_maze *maze = generate_maze("loopy", 15, 15, i);
        struct ms_result unweighted = solve_and_check(maze, name, nullptr);
        assert_true(isnan(unweighted.cost));
        set_random_weights(maze, &random, 1);
        struct cost_totals totals = {maze, .last_move = 'L'};
        struct ms_solve_options options = {.turn_cost = 100, .has_facing = true, .facing = MS_LEFT};
        struct ms_result unobserved = solve_and_check(maze, name, &options);
        options.observer = (struct ms_observer){accumulate_event_cost, &totals};
        struct ms_result observed = solve_and_check(maze, name, &options);
        assert_int_equal(unobserved.counts.steps, unweighted.counts.steps);
        assert_true(unobserved.cost == totals.weight + 100 * totals.quarter_turns &&
                    observed.cost == unobserved.cost);
        ms_result_free(&unweighted), ms_result_free(&unobserved), ms_result_free(&observed);
        ms_maze_free(maze);
    }
}

/* Returns the cell that contains `point`, whose coordinates are in half-steps from the top left. */
static struct ms_pos get_cell_at_point(struct ms_pos point) {
    return (struct ms_pos){(point.row - 1) / 2, point.col / 2};
}

static bool is_point_open(const struct ms_maze *maze, struct ms_pos point) {
    if (point.row % 2 == point.col % 2 || !point.row) return point.row % 2;
    return ms_maze_get_exits(maze, get_cell_at_point(point)) &
           ms_direction_to_mask(point.row % 2 ? MS_LEFT : MS_DOWN);
}

/* Returns the minimum cost by the rules of mms, with one graph edge for each complete move or turn.
 */
static double compute_min_mms_cost(const struct ms_maze *maze, bool diagonal) {
    struct oracle oracle =
        make_oracle(2 * ms_maze_get_row_count(maze) + 1, 2 * ms_maze_get_col_count(maze) + 1);
    const struct ms_pos start = ms_maze_get_start(maze);
    struct ms_pos position = {2 * start.row + 1, 2 * start.col + 1};
    if (ms_maze_is_open(maze, start)) relax_state(&oracle, position, 0, 0);
    double cost;
    for (int heading = 0; !isnan(cost = pop_state(&oracle, &position, &heading)) &&
                          !ms_maze_is_goal(maze, get_cell_at_point(position));) {
        for (int change = -2; change <= 2; change += diagonal ? 1 : 2)
            relax_state(&oracle, position, heading + change,
                        cost + !ms_pos_equals(get_cell_at_point(position), start));
        for (int half_steps = 1;; half_steps++) {
            position = (struct ms_pos){position.row + heading_offsets[heading].row,
                                       position.col + heading_offsets[heading].col};
            if (!is_point_open(maze, position)) break;
            const double move_cost = half_steps <= 2 ? half_steps : half_steps / 2.0 + 1;
            if (diagonal || half_steps % 2 == 0)
                relax_state(&oracle, position, heading,
                            ms_pos_equals(get_cell_at_point(position), start) ? 0
                                                                              : cost + move_cost);
        }
    }
    free_oracle(&oracle);
    return cost;
}

static void test_fastest_minimizes_mms_cost(void **) {
    struct ms_random random = {20};
    for (int i = 0; i < 1500; i++) {
        struct ms_maze *maze = make_small_maze(&random, i % 3 ? MS_WALLS_THIN : MS_WALLS_TILES);
        const bool diagonal = i % 3 == 2;
        check_cost(maze, "fastest", &(struct ms_solve_options){.diagonal = diagonal},
                   compute_min_mms_cost(maze, diagonal));
        ms_maze_free(maze);
    }
}

/* Some rows are long enough for the vectorized paths of the parser. */
static void test_every_notation_parses_same_weights(void **) {
    static const struct {
        const char *prefix, *row_prefix, *separator, *row_suffix, *suffix;
    } notations[] = {{"", "", "", "\n", ""},       {"Terrain\r\n", "", " ", "\r\n", ""},
                     {"", "", ",", "\n", ""},      {"", "", "\t", "\n\n", ""},
                     {"", "  ", "   ", " \n", ""}, {"w = [\n", "[", ", ", "],\n", "]\n"}};
    struct ms_random random = {21};
    for (size_t i = 0; i < 40 * MS_COUNT(notations); i++) {
        const size_t notation = i % MS_COUNT(notations);
        const int32_t rows = draw_random_int(&random, 3, 9),
                      cols = draw_random_int(&random, 3, i % 5 ? 9 : 200);
        const int distribution = notation ? draw_random_int(&random, 1, 4) : 1;
        struct ms_random replayed_random = random;
        struct text_buffer text = {};
        append_text(&text, "%s", notations[notation].prefix);
        for (int32_t cell = 0; cell < rows * cols; cell++)
            append_text(&text, "%s%g%s",
                        cell % cols ? notations[notation].separator
                                    : notations[notation].row_prefix,
                        generate_weight(&random, distribution) - 1,
                        (cell + 1) % cols ? "" : notations[notation].row_suffix);
        append_text(&text, "%s", notations[notation].suffix);
        struct ms_maze *maze;
        assert_ok(ms_set_simd_level(ms_get_simd_level_name(i / 7 % 2 && ms_get_simd_level_name(1)),
                                    &error));
        if (ms_read(text.text, text.size,
                    &(struct ms_read_options){.weights = true, .endpoints_optional = true}, &maze,
                    &error))
            fail_msg("%s\n%s", error.text, text.text);
        if (ms_maze_get_row_count(maze) != rows)
            fail_msg("%d rows in\n%s", ms_maze_get_row_count(maze), text.text);
        for (int32_t cell = 0; cell < rows * cols; cell++) {
            const double expected = generate_weight(&replayed_random, distribution) - 1,
                         actual =
                             ms_maze_get_weight(maze, (struct ms_pos){cell / cols, cell % cols});
            assert_true(expected > 0 ? fabs(actual - expected) < 1e-9 : isinf(actual));
        }
        ms_maze_free(maze);
        free(text.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_weights_turns_and_diagonals),
        cmocka_unit_test(test_large_mazes_with_any_thread_count),
        cmocka_unit_test(test_costs_are_reported_without_changing_moves),
        cmocka_unit_test(test_fastest_minimizes_mms_cost),
        cmocka_unit_test(test_every_notation_parses_same_weights)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

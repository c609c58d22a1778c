#include "options/option_table.h"

#include "options/settings.h"
#include "options/value_parsers.h"

/* Defines `function`, a choice_getter that evaluates `entry`: an expression in `index` that is null
 * if `index` is out of range. */
#define REGISTRY_CHOICES(function, entry)                                                          \
    static const char *function([[maybe_unused]] const struct command *command, size_t index) {    \
        return (entry) ? (entry)->name : nullptr;                                                  \
    }
#define FIXED_CHOICES(function, ...)                                                               \
    static const char *function(const struct command *, size_t index) {                            \
        static const char *const choices[] = {__VA_ARGS__, nullptr};                               \
        return choices[index];                                                                     \
    }

REGISTRY_CHOICES(get_solver_choice, ms_solver_at(index))
REGISTRY_CHOICES(get_class_choice, ms_class_at(index))
REGISTRY_CHOICES(get_dialect_choice, ms_dialect_at(index))
REGISTRY_CHOICES(get_metric_choice, ms_metric_at(index))
REGISTRY_CHOICES(get_format_choice, ms_format_at(command->record_kind, index))
FIXED_CHOICES(get_color_choice, "auto", "always", "never")
FIXED_CHOICES(get_separator_choice, "space", "tab", "none")
FIXED_CHOICES(get_diagonal_choice, "clear", "any")
FIXED_CHOICES(get_answer_choice, "route", "length")
FIXED_CHOICES(get_split_choice, "blank", "none")
FIXED_CHOICES(get_direction_choice, "up", "down", "left", "right", "north", "south", "west", "east")

static const char *get_rule_choice(const struct command *, size_t index) {
    return ms_get_rule_name(index);
}

#define FIELD(name) offsetof(struct settings, name)

/* Exceeds any feasible count; the sum of two such counts cannot overflow. */
constexpr uint64_t MAX_COUNT = (uint64_t)1 << 62;

constexpr unsigned ALL_COMMANDS = ~0U;
constexpr unsigned SOLVING = SOLVE | COMPARE | GRADE;
constexpr unsigned GENERATING = GENERATE | COMPARE | GRADE;
constexpr unsigned PARSING = SOLVING | INFO | CHECK | CONVERT;
constexpr unsigned PRINTING = SOLVING | GENERATE | INFO | CONVERT;
constexpr unsigned ROUTING = SOLVE | COMPARE | CHECK;

/* The help lists the options in this order. */
static const struct option_spec options[] = {
    {"algo", SOLVING, parse_list_item, FIELD(algos), "LIST", "solvers, each NAME[:ORDER], or all",
     .letter = 'a', .get_choice = get_solver_choice, .is_comma_separated = true},
    {"robot", SOLVING, parse_list_item, FIELD(robots), "COMMAND",
     "your own program as a solver; it may repeat"},
    {"name", SOLVING, parse_list_item, FIELD(robot_names), "LABEL",
     "the name of a --robot; one for each, in order", .is_advanced = true},
    {"each", GRADE, parse_text, FIELD(each), "TEMPLATE",
     "each FILE is a program, run by this command, with {} for it"},
    {"forbid", SOLVING, parse_rule, FIELD(forbidden), "LIST",
     "any of position, goal, visited, size and crashes", .get_choice = get_rule_choice,
     .is_comma_separated = true},
    {"reset-at-goal", SOLVING, parse_flag, FIELD(resets_at_goal), nullptr,
     "reset a program to the start between runs", .is_advanced = true},
    {"walk-back", GRADE, parse_flag, FIELD(walks_back), nullptr,
     "let a program return to the start by itself between runs", .is_advanced = true},
    {"mazes", GRADE, parse_list_item, FIELD(maze_paths), "PATH",
     "a file or directory of mazes, for use with --each", .is_advanced = true},
    {"failures", GRADE, parse_text, FIELD(failures_directory), "DIR",
     "save each smallest failure there"},
    {"timeout", SOLVING, parse_seconds, FIELD(timeout), "SECONDS",
     "the time that a program has for one step (5)", .is_advanced = true},
    {"like", SOLVING | GENERATE | CONVERT, parse_text, FIELD(like), "FILE",
     "write mazes in the format of this sample"},
    {"format", PRINTING | CHECK, parse_format, FIELD(format), "NAME", "the output format",
     .letter = 'f', .get_choice = get_format_choice},
    {"output", PRINTING | CHECK, parse_text, FIELD(output), "FILE",
     "the extension picks the format; %d numbers the mazes", .letter = 'o'},
    {"scale", SOLVE | GENERATE | CONVERT, parse_whole_number, FIELD(scale), "PIXELS",
     "the size of a cell in an image", 1, 1000, .is_advanced = true},
    {"color", SOLVE, parse_choice, FIELD(color), "WHEN", "auto, always or never", COLOR_AUTO,
     .get_choice = get_color_choice, .is_advanced = true},
    {"heat", SOLVE | GENERATE, parse_flag, FIELD(has_heat_map), nullptr,
     "shade an image by the distance from the start", .is_advanced = true},
    {"by", COMPARE, parse_metric, FIELD(metric), "METRIC",
     "steps, length, visited, turns, stored, time, total, score, cost",
     .get_choice = get_metric_choice},
    {"plot", COMPARE, parse_text, FIELD(plot), "FILE.svg", "also plot the statistics"},
    {"class", GENERATING, parse_list_item, FIELD(classes), "LIST", "the kind of maze to generate",
     .get_choice = get_class_choice, .is_comma_separated = true},
    {"size", GENERATING, parse_size, FIELD(sizes), "ROWSxCOLS",
     "with the outer wall; one number for a square (31)", .is_comma_separated = true},
    {"cells", GENERATE, parse_size, FIELD(cell_sizes), "ROWSxCOLS",
     "the size in cells, with thin walls between them"},
    {"gaps", GENERATE, parse_flag, FIELD(has_gaps), nullptr,
     "open an entrance and an exit in the outer wall"},
    {"count", GENERATING, parse_whole_number, FIELD(count), "N", "how many mazes", 0, MAX_COUNT,
     .letter = 'n'},
    {"skip", GENERATE | COMPARE, parse_whole_number, FIELD(skip), "N",
     "leave out the first N mazes", 0, MAX_COUNT, .is_advanced = true},
    {"index", SOLVE, parse_whole_number, FIELD(index), "N",
     "make the random choices of a study's maze N", 1, MAX_COUNT, .is_advanced = true},
    {"length", GENERATE, parse_length_range, FIELD(length), "A..B",
     "keep mazes whose shortest route is in this range"},
    {"unique", GENERATE, parse_flag, FIELD(is_unique), nullptr, "leave out duplicates"},
    {"loops", GENERATING, parse_fraction, FIELD(loops), "FRACTION",
     "open this fraction of the walls between passages", .is_advanced = true},
    {"voids", GENERATING, parse_whole_number, FIELD(voids), "N", "clear this many rectangles", 0,
     MAX_COUNT, .is_advanced = true},
    {"density", GENERATING, parse_fraction, FIELD(density), "FRACTION",
     "the fraction of wall in scatter (0.3)", .is_advanced = true},
    {"start", PARSING | GENERATE, parse_text, FIELD(start), "R,C",
     "from 0,0 at the top left; -1 is the far edge; or a symbol", .affects_parsing = true},
    {"goal", PARSING | GENERATE, parse_list_item, FIELD(goals), "R,C",
     "likewise; in a file it may repeat", .is_repeatable = true, .affects_parsing = true},
    {"from", PARSING & ~(unsigned)GRADE, parse_pixel, FIELD(from), "X,Y",
     "the start in an image, in pixels from its top left", .affects_parsing = true},
    {"to", PARSING & ~(unsigned)GRADE, parse_pixel, FIELD(to), "X,Y", "likewise the goal",
     .affects_parsing = true},
    {"input", PARSING, parse_text, FIELD(dialect), "DIALECT",
     "the input format, if it is detected wrongly", .get_choice = get_dialect_choice,
     .is_advanced = true},
    {"wall", PARSING, parse_text, FIELD(wall), "CHARS",
     "the symbols that are wall; in an image, dark or light", .affects_parsing = true},
    {"open", PARSING, parse_text, FIELD(open), "CHARS", "the symbols that are floor",
     .affects_parsing = true},
    {"separator", PARSING, parse_text, FIELD(separator), "CHAR",
     "what separates the symbols of a row; or space, tab, none", .get_choice = get_separator_choice,
     .is_advanced = true},
    {"split", PARSING, parse_choice, FIELD(split), "blank|none",
     "whether an empty line ends a maze", MS_SPLIT_BLANK, .get_choice = get_split_choice,
     .is_advanced = true},
    {"weights", ROUTING | INFO, parse_flag, FIELD(has_weights), nullptr,
     "each number is the cost of entering its cell", .affects_parsing = true},
    {"cost", ROUTING | INFO, parse_symbol_cost, FIELD(symbol_costs), "CHARS:N",
     "these symbols cost N to enter; it may repeat", .is_repeatable = true, .is_advanced = true,
     .affects_parsing = true},
    {"turn-cost", ROUTING, parse_cost, FIELD(turn_cost), "N", "the cost of a quarter turn",
     .is_advanced = true},
    {"facing", ROUTING, parse_direction, FIELD(facing), "DIRECTION",
     "the heading on the start: up, down, left or right", .get_choice = get_direction_choice,
     .is_advanced = true},
    {"diagonal", SOLVING | CHECK, parse_choice, FIELD(diagonal), "any",
     "allow diagonal moves; with any, past corners too", DIAGONAL_CLEAR,
     .get_choice = get_diagonal_choice, .implied_value = "clear"},
    {"queries", SOLVE, parse_text, FIELD(queries), "FILE.scen",
     "solve each start and goal of a MovingAI scenario", .is_advanced = true},
    {"runs", SOLVING, parse_run_count, FIELD(runs), "N|all",
     "runs on each maze (2 for replay, else 1)", 1, 1'000'000},
    {"seed", SOLVING | GENERATE, parse_seed, FIELD(seed), "N|random", "for every random choice (1)",
     0, UINT64_MAX},
    {"max-steps", SOLVING, parse_whole_number, FIELD(max_steps), "N",
     "give up a run after this many steps", 1, MAX_COUNT, .is_advanced = true},
    {"time", SOLVE | COMPARE, parse_flag, FIELD(is_timed), nullptr,
     "add microseconds to the counts", .is_advanced = true},
    {"trace", SOLVE, parse_flag, FIELD(traces), nullptr, "print each step and decision"},
    {"animate", SOLVE, parse_whole_number, FIELD(animation_speed), "SPEED",
     "show the walk, at SPEED steps a second (15)", 1, 10'000'000, .implied_value = "15"},
    {"jobs", COMPARE | GRADE, parse_whole_number, FIELD(jobs), "N",
     "threads (one per core); the output is the same", 1, 256, .letter = 'j'},
    {"merge", COMPARE, parse_flag, FIELD(merges), nullptr,
     "the files are CSV rows from earlier runs", .is_advanced = true},
    {"answer", SOLVING | CHECK, parse_choice, FIELD(answer_kind), "route|length",
     "what an answer gives (route)", ANSWER_ROUTE, .get_choice = get_answer_choice,
     .is_advanced = true},
    {"field", CHECK, parse_text, FIELD(answer_field), "NAME",
     "the key of the answer in JSON Lines objects", .is_advanced = true},
    {"shortest", SOLVING | CHECK, parse_flag, FIELD(requires_shortest), nullptr,
     "accept only a shortest route, or with costs a cheapest"},
    {"quiet", ALL_COMMANDS, parse_flag, FIELD(is_quiet), nullptr,
     "leave out warnings on how a file was parsed", .letter = 'q'},
    {"help", ALL_COMMANDS, parse_flag, FIELD(shows_help), nullptr, "print this help; -h is shorter",
     .letter = 'h'},
    {"version", ALL_COMMANDS, parse_flag, FIELD(shows_version), nullptr, "print the version",
     .letter = 'V', .is_advanced = true},
};
static_assert(COUNT(options) <= MAX_OPTION_COUNT);

const struct option_spec *get_option(size_t index) {
    return index < COUNT(options) ? &options[index] : nullptr;
}

const struct option_spec *get_command_option(const struct command *command, size_t index) {
    for (size_t i = 0; i < COUNT(options); i++)
        if (options[i].commands & command->id && index-- == 0) return &options[i];
    return nullptr;
}

/* A route as commands for the mms micromouse simulator. Each straight segment is one command. */
#include "maze/heading.h"
#include "print/core/format.h"

struct command_writer {
    struct ms_output *out;
    unsigned heading;
    size_t half_step_count; /* the length of the pending move */
};

static void flush_move(struct command_writer *writer) {
    const bool is_whole_cells = writer->half_step_count % 2 == 0 && writer->heading % 2 == 0;
    const size_t count = writer->half_step_count >> is_whole_cells;
    writer->half_step_count = 0;
    if (!count) return;
    ms_write_text(writer->out, is_whole_cells ? "moveForward" : "moveForwardHalf");
    if (count > 1) {
        ms_write_char(writer->out, ' ');
        ms_write_unsigned(writer->out, count);
    }
    ms_write_char(writer->out, '\n');
}

static void add_move(struct command_writer *writer, unsigned heading, size_t half_step_count) {
    /* Indexed by the clockwise change of heading, in eighths of a turn. */
    static const char *const turn_commands[8] = {"",
                                                 "turnRight45\n",
                                                 "turnRight\n",
                                                 "turnRight\nturnRight45\n",
                                                 "turnRight\nturnRight\n",
                                                 "turnLeft\nturnLeft45\n",
                                                 "turnLeft\n",
                                                 "turnLeft45\n"};
    if (heading != writer->heading) flush_move(writer);
    ms_write_text(writer->out, turn_commands[(heading - writer->heading) % 8]);
    writer->heading = heading;
    writer->half_step_count += half_step_count;
}

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    const struct ms_result *result = record->results;
    if (result->counts.diagonals)
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "a mouse cannot move diagonally from the center of a cell; use --format=moves");
    struct command_writer writer = {&printer->out, ms_direction_to_heading(result->facing)};
    ms_print_record_separator(printer);
    for (const char *half_step = result->half_steps; half_step && *half_step; half_step++) {
        add_move(&writer, (unsigned)(*half_step - '0'), 1);
        /* mms counts the south and west edges of the start cell as part of that cell, so a
         * half-step to either precedes the run and needs its own command. */
        const bool is_south_or_west = writer.heading == ms_direction_to_heading(MS_DOWN) ||
                                      writer.heading == ms_direction_to_heading(MS_LEFT);
        if (half_step == result->half_steps && is_south_or_west) flush_move(&writer);
    }
    for (const char *move = result->moves; !result->half_steps && move && *move; move++)
        add_move(&writer, ms_direction_to_heading(ms_letter_to_direction(*move)), 2);
    flush_move(&writer);
    return MS_OK;
}

const struct ms_format ms_format_commands = {
    .info = {"commands", "the route as commands to a mouse in mms", nullptr},
    .print_result = print_result,
};

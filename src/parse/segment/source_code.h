/* Finds the mazes in the source code of a program: the array literals that resemble mazes. Other
 * arrays, comments and statements are skipped. */
#pragma once

#include "parse/classify/code_line.h"
#include "parse/segment/array_literal.h"

/* Zero-initialize it. */
struct ms_source_state {
    bool has_array;                 /* a maze was read from an array literal */
    bool is_searched;               /* the input was searched for such a maze */
    bool is_program;                /* the rest of the input is source code */
    uint64_t maze_declaration_hash; /* of the last variable whose literal resembled a maze, or 0 */
    struct ms_code_lexer lexer;
    /* The previous line ends with '=', so a literal may start on the next line. */
    bool follows_equals_sign;
    enum ms_name_hint hint; /* of the variable that is being assigned */
};

/* Sets `state->is_program` if the next line of `input` is code, and a maze in an array literal
 * precedes or follows it. Consumes nothing. */
enum ms_status ms_detect_program(struct ms_source_state *state, struct ms_input *input,
                                 const struct ms_read_options *options, struct ms_error *error);

/* Examines the line of a program that is `offset` bytes ahead in `input`. Sets *dialect if a maze
 * starts there. Otherwise advances `state` past the line, and adds what it declares to `metadata`,
 * which may be nullptr. Consumes nothing. Returns MS_END at the end of the input. */
enum ms_status ms_scan_program_line(struct ms_source_state *state, struct ms_input *input,
                                    size_t offset, const struct ms_read_options *options,
                                    struct ms_metadata *metadata, const struct ms_dialect **dialect,
                                    struct ms_error *error);

/* Recognizes lines of program source code, in the languages of the C family and in Python. */
#pragma once

#include "parse/core/metadata.h"

/* True if `line` is a declaration, a statement or the start of a block comment. Not every such line
 * is recognized, but any program has one that is. */
bool ms_is_code_line(struct ms_line line);

/* The lexical state between two lines of source code. Zero-initialize it. */
struct ms_code_lexer {
    const char *comment_terminator; /* of the open block comment or docstring, or nullptr */
};

/* Advances `lexer` past `line`. Returns true if `line` starts inside a comment or with one. */
bool ms_lex_code_line(struct ms_code_lexer *lexer, struct ms_line line);

/* Adds the endpoints and the legend that a comment, an assignment of constants or a call of a
 * solver declares to `metadata`. Any other code declares nothing. */
void ms_parse_code_metadata(struct ms_metadata *metadata, struct ms_line line, bool is_comment,
                            uint64_t line_number);

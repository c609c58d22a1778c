/* Splits one line of an answer into tokens. Commas, arrows, quotes, brackets and Markdown emphasis
 * only separate tokens. */
#pragma once

#include "io/span.h"
#include "maze/heading.h"

enum ms_token_kind {
    MS_TOKEN_END,
    MS_TOKEN_POSITION,  /* such as (0, 1), 0 1, r0c1 or x=1 y=0 */
    MS_TOKEN_LETTERS,   /* moves as letters or arrows, possibly with counts: RRD, esse, R2D3, 3F */
    MS_TOKEN_DIRECTION, /* one move as a word: left, north-east, forward */
    MS_TOKEN_NUMBER,    /* also x2, two and twice */
    MS_TOKEN_INDEX,     /* the bullet or number of a list item: "-", "3." or "Step 3:" */
    MS_TOKEN_AXES,      /* a header such as row,col */
    MS_TOKEN_WORD,
    MS_TOKEN_COLON, /* also an equals sign */
    MS_TOKEN_PERIOD,
    MS_TOKEN_SYMBOL, /* any other character */
};

/* The order of the two coordinates of a position. */
enum ms_axis_order {
    MS_AXES_UNDECLARED,
    MS_AXES_ROW_COL,
    MS_AXES_COL_ROW,
    MS_AXES_X_Y, /* x is the column by convention, but many programs call the row x */
};

/* The `heading` of a move in the current direction, which makes left and right turns. */
constexpr unsigned MS_FORWARD = MS_NO_HEADING + 1;

struct ms_token {
    enum ms_token_kind kind;
    struct ms_span span;
    bool follows_comma;   /* the token follows a comma or an arrow */
    bool follows_bracket; /* the token follows an opening bracket */

    struct ms_pos position; /* in the order of the text; clamped to a value outside every maze */
    enum ms_axis_order axis_order;
    bool is_in_number_row; /* the separator inside the position also precedes a third number */

    size_t move_count; /* without repetitions */
    unsigned heading;  /* valid for MS_TOKEN_DIRECTION */
    bool has_lowercase;

    double value;
    size_t decimal_count;
    bool is_multiplier; /* x2, *2 or twice */
};

struct ms_lexer {
    struct ms_span line, rest;
    enum ms_token_kind previous_kind;
};

static inline struct ms_lexer ms_make_lexer(struct ms_span line) {
    return (struct ms_lexer){line, line, MS_TOKEN_END};
}

/* Sets *token to the next token. Returns false at the end of the line. */
bool ms_lexer_next(struct ms_lexer *lexer, struct ms_token *token);

/* Returns the heading that `letter` denotes, MS_FORWARD, or MS_NO_HEADING if it is not a move. */
unsigned ms_get_letter_heading(uint32_t letter);

/* Returns the heading between `vertical` and `horizontal`, or MS_NO_HEADING unless they are a
 * vertical and a horizontal heading. */
static inline unsigned ms_combine_headings(unsigned vertical, unsigned horizontal) {
    if ((vertical != 0 && vertical != 4) || (horizontal != 2 && horizontal != 6))
        return MS_NO_HEADING;
    return vertical == 0 && horizontal == 6 ? 7 : (vertical + horizontal) / 2;
}

/* Removes the first line from `text`, and returns it without its newline. */
static inline struct ms_span ms_consume_line(struct ms_span *text) {
    const char *newline = memchr(text->text, '\n', text->size);
    const struct ms_span line = {text->text, newline ? (size_t)(newline - text->text) : text->size};
    *text = ms_span_skip(*text, line.size + (newline != nullptr));
    return line;
}

static inline const char *ms_span_get_end(struct ms_span span) {
    return span.text + span.size;
}

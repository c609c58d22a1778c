/* Removes what encloses an answer: terminal escape sequences, JSON, and tags such as <answer>. */
#pragma once

#include "io/span.h"
#include "util/error.h"
#include "util/memory.h"
#include <mazesolve/judge.h>

/* Initialize it to zero. */
struct ms_answer_text {
    struct ms_span content; /* the part that holds the answer; its lines end in LF */
    const char *origin;     /* the start of line 1, or nullptr if the content is from JSON */
    char *storage;          /* owns `content`, unless that is part of the input */
};

/* Returns MS_BAD_INPUT if `input` is a JSON object without a member for the answer. The caller
 * frees `text` in every case. */
enum ms_status ms_unwrap_answer(struct ms_span input, const struct ms_answer_options *options,
                                struct ms_answer_text *text, struct ms_error *error);

/* Returns the 1-based line of the input that has `location`, a pointer into the content. */
uint64_t ms_get_answer_line(const struct ms_answer_text *text, const char *location);

static inline void ms_answer_text_free(struct ms_answer_text *text) {
    ms_free(text->storage);
}

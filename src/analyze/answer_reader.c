/* Splits a stream into answers. */
#include "io/line.h"
#include <mazesolve/judge.h>

/* The maximum size of an answer in bytes. Each answer is buffered completely. */
constexpr size_t MAX_ANSWER_SIZE = 1 << 29;

struct ms_answer_reader {
    struct ms_input input;
    bool has_started;
};

enum ms_status ms_answer_reader_open(int fd, struct ms_answer_reader **reader,
                                     struct ms_error *error) {
    if (!(*reader = ms_alloc(sizeof **reader))) return ms_fail_out_of_memory(error);
    ms_input_open_fd(&(*reader)->input, fd);
    return MS_OK;
}

static bool is_json_object(struct ms_line line) {
    const struct ms_span text = ms_span_trim(ms_line_to_span(line));
    return text.size > 2 && memcmp(text.text, "{\"", 2) == 0 && text.text[text.size - 1] == '}';
}

static enum ms_status read_line(struct ms_input *input, struct ms_answer_source *answer,
                                struct ms_error *error) {
    struct ms_line line;
    MS_TRY(ms_input_peek_line(input, 0, &line, error));
    *answer = (struct ms_answer_source){line.text, line.size, input->line};
    ms_input_consume(input, line.total_size, 1);
    return MS_OK;
}

static enum ms_status read_rest(struct ms_input *input, struct ms_answer_source *answer,
                                struct ms_error *error) {
    MS_TRY(ms_input_read_all(input, MAX_ANSWER_SIZE, error));
    struct ms_line line;
    if (ms_input_peek_line(input, 0, &line, error) == MS_OK && is_json_object(line))
        return read_line(input, answer, error);
    *answer = (struct ms_answer_source){ms_input_get_text(input), ms_input_get_buffered_size(input),
                                        input->line};
    ms_input_consume(input, answer->size, 0);
    return MS_OK;
}

enum ms_status ms_answer_reader_next(struct ms_answer_reader *reader, bool is_only_answer,
                                     struct ms_answer_source *answer, struct ms_error *error) {
    if (!reader->has_started) MS_TRY(ms_input_convert_utf16(&reader->input, error));
    reader->has_started = true;
    return (is_only_answer ? read_rest : read_line)(&reader->input, answer, error);
}

void ms_answer_reader_close(struct ms_answer_reader *reader) {
    if (reader) ms_input_close(&reader->input);
    ms_free(reader);
}

enum ms_status ms_judge_route_with(const struct ms_maze *maze,
                                   const struct ms_solve_options *options, int fd,
                                   struct ms_route_validation *validation, struct ms_error *error) {
    struct ms_answer_reader *reader;
    struct ms_answer_source answer;
    MS_TRY(ms_answer_reader_open(fd, &reader, error));
    enum ms_status status = ms_answer_reader_next(reader, true, &answer, error);
    if (status == MS_OK)
        status =
            ms_validate_answer(maze, options, nullptr, answer.text, answer.size, validation, error);
    ms_answer_reader_close(reader);
    return status;
}

/* Allocation fault injection: fails each allocation of a job in turn, including those in other
 * libraries. The job must report MS_NO_MEMORY or produce the same output, and must not leak. */
#include "support/support.h"
#include "util/error.h"
#include <errno.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <turbojpeg.h>
#include <unistd.h>

static atomic_long allocations_until_failure = -1; /* negative if no failure is pending */
static atomic_long live_count;                     /* live heap blocks plus mapped bytes */
static long injected_failure_count;

static bool should_fail_allocation(void) {
    if (allocations_until_failure < 0 || allocations_until_failure-- != 0) return false;
    errno = ENOMEM;
    return true;
}

static void *count_allocation(void *block) {
    live_count += block != nullptr;
    return block;
}

/* glibc lets a program replace malloc(), and the linker's --wrap redirects the library's mmap()
 * calls. */
// NOLINTBEGIN(bugprone-reserved-identifier,readability-*,misc-use-internal-linkage)
void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size),
    *__libc_realloc(void *block, size_t size), __libc_free(void *block);
typeof(mmap) __real_mmap, __wrap_mmap;
typeof(munmap) __real_munmap, __wrap_munmap;
typeof(mremap) __real_mremap, __wrap_mremap;

#pragma GCC visibility push(default)
void *malloc(size_t size) {
    return should_fail_allocation() ? nullptr : count_allocation(__libc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return should_fail_allocation() ? nullptr : count_allocation(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    return !block ? malloc(size) : should_fail_allocation() ? nullptr : __libc_realloc(block, size);
}

void free(void *block) {
    live_count -= block != nullptr;
    __libc_free(block);
}
#pragma GCC visibility pop

void *__wrap_mmap(void *start, size_t size, int protection, int flags, int fd, off_t offset) {
    if (should_fail_allocation()) return MAP_FAILED;
    live_count += (long)size;
    return __real_mmap(start, size, protection, flags, fd, offset);
}

int __wrap_munmap(void *start, size_t size) {
    live_count -= (long)size;
    return __real_munmap(start, size);
}

void *__wrap_mremap(void *start, size_t size, size_t new_size, int flags, ...) {
    if (should_fail_allocation()) return MAP_FAILED;
    live_count += (long)new_size - (long)size;
    return __real_mremap(start, size, new_size, flags);
}
// NOLINTEND(bugprone-reserved-identifier,readability-*,misc-use-internal-linkage)

/* A job's output is hashed, since storing it would allocate. */
static uint64_t digest;

static int update_digest(void *, const void *data, size_t size) {
    for (const unsigned char *byte = data; size--; byte++)
        digest = digest * 1000003 + *byte;
    return 0;
}

struct job {
    enum ms_status (*run)(const struct job *job, struct ms_printer *printer);
    enum ms_record_kind record_kind;
    const char *format, *name;
    struct text_buffer text;
    const struct ms_maze *maze;
    struct ms_algo algo;
    struct ms_solve_options options;
    struct ms_recipe recipe;
    struct ms_read_options read_options;
};

static enum ms_status run_job(const struct job *job) {
    const struct ms_format_info *format;
    struct ms_printer *printer;
    digest = 0;
    assert_ok(ms_format_find(job->record_kind, job->format, &format, &error));
    MS_TRY(ms_printer_open(format, (struct ms_sink){update_digest, nullptr}, nullptr, &printer,
                           &error));
    const enum ms_status status = job->run(job, printer),
                         close_status = ms_printer_close(printer, &(struct ms_error){});
    return status != MS_OK && status != MS_END ? status : close_status;
}

/* Runs `job` repeatedly, failing allocation N in run N, until a run has fewer than N
 * allocations. */
static void sweep_allocations(struct job job) {
    assert_ok(run_job(&job));
    const uint64_t expected = digest;
    for (long failure_index = 0;; failure_index++, injected_failure_count++) {
        const long live_count_before = live_count;
        allocations_until_failure = failure_index;
        const enum ms_status status = run_job(&job);
        const bool was_injected = atomic_exchange(&allocations_until_failure, -1) < 0;
        if (live_count != live_count_before ||
            (status == MS_OK ? digest != expected : status != MS_NO_MEMORY || !was_injected))
            fail_msg("%s as %s, allocation %ld: %ld leaked, status %d, %s", job.name, job.format,
                     failure_index, live_count - live_count_before, status,
                     status ? error.text : "output changed");
        if (!was_injected) return;
    }
}

static int create_memory_file(struct text_buffer text) {
    const int fd = memfd_create("input", 0);
    assert_int_equal(pwrite(fd, text.text, text.size, 0), text.size);
    return fd;
}

static enum ms_status solve_maze(const struct job *job, const struct ms_maze *maze,
                                 struct ms_printer *printer) {
    struct ms_trial *trial;
    struct ms_result result;
    enum ms_status status = MS_OK;
    MS_TRY(ms_trial_open(maze, &job->algo, &job->options, &trial, &error));
    while (status == MS_OK && (status = ms_trial_run(trial, &result, &error)) == MS_OK) {
        status = ms_print_results(printer, (struct ms_maze_id){"-", 1}, maze, &result, 1, &error);
        ms_result_free(&result);
    }
    ms_trial_close(trial);
    return status == MS_END ? MS_OK : status;
}

static enum ms_status run_solve(const struct job *job, struct ms_printer *printer) {
    return solve_maze(job, job->maze, printer);
}

static enum ms_status run_parse_and_solve(const struct job *job, struct ms_printer *printer) {
    struct ms_reader *reader;
    struct ms_maze *maze;
    enum ms_status status = MS_OK;
    MS_TRY(
        ms_reader_open_memory(job->text.text, job->text.size, &job->read_options, &reader, &error));
    while (status == MS_OK && (status = ms_reader_next(reader, &maze, &error)) == MS_OK) {
        status = solve_maze(job, maze, printer);
        ms_maze_free(maze);
    }
    ms_reader_close(reader);
    return status;
}

static enum ms_status run_generate(const struct job *job, struct ms_printer *printer) {
    struct ms_maze *maze;
    struct ms_maze_stats stats;
    MS_TRY(ms_generate(&job->recipe, 1, &maze, &error));
    enum ms_status status = job->record_kind == MS_PRINT_MAZE_STATS
                                ? ms_compute_maze_stats(maze, &stats, &error)
                                : ms_print_maze(printer, maze, &error);
    if (status == MS_OK && job->record_kind == MS_PRINT_MAZE_STATS)
        status = ms_print_maze_stats(printer, (struct ms_maze_id){"-", 1}, maze, &stats, &error);
    ms_maze_free(maze);
    return status;
}

static enum ms_status run_judge(const struct job *job, struct ms_printer *) {
    struct ms_route_validation judgement;
    const int fd = create_memory_file(job->text);
    const enum ms_status status =
        ms_judge_route_with(job->maze, &(struct ms_solve_options){}, fd, &judgement, &error);
    close(fd);
    if (status == MS_OK) digest = (uint64_t)judgement.length;
    return status;
}

static enum ms_status run_sample_format(const struct job *job, struct ms_printer *) {
    struct ms_sample_format *format;
    struct ms_maze *adapted = nullptr;
    char *text = nullptr;
    size_t size;
    MS_TRY(ms_sample_format_read_memory(job->text.text, job->text.size, nullptr, &format, &error));
    enum ms_status status =
        ms_sample_format_adapt(format, job->maze, MS_ADAPT_READ_BACK, &adapted, &error);
    if (status == MS_OK) status = ms_sample_format_write(format, adapted, &text, &size, &error);
    if (status == MS_OK) update_digest(nullptr, text, size);
    free(text);
    ms_maze_free(adapted);
    ms_sample_format_free(format);
    return status;
}

static void ignore_failure(void *, const struct ms_row *, const char *) {
}

static enum ms_status run_study(const struct job *job, struct ms_printer *printer) {
    struct ms_study *study;
    struct ms_summary summary;
    struct ms_maze *maze;
    MS_TRY(ms_study_open(&(struct ms_study_options){&job->algo, !job->text.size, .jobs = 2,
                                                    .on_give_up = ignore_failure},
                         &study, &error));
    const int fd = create_memory_file(job->text);
    enum ms_status status = job->text.size ? ms_study_merge(study, "rows", fd, &error)
                                           : ms_study_add_class(study, &job->recipe, 0, 3, &error);
    if (status == MS_OK && !job->text.size &&
        (status = ms_generate(&job->recipe, 9, &maze, &error)) == MS_OK)
        status = ms_study_add_maze(study, (struct ms_maze_id){"file", 1}, maze, &error);
    if (status == MS_OK) status = ms_study_finish(study, &summary, &error);
    if (status == MS_OK) status = ms_print_summary(printer, &summary, &error);
    ms_study_close(study);
    close(fd);
    return status;
}

static enum ms_status run_grade(const struct job *job, struct ms_printer *printer) {
    const struct ms_recipe recipe = make_recipe("arena", 7, 7);
    struct ms_grading *grading = nullptr;
    struct ms_report report;
    enum ms_status status =
        ms_grading_open(&(struct ms_grading_options){&job->algo, 1, .jobs = 1}, &grading, &error);
    if (status == MS_OK) status = ms_grading_add_class(grading, &recipe, 2, false, &error);
    if (status == MS_OK) status = ms_grading_finish(grading, &report, &error);
    if (status == MS_OK) status = ms_print_report(printer, &report, &error);
    ms_grading_close(grading);
    return status;
}

static void sweep_parser(const char *name, struct text_buffer text, const char *format) {
    sweep_allocations((struct job){run_parse_and_solve, MS_PRINT_RESULTS, format, name, text,
                                   .algo.solver = ms_solver_at(0)});
}

static void test_parse_text_formats(void **) {
    static const char *const texts[] = {
        "Title\n3 3\n0 0 1\n\n1 0 1\n1 0 0\n\n3 3\n0,0,0\n0,0,0\n0,0,0\n",
        "  #####\n  #S E#\n  #####\n",
        "██  ██\n██  ██\n██  ██\n",
        "[[0, 0],\n [1, 0]]\n",
        "{\"grid\": [\"S...................................E\"], \"seed\": 1}\n",
        "{\"maze\": [\"..#\", \"#..\"], \"start\": {\"x\": 0, \"y\": 0}, \"end\": [1, 1], \"a rather long key of no use\": 1.5}\n",
        "{\"data\": [[0.5]], \"grid\": [[0, 0], [1, 0]]}\n",
        " ___\n|  _|\n|_ _|\n",
        "93\nC6\n\n0,0\n1,1\n",
        "#include <stdio.h>\nint dx[] = {1, 0};\nint maze[3][3] = {{0, 0, 1}, {1, 0, 1}, {1, 0, 0}};\nint main() {\n  return 0;\n}\n",
        "S*#.\n#*#.\n.**G\n",
        "~~~~\n~m=~\n~=e~\n~~~~\n",
        "2 0 0\n0 1 1\n0 0 3\n",
        "+-+-+\n|S**|\n+-+*+\n|G**|\n+-+-+\n",
        "[\"\\u2588SE\"]\n",
        "cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,0\n",
        "2\n1,6\n1,12\n",
        "{\"cells\": [[{\"n\":1,\"e\":0,\"s\":1,\"w\":1}, {\"n\":1,\"e\":1,\"s\":1,\"w\":0}]]}\n",
        "type octile\nheight 2\nwidth 2\nmap\n..\nW.\n",
    };
    for (size_t i = 0; i < MS_COUNT(texts); i++)
        sweep_parser(texts[i], (struct text_buffer){(char *)texts[i], strlen(texts[i])}, "auto");
    struct ms_maze *mazes[] = {generate_maze("micromouse", 13, 13, 1),
                               generate_maze("prim", 9, 9, 1),
                               generate_maze("kruskal", 1501, 1501, 1)};
    for (size_t kind = 0; kind < MS_COUNT(mazes); kind++) {
        const struct ms_format_info *format;
        for (size_t i = 0; (format = ms_format_at(MS_PRINT_MAZES, i)) && (kind < 2 || i == 0);
             i++) {
            struct text_buffer text = {};
            if (is_readable_format(format) && write_maze(mazes[kind], format->name, &text) == MS_OK)
                sweep_parser(format->name, text, format->is_graphical ? "svg" : "auto");
            free(text.text);
        }
        ms_maze_free(mazes[kind]);
    }
}

static void test_parse_jpeg(void **) {
    static const char tiles[] = "# ####   #### #";
    constexpr int ROWS = 3 * 8;
    constexpr int COLS = 5 * 8;
    unsigned char gray[ROWS * COLS], *jpeg = nullptr;
    unsigned long size = 0;
    for (size_t i = 0; i < sizeof gray; i++)
        gray[i] = tiles[i / COLS / 8 * 5 + i % COLS / 8] == '#' ? 0 : 255;
    tjhandle encoder = tjInitCompress();
    assert_int_equal(
        tjCompress2(encoder, gray, COLS, 0, ROWS, TJPF_GRAY, &jpeg, &size, TJSAMP_GRAY, 95, 0), 0);
    sweep_parser("jpeg", (struct text_buffer){(char *)jpeg, size}, "png");
    tjFree(jpeg);
    tjDestroy(encoder);
}

static void test_solve_and_print(void **) {
    struct ms_maze *mazes[] = {
        generate_maze("loopy", 61, 61, 1), generate_maze("micromouse", 33, 33, 1),
        generate_maze("caves", 601, 601, 1), generate_maze("voids", 21, 21, 1),
        generate_maze("serpentine", 61, 61, 1)};
    ms_maze_set_open(mazes[4], (struct ms_pos){30, 31}, true);
    struct job job = {run_solve, MS_PRINT_RESULTS, "json", .options.keep_explored = true};
    for (size_t i = 0; (job.algo.solver = ms_solver_at(i)); i++) {
        job.name = job.algo.solver->name;
        for (size_t kind = 0; kind < (job.algo.solver->plan ? 3 : 2); kind++) {
            job.maze = mazes[kind];
            job.options.diagonal = false;
            sweep_allocations(job);
            job.options.diagonal = job.algo.solver->moves_diagonally &&
                                   (kind == 1) == (job.algo.solver->costs == MS_COSTS_MMS);
            if (job.options.diagonal) sweep_allocations(job);
        }
    }
    sweep_allocations((struct job){run_solve, MS_PRINT_RESULTS, "moves", "one loop",
                                   .maze = mazes[4], .algo.solver = ms_solver_at(0)});
    job = (struct job){run_solve, MS_PRINT_RESULTS, "csv", "program", .maze = mazes[1]};
    struct ms_solver *program;
    assert_ok(ms_program_create("echo moveForward; read reply", 60, &program, &error));
    job.algo.solver = program;
    sweep_allocations(job);
    ms_program_free(program);
    for (size_t i = 0; ms_format_at(MS_PRINT_RESULTS, i); i++)
        if (!ms_format_at(MS_PRINT_RESULTS, i)->needs_recording)
            sweep_allocations((struct job){
                run_solve, MS_PRINT_RESULTS, ms_format_at(MS_PRINT_RESULTS, i)->name, "voids",
                .maze = mazes[3], .algo.solver = ms_solver_at(1), .options.keep_explored = true});
    for (size_t i = 0; i < MS_COUNT(mazes); i++)
        ms_maze_free(mazes[i]);
}

static void test_print_html_and_animation(void **) {
    struct ms_maze *maze = parse_maze("S.E");
    struct ms_algo algos[2];
    struct ms_solver *program;
    assert_ok(ms_algo_parse("stack", &algos[0], &error));
    assert_ok(ms_program_create("echo setText 1 0 hi; echo moveForward; read reply", 60, &program,
                                &error));
    algos[1] = (struct ms_algo){program};
    static const char *const formats[] = {"html", "gif", "png"};
    for (size_t i = 0; i < 2 * MS_COUNT(formats); i++)
        sweep_allocations((struct job){run_solve, MS_PRINT_RESULTS, formats[i / 2], "animation",
                                       .maze = maze, .algo = algos[i % 2],
                                       .options = {.keep_explored = true, .record = i < 4}});
    ms_program_free(program);
    ms_maze_free(maze);
}

static void test_solve_with_costs(void **) {
    static char text[] = "1 2 3 ~\n\n1 0 300 1\n0.001 2.5 ~ 9\n1 1 1 1\n";
    struct job job = {run_parse_and_solve,
                      MS_PRINT_RESULTS,
                      "svg",
                      "costs",
                      {text, sizeof text - 1},
                      .options.keep_explored = true,
                      .read_options = {.weights = true,
                                       .symbol_costs = &(struct ms_symbol_cost){"~", 4},
                                       .symbol_cost_count = 1}};
    for (size_t i = 0; i < 4; i++) {
        assert_ok(ms_algo_parse(i % 2 ? "astar" : "shortest", &job.algo, &error));
        job.options.turn_cost = job.options.diagonal = i >= 2;
        sweep_allocations(job);
    }
    struct ms_maze *maze = generate_maze("blank", 751, 751, 1);
    assert_ok(ms_maze_set_start(maze, (struct ms_pos){1, 1}, &error));
    assert_ok(ms_maze_set_weight(maze, (struct ms_pos){1, 2}, 2, &error));
    sweep_allocations((struct job){run_solve, MS_PRINT_RESULTS, "moves", "bidirectional",
                                   .maze = maze, .algo.solver = ms_solver_at(0)});
    ms_maze_free(maze);
}

static void test_generate_mazes(void **) {
    for (size_t i = 0; ms_class_at(i); i++) {
        struct ms_recipe recipe = make_recipe(ms_class_at(i)->name, 129, 129);
        recipe.voids = 1;
        recipe.start.kind = MS_PLACE_RANDOM;
        recipe.goal.kind = i % 2 ? MS_PLACE_FARTHEST : MS_PLACE_DEFAULT;
        sweep_allocations((struct job){run_generate, MS_PRINT_MAZE_STATS, i ? "text" : "json",
                                       recipe.maze_class->name, .recipe = recipe});
    }
    for (size_t i = 0; ms_format_at(MS_PRINT_MAZES, i); i++) {
        const char *format = ms_format_at(MS_PRINT_MAZES, i)->name;
        sweep_allocations((struct job){
            run_generate, MS_PRINT_MAZES, format, "maze",
            .recipe =
                strcmp(format, "maz") == 0
                    ? make_recipe("micromouse", 33, 33)
                    : make_recipe(strcmp(format, "num") == 0 ? "micromouse" : "prim", 13, 13)});
    }
}

static void test_grade_study_and_judge(void **) {
    struct ms_algo wall;
    assert_ok(ms_algo_parse("wall", &wall, &error));
    for (size_t i = 0; ms_format_at(MS_PRINT_REPORTS, i); i++)
        sweep_allocations((struct job){run_grade, MS_PRINT_REPORTS,
                                       ms_format_at(MS_PRINT_REPORTS, i)->name, "grade",
                                       .algo = wall});
    static char rows[] =
        "maze,index,rows,cols,algo,run,status,length,steps,backtracks,visited,turns,stored,shortest\nprim,1,9,9,stack,1,solved,8,12,2,11,5,2,8\na.txt,1,9,9,stack,1,gave-up,,9,2,8,5,2,8\n";
    static char *const routes[] = {"RD", "0,0\n0,1\n1,1\n", "1 1\n0 1\n", "{\"moves\": \"RD\"}"};
    struct job job = {run_study, MS_PRINT_STUDIES, .name = "study",
                      .recipe = make_recipe("arena", 15, 15)};
    assert_ok(ms_algo_parse("wall", &job.algo, &error));
    for (size_t i = 0; ms_format_at(MS_PRINT_STUDIES, i); i++) {
        job.format = ms_format_at(MS_PRINT_STUDIES, i)->name;
        sweep_allocations(job);
    }
    sweep_allocations(
        (struct job){run_study, MS_PRINT_STUDIES, "table", "merge", {rows, sizeof rows - 1}});
    struct ms_maze *maze = parse_maze("0 0\n1 0\n");
    for (size_t i = 0; i < MS_COUNT(routes); i++)
        sweep_allocations((struct job){
            run_judge, MS_PRINT_RESULTS, "auto", routes[i], {routes[i], strlen(routes[i])}, maze});
    ms_maze_free(maze);
}

static void test_write_like_sample(void **) {
    static char *const samples[] = {
        "3 5\r\n0 0 0 1 0\r\n1 1 0 1 0\r\n0 0 0 0 0\r\n", "#######\n#A#   #\n#   #B#\n#######\n",
        "+--+--+--+\n|S |     |\n+  +  +  +\n|     | G|\n+--+--+--+\n",
        "{\"grid\": [[0, 0, 1], [1, 0, 0]], \"start\": [0, 1], \"goal\": [1, 2]}\n"};
    struct ms_maze *maze = generate_maze("prim", 11, 13, 1);
    for (size_t i = 0; i < MS_COUNT(samples); i++)
        sweep_allocations((struct job){run_sample_format,
                                       MS_PRINT_RESULTS,
                                       "auto",
                                       samples[i],
                                       {samples[i], strlen(samples[i])},
                                       maze});
    ms_maze_free(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_parse_text_formats), cmocka_unit_test(test_parse_jpeg),
        cmocka_unit_test(test_solve_and_print),    cmocka_unit_test(test_print_html_and_animation),
        cmocka_unit_test(test_solve_with_costs),   cmocka_unit_test(test_generate_mazes),
        cmocka_unit_test(test_write_like_sample),  cmocka_unit_test(test_grade_study_and_judge)};
    const int was_injected = cmocka_run_group_tests(tests, nullptr, nullptr);
    printf("%ld allocations failed in turn\n", injected_failure_count);
    return was_injected;
}

/* Runs and times child processes. */
#include "bench.h"
#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

constexpr int MAX_WORDS = 32;
constexpr int MIN_ROUNDS = 3;
constexpr int MAX_ROUNDS = 200;
constexpr int MS_PER_COMPARISON = 800;

double get_time_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

struct command format_command(const char *format, ...) {
    struct command command;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command.text, sizeof command.text, format, arguments);
    va_end(arguments);
    return command;
}

static const char *resolve_program(const char *word) {
    static const char *const programs[][2] = {{"mazesolve", MAZESOLVE_PATH},
                                              {"baseline", BENCH_DIRECTORY "/plain_bfs"},
                                              {"dijkstra", BENCH_DIRECTORY "/plain_dijkstra"},
                                              {"peers", BENCH_DIRECTORY "/peers"}};
    for (size_t i = 0; i < COUNT(programs); i++)
        if (strcmp(word, programs[i][0]) == 0) return programs[i][1];
    return word;
}

pid_t spawn_process(char **words, int in, int out) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (in >= 0) posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t pid;
    if (!*words ||
        posix_spawnp(&pid, resolve_program(*words), &actions, nullptr, words, environ) != 0)
        exit_with_error("cannot run a command");
    posix_spawn_file_actions_destroy(&actions);
    return pid;
}

/* Resets this process's peak resident memory, since a child process inherits that value. */
static void reset_peak_memory(void) {
    malloc_trim(0);
    FILE *file = fopen("/proc/self/clear_refs", "w");
    if (!file) return;
    fputs("5", file);
    fclose(file);
}

struct measurement run_to_file(struct command command, const char *path) {
    const struct command whole = command;
    char *words[MAX_WORDS + 1] = {}, *rest = command.text, *feed[] = {"cat", nullptr, nullptr};
    for (size_t count = 0; rest && count < MAX_WORDS; count++) {
        words[count] = strsep(&rest, " ");
        if (*words[count] != '<') continue;
        feed[1] = words[count] + 1;
        words[count] = nullptr;
    }
    int out = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644), pipe_fds[2] = {-1, -1};
    if (out < 0 || (feed[1] && pipe2(pipe_fds, O_CLOEXEC) != 0))
        exit_with_error("cannot open %s", path);

    reset_peak_memory();
    double start_time = get_time_ms();
    pid_t feeder = feed[1] ? spawn_process(feed, -1, pipe_fds[1]) : 0,
          pid = spawn_process(words, pipe_fds[0], out);
    for (size_t i = 0; feeder && i < 2; i++)
        close(pipe_fds[i]);
    int status;
    struct rusage usage;
    wait4(pid, &status, 0, &usage);
    struct measurement measurement = {get_time_ms() - start_time,
                                      (double)usage.ru_maxrss * 1024 / 1e6};
    if (feeder) waitpid(feeder, nullptr, 0);
    close(out);
    if (!WIFEXITED(status) || WEXITSTATUS(status) == 2) exit_with_error("failed: %s", whole.text);
    return measurement;
}

void time_commands_interleaved(const struct command *commands, size_t count,
                               struct measurement *measurements) {
    double start_time = get_time_ms();
    for (int round = 0; round < MIN_ROUNDS ||
                        (round < MAX_ROUNDS && get_time_ms() - start_time < MS_PER_COMPARISON);
         round++) {
        for (size_t i = 0; i < count; i++) {
            struct measurement measurement = run_to_file(commands[i], "/dev/null");
            if (round == 0 || measurement.ms < measurements[i].ms) measurements[i] = measurement;
        }
    }
}

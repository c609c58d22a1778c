/* Times one mouse program against mazesolve, and against a baseline loop that only does the I/O. */
#include "bench.h"
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int STEPS = 10000;
constexpr int ROUND_TRIPS = 2 * STEPS;
constexpr int ROUNDS = 7;

static double time_bare_round_trips(void) {
    int commands[2], replies[2];
    char line[64];
    if (pipe2(commands, O_CLOEXEC) != 0 || pipe2(replies, O_CLOEXEC) != 0)
        exit_with_error("cannot make a pipe");
    const double start_time = get_time_ms();
    const pid_t pid =
        spawn_process((char *[]){BENCH_DIRECTORY "/mouse", nullptr}, replies[0], commands[1]);
    for (int i = 0; i < ROUND_TRIPS; i++)
        if (read(commands[0], line, sizeof line) <= 0 || write(replies[1], "ack\n", 4) != 4)
            exit_with_error("the mouse stopped");
    close(replies[1]);
    waitpid(pid, nullptr, 0);
    const double ms = get_time_ms() - start_time;
    close(replies[0]);
    close(commands[0]);
    close(commands[1]);
    return ms;
}

void bench_robot(void) {
    const char *maze = generate_maze_file("blank --start=center");
    struct measurement ours = {}, bare = {};
    if (access("mouse", F_OK) != 0 && symlink(BENCH_DIRECTORY "/mouse", "mouse") != 0)
        exit_with_error("cannot link to the mouse");
    for (int round = 0; round < ROUNDS; round++) {
        const double ms = time_bare_round_trips();
        const struct measurement run = run_to_file(
            format_command("mazesolve %s --robot=./mouse --max-steps=%d -f summary", maze, STEPS),
            "/dev/null");
        if (!round || ms < bare.ms) bare.ms = ms;
        if (!round || run.ms < ours.ms) ours = run;
    }
    print_heading("a program as the solver", "bare pipe ms");
    print_row("20,000 commands and replies", ours, bare, 0.833);
}

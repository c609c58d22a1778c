/* A depth-first controller that uses the mms protocol. Its argument names a bug to inject. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *injected_bug = "";

static bool has_bug(const char *name) {
    return strcmp(injected_bug, name) == 0;
}

/* Returns true if the reply is "true". */
static bool send_command(const char *command) {
    char reply[64];
    puts(command);
    fflush(stdout);
    if (!fgets(reply, sizeof reply, stdin)) exit(0);
    return strcmp(reply, "true\n") == 0;
}

static void turn_around(void) {
    send_command("turnLeft");
    send_command("turnLeft");
}

[[noreturn]] static void exit_with_error(const char *message) {
    fprintf(stderr, "Error: %s\n\tat search\n\tat main\n", message);
    exit(1);
}

/* Returns true if the search enters the cell ahead. `rotation` is in quarter turns clockwise from
 * the arrival heading. */
static bool should_enter(int rotation, int depth, int tried_count) {
    if (has_bug("two-exits") && depth == 0 && tried_count == 1) return false;
    if (has_bug("two-branches") && depth > 0 && tried_count == 2) return false;
    if (has_bug("never-behind") && rotation == 2) return false;
    if (has_bug("blind") && depth == 0 && rotation == 0) return true;
    if (send_command("wallFront")) return false;
    if (has_bug("loops-for-ever")) return depth == 0 || rotation != 2;
    if (!send_command("visitedFront")) return true;
    if (has_bug("dies-on-loop") && rotation != 2) exit_with_error("I have been here before");
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): it imitates a typical student solution
static bool search_from_cell(int depth) {
    if (has_bug("small-stack") && depth == 8) exit_with_error("stack overflow");
    if (send_command("atGoal")) return true;
    int tried_count = 0;
    for (int rotation = 0; rotation < 4; rotation++, send_command("turnRight")) {
        if (!should_enter(rotation, depth, tried_count)) continue;
        tried_count++;
        send_command("moveForward");
        if (search_from_cell(depth + 1)) return true;
        turn_around();
        send_command("moveForward");
        turn_around();
    }
    if (has_bug("peeks") && !tried_count) send_command("getPosition");
    return false;
}

int main(int argc, char **argv) {
    if (argc > 1) injected_bug = argv[1];
    if (has_bug("rushes") && !send_command("wallFront 3")) {
        send_command(
            "moveForward 2"); /* passes through an adjacent goal, which then counts as visited */
        search_from_cell(0);
        return 0;
    }
    while (search_from_cell(0) && send_command("wasReset")) {
        send_command("ackReset");
        if (has_bug("stale-heading")) send_command("moveForward");
    }
    return 0;
}

/* A mouse that moves and resets in an endless loop, and waits for each reply. */
#include <string.h>
#include <unistd.h>

int main(void) {
    static const char *const lines[] = {"moveForward\n", "ackReset\n"};
    char reply[16];
    for (unsigned i = 0;; i ^= 1)
        if (write(STDOUT_FILENO, lines[i], strlen(lines[i])) < 0 ||
            read(STDIN_FILENO, reply, sizeof reply) <= 0)
            return 0;
}

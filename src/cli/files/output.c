#include "files/output.h"

#include "files/protected_files.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_write(const struct output *output) {
    return fail_with("%s: cannot write: %s", output->name, strerror(errno));
}

/* Returns the descriptor that a path such as /dev/stdout refers to, or -1. */
static int parse_descriptor_path(const char *path) {
    static const char *const directories[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < COUNT(directories); i++) {
        const size_t length = strlen(directories[i]);
        if (strncmp(path, directories[i], length) == 0 && path[length] &&
            !path[length + strspn(path + length, "0123456789")])
            return (int)strtol(path + length, nullptr, 10);
    }
    return strcmp(path, "/dev/stdout") == 0   ? STDOUT_FILENO
           : strcmp(path, "/dev/stderr") == 0 ? STDERR_FILENO
                                              : -1;
}

bool open_output(const char *path, struct output *output) {
    *output = (struct output){.fd = STDOUT_FILENO, .name = "standard output"};
    if (!path || strcmp(path, "-") == 0) return true;
    output->name = path;
    struct stat existing;
    const bool exists = stat(path, &existing) == 0;
    if (exists && is_protected_file(&existing))
        return fail_with("%s is an input, and would be lost; write to another file", path);
    /* Duplicate the descriptor: reopening `path` would create an independent file offset, and the
     * writers would overwrite each other's data. */
    if (parse_descriptor_path(path) >= 0)
        return (output->fd = fcntl(parse_descriptor_path(path), F_DUPFD_CLOEXEC, 3)) >= 0 ||
               fail_to_write(output);
    /* Open `path` directly if it is a device, which cannot be replaced, or a dangling symbolic
     * link, which has no content to preserve. */
    const bool is_stream = exists && (!S_ISREG(existing.st_mode) || strstr(path, "/proc/") == path);
    if (is_stream || (!exists && lstat(path, &existing) == 0)) {
        output->fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | (exists ? 0 : O_CREAT), 0666);
        return output->fd >= 0 || fail_to_write(output);
    }
    output->replacement = open_replacement(path, exists ? &existing : nullptr, &output->fd);
    return output->replacement || fail_to_write(output);
}

static int write_all(void *context, const void *data, size_t size) {
    const struct output *output = context;
    for (const char *rest = data; size;) {
        ssize_t written = write(output->fd, rest, size);
        if (written >= 0) {
            rest += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = output->fd, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

struct ms_sink get_output_sink(struct output *output) {
    return (struct ms_sink){write_all, output};
}

bool close_output(struct output *output, bool keep) {
    if (output->replacement)
        return close_replacement(output->replacement, keep) || fail_to_write(output);
    return output->fd == STDOUT_FILENO || close(output->fd) == 0 || fail_to_write(output);
}

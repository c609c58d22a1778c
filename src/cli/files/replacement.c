#include "files/replacement.h"

#include "core/interrupt.h"
#include "core/messages.h"
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

struct replacement {
    struct replacement *_Atomic next;
    char *target;
    char *temporary; /* nullptr if the content is buffered in memory and copied to the target */
    int fd;          /* -1 once closed */
    bool target_exists;
};

/* The replacements that are open or await finish_replacements(), newest first. A signal handler
 * reads the list, so a node is fully initialized before it is linked. */
static struct replacement *_Atomic pending;

static void remove_temporary_files(void) {
    for (const struct replacement *node = pending; node; node = node->next)
        if (node->temporary) unlink(node->temporary);
}

static void remove_temporary_file(struct replacement *replacement) {
    if (replacement->fd >= 0) close(replacement->fd);
    if (replacement->temporary) unlink(replacement->temporary);
    free(replacement->temporary);
    replacement->temporary = nullptr;
}

/* Preserves errno. */
static void free_replacement(struct replacement *replacement) {
    const int cause = errno;
    struct replacement *_Atomic *link = &pending;
    while (*link && *link != replacement)
        link = &(*link)->next;
    if (*link) *link = replacement->next;
    remove_temporary_file(replacement);
    free(replacement->target);
    free(replacement);
    errno = cause;
}

static mode_t get_default_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool open_temporary_file(struct replacement *replacement, const struct stat *existing) {
    const char *slash = strrchr(replacement->target, '/');
    const int directory_length = slash ? (int)(slash + 1 - replacement->target) : 0;
    char *path;
    if (asprintf(&path, "%.*s.mazesolve-XXXXXX", directory_length, replacement->target) < 0)
        return false;
    if ((replacement->fd = mkostemp(path, O_CLOEXEC)) < 0) return free(path), false;
    replacement->temporary = path;
    if (existing && fchown(replacement->fd, existing->st_uid, existing->st_gid) != 0) return false;
    /* An fchmod() failure is ignored, since some file systems do not support file modes. */
    (void)fchmod(replacement->fd, existing ? existing->st_mode & 0777 : get_default_mode());
    return true;
}

static bool open_content(struct replacement *replacement, const struct stat *existing) {
    if (!existing) return open_temporary_file(replacement, nullptr);
    if (existing->st_nlink == 1 && open_temporary_file(replacement, existing)) return true;
    /* Buffer the content in memory: rename() would lose the target's hard links or owner, or its
     * directory is read-only. */
    remove_temporary_file(replacement);
    return (replacement->fd = memfd_create("output", MFD_CLOEXEC)) >= 0;
}

struct replacement *open_replacement(const char *path, const struct stat *existing, int *fd) {
    if (existing && access(path, W_OK) != 0) return nullptr;
    struct replacement *replacement = malloc(sizeof *replacement);
    if (!replacement) return nullptr;
    /* Replace the target of a symbolic link, so that the link is preserved. */
    *replacement = (struct replacement){.next = pending,
                                        .target = existing ? realpath(path, nullptr) : strdup(path),
                                        .fd = -1,
                                        .target_exists = existing != nullptr};
    if (!replacement->target || !open_content(replacement, existing)) {
        free_replacement(replacement);
        return nullptr;
    }
    pending = replacement;
    call_on_interrupt(CLEANUP_FILES, remove_temporary_files);
    *fd = replacement->fd;
    return replacement;
}

static bool copy_over_target(const struct replacement *replacement) {
    const off_t size = lseek(replacement->fd, 0, SEEK_CUR);
    const int fd = open(replacement->target, O_WRONLY | O_CLOEXEC);
    if (fd < 0) return false;
    /* Preallocate `size` bytes, to detect ENOSPC before the target is overwritten. */
    bool is_done = !size || (errno = posix_fallocate(fd, 0, size)) != ENOSPC;
    for (off_t copied = 0; is_done && copied < size;)
        is_done = sendfile(fd, replacement->fd, &copied, (size_t)(size - copied)) > 0;
    is_done = is_done && ftruncate(fd, size) == 0;
    return close(fd) == 0 && is_done;
}

static bool commit_replacement(const struct replacement *replacement) {
    return replacement->temporary ? rename(replacement->temporary, replacement->target) == 0
                                  : copy_over_target(replacement);
}

bool close_replacement(struct replacement *replacement, bool keep) {
    bool is_done = true;
    if (replacement->temporary) {
        is_done = close(replacement->fd) == 0;
        replacement->fd = -1;
    }
    if (keep && is_done && replacement->target_exists) return true;
    if (keep && is_done) is_done = commit_replacement(replacement);
    free_replacement(replacement);
    return is_done;
}

bool finish_replacements(bool commit) {
    bool is_done = true;
    if (pending && !commit)
        print_message("the output is incomplete, so no existing file was replaced");
    for (struct replacement *replacement; (replacement = pending); free_replacement(replacement))
        if (commit && !commit_replacement(replacement))
            is_done = fail_with("%s: cannot write: %s", replacement->target, strerror(errno));
    return is_done;
}

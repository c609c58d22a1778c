#include "util/cpu_quota.h"

#include "util/compiler.h"
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Reads the file at `path` into `text` and returns `text`, which is empty if the read fails. */
static char *read_text(const char *path, char *text, size_t size) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);
    if (fd >= 0) close(fd);
    text[MS_MAX(length, 0)] = '\0';
    return text;
}

/* Reads the numbers of the file `name` in the cgroup `group`. A missing number is 0. */
static void read_numbers(const char *root, const char *group, const char *name, long numbers[2]) {
    char path[PATH_MAX], text[64] = "", *rest;
    if (snprintf(path, sizeof path, "%s%s/%s", root, group, name) < PATH_MAX)
        read_text(path, text, sizeof text);
    numbers[0] = strtol(text, &rest, 10);
    numbers[1] = strtol(rest, nullptr, 10);
}

/* Version 2 has the quota and the period in one file, with "max" for no quota. Version 1 has a file
 * for each, with -1 for no quota. */
static unsigned read_quota(const char *root, const char *group, bool is_version_2) {
    long quota[2], period[2];
    read_numbers(root, group, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", quota);
    if (quota[0] <= 0) return UINT_MAX;
    if (is_version_2)
        period[0] = quota[1];
    else
        read_numbers(root, group, "cpu.cfs_period_us", period);
    return period[0] > 0 ? (unsigned)MS_MIN((quota[0] - 1) / period[0] + 1, (long)UINT_MAX)
                         : UINT_MAX;
}

/* Returns the minimum quota of `group` and its ancestors, and truncates `group`. In a container
 * `root` is the process's own cgroup, and the longer paths do not exist. */
static unsigned read_min_quota(const char *root, char *group, bool is_version_2) {
    unsigned min_quota = read_quota(root, "", is_version_2);
    for (char *slash; (slash = strrchr(group, '/')); *slash = '\0') {
        const unsigned quota = read_quota(root, group, is_version_2);
        min_quota = MS_MIN(min_quota, quota);
    }
    return min_quota;
}

static bool has_cpu_controller(char *controllers) {
    for (const char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, "cpu") == 0) return true;
    return false;
}

unsigned ms_read_cpu_quota(const char *membership_path, const char *root) {
    char text[PATH_MAX], cpu_root[PATH_MAX], *rest = read_text(membership_path, text, sizeof text);
    unsigned min_quota = UINT_MAX;
    snprintf(cpu_root, sizeof cpu_root, "%s/cpu", root);
    /* Each line is ID:CONTROLLERS:PATH. Version 2 lists no controllers. */
    for (char *line; (line = strsep(&rest, "\n"));) {
        strsep(&line, ":");
        char *controllers = strsep(&line, ":");
        if (!line) continue;
        const bool is_version_2 = !*controllers;
        if (!is_version_2 && !has_cpu_controller(controllers)) continue;
        const unsigned quota = read_min_quota(is_version_2 ? root : cpu_root, line, is_version_2);
        min_quota = MS_MIN(min_quota, quota);
    }
    return min_quota;
}

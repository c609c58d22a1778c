/* Reads the cgroup CPU quota, which in a container may be lower than the number of visible
 * cores. */
#pragma once

/* Returns the minimum CPU quota, rounded up to whole cores, of the cgroups (version 1 or 2) listed
 * in the file `membership_path` and of their ancestors. `root` is the cgroup mount point. Returns
 * UINT_MAX if there is no quota. */
unsigned ms_read_cpu_quota(const char *membership_path, const char *root);

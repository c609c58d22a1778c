/* Tests ms_read_cpu_quota() on mock cgroup trees in a temporary directory. */
#include "support/support.h"
#include "util/cpu_quota.h"
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct cgroup_case {
    const char *name, *membership;
    unsigned expected_cores;
    const char *root_max, *own_max;     /* the cgroup v2 limits */
    const char *root_quota, *own_quota; /* the cgroup v1 quotas, with a period of 100000 */
} rows[] = {
    {"no limit", "0::/own\n", UINT_MAX, "", "max 100000\n"},
    {"a container", "0::/\n", 2, "200000 100000\n"},
    {"a fraction of a core", "0::/own\n", 1, "", "5000 100000\n"},
    {"a lower limit in an ancestor", "1:name=x:/\n0::/own\n", 3, "250000 100000\n",
     "800000 100000\n"},
    {"no cgroups", "", UINT_MAX},
    {"version 1", "4:cpu,cpuacct:/own\n0::/\n", 2, .root_quota = "-1\n", .own_quota = "150000\n"},
    {"version 1 in a container", "2:cpuacct,cpu:/docker/f00d\n", 4, .root_quota = "400000\n"},
    {"version 1 with no limit", "2:cpu:/own\n", UINT_MAX, .root_quota = "-1\n",
     .own_quota = "-1\n"},
    {"another controller's group", "3:cpuset:/own\n2:cpu:/\n", UINT_MAX, .own_quota = "100000\n"},
};

static void test_returns_lowest_quota(void **row) {
    const struct cgroup_case *test = *row;
    const char *const directories[] = {"own", "cpu", "cpu/own"};
    const char *const files[][2] = {
        {"membership", test->membership},         {"cpu.max", test->root_max},
        {"own/cpu.max", test->own_max},           {"cpu/cpu.cfs_quota_us", test->root_quota},
        {"cpu/cpu.cfs_period_us", "100000\n"},    {"cpu/own/cpu.cfs_quota_us", test->own_quota},
        {"cpu/own/cpu.cfs_period_us", "100000\n"}};
    char root[] = P_tmpdir "/quota-XXXXXX";
    assert_true(mkdtemp(root) && chdir(root) == 0);
    for (size_t i = 0; i < MS_COUNT(directories); i++)
        assert_int_equal(mkdir(directories[i], 0700), 0);
    for (size_t i = 0; i < MS_COUNT(files); i++) {
        FILE *file = files[i][1] ? fopen(files[i][0], "w") : nullptr;
        if (!file) continue;
        fputs(files[i][1], file);
        fclose(file);
    }
    assert_int_equal(ms_read_cpu_quota("membership", "."), test->expected_cores);
    for (size_t i = 0; i < MS_COUNT(files); i++)
        unlink(files[i][0]);
    for (size_t i = MS_COUNT(directories); i--;)
        rmdir(directories[i]);
    rmdir(root);
}

int main(void) {
    return run_table_tests(rows, test_returns_lowest_quota);
}

/* The default limits of memory and processors, and how a refusal names them. */
#include "base/cgroup.h"
#include "expect.h"

/* A folder that stands for "/". `files` is shell, in which `put PATH TEXT` writes a group's file.
 */
static char *make_root(const char *name, const char *membership, const char *files) {
  g_autoptr(Outcome) made = run_command(
      "set -e; mkdir -p $SCRATCH/%s/proc/self; cd $SCRATCH/%s; printf '%s' >proc/self/cgroup;"
      "put() { mkdir -p \"$(dirname \"sys/fs/cgroup/$1\")\"; echo \"$2\" >\"sys/fs/cgroup/$1\"; };"
      "%s; printf %%s \"$PWD\"",
      name, name, membership, files);
  assert_int_equal(made->status, 0);
  return g_strdup(made->out);
}

static void the_tightest_ancestor_counts_in_version_2(void **state G_GNUC_UNUSED) {
  g_autofree char *root = make_root("v2", "0::/slurm/job:7/step\\n",
                                    "put slurm/memory.max 9000; put slurm/job:7/memory.max 4000;"
                                    "put slurm/job:7/step/memory.max max; put other/memory.max 5;"
                                    "put slurm/cpu.max 'max 100000';"
                                    "put slurm/job:7/step/cpu.max '250000 100000'");
  assert_int_equal(cgroup_memory_limit(root), 4000);
  assert_int_equal(cgroup_processor_limit(root), 3);
}

static void each_controller_has_its_own_group_in_version_1(void **state G_GNUC_UNUSED) {
  g_autofree char *root =
      make_root("v1", "5:cpuset:/b\\n4:memory:/a/job\\n3:cpu,cpuacct:/c\\n0::/\\n",
                "put memory/memory.limit_in_bytes 9223372036854771712;"
                "put memory/a/job/memory.limit_in_bytes 8192; put memory/c/memory.limit_in_bytes 1;"
                "put cpu/cpu.cfs_quota_us -1; put cpu/cpu.cfs_period_us 100000;"
                "put cpu/b/cpu.cfs_quota_us 10; put cpu/b/cpu.cfs_period_us 100000;"
                "put cpu/c/cpu.cfs_quota_us 100000; put cpu/c/cpu.cfs_period_us 50000");
  assert_int_equal(cgroup_memory_limit(root), 8192);
  assert_int_equal(cgroup_processor_limit(root), 2);
}

static void a_container_sees_its_group_as_the_root(void **state G_GNUC_UNUSED) {
  g_autofree char *root =
      make_root("container", "4:memory:/docker/abc\\n", "put memory/memory.limit_in_bytes 700");
  assert_int_equal(cgroup_memory_limit(root), 700);
  assert_int_equal(cgroup_processor_limit(root), 0);
  assert_int_equal(cgroup_memory_limit(g_getenv("SCRATCH")), 0);
}

static void a_refusal_names_where_its_limit_came_from(void **state G_GNUC_UNUSED) {
  g_autoptr(Outcome) unasked = run_command("engine cops cycle:1000 -p cops=30 --solver tile");
  assert_contains(unasked->err, "over the limit of");
  assert_null(strstr(unasked->err, "--memory"));
  expect_failure("engine cops cycle:1000 -p cops=30 --solver tile --memory 1G", 3, "",
                 "1 GiB (--memory)");
#if !SANITIZED
  expect_failure("ulimit -v 200000; engine cops cycle:1000 -p cops=30 --solver tile", 3, "",
                 "(ulimit -v)");
#endif
}

static void the_limit_bounds_the_graph_too(void **state G_GNUC_UNUSED) {
  expect_failure("engine complete:10000 --memory 100M", 3, "", "complete:10000");
  expect_failure("engine -e 'load complete:10000' --memory 100M", 3, "", "complete:10000");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_tightest_ancestor_counts_in_version_2),
      cmocka_unit_test(each_controller_has_its_own_group_in_version_1),
      cmocka_unit_test(a_container_sees_its_group_as_the_root),
      cmocka_unit_test(a_refusal_names_where_its_limit_came_from),
      cmocka_unit_test(the_limit_bounds_the_graph_too),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

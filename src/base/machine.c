#include "base/machine.h"

#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/cgroup.h"

/* The number after `key` in a file, or 0. */
static guint64 number_in_file(const char *path, const char *key) {
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL)) return 0;
  const char *found = strstr(text, key);
  return found ? g_ascii_strtoull(found + strlen(key), NULL, 10) : 0;
}

static void tighten(MemoryLimit *limit, guint64 bytes, const char *origin) {
  if (bytes < limit->bytes) *limit = (MemoryLimit){bytes, origin};
}

MemoryLimit machine_memory_limit(void) {
  guint64 page = sysconf(_SC_PAGESIZE);
  MemoryLimit limit = {number_in_file("/proc/meminfo", "MemAvailable:") * 1024, "free memory"};
  if (!limit.bytes) limit = (MemoryLimit){sysconf(_SC_PHYS_PAGES) * page, "installed memory"};

  guint64 group = cgroup_memory_limit("/");
  if (group) tighten(&limit, group, "the cgroup of this job or container");

  struct rlimit space;
  if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
    guint64 mapped = number_in_file("/proc/self/statm", "") * page;
    guint64 left = space.rlim_cur - MIN(space.rlim_cur, mapped);
    tighten(&limit, left / 4 * 3, "ulimit -v"); /* stacks and allocator arenas map the rest */
  }
  return limit;
}

static guint allowed_processors(void) {
#ifdef __linux__
  cpu_set_t allowed; /* g_get_num_processors() ignores affinity */
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return g_get_num_processors();
}

guint machine_processors(void) {
  guint allowed = allowed_processors();
  guint64 quota = cgroup_processor_limit("/");
  return quota ? MIN(quota, allowed) : allowed;
}

#include "base/machine.h"

#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/cgroup.h"

/* What a thread reserves for its stack and for its own heap, used or not. */
#define THREAD_ADDRESS_SPACE (72 << 20)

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

/* The address space that `ulimit -v` leaves. */
static guint64 address_space_left(void) {
  struct rlimit space;
  if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY) return G_MAXUINT64;
  guint64 mapped = number_in_file("/proc/self/statm", "") * sysconf(_SC_PAGESIZE);
  return space.rlim_cur - MIN(space.rlim_cur, mapped);
}

/* Three quarters of the address space are for data, and the rest for threads. */
MemoryLimit machine_bound_memory(MemoryLimit limit) {
  guint64 left = address_space_left();
  if (left != G_MAXUINT64) tighten(&limit, left / 4 * 3, "ulimit -v");
  return limit;
}

guint machine_bound_threads(guint threads) {
  return MIN(threads, 1 + address_space_left() / 4 / THREAD_ADDRESS_SPACE);
}

MemoryLimit machine_memory_limit(void) {
  guint64 page = sysconf(_SC_PAGESIZE);
  MemoryLimit limit = {number_in_file("/proc/meminfo", "MemAvailable:") * 1024, "free memory"};
  if (!limit.bytes) limit = (MemoryLimit){sysconf(_SC_PHYS_PAGES) * page, "installed memory"};

  guint64 group = cgroup_memory_limit("/");
  if (group) tighten(&limit, group, "the cgroup of this job or container");

  return machine_bound_memory(limit);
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

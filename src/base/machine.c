#include "base/machine.h"

#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The number after `key` in a file, or 0. */
static guint64 number_in_file(const char *path, const char *key) {
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL)) return 0;
  const char *found = strstr(text, key);
  return found ? g_ascii_strtoull(found + strlen(key), NULL, 10) : 0;
}

guint64 machine_available_memory(void) {
  guint64 page = sysconf(_SC_PAGESIZE);
  guint64 available = number_in_file("/proc/meminfo", "MemAvailable:") * 1024;
  if (!available) available = sysconf(_SC_PHYS_PAGES) * page;

  guint64 group = number_in_file("/sys/fs/cgroup/memory.max", "");
  if (group) available = MIN(available, group);

  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    guint64 mapped = number_in_file("/proc/self/statm", "") * page;
    guint64 left = limit.rlim_cur - MIN(limit.rlim_cur, mapped);
    available = MIN(available, left / 4 * 3); /* stacks and allocator arenas map the rest */
  }
  return available;
}

guint machine_processors(void) {
#ifdef __linux__
  cpu_set_t allowed; /* g_get_num_processors() ignores affinity */
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return g_get_num_processors();
}

#include "base/cgroup.h"

#include <string.h>

/* The limit that one group sets for itself, or 0. */
typedef guint64 (*LimitReader)(const char *folder);

/* Number `index`, from 0, on a file's line. It is 0 for a missing file, and for "max" and "-1",
 * which both mean no limit. */
static guint64 read_number(const char *folder, const char *name, guint index) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL)) return 0;
  const char *word = index ? strchr(text, ' ') : text;
  return word && *word != '-' ? g_ascii_strtoull(word, NULL, 10) : 0;
}

static guint64 whole_processors(guint64 quota, guint64 period) {
  return period ? (quota + period - 1) / period : 0;
}

static guint64 memory_v1(const char *folder) {
  return read_number(folder, "memory.limit_in_bytes", 0);
}

static guint64 memory_v2(const char *folder) {
  return read_number(folder, "memory.max", 0);
}

static guint64 processors_v1(const char *folder) {
  guint64 quota = read_number(folder, "cpu.cfs_quota_us", 0);
  return quota ? whole_processors(quota, read_number(folder, "cpu.cfs_period_us", 0)) : 0;
}

static guint64 processors_v2(const char *folder) {
  guint64 quota = read_number(folder, "cpu.max", 0);
  return quota ? whole_processors(quota, read_number(folder, "cpu.max", 1)) : 0;
}

static guint64 tighter(guint64 a, guint64 b) {
  return a && b ? MIN(a, b) : a + b;
}

/* Shortens `group` up to the root. In a container only the root may exist: it is the container's
 * own group. */
static guint64 tightest_ancestor(const char *mount, char *group, LimitReader read_limit) {
  guint64 limit = read_limit(mount);
  for (char *slash; (slash = strrchr(group, '/')) && slash[1]; *slash = '\0') {
    g_autofree char *folder = g_build_filename(mount, group, NULL);
    limit = tighter(limit, read_limit(folder));
  }
  return limit;
}

/* Each line of /proc/self/cgroup is ID:CONTROLLERS:GROUP. Version 2 lists no controllers. */
static guint64 find_limit(const char *root, const char *controller, LimitReader v1,
                          LimitReader v2) {
  g_autofree char *path = g_build_filename(root, "proc/self/cgroup", NULL);
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL)) return 0;
  guint64 limit = 0;
  for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
    g_auto(GStrv) parts = g_strsplit(line, ":", 3);
    if (g_strv_length(parts) != 3) continue;
    g_auto(GStrv) controllers = g_strsplit(parts[1], ",", 0);
    gboolean is_v1 = controllers[0] != NULL;
    if (is_v1 && !g_strv_contains((const char *const *)controllers, controller)) continue;
    g_autofree char *mount =
        g_build_filename(root, "sys/fs/cgroup", is_v1 ? controller : NULL, NULL);
    limit = tighter(limit, tightest_ancestor(mount, parts[2], is_v1 ? v1 : v2));
  }
  return limit;
}

guint64 cgroup_memory_limit(const char *root) {
  return find_limit(root, "memory", memory_v1, memory_v2);
}

guint64 cgroup_processor_limit(const char *root) {
  return find_limit(root, "cpu", processors_v1, processors_v2);
}

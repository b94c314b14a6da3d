#include "timeline.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define MOST_TASKS 16
#define TASKS_LISTED 3
#define LEAST_SHARE_LISTED 0.05

typedef struct {
  char name[200];
  gint64 microseconds;
} Task;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Task tasks[MOST_TASKS];
static guint task_count, latest;
static double latest_done, latest_total;
static gint64 noted_at, counted_until;

void timeline_restart(void) {
  pthread_mutex_lock(&lock);
  task_count = 0;
  pthread_mutex_unlock(&lock);
}

static void count_time(void) {
  gint64 now = g_get_monotonic_time();
  if (task_count) tasks[latest].microseconds += now - counted_until;
  counted_until = now;
}

/* Once the list is full, a new task replaces the one that took least. */
static guint find_task(const char *name) {
  guint shortest = 0;
  for (guint i = 0; i < task_count; i++) {
    if (strncmp(tasks[i].name, name, sizeof tasks[i].name - 1) == 0) return i;
    if (tasks[i].microseconds < tasks[shortest].microseconds) shortest = i;
  }
  guint added = task_count < MOST_TASKS ? task_count++ : shortest;
  g_strlcpy(tasks[added].name, name, sizeof tasks[added].name);
  tasks[added].microseconds = 0;
  return added;
}

void timeline_note(const char *task, double done, double total) {
  pthread_mutex_lock(&lock);
  count_time();
  latest = find_task(task);
  latest_done = done;
  latest_total = total;
  noted_at = counted_until;
  pthread_mutex_unlock(&lock);
}

gboolean timeline_append_latest(GString *out, const char *before, gint64 since) {
  pthread_mutex_lock(&lock);
  gboolean is_known = task_count && noted_at > since;
  if (is_known) g_string_append_printf(out, "%s%s", before, tasks[latest].name);
  if (is_known && latest_total > 0)
    g_string_append_printf(out, ": %d%%", (int)(100 * MIN(latest_done / latest_total, 1)));
  else if (is_known && latest_done >= 0)
    g_string_append_printf(out, ": %.0f so far", latest_done);
  pthread_mutex_unlock(&lock);
  return is_known;
}

static int compare_by_time(const void *left, const void *right) {
  const Task *a = left, *b = right;
  return (a->microseconds < b->microseconds) - (a->microseconds > b->microseconds);
}

void timeline_append_account(GString *out) {
  if (!timeline_append_latest(out, " while ", 0)) return;
  Task longest[MOST_TASKS];
  pthread_mutex_lock(&lock);
  count_time();
  guint count = task_count;
  memcpy(longest, tasks, sizeof tasks);
  pthread_mutex_unlock(&lock);
  qsort(longest, count, sizeof *longest, compare_by_time);
  for (guint i = 0; i < MIN(count, TASKS_LISTED); i++)
    if ((double)longest[i].microseconds >= LEAST_SHARE_LISTED * (double)longest[0].microseconds)
      g_string_append_printf(out, "%s%.2f s %s", i ? ", " : "; it spent ",
                             (double)longest[i].microseconds / G_USEC_PER_SEC, longest[i].name);
}

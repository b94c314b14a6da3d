#include "base/memory.h"

#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/error.h"

#define SMALL_PAGE ((gsize)4 << 10)
#define HUGE_PAGE ((gsize)2 << 20)

static gpointer refuse(double bytes, const char *what, GError **error) {
  fail_with(error, PURSUIT_ERROR_LIMIT, "out of memory: %s needs %.0f MiB more", what,
            bytes / (1 << 20) + 1);
  return NULL;
}

static gpointer memory_new0(gsize bytes, const char *what, GError **error) {
  gpointer memory = g_try_malloc0(MAX(bytes, 1));
  return memory ? memory : refuse(bytes, what, error);
}

gboolean memory_probe(double bytes, const char *what, GError **error) {
  gpointer memory = g_try_malloc(MAX((gsize)bytes, 1));
  if (!memory) return refuse(bytes, what, error) != NULL;
  g_free(memory);
  return TRUE;
}

void memory_trim(void) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void memory_prefault(gpointer memory G_GNUC_UNUSED, gsize bytes G_GNUC_UNUSED) {
#ifdef MADV_POPULATE_WRITE
  gsize offset = (gsize)memory % SMALL_PAGE;
  if (bytes >= 16 * SMALL_PAGE) madvise((char *)memory - offset, bytes, MADV_POPULATE_WRITE);
#endif
}

static gsize round_to_huge_pages(gsize size) {
  return (size + HUGE_PAGE - 1) & ~(HUGE_PAGE - 1);
}

/* A huge page is cheaper to fault in than a quarter of it in small ones. The sanitizer sees
 * overruns only on the heap. */
static gboolean is_mapped(gsize bytes) {
#ifdef __SANITIZE_ADDRESS__
  return bytes > (gsize)1 << 30;
#else
  return bytes >= HUGE_PAGE / 4;
#endif
}

double table_footprint(double bytes) {
  return bytes < 0x1p53 && is_mapped((gsize)bytes) ? (double)round_to_huge_pages((gsize)bytes)
                                                   : bytes;
}

gpointer table_new(gsize bytes, const char *what, GError **error) {
  if (!is_mapped(bytes)) return memory_new0(bytes, what, error);
  gsize size = round_to_huge_pages(bytes);
  char *mapping =
      mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return refuse(bytes, what, error);

  gsize lead = round_to_huge_pages((gsize)mapping) - (gsize)mapping;
  if (lead) munmap(mapping, lead);
  munmap(mapping + lead + size, HUGE_PAGE - lead);
  return mapping + lead;
}

void table_use_huge_pages(gpointer table G_GNUC_UNUSED, gsize bytes G_GNUC_UNUSED) {
#ifdef MADV_HUGEPAGE
  if (is_mapped(bytes)) madvise(table, round_to_huge_pages(bytes), MADV_HUGEPAGE);
#endif
}

static void touch_huge_pages(gpointer table, guint worker G_GNUC_UNUSED, gsize begin, gsize end) {
  for (gsize page = begin; page < end; page++) ((volatile char *)table)[page * HUGE_PAGE] = 0;
}

/* Faulting in small pages would take a quarter of a short solve. The table's end keeps them, since
 * a huge page there would be partly wasted. Threads that come upon the same fresh page each clear
 * one, so they first share them out. */
void table_claim_pages(gpointer table, gsize bytes, Pool *pool) {
  gsize pages = bytes / HUGE_PAGE;
  table_use_huge_pages(table, pages * HUGE_PAGE);
  if (pool && pool->size > 1) pool_run(pool, touch_huge_pages, table, pages, 1, TRUE);
  memory_prefault((char *)table + pages * HUGE_PAGE, bytes % HUGE_PAGE);
}

void table_free(gpointer table, gsize bytes) {
  if (!is_mapped(bytes))
    g_free(table);
  else if (table)
    munmap(table, round_to_huge_pages(bytes));
}

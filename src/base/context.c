#include "base/context.h"

#include <pursuit/chance.h>
#include <pursuit/saved.h>

#include "base/error.h"
#include "base/machine.h"

#define PROGRESS_MICROSECONDS 100000
#define LUA_MEMORY ((gsize)900 << 20)

static Vectors widest_allowed(void) {
  const char *wish = g_getenv("PURSUIT_KERNELS");
  if (g_strcmp0(wish, "portable") == 0) return VECTORS_PORTABLE;
  return g_strcmp0(wish, "avx2") == 0 ? VECTORS_AVX2 : VECTORS_AVX512;
}

PursuitContext *pursuit_context_new(void) {
  PursuitContext *context = g_atomic_rc_box_new0(PursuitContext);
  MemoryLimit limit = machine_memory_limit();
  context->memory = limit.bytes;
  context->memory_origin = limit.origin;
  pursuit_context_set_threads(context, machine_processors());
  context->widest = widest_allowed();
  context->deal = (Deal){0, 1};
  context->seed = 1;
  context->lua_memory = LUA_MEMORY;
  context->patience = (gint64)PURSUIT_LONGEST_CALL * G_USEC_PER_SEC;
  return context;
}

PursuitContext *context_ref(PursuitContext *context) {
  return g_atomic_rc_box_acquire(context);
}

static void clear_context(gpointer context) {
  g_free(((PursuitContext *)context)->checkpoint);
}

void pursuit_context_unref(PursuitContext *context) {
  g_atomic_rc_box_release_full(context, clear_context);
}

void pursuit_context_set_checkpoint(PursuitContext *context, const char *path) {
  g_free(context->checkpoint);
  context->checkpoint = g_strdup(path);
}

void pursuit_context_set_memory(PursuitContext *context, guint64 bytes) {
  MemoryLimit limit = machine_bound_memory((MemoryLimit){bytes, "--memory"});
  context->memory = limit.bytes;
  context->memory_origin = limit.origin;
}

guint64 pursuit_context_memory(const PursuitContext *context) {
  return context->memory;
}

guint64 pursuit_context_memory_left(const PursuitContext *context) {
  return context->memory - MIN((guint64)account_read(context).held, context->memory);
}

void pursuit_context_set_ticking(PursuitContext *context, gboolean ticking) {
  context->ticks = ticking != FALSE;
}

void pursuit_context_set_threads(PursuitContext *context, guint threads) {
  context->threads = MAX(machine_bound_threads(threads), 1);
}

guint pursuit_context_threads(const PursuitContext *context) {
  return context->threads;
}

void pursuit_context_set_solver(PursuitContext *context, PursuitSolver solver) {
  context->solver = solver;
}

void pursuit_context_set_symmetry(PursuitContext *context, PursuitSymmetry symmetry) {
  context->symmetry = symmetry;
}

void pursuit_context_set_timeout(PursuitContext *context, double seconds) {
  pursuit_context_set_timeout_since(context, g_get_monotonic_time(), seconds);
}

void pursuit_context_set_timeout_since(PursuitContext *context, gint64 start, double seconds) {
  const double longest = 1e9; /* keeps the deadline within 64 bits */
  context->timeout = seconds;
  context->deadline = seconds > 0 ? start + (gint64)(MIN(seconds, longest) * G_USEC_PER_SEC) : 0;
}

void pursuit_context_set_print(PursuitContext *context, PursuitPrintFunc print, gpointer data) {
  context->print = print;
  context->print_data = data;
}

void pursuit_context_set_progress(PursuitContext *context, PursuitProgressFunc progress,
                                  gpointer data) {
  context->progress = progress;
  context->progress_data = data;
}

void pursuit_context_set_cancelled(PursuitContext *context, gboolean cancelled) {
  g_atomic_int_set(&context->cancelled, cancelled);
}

void pursuit_context_set_poll(PursuitContext *context, PursuitPollFunc poll, gpointer data) {
  context->poll = poll;
  context->poll_data = data;
}

gboolean context_check(const PursuitContext *context, GError **error) {
  if (context->poll && !g_atomic_int_get(&context->cancelled) && context->poll(context->poll_data))
    pursuit_context_set_cancelled((PursuitContext *)context, TRUE);
  if (g_atomic_int_get(&context->cancelled))
    return fail_with(error, PURSUIT_ERROR_CANCELLED, "interrupted");
  if (context->deadline && g_get_monotonic_time() > context->deadline)
    return fail_with(error, PURSUIT_ERROR_LIMIT, "over the time limit of %g s (--timeout)",
                     context->timeout);
  return TRUE;
}

void context_progress(const PursuitContext *context, const char *what, double done, double total) {
  /* These are not in the context, which threads may share. */
  static _Thread_local gint64 next_report;
  static _Thread_local guint last_task;
  if (!context->progress) return;
  gint64 now = g_get_monotonic_time();
  guint task = g_str_hash(what);
  if (now < next_report && task == last_task) return;
  last_task = task;
  next_report = now + PROGRESS_MICROSECONDS;
  context->progress(what, done, total, context->progress_data);
}

void pursuit_context_set_seed(PursuitContext *context, guint32 seed) {
  context->seed = seed;
}

#pragma once

#include <pursuit/context.h>

#include "base/account.h"
#include "base/deal.h"

typedef struct Peers Peers; /* see base/peers.h */

typedef enum { VECTORS_PORTABLE, VECTORS_AVX2, VECTORS_AVX512 } Vectors;

struct PursuitContext {
  guint64 memory;
  const char *memory_origin; /* what set that limit, for a refusal to name */
  Account account;
  guint threads;
  Peers *peers; /* NULL unless other processes share each solve */
  Deal deal;    /* theirs; but an estimate may suppose any */
  PursuitSolver solver;
  PursuitSymmetry symmetry;
  Vectors widest; /* that the tile solver may use, if the processor has them */
  guint32 seed;   /* of the dice in lines of play */
  double timeout;
  gint64 deadline;  /* on the monotonic clock; 0 for none */
  gint64 patience;  /* how long one call of Lua may take, in microseconds */
  gsize lua_memory; /* the most for one Lua state */
  gboolean ticks;
  gint cancelled;
  char *checkpoint; /* or NULL */
  PursuitPrintFunc print;
  gpointer print_data;
  PursuitProgressFunc progress;
  gpointer progress_data;
  PursuitPollFunc poll;
  gpointer poll_data;
};

PursuitContext *context_ref(PursuitContext *context);

/* Fails once the context is cancelled or out of time. Long loops call it now and then. */
gboolean context_check(const PursuitContext *context, GError **error);

#define CHECK_INTERVAL 4096

/* The same for a loop with short rounds: it checks only at some numbers of `round`. */
static inline gboolean context_check_at(const PursuitContext *context, guint64 round,
                                        GError **error) {
  return G_LIKELY(round % CHECK_INTERVAL) || context_check(context, error);
}

/* Likewise, and it counts the rounds. */
static inline gboolean context_poll(const PursuitContext *context, guint *rounds, GError **error) {
  return context_check_at(context, ++*rounds, error);
}

/* Reports that the task `what` has finished `done` of `total` units; `total` is 0 if it is unknown.
 * Call it only on the thread that entered the library. It is cheap: most calls only read the clock.
 */
void context_progress(const PursuitContext *context, const char *what, double done, double total);

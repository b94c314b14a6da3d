/* Errors, and the limits under which the library works. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define PURSUIT_API __attribute__((visibility("default")))

#define PURSUIT_ERROR pursuit_error_quark()
/* The domain of every error that the library sets. */
PURSUIT_API GQuark pursuit_error_quark(void);

/* The first four are also the engine's exit statuses. */
typedef enum {
  PURSUIT_ERROR_INPUT = 1, /* a bad graph or ruleset; the message gives file, line and cause */
  PURSUIT_ERROR_USAGE = 2, /* a bad request, such as an unknown parameter */
  PURSUIT_ERROR_LIMIT = 3, /* over the memory, the time or a stated size */
  PURSUIT_ERROR_CHECK = 4, /* a solution failed verification */
  PURSUIT_ERROR_CANCELLED = 5,
} PursuitError;

typedef enum {
  PURSUIT_SOLVER_AUTO,
  PURSUIT_SOLVER_TILE, /* fails, rather than falls back, on a game that it cannot run */
  PURSUIT_SOLVER_EXPLICIT,
  PURSUIT_SOLVER_HIDDEN,   /* runs all games with a hidden piece; to ask for it is as AUTO */
  PURSUIT_SOLVER_SYMMETRY, /* only reported; ask for it with pursuit_context_set_symmetry() */
  PURSUIT_SOLVER_CHANCE,   /* only reported; it runs all games of chance */
  PURSUIT_SOLVER_SEARCH,   /* solves only what is asked, so it cannot count; no game of chance */
} PursuitSolver;

/* Whether to solve one position of each orbit of the game's symmetries. Results do not change. */
typedef enum {
  PURSUIT_SYMMETRY_AUTO, /* under PURSUIT_SOLVER_AUTO: if it should pay, or nothing else fits */
  PURSUIT_SYMMETRY_ON,   /* wherever a symmetry is found */
  PURSUIT_SYMMETRY_OFF,
} PursuitSymmetry;

/* Call the setters only while no other thread works under the context. */
typedef struct PursuitContext PursuitContext;

/* Starts with the available memory and processors, no timeout, and PURSUIT_SOLVER_AUTO. It
 * never fails. Release it with pursuit_context_unref(). */
PURSUIT_API PursuitContext *pursuit_context_new(void);
/* Releases the caller's reference to a context, which must not be NULL. Rulesets and readers
 * that use it stay valid. */
PURSUIT_API void pursuit_context_unref(PursuitContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PursuitContext, pursuit_context_unref)

/* Sets the most memory that all the games, solutions and Lua states under the context may hold
 * together, though never more than `ulimit -v` leaves. A solve that does not fit tries fewer
 * threads, and then fails with PURSUIT_ERROR_LIMIT. */
PURSUIT_API void pursuit_context_set_memory(PursuitContext *context, guint64 bytes);
/* That limit, in bytes. */
PURSUIT_API guint64 pursuit_context_memory(const PursuitContext *context);
/* How much of it is not held now. */
PURSUIT_API guint64 pursuit_context_memory_left(const PursuitContext *context);
/* Sets the most threads that one solve may use, though never more than fit under `ulimit -v`.
 * 0 counts as 1. */
PURSUIT_API void pursuit_context_set_threads(PursuitContext *context, guint threads);
/* That limit, which is at least 1. */
PURSUIT_API guint pursuit_context_threads(const PursuitContext *context);

/* Picks the solver for later solves. Results do not depend on it. */
PURSUIT_API void pursuit_context_set_solver(PursuitContext *context, PursuitSolver solver);

/* The default is PURSUIT_SYMMETRY_AUTO. With PURSUIT_SYMMETRY_ON, a solve fails with
 * PURSUIT_ERROR_USAGE under PURSUIT_SOLVER_TILE. */
PURSUIT_API void pursuit_context_set_symmetry(PursuitContext *context, PursuitSymmetry symmetry);

/* Work still running this many seconds from now fails with PURSUIT_ERROR_LIMIT. 0 lifts it. */
PURSUIT_API void pursuit_context_set_timeout(PursuitContext *context, double seconds);
/* The same, counted from `start`, a g_get_monotonic_time(), so that contexts can share one limit.
 */
PURSUIT_API void pursuit_context_set_timeout_since(PursuitContext *context, gint64 start,
                                                   double seconds);

/* Receives each line that a ruleset prints, and each warning, without its newline. By default they
 * are dropped. */
typedef void (*PursuitPrintFunc)(const char *line, gpointer data);
/* A NULL `print` drops the lines. The context does not own `data`. */
PURSUIT_API void pursuit_context_set_print(PursuitContext *context, PursuitPrintFunc print,
                                           gpointer data);

/* Receives reports on long work, on the thread that called the library: one when the task changes,
 * and otherwise at most ten a second. `what` names the task, such as "asking game.lua:12", and is
 * valid only during the call. It has finished `done` of `total` units; `total` is 0 if unknown. */
typedef void (*PursuitProgressFunc)(const char *what, double done, double total, gpointer data);
/* A NULL `progress`, which is the default, turns the reports off. */
PURSUIT_API void pursuit_context_set_progress(PursuitContext *context, PursuitProgressFunc progress,
                                              gpointer data);

/* While set, work fails with PURSUIT_ERROR_CANCELLED. Safe from any thread or signal handler. */
PURSUIT_API void pursuit_context_set_cancelled(PursuitContext *context, gboolean cancelled);

/* Is called many times a second by each thread that is at work, so it must be quick. By returning
 * TRUE it does as pursuit_context_set_cancelled(). It must not call the library. */
typedef gboolean (*PursuitPollFunc)(gpointer data);
/* A NULL `poll` is the default. */
PURSUIT_API void pursuit_context_set_poll(PursuitContext *context, PursuitPollFunc poll,
                                          gpointer data);

/* A call of a ruleset's code that lasts longer, in seconds, fails with PURSUIT_ERROR_LIMIT. */
#define PURSUIT_LONGEST_CALL 25

/* To stop a ruleset's endless loop, Lua counts its instructions, which slows it.
 * A program can spare it that by promising to call pursuit_tick() on each busy thread about twenty
 * times a second, from the handler of a signal such as that of ITIMER_VIRTUAL. */
PURSUIT_API void pursuit_context_set_ticking(PursuitContext *context, gboolean ticking);
/* Makes any Lua that this thread is running check its limits. It is safe in a signal handler. It
 * returns NULL, unless a call is overdue inside Lua's own C code, such as a pattern match. Nothing
 * can stop that but ending the process, and the result then names the ruleset's file or function.
 */
PURSUIT_API const char *pursuit_tick(void);

G_END_DECLS

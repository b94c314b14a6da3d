/* A compiled game: Rules bound to a graph. game/lifetime.h makes one. */
#pragma once

#include "base/region.h"
#include "game/distances.h"
#include "game/rules.h"

/* What the game has worked out on demand, and keeps. */
typedef struct Memo Memo;
typedef struct Beliefs Beliefs;

typedef struct {
  /* Where a step leads from each vertex, `stay`, `avoid`, `bars` and `toward` apart. Empty (first
   * == NULL) when steps depend on the position, set other fields, leave the board or have costs. */
  Adjacency table;
  guint32 speed; /* steps of the table in a move: 1 once the speed is folded into the table */
} PieceSteps;

/* See survey.h. */
typedef struct {
  FieldSet
      removable; /* the pieces that start off the board, can be taken, or are put off by a step */
  FieldSet stoppable; /* of the pieces without a table of steps: those that may have no move */
  guint32 stoppable_actions; /* likewise, by turn */
} Survey;

/* What a solver keeps from one game for the next that has the same Rules. */
typedef struct {
  gpointer data; /* or NULL */
  GDestroyNotify free;
} SolverCache;

struct PursuitGame {
  PursuitContext *context;
  PursuitGraph *graph;
  const Rules *rules;
  const Script *script;
  gpointer script_data;
  gboolean has_own_board;
  const struct SavedFile *saved; /* or NULL; its values hold in this game */
  gboolean has_saved_start;      /* and it is about this very game */
  SolverCache *cache;            /* NULL unless other games have had these rules */
  Region memory;                 /* the tables of steps, and a charge for the graph */
  guint threads; /* 0, or fewer than the context's, once that many did not fit in memory */
  gboolean is_surveyed;
  Survey survey;
  struct Findings *findings; /* NULL without functions */
  FieldSet judging_guards;   /* the pieces whose guards are being judged */
  Memo *memo;
  Distances *distances; /* NULL until they are needed */
  Beliefs *beliefs;     /* likewise; see belief.h */
  guint references;
  PieceSteps steps[]; /* one a piece */
};

PursuitGame *game_ref(PursuitGame *game);

static inline guint game_threads(const PursuitGame *game) {
  return game->threads ? MIN(game->threads, game->context->threads) : game->context->threads;
}

/* Asks Lua one P.test, and remembers nothing. */
static inline gboolean game_test(const PursuitGame *game, const Condition *test, const State *state,
                                 gboolean *holds, GError **error) {
  return game->script->test(game->script_data, game, test, state, holds, error);
}

static inline const Condition *game_guard(const PursuitGame *game, guint32 number) {
  return game->script->guard(game->script_data, number);
}

/* Call it before a result that rests on Lua's answers is given out: see Script.check_answers. */
static inline gboolean game_check_answers(const PursuitGame *game, GError **error) {
  return !game->rules->function_count || game->script->check_answers(game->script_data, error);
}

/* Whether two games are known to differ in their starts alone. */
gboolean game_plays_like(const PursuitGame *a, const PursuitGame *b);

struct PursuitPosition {
  PursuitGame *game;
  State state;
  gint64 plies;       /* played so far, against the limit */
  gint64 cost;        /* paid so far */
  double probability; /* of the roll that led here; 0 if none did */
  Vertex *unpacked;   /* NULL, or n for each packed team, where its copies are listed on demand */
};

PursuitPosition *position_new(PursuitGame *game, const State *state, gint64 plies);

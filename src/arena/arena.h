/* The arena is a game as a graph, which the solvers then walk backward. Its nodes come in rows, and
 * an arc leads from one row to another. The shape says how positions are laid out:
 *
 * - A column piece is a lone piece whose vertex is left out of the row. The row then has a node for
 *   each of its vertices, and one arc serves them all. Without one, a row is a single node.
 * - In stages, a team that moves all at once does so a few copies at a time, so that its moves add
 *   up and do not multiply. A row part way through, a stage, holds no position.
 * - With a group, only the canonical form of each row is kept.
 * - With a clock, a position has a row for each number of plies played, up to the limit.
 *
 *   another piece moves:     (row, v) -> (an arc's target, v), where the arc's guard holds v
 *   the column piece moves:  (row, v) -> (the first arc's target, w), for each of its moves to w
 *
 * If the column piece captures on w, a later arc with the guard {w} gives the target instead. With
 * a group, an arc also has the element that made its target canonical, and v or w goes along. */
#pragma once

#include "arena/column.h"
#include "group/packed_path.h"

#define ANY_EFFORT G_MAXSIZE

typedef struct {
  const char *what;   /* names the solver in a refusal */
  const State *root;  /* the arena holds what play can reach from it, or every position if NULL */
  gsize effort;       /* beyond this many rows, it gives up */
  gboolean only_rows; /* no arcs are kept */

  int column;           /* or NO_PIECE */
  guint stage_moves;    /* copies share a stage while they have no more moves; 0 for no stages */
  SymmetryGroup *group; /* or NULL; the caller keeps it alive */
  gboolean has_clock;   /* only under a limit */
  guint32 played;       /* by the clock, at the root */
} ArenaShape;

#define OWNER_CHANCE 2

/* A node's result is a winner, PURSUIT_DRAW, or one of these. */
enum { NODE_OPEN = PURSUIT_DRAW + 1, NODE_AT_LIMIT, NODE_ILLEGAL };

typedef struct {
  guint8 owner : 2;  /* the player to move, or OWNER_CHANCE */
  guint8 result : 3; /* with a column piece, of just the nodes that Arena.endings leaves open */
  guint8 is_stage : 1;
  guint8 moves_column : 1;
  guint8 is_weighted : 1; /* its arcs are not equally likely */
} RowKind;

/* The sets of a row's nodes in Arena.endings. In set p, for p = 0 or 1, play has ended, and player
 * p won or drew. A node that is no position is in no set. */
enum { SET_OPEN = 2, SET_COUNT };

/* The number of the guard that holds every vertex. */
#define GUARD_ALWAYS 0

typedef struct {
  ArenaShape shape;
  const PursuitGame *game;
  Region memory;
  guint32 width;     /* nodes in a row */
  gsize words;       /* in a set of them */
  guint stage_count; /* the most rows that one ply passes through */
  gboolean has_stages;

  /* The roots, and then each level of a breadth-first search. State.turn holds arena_tag(). */
  StateIndex rows;
  guint32 root_count;
  guint32 positions_end; /* only stages lie beyond */
  gint64 levels;         /* how many are expanded */

  /* By expanded row. */
  LIST(RowKind) kinds;
  LIST(guint32) first; /* and one past the last: where its arcs begin */
  LIST(Word) endings;  /* [row][set][word] up to positions_end, with a column piece */

  /* By arc. All but the first are empty unless the game needs them. */
  LIST(guint32) targets;
  LIST(gint64) costs;
  LIST(guint32) guards; /* numbers in guard_sets */
  LIST(PackedPath) paths;
  LIST(double) probabilities; /* of the weighted rows' arcs alone */

  Interner guard_sets;
  ColumnMoves column_moves;
  gsize serial; /* see arena_renew_serial() */
} Arena;

/* Called after each level. FALSE ends the unfolding, which fails only if `error` is set. */
typedef gboolean (*ArenaWatcher)(Arena *arena, gpointer data, GError **error);

/* Plays forward. `watch` may be NULL. `arena` starts as zeros, and needs arena_clear() even after a
 * failure.
 *
 * Rows with a column piece cover positions that play may never reach, and a Lua function may turn
 * out to move that piece. So PURSUIT_ERROR_INPUT then only means: try again without one. */
gboolean arena_unfold(Arena *arena, Tables *tables, const ArenaShape *shape, ArenaWatcher watch,
                      gpointer data, GError **error);
void arena_clear(Arena *arena);

/* Makes arena_find() forget what it remembers of this arena. Call it when the rows change. */
void arena_renew_serial(Arena *arena);

/* Frees all that is not needed to find positions and tell their endings. */
void arena_drop_arcs(Arena *arena);

/* Forgets all but the first rows, and makes those findable again after state_index_drop_table(). */
gboolean arena_keep_rows(Arena *arena, guint32 count, GError **error);

typedef struct {
  double rows, arcs; /* over all turns and stages */
} ArenaSize;

/* About how large an arena of every placement is, with this column piece and a stage for each copy.
 * `group` may be NULL. */
ArenaSize arena_estimate(const Tables *tables, guint column, const SymmetryGroup *group);

/* What tells apart the rows that have the same slots. */
typedef struct {
  guint turn;
  guint moved;    /* the copies that have moved: above 0 in a stage */
  guint32 played; /* always 0 without a clock */
} Moment;

static inline guint32 arena_tag(const Arena *arena, Moment moment) {
  return moment.turn +
         arena->game->rules->turn_count * (moment.moved + arena->stage_count * moment.played);
}

static inline Moment arena_untag(const Arena *arena, guint32 tag) {
  guint turn_count = arena->game->rules->turn_count;
  if (tag < turn_count) return (Moment){tag, 0, 0};
  guint32 rest = tag / turn_count;
  return (Moment){tag % turn_count, rest % arena->stage_count, rest / arena->stage_count};
}

static inline guint32 arena_row_tag(const Arena *arena, guint32 row) {
  return *state_index_key(&arena->rows, row) & arena->rows.format.turn_mask;
}

static inline Moment arena_moment(const Arena *arena, guint32 row) {
  return arena_untag(arena, arena_row_tag(arena, row));
}

/* Fills in the slots and the turn of a row, with the column piece off the board. */
static inline Moment arena_row_state(const Arena *arena, guint32 row, State *state) {
  state_index_get(&arena->rows, row, state);
  Moment moment = arena_untag(arena, state->turn);
  state->turn = moment.turn;
  if (arena->shape.column != NO_PIECE)
    state->slots[arena->game->rules->fields[arena->shape.column].slot] = VERTEX_OFF;
  return moment;
}

/* Only with a column piece, and not for a stage. */
static inline Word *arena_set(const Arena *arena, guint32 row, guint set) {
  return arena->endings.items + ((gsize)row * SET_COUNT + set) * arena->words;
}

static inline Word arena_legal(const Arena *arena, guint32 row, gsize word) {
  const Word *sets = arena_set(arena, row, 0) + word;
  return sets[0] | sets[arena->words] | sets[SET_OPEN * arena->words];
}

/* The bits of a row's word that stand for nodes. */
static inline Word arena_columns(const Arena *arena, gsize word) {
  return lowest_bits(arena->width - word * WORD_BITS);
}

/* Those of them that have this result. The arena must still have its arcs. */
static inline Word arena_nodes_with(const Arena *arena, guint32 row, gsize word, guint result) {
  RowKind kind = arena->kinds.items[row];
  Word usual = all_if(result == kind.result);
  if (arena->shape.column == NO_PIECE || kind.is_stage) return usual & arena_columns(arena, word);
  if (result == NODE_ILLEGAL) return arena_columns(arena, word) & ~arena_legal(arena, row, word);
  if (result > PURSUIT_DRAW) return usual & arena_set(arena, row, SET_OPEN)[word];
  return (arena_set(arena, row, 0)[word] ^ all_if(result == 1)) &
         (arena_set(arena, row, 1)[word] ^ all_if(result == 0));
}

static inline const Word *arena_guard(const Arena *arena, guint32 number) {
  return interner_get(&arena->guard_sets, number, NULL);
}

typedef struct {
  guint32 row, column; /* the column is 0 without a column piece */
  guint64 orbit_size;  /* of the row: 1 without a group, and 0 if it overflows */
} ArenaNode;

/* FALSE if the position is not in the arena. Several threads may look at once. */
gboolean arena_find(const Arena *arena, const State *state, gint64 played, ArenaNode *node);

/* Sets `state` to the row's, as arena_row_state() does. */
guint64 arena_orbit_size(const Arena *arena, guint32 row, State *state);

typedef gboolean (*NodeVisitor)(const State *state, guint32 played, ArenaNode node, gpointer data,
                                GError **error);

/* Visits each node that is a position. */
gboolean arena_each_position(const Arena *arena, NodeVisitor visit, gpointer data, GError **error);

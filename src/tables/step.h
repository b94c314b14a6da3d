/* A step is what one copy of a piece can do in one turn, or what an action can do. It is a table
 * over only the fields that it reads:
 *
 *   entry:  (the values of `reads`, the copy's vertex)  ->  arcs: (a vertex, what else changes)
 *
 * A step that reads and writes nothing is fixed: its entries are plain adjacency lists. The entries
 * of any other are filled when they are first asked for: see fill.h. */
#pragma once

#include "base/bits.h"
#include "game/index.h"
#include "game/options.h"
#include "tables/workers.h"

/* The end of an arc that stands for an error in the ruleset's function. That error counts only if
 * play meets it. */
#define ARC_FAULT (VERTEX_OFF - 1)

/* `effect` is 0 for a plain move, or else the index in Entries.effects of
 *
 *   | write count | cost (2 words) | weight (2 words) | slot, value | slot, value | ...
 *                  \_____ only if the step is `priced` ____/ */
typedef struct {
  Vertex to; /* PURSUIT_NO_VERTEX for an action */
  guint32 effect;
} Arc;

typedef struct {
  Region memory;
  LIST(guint32) first; /* by entry, and one past the last: where its arcs begin */
  LIST(Arc) arcs;
  LIST(guint32) effects;
  LIST(guint32) guard_of; /* by arc of a watching step; arcs in a row often share one */
  LIST(Word) guards; /* [guard][word]: the places of the watched piece at which an arc exists */
  FieldSet writes;
  FieldSet takes_off; /* the pieces that some arc takes off the board */
} Entries;

typedef struct {
  const char *name, *where; /* for messages */
  int piece;                /* NO_PIECE for an action */
  guint turn;               /* an action's */
  FieldSet reads;
  guint findings;       /* game_findings() when that was worked out */
  FieldSet pieces_seen; /* those of them that its function sees, and is asked again for */
  gboolean is_slow;     /* its function sees so much that most positions need a call of their own */
  FieldSet blockers;    /* only an arc that stays put may end on one of these */
  FieldSet victims;     /* an arc that ends on a copy of these takes it off */
  gboolean priced;      /* its arcs have costs or weights */

  /* Where a move is made of hops along fixed lists, solvers can use those and skip the entries. It
   * is then 1 to `hops` of them, none onto a blocker, and each nearer to `target`, if there is one.
   */
  Adjacency edges; /* first == NULL for any other step */
  guint32 hops;
  int target;
  gboolean is_reversible; /* with several hops: each can be retraced */
  gboolean stays;         /* beside its `edges`, it may stay where it is */

  /* A watching step, made by step_watch(), reads this lone piece but does not key its entries by
   * it. Any other step has NO_PIECE here. */
  int watched;
  gboolean watches_off; /* that piece may be off the board */

  StateIndex *index; /* numbers the entries; NULL until one is asked for */
  Entries entries;
  LIST(guint64) requests; /* the keys of entries that are wanted soon */
} Step;

/* Whether `edges` and `stays` are the step's entries, which are then never filled. */
static inline gboolean step_is_fixed(const Step *step) {
  return step->edges.first && !step->reads && step->hops == 1;
}

void entries_clear(Entries *entries);
void step_clear(Step *step);

/* A step with no entries yet, in which each entry covers every place of `piece` at once. Each arc
 * has a guard, which says where the piece must be: see guards.h. */
Step step_watch(const Step *step, guint piece, gboolean may_be_off);

/* The words of one guard: a bit for each vertex, and a last one for VERTEX_OFF. */
static inline gsize guard_words(const PursuitGame *game) {
  return words_for(game->graph->n + (gsize)1);
}

static inline const Word *step_guard(const Step *step, const PursuitGame *game, gsize arc) {
  return step->entries.guards.items + step->entries.guard_of.items[arc] * guard_words(game);
}

typedef struct {
  const Write *writes; /* valid until more entries are filled */
  guint32 write_count;
  gint64 cost;
  double weight;
} Effect;

#define PRICE_WORDS 4

static inline Effect step_effect(const Step *step, guint32 effect) {
  Effect read = {.weight = 1};
  if (!effect) return read;
  const guint32 *words = step->entries.effects.items + effect;
  read.write_count = *words++;
  if (step->priced) {
    memcpy(&read.cost, words, sizeof read.cost);
    memcpy(&read.weight, words + PRICE_WORDS / 2, sizeof read.weight);
    words += PRICE_WORDS;
  }
  read.writes = (const Write *)words;
  return read;
}

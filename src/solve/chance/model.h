/* An arena with chance, laid out for arithmetic. Node number row * width + column has one list of
 * exits. The column piece, if there is one, is independent, so no arc has a guard.
 */
#pragma once

#include "arena/arena.h"

#define EQUALLY_LIKELY G_MAXUINT32

typedef struct {
  guint32 first;             /* where its targets begin */
  guint32 first_probability; /* or EQUALLY_LIKELY */
  guint8 owner;
  guint8 moves_column;
  guint8 is_stage;
  guint8 scores; /* leaving it counts one ply or round */
} ModelRow;

typedef struct {
  const Arena *arena;
  const PursuitGame *game;
  Region *memory;
  guint32 width, row_count, node_count;

  ModelRow *rows;        /* and one past the last */
  guint32 *targets;      /* by arc: the first node of a row */
  double *probabilities; /* of the weighted rows' arcs */
  gint64 *costs;         /* by arc, or NULL */

  /* The column piece's moves. A vertex that has none leads to itself. */
  guint32 *column_first, *column_next;
  double *column_probabilities; /* NULL if they are equally likely */
} Model;

/* Takes the arena's arcs. The model's arrays go to `memory`. */
gboolean model_init(Model *model, Arena *arena, Region *memory, GError **error);

/* The successors of one node. Probabilities matter only if chance owns it. */
typedef struct {
  guint owner;
  guint32 count, base;
  const guint32 *offsets;
  const double *probabilities; /* NULL if they are equally likely */
} Exits;

static inline Exits model_column_exits(const Model *model, const ModelRow *row, guint32 column) {
  if (!row->moves_column)
    return (Exits){row->owner, row[1].first - row->first, column, model->targets + row->first,
                   row->first_probability == EQUALLY_LIKELY
                       ? NULL
                       : model->probabilities + row->first_probability};
  guint32 first = model->column_first[column];
  return (Exits){row->owner, model->column_first[column + 1] - first, model->targets[row->first],
                 model->column_next + first,
                 model->column_probabilities ? model->column_probabilities + first : NULL};
}

static inline const ModelRow *model_row_of(const Model *model, guint32 node) {
  return &model->rows[model->width == 1 ? node : node / model->width];
}

/* Only for an open node. */
static inline Exits model_exits(const Model *model, guint32 node) {
  const ModelRow *row = model_row_of(model, node);
  return model_column_exits(model, row, node - (guint32)(row - model->rows) * model->width);
}

static inline guint32 exit_node(const Exits *exits, guint32 i) {
  return exits->base + exits->offsets[i];
}

/* Only where moves have costs. */
static inline double exit_cost(const Model *model, const Exits *exits, guint32 i) {
  return (double)model->costs[exits->offsets + i - model->targets];
}

static inline guint32 model_node(const Model *model, ArenaNode node) {
  return node.row * model->width + node.column;
}

static inline guint32 model_arc_count(const Model *model) {
  return model->rows[model->row_count].first;
}

/* How many moves a sweep over the row's nodes looks at, and a sweep over all nodes. */
double model_row_moves(const Model *model, const ModelRow *row);
double model_move_count(const Model *model);

/* Refuses a model of this many nodes or arcs, if they are too many. */
gboolean model_check_size(double count, GError **error);

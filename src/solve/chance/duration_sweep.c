#include "solve/chance/duration_sweep.h"

#include <string.h>

#include "base/bits.h"

ALWAYS_INLINE double value_of_exits(const Exits *exits, const double *values, guint winner) {
  double value = values[exit_node(exits, 0)];
  if (exits->owner == winner) {
    for (guint32 i = 1; i < exits->count; i++) value = MIN(value, values[exit_node(exits, i)]);
  } else if (exits->owner != OWNER_CHANCE) {
    for (guint32 i = 1; i < exits->count; i++) value = MAX(value, values[exit_node(exits, i)]);
  } else if (exits->probabilities) {
    value *= exits->probabilities[0];
    for (guint32 i = 1; i < exits->count; i++)
      value += exits->probabilities[i] * values[exit_node(exits, i)];
  } else {
    for (guint32 i = 1; i < exits->count; i++) value += values[exit_node(exits, i)];
    value /= exits->count;
  }
  return value;
}

static double sweep_nodes(const DurationSweep *sweep, const guint32 *nodes, guint32 count) {
  double largest = 0;
  for (guint32 i = 0; i < count; i++) {
    const ModelRow *row = &sweep->model->rows.items[nodes[i]];
    Exits exits = model_lane_exits(sweep->model, row, 0);
    double value = row->scores + value_of_exits(&exits, sweep->values, sweep->winner);
    largest = MAX(largest, ABS(value - sweep->values[nodes[i]]));
    sweep->values[nodes[i]] = value;
  }
  return largest;
}

#define EACH_LANE for (gsize lane = 0; lane < width; lane++)

ALWAYS_INLINE void combine_targets(const DurationSweep *sweep, const ModelRow *row,
                                   double *restrict sums) {
  gsize width = sweep->model->width;
  Exits exits = model_lane_exits(sweep->model, row, 0);
  for (guint32 i = 0; i < exits.count; i++) {
    const double *next = sweep->values + exit_node(&exits, i);
    double share = exits.owner != OWNER_CHANCE ? 1
                   : exits.probabilities       ? exits.probabilities[i]
                                               : 1.0 / exits.count;
    if (i == 0)
      EACH_LANE sums[lane] = share * next[lane];
    else if (exits.owner == OWNER_CHANCE)
      EACH_LANE sums[lane] += share * next[lane];
    else if (exits.owner == sweep->winner)
      EACH_LANE sums[lane] = MIN(sums[lane], next[lane]);
    else
      EACH_LANE sums[lane] = MAX(sums[lane], next[lane]);
  }
}

ALWAYS_INLINE void move_lanes(const DurationSweep *sweep, const ModelRow *row,
                              double *restrict sums) {
  gsize width = sweep->model->width;
  EACH_LANE {
    Exits exits = model_lane_exits(sweep->model, row, lane);
    sums[lane] = value_of_exits(&exits, sweep->values, sweep->winner);
  }
}

/* An infinite value that is kept changes by NaN, which the comparison passes over. */
ALWAYS_INLINE void store_row(const DurationSweep *sweep, guint32 number,
                             const double *restrict sums, double *restrict changes) {
  gsize width = sweep->model->width;
  double *restrict values = sweep->values + number * width;
  const guint8 *certainty = sweep->certainty + number * width, wanted = sweep->wanted;
  double score = sweep->model->rows.items[number].scores;
  EACH_LANE {
    double old = values[lane], fresh = score + sums[lane];
    double value = certainty[lane] == wanted ? fresh : old, change = __builtin_fabs(value - old);
    changes[lane] = change > changes[lane] ? change : changes[lane];
    values[lane] = value;
  }
}

ALWAYS_INLINE double sweep_rows(const DurationSweep *sweep, const guint32 *rows, guint32 count) {
  gsize width = sweep->model->width;
  memset(sweep->changes, 0, width * sizeof(double));
  for (guint32 i = 0; i < count; i++) {
    const ModelRow *row = &sweep->model->rows.items[rows[i]];
    if (row->moves_lane)
      move_lanes(sweep, row, sweep->sums);
    else
      combine_targets(sweep, row, sweep->sums);
    store_row(sweep, rows[i], sweep->sums, sweep->changes);
  }
  double largest = 0;
  EACH_LANE largest = MAX(largest, sweep->changes[lane]);
  return largest;
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static double sweep_rows_avx2(const DurationSweep *sweep,
                                                              const guint32 *rows, guint32 count) {
  return sweep_rows(sweep, rows, count);
}
#endif

double duration_sweep(const DurationSweep *sweep, const guint32 *rows, guint32 count) {
  if (sweep->model->width == 1) return sweep_nodes(sweep, rows, count);
#ifdef __x86_64__
  if (sweep->model->game->context->widest >= VECTORS_AVX2 && __builtin_cpu_supports("avx2"))
    return sweep_rows_avx2(sweep, rows, count);
#endif
  return sweep_rows(sweep, rows, count);
}

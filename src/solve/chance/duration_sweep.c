#include "solve/chance/duration_sweep.h"

#include "base/bits.h"

/* A sweep that leaves more than this share of the last one's change has made little headway. */
#define LITTLE_HEADWAY 0.9
#define PREFETCHED_LANES 160
#define LANES_A_CACHE_LINE 8

ALWAYS_INLINE double least(double a, double b) {
  return a < b ? a : b;
}

ALWAYS_INLINE double most(double a, double b) {
  return a > b ? a : b;
}

ALWAYS_INLINE double value_of_exits(const Exits *exits, const double *values, guint winner) {
  double value = values[exit_node(exits, 0)];
  if (exits->owner == winner) {
    for (guint32 i = 1; i < exits->count; i++) value = least(value, values[exit_node(exits, i)]);
  } else if (exits->owner != OWNER_CHANCE) {
    for (guint32 i = 1; i < exits->count; i++) value = most(value, values[exit_node(exits, i)]);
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

/* Rows lie far apart in memory, so it pays to read several at a time. */
#define TARGETS_AT_ONCE 4

ALWAYS_INLINE void choose_targets(const DurationSweep *sweep, const Exits *exits,
                                  double *restrict best) {
  gsize width = sweep->model->width;
  const double *first = sweep->values + exit_node(exits, 0), *at[TARGETS_AT_ONCE];
  EACH_LANE best[lane] = first[lane];
  for (guint32 i = 1; i < exits->count; i += TARGETS_AT_ONCE) {
    for (guint32 k = 0; k < TARGETS_AT_ONCE; k++)
      at[k] = sweep->values + exit_node(exits, MIN(i + k, exits->count - 1));
    if (exits->owner == sweep->winner)
      EACH_LANE best[lane] = least(
          best[lane], least(least(at[0][lane], at[1][lane]), least(at[2][lane], at[3][lane])));
    else
      EACH_LANE best[lane] =
          most(best[lane], most(most(at[0][lane], at[1][lane]), most(at[2][lane], at[3][lane])));
  }
}

ALWAYS_INLINE void average_targets(const DurationSweep *sweep, const Exits *exits,
                                   double *restrict sums) {
  gsize width = sweep->model->width;
  EACH_LANE sums[lane] = 0;
  for (guint32 i = 0; i < exits->count; i++) {
    const double *next = sweep->values + exit_node(exits, i);
    double share = exits->probabilities ? exits->probabilities[i] : 1.0 / exits->count;
    EACH_LANE sums[lane] += share * next[lane];
  }
}

ALWAYS_INLINE void average_group(const guint16 *next, guint32 degree, gsize lane_count,
                                 const double *target, double *restrict sums) {
  double share = 1.0 / degree;
  for (gsize i = 0; i < lane_count; i++, next += degree) {
    double sum = target[next[0]];
    for (guint32 k = 1; k < degree; k++) sum += target[next[k]];
    sums[i] = share * sum;
  }
}

#define UNROLLED(degree)                                                                           \
  case degree:                                                                                     \
    average_group(next, degree, group->lane_count, target, sorted);                                \
    break

/* The sums are written in order and then gathered, since scattered writes would hold up the reads.
 */
static void average_lanes(const GroupedLanes *lanes, gsize width, const double *target,
                          double *restrict sums) {
  const guint16 *next = lanes->next;
  double *sorted = lanes->sums;
  for (gsize i = 0; i < lanes->groups.count; i++) {
    const LaneGroup *group = &lanes->groups.items[i];
    switch (group->degree) {
      UNROLLED(2);
      UNROLLED(3);
      UNROLLED(4);
      UNROLLED(5);
      UNROLLED(6);
      UNROLLED(7);
      UNROLLED(8);
      UNROLLED(9);
    default:
      average_group(next, group->degree, group->lane_count, target, sorted);
    }
    next += (gsize)group->lane_count * group->degree;
    sorted += group->lane_count;
  }
  EACH_LANE sums[lane] = lanes->sums[lanes->places[lane]];
}

static void move_lanes(const DurationSweep *sweep, const ModelRow *row, double *restrict sums) {
  const Model *model = sweep->model;
  if (row->owner == OWNER_CHANCE && !model->lane_probabilities.count) {
    average_lanes(&sweep->lanes, model->width, sweep->values + model->targets.items[row->first],
                  sums);
    return;
  }
  for (guint32 lane = 0; lane < model->width; lane++) {
    Exits exits = model_lane_exits(model, row, lane);
    sums[lane] = value_of_exits(&exits, sweep->values, sweep->winner);
  }
}

typedef union {
  double number;
  gint64 bits; /* of two numbers that are not negative, the larger has the larger bits */
} Bits;

/* Returns the bits of the largest change. The compiler vectorises masks, but not a choice of
 * doubles.
 */
ALWAYS_INLINE gint64 store_row(const DurationSweep *sweep, guint32 number,
                               const double *restrict sums) {
  gsize width = sweep->model->width;
  double *restrict values = sweep->values + number * width;
  const guint8 *certainty = sweep->certainty + number * width, wanted = sweep->wanted;
  double score = sweep->model->rows.items[number].scores;
  gint64 largest = 0;
  EACH_LANE {
    gint64 mask = -(gint64)(certainty[lane] == wanted);
    Bits old = {values[lane]}, fresh = {score + sums[lane]}, change = {fresh.number - old.number};
    largest = MAX(largest, change.bits & mask & G_MAXINT64);
    values[lane] = (Bits){.bits = (fresh.bits & mask) | (old.bits & ~mask)}.number;
  }
  return largest;
}

/* Whether some target has changed in this sweep or the last. */
ALWAYS_INLINE gboolean is_stale(const DurationSweep *sweep, const ModelRow *row) {
  const Model *model = sweep->model;
  for (guint32 i = row->first; i < row[1].first; i++)
    if (sweep->changed_in[model->targets.items[i] / model->width] + 1 >= sweep->sweeps) return TRUE;
  return FALSE;
}

/* Fetches the next row's values and list of targets, and what says where that list is for the row
 * after it. */
ALWAYS_INLINE void prefetch_row(const DurationSweep *sweep, guint32 next, guint32 after_next) {
  const Model *model = sweep->model;
  __builtin_prefetch(&model->rows.items[after_next]);
  __builtin_prefetch(&model->targets.items[model->rows.items[next].first]);
  for (gsize lane = 0; lane < MIN(model->width, PREFETCHED_LANES); lane += LANES_A_CACHE_LINE)
    __builtin_prefetch(&sweep->values[(gsize)next * model->width + lane], TRUE);
  __builtin_prefetch(&sweep->certainty[(gsize)next * model->width]);
}

ALWAYS_INLINE double sweep_rows(const DurationSweep *sweep, const guint32 *rows, guint32 count) {
  Bits largest = {0};
  for (guint32 i = 0; i < count; i++) {
    const ModelRow *row = &sweep->model->rows.items[rows[i]];
    if (i + 2 < count) prefetch_row(sweep, rows[i + 1], rows[i + 2]);
    if (!is_stale(sweep, row)) continue;
    Exits exits = model_lane_exits(sweep->model, row, 0);
    if (row->moves_lane)
      move_lanes(sweep, row, sweep->sums);
    else if (row->owner == OWNER_CHANCE)
      average_targets(sweep, &exits, sweep->sums);
    else
      choose_targets(sweep, &exits, sweep->sums);
    gint64 change = store_row(sweep, rows[i], sweep->sums);
    if (change) sweep->changed_in[rows[i]] = sweep->sweeps;
    largest.bits = MAX(largest.bits, change);
  }
  return largest.number;
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static double sweep_rows_avx2(const DurationSweep *sweep,
                                                              const guint32 *rows, guint32 count) {
  return sweep_rows(sweep, rows, count);
}
#endif

static double sweep_in_order(const DurationSweep *sweep, const guint32 *rows, guint32 count) {
  if (sweep->model->width == 1) return sweep_nodes(sweep, rows, count);
#ifdef __x86_64__
  if (sweep->model->game->context->widest >= VECTORS_AVX2 && __builtin_cpu_supports("avx2"))
    return sweep_rows_avx2(sweep, rows, count);
#endif
  return sweep_rows(sweep, rows, count);
}

/* Turning round carries values across a long, thin board. On any other it wastes most of a sweep.
 */
double duration_sweep_run(DurationSweep *sweep) {
  sweep->sweeps++;
  double change = sweep_in_order(sweep, sweep->orders[sweep->is_backward], sweep->row_count);
  if (change > LITTLE_HEADWAY * sweep->last_change) sweep->is_backward = !sweep->is_backward;
  return sweep->last_change = change;
}

/* Moves one copy of a piece in a crowd's rows.
 *
 * Partway through a team's move, a strip is indexed
 *
 *   [pieces before] [multiset moved] [multiset waiting] [pieces after]
 *
 * The lowest waiting copy moves next. The rows where it is on u form one run, and after a move to v
 * they form one run again: the tail, from u on, of the block of (moved + v). */
#include "solve/tile/kernels/lanes.h"

/* Walks over the first two indices. */
typedef struct {
  gsize outer;
  Vertex moved[MAX_SLOTS];
} Setting;

static void setting_start(Setting *setting, const Sweep *sweep, gsize number) {
  const Multisets *sets = &sweep->crowd->run.geometry.multisets;
  gsize count = multiset_count(sets, sweep->moved);
  setting->outer = number / count;
  multiset_unrank(sets, number % count, setting->moved, sweep->moved);
}

ALWAYS_INLINE void setting_next(Setting *setting, const Sweep *sweep) {
  const Multisets *sets = &sweep->crowd->run.geometry.multisets;
  setting->outer += !multiset_next(sets, setting->moved, sweep->moved);
}

/* Where the block of (moved + v) begins, for each v. */
ALWAYS_INLINE void find_blocks(const Setting *setting, const Sweep *sweep, gsize block_words,
                               gsize offset, gsize *restrict places) {
  const Multisets *sets = &sweep->crowd->run.geometry.multisets;
  multiset_rank_additions(sets, setting->moved, sweep->moved, places);
  gsize first = setting->outer * multiset_count(sets, sweep->moved + 1);
  for (gsize v = 0, n = sets->n; (first || block_words > 1) && v < n; v++)
    places[v] = (first + places[v]) * block_words + offset;
}

/* A run's last store spills over into the next run, which then overwrites it: but not past `limit`,
 * where another thread's runs begin. */
ALWAYS_INLINE void move_run(const Moves *moves, const Word *masks, Vertex from, const Word *in,
                            const gsize *places, Word *out, gsize length, const Word *limit) {
  for (gsize i = 0; i < length; i += LANES) {
    Lanes sum = lanes_after_move(moves, masks, from, in + i, places);
    if (G_LIKELY(out + i + LANES <= limit)) {
      lanes_store(&sum, out + i);
    } else {
      Word words[LANES];
      lanes_store(&sum, words);
      memcpy(out + i, words, (limit - out - i) * sizeof(Word));
    }
  }
}

/* Items are runs: a setting, and the vertex of the copy that moves. */
void KERNEL(move_runs)(gpointer data, guint worker, gsize begin, gsize end) {
  const Sweep *sweep = data;
  const Multisets *sets = &sweep->crowd->run.geometry.multisets;
  Moves moves = *sweep->moves;
  gsize n = sets->n, inner = sweep->group->inner, *places = ranks_of(sweep->crowd, worker);
  guint waiting = sweep->group->copies - sweep->moved;
  const gsize *before = multiset_tails(sets, waiting), *after = multiset_tails(sets, waiting - 1);
  Word *out = sweep->out + ((begin / n + 1) * before[0] - before[begin % n]) * inner;
  const Word *limit = sweep->out + ((end / n + 1) * before[0] - before[end % n]) * inner;
  if (end == sweep->items) limit += LANES;

  Setting setting;
  setting_start(&setting, sweep, begin / n);
  for (gsize item = begin, from = begin % n; item < end; from = 0) {
    find_blocks(&setting, sweep, after[0] * inner, 0, places);
    for (; from < n && item < end; from++, item++) {
      gsize length = after[from] * inner;
      const Word *in = sweep->in + after[0] * inner - length;
      if (sweep->masks)
        move_run(&moves, sweep->masks, from, in, places, out, length, limit);
      else
        move_run(&moves, NULL, from, in, places, out, length, limit);
      out += length;
    }
    setting_next(&setting, sweep);
  }
}

/* Takes away the moves of a line that end on a piece in the rows that the mover avoids. Staying is
 * never blocked, so that goes straight to the result. */
static void block_line(const Sweep *sweep, const gsize *rows, Word *lane) {
  const Run *run = &sweep->crowd->run;
  const Layout *layout = &run->geometry.layouts[0];
  guint piece = sweep->group->piece;
  Vertex slots[MAX_SLOTS];
  layout_decode(&run->geometry, layout, rows[run->geometry.n - 1], slots); /* the mover is last */
  for (const Group *group = layout->groups; group < layout->groups + layout->group_count; group++) {
    if (!has_field(run->rules->fields[piece].avoid, group->piece)) continue;
    for (guint copy = 0; copy + (group == sweep->group) < group->copies; copy++) {
      Vertex v = slots[group->slot + copy];
      lane[(gsize)v * LANES] = 0;
      if (piece_may_stay(run->game, piece, v)) sweep->out[rows[v]] |= sweep->in[rows[v]];
    }
  }
}

/* A line is the n rows that differ only in the place of one copy. Gathering LANES lines side by
 * side lets them move as vectors. Items are lines. */
void KERNEL(move_lines)(gpointer data, guint worker, gsize begin, gsize end) {
  const Sweep *sweep = data;
  const Run *run = &sweep->crowd->run;
  gsize n = run->geometry.n, inner = sweep->group->inner, offset = begin % inner;
  gsize *all_rows = ranks_of(sweep->crowd, worker);
  Word *before = lanes_of(sweep->crowd, worker), *after = before + lane_words(&run->geometry);
  gboolean blocked =
      (run->rules->fields[sweep->group->piece].avoid & ~bit_of(run->plan->axis)) != 0;
  const Word *in = sweep->in;
  Word *out = sweep->out;

  Setting setting;
  setting_start(&setting, sweep, begin / inner);
  for (gsize line = begin; line < end; line += LANES) {
    gsize lanes = MIN(LANES, end - line);
    for (gsize lane = 0; lane < lanes; lane++) {
      gsize *rows = all_rows + lane * n;
      find_blocks(&setting, sweep, inner, offset, rows);
      for (gsize v = 0; v < n; v++) after[v * LANES + lane] = in[rows[v]];
      if (blocked) block_line(sweep, rows, after + lane);
      if (++offset < inner) continue;
      offset = 0;
      setting_next(&setting, sweep);
    }
    if (lanes > 1)
      lanes_move(sweep->moves, sweep->masks, n, after, before);
    else
      lane_move(sweep->moves, sweep->masks, n, after, before);
    for (gsize lane = 0; lane < lanes; lane++)
      if (sweep->adds)
        for (gsize v = 0; v < n; v++) out[all_rows[lane * n + v]] |= before[v * LANES + lane];
      else
        for (gsize v = 0; v < n; v++) out[(line + lane) * n + v] = before[v * LANES + lane];
  }
}

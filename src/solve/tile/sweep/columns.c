/* Moves the column piece, which is the one move that crosses strips. With peers, the table passes
 * through them band by band:
 *
 *                 strips of peer 0    of peer 1
 *               +-------------------+-----------+
 *   first round | band of peer 0                |   each gathers its band, moves the piece in it,
 *               | band of peer 1                |   and sends the parts back
 *   next round  | band of peer 0                |
 *               +-------------------+-----------+ */
#include "solve/tile/sweep/sweep.h"

#define BAND_WORDS 131072 /* it stays in the cache, and yet its parts make efficient messages */

static gboolean crosses_peers(const Layout *layout) {
  return layout->deal.count > 1 && layout->shapes->all_strips > 1;
}

void band_lay_out(Band *band, const Layout *layout, Slab *slab) {
  if (!crosses_peers(layout)) return;
  const Shape *whole = layout->shapes;
  gsize rows = MIN(BAND_WORDS / words_for(layout->columns), whole->rows / layout->deal.count) + 1;
  rows = round_up(rows, BLOCK_ROWS);
  band->shape = shape_new((Deal){0, 1}, rows, layout->columns, BLOCK_ROWS, WHOLE_WORD);
  band->slim_shape = shape_new((Deal){0, 1}, rows, layout->columns, BLOCK_ROWS, whole->bytes);
  band->words = slab_take(slab, Word, band->shape.words);
  band->slim_words =
      layout_is_slim(layout) ? slab_take(slab, Word, band->slim_shape.words) : band->words;
  band->closed = (guint8 *)slab_take(slab, Word, whole->tiles / sizeof(Word) + 1);
  band->parcels = slab_take(slab, Parcel, whole->all_strips + layout->deal.count * whole->strips);
}

static void move_in_table(Sweeper *sweeper, CopyMove *job) {
  const Kernels *kernels = sweeper->run.kernels;
  gboolean narrow = layout_is_narrow(&sweeper->run.layout);
  gsize unit = narrow ? LANES : BLOCK_ROWS;
  job->items = round_up(job->shape->rows, unit) / unit;
  sweep_run_kernel(sweeper, narrow ? kernels->move_narrow_columns : kernels->move_columns, job,
                   job->shape->words, TRUE);
}

static void find_closed_everywhere(Sweeper *sweeper, const guint8 *closed) {
  gsize tiles = sweeper->run.layout.shapes->tiles;
  guint8 *all = sweeper->band.closed;
  for (gsize tile = 0; tile < tiles; tile++) all[tile] = !closed || !closed[tile];
  sweeper->run.peers->combine((Word *)(void *)all, tiles / sizeof(Word) + 1, COMBINE_BITS);
  for (gsize tile = 0; tile < tiles; tile++) all[tile] = !all[tile];
}

/* The rows of the band that starts at `first`: none if it is past the end, or is closed. */
static gsize count_band_rows(const Sweeper *sweeper, gsize first) {
  gsize all = sweeper->run.layout.shapes->rows;
  gsize rows = first < all ? MIN(sweeper->band.shape.rows, all - first) : 0;
  return rows && memchr(sweeper->band.closed + first / WORD_BITS, FALSE, words_for(rows)) ? rows
                                                                                          : 0;
}

/* Lists the parts of the round's bands that lie in this peer's table. Returns their number. */
static gsize list_table_parts(const Sweeper *sweeper, const Word *table, gsize first,
                              Parcel *parts) {
  const Layout *layout = &sweeper->run.layout;
  gsize count = 0;
  for (guint peer = 0; peer < layout->deal.count; peer++, first += sweeper->band.shape.rows)
    for (gsize strip = 0, rows = count_band_rows(sweeper, first);
         rows && strip < layout->shapes->strips; strip++)
      parts[count++] =
          (Parcel){peer, (Word *)table + cell_of(layout->shapes, strip, first / WORD_BITS),
                   rows * layout->shapes->bytes};
  return count;
}

static void move_in_band(Sweeper *sweeper, const MoveLists *moves, gsize first, gsize rows) {
  const Band *band = &sweeper->band;
  const Shape *slim = &band->slim_shape;
  Shape shape = band->shape;
  shape.tiles = words_for(shape.rows = rows);
  gsize slim_strips = band->slim_words == band->words ? 0 : slim->strips;
  if (slim_strips) memset(band->words, 0, shape.words * sizeof(Word));
  for (gsize strip = 0; strip < slim_strips; strip++) {
    StripPlace place = strip_place(strip, slim->bytes);
    segments_add_to_words(place, band->slim_words + cell_of(slim, strip, 0), rows,
                          band->words + cell_of(&shape, place.word, 0));
  }
  move_in_table(sweeper, &(CopyMove){sweeper, moves, band->words, band->words,
                                     .closed = band->closed + first / WORD_BITS, .shape = &shape});
  for (gsize strip = 0; strip < slim_strips; strip++) {
    StripPlace place = strip_place(strip, slim->bytes);
    segments_from_words(place, band->words + cell_of(&shape, place.word, 0), rows,
                        band->slim_words + cell_of(slim, strip, 0));
  }
}

static void move_in_round(Sweeper *sweeper, const CopyMove *whole, gsize first) {
  const Band *band = &sweeper->band;
  const Shape *slim = &band->slim_shape;
  const Peers *peers = sweeper->run.peers;
  gsize own_first = first + peers->deal.self * slim->rows,
        rows = count_band_rows(sweeper, own_first);
  Parcel *in_band = band->parcels, *in_table = in_band + slim->strips;
  for (gsize strip = 0; strip < slim->strips; strip++)
    in_band[strip] = (Parcel){deal_holder(peers->deal, strip),
                              band->slim_words + cell_of(slim, strip, 0), rows * slim->bytes};
  peers->swap(in_table, list_table_parts(sweeper, whole->in, first, in_table), in_band,
              slim->strips);
  if (rows) move_in_band(sweeper, whole->moves, own_first, rows);
  peers->swap(in_band, slim->strips, in_table,
              list_table_parts(sweeper, whole->out, first, in_table));
}

void sweep_columns(Sweeper *sweeper, const MoveLists *moves, const Word *in, const Word *blocked,
                   Word *out) {
  TileRun *run = &sweeper->run;
  const Shape *shape = run->layout.shapes;
  const guint8 *closed = sweeper->turn == ALL_RESULTS ? NULL : sweeper->closed[sweeper->turn];
  CopyMove job = {sweeper, moves, in, out, blocked, closed, .shape = shape};
  if (!crosses_peers(&run->layout)) {
    if (shape->strips) move_in_table(sweeper, &job);
    return;
  }
  if (!run_meet(run, MEET_FOR_COLUMNS, NULL)) return;
  find_closed_everywhere(sweeper, closed);
  for (gsize i = 0; blocked && i < shape->words; i++) out[i] = in[i] & ~blocked[i];
  if (blocked) job.in = out;
  /* A kernel that fails leaves its items undone, and this peer still takes part in every round. */
  for (gsize row = 0; row < shape->rows; row += run->layout.deal.count * sweeper->band.shape.rows)
    move_in_round(sweeper, &job, row);
}

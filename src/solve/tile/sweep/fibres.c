#include "solve/tile/sweep/fibres.h"

#define SAMPLE_STRIDE 251
#define SPARSE_SHARE 10 /* marking pays if at most one row in so many is not zero */

static gsize estimate_nonzero(const Word *strip, gsize rows) {
  gsize found = 0;
  for (gsize row = 0; row < rows; row += SAMPLE_STRIDE) found += strip[row] != 0;
  return found * SAMPLE_STRIDE;
}

/* A fibre is numbered as a row would be without the copy. */
static void mark_row(const Layout *layout, const Digit *digit, const Block *block, guint r,
                     gsize row, Word *fibres) {
  const Multisets *sets = &layout->multisets;
  guint others = digit->copies - 1;
  gsize span = multiset_count(sets, digit->copies) * digit->weight;
  gsize first = row < span ? 0 : row / span * multiset_count(sets, others);
  gsize offset = digit->weight == 1 ? 0 : row % digit->weight;
  /* As multiset_rank() does it, for all copies but the first; then each in turn is swapped in. */
  gsize rank = multiset_count(sets, others) - 1;
  for (guint i = 0; i < others; i++)
    rank -= multiset_tails(sets, others - i)[block->at[digit->slot + i + 1][r] + 1];
  for (guint i = 0;; i++) {
    set_bit(fibres, (first + rank) * digit->weight + offset);
    if (i == others) return;
    const gsize *tails = multiset_tails(sets, others - i);
    rank += tails[block->at[digit->slot + i + 1][r] + 1] - tails[block->at[digit->slot + i][r] + 1];
  }
}

static Word *mark_fibres(const Sweeper *sweeper, const Digit *digit, const Word *strip) {
  const Layout *layout = &sweeper->run.layout;
  Word *fibres = memset(sweeper->fibres, 0, fibres_words(layout) * sizeof(Word));
  guint32 buffer[MAX_SLOTS][WORD_BITS];
  Block block;
  for (gsize tile = 0; tile < layout->shapes->tiles; tile++) {
    Word rows = sweeper->run.kernels->nonzero_rows(strip + tile * WORD_BITS);
    if (!rows) continue;
    layout_show_rows(layout, 0, tile, &block, buffer);
    EACH_BIT (r, rows & lowest_bits(block.rows))
      mark_row(layout, digit, &block, r, tile * WORD_BITS + r, fibres);
  }
  return fibres;
}

const Word *fibres_that_matter(const Sweeper *sweeper, const Digit *digit, const Word *in,
                               const Word *open) {
  const Layout *layout = &sweeper->run.layout;
  if (!fibres_words(layout) || layout_is_narrow(layout)) return NULL;
  gsize rows = layout->shapes->rows;
  gsize entered = estimate_nonzero(in, rows), undecided = estimate_nonzero(open, rows);
  if (MIN(entered, undecided) * SPARSE_SHARE > rows) return NULL;
  return mark_fibres(sweeper, digit, entered < undecided ? in : open);
}

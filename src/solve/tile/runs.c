#include "solve/tile/runs.h"

typedef struct {
  Vertex others[MAX_SLOTS]; /* all the copies but the last */
  gsize number;
  gsize zero;   /* the column that the last copy would have on vertex 0 */
  Vertex least; /* the lowest vertex that it may stand on, or n if the others do not fit */
} Run;

static void find_least(const MultisetRow *row, guint others, Run *run) {
  const PursuitGame *game = row->planes->game;
  guint apart = pieces_exclude(game->rules, row->piece, row->piece);
  run->least = 0;
  for (const Vertex *other = run->others; other < run->others + others; other++)
    run->least =
        *other >= run->least && has_bit(row->room, *other) ? *other + apart : game->graph->n;
}

static gboolean next_run(const MultisetRow *row, guint others, Run *run) {
  Multisets sets = {.n = row->planes->game->graph->n};
  if (!multiset_next(&sets, run->others, others)) return FALSE;
  run->number++;
  run->zero += sets.n - run->others[others - 1];
  return TRUE;
}

/* The vertices of one word that the last copy may stand on. It is not below the word of `least`. */
static Word last_vertices(const MultisetRow *row, const Run *run, gsize word) {
  return row->room[word] & ~(all_if(word == run->least / WORD_BITS) & (bit_of(run->least) - 1));
}

static void add_from(Word *words, gsize first, Word bits) {
  words[first / WORD_BITS] |= bits << first % WORD_BITS;
  words[first / WORD_BITS + 1] |= bits >> 1 >> (WORD_BITS - 1 - first % WORD_BITS);
}

void runs_mark(const MultisetRow *row, Word *columns) {
  const PursuitGame *game = row->planes->game;
  guint others = copies_on_board(&game->rules->fields[row->piece], row->state) - 1;
  Run run = {0};
  do {
    find_least(row, others, &run);
    for (gsize word = run.least / WORD_BITS; word < words_for(game->graph->n); word++)
      add_from(columns, run.zero + word * WORD_BITS, last_vertices(row, &run, word));
  } while (next_run(row, others, &run));
}

void runs_gather(const MultisetRow *row, Word *columns, gsize gap) {
  const Layout *layout = &row->planes->layout;
  const Shape *shape = layout_shape(layout, row->state->turn);
  const Digit *digit = &layout->digits[layout->digit_count - 1];
  g_assert(digit->piece == row->piece && layout->multisets.n == layout->n);
  State first = *row->state;
  memset(first.slots + digit->slot, 0, (digit->copies + 1) * sizeof *first.slots);
  gsize first_row, column;
  if (!layout_find(layout, &first, &first_row, &column)) return;
  const Word *planes[MOST_PLANES];
  guint count = planes_list(row->planes, planes);
  Run run = {0};
  do {
    find_least(row, digit->copies, &run);
    for (gsize strip = 0; strip < shape->strips; strip++) {
      StripPlace place = layout_place(layout, strip);
      if (place.word < run.least / WORD_BITS) continue;
      Word vertices = last_vertices(row, &run, place.word) & place_columns(place);
      gsize cell = row->planes->first_cell[first.turn] + cell_of(shape, strip, 0);
      column = run.zero + place.word * WORD_BITS;
      add_from(columns, column, vertices);
      for (guint i = 0; i < count; i++)
        add_from(columns + (i + 1) * gap, column,
                 segment_get(planes[i] + cell, first_row + run.number, place.bytes) << place.shift &
                     vertices);
    }
  } while (next_run(row, digit->copies, &run));
}

/* Reads the tile solver's distances row by row, to be saved. A peer gives only its own part. */
#include "base/subsets.h"
#include "game/options.h"
#include "solve/tile/arranged.h"
#include "solve/tile/runs.h"

#define MOST_COLUMNS_A_STATE 4 /* a column team's local states must be this dense */

/* How many columns a side would give, or 0 unless it is just a piece that can be the column. */
static double count_columns(const Planes *self, const Factor *side, gboolean takes_multisets) {
  const Rules *rules = self->layout.rules;
  if (count_bits(side->fields) != 1 || side->fields >> rules->piece_count) return 0;
  guint piece = __builtin_ctz(side->fields), n = self->game->graph->n;
  ColumnKind kind = piece_columns(self->game, piece);
  if (kind == NO_COLUMNS || (kind == COLUMNS_OF_MULTISETS && !takes_multisets)) return 0;
  if (kind == COLUMNS_OF_VERTICES) return n;
  double columns = 0;
  for (guint copies = 1; copies <= rules->fields[piece].copies; copies++)
    columns += count_team_columns(kind, n, copies);
  if (kind == COLUMNS_OF_SETS && columns > MOST_SET_COLUMNS) return 0;
  return columns <= (double)MOST_COLUMNS_A_STATE * side->index.count ? columns : 0;
}

/* The side of a space that is the column piece alone, or -1. Multisets are the last choice, since
 * the proof checker takes them one by one. */
static int column_side(const Planes *self) {
  for (int takes_multisets = FALSE; takes_multisets <= TRUE; takes_multisets++) {
    double first = count_columns(self, &self->space.sides[0], takes_multisets),
           second = count_columns(self, &self->space.sides[1], takes_multisets);
    if (first > 0 || second > 0) return first <= second;
  }
  return -1;
}

static int column_piece(const Store *store) {
  const Planes *self = (const Planes *)store;
  if (self->layout.space) {
    int side = column_side(self);
    return side < 0 ? NO_PIECE : __builtin_ctz(self->space.sides[side].fields);
  }
  ColumnKind kind = piece_columns(self->game, self->layout.column_piece);
  return kind == NO_COLUMNS || kind == COLUMNS_OF_SETS ? NO_PIECE : (int)self->layout.column_piece;
}

/* Each number of copies of the pieces from `piece` on, with each turn. */
static gboolean each_material(const Planes *self, guint piece, guint *counts, RowsVisitor visit,
                              gpointer data, GError **error) {
  const Rules *rules = self->layout.rules;
  if (piece == rules->piece_count) {
    SolvedRows rows = {.counts = counts};
    for (; rows.state.turn < rules->turn_count; rows.state.turn++)
      if (!visit(&rows, data, error)) return FALSE;
    return TRUE;
  }
  guint copies = rules->fields[piece].copies;
  for (counts[piece] = has_field(self->store.may_be_off, piece) ? 0 : copies;
       counts[piece] <= copies; counts[piece]++)
    if (!each_material(self, piece + 1, counts, visit, data, error)) return FALSE;
  return TRUE;
}

typedef struct {
  RowsVisitor visit;
  gpointer data;
} RowWalk;

static gboolean visit_as_row(const State *state, gpointer data, GError **error) {
  const RowWalk *walk = data;
  return walk->visit(&(SolvedRows){.state = *state}, walk->data, error);
}

static gboolean each_row(const Store *store, RowsVisitor visit, gpointer data, GError **error) {
  const Planes *self = (const Planes *)store;
  const Rules *rules = self->layout.rules;
  const Space *space = self->layout.space;
  if (!space || (store->is_complete && rules->field_count == rules->piece_count))
    return each_material(self, 0, (guint[MAX_SLOTS]){0}, visit, data, error);
  RowWalk walk = {visit, data};
  int side = column_side(self);
  if (side < 0) return space_each_position(space, rules, visit_as_row, &walk, error);
  const Field *column = &rules->fields[column_piece(store)];
  State state = {{0}, 0};
  for (guint32 layer = 0; layer < space->layers.index.count; layer++)
    for (guint32 local = 0; local < space->sides[1 - side].index.count; local++)
      for (guint turn = 0; turn < rules->turn_count; turn++)
        for (guint copies = 0; copies <= column->copies; copies++) {
          space_get_row(space, 1 - side, layer, local, turn, &state);
          put_copies(column, &state, lowest_bits(copies));
          if (!visit_as_row(&state, &walk, error)) return FALSE;
        }
  return TRUE;
}

/* Takes the same span of each plane, in the order of planes_list(). They lie `gap` words apart. */
static void put_span(const Planes *self, const Word *words, gsize gap, gsize first_word,
                     Span solved, Cells *cells) {
  Span second_wins = span_load(words);
  words += gap;
  cells_put(cells, PLANE_SOLVED, first_word, solved);
  for (guint stack = 0; stack < 2; words += self->stacks[stack++].count * gap) {
    Span won = {0};
    for (guint i = 0; i < self->stacks[stack].count; i++)
      won |= span_load(words + i * gap) & solved;
    if (span_is_empty(won)) continue;
    cells_put(cells, PLANE_WON + (stack ? GOAL_ESCAPE : 1), first_word,
              stack ? won : won & second_wins);
    if (!stack) cells_put(cells, PLANE_WON, first_word, won & ~second_wins);
    Span borrow = won; /* the planes hold 1 + depth */
    for (guint i = 0; cells->has_distances && i < self->stacks[stack].count; i++) {
      Span plane = span_load(words + i * gap);
      cells_put(cells, number_plane(stack ? NUMBER_ESCAPE_PLIES : NUMBER_PLIES, i), first_word,
                (plane ^ borrow) & won);
      borrow &= ~plane;
    }
  }
}

/* The row has `count` words. Its solved columns are those in both `present` and `allowed`. */
static void put_row(const Planes *self, const Word *row, gsize gap, gsize count,
                    const Word *present, const Word *allowed, Cells *cells) {
  for (gsize word = 0; word < count; word += SPAN_WORDS) {
    Span solved;
    for (gsize i = 0; i < SPAN_WORDS; i++)
      solved[i] = word + i < count ? present[word + i] & allowed[word + i] : 0;
    put_span(self, row + word, gap, word, solved, cells);
  }
}

/* Leaving out the sets that do not fit in the room keeps the order of the rest. */
static gboolean put_sets(const Arranged *arranged, const Word *row, guint copies, Word room,
                         const RowReader *reader, GError **error) {
  const Planes *self = arranged->planes;
  guint planes = planes_count(self);
  RowScratch *scratch = reader->scratch;
  if (!scratch->data &&
      !(scratch->data =
            region_new(&scratch->memory, Word, (planes + 2) * arranged->words + SPAN_WORDS, error)))
    return FALSE;
  gsize first = arranged->first_word[copies], words = arranged->first_word[copies + 1] - first;
  Word *fitting = memset(scratch->data, 0xff, words * sizeof(Word)), *packed = fitting + words;
  EACH_BIT (vertex, lowest_bits(self->game->graph->n) & ~room)
    for (gsize word = 0; word < words; word++)
      fitting[word] &= ~arranged->holding[vertex * arranged->words + first + word];
  for (guint i = 0; i <= planes; i++)
    arranged->kernels->pack((i < planes ? row + i * arranged->words : arranged->present) + first,
                            fitting, words, packed + i * words);
  const Word *present = packed + planes * words;
  put_row(self, packed, words, words_for((gsize)subset_estimate(count_bits(room), copies)), present,
          present, reader->cells);
  return TRUE;
}

/* A thread's scratch, of one size throughout. */
static Word *zeroed_scratch(RowScratch *scratch, gsize words, GError **error) {
  if (scratch->data) return memset(scratch->data, 0, words * sizeof(Word));
  return scratch->data = region_new(&scratch->memory, Word, words, error);
}

static gboolean put_arranged_multisets(const Arranged *arranged, const Word *row,
                                       const State *state, const RowReader *reader,
                                       GError **error) {
  const Planes *self = arranged->planes;
  Word *columns = zeroed_scratch(reader->scratch, arranged->words + 1, error);
  if (!columns) return FALSE;
  runs_mark(
      &(MultisetRow){self, arranged->piece - self->layout.rules->fields, state, reader->allowed},
      columns);
  const gsize *first = &arranged->first_word[copies_on_board(arranged->piece, state)];
  put_row(self, row + first[0], arranged->words, first[1] - first[0], arranged->present + first[0],
          columns, reader->cells);
  return TRUE;
}

/* A sweep has all of the team's copies on the board. */
static gboolean put_swept_multisets(const Planes *self, const State *state, const RowReader *reader,
                                    GError **error) {
  guint piece = self->layout.column_piece, copies = self->layout.rules->fields[piece].copies;
  gsize words = words_for((gsize)multiset_estimate(self->layout.n, copies)), gap = words + 1;
  Word *columns =
      zeroed_scratch(reader->scratch, gap * (1 + planes_count(self)) + SPAN_WORDS, error);
  if (!columns) return FALSE;
  runs_gather(&(MultisetRow){self, piece, state, reader->allowed}, columns, gap);
  put_row(self, columns + gap, gap, words, columns, columns, reader->cells);
  return TRUE;
}

static gboolean begin_turn(const Store *store, guint turn, RowScratch *shared, Pool *pool,
                           GError **error) {
  const Planes *self = (const Planes *)store;
  if (!self->layout.space) return TRUE;
  if (!shared->data)
    shared->data = arranged_new(self, column_side(self), pool, &shared->memory, error);
  return shared->data && arranged_fill(shared->data, turn, pool, error);
}

static gboolean read_from_space(const Planes *self, const State *state, const RowReader *reader,
                                GError **error) {
  const Arranged *arranged = reader->shared;
  const Word *row = arranged_find_row(arranged, state);
  if (!row) return TRUE;
  if (arranged->kind == COLUMNS_OF_MULTISETS)
    return put_arranged_multisets(arranged, row, state, reader, error);
  if (arranged->kind == COLUMNS_OF_SETS)
    return put_sets(arranged, row, copies_on_board(arranged->piece, state), *reader->allowed,
                    reader, error);
  put_row(self, row, arranged->words, arranged->words, arranged->present, reader->allowed,
          reader->cells);
  return TRUE;
}

static gboolean read_row(const Store *store, const State *state, const RowReader *reader,
                         GError **error) {
  const Planes *self = (const Planes *)store;
  if (self->layout.space) return read_from_space(self, state, reader, error);
  if (self->layout.rules->fields[self->layout.column_piece].copies > 1)
    return put_swept_multisets(self, state, reader, error);
  const Word *planes[MOST_PLANES];
  guint count = planes_list(self, planes);
  gsize row, column, row_words = words_for(self->layout.n);
  if (!layout_find(&self->layout, state, &row, &column)) return TRUE;
  const Shape *shape = layout_shape(&self->layout, state->turn);
  for (gsize first = 0, strip = 0; first < row_words; first += SPAN_WORDS) {
    Word words[MOST_PLANES][SPAN_WORDS];
    Span solved = {0};
    memset(words, 0, count * sizeof *words);
    for (; strip < shape->strips; strip++) {
      StripPlace place = layout_place(&self->layout, strip);
      if (place.word >= MIN(first + SPAN_WORDS, row_words)) break;
      gsize cell = self->first_cell[state->turn] + cell_of(shape, strip, 0);
      for (guint i = 0; i < count; i++)
        words[i][place.word - first] |= segment_get(planes[i] + cell, row, place.bytes)
                                        << place.shift;
      solved[place.word - first] |= reader->allowed[place.word] & place_columns(place);
    }
    put_span(self, (const Word *)words, SPAN_WORDS, first, solved, reader->cells);
  }
  return TRUE;
}

const StoreRows planes_rows = {column_piece, each_row, read_row, begin_turn};

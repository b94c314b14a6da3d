/* Reads the tile solver's distances row by row, to be saved. A peer gives only its own part. */
#include "base/peers.h"
#include "base/subsets.h"
#include "game/options.h"
#include "solve/tile/kernels/kernels.h"
#include "solve/tile/planes.h"
#include "tables/multiset.h"

#define MOST_PLANES (1 + 2 * WORD_BITS)
#define MOST_SETS_A_STATE 4 /* a column team's local states must be this dense among its sets */

/* The one that tells the players apart, and then the two stacks. */
static guint list_planes(const Planes *self, const Word *planes[MOST_PLANES]) {
  guint count = 0;
  planes[count++] = self->second_player_wins;
  for (guint stack = 0; stack < 2; stack++)
    for (guint i = 0; i < self->stacks[stack].count; i++)
      planes[count++] = self->stacks[stack].planes[i];
  return count;
}

/* How many columns a side would give, or 0 unless it is just a piece that can be the column. */
static double count_columns(const Planes *self, const Factor *side) {
  const Rules *rules = self->layout.rules;
  if (count_bits(side->fields) != 1 || side->fields >> rules->piece_count) return 0;
  guint piece = __builtin_ctz(side->fields), n = self->game->graph->n;
  if (!piece_can_be_column(self->game, piece)) return 0;
  if (rules->fields[piece].copies == 1) return n;
  double sets = 0;
  for (guint copies = 1; copies <= rules->fields[piece].copies; copies++)
    sets += subset_estimate(n, copies);
  return sets <= MIN(MOST_TEAM_COLUMNS, (double)MOST_SETS_A_STATE * side->index.count) ? sets : 0;
}

/* The side of a space that is the column piece alone, or -1. */
static int column_side(const Planes *self) {
  double first = count_columns(self, &self->space.sides[0]),
         second = count_columns(self, &self->space.sides[1]);
  return first > second ? 0 : second > 0 ? 1 : -1;
}

static int column_piece(const Store *store) {
  const Planes *self = (const Planes *)store;
  if (!self->layout.space)
    return self->layout.rules->fields[self->layout.column_piece].copies == 1
               ? (int)self->layout.column_piece
               : NO_PIECE;
  return column_side(self) < 0 ? NO_PIECE
                               : __builtin_ctz(self->space.sides[column_side(self)].fields);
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

/* Takes the same word of each plane, in the order of list_planes(). They lie `gap` apart. */
static void add_word(const Planes *self, const Word *words, gsize gap, gsize word, Word solved,
                     Cells *cells) {
  Word second_wins = *words;
  words += gap;
  cells_add(cells, PLANE_SOLVED, word, solved);
  for (guint stack = 0; stack < 2; words += self->stacks[stack++].count * gap) {
    Word won = 0;
    for (guint i = 0; i < self->stacks[stack].count; i++) won |= words[i * gap] & solved;
    if (!won) continue;
    cells_add(cells, PLANE_WON + (stack ? GOAL_ESCAPE : 1), word, stack ? won : won & second_wins);
    if (!stack) cells_add(cells, PLANE_WON, word, won & ~second_wins);
    Word borrow = won; /* the planes hold 1 + depth */
    for (guint i = 0; cells->has_distances && i < self->stacks[stack].count; i++) {
      cells_add(cells, number_plane(stack ? NUMBER_ESCAPE_PLIES : NUMBER_PLIES, i), word,
                (words[i * gap] ^ borrow) & won);
      borrow &= ~words[i * gap];
    }
  }
}

/* One turn of a space. Its columns are the column piece's vertices, or a team's sets of all the
 * vertices, in whole words for each size. */
typedef struct {
  guint turn, side; /* the latter is the column piece's */
  const Field *piece;
  const Kernels *kernels;
  gsize words;
  guint32 *locals;       /* by column: the column piece's local state, or NO_NUMBER */
  Word *present;         /* the columns that have one */
  Word *by_local;        /* scratch */
  Word *rows;            /* [layer][own tile][row of the tile][plane][word] */
  gsize own_tiles;       /* in a layer: the other side's tiles are dealt out, as its strips are */
  Word *sent, *received; /* [peer][its strip][row of the tile] */
  Parcel *parcels;

  /* Only for a team. */
  gsize first_word[WORD_BITS + 2]; /* by size */
  Word *holding;                   /* [vertex][word]: the sets that hold it */
  Word *fitting, *packed;          /* scratch: a row's sets, and [plane][word] with only those */
} Arranged;

/* At a turn of the other side: one of its tiles from every strip, transposed. */
static const Word *gather_tile(const Planes *self, Arranged *arranged, const Word *table,
                               gsize layer, gsize own_tile) {
  const Shape *shape = layout_shape(&self->layout, arranged->turn);
  const Peers *peers = self->game->context->peers;
  Deal deal = self->layout.deal;
  gsize tiles = space_tiles(&self->space, 1 - arranged->side);
  gsize share = deal_largest_share(deal, shape->all_strips) * WORD_BITS;
  for (guint peer = 0; peer < deal.count; peer++) {
    gsize tile = deal_item((Deal){peer, deal.count}, own_tile);
    for (gsize strip = 0; tile < tiles && strip < shape->strips; strip++)
      memcpy(arranged->sent + peer * share + strip * WORD_BITS,
             table + cell_of(shape, strip, layer * tiles + tile), WORD_BITS * sizeof(Word));
    arranged->parcels[peer] = (Parcel){peer, arranged->sent + peer * share, share * sizeof(Word)};
    arranged->parcels[deal.count + peer] =
        (Parcel){peer, arranged->received + peer * share, share * sizeof(Word)};
  }
  if (peers) peers->swap(arranged->parcels, deal.count, arranged->parcels + deal.count, deal.count);
  const Word *gathered = peers ? arranged->received : arranged->sent;
  for (gsize strip = 0; strip < shape->all_strips; strip++)
    arranged->kernels->transpose(
        memcpy(arranged->by_local + strip * WORD_BITS,
               gathered + deal_holder(deal, strip) * share + deal_own(deal, strip) * WORD_BITS,
               WORD_BITS * sizeof(Word)));
  return arranged->by_local;
}

/* Fills in one plane of the 64 rows of one tile of the other side, which lie `gap` words apart. */
static void arrange_tile(const Planes *self, Arranged *arranged, const Word *plane, gsize layer,
                         gsize own_tile, Word *to, gsize gap) {
  guint side = arranged->side;
  const Shape *shape = layout_shape(&self->layout, arranged->turn);
  const Word *table = plane + self->first_cell[arranged->turn];
  const Word *by_local =
      space_side(&self->space, arranged->turn) == side
          ? table + cell_of(shape, own_tile, layer * space_tiles(&self->space, side))
          : gather_tile(self, arranged, table, layer, own_tile);
  if (layout_strip(&self->layout, own_tile) >= space_tiles(&self->space, 1 - side)) return;
  for (gsize word = 0; word < arranged->words; word++) {
    Word tile[WORD_BITS] = {0};
    EACH_BIT (bit, arranged->present[word])
      tile[bit] = by_local[arranged->locals[word * WORD_BITS + bit]];
    arranged->kernels->transpose(tile);
    for (gsize row = 0; row < WORD_BITS; row++) to[row * gap + word] = tile[row];
  }
}

static void add_column(const Planes *self, Arranged *arranged, gsize column, const State *state) {
  arranged->locals[column] = state_index_find(&self->space.sides[arranged->side].index, state);
  if (arranged->locals[column] != NO_NUMBER) set_bit(arranged->present, column);
}

static void list_columns(const Planes *self, Arranged *arranged) {
  const Field *piece = arranged->piece;
  guint32 n = self->game->graph->n;
  State state = {{0}, 0};
  for (Vertex v = 0; piece->copies == 1 && v < n; v++) {
    state.slots[piece->slot] = v;
    add_column(self, arranged, v, &state);
  }
  for (guint size = 1; piece->copies > 1 && size <= piece->copies; size++) {
    gsize first = arranged->first_word[size] * WORD_BITS,
          end = first + (gsize)subset_estimate(n, size);
    Word set = lowest_bits(size);
    for (gsize column = first; column < end; column++, set = next_subset(set)) {
      put_copies(piece, &state, set);
      add_column(self, arranged, column, &state);
      EACH_BIT (vertex, set) set_bit(arranged->holding + vertex * arranged->words, column);
    }
  }
}

static gboolean make_room_for_team(const Planes *self, Arranged *arranged, guint planes,
                                   Region *memory, GError **error) {
  guint32 n = self->game->graph->n;
  arranged->words = 0;
  for (guint size = 1; size <= arranged->piece->copies; size++)
    arranged->first_word[size + 1] = arranged->words += words_for((gsize)subset_estimate(n, size));
  return (arranged->holding = region_new(memory, Word, n * arranged->words, error)) &&
         (arranged->fitting = region_new(memory, Word, arranged->words, error)) &&
         (arranged->packed = region_new(memory, Word, (planes + 1) * arranged->words + 1, error));
}

static Arranged *new_arranged(const Planes *self, guint planes, Region *memory, GError **error) {
  guint side = column_side(self);
  Arranged *arranged = region_new(memory, Arranged, 1, error);
  if (!arranged) return NULL;
  Deal deal = self->layout.deal;
  *arranged =
      (Arranged){MAX_TURNS,
                 side,
                 &self->layout.rules->fields[column_piece(&self->store)],
                 kernels_for(self->game->context),
                 words_for(self->game->graph->n),
                 .own_tiles = deal_largest_share(deal, space_tiles(&self->space, 1 - side))};
  if (arranged->piece->copies > 1 && !make_room_for_team(self, arranged, planes, memory, error))
    return NULL;
  double words = (double)self->space.layers.index.count * (double)arranged->own_tiles * WORD_BITS *
                 (double)arranged->words * planes;
  gsize passing = (space_tiles(&self->space, side) + deal.count) * WORD_BITS;
  if (!(arranged->sent = region_new(memory, Word, passing, error)) ||
      !(arranged->received = region_new(memory, Word, passing, error)) ||
      !(arranged->parcels = region_new(memory, Parcel, 2 * deal.count, error)) ||
      !(arranged->locals = region_new(memory, guint32, arranged->words * WORD_BITS, error)) ||
      !(arranged->present = region_new(memory, Word, arranged->words, error)) ||
      !(arranged->by_local = region_new(memory, Word, passing, error)) ||
      !(arranged->rows = region_table(memory, words * sizeof(Word), error)))
    return NULL;
  list_columns(self, arranged);
  return arranged;
}

/* Leaving out the sets that do not fit in the room keeps the order of the rest. */
static void add_team(const Planes *self, const Arranged *arranged, const Word *row, guint planes,
                     guint copies, Word room, Cells *cells) {
  guint32 n = self->game->graph->n;
  gsize first = arranged->first_word[copies], words = arranged->first_word[copies + 1] - first;
  Word *fitting = memset(arranged->fitting, 0xff, words * sizeof(Word));
  EACH_BIT (vertex, lowest_bits(n) & ~room)
    for (gsize word = 0; word < words; word++)
      fitting[word] &= ~arranged->holding[vertex * arranged->words + first + word];
  for (guint i = 0; i <= planes; i++)
    arranged->kernels->pack((i < planes ? row + i * arranged->words : arranged->present) + first,
                            fitting, words, arranged->packed + i * words);
  gsize width = (gsize)subset_estimate(count_bits(room), copies);
  for (gsize word = 0; word < words_for(width); word++)
    add_word(self, arranged->packed + word, words, word, arranged->packed[planes * words + word],
             cells);
}

/* A space numbers its local states in an order of its own, so each turn is first rearranged. */
static gboolean read_from_space(const Planes *self, const State *state, const Word *allowed,
                                Cells *cells, RowScratch *scratch, GError **error) {
  const Word *planes[MOST_PLANES];
  guint count = list_planes(self, planes);
  if (!scratch->data && !(scratch->data = new_arranged(self, count, &scratch->memory, error)))
    return FALSE;
  Arranged *arranged = scratch->data;
  gsize words = arranged->words, gap = count * words;
  Peers *peers = self->game->context->peers;
  if (arranged->turn != state->turn) {
    if (peers && !peers_meet(peers, MEET_FOR_ROWS, NULL, 0, error)) return FALSE;
    arranged->turn = state->turn;
    for (gsize tile = 0; tile < self->space.layers.index.count * arranged->own_tiles; tile++)
      for (guint i = 0; i < count; i++)
        arrange_tile(self, arranged, planes[i], tile / arranged->own_tiles,
                     tile % arranged->own_tiles,
                     arranged->rows + tile * WORD_BITS * gap + i * words, gap);
  }
  gsize row = space_find_row(&self->space, 1 - arranged->side, state), own_tile;
  gsize layer_rows = space_tiles(&self->space, 1 - arranged->side) * WORD_BITS;
  if (row == NO_ROW_FOUND || !layout_find_strip(&self->layout, row % layer_rows, &own_tile))
    return TRUE;
  row = (row / layer_rows * arranged->own_tiles + own_tile) * WORD_BITS + row % WORD_BITS;
  if (arranged->piece->copies > 1)
    add_team(self, arranged, arranged->rows + row * gap, count,
             copies_on_board(arranged->piece, state), *allowed, cells);
  else
    for (gsize word = 0; word < words; word++)
      add_word(self, arranged->rows + row * gap + word, words, word,
               allowed[word] & arranged->present[word], cells);
  return TRUE;
}

static gboolean read_row(const Store *store, const State *state, const Word *allowed, Cells *cells,
                         RowScratch *scratch, GError **error) {
  const Planes *self = (const Planes *)store;
  if (self->layout.space) return read_from_space(self, state, allowed, cells, scratch, error);
  const Word *planes[MOST_PLANES];
  guint count = list_planes(self, planes);
  Word words[MOST_PLANES] = {0};
  gsize row, column;
  if (!layout_find(&self->layout, state, &row, &column)) return TRUE;
  const Shape *shape = layout_shape(&self->layout, state->turn);
  for (gsize strip = 0; strip < shape->strips; strip++) {
    StripPlace place = layout_place(&self->layout, strip);
    if (place.word >= words_for(self->layout.n)) break;
    gsize cell = self->first_cell[state->turn] + cell_of(shape, strip, 0);
    for (guint i = 0; i < count; i++)
      words[i] = segment_get(planes[i] + cell, row, place.bytes) << place.shift;
    add_word(self, words, 1, place.word, allowed[place.word] & place_columns(place), cells);
  }
  return TRUE;
}

const StoreRows planes_rows = {column_piece, each_row, read_row};

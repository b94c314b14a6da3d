#include "solve/tile/arranged.h"

#include "base/memory.h"
#include "base/peers.h"
#include "base/subsets.h"

/* What one thread needs to gather a tile. */
struct Passage {
  Word *sent, *received; /* [peer][its strip][row of the tile] */
  Parcel *parcels;
  Word *by_local;
};

/* At a turn of the other side: one of its tiles from every strip, transposed. */
static const Word *gather_tile(const Arranged *self, const Passage *passage, const Word *table,
                               gsize layer, gsize own_tile) {
  const Planes *planes = self->planes;
  const Shape *shape = layout_shape(&planes->layout, self->turn);
  const Peers *peers = planes->game->context->peers;
  Deal deal = planes->layout.deal;
  g_assert(deal.count > 0);
  gsize tiles = space_tiles(&planes->space, 1 - self->side);
  gsize share = deal_largest_share(deal, shape->all_strips) * WORD_BITS;
  for (guint peer = 0; peer < deal.count; peer++) {
    gsize tile = deal_item((Deal){peer, deal.count}, own_tile);
    for (gsize strip = 0; tile < tiles && strip < shape->strips; strip++)
      memcpy(passage->sent + peer * share + strip * WORD_BITS,
             table + cell_of(shape, strip, layer * tiles + tile), WORD_BITS * sizeof(Word));
    passage->parcels[peer] = (Parcel){peer, passage->sent + peer * share, share * sizeof(Word)};
    passage->parcels[deal.count + peer] =
        (Parcel){peer, passage->received + peer * share, share * sizeof(Word)};
  }
  if (peers) peers->swap(passage->parcels, deal.count, passage->parcels + deal.count, deal.count);
  const Word *gathered = peers ? passage->received : passage->sent;
  for (gsize strip = 0; strip < shape->all_strips; strip++)
    self->kernels->transpose(
        memcpy(passage->by_local + strip * WORD_BITS,
               gathered + deal_holder(deal, strip) * share + deal_own(deal, strip) * WORD_BITS,
               WORD_BITS * sizeof(Word)));
  return passage->by_local;
}

/* Fills in one plane of the 64 rows of one tile of the other side, which lie `gap` words apart. */
static void arrange_tile(const Arranged *self, const Passage *passage, const Word *plane,
                         gsize tile, Word *to, gsize gap) {
  const Planes *planes = self->planes;
  const Space *space = &planes->space;
  const Shape *shape = layout_shape(&planes->layout, self->turn);
  gsize layer = tile / self->own_tiles, own_tile = tile % self->own_tiles;
  const Word *table = plane + planes->first_cell[self->turn];
  const Word *by_local =
      space_side(space, self->turn) == self->side
          ? table + cell_of(shape, own_tile, layer * space_tiles(space, self->side))
          : gather_tile(self, passage, table, layer, own_tile);
  if (layout_strip(&planes->layout, own_tile) >= space_tiles(space, 1 - self->side)) return;
  for (gsize word = 0; word < self->words; word++) {
    Word square[WORD_BITS] = {0};
    EACH_BIT (bit, self->present[word])
      square[bit] = by_local[self->locals[word * WORD_BITS + bit]];
    self->kernels->transpose(square);
    for (gsize row = 0; row < WORD_BITS; row++) to[row * gap + word] = square[row];
  }
}

static void arrange_tiles(gpointer data, guint worker, gsize begin, gsize end) {
  const Arranged *self = data;
  const Word *planes[MOST_PLANES];
  guint count = planes_list(self->planes, planes);
  gsize gap = count * self->words;
  for (gsize tile = begin; tile < end; tile++)
    for (guint i = 0; i < count; i++)
      arrange_tile(self, &self->passages[worker], planes[i], tile,
                   self->rows + tile * WORD_BITS * gap + i * self->words, gap);
}

gboolean arranged_fill(Arranged *self, guint turn, Pool *pool, GError **error) {
  Peers *peers = self->planes->game->context->peers;
  gsize tiles = self->planes->space.layers.index.count * self->own_tiles;
  if (peers && !peers_meet(peers, MEET_FOR_ROWS, NULL, 0, error)) return FALSE;
  self->turn = turn;
  /* Nothing may stop a peer between its swaps. */
  pool_run(pool, arrange_tiles, self, tiles, peers ? tiles : WORD_BITS / self->words + 1, TRUE);
  return pool_succeeded(pool, error);
}

const Word *arranged_find_row(const Arranged *self, const State *state) {
  const Planes *planes = self->planes;
  gsize row = space_find_row(&planes->space, 1 - self->side, state), own_tile;
  gsize layer_rows = space_tiles(&planes->space, 1 - self->side) * WORD_BITS;
  if (row == NO_ROW_FOUND || !layout_find_strip(&planes->layout, row % layer_rows, &own_tile))
    return NULL;
  row = (row / layer_rows * self->own_tiles + own_tile) * WORD_BITS + row % WORD_BITS;
  return self->rows + row * planes_count(planes) * self->words;
}

static void add_column(Arranged *self, gsize column, const State *state) {
  self->locals[column] = state_index_find(&self->planes->space.sides[self->side].index, state);
  if (self->locals[column] != NO_NUMBER) set_bit(self->present, column);
}

static void list_sets(Arranged *self, guint32 n, guint size) {
  State state = {{0}, 0};
  gsize first = self->first_word[size] * WORD_BITS, end = first + (gsize)subset_estimate(n, size);
  Word set = lowest_bits(size);
  for (gsize column = first; column < end; column++, set = next_subset(set)) {
    put_copies(self->piece, &state, set);
    add_column(self, column, &state);
    EACH_BIT (vertex, set) set_bit(self->holding + vertex * self->words, column);
  }
}

/* A lone piece's vertices are multisets of one. */
static void list_multisets(Arranged *self, guint32 n, guint size) {
  State state = {{0}, 0};
  remove_all_copies(self->piece, &state);
  Vertex *members = memset(state.slots + self->piece->slot, 0, size * sizeof *members);
  gsize column = self->first_word[size] * WORD_BITS;
  do add_column(self, column++, &state);
  while (multiset_next(&(Multisets){.n = n}, members, size));
}

static gboolean make_passages(Arranged *self, guint workers, Region *memory, GError **error) {
  guint peers = self->planes->layout.deal.count;
  gsize words = (space_tiles(&self->planes->space, self->side) + peers) * WORD_BITS;
  if (!(self->passages = region_new(memory, Passage, workers, error))) return FALSE;
  for (Passage *passage = self->passages; passage < self->passages + workers; passage++)
    if (!(passage->sent = region_new(memory, Word, words, error)) ||
        !(passage->received = region_new(memory, Word, words, error)) ||
        !(passage->by_local = region_new(memory, Word, words, error)) ||
        !(passage->parcels = region_new(memory, Parcel, 2 * peers, error)))
      return FALSE;
  return TRUE;
}

Arranged *arranged_new(const Planes *planes, guint side, Pool *pool, Region *memory,
                       GError **error) {
  const Space *space = &planes->space;
  guint32 n = planes->game->graph->n;
  Arranged *self = region_new(memory, Arranged, 1, error);
  if (!self) return NULL;
  guint piece = __builtin_ctz(space->sides[side].fields);
  *self = (Arranged){planes,
                     .side = side,
                     &planes->layout.rules->fields[piece],
                     piece_columns(planes->game, piece),
                     kernels_for(planes->game->context),
                     .own_tiles =
                         deal_largest_share(planes->layout.deal, space_tiles(space, 1 - side))};
  for (guint size = 1; size <= self->piece->copies; size++)
    self->first_word[size + 1] = self->words +=
        words_for((gsize)count_team_columns(self->kind, n, size));
  if (self->kind == COLUMNS_OF_SETS &&
      !(self->holding = region_new(memory, Word, n * self->words, error)))
    return NULL;
  double words = (double)space->layers.index.count * (double)self->own_tiles * WORD_BITS *
                 (double)self->words * planes_count(planes);
  if (!make_passages(self, pool->size, memory, error) ||
      !(self->locals = region_new(memory, guint32, self->words * WORD_BITS, error)) ||
      !(self->present = region_new(memory, Word, self->words, error)) ||
      !(self->rows = region_table(memory, (words + SPAN_WORDS) * sizeof(Word), error)))
    return NULL;
  table_claim_pages(self->rows, (gsize)words * sizeof(Word), pool);
  for (guint size = 1; size <= self->piece->copies; size++)
    (self->kind == COLUMNS_OF_SETS ? list_sets : list_multisets)(self, n, size);
  return self;
}

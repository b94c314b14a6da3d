/* Reads the ranked solver's tables row by row, to be saved. */
#include "solve/ranked/slice.h"
#include "solve/ranked/store.h"
#include "tables/multiset.h"

G_STATIC_ASSERT(MOST_TEAM_WORDS *WORD_BITS <= MOST_SET_COLUMNS);

/* Where the game is over and the team is alone on the board, it still has a cell for each set. */
static gboolean team_can_be_column(const RankedStore *self) {
  const Board *board = &self->board;
  guint team = self->numbering.last;
  for (const MaterialTables *own = self->all; own < self->all + board->materials.count; own++) {
    guint others = 0;
    EACH_BIT (piece, self->numbering.pieces ^ bit_of(team))
      others += material_count(board, own->material, piece);
    if (!others &&
        subset_estimate(board->n, material_count(board, own->material, team)) > MOST_SET_COLUMNS)
      return FALSE;
  }
  return piece_columns(board->game, team) == COLUMNS_OF_SETS;
}

static int column_piece(const Store *store) {
  const RankedStore *self = (const RankedStore *)store;
  return self->numbering.has_team && team_can_be_column(self) ? (int)self->numbering.last
                                                              : self->board.column;
}

static gboolean each_row(const Store *store, RowsVisitor visit, gpointer data, GError **error) {
  const RankedStore *self = (const RankedStore *)store;
  guint counts[MOST_BOARD_PIECES];
  for (const MaterialTables *own = self->all; own < self->all + self->board.materials.count;
       own++) {
    SolvedRows rows = {.counts = counts, .is_over = !own->ranks};
    if (ranked_store_describe(self, own, counts, &rows.state) && !visit(&rows, data, error))
      return FALSE;
  }
  return TRUE;
}

/* One word of a row that is being saved, and where its cells are stored. */
typedef struct {
  const Numbering *numbering;
  const MaterialTables *own;
  Spot spot; /* with a column team, that of its first set */
  gsize word;
  guint count;
  guint32 columns[WORD_BITS];
} Source;

static Word read_bits(const Source *source, const Word *table) {
  const Numbering *numbering = source->numbering;
  Spot spot = source->spot;
  Word bits = 0;
  if (numbering->has_team) {
    for (guint c = source->count; c-- > 0;)
      bits = 2 * bits + has_bit(table, spot.row + source->columns[c]);
    return bits;
  }
  bits = table[spot.row * numbering->board->words + source->word];
  return spot.element
             ? board_group_map(numbering->group, numbering->group->inverses[spot.element], bits)
             : bits;
}

/* One bit of each of eight bytes. */
static Word gather_bits(const guint8 *bytes, guint bit) {
  Word word;
  memcpy(&word, bytes, sizeof word);
  return (GUINT64_FROM_LE(word) >> bit & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

static void read_depths(const Source *source, guint goal, Word won, Cells *cells) {
  const MaterialTables *own = source->own;
  guint bits = g_bit_storage(own->deepest[goal]), count = WORD_BITS - __builtin_clzll(won);
  for (guint byte = 0; byte < DEPTH_BYTES && own->depths[goal][byte]; byte++) {
    const guint8 *row =
        own->depths[goal][byte] + source->spot.row * board_width(source->numbering->board);
    guint8 bytes[WORD_BITS] = {0};
    for (guint c = 0; c < count; c++) bytes[c] = row[source->columns[c]];
    for (guint bit = 8 * byte; bit < MIN(bits, 8 * byte + 8); bit++) {
      Word plane = 0;
      for (guint c = 0; c < count; c += 8) plane |= gather_bits(bytes + c, bit % 8) << c;
      cells_add(cells, number_plane(plies_number(goal), bit), source->word, plane & won);
    }
  }
}

static void read_word(const Source *source, Word solved, Cells *cells) {
  const MaterialTables *own = source->own;
  const Rules *rules = source->numbering->board->rules;
  if (own->legal) solved &= read_bits(source, own->legal);
  cells_add(cells, PLANE_SOLVED, source->word, solved);
  for (guint goal = 0; solved && goal < GOAL_COUNT && goal_exists(rules, goal); goal++) {
    Word won = !own->ranks      ? all_if(goal_includes(rules, goal, own->material->result))
               : own->won[goal] ? read_bits(source, own->won[goal])
                                : 0;
    cells_add(cells, PLANE_WON + goal, source->word, won &= solved);
    if (won && own->ranks && cells->has_distances) read_depths(source, goal, won, cells);
  }
}

static void read_vertices(Source *source, const State *row, const Word *allowed, Cells *cells) {
  const Numbering *numbering = source->numbering;
  guint32 n = numbering->board->n;
  if (source->own->ranks) source->spot = ranked_store_spot(source->own, row);
  for (source->word = 0; source->word < words_for(n); source->word++) {
    gsize first = source->word * WORD_BITS;
    guint element = source->spot.element;
    for (guint c = 0; c < MIN(n - first, WORD_BITS); c++)
      source->columns[c] = element ? numbering->group->images[element][c] : first + c;
    read_word(source, allowed[source->word], cells);
  }
}

/* Sets the spot, and for each vertex of the room in turn, the bit of the member that it is there.
 */
static void find_members(Source *source, const State *row, Word room, Word *members) {
  const Numbering *numbering = source->numbering;
  const Ranks *ranks = source->own->ranks;
  Word sets[MOST_BOARD_PIECES];
  EACH_BIT (piece, numbering->pieces)
    sets[piece] = copies_as_word(&numbering->board->rules->fields[piece], row);
  guint element = (source->spot = ranks_find_run(ranks, sets, 1)).element;
  Word taken = word_of_pieces(sets, ranks->digits[numbering->last].among, 1, 0);
  TeamSets team =
      team_sets_of(ranks, ~(element ? board_group_map(numbering->group, element, taken) : taken));
  EACH_BIT (vertex, room)
    *members++ =
        bit_of(team_member(&team, element ? numbering->group->images[element][vertex] : vertex));
}

static void read_team(Source *source, const State *row, Word room, Cells *cells) {
  const Numbering *numbering = source->numbering;
  const Ranks *ranks = source->own->ranks;
  const Field *team = &numbering->board->rules->fields[numbering->last];
  Word members[WORD_BITS] = {0};
  if (ranks) find_members(source, row, room, members);
  if (team->copies == 1) { /* its columns are all the vertices */
    const Word *member = members;
    source->count = numbering->board->n;
    memset(source->columns, 0, sizeof source->columns);
    EACH_BIT (vertex, ranks ? room : 0) source->columns[vertex] = __builtin_ctzll(*member++);
    read_word(source, room, cells);
    return;
  }

  /* Where the holes are fewer than the copies, a set is made by taking those out. */
  guint size = count_bits(room), copies = copies_on_board(team, row);
  Word picks = lowest_bits(copies), turned = 2 * copies > size ? lowest_bits(size) : 0;
  Word base = ranks ? ranks->digits[numbering->last].flip : 0;
  EACH_BIT (pick, turned) base ^= members[pick];
  for (gsize left = (gsize)subset_estimate(size, copies); left; left -= source->count) {
    source->count = MIN(left, WORD_BITS);
    for (guint c = 0; ranks && c < source->count; c++, picks = next_subset(picks)) {
      Word set = base;
      EACH_BIT (pick, picks ^ turned) set ^= members[pick];
      source->columns[c] = rank_of_word(numbering->binomials, set);
    }
    read_word(source, lowest_bits(source->count), cells);
    source->word++;
  }
}

static gboolean read_row(const Store *store, const State *row, const RowReader *reader,
                         GError **error G_GNUC_UNUSED) {
  const RankedStore *self = (const RankedStore *)store;
  RowScratch *scratch = reader->scratch;
  const MaterialTables *own = scratch->data; /* that of the row before, and mostly of this one */
  if (!own || !material_holds(&self->board, own->material, row))
    own = scratch->data = &self->all[board_find(&self->board, row)];
  Source source = {&self->numbering, own, .word = 0};
  if (self->numbering.has_team)
    read_team(&source, row, *reader->allowed, reader->cells);
  else
    read_vertices(&source, row, reader->allowed, reader->cells);
  return TRUE;
}

const StoreRows ranked_rows = {column_piece, each_row, read_row, NULL};

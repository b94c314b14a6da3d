#include "solve/ranked/store.h"

#include "solve/ranked/slice.h"

Spot ranked_store_spot(const MaterialTables *own, const State *state) {
  const Numbering *numbering = own->ranks->numbering;
  const Board *board = numbering->board;
  Word sets[MOST_BOARD_PIECES * MOST_BOARD_WORDS];
  memset(sets, 0, board->rules->piece_count * board->words * sizeof(Word));
  EACH_BIT (piece, numbering->pieces) {
    Vertex room[MAX_COPIES];
    VertexList copies = list_copies(&board->rules->fields[piece], state, room);
    for (guint i = 0; i < copies.count; i++) set_bit(sets + piece * board->words, copies.items[i]);
  }
  return ranks_find(own->ranks, sets, board->words);
}

void ranked_store_find(const MaterialTables *own, const State *state, gsize *row, gsize *column) {
  const Numbering *numbering = own->ranks->numbering;
  const Board *board = numbering->board;
  Spot spot = ranked_store_spot(own, state);
  Vertex vertex = board->column == NO_PIECE
                      ? VERTEX_OFF
                      : state->slots[board->rules->fields[board->column].slot];
  *row = spot.row;
  *column = vertex == VERTEX_OFF ? 0
            : spot.element       ? numbering->group->images[spot.element][vertex]
                                 : vertex;
}

static gboolean lookup(const Store *store, const State *state, gint64 left G_GNUC_UNUSED,
                       Depths *depths) {
  const RankedStore *self = (const RankedStore *)store;
  const Board *board = &self->board;
  guint32 number = board_find(board, state);
  if (number == NO_NUMBER) return FALSE;
  const MaterialTables *own = &self->all[number];
  gboolean is_over = own->ranks == NULL;
  gsize row = 0, column = 0;
  if (!is_over) ranked_store_find(own, state, &row, &column);
  *depths = NO_DEPTHS;
  for (guint goal = 0; goal < GOAL_COUNT && goal_exists(board->rules, goal); goal++)
    if (is_over ? goal_includes(board->rules, goal, own->material->result)
                : own->won[goal] && position_bit(board, own->won[goal], row, column))
      depths->of[goal] = depth_at(own->depths[goal], row * board_width(board) + column);
  return !own->legal || position_bit(board, own->legal, row, column);
}

typedef struct {
  const RankedStore *self;
  const MaterialTables *own;
  State state;
  StateVisitor visit;
  gpointer data;
} MaterialWalk;

static gboolean visit_if_legal(const State *state, gpointer data, GError **error) {
  const MaterialWalk *walk = data;
  gsize row, column;
  if (!walk->own->legal) return walk->visit(state, walk->data, error);
  ranked_store_find(walk->own, state, &row, &column);
  return !position_bit(&walk->self->board, walk->own->legal, row, column) ||
         walk->visit(state, walk->data, error);
}

gboolean ranked_store_describe(const RankedStore *self, const MaterialTables *own,
                               guint counts[MOST_BOARD_PIECES], State *state) {
  const Board *board = &self->board;
  for (guint piece = 0; piece < board->rules->piece_count; piece++)
    counts[piece] = material_count(board, own->material, piece);
  *state = material_state(board, own->material);
  return !self->store.is_complete ||
         !(material_pieces_off(board, own->material) & ~self->store.may_be_off);
}

static gboolean each_position(const RankedStore *self, const MaterialTables *own,
                              StateVisitor visit, gpointer data, GError **error) {
  guint counts[MOST_BOARD_PIECES];
  State state;
  return !ranked_store_describe(self, own, counts, &state) ||
         placement_each_with_counts(self->board.game, counts, &state, visit_if_legal,
                                    &(MaterialWalk){self, own, state, visit, data}, error);
}

static gboolean each_solved(const Store *store, StateVisitor visit, gpointer data, GError **error) {
  const RankedStore *self = (const RankedStore *)store;
  for (gsize i = 0; i < self->board.materials.count; i++)
    if (!each_position(self, &self->all[i], visit, data, error)) return FALSE;
  return TRUE;
}

/* The plies of its longest win, or -1 if it has none or is not counted. */
static gint64 longest_win(const RankedStore *self, const MaterialTables *own) {
  if (material_pieces_off(&self->board, own->material) & ~self->store.may_be_off ||
      !(own->reached[0] || own->reached[1]))
    return -1;
  return MAX(own->deepest[0], own->deepest[1]);
}

/* Visits the position at that row and column, and its images. */
static gboolean each_image(const MaterialWalk *walk, const Word *sets, Vertex column,
                           GError **error) {
  const Board *board = &walk->self->board;
  const BoardGroup *group = walk->self->numbering.group;
  for (guint element = 0; element < (group ? group->order : 1); element++) {
    State state = walk->state;
    for (guint piece = 0; piece < board->rules->piece_count; piece++) {
      const Field *field = &board->rules->fields[piece];
      if ((int)piece == board->column && material_count(board, walk->own->material, piece))
        add_copy(field, &state, group ? group->images[element][column] : column);
      EACH_MEMBER (vertex, sets + piece * board->words, board->words)
        add_copy(field, &state, group ? group->images[element][vertex] : vertex);
    }
    if (!walk->visit(&state, walk->data, error)) return FALSE;
  }
  return TRUE;
}

/* Visits at least the positions that are won for the goal at that depth, which is not 0. */
static gboolean each_at_depth(const MaterialWalk *walk, guint goal, guint32 depth, GError **error) {
  const MaterialTables *own = walk->own;
  const Board *board = &walk->self->board;
  g_autofree Word *sets = g_new0(Word, board->rules->piece_count * board->words);
  Cursor cursor = {.ranks = own->ranks};
  gsize width = board_width(board);
  const guint8 *first = own->depths[goal][0],
               *end = first + (gsize)table_depth_bytes(board, own->ranks);
  for (const guint8 *at = first; (at = memchr(at, (int)(depth % 256), end - at)); at++) {
    gsize row = (at - first) / width, column = (at - first) % width;
    if (depth_at(own->depths[goal], at - first) != depth ||
        !position_bit(board, own->won[goal], row, column))
      continue;
    cursor_enter_run(&cursor, row, sets, board->words);
    cursor_seek(&cursor, row, sets, board->words);
    if (!each_image(walk, sets, column, error)) return FALSE;
  }
  return TRUE;
}

static gboolean each_deepest(const Store *store, StateVisitor visit, gpointer data,
                             GError **error) {
  const RankedStore *self = (const RankedStore *)store;
  const MaterialTables *end = self->all + self->board.materials.count;
  gint64 longest = 0;
  for (const MaterialTables *own = self->all; own < end; own++)
    longest = MAX(longest, longest_win(self, own));
  for (const MaterialTables *own = self->all; own < end; own++) {
    if (longest_win(self, own) != longest) continue;
    if (!longest && !each_position(self, own, visit, data, error)) return FALSE;
    MaterialWalk walk = {self, own, material_state(&self->board, own->material), visit, data};
    for (guint player = 0; longest && player < 2; player++)
      if (own->deepest[player] == longest && !each_at_depth(&walk, player, longest, error))
        return FALSE;
  }
  return TRUE;
}

static void clear(Store *store) {
  RankedStore *self = (RankedStore *)store;
  for (gsize i = 0; self->all && i < self->board.materials.count; i++) {
    region_clear(&self->all[i].work);
    region_clear(&self->all[i].kept);
  }
  board_clear(&self->board);
}

RankedStore *ranked_store_new(const PursuitGame *game, const char *what) {
  static const StoreKind kind = {
      DEPTH_STORE,    .lookup = lookup,    .each_solved = each_solved, .each_deepest = each_deepest,
      .clear = clear, .rows = &ranked_rows};
  RankedStore *self = g_new0(RankedStore, 1);
  self->store = (Store){.kind = &kind, .memory = region_for(game->context, what)};
  return self;
}

/* Counts the ways to fill the vertices one by one, for every number of copies of each piece. */
typedef struct {
  const Board *board;
  gsize strides[MOST_BOARD_PIECES + 1];
  guint64 *before, *after; /* by those numbers, in mixed radix */
} PlacementCount;

/* Adds `ways` for each set of pieces that can share the vertex, beyond those that are on it. */
static void fill_vertex(const PlacementCount *count, FieldSet may_join, gsize counts,
                        guint64 ways) {
  const Board *board = count->board;
  EACH_BIT (piece, may_join) {
    if (counts % count->strides[piece + 1] / count->strides[piece] ==
        board->rules->fields[piece].copies)
      continue;
    gsize more = counts + count->strides[piece];
    if (__builtin_add_overflow(count->after[more], ways, &count->after[more]))
      count->after[more] = G_MAXUINT64;
    fill_vertex(count, may_join & ~lowest_bits(piece + 1) & ~board->excludes[piece], more, ways);
  }
}

gboolean ranked_store_count(RankedStore *self, GError **error) {
  const Board *board = &self->board;
  guint pieces = board->rules->piece_count;
  g_auto(Region) scratch = region_like(&self->store.memory);
  PlacementCount count = {board, {1}, NULL, NULL};
  double size = 1;
  for (guint piece = 0; piece < pieces; piece++)
    count.strides[piece + 1] = (gsize)MIN(size *= board->rules->fields[piece].copies + 1, 0x1p62);
  if (!(count.before = region_new(&scratch, guint64, 2 * size, error))) return FALSE;
  count.after = count.before + (gsize)size;
  count.after[0] = 1;
  for (Vertex v = 0; v < board->n; v++) {
    FieldSet allowed = 0;
    for (guint piece = 0; piece < pieces; piece++)
      allowed |= (FieldSet)!has_bit(board->forbidden + piece * board->words, v) << piece;
    memcpy(count.before, count.after, (gsize)size * sizeof *count.before);
    for (gsize counts = 0; counts < (gsize)size; counts++) {
      if (count.before[counts]) fill_vertex(&count, allowed, counts, count.before[counts]);
      if (!context_check_at(board->game->context, counts, error)) return FALSE;
    }
  }
  for (MaterialTables *own = self->all; own < self->all + board->materials.count; own++) {
    gsize counts = 0;
    for (guint piece = 0; piece < pieces; piece++)
      counts += material_count(board, own->material, piece) * count.strides[piece];
    own->positions = count.after[counts];
  }
  return TRUE;
}

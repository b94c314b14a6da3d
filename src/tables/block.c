/* A leaf's scratch begins with the columns in which it holds whatever the row. After that:
 *
 * - NEAR has a word for each vertex, with the columns in which it holds if a row's copy in `slots`
 *   stands there; and then the same for `others`.
 * - TABLE remembers its answers for some of the values that the rows' slots have had. */
#include "tables/block.h"

typedef struct {
  guint64 key;
  Word asked, holds;
} Remembered;

#define REMEMBERED_BITS 8

gsize block_node_words(const Predicate *node, guint32 n) {
  if (node->kind == PREDICATE_NEAR) return 1 + 2 * ((gsize)n + 1);
  if (node->kind == PREDICATE_TABLE)
    return 1 + (sizeof(Remembered) / sizeof(Word) << REMEMBERED_BITS);
  return node->kind == PREDICATE_IN;
}

/* Whether the node compares two of these slots. */
static gboolean compares_within(const Predicate *near, SlotSet slots) {
  return near->slots & slots && near->others & slots &&
         count_bits((near->slots | near->others) & slots) > 1;
}

gboolean block_needs_game(const Tables *tables, SlotSet column_slots) {
  for (const Predicate *node = tables->nodes; node < tables->nodes + tables->node_count; node++)
    if (node->kind == PREDICATE_NEAR && node->distance &&
        (compares_within(node, column_slots) || compares_within(node, ~column_slots)))
      return TRUE;
  return tables_have(tables, PREDICATE_TABLE);
}

static gboolean are_near(Block *block, const Predicate *near, guint32 from, guint32 to) {
  guint32 n = block->tables->n;
  return from < n && to < n && !block->error &&
         vertices_are_near(block->game, from, to, near->distance, &block->error);
}

/* Sets by_vertex[v] to the columns in which one of `slots` is within the distance, along these
 * edges, of v. */
static void mark_near(Block *block, SlotSet slots, guint32 distance, Adjacency along,
                      Word *by_vertex) {
  guint32 n = block->tables->n;
  memset(by_vertex, 0, n * sizeof(Word));
  EACH_BIT (slot, slots & block->column_slots) {
    for (guint c = 0; c < block->columns; c++) by_vertex[block->at[slot][c]] |= bit_of(c);
    if (!distance) continue;
    Flood flood = flood_start(block->scratch + block->tables->scratch_words, n, block->at[slot],
                              block->columns);
    for (guint32 steps = 0; steps < distance && flood_advance(&flood, along, NULL, NULL);) steps++;
    for (Vertex v = 0; v < n; v++) by_vertex[v] |= flood.seen[v];
  }
  by_vertex[n] = 0;
}

static void prepare_near(Block *block, const Predicate *near, Word *scratch) {
  const PursuitGraph *graph = block->game->graph;
  SlotSet columns = block->column_slots;
  EACH_BIT (i, near->slots & columns)
    EACH_BIT (j, near->others & columns & ~bit_of(i))
      for (guint c = 0; c < block->columns; c++)
        scratch[0] |= (Word)are_near(block, near, block->at[i][c], block->at[j][c]) << c;
  if (near->slots & ~columns && near->others & columns)
    mark_near(block, near->others, near->distance, graph->into, scratch + 1);
  if (near->others & ~columns && near->slots & columns)
    mark_near(block, near->slots, near->distance, graph->out, scratch + 2 + graph->n);
}

void block_prepare_columns(Block *block) {
  const Tables *tables = block->tables;
  for (const Predicate *node = tables->nodes; node < tables->nodes + tables->node_count; node++) {
    Word *scratch = block->scratch + node->scratch;
    if (node->kind == PREDICATE_IN) {
      scratch[0] = 0;
      EACH_BIT (slot, node->slots & block->column_slots)
        for (guint c = 0; c < block->columns; c++)
          scratch[0] |= (Word)has_bit(node->set, block->at[slot][c]) << c;
    } else if (node->kind == PREDICATE_NEAR) {
      scratch[0] = 0;
      prepare_near(block, node, scratch);
    } else if (node->kind == PREDICATE_TABLE) {
      memset(scratch, 0, block_node_words(node, tables->n) * sizeof(Word));
    }
  }
}

static void judge_in(const Block *block, const Predicate *in, Word *restrict holds) {
  Word columns = block->scratch[in->scratch];
  EACH_ROW (r, block) holds[r] = columns;
  EACH_BIT (slot, in->slots & ~block->column_slots) {
    const guint32 *at = block->at[slot];
    guint32 only = in->only;
    if (only != PURSUIT_NO_VERTEX) /* this loop is vectorised */
      EACH_ROW (r, block) holds[r] |= (Word)(gint64) - (gint32)(at[r] == only);
    else
      EACH_ROW (r, block) holds[r] |= all_if(has_bit(in->set, at[r]));
  }
}

static void add_by_vertex(const Block *block, SlotSet slots, const Word *by_vertex,
                          Word *restrict holds) {
  EACH_BIT (slot, slots) {
    const guint32 *at = block->at[slot];
    EACH_ROW (r, block) holds[r] |= by_vertex[at[r]];
  }
}

static void judge_near(Block *block, const Predicate *near, Word *restrict holds) {
  const Word *scratch = block->scratch + near->scratch;
  SlotSet rows = ~block->column_slots;
  guint32 n = block->tables->n;
  EACH_ROW (r, block) holds[r] = scratch[0];
  if (near->others & ~rows) add_by_vertex(block, near->slots & rows, scratch + 1, holds);
  if (near->slots & ~rows) add_by_vertex(block, near->others & rows, scratch + 2 + n, holds);
  EACH_BIT (i, near->slots & rows) {
    /* Meeting is mutual, so within one team each pair is compared once. */
    Word skipped = !near->distance && near->slots == near->others ? lowest_bits(i + 1) : bit_of(i);
    EACH_BIT (j, near->others & rows & ~skipped) {
      const guint32 *from = block->at[i], *to = block->at[j];
      if (near->distance)
        EACH_ROW (r, block) holds[r] |= all_if(are_near(block, near, from[r], to[r]));
      else
        EACH_ROW (r, block) holds[r] |= all_if((from[r] == to[r]) & (to[r] != n));
    }
  }
}

static void fill_state(const Block *block, SlotSet slots, guint row, guint column, State *state) {
  const Tables *tables = block->tables;
  EACH_BIT (slot, slots) {
    guint32 value = block->at[slot][block->column_slots >> slot & 1 ? column : row];
    state->slots[slot] = value == tables->n && tables->piece_slots >> slot & 1 ? VERTEX_OFF : value;
  }
  EACH_BIT (piece, tables->teams) {
    const Field *team = &tables->rules->fields[piece];
    if (slots >> team->slot & 1) sort_copies(&state->slots[team->slot], team->width);
  }
}

State block_state(const Block *block, guint row, guint column) {
  State state = {{0}, 0};
  fill_state(block, lowest_bits(block->tables->rules->slot_count), row, column, &state);
  return state;
}

/* The answers for this row, which are those of any row that agrees with it in the node's slots. */
static Remembered *recall(const Block *block, const Predicate *node, guint row) {
  guint64 key = 0;
  const KeyFormat *format = &node->table->format;
  for (guint i = 0; i < format->count; i++)
    if (!(block->column_slots >> format->parts[i].slot & 1))
      key |= (guint64)block->at[format->parts[i].slot][row] << format->parts[i].shift;
  Remembered *all = (Remembered *)(block->scratch + node->scratch + 1);
  Remembered *entry = &all[key * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> (64 - REMEMBERED_BITS)];
  if (entry->key != key || format->words > 1) *entry = (Remembered){key, 0, 0};
  return entry;
}

static void judge_table(Block *block, const Predicate *node, const Word *care,
                        Word *restrict holds) {
  gboolean by_column = (node->slots & block->column_slots) != 0;
  State state = {{0}, 0};
  EACH_ROW (r, block) {
    holds[r] = 0;
    if (!care[r]) continue;
    Remembered *entry = recall(block, node, r);
    for (Word left; (left = care[r] & ~entry->asked) && !block->error;) {
      guint column = __builtin_ctzll(left);
      Word answered = by_column ? bit_of(column) : ALL_BITS;
      fill_state(block, node->slots, r, column, &state);
      entry->asked |= answered;
      if (truth_table_holds(node->table, block->game, &state, &block->error))
        entry->holds |= answered;
    }
    holds[r] = entry->holds;
  }
}

typedef struct {
  Block *block;
  guint turn;
  const Word *movable;
} Occasion;

static void judge(const Occasion *occasion, const Predicate *node, const Word *care, Word *holds);

/* Finds where some part gives the answer `sought`. Later parts are not asked about those positions,
 * just as when one position is judged. */
static void seek(const Occasion *occasion, const Predicate *node, const Word *care, gboolean sought,
                 Word *restrict found) {
  const Block *block = occasion->block;
  Word unsettled[WORD_BITS], answer[WORD_BITS] = {0};
  gboolean asks = tables_have(block->tables, PREDICATE_TABLE);
  EACH_ROW (r, block) found[r] = 0;
  EACH_PART (part, node) {
    if (asks)
      EACH_ROW (r, block) unsettled[r] = care[r] & ~found[r];
    judge(occasion, part, asks ? unsettled : care, answer);
    EACH_ROW (r, block) found[r] |= answer[r] ^ all_if(!sought);
  }
}

/* Only the bits in `care` are worked out; the others mean nothing. */
static void judge(const Occasion *occasion, const Predicate *node, const Word *care, Word *holds) {
  Block *block = occasion->block;
  Word now = all_if(node->turns >> occasion->turn & 1);
  switch (node->kind) {
  case PREDICATE_ANY:
  case PREDICATE_ALL:
    seek(occasion, node, care, node->kind == PREDICATE_ANY, holds);
    break;
  case PREDICATE_IN:
    judge_in(block, node, holds);
    break;
  case PREDICATE_NEAR:
    judge_near(block, node, holds);
    break;
  case PREDICATE_TURN:
    EACH_ROW (r, block) holds[r] = now;
    break;
  case PREDICATE_STUCK:
    EACH_ROW (r, block) holds[r] = occasion->movable ? now & ~occasion->movable[r] : 0;
    break;
  case PREDICATE_TABLE:
    judge_table(block, node, care, holds);
    break;
  }
  if (node->negated != (node->kind == PREDICATE_ALL))
    EACH_ROW (r, block) holds[r] = ~holds[r];
}

/* A quick test that rules out a plain leaf in most blocks of a large game. */
static gboolean may_hold(const Block *block, const Predicate *node) {
  SlotSet rows = (node->slots | node->others) & ~block->column_slots;
  gboolean is_in = node->kind == PREDICATE_IN && node->only != PURSUIT_NO_VERTEX;
  if ((!is_in && node->kind != PREDICATE_NEAR) || rows & (rows - 1)) return TRUE;
  const Word *scratch = block->scratch + node->scratch;
  if (scratch[0] || !rows) return scratch[0] != 0;
  const guint32 *at = block->at[__builtin_ctz(rows)];
  if (is_in) {
    guint32 only = node->only, any = 0;
    EACH_ROW (r, block) any |= at[r] == only;
    return any != 0;
  }
  if (node->slots & node->others) return TRUE;
  const Word *by_vertex = scratch + 1 + (node->slots & rows ? 0 : block->tables->n + 1);
  Word any = 0;
  EACH_ROW (r, block) any |= by_vertex[at[r]];
  return any != 0;
}

void block_find_legal(Block *block, Word *legal) {
  Word columns = lowest_bits(block->columns), illegal[WORD_BITS];
  EACH_ROW (r, block) legal[r] = columns;
  EACH_PART (part, block->tables->illegal) {
    if (!may_hold(block, part)) continue;
    judge(&(Occasion){block, 0, NULL}, part, legal, illegal);
    EACH_ROW (r, block) legal[r] &= ~illegal[r];
  }
  for (gsize r = block->rows; r % 4; r++) legal[r] = 0;
}

void block_judge(Block *block, guint turn, const Word *legal, const Word *movable,
                 Ruling *restrict ruling) {
  const Tables *tables = block->tables;
  ruling->winners = 0;
  EACH_ROW (r, block) {
    ruling->open[r] = legal[r];
    ruling->ended[0][r] = ruling->ended[1][r] = ruling->ended[PURSUIT_DRAW][r] = 0;
  }
  for (guint i = 0; i < tables->terminal_count; i++) {
    if (!may_hold(block, tables->terminals[i].holds)) continue;
    ruling->winners |= bit_of(tables->terminals[i].winner);
    Word holds[WORD_BITS], *ended = ruling->ended[tables->terminals[i].winner];
    judge(&(Occasion){block, turn, movable}, tables->terminals[i].holds, ruling->open, holds);
    EACH_ROW (r, block) {
      ended[r] |= holds[r] & ruling->open[r];
      ruling->open[r] &= ~holds[r];
    }
  }
}

void block_end_stuck(const Block *block, const TurnRule *rule, const Word *movable,
                     Ruling *restrict ruling) {
  if (rule->if_stuck == GAME_GOES_ON) return;
  Word *ended = ruling->ended[rule->if_stuck];
  ruling->winners |= bit_of(rule->if_stuck);
  EACH_ROW (r, block) {
    ended[r] |= ruling->open[r] & ~movable[r];
    ruling->open[r] &= movable[r];
  }
}

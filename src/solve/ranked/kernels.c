/* The passes over one material's rows. A position that is won has its moves unmade, which marks
 * those before it. Where the loser moves, a marked position then makes its own moves to see whether
 * one still escapes, so no position needs a counter (Thompson, "Retrograde analysis of certain
 * endgames", 1986). */
#if HAS_TEAM
#include "solve/ranked/team/moves.h"
#else
#include "solve/ranked/moves.h"
#endif

/* The pass of the row in hand, whose `columns` it fills. */
ALWAYS_INLINE RowMove make_pass(const Hand *hand, Word *columns) {
  EACH_ROW_WORD (word) columns[word] = row_word(hand, hand->own->passes, row_in_hand(hand), word);
  return (RowMove){{.row = row_in_hand(hand)}, columns, PURSUIT_NO_VERTEX, PURSUIT_NO_VERTEX};
}

/* Drops from `left` the columns from which a move along the route reaches the aim, and tells
 * whether any remain. For `shares`, see joint_reach(). */
static gboolean reach(Hand *hand, const Route *route, const Aim *aim, gboolean shares, Word *left) {
  if (route->moves) return reach_by_moves(hand, route, aim, shares, left);
  Columns columns;
  if (__atomic_load_n(&hand->own->has_passes, __ATOMIC_RELAXED))
    strike_reached(hand, route->other, *aim, make_pass(hand, columns), left);
  return any_column(hand, left);
}

static const Word *find_stuck(Hand *hand) {
  const MaterialTables *own = hand->own;
  if (hand->knows_stuck) return hand->stuck;
  hand->knows_stuck = TRUE;
  copy_columns(hand, hand->stuck, hand->legal);
  for (const Route *route = own->routes; route < own->routes + own->route_count; route++)
    if (route->moves && !reach(hand, route, &route->any, FALSE, hand->stuck)) break;
  return hand->stuck;
}

static void begin_task(Hand *hand, const RankedTask *task, guint worker) {
  const Board *board = task->board;
  const Material *material = task->own->material;
  memset(hand, 0, offsetof(Hand, sets) + board->rules->piece_count * board->words * sizeof(Word));
  hand->task = task;
  hand->board = board;
  hand->own = task->own;
  hand->material = material;
  hand->words = board->words;
  hand->has_column = board->column != NO_PIECE;
  hand->chooses =
      task->tables->turns[material->key.turn].player == goal_player(board->rules, task->goal);
  hand->cursor.ranks = task->own->ranks;
  hand->notes = task->notes + worker * task->notes_bytes;
  for (guint i = 0; i < task->own->route_count + task->own->source_count; i++)
    if (task->own->routes[i].sieve) notes_of(hand, &task->own->routes[i])->run = NO_RUN;
  hand->scratch = (Word *)(void *)(task->scratch + worker * task->scratch_bytes);
  if (HAS_TEAM) hand->team = team_sets_of(hand->cursor.ranks, 0);
}

static void end_task(Hand *hand, gsize unit) {
  if (hand->error) pool_fail(hand->task->pool, unit, hand->error);
}

ALWAYS_INLINE gsize first_row(const Hand *hand, gsize unit) {
  return MIN(unit << UNIT_SHIFT, ranks_count_rows(hand->cursor.ranks));
}

/* How many positions these columns of the row in hand stand for. */
ALWAYS_INLINE guint64 count_positions(const Hand *hand, const Word *columns) {
  const Ranks *ranks = hand->cursor.ranks;
  guint64 count = 0;
  EACH_ROW_WORD (word) count += count_bits(columns[word]);
  return WORDS == 1 && ranks->orbits
             ? count * ranks->orbits->sizes[hand->cursor.digits[ranks->numbering->order[0]]]
             : count;
}

static void find_legal(gpointer task, guint worker, gsize begin, gsize end) {
  Hand storage, *hand = &storage;
  begin_task(hand, task, worker);
  for (gsize row = first_row(hand, begin), last = first_row(hand, end); row < last; row++) {
    Columns legal, illegal;
    seek(hand, row);
    if (!find_allowed(hand, legal)) continue;
    judge(hand, hand->material->illegal, legal, illegal);
    EACH_ROW_WORD (word) legal[word] ^= illegal[word];
    row_flip(hand, hand->own->legal, row, legal);
  }
  end_task(hand, begin);
}

static void write_depth(const Hand *hand, gsize row, gsize column, guint32 depth) {
  guint8 *const *bytes = hand->own->depths[hand->task->goal];
  for (guint i = 0; i < DEPTH_BYTES && bytes[i]; i++)
    bytes[i][position_at(hand, row, column)] = depth >> 8 * i;
}

/* Narrows `open` to the columns that no exit lets escape. Of those, `soon` gets the ones that fall
 * due at once, and `dues` the ones that do so later. */
static void follow_exits(Hand *hand, Word *open, Word *soon, Dues *dues) {
  const MaterialTables *own = hand->own;
  const Route *exits = own->routes + own->inner_count, *end = own->routes + own->route_count;
  for (const Route *exit = exits; exit < end && !hand->chooses; exit++)
    if (exit->may_escape && !reach(hand, exit, &exit->escapes, FALSE, open)) return;
  Columns later;
  copy_columns(hand, later, open);
  for (const Route *exit = exits; exit < end && any_column(hand, later); exit++)
    if (!exit->other->depths[hand->task->goal][0] && exit->may_win)
      reach(hand, exit, &exit->wins, FALSE, later);
  dues->wanted = hand->chooses ? later : open;
  for (const Route *exit = exits; exit < end && any_column(hand, dues->wanted); exit++) {
    Columns passes;
    if (!exit->other->depths[hand->task->goal][0]) continue;
    if (exit->moves)
      note_route_dues(hand, exit, dues);
    else
      note_dues(hand, exit->other, make_pass(hand, passes), dues);
  }
  EACH_ROW_WORD (word) soon[word] = open[word] & ~later[word] & ~dues->has_due[word];
  dues->wanted = NULL;
}

/* Takes `ended` out of `open`, and adds it to `won` if that result is the goal's. */
ALWAYS_INLINE void end_with(const Hand *hand, int result, const Word *ended, Word *open,
                            Word *won) {
  Word counts = all_if(goal_includes(hand->board->rules, hand->task->goal, result));
  EACH_ROW_WORD (word) {
    won[word] |= ended[word] & open[word] & counts;
    open[word] &= ~ended[word];
  }
}

static void end_stuck(Hand *hand, Word *open, Word *won) {
  MaterialTables *own = hand->own;
  const TurnRule *rule = &hand->task->tables->turns[hand->material->key.turn];
  Columns stuck, passes;
  const Word *without_moves = find_stuck(hand);
  EACH_ROW_WORD (word) stuck[word] = open[word] & without_moves[word];
  if (!any_column(hand, stuck)) return;
  for (const Route *pass = own->routes; pass < own->routes + own->route_count; pass++) {
    if (pass->moves) continue;
    EACH_ROW_WORD (word)
      stuck[word] ^= passes[word] =
          stuck[word] & aim_word(hand, pass->any, row_in_hand(hand), word);
    row_flip(hand, own->passes, row_in_hand(hand), passes);
    __atomic_store_n(&own->has_passes, TRUE, __ATOMIC_RELAXED);
  }
  end_with(hand, turn_result_without_move(rule), stuck, open, won);
}

static void note_pieces_put_off(Hand *hand, const Word *open) {
  MaterialTables *own = hand->own;
  for (const Route *route = own->routes; route < own->routes + own->route_count; route++) {
    if (!(route->news & ~__atomic_load_n(&own->puts_off, __ATOMIC_RELAXED))) continue;
    Columns left;
    copy_columns(hand, left, open);
    reach(hand, route, &route->any, FALSE, left);
    if (memcmp(left, open, ROW_WORDS * sizeof(Word)) != 0)
      __atomic_or_fetch(&own->puts_off, route->news, __ATOMIC_RELAXED);
  }
}

/* What one task adds to the material's tables. */
typedef struct {
  guint64 positions, fresh_rows;
  guint32 latest_due;
  guint8 dues[256];
} Seeded;

static void seed_exits(Hand *hand, Word *open, Word *won, Seeded *seeded) {
  const RankedTask *task = hand->task;
  gsize row = row_in_hand(hand);
  Dues dues;
  Columns soon;
  EACH_ROW_WORD (word) soon[word] = dues.has_due[word] = 0;
  follow_exits(hand, open, soon, &dues);
  if (task->is_final) {
    EACH_COLUMN (column, soon) dues.plies[column] = 1, set_bit(dues.has_due, column);
  } else if (any_column(hand, soon)) {
    mark_next(hand, hand->own, row, soon);
    __atomic_store_n(&hand->own->has_next, TRUE, __ATOMIC_RELAXED);
  }
  Word row_dues = 0;
  EACH_COLUMN (column, dues.has_due) {
    guint32 due = dues.plies[column];
    write_depth(hand, row, column, due);
    if (due > task->deepest_wanted) continue;
    if (task->is_final) set_bit(won, column);
    seeded->latest_due = MAX(seeded->latest_due, due);
    seeded->dues[due % 256] = TRUE;
    row_dues |= bit_of(due);
  }
  if (HAS_TEAM) hand->own->row_dues[row] = row_dues;
}

ALWAYS_INLINE void seed_row(Hand *hand, gsize row, Seeded *seeded) {
  MaterialTables *own = hand->own;
  const Tables *tables = hand->task->tables;
  Columns open, won, ended;
  EACH_ROW_WORD (word) won[word] = 0, open[word] = hand->legal[word];
  hand->knows_stuck = FALSE;
  for (guint i = 0; i < tables->terminal_count && any_column(hand, open); i++) {
    if (formula_is(hand->material->terminals[i], FALSE)) continue;
    judge(hand, hand->material->terminals[i], open, ended);
    end_with(hand, (int)tables->terminals[i].winner, ended, open, won);
  }
  if (any_column(hand, open)) end_stuck(hand, open, won);
  if (any_column(hand, open)) {
    note_pieces_put_off(hand, open);
    if (own->route_count > own->inner_count) seed_exits(hand, open, won, seeded);
  }
  seeded->positions += count_positions(hand, hand->legal);
  row_flip(hand, own->safe, row, hand->legal);
  EACH_ROW_WORD (word) ended[word] = hand->legal[word] & ~open[word] & ~won[word];
  if (any_column(hand, ended)) {
    row_flip(hand, own->closed, row, ended);
    __atomic_store_n(&own->has_closed, TRUE, __ATOMIC_RELAXED);
  }
  if (!any_column(hand, won)) return;
  row_flip(hand, own->fresh, row, won);
  own->fresh_units[row >> UNIT_SHIFT] = TRUE;
  seeded->fresh_rows += ROW_WEIGHT;
}

static void seed(gpointer task, guint worker, gsize begin, gsize end) {
  Hand storage, *hand = &storage;
  begin_task(hand, task, worker);
  MaterialTables *own = hand->own;
  Seeded seeded = {0};
  for (gsize row = first_row(hand, begin), last = first_row(hand, end); row < last; row++) {
    if (own->legal) {
      EACH_ROW_WORD (word) hand->legal[word] = row_word(hand, own->legal, row, word);
      if (!any_column(hand, hand->legal)) continue;
    }
    seek(hand, row);
    if (own->legal || find_allowed(hand, hand->legal)) seed_row(hand, row, &seeded);
  }
  add_to(&own->positions, seeded.positions, TRUE);
  add_to(&own->fresh_rows, seeded.fresh_rows, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS(seeded.dues); i++)
    if (seeded.dues[i]) add_bits(&own->dues[i / WORD_BITS], bit_of(i), TRUE);
  for (guint32 known = 0; known < seeded.latest_due &&
                          !__atomic_compare_exchange_n(&own->latest_due, &known, seeded.latest_due,
                                                       FALSE, __ATOMIC_RELAXED, __ATOMIC_RELAXED);)
    continue;
  end_task(hand, begin);
}

/* Marks the positions from which the route, which leads here, reaches these columns. */
ALWAYS_INLINE void mark_sources(Hand *hand, const Route *route, gsize row, const Word *fresh) {
  const MoveSet *moves = route->moves;
  MaterialTables *source = route->other;
  Columns columns;
  hand->material = source->material;
  if (source->tries_all) return;
  if (source->tries_rows) {
    EACH_ROW_WORD (word) columns[word] = ALL_BITS;
    mark_next(hand, source, row, columns);
    return;
  }
  if (row_in_hand(hand) != row || !hand->cursor.run_length) seek(hand, row);
  if (!moves) {
    EACH_ROW_WORD (word)
      columns[word] =
          source->has_passes ? fresh[word] & row_word(hand, source->passes, row, word) : 0;
    if (any_column(hand, columns)) mark_next(hand, source, row, columns);
    return;
  }
  unmake_moves(hand, route, row, fresh);
}

/* The first row from `row` on that has a bit in the table, or else `last`, which ends its unit. */
ALWAYS_INLINE gsize find_row(const Hand *hand, const Word *table, gsize row, gsize last) {
  if (HAS_WIDE_ROWS) {
    while (row < last && !any_column(hand, table + row * ROW_WORDS)) row++;
    return row;
  }
  for (; row < last; row = (row | (WORD_BITS - 1)) + 1) {
    Word later = table[row / WORD_BITS] >> row % WORD_BITS;
    if (later) return row + __builtin_ctzll(later);
  }
  return last;
}

#define EACH_MARKED_ROW(row, table, unit)                                                          \
  for (gsize row##_last = first_row(hand, (unit) + 1),                                             \
             row = find_row(hand, table, first_row(hand, unit), row##_last);                       \
       row < row##_last; row = find_row(hand, table, row + 1, row##_last))

/* The first of the units from `unit` on that is marked, or else `end`. */
static gsize find_unit(const guint8 *units, gsize unit, gsize end) {
  const guint8 *found =
      unit < end && units[unit] ? units + unit : memchr(units + unit, TRUE, end - unit);
  return found ? (gsize)(found - units) : end;
}

static void push(gpointer data, guint worker, gsize begin, gsize end) {
  const RankedTask *task = data;
  Hand storage, *hand = &storage;
  begin_task(hand, task, worker);
  MaterialTables *own = hand->own;
  const Route *sources = own->routes + own->route_count;
  guint64 reached = 0;
  for (gsize unit = begin; (unit = find_unit(own->fresh_units, unit, end)) < end;
       own->fresh_units[unit++] = FALSE)
    EACH_MARKED_ROW (row, own->fresh, unit) {
      Columns fresh;
      EACH_ROW_WORD (word) fresh[word] = row_word(hand, own->fresh, row, word);
      row_flip(hand, own->fresh, row, fresh);
      row_flip(hand, own->safe, row, fresh);
      if (own->won[task->goal]) row_flip(hand, own->won[task->goal], row, fresh);
      if (own->keeps_depths && task->depth)
        EACH_COLUMN (column, fresh) write_depth(hand, row, column, task->depth);
      if (WORDS == 1) seek(hand, row); /* for its orbit */
      reached += count_positions(hand, fresh);
      for (guint i = 0; task->goes_deeper && i < own->source_count; i++)
        mark_sources(hand, &sources[i], row, fresh);
    }
  add_to(&own->reached[task->goal], reached, TRUE);
  end_task(hand, begin);
}

static void mark_due_by_words(const Hand *hand, gsize row) {
  MaterialTables *own = hand->own;
  guint8 depth = hand->task->depth;
  for (gsize word = row * ROW_WORDS; word < (row + 1) * ROW_WORDS; word++)
    own->next[word] |= depths_above(hand, word, depth - 1) & ~depths_above(hand, word, depth);
  own->next_units[row] = TRUE;
}

static void mark_due(gpointer data, guint worker, gsize begin, gsize end) {
  const RankedTask *task = data;
  Hand storage, *hand = &storage;
  begin_task(hand, task, worker);
  if (has_byte_depths(hand)) {
    for (gsize row = begin; row < end; row++)
      if (hand->own->row_dues[row] & bit_of(task->depth)) mark_due_by_words(hand, row);
    return;
  }
  guint8 *const *bytes = hand->own->depths[task->goal];
  gsize width = position_at(hand, 1, 0);
  const guint8 *at = bytes[0] + first_row(hand, begin) * width,
               *last = bytes[0] + first_row(hand, end) * width;
  for (; (at = memchr(at, (int)(task->depth % 256), last - at)); at++) {
    gsize position = at - bytes[0], row = HAS_WIDE_ROWS ? position / width : position;
    if (depth_at(bytes, position) != task->depth) continue;
    set_bit(hand->own->next,
            HAS_WIDE_ROWS ? row * ROW_WORDS * WORD_BITS + (position - row * width) : row);
    hand->own->next_units[row >> UNIT_SHIFT] = TRUE;
  }
}

/* Narrows the marked columns of a row to those that are won. A chooser needs no check, unless a
 * joint move marked it. */
ALWAYS_INLINE void check_row(Hand *hand, gsize row, Word *marked) {
  const MaterialTables *own = hand->own;
  guint8 *const *dues = own->depths[hand->task->goal];
  gboolean may_wait = !hand->chooses && dues[0] && own->route_count > own->inner_count;
  if (may_wait && has_byte_depths(hand)) {
    EACH_ROW_WORD (word)
      marked[word] &= ~depths_above(hand, row * ROW_WORDS + word, hand->task->depth);
  } else if (may_wait) {
    EACH_COLUMN (column, marked)
      if (depth_at(dues, position_at(hand, row, column)) > hand->task->depth)
        marked[column / WORD_BITS] ^= bit_of(column);
  }
  Columns left;
  copy_columns(hand, left, marked);
  if (!any_column(hand, left)) return;
  seek(hand, row);
  gboolean shares = own->tries_all || follows_neighbour(hand);
  for (const Route *route = own->routes;
       route < own->routes + own->inner_count && any_column(hand, left); route++)
    reach(hand, route, hand->chooses ? &route->wins : &route->escapes, shares, left);
  EACH_ROW_WORD (word) marked[word] &= left[word] ^ all_if(hand->chooses);
}

static void settle(gpointer task, guint worker, gsize begin, gsize end) {
  Hand storage, *hand = &storage;
  begin_task(hand, task, worker);
  MaterialTables *own = hand->own;
  gsize unit_words = HAS_WIDE_ROWS ? ROW_WORDS << UNIT_SHIFT : ((gsize)1 << UNIT_SHIFT) / WORD_BITS;
  guint64 fresh_rows = 0;
  Word *next = own->next;
  const Word *safe = own->safe, *closed = own->has_closed ? own->closed : NULL;
  if (own->tries_all) memset(own->next_units + begin, TRUE, end - begin);
  for (gsize unit = begin; (unit = find_unit(own->next_units, unit, end)) < end; unit++) {
    Word any = 0, all = all_if(own->tries_all);
    for (gsize at = unit * unit_words; at < (unit + 1) * unit_words; at++)
      any |= next[at] = (next[at] | all) & safe[at] & ~(closed ? closed[at] : 0);
    guint64 rows_before = fresh_rows;
    if (any && hand->chooses && !is_joint(own)) {
      fresh_rows += ROW_WEIGHT; /* about */
    } else if (any) {
      EACH_MARKED_ROW (row, own->next, unit) {
        Columns marked, lost;
        EACH_ROW_WORD (word) lost[word] = marked[word] = row_word(hand, own->next, row, word);
        check_row(hand, row, marked);
        EACH_ROW_WORD (word) lost[word] ^= marked[word];
        row_flip(hand, own->next, row, lost);
        fresh_rows += any_column(hand, marked) * ROW_WEIGHT;
      }
    }
    own->next_units[unit] = fresh_rows > rows_before;
  }
  add_to(&own->fresh_rows, fresh_rows, TRUE);
  end_task(hand, begin);
}

const RankedKernels G_PASTE(ranked_, BOARD_SHAPE) = {find_legal, seed, push, mark_due, settle};

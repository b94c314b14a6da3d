/* Computes an attractor, the positions from which a player can force a goal, one ply at a time
 * (Zermelo, 1913; Berarducci and Intrigila, "On the cop number of a graph", 1993). Teams move in
 * stages, as in Petr, Portier and Versteegen, "A faster algorithm for Cops and Robbers", 2022.
 *
 * A row is a set of bits, and is looked at again only if a row that it leads to has just grown. */
#include "solve/attract/rows.h"

#define ROWS_A_TASK 256
#define ARCS_WORTH_THREADS 20000
#define SCRATCH_SETS 6
#define CACHE_LINE_WORDS 8

typedef struct {
  const Arena *arena;
  Tables *tables;
  guint player;
  RowDepths *depths;
  Region *kept;
  const Word *all; /* the set of every column */
  Word *won;       /* by row; for a stage, where the goal is forced after the rest of the turn */
  Word *fresh;     /* by row that is no stage: the positions of the depth in hand */
  guint8 *grew;    /* by row: at the last depth, or for a stage at this one */
  Word *scratch;   /* by worker */

  guint32 *by_tag, *tag_first; /* the rows in order of their tags, and where each tag's begin */
  const guint32 *sweeping;     /* the part of by_tag in hand */
  guint32 turns_grown;         /* bit t: some position of turn t grew at the last depth */
} RowAttractor;

static gsize scratch_words(const Arena *arena) {
  return SCRATCH_SETS * arena->words + CACHE_LINE_WORDS;
}

/* The columns from which the arc leads to a won node. Only the `wanted` ones mean anything. */
static const Word *won_after(const RowAttractor *attractor, guint32 arc, const Word *wanted,
                             Word *room) {
  const Arena *arena = attractor->arena;
  const Word *won = attractor->won + arena->targets.items[arc] * arena->words;
  if (!arena->paths.count || !arena->paths.items[arc]) return won;
  packed_path_pull(arena->shape.group, arena->paths.items[arc], won, wanted, room);
  return room;
}

static const Word *guard_of(const RowAttractor *attractor, guint32 arc) {
  const Arena *arena = attractor->arena;
  return arena->guards.count && arena->guards.items[arc] != GUARD_ALWAYS
             ? arena_guard(arena, arena->guards.items[arc])
             : attractor->all;
}

/* Keeps those of the `columns` in which some arc leads to a won node, if the goal's player is to
 * move, and otherwise those in which every arc does. */
static void follow_arcs(const RowAttractor *attractor, guint32 row, Word *columns, Word *scratch) {
  const Arena *arena = attractor->arena;
  gsize words = arena->words;
  gboolean chooses = arena->kinds.items[row].owner == attractor->player;
  Word *undecided = scratch; /* the mover has found no good arc in these so far */
  Word left = ALL_BITS;
  for (gsize word = 0; word < words; word++) undecided[word] = columns[word];
  for (guint32 arc = arena->first.items[row]; left && arc < arena->first.items[row + 1]; arc++) {
    if (chooses && !attractor->grew[arena->targets.items[arc]]) continue;
    const Word *won = won_after(attractor, arc, undecided, scratch + words);
    const Word *guard = guard_of(attractor, arc);
    /* A good arc leads to a won node for the goal's player, and to any other for the opponent. */
    left = 0;
    for (gsize word = 0; word < words; word++)
      left |= undecided[word] &= ~((won[word] ^ all_if(!chooses)) & guard[word]);
  }
  for (gsize word = 0; word < words; word++) columns[word] &= undecided[word] ^ all_if(chooses);
}

/* The same where the column piece moves. For the opponent, it finds the columns that can reach a
 * node that is not won, and takes the complement. Where play goes on without a move, the player
 * passes. */
static void follow_column(const RowAttractor *attractor, guint32 row, Word *columns,
                          Word *scratch) {
  const Arena *arena = attractor->arena;
  const ColumnMoves *moves = &arena->column_moves;
  gsize words = arena->words;
  Word *sought = scratch, *found = sought + words, *movable = found + words,
       *rest = movable + words;
  Word flip = all_if(arena->kinds.items[row].owner != attractor->player);
  guint32 arc = arena->first.items[row];
  const Word *by_pass = won_after(attractor, arc, NULL, NULL);
  for (gsize word = 0; word < words; word++) sought[word] = by_pass[word] ^ flip;
  while (++arc < arena->first.items[row + 1]) {
    const Word *capture = guard_of(attractor, arc), *won = won_after(attractor, arc, capture, rest);
    for (gsize word = 0; word < words; word++)
      sought[word] = (sought[word] & ~capture[word]) | ((won[word] ^ flip) & capture[word]);
  }

  State state = {{0}, 0};
  arena_row_state(arena, row, &state);
  column_reach(moves, arena->width, &state, sought, found, rest);
  gboolean may_pass = attractor->tables->plies[state.turn].if_stuck == GAME_GOES_ON;
  if (may_pass) column_reach(moves, arena->width, &state, attractor->all, movable, rest);
  for (gsize word = 0; word < words; word++) {
    Word passes = may_pass ? ~movable[word] : 0;
    columns[word] &= ((found[word] ^ flip) & ~passes) | (by_pass[word] & passes);
  }
}

static gboolean has_grown_target(const RowAttractor *attractor, guint32 row) {
  const Arena *arena = attractor->arena;
  gboolean any = FALSE;
  for (guint32 arc = arena->first.items[row]; arc < arena->first.items[row + 1]; arc++) {
    gsize target = arena->targets.items[arc];
    any |= attractor->grew[target];
    __builtin_prefetch(attractor->won + target * arena->words);
  }
  return any;
}

/* A stage takes no ply, so it grows at once. A position waits in `fresh` until the depth is done.
 */
static void sweep_rows(gpointer data, guint worker, gsize begin, gsize end) {
  const RowAttractor *attractor = data;
  const Arena *arena = attractor->arena;
  gsize words = arena->words;
  Word *columns = attractor->scratch + worker * scratch_words(arena);
  for (gsize i = begin; i < end; i++) {
    guint32 row = attractor->sweeping[i];
    RowKind kind = arena->kinds.items[row];
    const Word *open = kind.is_stage ? attractor->all : arena_set(arena, row, SET_OPEN);
    Word *won = attractor->won + row * words, any = 0, gained = 0;
    for (gsize word = 0; word < words; word++) any |= columns[word] = open[word] & ~won[word];
    if (any && has_grown_target(attractor, row)) {
      (kind.moves_column ? follow_column : follow_arcs)(attractor, row, columns, columns + words);
      Word *into = kind.is_stage ? won : attractor->fresh + row * words;
      for (gsize word = 0; word < words; word++) {
        into[word] |= columns[word];
        gained |= columns[word];
      }
    }
    if (kind.is_stage) attractor->grew[row] = gained != 0;
  }
}

static void sweep_turn(RowAttractor *attractor, guint turn) {
  const Arena *arena = attractor->arena;
  for (guint moved = arena->stage_count; moved-- > 0;) {
    const guint32 *first = &attractor->tag_first[arena_tag(arena, (Moment){turn, moved, 0})];
    attractor->sweeping = attractor->by_tag + first[0];
    pool_run(&attractor->tables->workers.pool, sweep_rows, attractor, first[1] - first[0],
             ROWS_A_TASK, arena->targets.count >= ARCS_WORTH_THREADS);
  }
}

static gboolean commit_row(RowAttractor *attractor, guint32 row, Word depth, GError **error) {
  const Arena *arena = attractor->arena;
  Word **depth_bits = attractor->depths->depth_bits;
  attractor->grew[row] = FALSE;
  for (gsize at = row * arena->words; at < (row + 1) * arena->words; at++) {
    if (!attractor->fresh[at]) continue;
    EACH_BIT (bit, depth) {
      if (!depth_bits[bit] &&
          !(depth_bits[bit] =
                region_new(attractor->kept, Word, arena->positions_end * arena->words, error)))
        return FALSE;
      depth_bits[bit][at] |= attractor->fresh[at];
    }
    attractor->won[at] |= attractor->fresh[at];
    attractor->fresh[at] = 0;
    attractor->grew[row] = TRUE;
  }
  return TRUE;
}

/* Moves `fresh` into `won`, and notes its depth. */
static gboolean commit_depth(RowAttractor *attractor, Word depth, GError **error) {
  attractor->turns_grown = 0;
  for (guint turn = 0; turn < attractor->tables->rules->turn_count; turn++)
    for (guint32 i = attractor->tag_first[turn]; i < attractor->tag_first[turn + 1]; i++) {
      if (!commit_row(attractor, attractor->by_tag[i], depth, error)) return FALSE;
      attractor->turns_grown |= (guint32)attractor->grew[attractor->by_tag[i]] << turn;
    }
  return TRUE;
}

/* Puts the goal's endings in `fresh`. Returns whether there are any. */
static gboolean find_endings(const RowAttractor *attractor, guint goal) {
  const Arena *arena = attractor->arena;
  Word any = 0;
  for (guint32 row = 0; row < arena->positions_end; row++)
    for (gsize word = 0; !arena->kinds.items[row].is_stage && word < arena->words; word++)
      any |= attractor->fresh[row * arena->words + word] =
          arena_set(arena, row, attractor->player)[word] &
          (all_if(goal == GOAL_ESCAPE) | ~arena_set(arena, row, 1 - attractor->player)[word]);
  return any != 0;
}

static gboolean sort_by_tag(RowAttractor *attractor, Region *memory, GError **error) {
  const Arena *arena = attractor->arena;
  guint32 tags = arena->game->rules->turn_count * arena->stage_count;
  guint32 *first = attractor->tag_first = region_new(memory, guint32, tags + 2, error);
  if (!first || !(attractor->by_tag = region_new(memory, guint32, arena->rows.count, error)))
    return FALSE;
  for (guint32 row = 0; row < arena->rows.count; row++) first[arena_row_tag(arena, row) + 2]++;
  for (guint32 tag = 0; tag < tags; tag++) first[tag + 2] += first[tag + 1];
  for (guint32 row = 0; row < arena->rows.count; row++)
    attractor->by_tag[first[arena_row_tag(arena, row) + 1]++] = row;
  return TRUE;
}

gboolean rows_attract(const Arena *arena, Tables *tables, guint goal, RowDepths *depths,
                      Region *kept, GError **error) {
  const Rules *rules = tables->rules;
  Pool *pool = &tables->workers.pool;
  gsize position_words = arena->positions_end * arena->words;
  g_auto(Region) memory = region_like(kept);
  RowAttractor attractor = {arena,  tables, goal_player(rules, goal),
                            depths, kept,   .all = arena_guard(arena, GUARD_ALWAYS)};
  if (!(attractor.fresh = region_new(&memory, Word, position_words + 1, error))) return FALSE;
  if (!find_endings(&attractor, goal)) return TRUE;
  if (!(attractor.won = region_new(&memory, Word, arena->rows.count * arena->words, error)) ||
      !(attractor.grew = region_new(&memory, guint8, arena->rows.count, error)) ||
      !(attractor.scratch = region_new(&memory, Word, pool->size * scratch_words(arena), error)) ||
      !sort_by_tag(&attractor, &memory, error) || !commit_depth(&attractor, 0, error))
    return FALSE;

  for (gint64 depth = 1; attractor.turns_grown && depth <= rules->limit; depth++) {
    context_progress(memory.context, "solving on orbits, ply by ply", (double)depth, 0);
    for (guint turn = 0; turn < rules->turn_count; turn++)
      if (attractor.turns_grown >> next_turn(rules, turn) & 1) sweep_turn(&attractor, turn);
    if (!pool_succeeded(pool, error) || !context_check(memory.context, error) ||
        !commit_depth(&attractor, depth, error))
      return FALSE;
  }
  depths->won = region_give(
      &memory, region_shrink(&memory, attractor.won, position_words * sizeof(Word)), kept);
  return TRUE;
}

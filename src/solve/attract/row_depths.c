/* Grows an attractor one ply at a time, so that each position gets its depth. Teams move in stages,
 * as in Petr, Portier and Versteegen, "A faster algorithm for Cops and Robbers", 2022. A row is
 * looked at again only if a row that it leads to has just grown. */
#include "solve/attract/row_depths.h"

#include "solve/attract/rows.h"

#define ROWS_A_TASK 256
#define ARCS_WORTH_THREADS 20000
#define CACHE_LINE_WORDS 8

typedef struct {
  /* A stage is won where the goal is forced after the rest of the turn. A row counts as grown if it
   * grew at the last depth, or for a stage at this one. */
  RowAttractor set;
  Pool *pool;
  RowDepths *depths;
  Region *kept;
  Word *fresh;   /* by row that is no stage: the positions of the depth in hand */
  Word *scratch; /* by worker */

  guint32 *by_tag, *tag_first; /* the rows in order of their tags, and where each tag's begin */
  const guint32 *sweeping;     /* the part of by_tag in hand */
  guint32 turns_grown;         /* bit t: some position of turn t grew at the last depth */
} DepthSearch;

static gsize scratch_words(const Arena *arena) {
  return rows_scratch_words(arena) + CACHE_LINE_WORDS;
}

static gboolean has_grown_target(const DepthSearch *search, guint32 row) {
  const Arena *arena = search->set.arena;
  gboolean any = FALSE;
  for (guint32 arc = arena->first.items[row]; arc < arena->first.items[row + 1]; arc++) {
    gsize target = arena->targets.items[arc];
    any |= search->set.grew[target];
    __builtin_prefetch(search->set.won + target * arena->words);
  }
  return any;
}

/* A stage takes no ply, so it grows at once. A position waits in `fresh` until the depth is done.
 */
static void sweep_rows(gpointer data, guint worker, gsize begin, gsize end) {
  const DepthSearch *search = data;
  const Arena *arena = search->set.arena;
  gsize words = arena->words;
  Word *columns = search->scratch + worker * scratch_words(arena);
  for (gsize i = begin; i < end; i++) {
    guint32 row = search->sweeping[i];
    RowKind kind = arena->kinds.items[row];
    const Word *open =
        kind.is_stage ? arena_guard(arena, GUARD_ALWAYS) : arena_set(arena, row, SET_OPEN);
    Word *won = search->set.won + row * words, any = 0, gained = 0;
    for (gsize word = 0; word < words; word++) any |= columns[word] = open[word] & ~won[word];
    if (any && has_grown_target(search, row)) {
      rows_narrow(&search->set, row, columns);
      Word *into = kind.is_stage ? won : search->fresh + row * words;
      for (gsize word = 0; word < words; word++) {
        into[word] |= columns[word];
        gained |= columns[word];
      }
    }
    if (kind.is_stage) search->set.grew[row] = gained != 0;
  }
}

static void sweep_turn(DepthSearch *search, guint turn) {
  const Arena *arena = search->set.arena;
  for (guint moved = arena->stage_count; moved-- > 0;) {
    const guint32 *first = &search->tag_first[arena_tag(arena, (Moment){turn, moved, 0})];
    search->sweeping = search->by_tag + first[0];
    pool_run(search->pool, sweep_rows, search, first[1] - first[0], ROWS_A_TASK,
             arena->targets.count >= ARCS_WORTH_THREADS);
  }
}

static gboolean commit_row(DepthSearch *search, guint32 row, Word depth, GError **error) {
  const Arena *arena = search->set.arena;
  Word **depth_bits = search->depths->depth_bits;
  search->set.grew[row] = FALSE;
  for (gsize at = row * arena->words; at < (row + 1) * arena->words; at++) {
    if (!search->fresh[at]) continue;
    EACH_BIT (bit, depth) {
      if (!depth_bits[bit] &&
          !(depth_bits[bit] =
                region_new(search->kept, Word, arena->positions_end * arena->words, error)))
        return FALSE;
      depth_bits[bit][at] |= search->fresh[at];
    }
    search->set.won[at] |= search->fresh[at];
    search->fresh[at] = 0;
    search->set.grew[row] = TRUE;
  }
  return TRUE;
}

/* Moves `fresh` into `won`, and notes its depth. */
static gboolean commit_depth(DepthSearch *search, Word depth, GError **error) {
  search->turns_grown = 0;
  for (guint turn = 0; turn < search->set.tables->rules->turn_count; turn++)
    for (guint32 i = search->tag_first[turn]; i < search->tag_first[turn + 1]; i++) {
      if (!commit_row(search, search->by_tag[i], depth, error)) return FALSE;
      search->turns_grown |= (guint32)search->set.grew[search->by_tag[i]] << turn;
    }
  return TRUE;
}

/* Puts the goal's endings in `fresh`. Returns whether there are any. */
static gboolean find_endings(const DepthSearch *search, guint goal) {
  guint player = goal_player(search->set.tables->rules, goal);
  const Arena *arena = search->set.arena;
  Word any = 0;
  for (guint32 row = 0; row < arena->positions_end; row++)
    for (gsize word = 0; !arena->kinds.items[row].is_stage && word < arena->words; word++)
      any |= search->fresh[row * arena->words + word] =
          arena_nodes_with(arena, row, word, player) |
          (goal == GOAL_ESCAPE ? arena_nodes_with(arena, row, word, PURSUIT_DRAW) : 0);
  return any != 0;
}

static gboolean sort_by_tag(DepthSearch *search, Region *memory, GError **error) {
  const Arena *arena = search->set.arena;
  guint32 tags = arena->game->rules->turn_count * arena->stage_count;
  guint32 *first = search->tag_first = region_new(memory, guint32, tags + 2, error);
  if (!first || !(search->by_tag = region_new(memory, guint32, arena->rows.count, error)))
    return FALSE;
  for (guint32 row = 0; row < arena->rows.count; row++) first[arena_row_tag(arena, row) + 2]++;
  for (guint32 tag = 0; tag < tags; tag++) first[tag + 2] += first[tag + 1];
  for (guint32 row = 0; row < arena->rows.count; row++)
    search->by_tag[first[arena_row_tag(arena, row) + 1]++] = row;
  return TRUE;
}

gboolean row_depths_find(const Arena *arena, Tables *tables, guint goal, RowDepths *depths,
                         Region *kept, GError **error) {
  const Rules *rules = tables->rules;
  Pool *pool = &tables->workers.pool;
  gsize position_words = arena->positions_end * arena->words;
  g_auto(Region) memory = region_like(kept);
  DepthSearch search = {
      {arena, tables, .choosers = bit_of(goal_player(rules, goal))}, pool, depths, .kept = kept};
  if (!(search.fresh = region_new(&memory, Word, position_words + 1, error))) return FALSE;
  if (!find_endings(&search, goal)) return TRUE;
  if (!(search.set.won = region_new(&memory, Word, arena->rows.count * arena->words, error)) ||
      !(search.set.grew = region_new(&memory, guint8, arena->rows.count, error)) ||
      !(search.scratch = region_new(&memory, Word, pool->size * scratch_words(arena), error)) ||
      !sort_by_tag(&search, &memory, error) || !commit_depth(&search, 0, error))
    return FALSE;

  for (gint64 depth = 1; search.turns_grown && depth <= rules->limit; depth++) {
    context_progress(memory.context, "solving on orbits, ply by ply", (double)depth, 0);
    for (guint turn = 0; turn < rules->turn_count; turn++)
      if (search.turns_grown >> next_turn(rules, turn) & 1) sweep_turn(&search, turn);
    if (!pool_succeeded(pool, error) || !context_check(memory.context, error) ||
        !commit_depth(&search, depth, error))
      return FALSE;
  }
  depths->won = region_give(
      &memory, region_shrink(&memory, search.set.won, position_words * sizeof(Word)), kept);
  return TRUE;
}

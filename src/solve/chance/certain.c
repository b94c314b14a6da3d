/* Almost-sure reachability, as a nested fixed point of attractors (de Alfaro, Henzinger and
 * Kupferman, "Concurrent reachability games", 1998). In each of them chance takes the attracting
 * player's side, so it gives the nodes from which that player has some chance to reach a set. */
#include "solve/chance/certain.h"

#include "solve/attract/rows.h"

typedef struct {
  RowAttractor set;
  Word *open; /* the nodes that may join it */
  RowWorklist *worklist;
  guint8 *certainty; /* by node */
} CertaintySearch;

/* Declares `row`, `word`, and `at`, which is the index of that word of that row in a set. */
#define EACH_SET_WORD(arena)                                                                       \
  for (gsize row = 0, at = 0; row < (arena)->rows.count; row++)                                    \
    for (gsize word = 0; word < (arena)->words; word++, at++)

static gboolean attract(CertaintySearch *search, guint player, GError **error) {
  search->set.choosers = bit_of(player) | bit_of(OWNER_CHANCE);
  return rows_attract(&search->set, search->open, search->worklist, error);
}

static void mark(CertaintySearch *search, gsize row, gsize word, Word nodes, guint8 certainty) {
  guint8 *marks = search->certainty + row * search->set.arena->width + word * WORD_BITS;
  EACH_BIT (bit, nodes) marks[bit] |= certainty;
}

static gboolean has_ending(const Arena *arena, guint player) {
  EACH_SET_WORD (arena)
    if (arena_nodes_with(arena, row, word, player)) return TRUE;
  return FALSE;
}

/* Drops the nodes from which the other player has some chance of reaching a dropped one, and then
 * those from which the player has no chance of a winning ending. What survives this repeatedly is
 * certain. The set holds nodes that are known to be lost, and afterwards those that are won. */
static gboolean find_forced_endings(CertaintySearch *search, guint player, GError **error) {
  const Arena *arena = search->set.arena;
  Word *open = search->open;
  Word *dropped = search->set.won, *hopeful = search->set.won; /* the set is each in turn */
  if (!has_ending(arena, player)) {
    memset(hopeful, 0, arena->rows.count * arena->words * sizeof(Word));
    return TRUE;
  }
  EACH_SET_WORD (arena) {
    open[at] = arena_nodes_with(arena, row, word, NODE_OPEN);
    dropped[at] |= ~open[at] & ~arena_nodes_with(arena, row, word, player);
  }
  for (guint round = 0;; round++) {
    if (!attract(search, 1 - player, error)) return FALSE;
    EACH_SET_WORD (arena) {
      open[at] &= ~dropped[at];
      hopeful[at] = arena_nodes_with(arena, row, word, player);
    }
    if (!attract(search, player, error)) return FALSE;
    Word hopeless = 0;
    EACH_SET_WORD (arena) hopeless |= open[at] & ~hopeful[at];
    if (!hopeless) break;
    EACH_SET_WORD (arena) dropped[at] = ~hopeful[at];
    context_progress(arena->game->context, "finding certain wins", round, 0);
  }
  EACH_SET_WORD (arena) mark(search, row, word, hopeful[at], CERTAIN_WIN(player) | CERTAIN_END);
  return TRUE;
}

/* The winner of endless play need only keep the other from any chance of another result. The set
 * holds that winner's forced endings. */
static gboolean find_safe_nodes(CertaintySearch *search, guint player, GError **error) {
  const Arena *arena = search->set.arena;
  Word *set = search->set.won, *open = search->open;
  EACH_SET_WORD (arena) {
    Word at_limit = arena_nodes_with(arena, row, word, NODE_AT_LIMIT);
    mark(search, row, word, at_limit, CERTAIN_WIN(player));
    open[at] = arena_nodes_with(arena, row, word, NODE_OPEN) & ~set[at];
    set[at] = ~(open[at] | set[at] | at_limit); /* now the other results */
  }
  if (!attract(search, 1 - player, error)) return FALSE;
  EACH_SET_WORD (arena) mark(search, row, word, open[at] & ~set[at], CERTAIN_WIN(player));
  return TRUE;
}

guint8 *certain_find(const Arena *arena, const Tables *tables, Region *kept, GError **error) {
  CertaintySearch search = {.set = {.arena = arena, .tables = tables}};
  g_auto(Region) scratch = region_like(kept);
  gsize rows = arena->rows.count;
  if (!(search.certainty = region_new(kept, guint8, rows * arena->width, error)) ||
      !(search.set.won = region_new(&scratch, Word, rows * arena->words, error)) ||
      !(search.open = region_new(&scratch, Word, rows * arena->words, error)) ||
      !(search.worklist = row_worklist_new(arena, &scratch, error)))
    return NULL;
  EACH_SET_WORD (arena)
    mark(&search, row, word,
         arena_columns(arena, word) & ~arena_nodes_with(arena, row, word, NODE_OPEN), CERTAIN_OVER);

  /* Each call starts from the set that the one before has left, as one player's certain wins are
   * the other's losses. So the winner of endless play goes last. */
  guint endless = tables->rules->endless, last = endless == PURSUIT_DRAW ? 1 : endless;
  return find_forced_endings(&search, 1 - last, error) &&
                 find_forced_endings(&search, last, error) &&
                 (endless == PURSUIT_DRAW || find_safe_nodes(&search, endless, error))
             ? search.certainty
             : NULL;
}

#include "solve/listing.h"

#include <pursuit/chance.h>

#include "solve/solution.h"
#include "tables/workers.h"

#define BLOCK 512 /* positions that a thread takes at a time */
#define BLOCKS_A_THREAD 8
#define LEAST_SHARED 20000 /* positions, so that a small game needs no copy of its rules */

typedef struct {
  State states[BLOCK];
  gsize count, written;
  GString *texts; /* of those that are written; each ends in a NUL */
} StateBlock;

/* What one thread writes with. */
typedef struct {
  PursuitSolution *solution;
  Region memory;
  Phrases *phrases;
  GString *text;
} Scribe;

typedef struct {
  PursuitSolution *solution;
  Lister lister;
  Scribe *scribes; /* by worker; each thread makes its own, so that their texts lie apart */
  guint visited;
  gboolean has_stopped;

  Workers workers;
  Region memory;
  StateBlock *blocks; /* NULL unless threads share the work */
  gsize block_count, full;
} Listing;

static const Scribe *scribe_of(const Listing *listing, guint worker) {
  Scribe *scribe = &listing->scribes[worker];
  if (scribe->solution) return scribe;
  scribe->solution = worker
                         ? solution_lend(listing->solution, workers_game(&listing->workers, worker))
                         : listing->solution;
  scribe->memory = region_like(&listing->memory);
  scribe->phrases = phrases_new(&scribe->memory);
  scribe->text = g_string_new(NULL);
  return scribe;
}

static void free_scribes(Listing *listing) {
  for (guint worker = 0; listing->scribes && worker < listing->workers.pool.size; worker++) {
    Scribe *scribe = &listing->scribes[worker];
    if (!scribe->solution) continue;
    if (worker) solution_end_loan(scribe->solution);
    region_clear(&scribe->memory);
    g_string_free(scribe->text, TRUE);
  }
  g_free(listing->scribes);
}

static gboolean write_state(const Listing *listing, const Scribe *scribe, const State *state,
                            GError **error) {
  PursuitGame *game = scribe->solution->game;
  PursuitPosition position = {.game = game, .state = *state}, after = {.game = game};
  Value value;
  gboolean has_move = FALSE;
  if (!solution_evaluate(scribe->solution, state, 0, &value, error) ||
      (!pursuit_position_is_random(&position) &&
       !solution_find_best(scribe->solution, &position, &value, &after, &has_move, error)))
    return FALSE;
  ListedPosition listed = {scribe->solution, scribe->phrases, &position, has_move ? &after : NULL,
                           value_to_public(game->rules, value, state->turn)};
  gboolean ok = listing->lister.write(&listed, scribe->text, listing->lister.data, error);
  g_free(position.unpacked);
  g_free(after.unpacked);
  return ok;
}

static gboolean pass_on(Listing *listing, const char *text) {
  return !(listing->has_stopped = !listing->lister.take(text, listing->lister.data));
}

static gboolean list_alone(Listing *listing, const State *state, GError **error) {
  const Scribe *scribe = scribe_of(listing, 0);
  g_string_truncate(scribe->text, 0);
  return write_state(listing, scribe, state, error) && pass_on(listing, scribe->text->str);
}

/* A block ends at its first failure. The calling thread tries the rest, and reports what fails. */
static void write_blocks(gpointer data, guint worker, gsize begin, gsize end) {
  const Listing *listing = data;
  const Scribe *scribe = scribe_of(listing, worker);
  for (StateBlock *block = listing->blocks + begin; block < listing->blocks + end; block++) {
    GString *text = g_string_truncate(scribe->text, 0);
    block->written = 0;
    while (block->written < block->count &&
           write_state(listing, scribe, &block->states[block->written], NULL)) {
      g_string_append_c(text, '\0');
      block->written++;
    }
    g_string_append_len(g_string_truncate(block->texts, 0), text->str, (gssize)text->len);
  }
}

static gboolean list_blocks(Listing *listing, gsize count, GError **error) {
  pool_run(&listing->workers.pool, write_blocks, listing, count, 1, TRUE);
  if (!pool_succeeded(&listing->workers.pool, error)) return FALSE;
  for (StateBlock *block = listing->blocks; block < listing->blocks + count; block++) {
    const char *text = block->texts->str;
    for (gsize i = 0; i < block->written; i++, text += strlen(text) + 1)
      if (!pass_on(listing, text)) return FALSE;
    for (gsize i = block->written; i < block->count; i++)
      if (!list_alone(listing, &block->states[i], error)) return FALSE;
    block->count = 0;
  }
  listing->full = 0;
  return TRUE;
}

/* Threads need a store that they may all read at once, and that has every position they ask about.
 * Where their memory is lacking, one thread does the work. */
static void try_sharing(Listing *listing) {
  const Store *store = listing->solution->store;
  if (store->kind->probe != store_probe_depths || !store->has_values ||
      !(store->is_complete || store->is_reachable_part) || store->positions < LEAST_SHARED ||
      !workers_copy_game(&listing->workers))
    return;
  gsize count = (gsize)listing->workers.pool.size * BLOCKS_A_THREAD;
  listing->blocks = region_new(&listing->memory, StateBlock, count, NULL);
  if (!listing->blocks) workers_drop_copies(&listing->workers);
  while (listing->blocks && listing->block_count < count)
    listing->blocks[listing->block_count++].texts = g_string_new(NULL);
}

static gboolean visit_state(const State *state, gpointer data, GError **error) {
  Listing *listing = data;
  if (!context_poll(listing->solution->game->context, &listing->visited, error)) return FALSE;
  if (!listing->scribes) {
    try_sharing(listing);
    listing->scribes = g_new0(Scribe, listing->workers.pool.size);
  }
  if (!listing->blocks) return list_alone(listing, state, error);
  StateBlock *block = &listing->blocks[listing->full];
  block->states[block->count++] = *state;
  return block->count < BLOCK || ++listing->full < listing->block_count ||
         list_blocks(listing, listing->full, error);
}

gboolean solution_list(PursuitSolution *solution, Lister lister, GError **error) {
  Listing listing = {solution, lister,
                     .memory = region_for(solution->game->context, "the list of positions")};
  workers_init(&listing.workers, solution->game);
  gboolean ok = solution_each_counted(solution, visit_state, &listing, error) &&
                (!listing.blocks || list_blocks(&listing, listing.full + 1, error));
  free_scribes(&listing);
  workers_clear(&listing.workers);
  for (gsize i = 0; i < listing.block_count; i++) g_string_free(listing.blocks[i].texts, TRUE);
  region_clear(&listing.memory);
  return ok || listing.has_stopped;
}

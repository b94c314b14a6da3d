#include "tables/product/masks.h"

#include "base/memory.h"
#include "tables/guards.h"

#define MASKS_A_TASK 32768

gboolean conditions_add(Conditions *conditions, gsize edge, const Successor *successor,
                        Region *memory, GError **error) {
  if (!successor->literal_count) return TRUE;
  if (!list_reserve(&conditions->ends, edge + 1 - conditions->ends.count, memory, error) ||
      !list_reserve(&conditions->literals, successor->literal_count, memory, error))
    return FALSE;
  while (conditions->ends.count < edge) list_push(&conditions->ends, conditions->literals.count);
  for (guint i = 0; i < successor->literal_count; i++)
    list_push(&conditions->literals, successor->literals[i]);
  list_push(&conditions->ends, conditions->literals.count);
  return TRUE;
}

/* A worker's scratch has room for a flood, and then for each step its guards, if it watches a
 * piece, and the columns in which each vertex is blocked. */
typedef struct {
  RowEdges *edges;
  const Conditions *conditions;
  const Space *space;
  guint side;
  const Tables *tables;
  Step *const *steps;
  Word used_steps;
  guint32 *matched[MAX_STEPS]; /* of a fixed step that watches */
  Word *by_place[MAX_STEPS];   /* of any other that does */
  gsize guards_at[MAX_STEPS], blocked_at[MAX_STEPS], scratch_words;
  Word *scratch;
} Masking;

static void find_step_masks(const Masking *job, guint number, const Block *block, Word *scratch) {
  const Step *step = job->steps[number];
  const Tables *tables = job->tables;
  if (step->watched != NO_PIECE) {
    const guint32 *places = block->at[tables->rules->fields[step->watched].slot];
    Word *guards = scratch + job->guards_at[number];
    if (step_is_fixed(step))
      guards_of_chase(step, tables->game->graph, job->matched[number], scratch, places,
                      block->columns, guards);
    else
      guards_of_entries(step, tables->game, job->by_place[number], places, block->columns, guards);
  }
  Word *blocked = memset(scratch + job->blocked_at[number], 0, (tables->n + 1) * sizeof(Word));
  EACH_BIT (slot, tables_slots(tables, step->blockers) & block->column_slots)
    for (guint c = 0; c < block->columns; c++) blocked[block->at[slot][c]] |= bit_of(c);
}

static inline Word literal_columns(const Masking *job, const Word *scratch, Literal literal) {
  gsize guards = job->guards_at[literal.step];
  Word open = guards ? scratch[guards + literal.arc] : ALL_BITS;
  if (literal.onto != PURSUIT_NO_VERTEX)
    open &= ~scratch[job->blocked_at[literal.step] + literal.onto];
  return open ^ all_if(literal.negated);
}

static void mask_strips(gpointer data, guint worker, gsize begin, gsize end) {
  const Masking *job = data;
  const Conditions *conditions = job->conditions;
  Word *scratch = job->scratch + worker * job->scratch_words;
  for (gsize strip = begin; strip < end; strip++) {
    Block block = {.tables = job->tables};
    space_show_columns(job->space, job->side, deal_item(job->tables->game->context->deal, strip),
                       &block);
    EACH_BIT (step, job->used_steps) find_step_masks(job, step, &block, scratch);
    Word *restrict masks = job->edges->masks + strip * job->edges->count;
    gsize edge = 0;
    for (gsize i = 0, listed = conditions->ends.count; edge < listed; edge++) {
      Word mask = ALL_BITS;
      for (; i < conditions->ends.items[edge]; i++)
        mask &= literal_columns(job, scratch, conditions->literals.items[i]);
      masks[edge] = mask;
    }
    memset(masks + edge, 0xff, (job->edges->count - edge) * sizeof(Word));
  }
}

static gboolean lay_out_scratch(Masking *job, Region *memory, GError **error) {
  const PursuitGraph *graph = job->tables->game->graph;
  job->scratch_words = flood_words(graph->n);
  for (gsize i = 0; i < job->conditions->literals.count; i++)
    job->used_steps |= bit_of(job->conditions->literals.items[i].step);
  EACH_BIT (i, job->used_steps) {
    const Step *step = job->steps[i];
    job->blocked_at[i] = job->scratch_words;
    job->scratch_words += graph->n + 1;
    if (step->watched == NO_PIECE) continue;
    job->guards_at[i] = job->scratch_words;
    job->scratch_words += step_arc_count(step, graph->n) + 1;
    if (!step_is_fixed(step)) {
      if (!(job->by_place[i] = guards_by_place(step, job->tables->game, memory, error)))
        return FALSE;
      continue;
    }
    if (!(job->matched[i] = region_new(memory, guint32, graph->into.first[graph->n], error)))
      return FALSE;
    guards_match_edges(step, graph, job->matched[i]);
  }
  job->scratch =
      region_new(memory, Word, job->scratch_words * job->tables->workers.pool.size, error);
  return job->scratch != NULL;
}

gboolean masks_build(RowEdges *edges, const Conditions *conditions, const Space *space, guint side,
                     Tables *tables, Step *const *steps, Region *memory, GError **error) {
  if (!conditions->ends.count) return TRUE;
  gsize strips = deal_share(tables->game->context->deal, space_tiles(space, 1 - side));
  double bytes = (double)strips * (double)edges->count * sizeof(Word);
  if (!(edges->masks = region_table(memory, bytes, error))) return FALSE;
  Pool *pool = &tables->workers.pool;
  table_claim_pages(edges->masks, (gsize)bytes, pool);

  Masking job = {edges, conditions, space, side, tables, steps, .used_steps = 0};
  g_auto(Region) scratch = region_like(memory);
  if (!lay_out_scratch(&job, &scratch, error)) return FALSE;
  pool_run(pool, mask_strips, &job, strips, MASKS_A_TASK / edges->count + 1, TRUE);
  return pool_succeeded(pool, error);
}

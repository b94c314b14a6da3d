/* The driver: it picks a method, and gets the memory for a run. */
#include "solve/tile/tile.h"

#include <zlib.h>

#include "base/memory.h"
#include "solve/tile/frontier/frontier.h"
#include "solve/tile/sweep/sweep.h"

#define ROWS_LISTED_QUICKLY 4e6
#define QUESTIONS_ASKED_QUICKLY 3e5

static guint32 add_text(guint32 sum, const char *text) {
  return crc32_z(sum, (const Bytef *)text, strlen(text) + 1);
}

#define add_array(sum, items, count) crc32_z(sum, (const Bytef *)(items), (count) * sizeof *(items))

/* Peers load their files apart, and a mix of two games would give a wrong answer. */
static Word checksum_of(const PursuitGame *game, const Problem *problem) {
  const PursuitGraph *graph = game->graph;
  gsize arcs = graph->out.first[graph->n];
  guint32 sum = add_array(add_array(0, graph->out.first, graph->n), graph->out.next, arcs);
  const EdgeLabels *labels = &graph->edge_labels;
  if (labels->first) sum = add_array(sum, labels->first, arcs);
  for (gsize i = 0; labels->first && i < labels->first[arcs]; i++)
    sum = add_text(sum, labels->text[i]);
  const char *text;
  for (guint i = 0; pursuit_ruleset_file(pursuit_game_ruleset(game), i, &text); i++)
    sum = add_text(sum, text);
  for (guint i = 0; (text = pursuit_game_param(game, i)); i++) sum = add_text(sum, text);
  return (Word)sum << 32 | (problem->root != NULL) << 1 | problem->keeps_depths;
}

/* Lays the run out in its memory, of which `slab` is at first a small block. */
static gboolean make_room(TileRun *run, const Problem *problem, Slab slab, GError **error) {
  run_lay_out(run, problem, &slab);
  gboolean keeps_depths = problem->keeps_depths || !run->opening.followed;
  double planes = keeps_depths ? planes_least_bytes(&run->layout) : 0;
  if (!tables_afford(run->tables, table_footprint(slab.bytes) + planes, TILE_SOLVER, error))
    return FALSE;
  if (slab.bytes <= SMALL_SLAB) {
    memset(slab.memory, 0, (gsize)slab.bytes);
    return TRUE;
  }
  slab = (Slab){region_table(&run->memory, slab.bytes, error), slab.bytes, 0};
  if (!slab.memory) return FALSE;
  table_claim_pages(slab.memory, (gsize)slab.capacity, run->workers > 1 ? run->pool : NULL);
  run_lay_out(run, problem, &slab);
  return TRUE;
}

/* The method has set its own members, and the run's down to `may_stick`. NULL without an error if
 * it gave up. */
static Store *solve(TileRun *run, const Problem *problem, GError **error) {
  run_init(run, problem);
  _Alignas(CACHE_LINE) char small_block[SMALL_SLAB];
  Store *store = NULL;
  if (make_room(run, problem, (Slab){small_block, SMALL_SLAB, 0}, error) &&
      (!run->peers ||
       peers_meet(run->peers, checksum_of(run->tables->game, problem), NULL, 0, error))) {
    run_begin(run, problem->keeps_depths || !run->opening.followed);
    store = run_finish(run, error);
  }
  region_clear(&run->memory);
  return store;
}

/* An estimate ends as soon as the tables are known to fit. Where the moves are quickly listed, it
 * goes on to the whole layout, which also has those and the peers' mail. */
static gboolean build_product(Product *product, Tables *tables, const ProductTerms *terms,
                              GError **error) {
  if (!tables->only_estimates) return product_build(product, tables, terms, error);
  ProductEstimate size = product_estimate(tables);
  gboolean is_quick =
      size.rows <= ROWS_LISTED_QUICKLY && size.questions <= QUESTIONS_ASKED_QUICKLY &&
      count_bits(tables_slots(tables, lowest_bits(tables->rules->piece_count))) <= 2;
  GError *verdict = NULL;
  product_build(product, tables, terms, &verdict);
  if (is_quick && verdict->code == PURSUIT_ERROR_CANCELLED) {
    product_clear(product);
    tables->only_estimates = FALSE;
    gboolean is_built = product_build(product, tables, terms, NULL);
    tables->only_estimates = TRUE;
    if (is_built) {
      g_error_free(verdict);
      g_clear_error(&tables->least_refusal);
      return TRUE;
    }
  }
  g_propagate_error(error, verdict);
  return FALSE;
}

static Store *solve_by_frontier(Tables *tables, const Problem *problem, GError **error) {
  /* Each turn has its open positions and an attractor for each track; one more table is spare. */
  double bits = 1 + goal_has_ending(tables, 0, 0) + goal_has_ending(tables, 0, 1) +
                1.0 / tables->rules->turn_count;
  /* How many values play gives the variables is not known beforehand. */
  ProductTerms terms = {tables->only_estimates ? NULL : problem->root, problem->keeps_depths,
                        problem->effort, bits / 8, TILE_SOLVER};
  Product product;
  Store *store = NULL;
  if (build_product(&product, tables, &terms, error)) {
    g_autofree Frontier *frontier = g_new0(Frontier, 1);
    frontier_init(frontier, tables, &product);
    store = solve(&frontier->run, problem, error);
  }
  product_clear(&product);
  return store;
}

static Store *solve_by_sweeps(Tables *tables, const SweepPlan *plan, const Problem *problem,
                              gboolean may_abandon, GError **error) {
  Sweeper sweeper;
  return sweeper_init(&sweeper, tables, plan, may_abandon, error)
             ? solve(&sweeper.run, problem, error)
             : NULL;
}

gboolean tile_can_sweep(const Tables *tables) {
  SweepPlan plan;
  return sweep_plan_make(&plan, tables);
}

Store *tile_solve(Tables *tables, const Problem *problem, GError **error) {
  SweepPlan plan;
  if (!sweep_plan_make(&plan, tables) || plan.is_pair)
    return solve_by_frontier(tables, problem, error);

  /* Only solving a game shows that it is long. Then its frontier may still not fit, and least
   * of all with peers, each of which would list every joint move. */
  GError *failure = NULL;
  gboolean may_abandon = plan.splits && !tables->game->context->peers;
  Store *store = solve_by_sweeps(tables, &plan, problem, may_abandon, &failure);
  if (!store && !failure) {
    store = solve_by_frontier(tables, problem, &failure);
    if (g_error_matches(failure, PURSUIT_ERROR, PURSUIT_ERROR_LIMIT)) {
      g_clear_error(&failure);
      store = solve_by_sweeps(tables, &plan, problem, FALSE, &failure);
    }
  }
  if (failure) g_propagate_error(error, failure);
  return store;
}

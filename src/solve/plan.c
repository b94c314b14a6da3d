/* The tile solver and the explicit solver's ranks pay a little for every position, reachable or
 * not. Exploring pays far more for each, but only for those that play can reach. Which is cheaper
 * cannot always be known beforehand, so in doubtful cases each is tried with a limit on its work.
 */
#include "solve/plan.h"

#include "group/board_group.h"
#include <math.h>

#include "arena/arena.h"
#include "base/error.h"
#include "game/survey.h"
#include "solve/attract/attract.h"
#include "solve/chance/chance.h"
#include "solve/hidden/hidden.h"
#include "solve/ranked/ranked.h"
#include "solve/rival.h"
#include "solve/symmetry.h"
#include "solve/tile/tile.h"
#include "tables/board/board.h"
#include "tables/product/product.h"

/* In a game of chance, narrow rows gain nothing, and in wide ones too many columns may be out of
 * play's reach. */
#define MOST_CHANCE_COLUMNS 4096

/* With fewer columns than this, most bits of each word would be wasted, which matters only if there
 * are many rows. */
#define FEW_COLUMNS 8
#define FEW_ROWS 65536
#define LONG_ROW 1024 /* the same, for a game of one piece, whose table is one row */

/* Limits on the work of a trial: the table rows that a game with a few variables needs, and the
 * positions that are worth exploring. */
#define ROWS_AN_EDGE 16
#define LEAST_ROWS 512
#define LEAST_TRIAL 1024
#define LAST_TRIAL (1u << 19)
/* A trial explores one position for so many questions to Lua, or positions, of the whole tables. */
#define QUESTIONS_PER_EXPLORED 16
#define WATCHED_PER_EXPLORED 256 /* positions, where each needs a question to Lua */
#define TILED_PER_EXPLORED 8192
#define RANKED_PER_EXPLORED 256 /* rows */

#define SLOW_QUESTIONS 100000 /* to functions that see pieces */

#define FITS_TILES "every move fits a table"
#define FITS_PATTERNS "every move is a pattern on the board"
#define NEEDS_INTERPRETER                                                                          \
  "the rules have `illegal`, a team that changes itself, or one with too many copies"
#define FEW_REACHABLE "few positions are reachable"
#define FEW_NEEDED "few positions prove the start's value"
#define WAS_ASKED "it was asked for"
#define HAS_COSTS "moves have costs"
#define HAS_CHANCE "the rules have P.random or P.scatter"

typedef struct {
  Tables *tables;
  const Problem *problem;
  SolverChoice choice;
  GError *error;         /* of the latest attempt */
  gboolean has_symmetry; /* the ranks have used some */
  Rival rival;
} SolverChooser;

/* Without variables, tables of every position cost little more than those from one root, and answer
 * every later query. A trial's effort bounds a product only if some piece stands still. */
static gboolean whole_costs_little(const Tables *tables, Solver *solver, const Problem *problem) {
  const Rules *rules = tables->rules;
  Word still = lowest_bits(rules->piece_count) & ~tables_moving_pieces(tables);
  return solver != explored_solve && rules->field_count == rules->piece_count &&
         (problem->effort == ANY_EFFORT || (solver == tile_solve && !still));
}

static Store *attempt(SolverChooser *chooser, Solver *solver, double effort, const char *reason) {
  Problem problem = *chooser->problem;
  problem.effort = effort < (double)problem.effort ? (gsize)effort : problem.effort;
  problem.lost_goals = chooser->rival.lost_goals;
  chooser->choice.solver = solver == tile_solve ? PURSUIT_SOLVER_TILE : PURSUIT_SOLVER_EXPLICIT;
  chooser->choice.reason = solver == tile_solve ? FITS_TILES : reason;
  chooser->tables->gave_up = FALSE;
  g_clear_error(&chooser->error);
  if (problem.is_to_save && problem.root && whole_costs_little(chooser->tables, solver, &problem)) {
    Problem whole = problem;
    whole.root = NULL;
    Store *store = solver(chooser->tables, &whole, &chooser->error);
    const PursuitContext *context = chooser->tables->game->context;
    if (store || context->peers || !context_check(context, NULL)) return store;
    g_clear_error(&chooser->error);
  }
  return solver(chooser->tables, &problem, &chooser->error);
}

static void set_own_reason(SolverChoice *choice, char *reason) {
  g_free(choice->own_reason);
  choice->reason = choice->own_reason = reason;
}

/* Takes over `reason`. It also tells whoever watches the progress which line to blame. */
static Store *explore_because(SolverChooser *chooser, char *reason) {
  g_autofree char *activity = g_strdup_printf("exploring, since %s", reason);
  const char *usual = chooser->tables->activity;
  chooser->tables->activity = activity;
  set_own_reason(&chooser->choice, reason);
  Store *store = attempt(chooser, explored_solve, G_MAXDOUBLE, reason);
  chooser->tables->activity = usual;
  return store;
}

/* The tables failed. They may be too large, or have met an error in a row that play never reaches.
 * Exploring shows which errors are real. */
static Store *explore_instead(SolverChooser *chooser, double effort) {
  if (chooser->error->code == PURSUIT_ERROR_CANCELLED ||
      !context_check(chooser->tables->game->context, NULL))
    return NULL;
  g_autoptr(GError) first = g_steal_pointer(&chooser->error);
  gboolean was_mistake = first->code == PURSUIT_ERROR_INPUT;
  Store *store = attempt(chooser, explored_solve, effort,
                         was_mistake ? "a function of the ruleset fails where play never goes"
                                     : FEW_REACHABLE ", and tables of all would not fit");
  if (!store && chooser->error->code == PURSUIT_ERROR_LIMIT &&
      context_check(chooser->tables->game->context, NULL) &&
      (was_mistake || chooser->tables->gave_up || !chooser->problem->root)) {
    g_error_free(chooser->error);
    chooser->error = g_steal_pointer(&first);
  }
  return store;
}

static gboolean is_settled(const SolverChooser *chooser, const Store *store) {
  return store || !chooser->tables->gave_up;
}

/* Makes the three trials of docs/method.md in turn. */
static Store *solve_by_trials(SolverChooser *chooser, const ProductEstimate *estimate) {
  const Tables *tables = chooser->tables;
  Store *store = NULL;
  if (chooser->problem->root) {
    double placements = tables_count_values(tables, lowest_bits(tables->rules->piece_count));
    double trial = placements / (estimate->watches ? WATCHED_PER_EXPLORED : TILED_PER_EXPLORED);
    if (trial >= LEAST_TRIAL &&
        is_settled(chooser,
                   store = attempt(chooser, explored_solve, MIN(trial, LAST_TRIAL), FEW_REACHABLE)))
      return store;

    double rows = ROWS_AN_EDGE * ((double)tables->n + tables->game->graph->out.first[tables->n]);
    if (is_settled(chooser, store = attempt(chooser, tile_solve, LEAST_ROWS + rows, NULL)))
      return store ? store : explore_instead(chooser, G_MAXDOUBLE);
    trial = estimate->questions / QUESTIONS_PER_EXPLORED;
    if (is_settled(chooser, store = attempt(chooser, explored_solve, trial, FEW_REACHABLE)))
      return store;
  }
  store = attempt(chooser, tile_solve, G_MAXDOUBLE, NULL);
  return store ? store : explore_instead(chooser, G_MAXDOUBLE);
}

/* Sets `suits` unless the moves turn out not to be patterns, and another method must be tried. */
static Store *solve_by_ranks(SolverChooser *chooser, gboolean *suits) {
  Tables *tables = chooser->tables;
  double rows =
      placement_least_positions(tables->game) / (board_column(tables) == NO_PIECE ? 1 : tables->n);
  double trial = MIN(rows / RANKED_PER_EXPLORED, LAST_TRIAL);
  Store *store = NULL;
  *suits = TRUE;
  if (chooser->problem->root && trial >= LEAST_TRIAL &&
      is_settled(chooser, store = attempt(chooser, explored_solve, trial, FEW_REACHABLE)))
    return store;
  if ((store = attempt(chooser, ranked_solve, G_MAXDOUBLE, FITS_PATTERNS))) {
    chooser->has_symmetry = store->board_group != NULL;
    if (chooser->has_symmetry)
      set_own_reason(&chooser->choice, g_strdup_printf(FITS_PATTERNS ", which has %u symmetries",
                                                       store->board_group->order));
    return store;
  }
  /* It counts the positions once it has the patterns. */
  *suits = chooser->error->code != PURSUIT_ERROR_LIMIT || tables->positions > 0 ||
           !context_check(tables->game->context, NULL);
  return *suits ? explore_instead(chooser, G_MAXDOUBLE) : NULL;
}

static Store *solve_explicitly(SolverChooser *chooser) {
  gboolean suits = board_suits(chooser->tables);
  Store *store = suits ? solve_by_ranks(chooser, &suits) : NULL;
  if (!suits) store = attempt(chooser, explored_solve, G_MAXDOUBLE, NULL);
  if (!chooser->has_symmetry) chooser->choice.reason = WAS_ASKED;
  return store;
}

/* Whether moves look at more of the board than a product can mask. */
static gboolean looks_at_board(const Tables *tables) {
  return tables->needs_interpreter ||
         ((tables->is_guarded || tables->has_attacks) && count_bits(tables->piece_slots) > 2);
}

/* A product is the faster where each player has a team and leaves the other's alone. */
static gboolean prefers_ranks(const Tables *tables) {
  if (!board_suits(tables)) return FALSE;
  if (tables->needs_interpreter || (looks_at_board(tables) && tables->has_attacks)) return TRUE;
  ProductEstimate estimate = product_estimate(tables);
  if (board_column(tables) == NO_PIECE)
    return estimate.obstacle && (looks_at_board(tables) || estimate.rows > FEW_ROWS);
  if (looks_at_board(tables)) return TRUE;
  return estimate.rows > FEW_ROWS &&
         (tables->teams || (estimate.columns < FEW_COLUMNS && !tile_can_sweep(tables)));
}

static Store *solve_freely(SolverChooser *chooser) {
  const Tables *tables = chooser->tables;
  if (tables->has_costs) return attempt(chooser, explored_solve, G_MAXDOUBLE, HAS_COSTS);
  if (tables->rules->sets || !tables->rules->piece_count)
    return attempt(chooser, explored_solve, G_MAXDOUBLE,
                   tables->rules->sets ? "the game has a set" : "the game has no piece");
  if (!rival_try(&chooser->rival, RIVAL_BEFORE_TABLES, &chooser->error)) return NULL;
  gboolean suits = prefers_ranks(tables);
  Store *ranked = suits ? solve_by_ranks(chooser, &suits) : NULL;
  if (suits) return ranked;
  if (tables->needs_interpreter)
    return attempt(chooser, explored_solve, G_MAXDOUBLE, NEEDS_INTERPRETER);
  if (tables->rules->slot_count == 1 && tables->n > LONG_ROW)
    return attempt(chooser, explored_solve, G_MAXDOUBLE,
                   "one piece alone has too few positions to fill tables");
  if (tile_can_sweep(tables)) {
    Store *store = attempt(chooser, tile_solve, G_MAXDOUBLE, NULL);
    return store || !chooser->problem->root ? store : explore_instead(chooser, LAST_TRIAL);
  }

  ProductEstimate estimate = product_estimate(tables);
  if (estimate.columns >= FEW_COLUMNS || estimate.rows <= FEW_ROWS)
    return solve_by_trials(chooser, &estimate);
  const Step *step = estimate.obstacle;
  return explore_because(
      chooser,
      step ? g_strdup_printf("%s: %s is tied to the other player's pieces", step->where, step->name)
           : g_strdup("one player has too few positions of its own to fill tables"));
}

/* Tries `wide` with a column piece, unless there is none. A game may turn out not to fit one, and
 * `narrow` then solves it without. */
static Store *solve_on_arena(Tables *tables, const Problem *problem, int column, Solver *wide,
                             Solver *narrow, GError **error) {
  const Rules *rules = tables->rules;
  if (column == NO_PIECE || tables->game->context->solver == PURSUIT_SOLVER_EXPLICIT)
    return narrow(tables, problem, error);
  Problem in_columns = *problem;
  in_columns.column = column;
  /* Without variables, solving every orbit costs little more, and answers later queries too. */
  if (problem->group && rules->field_count == rules->piece_count) in_columns.root = NULL;
  FieldSet may_be_off = tables->may_be_off;
  g_autoptr(GError) failure = NULL;
  Store *store = wide(tables, &in_columns, &failure);
  if (store) return store;
  tables->may_be_off = may_be_off;
  /* Columns cover positions that play never reaches. With chance they also take much memory. */
  if (failure->code == PURSUIT_ERROR_INPUT || (rules->has_chance && problem->root))
    return narrow(tables, problem, error);
  g_propagate_error(error, g_steal_pointer(&failure));
  return NULL;
}

static Store *solve_with_chance(SolverChooser *chooser) {
  Tables *tables = chooser->tables;
  gboolean suits_columns = !tables->has_costs && tables->n >= FEW_COLUMNS &&
                           tables->n <= MOST_CHANCE_COLUMNS && tables->rules->piece_count > 1;
  int column = suits_columns ? column_choose(tables, chooser->problem->root, TRUE) : NO_PIECE;
  chooser->choice = (SolverChoice){PURSUIT_SOLVER_CHANCE, HAS_CHANCE, NULL};
  return solve_on_arena(tables, chooser->problem, column, chance_solve, chance_solve,
                        &chooser->error);
}

static gboolean refuse_solver(const PursuitGame *game, const char *because, GError **error) {
  PursuitSolver wish = game->context->solver;
  if (game->context->peers)
    return fail_with(error, PURSUIT_ERROR_USAGE,
                     "%s, so engine-mpi cannot run this game; use engine", because);
  return fail_with(error, PURSUIT_ERROR_USAGE, "%s, so the %s solver cannot run this game", because,
                   wish == PURSUIT_SOLVER_TILE     ? "tile"
                   : wish == PURSUIT_SOLVER_SEARCH ? "search"
                                                   : "explicit");
}

static Store *solve_plainly(SolverChooser *chooser, GError **error) {
  PursuitSolver wish = chooser->tables->game->context->solver;
  if (wish == PURSUIT_SOLVER_TILE && chooser->tables->needs_interpreter) {
    refuse_solver(chooser->tables->game, NEEDS_INTERPRETER, error);
    return NULL;
  }
  Store *store = chooser->tables->rules->has_chance ? solve_with_chance(chooser)
                 : wish == PURSUIT_SOLVER_TILE     ? attempt(chooser, tile_solve, G_MAXDOUBLE, NULL)
                 : wish == PURSUIT_SOLVER_EXPLICIT ? solve_explicitly(chooser)
                                                   : solve_freely(chooser);
  if (!store) g_propagate_error(error, g_steal_pointer(&chooser->error));
  return store;
}

/* NULL without an error if no group suits the wish, and `obstacle` is then as for
 * symmetry_search(). */
static Store *solve_on_orbits(SolverChooser *chooser, SymmetryWish wish, char **obstacle,
                              GError **error) {
  Tables *tables = chooser->tables;
  Problem problem = *chooser->problem;
  int column = symmetry_column(tables, problem.root);
  g_autoptr(SymmetryGroup) group = problem.group =
      symmetry_search(tables, problem.root, column, wish, obstacle, error);
  if (!group) return NULL;
  Store *store = tables->rules->has_chance
                     ? chance_solve(tables, &problem, error)
                     : solve_on_arena(tables, &problem, column, rows_solve, explored_solve, error);
  group->budget = INFINITY; /* queries may need more stabilisers */
  if (!store) return NULL;
  chooser->choice.solver =
      tables->rules->has_chance ? PURSUIT_SOLVER_CHANCE : PURSUIT_SOLVER_SYMMETRY;
  set_own_reason(&chooser->choice, symmetry_describe(group));
  return store;
}

/* Whether another method might still succeed. */
static gboolean is_too_large(const SolverChooser *chooser, const GError *failure) {
  return failure->code == PURSUIT_ERROR_LIMIT &&
         context_check(chooser->tables->game->context, NULL);
}

/* Its ranks find their own symmetries, where those of its tables would take too long to check. */
static gboolean is_board_game(const Tables *tables) {
  return looks_at_board(tables) && board_suits(tables);
}

/* Uses symmetry if that should be faster, or if the game is too large without. */
static Store *solve_cheapest(SolverChooser *chooser, GError **error) {
  if (!rival_try(&chooser->rival, RIVAL_IF_SIFTED, error)) return NULL;
  g_autoptr(GError) on_orbits = NULL;
  g_autoptr(GError) plain = NULL;
  Store *store = is_board_game(chooser->tables)
                     ? NULL
                     : solve_on_orbits(chooser, SYMMETRY_IF_FASTER, NULL, &on_orbits);
  if (!store && (!on_orbits || is_too_large(chooser, on_orbits)))
    store = solve_plainly(chooser, &plain);
  if (plain && is_too_large(chooser, plain) && !on_orbits)
    store = solve_on_orbits(chooser, SYMMETRY_IF_NEEDED, NULL, &on_orbits);
  gboolean blames_plain = !on_orbits || (plain && !is_too_large(chooser, plain));
  if (!store)
    g_propagate_error(error, blames_plain ? g_steal_pointer(&plain) : g_steal_pointer(&on_orbits));
  return store;
}

/* For the solvers that search, whose stores may have a group. */
static void name_solver(SolverChoice *choice, PursuitSolver solver, const Store *store,
                        const char *reason) {
  choice->solver = solver;
  g_autofree char *symmetries = store->group ? symmetry_describe(store->group) : NULL;
  set_own_reason(choice, g_strjoin(", and ", reason, symmetries, NULL));
}

static Store *solve_by_search(SolverChooser *chooser, GError **error) {
  SearchStore *search = rival_new_search(chooser->tables->game, error);
  g_autoptr(Store) store = search ? &search->store : NULL;
  if (!search || !search_store_solve(search, error)) return NULL;
  name_solver(&chooser->choice, PURSUIT_SOLVER_SEARCH, store, WAS_ASKED);
  return g_steal_pointer(&store);
}

static Store *solve_tables(SolverChooser *chooser, GError **error) {
  const PursuitContext *context = chooser->tables->game->context;
  if (context->solver == PURSUIT_SOLVER_SEARCH) return solve_by_search(chooser, error);
  if (context->symmetry == PURSUIT_SYMMETRY_AUTO && context->solver == PURSUIT_SOLVER_AUTO)
    return solve_cheapest(chooser, error);
  if (context->symmetry != PURSUIT_SYMMETRY_ON) return solve_plainly(chooser, error);
  g_autofree char *obstacle = is_board_game(chooser->tables) && chooser->tables->n <= WORD_BITS
                                  ? g_strdup("none was found that its method can use")
                                  : NULL;
  Store *store = obstacle ? NULL : solve_on_orbits(chooser, SYMMETRY_IF_ANY, &obstacle, error);
  if (obstacle && (store = solve_plainly(chooser, error)) && !chooser->has_symmetry)
    set_own_reason(&chooser->choice, g_strdup_printf("%s; symmetry was not used: %s",
                                                     chooser->choice.reason, obstacle));
  return store;
}

/* Refuses the settings that cannot go with the game, or with each other. */
static gboolean check_request(const PursuitGame *game, const State *root, GError **error) {
  const Rules *rules = game->rules;
  gboolean wants_tile = game->context->solver == PURSUIT_SOLVER_TILE;
  gboolean wants_symmetry = game->context->symmetry == PURSUIT_SYMMETRY_ON;
  if (rules->hidden) {
    g_autofree char *because =
        g_strdup_printf("%s is hidden", rules_hidden_piece(rules)->about.name);
    if (wants_tile || game->context->solver == PURSUIT_SOLVER_EXPLICIT)
      return refuse_solver(game, because, error);
    return root || fail_with(error, PURSUIT_ERROR_USAGE,
                             "%s, so the positions cannot be counted or listed: there is one for "
                             "every set of vertices",
                             because);
  }
  if (game->context->solver == PURSUIT_SOLVER_SEARCH) {
    if (rules->has_chance) return refuse_solver(game, HAS_CHANCE, error);
    return root || fail_with(error, PURSUIT_ERROR_USAGE,
                             "the search solves only what is asked, so the positions cannot be "
                             "counted, listed or estimated (--solver search)");
  }
  if (!wants_tile) return TRUE;
  if (!rules->piece_count) return refuse_solver(game, "there is no piece", error);
  if (rules->has_chance) return refuse_solver(game, HAS_CHANCE, error);
  if (rules->score == SCORE_COST) return refuse_solver(game, HAS_COSTS, error);
  return !wants_symmetry ||
         fail_with(error, PURSUIT_ERROR_USAGE,
                   "the tile solver cannot use symmetry (--solver tile with --symmetry on)");
}

/* Takes over `failure`, which is the last method's. Another may have asked for less. */
static void report(Tables *tables, GError *failure, GError **error) {
  if (failure->code != PURSUIT_ERROR_LIMIT || !tables->least_refusal ||
      !context_check(tables->game->context, NULL)) {
    g_propagate_error(error, failure);
    return;
  }
  if (refusal_was_growing(failure))
    g_prefix_error(&tables->least_refusal, "%s. By another method, ", failure->message);
  g_error_free(failure);
  g_propagate_error(error, g_steal_pointer(&tables->least_refusal));
}

static void blame_sight(const Workers *workers, SolverChoice *choice) {
  if (workers->sight_questions >= SLOW_QUESTIONS)
    set_own_reason(choice,
                   g_strdup_printf("%s; it is slow because the function at %s " SIGHT_ADVICE,
                                   choice->reason, workers->sighted_function));
}

/* Fills tables, unless the search finishes first. */
static Store *solve_with_rival(SolverChooser *chooser, GError **error) {
  const Problem *problem = chooser->problem;
  const PursuitGame *game = chooser->tables->game;
  if (game->context->solver != PURSUIT_SOLVER_AUTO ||
      game->context->symmetry == PURSUIT_SYMMETRY_ON || game->rules->has_chance ||
      problem->root != &game->rules->start || problem->wants_all)
    return solve_tables(chooser, error);
  Rival *rival = &chooser->rival;
  rival_begin(rival, chooser->tables);
  g_autoptr(GError) failure = NULL;
  Store *store = solve_tables(chooser, &failure);
  GError *last = NULL;
  if (failure && is_too_large(chooser, failure) && !rival_try(rival, RIVAL_AT_LAST, &last)) {
    g_error_free(failure);
    failure = last;
  }
  if (!store && (store = rival_take(rival)))
    name_solver(&chooser->choice, PURSUIT_SOLVER_SEARCH, store, FEW_NEEDED);
  if (!store) g_propagate_error(error, g_steal_pointer(&failure));
  rival_clear(rival);
  return store;
}

static Store *lower_and_solve(PursuitGame *game, const Problem *problem, SolverChoice *choice,
                              GError **error) {
  Tables tables;
  SolverChooser chooser = {.tables = &tables, .problem = problem};
  Store *store = NULL;
  GError *failure = NULL;
  if (tables_lower(&tables, game, &failure)) {
    if (problem->root) tables.may_be_off |= pieces_off(game->rules, problem->root);
    store = solve_with_rival(&chooser, &failure);
  }
  if (failure) report(&tables, failure, error);
  if (store) blame_sight(&tables.workers, &chooser.choice);
  tables_clear(&tables);
  g_clear_error(&chooser.error);
  *choice = chooser.choice;
  return store;
}

gboolean plan_estimate(PursuitGame *game, const State *root, gboolean keeps_depths,
                       PursuitEstimate *estimate, GError **error) {
  if (!check_request(
          game, game->rules->hidden || game->context->solver == PURSUIT_SOLVER_SEARCH ? NULL : root,
          error))
    return FALSE;
  Tables tables;
  Problem problem = {root, keeps_depths, ANY_EFFORT, 0, .column = NO_PIECE};
  SolverChooser chooser = {.tables = &tables, .problem = &problem};
  g_autoptr(GError) failure = NULL;
  if (tables_lower(&tables, game, &failure)) {
    tables.only_estimates = TRUE;
    solve_tables(&chooser, &failure);
  }
  gboolean is_known = tables.least_refusal && context_check(game->context, NULL);
  if (is_known) {
    tables.may_be_off |= game_survey(game).removable & lowest_bits(game->rules->piece_count);
    double every = tables_count_values(&tables, lowest_bits(game->rules->field_count)) *
                   game->rules->turn_count;
    *estimate = (PursuitEstimate){
        tables.positions > 0 && tables.positions < 0x1p64 ? tables.positions : every,
        tables.least_need, tables.least_refusal->code == PURSUIT_ERROR_CANCELLED,
        tables.least_method};
  } else {
    g_propagate_error(error, g_steal_pointer(&failure));
  }
  tables_clear(&tables);
  g_free(chooser.choice.own_reason);
  return is_known;
}

/* Whether the tile solver would be chosen for this problem, if the game is small and suits it. */
static gboolean may_repeat(const PursuitGame *game, const Problem *problem) {
  const Rules *rules = game->rules;
  return !rules->has_chance && rules->score != SCORE_COST && !problem->keeps_depths &&
         rules->piece_count && !rules->sets && game->context->solver != PURSUIT_SOLVER_EXPLICIT &&
         game->context->solver != PURSUIT_SOLVER_SEARCH &&
         game->context->symmetry != PURSUIT_SYMMETRY_ON && !game->context->peers;
}

static Store *solve_hidden(PursuitGame *game, SolverChoice *choice, GError **error) {
  Store *store = hidden_solve(game, error);
  if (!store) return NULL;
  const char *obstacle = hidden_obstacle(store);
  gboolean searches = game->context->solver == PURSUIT_SOLVER_SEARCH;
  const char *reason = searches ? WAS_ASKED : "a piece is hidden";
  name_solver(choice, searches ? PURSUIT_SOLVER_SEARCH : PURSUIT_SOLVER_HIDDEN, store, reason);
  if (obstacle && game->context->symmetry == PURSUIT_SYMMETRY_ON)
    set_own_reason(choice, g_strdup_printf("%s; symmetry was not used: %s", reason, obstacle));
  return store;
}

static gboolean check_saving(const PursuitGame *game, GError **error) {
  if (game->rules->hidden)
    return fail_with(error, PURSUIT_ERROR_USAGE,
                     "%s is hidden, so the solution cannot be saved: it has a position for every "
                     "set of vertices",
                     rules_hidden_piece(game->rules)->about.name);
  return game->context->solver != PURSUIT_SOLVER_SEARCH ||
         fail_with(
             error, PURSUIT_ERROR_USAGE,
             "the search solves only what is asked, so its solution cannot be saved (--solver "
             "search)");
}

Store *plan_and_solve(PursuitGame *game, Problem problem, SolverChoice *choice, GError **error) {
  if ((problem.is_to_save && !check_saving(game, error)) ||
      !check_request(game, problem.root, error))
    return NULL;
  problem.effort = ANY_EFFORT;
  problem.column = NO_PIECE;
  SolverChoice chosen = {PURSUIT_SOLVER_TILE, FITS_TILES, NULL};
  GError *failure = NULL;
  Store *store = NULL;
  if (game->rules->hidden) {
    store = solve_hidden(game, &chosen, &failure);
  } else if (may_repeat(game, &problem)) {
    store = tile_repeat(game, &problem, &failure);
  }
  if (!store && !failure) store = lower_and_solve(game, &problem, &chosen, &failure);
  if (failure) g_propagate_error(error, failure);
  g_free(store ? choice->own_reason : chosen.own_reason);
  if (store) *choice = chosen;
  return store;
}

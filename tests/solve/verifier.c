/* The verifier must catch a solution that lies, whichever solver made it. */
#include "../rules/play.h"

#include "solve/solution.h"
#include "solve/verify.h"

/* Changes what a position's lookup returns. */
typedef void (*Lie)(const State *state, Depths *depths);

typedef struct {
  Store store;
  const Store *truth;
  Lie lie;
} Liar;

static gboolean look_up_lie(const Store *store, const State *state, gint64 left, Depths *depths) {
  const Liar *liar = (const Liar *)store;
  if (!liar->truth->kind->lookup(liar->truth, state, left, depths)) return FALSE;
  if (liar->lie) liar->lie(state, depths);
  return TRUE;
}

static gboolean each_solved(const Store *store, StateVisitor visit, gpointer data, GError **error) {
  const Store *truth = ((const Liar *)store)->truth;
  return truth->kind->each_solved(truth, visit, data, error);
}

static Liar liar_about(Play *played, PursuitSolver solver, Lie lie) {
  static const StoreKind kind = {DEPTH_STORE, .lookup = look_up_lie, .each_solved = each_solved};
  assert_no_error(played->error);
  pursuit_solution_free(played->solution);
  pursuit_context_set_solver(played->context, solver);
  played->solution =
      pursuit_solve(played->game, PURSUIT_SOLVE_COUNTS | PURSUIT_SOLVE_DISTANCES, NULL);
  assert_true(pursuit_solution_verify(played->solution, NULL));
  Liar liar = {*played->solution->store, played->solution->store, lie};
  liar.store.kind = &kind;
  return liar;
}

static void assert_caught(Play *played, Liar *liar, const char *words) {
  g_autoptr(GError) error = NULL;
  assert_false(verify_store(&liar->store, played->game, &played->solution->start,
                            &played->solution->placed, &error));
  assert_int_equal(error->code, PURSUIT_ERROR_CHECK);
  assert_contains(error->message, words);
}

/* The hole is on a path with 1 and 2, where all is decided. The 4-cycle apart from it is drawn. */
#define GRAPH "[[1],[0,2],[1],[4,6],[3,5],[4,6],[3,5]]"

static void check_lie(Lie lie) {
  for (PursuitSolver solver = PURSUIT_SOLVER_TILE; solver <= PURSUIT_SOLVER_EXPLICIT; solver++) {
    g_autoptr(Play) played = play("catmouse", GRAPH, NULL);
    Liar liar = liar_about(played, solver, lie);
    assert_caught(played, &liar, "by the rules and the next positions");
  }
}

static gboolean is_start(const State *state) {
  return state->slots[0] == 1 && state->slots[1] == 2 && state->turn == 0;
}

static void swap_winner(const State *state, Depths *depths) {
  if (is_start(state)) *depths = (Depths){.of = {depths->of[1], depths->of[0], NEVER}};
}

static void add_two_plies(const State *state, Depths *depths) {
  if (is_start(state)) depths->of[0] += 2;
}

static void call_a_win_drawn(const State *state, Depths *depths) {
  if (is_start(state)) *depths = NO_DEPTHS;
}

/* With the cat shut out of the 4-cycle, every move of a "win" there leads to another. */
static void win_around_a_cycle(const State *state, Depths *depths) {
  if (state->slots[0] >= 3 && state->slots[1] < 3) depths->of[0] = 5 + state->turn;
}

static void catches_a_winner(G_GNUC_UNUSED void **state) {
  check_lie(swap_winner);
}

static void catches_a_distance(G_GNUC_UNUSED void **state) {
  check_lie(add_two_plies);
}

static void catches_a_draw(G_GNUC_UNUSED void **state) {
  check_lie(call_a_win_drawn);
}

static void catches_a_cycle_that_supports_itself(G_GNUC_UNUSED void **state) {
  check_lie(win_around_a_cycle);
}

static void catches_counts_and_starts(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played = play("cops", "path:5", NULL);
  Liar liar = liar_about(played, PURSUIT_SOLVER_TILE, NULL);
  played->solution->placed.slots[0] = 0;
  assert_caught(played, &liar, "not the best placement");
  played->solution->start.plies++;
  assert_caught(played, &liar, "the start's value");
  liar.store.reached[0]--;
  assert_caught(played, &liar, "the counts differ");
}

/* Past the first positions, several threads share the work. */
static void lie_late(const State *state, Depths *depths) {
  if (state->slots[0] >= 100 && state->slots[0] < 200 && depths->of[1] == 0) depths->of[1] = 2;
}

static void threads_report_the_first_fault(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played = play("catmouse", "cycle:300", NULL);
  pursuit_context_set_threads(played->context, 3);
  Liar liar = liar_about(played, PURSUIT_SOLVER_TILE, lie_late);
  g_autoptr(GError) shared = NULL, alone = NULL;
  assert_false(verify_store(&liar.store, played->game, &played->solution->start,
                            &played->solution->placed, &shared));
  pursuit_context_set_threads(played->context, 1);
  assert_false(verify_store(&liar.store, played->game, &played->solution->start,
                            &played->solution->placed, &alone));
  assert_string_equal(shared->message, alone->message);
}

/* The limit is counted afresh at the other position, so the query needs a solve of its own. */
static void what_a_query_solves_is_verified_only_if_asked(G_GNUC_UNUSED void **state) {
  g_autoptr(Play) played = play("ghost", "examples/crypt.txt", "rounds=2");
  g_autoptr(PursuitPosition) start = pursuit_position_new(played->game);
  g_autoptr(PursuitPosition) other =
      pursuit_position_with(start, (const char *[]){"turn=2", NULL}, NULL);
  g_autoptr(PursuitSolution) careful = pursuit_solve(played->game, PURSUIT_SOLVE_VERIFIED, NULL);
  PursuitValue value;
  assert_false(pursuit_solution_is_verified(played->solution));
  assert_true(pursuit_solution_verify(played->solution, NULL) &&
              pursuit_solution_is_verified(played->solution));
  assert_true(pursuit_solution_probe(played->solution, other, &value, NULL));
  assert_false(pursuit_solution_is_verified(played->solution));
  assert_true(pursuit_solution_probe(careful, other, &value, NULL) && careful->side->is_verified);
  assert_true(pursuit_solution_is_verified(careful));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_a_query_solves_is_verified_only_if_asked),
      cmocka_unit_test(catches_a_winner),
      cmocka_unit_test(catches_a_distance),
      cmocka_unit_test(catches_a_draw),
      cmocka_unit_test(catches_a_cycle_that_supports_itself),
      cmocka_unit_test(catches_counts_and_starts),
      cmocka_unit_test(threads_report_the_first_fault),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

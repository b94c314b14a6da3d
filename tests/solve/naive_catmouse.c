/* Cat and Mouse against a solver that shares nothing with the engine: it applies the definition of
 * a win in d plies to every position, for d = 0, 1, 2 and so on. */
#include "../rules/play.h"

enum { MOUSE, CAT, UNDECIDED = PURSUIT_DRAW };

typedef struct {
  guint winner;
  int plies;
} Known;

typedef struct {
  guint n;
  GArray **neighbours;
  Known *known; /* [mouse][cat][turn] */
  guint64 compared;
} Naive;

static Known *known_at(const Naive *naive, guint mouse, guint cat, guint turn) {
  return &naive->known[(mouse * naive->n + cat) * 2 + turn];
}

static guint winner_within(const Naive *naive, guint mouse, guint cat, guint turn, int plies) {
  if (mouse == 0) return MOUSE;
  if (mouse == cat) return CAT;
  gboolean all_lose = TRUE;
  GArray *moves = naive->neighbours[turn == MOUSE ? mouse : cat];
  for (guint i = 0; i < moves->len; i++) {
    guint to = g_array_index(moves, guint, i);
    if (turn == CAT && to == 0) continue;
    Known next =
        *(turn == MOUSE ? known_at(naive, to, cat, CAT) : known_at(naive, mouse, to, MOUSE));
    guint winner = next.plies < plies ? next.winner : UNDECIDED;
    if (winner == turn) return turn;
    all_lose &= winner == 1 - turn;
  }
  return all_lose ? 1 - turn : UNDECIDED;
}

static void solve_naively(Naive *naive) {
  guint n = naive->n;
  for (guint i = 0; i < 2 * n * n; i++) naive->known[i] = (Known){UNDECIDED, -1};
  for (int plies = 0, grew = TRUE; grew; plies++) {
    grew = FALSE;
    for (guint i = 0; i < 2 * n * n; i++) {
      guint cat = i / 2 % n;
      if (cat == 0 || naive->known[i].winner != UNDECIDED) continue;
      guint winner = winner_within(naive, i / 2 / n, cat, i % 2, plies);
      if (winner != UNDECIDED) naive->known[i] = (Known){winner, plies};
      grew |= winner != UNDECIDED;
    }
  }
}

static gboolean compare(const PursuitPosition *position, PursuitValue value, gpointer data) {
  Naive *naive = data;
  guint count, mouse = *pursuit_position_vertices(position, 0, &count);
  guint cat = *pursuit_position_vertices(position, 1, &count);
  Known known = *known_at(naive, mouse, cat, pursuit_position_turn(position));
  if (known.winner != value.winner || known.plies != value.plies)
    fail_msg("n=%u mouse=%u cat=%u: %u in %d, not %u in %d", naive->n, mouse, cat, value.winner,
             (int)value.plies, known.winner, known.plies);
  naive->compared++;
  return TRUE;
}

/* With loops, repeated edges and isolated vertices as they come. */
static char *draw_graph(Naive *naive, GRand *random, guint edges, guint reach) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "1\n%u %u\n", naive->n, edges);
  for (guint i = 0; i < edges; i++) {
    guint u = i ? g_rand_int_range(random, 0, naive->n) : 0;
    guint v = (u + g_rand_int_range(random, 0, reach)) % naive->n;
    g_array_append_val(naive->neighbours[u], v);
    g_array_append_val(naive->neighbours[v], u);
    g_string_append_printf(text, "%u %u\n", u, v);
  }
  return g_string_free(text, FALSE);
}

static void check_graph(guint n, guint edges, guint reach, GRand *random) {
  g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint v = 0; v < n; v++) g_ptr_array_add(lists, g_array_new(FALSE, FALSE, sizeof(guint)));
  g_autofree Known *known = g_new(Known, 2 * n * n);
  Naive naive = {n, (GArray **)lists->pdata, known, 0};
  g_autofree char *graph = draw_graph(&naive, random, edges, reach);
  solve_naively(&naive);

  g_autoptr(Play) played = play("catmouse", graph, NULL);
  assert_no_error(played->error);
  assert_int_equal(pursuit_solution_solver(played->solution, NULL), PURSUIT_SOLVER_TILE);
  PursuitValue start = pursuit_solution_value(played->solution);
  assert_int_equal(start.winner, known_at(&naive, 1, 2, MOUSE)->winner);
  assert_int_equal(start.plies, known_at(&naive, 1, 2, MOUSE)->plies);
  assert_true(pursuit_solution_foreach(played->solution, compare, &naive, NULL));
  assert_int_equal(naive.compared, 2 * n * (n - 1));
}

static void every_position_agrees(G_GNUC_UNUSED void **state) {
  static const guint sizes[] = {3, 4, 7, 16, 17, 40, 63, 64, 65, 127, 128, 129, 193};
  g_autoptr(GRand) random = g_rand_new_with_seed(913);
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    guint n = sizes[i];
    check_graph(n, n, n, random);
    check_graph(n, 2 * n, n, random);
    check_graph(n, 4 * n, 4, random); /* long and thin */
    check_graph(n, 10 * n, n, random);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_position_agrees)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "batch/keys.h"

#include "view/escape.h"
#include "view/json.h"

G_STATIC_ASSERT(KEY_NULL == NO_LEAST);

const char *const key_names[] = {"index",  "vertices", "edges",  "winner", "plies",
                                 "rounds", "code",     "solver", "least",  "cost",
                                 "chance", "expected", NULL};

static const char *const solver_names[] = {[PURSUIT_SOLVER_TILE] = "tile",
                                           [PURSUIT_SOLVER_EXPLICIT] = "explicit",
                                           [PURSUIT_SOLVER_HIDDEN] = "hidden",
                                           [PURSUIT_SOLVER_SYMMETRY] = "symmetry",
                                           [PURSUIT_SOLVER_CHANCE] = "chance"};

gint64 solver_named(const char *name) {
  for (guint solver = 0; solver < G_N_ELEMENTS(solver_names); solver++)
    if (!g_strcmp0(name, solver_names[solver])) return solver;
  return KEY_NULL;
}

double key_fraction(const Record *record, RecordKey key) {
  return key == KEY_CHANCE ? record->value.chance : record->value.expected;
}

static gint64 count_or_null(gint64 count) {
  return count < 0 ? KEY_NULL : count;
}

gint64 key_integer(const Record *record, RecordKey key) {
  const PursuitGraph *graph = pursuit_game_graph(record->view.game);
  Evaluation value = record->value;
  switch (key) {
  case KEY_INDEX:
    return (gint64)record->index;
  case KEY_VERTICES:
    return pursuit_graph_vertex_count(graph);
  case KEY_EDGES:
    return (gint64)pursuit_graph_edge_count(graph);
  case KEY_WINNER:
    return is_uncertain(value) ? KEY_NULL : value.winner;
  case KEY_PLIES:
    return count_or_null(value.plies);
  case KEY_ROUNDS:
    return count_or_null(value.rounds);
  case KEY_COST:
    return count_or_null(value.cost);
  case KEY_CODE:
    return is_uncertain(value) ? KEY_NULL
                               : pursuit_ruleset_winner_code(record->view.ruleset, value.winner);
  case KEY_SOLVER:
    return pursuit_solution_solver(record->solution, NULL);
  default:
    return record->least;
  }
}

static gboolean is_text(RecordKey key) {
  return key == KEY_WINNER || key == KEY_SOLVER;
}

static const char *text_of(const Record *record, RecordKey key) {
  return key == KEY_WINNER ? winner_name(&record->view, record->value)
                           : solver_names[key_integer(record, key)];
}

void key_append_json(GString *out, const Record *record, RecordKey key) {
  json_key(out, key_names[key]);
  if (key_is_fraction(key))
    json_odds_number(out, key_fraction(record, key));
  else if (is_text(key))
    json_text(out, text_of(record, key));
  else if (key_integer(record, key) == KEY_NULL)
    json_text(out, NULL);
  else
    append_integer(out, key_integer(record, key));
}

void key_append_csv(GString *out, const Record *record, RecordKey key) {
  if (key_is_fraction(key)) {
    csv_next_odds_number(out, key_fraction(record, key));
  } else if (is_text(key)) {
    csv_next_text(out, text_of(record, key));
  } else {
    g_string_append_c(out, ',');
    if (key_integer(record, key) != KEY_NULL) append_integer(out, key_integer(record, key));
  }
}

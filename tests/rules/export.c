#include "export.h"

#include "solve/listing.h"
#include "view/export_row.h"

typedef struct {
  const PursuitRuleset *ruleset;
  gboolean json;
  char *fault;
} Comparison;

/* Writes nothing where the two ways agree. */
static gboolean write_difference(const ListedPosition *listed, GString *out, gpointer data,
                                 GError **error) {
  const Comparison *comparison = data;
  ExportRow row = {.view = {comparison->ruleset, pursuit_solution_game(listed->solution), FALSE},
                   .json = comparison->json,
                   .position = listed->position,
                   .after = listed->after,
                   .phrases = listed->phrases};
  g_autoptr(GArray) moves = pursuit_solution_moves(listed->solution, row.position, error);
  if (!moves || !evaluate(row.view.game, listed->solution, row.position, &row.value, error))
    return FALSE;
  g_autoptr(GString) quick = g_string_new("\n"), slow = g_string_new("\n");
  export_row(quick, &row);
  row.phrases = NULL;
  row.after = moves->len && !pursuit_position_is_random(row.position)
                  ? g_array_index(moves, PursuitMove, 0).position
                  : NULL;
  export_row(slow, &row);
  if (!g_string_equal(quick, slow))
    g_string_append_printf(out, "the export has%s\nin place of%s", quick->str, slow->str);
  return TRUE;
}

static gboolean keep_fault(const char *text, gpointer data) {
  if (*text) ((Comparison *)data)->fault = g_strdup(text);
  return !*text;
}

char *export_fault(const PursuitRuleset *ruleset, PursuitSolution *solution, gboolean json) {
  g_autoptr(GError) error = NULL;
  Comparison comparison = {ruleset, json, NULL};
  return solution_list(solution, (Lister){write_difference, keep_fault, &comparison}, &error)
             ? comparison.fault
             : g_strdup(error->message);
}

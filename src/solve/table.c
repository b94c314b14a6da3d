/* A value for each place of one or two pieces. */
#include <pursuit/chance.h>

#include "base/error.h"
#include "game/ending.h"
#include "game/placement.h"
#include "solve/solution.h"

static const char *const keys[] = {"winner", "plies", "rounds", "cost", "chance", "expected"};

static double number_of(const PursuitEvaluation *value, guint key) {
  const double numbers[G_N_ELEMENTS(keys)] = {value->winner,         (double)value->plies,
                                              (double)value->rounds, (double)value->cost,
                                              value->chance,         value->expected};
  return numbers[key] < 0 ? NAN : numbers[key];
}

static gboolean check_pieces(const Rules *rules, const guint *pieces, guint count, GError **error) {
  if (count < 1 || count > 2 || (count == 2 && pieces[0] == pieces[1]))
    return fail_with(error, PURSUIT_ERROR_USAGE,
                     "a table is over one piece, or two different ones");
  for (guint i = 0; i < count; i++)
    if (pieces[i] >= rules->piece_count || rules->fields[pieces[i]].copies != 1)
      return fail_with(error, PURSUIT_ERROR_USAGE, "a table is over lone pieces, and %s is none",
                       pieces[i] < rules->field_count ? rules->fields[pieces[i]].about.name
                                                      : "that");
  return TRUE;
}

static PursuitPosition *place_others(PursuitSolution *solution, const PursuitPosition *position,
                                     FieldSet listed, GError **error) {
  const Rules *rules = position->game->rules;
  g_autoptr(PursuitPosition) placed = pursuit_position_copy(position);
  for (guint piece = 0; piece < rules->piece_count; piece++)
    while (!has_field(listed, piece) && !pursuit_position_is_placed(placed, piece)) {
      PursuitPosition *after = NULL;
      if (!pursuit_position_is_random(placed) &&
          !pursuit_solution_best_move(solution, placed, &after, error))
        return NULL;
      if (!after) {
        fail_with(error, PURSUIT_ERROR_USAGE, "chance decides where %s starts, so say where it is",
                  rules->fields[piece].about.name);
        return NULL;
      }
      pursuit_position_free(placed);
      placed = after;
    }
  return g_steal_pointer(&placed);
}

gboolean pursuit_solution_table(PursuitSolution *solution, const PursuitPosition *position,
                                const guint *pieces, guint piece_count, const char *key,
                                double *cells, GError **error) {
  PursuitGame *game = position->game;
  const Rules *rules = game->rules;
  guint number = 0;
  while (number < G_N_ELEMENTS(keys) && !g_str_equal(key, keys[number])) number++;
  if (number == G_N_ELEMENTS(keys))
    return fail_with(error, PURSUIT_ERROR_USAGE,
                     "a table holds winner, plies, rounds, cost, chance or expected, not '%s'",
                     key);
  if (!check_pieces(rules, pieces, piece_count, error)) return FALSE;
  g_autoptr(PursuitPosition) tried =
      place_others(solution, position, bit_of(pieces[0]) | bit_of(pieces[piece_count - 1]), error);
  if (!tried) return FALSE;
  gsize n = game->graph->n;
  for (gsize cell = 0, count = piece_count == 2 ? n * n : n; cell < count; cell++) {
    for (guint i = 0; i < piece_count; i++) {
      remove_all_copies(&rules->fields[pieces[i]], &tried->state);
      add_copy(&rules->fields[pieces[i]], &tried->state, i + 1 < piece_count ? cell / n : cell % n);
    }
    gboolean is_legal = placement_allows(rules, &tried->state, ~(FieldSet)0);
    PursuitEvaluation value;
    if (!context_check_at(game->context, cell, error) ||
        (is_legal && !game_is_legal(game, &tried->state, &is_legal, error)) ||
        (is_legal && !pursuit_solution_evaluate(solution, tried, NULL, &value, error)))
      return FALSE;
    cells[cell] = is_legal ? number_of(&value, number) : NAN;
  }
  return TRUE;
}

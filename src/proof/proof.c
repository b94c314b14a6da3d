/* Writes proofs, in the formats of docs/proofs.md: a strategy while that is small, and otherwise a
 * region. */
#include <errno.h>
#include <pursuit/saved.h>

#include "base/error.h"
#include "base/whole_file.h"
#include "proof/budget.h"
#include "proof/line.h"
#include "proof/strategy.h"
#include "saved/statement.h"
#include "saved/writer.h"

/* The best move then depends on the plies left, and a strategy has one line for a position. */
static gboolean needs_region(const Rules *rules) {
  return rules->score == SCORE_COST && rules->limit != NO_LIMIT;
}

gboolean pursuit_game_has_proof(const PursuitGame *game, PursuitProofFlags flags, GError **error) {
  const char *title = pursuit_ruleset_title(pursuit_game_ruleset(game));
  if (game->rules->has_chance)
    return fail_with(
        error, PURSUIT_ERROR_USAGE,
        "%s has chance (P.random or P.scatter), and proofs cover only games without it", title);
  return !(flags & PURSUIT_PROOF_TEXT && needs_region(game->rules)) ||
         fail_with(error, PURSUIT_ERROR_USAGE,
                   "%s has both costs and a limit, so its proof is no text; write it to a file",
                   title);
}

static gboolean append_strategies(StrategyText *out, PursuitSolution *solution, gboolean has_more,
                                  GError **error) {
  const PursuitGame *game = solution->game;
  guint winner = solution->start.winner;
  gboolean has_family = game->rules->hidden && winner != rules_seeker(game->rules);
  json_t *statement = json_pack("{sssi}", "format", "pursuit-proof", "version", 1 + has_family);
  statement_add(statement, game, claim_to_json(game, &solution->start, FALSE));
  line_append(out->text, statement, 0);
  for (guint player = 0; player < PURSUIT_DRAW; player++)
    if ((winner == player || winner == PURSUIT_DRAW) &&
        !strategy_append(out, solution, player, error))
      return FALSE;
  g_string_append(out->text, has_more ? "{\"end\":true,\"more\":true}\n" : "{\"end\":true}\n");
  return TRUE;
}

/* FALSE without an error if a region should be written instead. */
static gboolean write_strategies(PursuitSolution *solution, FILE *file, PursuitProofFlags flags,
                                 gint64 *lines, GError **error) {
  const PursuitGame *game = solution->game;
  if (needs_region(game->rules)) return FALSE;
  gboolean is_only_way = flags & PURSUIT_PROOF_TEXT || game->rules->hidden ||
                         game->context->solver == PURSUIT_SOLVER_SEARCH;
  g_autoptr(GString) text = g_string_new(NULL);
  StrategyText out = {text, 0, is_only_way ? INFINITY : strategy_budget(game)};
  GError *failure = NULL;
  if (!append_strategies(&out, solution, (flags & PURSUIT_PROOF_MORE) != 0, &failure)) {
    gboolean is_too_large =
        failure->code == PURSUIT_ERROR_LIMIT && context_check(game->context, NULL);
    g_propagate_error(is_too_large && !is_only_way ? NULL : error, failure);
    return FALSE;
  }
  if (lines) *lines = out.lines;
  return fwrite(text->str, 1, text->len, file) == text->len ||
         fail_with(error, PURSUIT_ERROR_INPUT, "cannot write the proof: %s", g_strerror(errno));
}

gboolean pursuit_solution_prove(PursuitSolution *solution, FILE *file, PursuitProofFlags flags,
                                gint64 *lines, GError **error) {
  GError *failure = NULL;
  if (!pursuit_game_has_proof(solution->game, flags, error)) return FALSE;
  if (write_strategies(solution, file, flags, lines, &failure)) return TRUE;
  if (failure) {
    g_propagate_error(error, failure);
    return FALSE;
  }
  if (lines) *lines = -1;
  /* Play that may go on for ever needs no distances to keep it from going in circles. */
  SaveOptions options = {solution->start.plies != NEVER || solution->game->rules->limit != NO_LIMIT,
                         (flags & PURSUIT_PROOF_MORE) != 0};
  return saved_write(solution, options, file, error);
}

static gboolean write_proof(FILE *file, gpointer solution, GError **error) {
  return pursuit_solution_prove(solution, file, 0, NULL, error);
}

gboolean pursuit_solution_save_proof(PursuitSolution *solution, const char *path, GError **error) {
  return whole_file_write(path, write_proof, solution, error);
}

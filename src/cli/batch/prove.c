#include "batch/prove.h"

#include "console.h"
#include "proof/proof.h"
#include "save.h"

static gboolean write_proof(FILE *file, const Query *query, PursuitGame *game,
                            PursuitSolution *solution, gboolean more, GError **error) {
  ProofSubject subject = {
      {query->ruleset, game, FALSE}, solution, query->request->context, !query->graph};
  guint64 moves = 0;
  return proof_write(file, &subject, more, &moves, error);
}

/* The search kept only the last game that it tried, so an earlier one is solved again. */
static gboolean write_earlier_proof(FILE *file, const Query *query, guint tried, GError **error) {
  g_auto(GStrv) settings = g_strdupv((char **)query->settings);
  char **least = &settings[query->least_setting - query->settings];
  g_free(*least);
  *least = g_strdup(query->least_texts->pdata[tried]);
  g_autoptr(PursuitGame) game =
      pursuit_game_new(query->ruleset, query->graph, (const char *const *)settings, error);
  g_autoptr(PursuitSolution) solution =
      game ? pursuit_solve(game, PURSUIT_SOLVE_DISTANCES, error) : NULL;
  if (solution && write_proof(file, query, game, solution, TRUE, error)) return TRUE;
  g_prefix_error(error, "the proof for %s: ", *least);
  return FALSE;
}

static gboolean write_proofs(FILE *file, gpointer data, GError **error) {
  const Query *query = data;
  if (query->request->least.param)
    for (guint tried = query->least_refused;
         query->least_texts->pdata[tried] != *query->least_setting; tried++)
      if (!write_earlier_proof(file, query, tried, error)) return FALSE;
  return write_proof(file, query, query->game, query->record.solution, FALSE, error);
}

gboolean prove_query(const Query *query, GError **error) {
  return save_file_or_print(query->request->options->proof, write_proofs, (gpointer)query, error);
}

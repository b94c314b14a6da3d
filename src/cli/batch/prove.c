#include "batch/prove.h"

#include <unistd.h>

#include "console.h"
#include "proof.h"

/* The search kept only the last game that it tried, so an earlier one is solved again. */
static gboolean write_earlier_proof(Lines *lines, const Query *query, const char *setting,
                                    GError **error) {
  g_auto(GStrv) settings = g_strdupv((char **)query->settings);
  char **least = &settings[query->least_setting - query->settings];
  g_free(*least);
  *least = g_strdup(setting);
  g_autoptr(PursuitGame) game =
      pursuit_game_new(query->ruleset, query->record.graph, (const char *const *)settings, error);
  g_autoptr(PursuitSolution) solution =
      game ? pursuit_solve(game, PURSUIT_SOLVE_DISTANCES, error) : NULL;
  return solution && proof_write(lines, solution, PURSUIT_PROOF_MORE, NULL, error);
}

static gboolean write_proofs(Lines *lines, gpointer data, GError **error) {
  const Query *query = data;
  for (guint tried = query->least_refused; query->request->least.param; tried++) {
    const char *setting = query->least_texts->pdata[tried];
    if (setting == *query->least_setting) break;
    if (write_earlier_proof(lines, query, setting, error)) continue;
    g_prefix_error(error, "with %s: ", setting);
    return FALSE;
  }
  return proof_write(lines, query->record.solution, 0, NULL, error);
}

gboolean prove_query(const Query *query, GError **error) {
  return save_lines(query->request->options->proof, &(Lines){0}, write_proofs, (gpointer)query,
                    error);
}

char *checkpoint_path(const CommandLine *options) {
  /* A device or a pipe has no folder of its own to keep one in. */
  return options->save && (g_file_test(options->save, G_FILE_TEST_IS_REGULAR) ||
                           !g_file_test(options->save, G_FILE_TEST_EXISTS))
             ? g_strconcat(options->save, ".slices", NULL)
             : NULL;
}

gboolean save_query(const Query *query, GError **error) {
  g_autofree char *checkpoint = checkpoint_path(query->request->options);
  if (!solution_save(query->request->options->save, query->record.solution, error)) return FALSE;
  if (checkpoint) unlink(checkpoint);
  return TRUE;
}

#include "batch/prove.h"

#include <unistd.h>

#include "base/checkpoint_file.h"
#include "console.h"
#include "proof.h"

static gboolean prove_to_lines(PursuitSolution *solution, PursuitProofFlags flags, gpointer lines,
                               GError **error) {
  return proof_write(lines, solution, flags, NULL, error);
}

static gboolean write_proofs(Lines *lines, gpointer data, GError **error) {
  const Query *query = data;
  const Record *record = &query->record;
  return query->request->least.range.param
             ? least_search_prove(&query->least, record->graph, record->solution, prove_to_lines,
                                  lines, error)
             : prove_to_lines(record->solution, 0, lines, error);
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
  if (checkpoint && !checkpoint_file_is_foreign(checkpoint)) unlink(checkpoint);
  return TRUE;
}

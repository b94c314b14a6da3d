/* The `proof` command. */
#include "proof.h"
#include "repl/commands.h"
#include "view/json.h"

typedef struct {
  PursuitSolution *solution;
  gint64 lines;
} ProofFile;

static gboolean write_proof(Lines *lines, gpointer data, GError **error) {
  ProofFile *proof = data;
  return proof_write(lines, proof->solution, 0, &proof->lines, error);
}

gboolean run_proof(Session *session, char **words, GError **error) {
  const char *path = words[0];
  ProofFile proof = {session->solution, 0};
  Evaluation value;
  if (!session_save_lines(session, path, "proof", write_proof, &proof, error) ||
      !evaluate_start(session->view.game, session->solution, &value, error))
    return FALSE;
  if (session->json) {
    session_open_json_for_file(session, path);
    json_value_members(session->out, &session->view, value);
    session_close_json(session);
    return TRUE;
  }
  if (g_str_equal(path, "-")) return TRUE;
  g_string_append(session->out, "from the start: ");
  describe_value(session->out, &session->view, value);
  g_string_append(session->out,
                  proof.lines < 0 ? "; wrote a proof by regions" : "; wrote a proof of ");
  if (proof.lines >= 0) append_quantity(session->out, proof.lines, "move", "moves");
  g_string_append_printf(session->out, " to %s\n", path);
  return TRUE;
}

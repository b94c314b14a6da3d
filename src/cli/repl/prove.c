/* The `proof` command. */
#include "proof/proof.h"
#include "repl/commands.h"
#include "view/json.h"

typedef struct {
  ProofSubject subject;
  guint64 moves;
} ProofFile;

static gboolean write_proof(Lines *lines, gpointer data, GError **error) {
  ProofFile *proof = data;
  return proof_write(lines, &proof->subject, FALSE, &proof->moves, error);
}

gboolean run_proof(Session *session, char **words, GError **error) {
  const char *path = words[0];
  View view = {session->view.ruleset, session->view.game, FALSE};
  gboolean on_own_board = pursuit_ruleset_has_board(view.ruleset) && !session->setup->board;
  ProofFile proof = {.subject = {view, session->solution, session->context, on_own_board}};
  Evaluation value;
  if (!session_save_lines(session, path, "proof", write_proof, &proof, error) ||
      !evaluate_start(view.game, session->solution, &value, error))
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
  g_string_append(session->out, "; wrote a proof of ");
  append_quantity(session->out, proof.moves, "move", "moves");
  g_string_append_printf(session->out, " to %s\n", path);
  return TRUE;
}

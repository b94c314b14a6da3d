/* Writes proofs, in the format of docs/proofs.md. */
#pragma once

#include "proof/subject.h"
#include "save.h"

/* Fails with PURSUIT_ERROR_USAGE if no result of this game has a proof. */
gboolean proof_check_game(const View *view, GError **error);
/* The same if this result has none, as when a hidden piece is not caught. */
gboolean proof_check_result(const ProofSubject *subject, GError **error);

/* Appends one proof to `lines`, and adds the number of its moves to `moves_written`.
 * `more` says that another proof will follow. The caller finds any write error. */
gboolean proof_write(Lines *lines, const ProofSubject *subject, gboolean more,
                     guint64 *moves_written, GError **error);

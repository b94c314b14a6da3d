/* Proofs and saved solutions, which the library writes to a stream. */
#include "proof.h"

#include <stdlib.h>

#include "console.h"

gboolean proof_write(Lines *lines, PursuitSolution *solution, PursuitProofFlags flags,
                     gint64 *count, GError **error) {
  if (!lines->is_terminal && !lines->opening)
    return pursuit_solution_prove(solution, lines->file, flags, count, error);
  char *text = NULL;
  size_t size = 0;
  FILE *memory = open_memstream(&text, &size);
  if (!memory) return refuse(error, PURSUIT_ERROR_LIMIT, "there is no memory for the proof");
  gboolean ok = pursuit_solution_prove(solution, memory, flags | PURSUIT_PROOF_TEXT, count, error);
  fclose(memory);
  g_autoptr(GString) line = g_string_new(NULL);
  for (const char *at = text, *end; ok && (end = strchr(at, '\n')); at = end + 1)
    lines_write(lines, g_string_append_len(line, at, end - at));
  free(text);
  return ok;
}

static gboolean write_solution(Lines *lines, gpointer solution, GError **error) {
  return lines->is_terminal ? refuse(error, PURSUIT_ERROR_USAGE,
                                     "a saved solution is no text, so it cannot go to a terminal")
                            : pursuit_solution_write(solution, lines->file, error);
}

gboolean solution_save(const char *path, PursuitSolution *solution, GError **error) {
  if (means_standard_output(path))
    return refuse(error, PURSUIT_ERROR_USAGE, NOT_TO_STANDARD_OUTPUT);
  return save_lines(path, &(Lines){0}, write_solution, solution, error);
}

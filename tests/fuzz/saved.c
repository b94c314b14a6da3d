/* Changes bytes of a sample saved solution, mends its checksums, and asks the result every kind of
 * question. An input picks the sample, and then has a change in each four bytes:
 *
 *   | part: statement, block or the whole file | offset: two bytes | what to add | */
#include <pursuit/pursuit.h>
#include <stdint.h>
#include <unistd.h>

#include "../saved/forgery.c" // NOLINT(bugprone-suspicious-include): a harness is one file

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { PART_STATEMENT, PART_BLOCK, PART_FILE, PART_COUNT };

static void change(GByteArray *bytes, guint part, const uint8_t *data, size_t size) {
  for (size_t at = 1; at + 4 <= size; at += 4)
    if (data[at] % PART_COUNT == part)
      bytes->data[(data[at + 1] << 8 | data[at + 2]) % bytes->len] += data[at + 3];
}

static gboolean go_on(const PursuitPosition *position, PursuitValue value G_GNUC_UNUSED,
                      gpointer data G_GNUC_UNUSED) {
  g_free(pursuit_position_text(position, 0));
  return TRUE;
}

static void ask(PursuitSolution *solution) {
  g_autoptr(PursuitPosition) start = pursuit_position_new(pursuit_solution_game(solution));
  g_autoptr(PursuitPosition) longest = NULL;
  g_autoptr(GPtrArray) line = pursuit_solution_line(solution, start, NULL);
  g_autoptr(GArray) moves = line ? pursuit_solution_moves(solution, start, NULL) : NULL;
  guint64 counts[3];
  if (moves) pursuit_solution_verify(solution, NULL);
  pursuit_solution_count(solution, counts, NULL);
  pursuit_solution_longest(solution, &longest, NULL);
  pursuit_solution_foreach(solution, go_on, NULL, NULL);
  g_free(pursuit_graph_to_text(pursuit_game_graph(pursuit_solution_game(solution)), TRUE));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char *const samples[] = {"orbits", "board", "maze", "chance",
                                        "costs",  "teams", "pairs"};
  if (!size) return 0;
  g_autofree char *sample =
      g_strdup_printf("tests/saved/version-1-%s.sol", samples[data[0] % G_N_ELEMENTS(samples)]);
  g_autofree char *path = g_strdup_printf("%s/pursuit-fuzz-%d.sol", g_get_tmp_dir(), getpid());
  g_autoptr(Forgery) forgery = forgery_open(sample);
  change(forgery->statement, PART_STATEMENT, data, size);
  change(forgery->blocks->pdata[data[0] % forgery->blocks->len], PART_BLOCK, data, size);
  forgery_write(forgery, path);
  char *text;
  gsize length;
  if (!g_file_get_contents(path, &text, &length, NULL)) g_error("cannot read %s", path);
  g_autoptr(GByteArray) file = g_byte_array_new_take((guint8 *)text, length);
  change(file, PART_FILE, data, size);
  g_file_set_contents_full(path, text, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL);

  g_autoptr(PursuitContext) context = pursuit_context_new();
  pursuit_context_set_threads(context, 1);
  pursuit_context_set_memory(context, 32 << 20);
  pursuit_context_set_timeout(context, 0.05);
  g_autoptr(GError) error = NULL;
  g_autoptr(PursuitSolution) solution = pursuit_solution_open(context, path, 0, &error);
  g_assert((solution == NULL) == (error != NULL));
  if (solution) ask(solution);
  unlink(path);
  return 0;
}

/* MATLAB and Octave print a wide matrix in blocks of columns, one below another. */
#include "graph/formats/formats.h"

GString *unwrap_matrix(Lines lines) {
  GString *matrix = g_string_new(NULL);
  g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Lines));
  guint64 start = lines.number;
  for (Text line; lines_take_filled(&lines, &line);) {
    if (!text_matches(line, "columns?\\s+\\d")) continue;
    Lines *above = blocks->len ? &g_array_index(blocks, Lines, blocks->len - 1) : NULL;
    if (above) above->end = text_end(text_whole_lines(text_between(above->at, line.start)));
    g_array_append_val(blocks, lines);
  }
  for (gboolean more = blocks->len > 0; more; g_string_append_c(matrix, '\n'), start++) {
    more = FALSE;
    for (guint i = 0; i < blocks->len; i++) {
      Lines *block = &g_array_index(blocks, Lines, i);
      Text part;
      if (!lines_take_filled(block, &part)) continue;
      for (; i == 0 && start + 1 < block->number; start++) g_string_append_c(matrix, '\n');
      g_string_append_len(g_string_append_c(matrix, ' '), part.start, part.length);
      more = TRUE;
    }
  }
  return matrix;
}

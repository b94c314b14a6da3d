#include "graph/read/names.h"

#define WORD_LETTERS 3

/* What programs write for a missing value or edge. "Na" and "Nan" are left, as real names. */
static gboolean is_placeholder(Text name) {
  static const char *const words[] = {"NA",   "N/A",  "n/a",  "NaN",   "nan",   "inf",
                                      "null", "NULL", "None", "False", "FALSE", "<NA>"};
  for (gsize i = 0; i < G_N_ELEMENTS(words) && name.length <= strlen("False"); i++)
    if (text_equal(name, text_of(words[i]))) return TRUE;
  return *name.start == '#' && is_spreadsheet_error(name);
}

/* Such as "(0", "1 2", "a:" or "0--1". */
static gboolean is_fragment(Text name) {
  int open = 0;
  gboolean lettered = FALSE;
  for (const char *at = name.start; at < text_end(name); at++) {
    open += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    lettered |= g_ascii_isalpha(*at) || *at == '(' || (guchar)*at > 0x7f;
    if (at > name.start && at[-1] == '-' && (*at == '>' || (*at == '-' && !lettered))) return TRUE;
  }
  char first = *name.start, last = text_end(name)[-1];
  return (open && (strchr("([", first) || strchr(")]", last))) || strchr(":,;", last) ||
         first == '{' || (g_ascii_isdigit(first) && text_contains(name, " # ")) ||
         (!lettered &&
          (text_has_any(name, " ,;") || last == '.' || text_span(name, "=|-<>") == name.length));
}

VertexKey input_checked_vertex(Input *input, Text name, gboolean quoted) {
  gboolean plain = quoted || !name.length || text_to_count(name, &(guint64){0});
  if (input->detected && !plain && (is_fragment(name) || is_placeholder(name)))
    input_refuse(input, is_fragment(name) ? NULL : input->format,
                 "\"%.*s\" does not look like a vertex; if it is one, put it in quotes",
                 SHOWN(name));
  return input_vertex(input, name);
}

guint64 line_naming(const Input *input, const char *name) {
  Text all = text_whole_lines((Text){input->source.buffer, input->source.filled});
  Lines text = {all.start, text_end(all), 0};
  gsize length = strlen(name);
  for (Text line; lines_take_content(&text, &line);)
    for (const char *at = line.start; (at = memmem(at, text_end(line) - at, name, length)); at++)
      if ((at == line.start || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[length]))
        return text.number;
  return text.number;
}

static Vertex find_other(const PursuitGraph *graph, const char *name, const char *spelling) {
  return g_str_equal(name, spelling) ? PURSUIT_NO_VERTEX
                                     : graph_find(graph, (Label){.name = spelling});
}

/* "hall" or "Hall", for "HALL", "Hall" or "hall.". Only words count: "a" and "A", or "v1" and "V1",
 * are how people name the two halves of a graph. */
static Vertex find_same_word(const PursuitGraph *graph, const char *name) {
  int letters = 0;
  for (const char *at = name; *at && letters < WORD_LETTERS; at = g_utf8_next_char(at))
    letters += g_unichar_isalpha(g_utf8_get_char(at));
  if (letters < WORD_LETTERS) return PURSUIT_NO_VERTEX;
  const char *rest = g_utf8_next_char(name);
  g_autofree char *bare = g_strndup(name, strlen(name) - g_str_has_suffix(name, "."));
  g_autofree char *small = g_utf8_strdown(name, -1), *small_rest = g_utf8_strdown(rest, -1);
  g_autofree char *capitalised = g_strdup_printf("%.*s%s", (int)(rest - name), name, small_rest);
  const char *spellings[] = {bare, small, capitalised};
  Vertex twin = PURSUIT_NO_VERTEX;
  for (gsize i = 0; i < G_N_ELEMENTS(spellings) && twin == PURSUIT_NO_VERTEX; i++)
    twin = find_other(graph, name, spellings[i]);
  return twin;
}

/* The vertex that a name may be another spelling of: 7 for "07", or for a full-width 7. */
static Vertex find_twin(const PursuitGraph *graph, const char *name) {
  g_autofree char *folded =
      g_str_is_ascii(name) ? NULL : g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
  Text plain = text_of(folded ? folded : name);
  guint64 number;
  if (text_to_count(text_after(plain, *plain.start == '+'), &number))
    return graph_find(graph, (Label){.number = number});
  return folded && g_str_is_ascii(folded) ? find_other(graph, name, folded)
                                          : find_same_word(graph, name);
}

void check_spellings(Input *input) {
  const PursuitGraph *graph = input->graph;
  for (Vertex v = graph->n; v-- > 0 && graph_label(graph, v).name && !input->error;) {
    const char *name = graph_label(graph, v).name;
    Vertex twin = find_twin(graph, name);
    if (twin == PURSUIT_NO_VERTEX) continue;
    g_autofree char *other = pursuit_graph_label(graph, twin);
    input_refuse(input_at(input, line_naming(input, name)), input->format,
                 "%s and %s could be one vertex or two; if they are one, spell them alike", name,
                 other);
  }
}

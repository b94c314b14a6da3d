/* Adjacency lists: "0: 2 5", or without the colon if the format is named. In networkx's .adjlist
 * there is no colon, and one end of an edge is enough to list it. */
#include "graph/formats/formats.h"

/* The colon after a list's vertex, as opposed to one inside a name such as a URL; or NULL. */
static const char *find_colon(Text line) {
  const char *first = memchr(line.start, ':', line.length), *end = text_end(line);
  if (!first || first == line.start) return NULL;
  gboolean alone = TRUE;
  for (const char *at = first; at; at = memchr(at + 1, ':', end - at - 1)) {
    if (at + 1 == end || is_blank(at[1]))
      return text_has_any(text_between(line.start, at), "{#") ? NULL : at;
    alone = at == first;
  }
  return alone && !text_has_any(text_trim(text_between(line.start, first)), " \t,;") ? first : NULL;
}

/* The last line has a colon, and so has the first or the one below a title. */
gboolean is_lists(Lines lines) {
  Text line, last = text_of("");
  for (int i = 0; i < 2 && !last.length && lines_take_content(&lines, &line); i++)
    if (find_colon(line)) last = line;
  while (last.length && lines_take_content(&lines, &line)) last = line;
  return find_colon(last) != NULL;
}

static Text without_brackets(Text list) {
  list = text_trim(list);
  while (list.length && strchr(",;", text_end(list)[-1])) list.length--;
  if (list.length >= 2 && strchr("[{(", *list.start) && strchr("]})", text_end(list)[-1]))
    return text_trim((Text){list.start + 1, list.length - 2});
  return list;
}

/* Returns the line's vertex, and leaves its neighbours in `cells`. */
static Text split_list(Text line, Cells *cells) {
  const char *colon = find_colon(line);
  Text vertex = text_of("");
  *cells = colon ? cells_split(text_between(line.start, colon), '\n') : cells_of(line);
  cells_take(cells, &vertex);
  if (!colon) return vertex;
  Text list = text_trim(text_between(colon + 1, text_end(line)));
  *cells = cells_of(is_ignorable(list) ? text_of("") : without_brackets(list));
  return vertex;
}

/* A title has no colon, or ends in one above numbered lists. */
static gboolean is_title(Text line, Lines below) {
  Text next;
  if (g_ascii_isdigit(*line.start) || !lines_take_content(&below, &next) || !find_colon(next))
    return FALSE;
  const char *colon = find_colon(line);
  return !colon || (colon + 1 == text_end(line) &&
                    (g_ascii_isdigit(*next.start) || text_matches(line, "adjacency|graph:$")));
}

/* Takes the lists of one graph, without their title. Another graph starts where the first vertex
 * comes again, below a blank line or a title. */
static Lines take_graph(Lines *lines) {
  Lines graph = *lines, ahead = *lines;
  Text line;
  Cells cells;
  if (lines_take_content(&ahead, &line) && is_title(line, ahead)) graph = ahead;
  ahead = graph;
  Text first = lines_take_content(&ahead, &line) ? split_list(line, &cells) : text_of("");
  for (*lines = ahead; lines_take_content(&ahead, &line);) {
    if (is_title(line, ahead)) continue;
    if (ahead.number > lines->number + 1 && text_equal(split_list(line, &cells), first))
      return (Lines){graph.at, lines->at, graph.number};
    *lines = ahead;
  }
  *lines = ahead;
  return graph;
}

/* Then only commas separate neighbours. */
static gboolean has_spaced_names(Lines lines) {
  Cells cells;
  for (Text line; lines_take_content(&lines, &line);)
    if (*line.start != '"' && find_colon(line) && text_contains(split_list(line, &cells), " "))
      return TRUE;
  return FALSE;
}

static guint64 line_of_list(Lines lines, const PursuitGraph *graph, Vertex vertex) {
  g_autofree char *label = pursuit_graph_label(graph, vertex);
  Cells cells;
  for (Text line; lines_take_content(&lines, &line);)
    if (text_equal(split_list(line, &cells), text_of(label))) break;
  return lines.number;
}

static void add_list(Input *input, Text vertex, gboolean quoted, Cells neighbours) {
  VertexKey from = input_checked_vertex(input, vertex, quoted);
  for (Text cell; cells_take(&neighbours, &cell);) {
    if (!neighbours.quoted && text_starts(cell, "{"))
      input_fail(input,
                 "this looks like networkx's multiline lists, which are not read; " CONVERT_IT);
    graph_builder_add_edge(input->builder, from,
                           input_checked_vertex(input, cell, neighbours.quoted));
  }
  if (neighbours.broken) input_fail(input, "a quote or brace is left open");
}

void read_lists(Input *input) {
  Lines body = take_graph(&input->source.lines), rest = body, first = body;
  if (!lines_take_content(&first, &(Text){0})) return;
  input_begin(input, TRUE);
  gboolean spaced = has_spaced_names(body);
  guint64 count = 0;
  for (Text line; !input->error && lines_take_content(&rest, &line); count++) {
    input->line = rest.number;
    if (input->detected && !find_colon(line))
      input_fail(input, "expected a vertex, a colon and its neighbours, but found \"%.*s\"",
                 SHOWN(line));
    Cells cells;
    Text vertex = split_list(line, &cells);
    if (spaced && cells.separator == ' ') cells.separator = ',';
    add_list(input, vertex, *line.start == '"', cells);
  }
  Edge edge;
  if (input_build(input) && input->detected && count > input->graph->n)
    input_refuse(input_at(input, first.number), "lists",
                 "a vertex has two lists, with no blank line to start another graph");
  if (input_find_one_sided(input, input->directed, &edge))
    input_fail_one_sided(input_at(input, line_of_list(body, input->graph, edge.from)), edge, "");
  input_yield(input, first.number, "adjacency lists");
}

/* Names end at blanks. Only a tab, or a file in which nothing else would part two names, or its
 * extension, shows that it was written with another delimiter. */
static char find_delimiter(Lines lines, char expected) {
  guint separators = 0;
  gboolean spaced = FALSE;
  for (Text line; lines_take_content(&lines, &line);) {
    separators |= separators_in(line);
    spaced = spaced || text_matches(cells_of(line).rest, ".*?[^,; ] +[^,; ]");
  }
  if (spaced && !expected) separators &= 1;
  return separators ? SEPARATORS[__builtin_ctz(separators)] : ' ';
}

void read_adjlist(Input *input) {
  if (!input_skip_ignorable(input)) return;
  Lines *lines = &input->source.lines;
  input_begin(input, input->directed);
  char delimiter = find_delimiter(*lines, input->separator);
  guint64 first_line = lines->number + 1;
  for (Text line, vertex; !input->error && lines_take_content(lines, &line);) {
    Cells cells = cells_split(cells_of(line).rest, delimiter);
    if (cells_take(&cells, &vertex)) add_list(input, vertex, cells.quoted, cells);
  }
  input_yield(input, first_line, "networkx adjacency lists");
}

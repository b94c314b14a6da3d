/* Adjacency lists: "0: 2 5", or without the colon if the format is named. In
 * networkx's .adjlist there is no colon, and one end of an edge is enough to list it. */
#include "graph/formats/formats.h"
#include "graph/read/row.h"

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

static gboolean last_content_has_colon(Lines lines) {
  for (Text above = text_between(lines.at, lines.end); above.length;) {
    const char *end = text_end(above) - 1;
    above = text_whole_lines(text_between(lines.at, end));
    Text line = text_trim(text_between(text_end(above), end));
    if (!is_ignorable(line)) return find_colon(line) != NULL;
  }
  return FALSE;
}

gboolean is_lists(Lines lines) {
  Text line;
  if (!last_content_has_colon(lines)) return FALSE;
  for (int i = 0; i < 2 && lines_take_content(&lines, &line); i++)
    if (find_colon(line)) return TRUE;
  return FALSE;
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
  if (!colon) {
    *cells = cells_of(line);
    cells_take(cells, &vertex);
    return vertex;
  }
  Cells head = {text_between(line.start, colon), '\n', FALSE};
  cells_take(&head, &vertex);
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
                    (g_ascii_isdigit(*next.start) || text_starts(line, "adjacency") ||
                     text_among(line, "graph:")));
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
    if (ahead.number > lines->number + 1 && text_equal(split_list(line, &cells), first)) {
      graph.end = lines->at;
      return graph;
    }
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

void read_lists(Input *input) {
  Lines body = take_graph(&input->source.lines), rest = body, *lines = &rest;
  g_autoptr(GraphBuilder) builder = input_builder(input, TRUE);
  gboolean spaced = has_spaced_names(body);
  guint64 first_line = 0, count = 0;
  for (Text line; !input->error && lines_take_content(lines, &line); count++) {
    if (!first_line) first_line = lines->number;
    if (input->detected && !find_colon(line))
      input_fail(input, lines->number,
                 "expected a vertex, a colon and its neighbours, but found \"%.*s\"", SHOWN(line));
    Cells cells;
    VertexKey from = input_vertex(input, lines->number, builder, split_list(line, &cells));
    if (spaced && cells.separator == ' ') cells.separator = ',';
    for (Text cell; cells_take(&cells, &cell);)
      graph_builder_add_edge(builder, from, input_vertex(input, lines->number, builder, cell));
    if (cells.broken) input_fail(input, lines->number, "a quote or brace is left open");
  }
  g_autoptr(PursuitGraph) graph = first_line ? input_build(input, first_line, builder) : NULL;
  if (!graph) return;
  Edge edge;
  if (input->detected && count > graph->n)
    input_fail(input, first_line,
               "a vertex has two lists; put a blank line between graphs, or use --input-format "
               "lists to merge them");
  else if (graph_settle_direction(graph, input->directed, &edge))
    input_yield(input, first_line, g_steal_pointer(&graph), "adjacency lists");
  else
    input_fail_one_sided(input, line_of_list(body, graph, edge.from), graph, edge, "");
}

void read_adjlist(Input *input) {
  Lines *lines = &input->source.lines;
  g_autoptr(GraphBuilder) builder = input_builder(input, input->directed);
  guint64 first_line = 0;
  for (Text line; !input->error && lines_take_content(lines, &line);) {
    if (!first_line) first_line = lines->number;
    Cells cells = cells_of(line);
    Text cell = text_of("");
    cells_take(&cells, &cell);
    VertexKey from = input_vertex(input, lines->number, builder, cell);
    while (cells_take(&cells, &cell)) {
      if (text_starts(cell, "{"))
        input_fail(input, lines->number,
                   "expected a neighbour, but found \"%.*s\"; networkx's multiline lists are not "
                   "supported, so use write_adjlist or write_edgelist",
                   SHOWN(cell));
      graph_builder_add_edge(builder, from, input_vertex(input, lines->number, builder, cell));
    }
    if (cells.broken) input_fail(input, lines->number, "a quote or brace is left open");
  }
  if (first_line)
    input_yield(input, first_line, input_build(input, first_line, builder),
                "networkx adjacency lists");
}

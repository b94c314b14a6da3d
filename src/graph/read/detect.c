#include "graph/read/detect.h"

#include "graph/read/row.h"

#define FENCE "```"
#define GML_PREAMBLE_LINES 10

/* Finds the first line that `take` accepts, without consuming anything. */
static gboolean peek(Source *source, gboolean (*take)(Lines *, Text *), Text *line) {
  for (gsize seen = 0;;) {
    Lines ahead = {source->lines.at + seen, source->lines.end, 0};
    if (take(&ahead, line)) return TRUE;
    seen = source->lines.end - source->lines.at;
    if (!source_load_more(source)) return FALSE;
  }
}

void skip_code_fence(Input *input) {
  Lines *lines = &input->source.lines;
  Text line;
  if (!peek(&input->source, lines_take_filled, &line) || !text_starts(line, FENCE) ||
      is_graph6(line))
    return;
  source_load_all(&input->source);
  lines_take_filled(lines, &line);
  Text last = {lines->at, 0};
  for (Lines ahead = *lines; lines_take_filled(&ahead, &line);) last = line;
  if (!text_equal(last, text_of(FENCE))) return;
  while (last.start > lines->at && last.start[-1] != '\n') last.start--;
  lines->end = last.start;
}

static gboolean says_directed(Text line) {
  Text words = text_after(line, text_span(line, "#%/ \t"));
  if (is_ignorable(line) && text_among(text_take_word(&(Text){words.start, words.length}), "asym"))
    return TRUE;
  if (!text_starts(words, "directed")) return FALSE;
  Text rest = text_after(words, strlen("directed"));
  rest = text_after(rest, text_span(rest, " \t:="));
  return !rest.length || text_starts(rest, "graph") || text_among(rest, "true yes");
}

gboolean declares_directed(Lines lines) {
  for (Text line; lines_take_filled(&lines, &line);) {
    if (says_directed(line)) return TRUE;
    if (!is_ignorable(line)) break;
  }
  return FALSE;
}

/* GML has "graph [" after a few other keys at most. DOT starts with "graph {", or the like. */
static ReadFunction *detect_gml_or_dot(Lines lines) {
  Text line;
  for (int i = 0; i < GML_PREAMBLE_LINES && lines_take_content(&lines, &line); i++) {
    Text word = {line.start, text_span(line, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS)};
    Text rest = text_between(text_end(word), lines.end);
    if (i == 0 && (text_starts(line, "/*") || text_among(word, "digraph"))) return read_dot;
    if (!text_among(word, i ? "graph" : "graph strict")) continue;
    if (text_starts(text_after(rest, text_span(rest, " \t\n")), "[")) return read_gml;
    for (int ahead = 0; i == 0 && ahead < 3; ahead++, lines_take_content(&lines, &line))
      if (text_contains(line, "{")) return read_dot;
    break;
  }
  return NULL;
}

/* Formats that would pass for an edge list, and give the wrong graph. */
static const char *foreign_format(Lines lines, Text extension) {
  Text first;
  if (lines_take_filled(&(Lines){lines.at, lines.end, 0}, &first) && text_starts(first, "% bip"))
    return "KONECT's bipartite format, whose two sides share their numbers";
  lines_take_content(&lines, &first);
  if (text_starts(first, "LEDA.GRAPH")) return "LEDA";
  if (text_starts(first, "nodedef>")) return "GDF";
  if (text_among(extension, "sif")) return "Cytoscape's SIF";
  Text word = text_take_word(&first);
  if (text_among(extension, "dl") ||
      (text_among(word, "dl dl,") && (!first.length || text_contains(first, "="))))
    return "UCINET's DL";
  if (text_among(word, "graph flowchart") && text_among(first, "TD TB LR RL BT")) return "Mermaid";
  gboolean tgf = text_is_number(word) && first.length && !text_is_number(text_take_word(&first));
  return (tgf || text_among(extension, "tgf")) &&
                 text_contains(text_between(lines.at, lines.end), "\n#\n")
             ? "Trivial Graph Format"
             : NULL;
}

static gboolean starts_graph6(Text line) {
  if (is_graph6(line)) return TRUE;
  return (text_starts(line, ">>") || strchr(":&", *line.start)) && !text_has_any(line, " \t,;");
}

/* Lone words are no edge list, so the graph6 reader can say what is wrong with them. */
static gboolean is_broken_graph6(Lines lines) {
  Row first, second;
  return lines_take_row(&lines, &first) && first.width == 1 && *first.line.start >= '?' &&
         !text_contains(first.line, "-") &&
         (!lines_take_row(&lines, &second) || is_graph6(second.line) ||
          (second.width == 1 && !lines_have_row(lines)));
}

static ReadFunction *detect_stream(Source *source) {
  Text first;
  if (!peek(source, lines_take_content, &first)) return NULL;
  if (starts_graph6(first)) return read_graph6;
  if (!starts_json(first)) return NULL;
  if (text_ends(first, '=') || (text_ends(first, '[') && text_contains(first, "=")))
    source_load_all(source); /* the value starts below */
  return is_printed_matrix(source->lines) || is_wrapped_matrix(source->lines) ? NULL : read_json;
}

/* By what stands at the top of the text, or else by the file's extension. */
static ReadFunction *detect_document(Input *input, Text extension) {
  Lines lines = input->source.lines, below = lines;
  Text first;
  if (is_matrix_market(lines, text_among(extension, "mtx"))) return read_matrix_market;
  if (is_pacman(lines, text_among(extension, "lay"))) return read_pacman;
  if (is_map(lines)) return read_map;
  if (!lines_take_content(&below, &first)) {
    input->source.lines = below;
    return NULL;
  }
  ReadFunction *stream = detect_stream(&input->source);
  if (stream) return stream;
  if (is_captioned_json(lines)) return read_json;
  if (text_starts(first, "<?") || text_starts(first, "<!") || text_starts(first, "<g"))
    return read_graphml;
  if (text_starts(first, "+-") || text_starts(first, "+ ")) return read_maze;
  if (text_starts(first, "*vertices") || text_starts(first, "*network")) return read_pajek;
  if (is_wrapped_matrix(lines)) return read_matrix;
  if (is_movingai(lines)) return read_movingai;
  if (is_dimacs(lines)) return read_dimacs;
  ReadFunction *bracketed = detect_gml_or_dot(lines);
  if (bracketed) return bracketed;
  const char *foreign = foreign_format(lines, extension);
  if (foreign) {
    input_fail(input, below.number,
               "this looks like %s, which is not supported; save it as an edge list or GraphML",
               foreign);
    return NULL;
  }
  if (is_lists(lines)) return read_lists;
  if (text_among(extension, "adjlist")) return read_adjlist;
  if (text_among(extension, "net") && text_contains(text_between(lines.at, lines.end), "\n*"))
    return read_pajek;
  return is_broken_graph6(lines) ? read_graph6 : detect_rows(input);
}

ReadFunction *detect_format(Input *input, Text extension) {
  Source *source = &input->source;
  Text first;
  if (!peek(source, lines_take_filled, &first)) return NULL;
  /* A map's first row may pass for a comment, or in capitals for graph6. */
  gboolean may_be_map =
      *first.start == '#' ? !text_starts(first, "# ")
                          : text_span(first, G_CSET_A_2_Z) == first.length && is_map(source->lines);
  ReadFunction *stream = may_be_map ? NULL : detect_stream(source);
  if (stream) return stream;
  source_load_all(source);
  if (source->trouble && source->trouble->code != PURSUIT_ERROR_INPUT) return NULL;
  input->directed |= declares_directed(source->lines);
  return detect_document(input, extension);
}

#include "graph/read/detect.h"

#define FENCE "```"

gboolean input_has_extension(const Input *input, const char *extension) {
  Text name = text_of(input->name);
  if (g_str_has_suffix(input->name, ".gz")) name.length -= strlen(".gz");
  const char *dot = g_strrstr_len(name.start, name.length, ".");
  return dot && text_among(text_between(dot + 1, text_end(name)), extension);
}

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
  lines->end = text_end(text_whole_lines(text_between(lines->at, last.start)));
}

gboolean declares_directed(Lines lines) {
  return text_matches(lines_text(lines),
                      "(\\s*+[#%/].*\\n)*?\\s*+([#%/]++[ \\t]*asym\\s|[#%/ \\t]*+directed[ \\t:=]*"
                      "(\\n|graph|network|true|yes))");
}

/* A text is in the format if it starts with the pattern, and its file has the extension, if any. */
typedef struct {
  const char *format, *pattern, *extension;
} Signature;

static const Signature signatures[] = {
    {"lists", GAP "\\S+:\\s", "adjlist"},
    {"adjlist", "", "adjlist"},
    {"mtx", MARKET_BANNER, NULL},
    {"mtx", GAP "((?![01]\\s)\\d+[ \\t]+){2}\\d+[ \\t]*\\n", "mtx"},
    {"pacman", "[^%]*%", "lay"},
    {"pacman", "(?=[%\\s]*[.oPG])(\\s*%[%. oPG1-4]*%[ \\t]*\\n){3,}+[%. oPG1-4\\s]*$", NULL},
    {"sokoban", "(.*\\n){0,30}?[-_ \\t]*###(?=[-_#.$*\\s]*+[@+])(?=[-_#.@+\\s]*+[$*])", NULL},
    {"graphml", GAP "<[?!g]", NULL},
    {"maze", GAP "([^+|\\n].*\\n\\s*+){0,3}\\+[- ][-+ ]*\\n(?!.*(?-i)[a-z]{3})", NULL},
    {"pajek", GAP "\\*(vertices|network|partition|vector)", NULL},
    {"matrix", MATLAB_BLOCKS, NULL},
    {"movingai", GAP "type[ \\t].*\\n" GAP "(height|width)[ \\t]", NULL},
    {"dimacs", GAP "(c\\b.*\\n" GAP ")*+((e|p[ \\t]+[a-z]\\S*)([ \\t]+\\d+){2}\\s|p[ \\t]+edge\\s)",
     NULL},
    {"dot", GAP "(/\\*|digraph\\b|(strict|graph)\\b(?!\\s*\\[)(.*\\n" GAP "){0,2}.*\\{)", NULL},
    {"gml", GAP "(.*\\n" GAP "){0,9}?graph\\s*\\[", NULL},
    {"pajek", "(?s).*?\\n\\*", "net paj"},
};

/* Formats that would pass for an edge list, and give the wrong graph. */
static const Signature unsupported[] = {
    {"KONECT's bipartite format, whose two sides share their numbers", "\\s*% bip", NULL},
    {"LEDA", GAP "LEDA\\.GRAPH", NULL},
    {"igraph's summary", GAP "IGRAPH .* --", NULL},
    {"plantri's ASCII code", "(?-i)(\\d+ [a-z]+(,[a-z]+){2,}\\n)++\\s*$", NULL},
    {"GDF", GAP "nodedef>", NULL},
    {"Cytoscape's SIF", "", "sif"},
    {"UCINET's DL", "", "dl"},
    {"UCINET's DL", GAP "dl,?[ \\t]*(\\n|[ \\t].*=)", NULL},
    {"Mermaid", GAP "(graph|flowchart)[ \\t]+(TD|TB|LR|RL|BT)\\s", NULL},
    {"Trivial Graph Format", GAP "\\d+[ \\t]+[^-\\d\\s](?s).*?\\n#\\n", NULL},
    {"Trivial Graph Format", "", "tgf"},
};

static const char *find_signature(const Input *input, const Signature *table, gsize count) {
  for (const Signature *row = table; row < table + count; row++)
    if ((!row->extension || input_has_extension(input, row->extension)) &&
        text_matches(lines_text(input->source.lines), row->pattern))
      return row->format;
  return NULL;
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

static const char *detect_stream(Source *source) {
  Text first;
  if (!peek(source, lines_take_content, &first)) return NULL;
  if (starts_graph6(first)) return "graph6";
  if (!starts_json(first)) return NULL;
  if (text_ends(first, '=') || (text_ends(first, '[') && text_contains(first, "=")))
    source_load_all(source); /* the value starts below */
  Lines lines = source->lines;
  return is_printed_matrix(lines) || text_matches(lines_text(lines), MATLAB_BLOCKS) ? NULL : "json";
}

static const char *detect_document(Input *input) {
  Lines lines = input->source.lines, below = lines;
  const char *format = find_signature(input, signatures, G_N_ELEMENTS(signatures));
  if (format || is_map(lines)) return format ? format : "map";
  if (!lines_take_content(&below, &(Text){0})) {
    input->source.lines = below;
    return NULL;
  }
  if ((format = detect_stream(&input->source))) return format;
  if (is_captioned_json(lines)) return "json";
  if ((format = find_signature(input, unsupported, G_N_ELEMENTS(unsupported))))
    input_fail(input_at(input, below.number), "this looks like %s, which is not read; " CONVERT_IT,
               format);
  return is_lists(lines) ? "lists" : is_broken_graph6(lines) ? "graph6" : detect_rows(input);
}

const char *detect_format(Input *input) {
  Source *source = &input->source;
  Text first;
  if (!peek(source, lines_take_filled, &first)) return NULL;
  /* A map's first row may pass for a comment, or in capitals for graph6. */
  gboolean may_be_map =
      *first.start == '#' ? !text_starts(first, "# ")
                          : text_span(first, G_CSET_A_2_Z) == first.length && is_map(source->lines);
  gboolean may_stream =
      !may_be_map && !input->options.columns && !input_has_extension(input, "adjlist");
  const char *stream = may_stream ? detect_stream(source) : NULL;
  if (stream) return stream;
  source_load_all(source);
  if (source->trouble && source->trouble->code != PURSUIT_ERROR_INPUT) return NULL;
  input->directed |= declares_directed(source->lines);
  return input->options.columns ? detect_rows(input) : detect_document(input);
}

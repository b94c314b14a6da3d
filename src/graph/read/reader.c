/* Opens a source, and hands out its graphs. */
#include "graph/read/reader.h"
#include "base/context.h"
#include "base/error.h"
#include "graph/named.h"
#include "graph/read/advice.h"
#include "graph/read/detect.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  const char *name;
  ReadFunction *read;
  const char *summary;
} Format;

static const Format formats[] = {
    {"json", read_json,
     "adjacency lists, records and node-link data, in JSON or Python; one graph or many"},
    {"judge", read_judge, "an optional number of cases, then \"N M\" and M edges for each"},
    {"edges", read_edges, "an edge list: two vertices a line, and perhaps a label"},
    {"table", read_edges, "an edge list whose first row is a header"},
    {"lists", read_lists, "adjacency lists, as in \"0: 2 5\""},
    {"adjlist", read_adjlist,
     "networkx's adjacency lists, in which one end of an edge may list it"},
    {"matrix", read_matrix, "an adjacency matrix"},
    {"mtx", read_matrix_market, "Matrix Market"},
    {"pajek", read_pajek, "Pajek"},
    {"graph6", read_graph6, "nauty's graph6, sparse6 and digraph6, a graph a line"},
    {"sparse6", read_graph6, "the same as graph6"},
    {"digraph6", read_graph6, "the same as graph6"},
    {"dimacs", read_dimacs, "DIMACS and PACE"},
    {"pace", read_dimacs, "the same as dimacs"},
    {"dot", read_dot, "Graphviz's DOT"},
    {"graphml", read_graphml, "GraphML"},
    {"gml", read_gml, "GML"},
    {"map", read_map, "an ASCII grid: # is a wall, and letters are marks"},
    {"pacman", read_pacman, "a Pac-Man layout: % is a wall"},
    {"sokoban", read_sokoban, "Sokoban levels: # is a wall, and @, $ and . are marks"},
    {"maze", read_maze, "a text maze with walls between its cells, drawn with +, - and |"},
    {"movingai", read_movingai, "a MovingAI map, with four neighbours"},
    {"movingai8", read_movingai, "a MovingAI map, with eight neighbours"},
};

struct PursuitReader {
  Input input;
  ReadFunction *read;    /* NULL until the content tells */
  GStringChunk *strings; /* of the literal and the options */
  NamedGraphs *named;    /* if set, the input is unused */
  gboolean owns_descriptor, started, finished, yielded;
  guint handed_out; /* of input.graphs */
};

const char *pursuit_input_formats(guint index, const char **summary) {
  if (index >= G_N_ELEMENTS(formats)) return NULL;
  if (summary) *summary = formats[index].summary;
  return formats[index].name;
}

static const Format *find_format(const char *name) {
  for (guint i = 0; name && i < G_N_ELEMENTS(formats); i++)
    if (g_ascii_strcasecmp(name, formats[i].name) == 0) return &formats[i];
  return NULL;
}

#define COLUMN "(?!\\s*0*\\s*(,|$))\\s*(\"[^\"]+\"\\s*|[^,\"]+)"
#define UNREPEATED_NAME "\\s*(_|([a-z]\\w*+)(?!.*\\b\\g{-1}\\b))\\s*"

static gboolean check_options(ReadOptions options, GError **error) {
  Text format = text_of(options.format ? options.format : "judge");
  const char *fault = NULL;
  if (options.columns && !text_matches(text_of(options.columns), COLUMN "(," COLUMN "){1,2}$"))
    fault = "--columns takes FROM,TO or FROM,TO,LABEL, each a name or a number from 1";
  else if (options.header &&
           !text_matches(text_of(options.header), UNREPEATED_NAME "(," UNREPEATED_NAME ")*$"))
    fault = "--header takes a different name, or _, for each number, as in n,m,cat,mouse";
  else if (options.columns && !text_among(format, "edges table judge"))
    fault = "--columns is only for the formats edges, table and judge";
  else if (options.header && !text_among(format, "judge"))
    fault = "--header is only for the format judge";
  return !fault || fail_with(error, PURSUIT_ERROR_USAGE, "%s", fault);
}

/* It has no source yet. */
static PursuitReader *reader_new(const char *name, PursuitReadFlags flags, GError **error) {
  const Format *format = find_format(name);
  if (name && !format) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
      g_string_append_printf(names, "%s%s", i ? ", " : "", formats[i].name);
    fail_with(error, PURSUIT_ERROR_USAGE, "unknown input format '%s'; the formats are %s", name,
              names->str);
    return NULL;
  }
  ReadOptions options = {format ? format->name : NULL, .directed = flags & PURSUIT_READ_DIRECTED};
  PursuitReader reader = {{.options = options, .graphs = g_ptr_array_new()},
                          .strings = g_string_chunk_new(64)};
  return g_memdup2(&reader, sizeof reader);
}

static PursuitReader *attach(PursuitReader *reader, const char *name, int descriptor,
                             Text literal) {
  g_autofree char *printable = g_utf8_make_valid(name, -1);
  reader->input.name = g_ref_string_new(printable);
  literal.start = g_string_chunk_insert_len(reader->strings, literal.start, literal.length);
  source_init(&reader->input.source, descriptor, literal);
  return reader;
}

PursuitReader *reader_open_text(const char *name, const char *bytes, gsize length,
                                const char *format, PursuitReadFlags flags, GError **error) {
  PursuitReader *reader = reader_new(format, flags, error);
  return reader ? attach(reader, name, -1, (Text){length ? bytes : "", length}) : NULL;
}

/* A bare word is never taken for graph6 unasked, since it could be a mistyped file name. */
static gboolean is_literal(const char *source, const Format *format) {
  Text text = text_trim(text_of(source));
  if (!text.length) return FALSE;
  return strchr("[{", *text.start) || strchr("]}", text_end(text)[-1]) || strchr(source, '\n') ||
         (starts_json(text) && strchr(source, '[')) ||
         (format && format->read == read_graph6 && is_graph6(text));
}

static int open_file(const char *path) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  struct stat status;
  if (descriptor < 0 || fstat(descriptor, &status) != 0 || !S_ISDIR(status.st_mode))
    return descriptor;
  close(descriptor);
  errno = EISDIR;
  return -1;
}

PursuitReader *pursuit_reader_open(const char *source, const char *format, PursuitReadFlags flags,
                                   GError **error) {
  PursuitReader *reader = reader_new(format, flags, error);
  if (!reader) return NULL;
  if (g_str_equal(source, "-")) return attach(reader, "stdin", STDIN_FILENO, text_of(""));
  int descriptor = open_file(source), cause = errno;
  gboolean absent = descriptor < 0 && (cause == ENOENT || cause == ENAMETOOLONG);
  gboolean named = (absent || (descriptor < 0 && cause == EISDIR)) && named_graph_exists(source);
  if (!named && absent && is_literal(source, find_format(format)))
    return attach(reader, "argument", -1, text_of(source));
  attach(reader, source, descriptor, text_of(""))->owns_descriptor = descriptor >= 0;
  if (descriptor >= 0 || (named && (reader->named = named_graphs_new(source, error))))
    return reader;
  const char *hint = !absent || strpbrk(source, "./") ? ""
                     : is_graph6(text_of(source))
                         ? "; for a graph6 literal, add --input-format graph6"
                         : ", and no named graph is called that";
  if (!named)
    fail_with(error, PURSUIT_ERROR_INPUT, "%s: %s%s", reader->input.name, g_strerror(cause), hint);
  pursuit_reader_free(reader);
  return NULL;
}

gboolean pursuit_reader_set_columns(PursuitReader *reader, const char *columns, GError **error) {
  reader->input.options.columns = g_string_chunk_insert(reader->strings, columns);
  return check_options(reader->input.options, error);
}

gboolean pursuit_reader_set_header(PursuitReader *reader, const char *header, GError **error) {
  reader->input.options.header = g_string_chunk_insert(reader->strings, header);
  return check_options(reader->input.options, error);
}

/* Text that could not be read explains whatever else went wrong at the end of the rest. */
static void report_trouble(Input *input) {
  Lines rest = input->source.lines;
  lines_skip_to(&rest, rest.end);
  g_clear_error(&input->error);
  input_fail_from(input_at(input, rest.number + 1), g_steal_pointer(&input->source.trouble));
}

static gboolean is_stream(ReadFunction *read) {
  return read == read_graph6 || read == read_json;
}

static gboolean start(PursuitReader *reader) {
  Input *input = &reader->input;
  reader->started = TRUE;
  if (!check_options(input->options, &input->error)) return FALSE;
  input->directed = input->options.directed;
  input->format = input->options.header ? "judge" : input->options.format;
  input->detected = !input->format;
  if (input_has_extension(input, "csv tsv"))
    input->separator = input_has_extension(input, "csv") ? ',' : '\t';
  skip_code_fence(input);
  if (input->detected) input->format = detect_format(input);
  reader->read = input->format ? find_format(input->format)->read : NULL;
  if (!input->detected && !is_stream(reader->read)) {
    source_load_all(&input->source);
    input->directed |= declares_directed(input->source.lines);
  }
  gboolean stands_in_parts = is_stream(reader->read) || reader->read == read_judge;
  const GError *trouble = input->source.trouble;
  if (trouble && (!stands_in_parts || trouble->code != PURSUIT_ERROR_INPUT)) report_trouble(input);
  return reader->read && !input->error;
}

static void read_some(PursuitReader *reader) {
  Input *input = &reader->input;
  const Lines *lines = &input->source.lines;
  gboolean more = reader->started || start(reader);
  more = more && (is_stream(reader->read) ? input_skip_ignorable(input) : lines->at < lines->end);
  input->parsed_bytes = input->line = 0;
  if (more && input_check_context(input)) reader->read(input);
  input->source.may_drop = reader->yielded |= input->graphs->len > 0;
  reader->finished = !more || input->error;
  if (!reader->finished) return;
  if (input->source.trouble && lines->at == lines->end) report_trouble(input);
  if (!reader->yielded)
    input_fail(input_at(input, 0), "there is no graph here: the input is empty, or all comments");
}

static PursuitGraph *next_graph(PursuitReader *reader) {
  GPtrArray *graphs = reader->input.graphs;
  while (reader->handed_out == graphs->len) {
    if (reader->finished) return NULL;
    reader->handed_out = graphs->len = 0;
    read_some(reader);
  }
  return g_ptr_array_index(graphs, reader->handed_out++);
}

Trial reader_try(const Input *failed, ReadOptions options) {
  g_autoptr(PursuitReader) reader = reader_open_text(failed->name, "", 0, NULL, 0, NULL);
  reader->input.options = options;
  Source *source = &reader->input.source, own = *source;
  *source = failed->source; /* borrowed, since a copy of the text might not fit */
  source->lines = (Lines){source->buffer, source->lines.end, 0};
  source->ended = TRUE;
  Trial trial = {0};
  for (PursuitGraph *graph; (graph = next_graph(reader)); pursuit_graph_unref(graph))
    if (!trial.graphs++) trial = (Trial){1, graph->n, graph->edge_count, NULL};
  *source = own;
  return reader->input.error ? (Trial){.remedies = reader->input.remedies} : trial;
}

void pursuit_reader_set_context(PursuitReader *reader, PursuitContext *context) {
  PursuitContext *previous = reader->input.source.context;
  reader->input.source.context = context_ref(context);
  if (previous) pursuit_context_unref(previous);
}

PursuitGraph *pursuit_reader_next(PursuitReader *reader, GError **error) {
  Input *input = &reader->input;
  if (!input->source.context) input->source.context = pursuit_context_new();
  if (reader->named) return named_graphs_next(reader->named, input->source.context, error);
  PursuitGraph *graph = next_graph(reader);
  if (graph || !input->error) return graph;
  add_advice(input);
  g_propagate_error(error, g_steal_pointer(&input->error));
  return NULL;
}

gboolean pursuit_reader_may_wait(const PursuitReader *reader) {
  const Source *source = &reader->input.source;
  return !reader->named && !source->ended && reader->handed_out == reader->input.graphs->len &&
         source->lines.at == source->lines.end;
}

void pursuit_reader_free(PursuitReader *reader) {
  if (!reader) return;
  Input *input = &reader->input;
  for (guint i = reader->handed_out; i < input->graphs->len; i++)
    pursuit_graph_unref(g_ptr_array_index(input->graphs, i));
  g_ptr_array_unref(input->graphs);
  pursuit_graph_unref(input->previous);
  pursuit_graph_unref(input->graph);
  graph_builder_free(input->builder);
  g_clear_error(&input->error);
  g_ref_string_release(input->name);
  if (reader->owns_descriptor) close(input->source.descriptor);
  g_clear_pointer(&input->source.context, pursuit_context_unref);
  source_clear(&input->source);
  named_graphs_free(reader->named);
  g_string_chunk_free(reader->strings);
  g_free(reader);
}

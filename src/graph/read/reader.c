/* Opens a source, and hands out its graphs. */
#include "graph/read/reader.h"
#include "base/context.h"
#include "base/error.h"
#include "graph/named.h"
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
    {"table", read_table, "an edge list whose first row is a header"},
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
    {"maze", read_maze, "a text maze with walls between its cells, drawn with +, - and |"},
    {"movingai", read_movingai, "a MovingAI map, with four neighbours"},
    {"movingai8", read_movingai8, "a MovingAI map, with eight neighbours"},
};

struct PursuitReader {
  Input input;
  ReadFunction *read; /* NULL until the content tells */
  char *literal;
  NamedGraphs *named; /* if set, the input is unused */
  gboolean owns_descriptor, started, finished, yielded;
  guint handed_out; /* of input.graphs */
};

const char *pursuit_input_formats(guint index, const char **summary) {
  if (index >= G_N_ELEMENTS(formats)) return NULL;
  if (summary) *summary = formats[index].summary;
  return formats[index].name;
}

static gboolean find_format(const char *name, ReadFunction **read, GError **error) {
  *read = NULL;
  if (!name) return TRUE;
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
    if (g_ascii_strcasecmp(name, formats[i].name) == 0) *read = formats[i].read;
    g_string_append_printf(names, "%s%s", i ? ", " : "", formats[i].name);
  }
  return *read || fail_with(error, PURSUIT_ERROR_USAGE,
                            "unknown input format '%s'; the formats are %s", name, names->str);
}

static PursuitReader *reader_new(const char *name, int descriptor, Text literal, ReadFunction *read,
                                 PursuitReadFlags flags) {
  PursuitReader *reader = g_new0(PursuitReader, 1);
  g_autofree char *printable = g_utf8_make_valid(name, -1);
  reader->read = read;
  reader->input = (Input){.name = g_ref_string_new(printable),
                          .directed = (flags & PURSUIT_READ_DIRECTED) != 0,
                          .detected = !read,
                          .graphs = g_ptr_array_new()};
  if (literal.length) literal.start = reader->literal = g_memdup2(literal.start, literal.length);
  source_init(&reader->input.source, descriptor, literal);
  return reader;
}

PursuitReader *reader_open_text(const char *name, const char *bytes, gsize length,
                                const char *format, PursuitReadFlags flags, GError **error) {
  ReadFunction *read;
  if (!find_format(format, &read, error)) return NULL;
  return reader_new(name, -1, (Text){length ? bytes : "", length}, read, flags);
}

static PursuitReader *open_named(const char *source, GError **error) {
  NamedGraphs *named = named_graphs_new(source, error);
  if (!named) return NULL;
  PursuitReader *reader = reader_new(source, -1, text_of(""), NULL, 0);
  reader->named = named;
  return reader;
}

/* A bare word is never taken for graph6 unasked, since it could be a mistyped file name. */
static gboolean is_literal(const char *source, ReadFunction *read) {
  Text text = text_trim(text_of(source));
  if (!text.length) return FALSE;
  return strchr("[{", *text.start) || strchr("]}", text_end(text)[-1]) || strchr(source, '\n') ||
         (starts_json(text) && strchr(source, '[')) || (read == read_graph6 && is_graph6(text));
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
  ReadFunction *read;
  if (!find_format(format, &read, error)) return NULL;
  if (g_str_equal(source, "-")) return reader_new("stdin", STDIN_FILENO, text_of(""), read, flags);

  int descriptor = open_file(source), cause = errno;
  if (descriptor >= 0) {
    PursuitReader *reader = reader_new(source, descriptor, text_of(""), read, flags);
    reader->owns_descriptor = TRUE;
    return reader;
  }
  gboolean absent = cause == ENOENT || cause == ENAMETOOLONG;
  if ((absent || cause == EISDIR) && named_graph_exists(source)) return open_named(source, error);
  if (absent && is_literal(source, read))
    return reader_open_text("argument", source, strlen(source), format, flags, error);
  g_autofree char *printable = g_utf8_make_valid(source, -1);
  const char *hint = !absent || strpbrk(source, "./") ? ""
                     : is_graph6(text_of(source))
                         ? "; for a graph6 literal, add --input-format graph6"
                         : ", and no named graph is called that";
  fail_with(error, PURSUIT_ERROR_INPUT, "%s: %s%s", printable, g_strerror(cause), hint);
  return NULL;
}

/* Text that could not be read explains whatever else went wrong at the end of the rest. */
static void report_trouble(Input *input) {
  Lines rest = input->source.lines;
  for (Text line; lines_take(&rest, &line);) continue;
  g_clear_error(&input->error);
  input_fail_from(input, rest.number + 1, g_steal_pointer(&input->source.trouble));
}

static gboolean is_stream(ReadFunction *read) {
  return read == read_graph6 || read == read_json;
}

static gboolean start(PursuitReader *reader) {
  Input *input = &reader->input;
  reader->started = TRUE;
  const char *dot = strrchr(input->name, '.');
  Text extension = text_of(dot ? dot + 1 : "");
  input->separator = text_among(extension, "csv") ? ',' : text_among(extension, "tsv") ? '\t' : 0;
  skip_code_fence(input);
  if (!reader->read)
    reader->read = detect_format(input, extension);
  else if (!is_stream(reader->read)) {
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
  input->parsed_bytes = 0;
  if (more && input_check_context(input, lines->number + 1)) reader->read(input);
  reader->yielded |= input->graphs->len > 0;
  reader->finished = !more || input->error;
  if (!reader->finished) return;
  if (input->source.trouble && lines->at == lines->end) report_trouble(input);
  if (!reader->yielded)
    input_fail(input, lines->number, "there is no graph here: the input is empty, or all comments");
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
  while (reader->handed_out == input->graphs->len) {
    if (reader->finished) {
      if (input->error) g_propagate_error(error, g_steal_pointer(&input->error));
      return NULL;
    }
    reader->handed_out = 0;
    g_ptr_array_set_size(input->graphs, 0);
    read_some(reader);
  }
  return g_ptr_array_index(input->graphs, reader->handed_out++);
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
  g_clear_error(&input->error);
  g_ref_string_release(input->name);
  if (reader->owns_descriptor) close(input->source.descriptor);
  g_clear_pointer(&input->source.context, pursuit_context_unref);
  source_clear(&input->source);
  named_graphs_free(reader->named);
  g_free(reader->literal);
  g_free(reader);
}

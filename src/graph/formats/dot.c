/* DOT, through Graphviz's cgraph. */
#include "graph/formats/formats.h"
#include "graph/graphviz_config.h"

#include <cgraph.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* cgraph exits when memory runs out. This is more than it takes for a byte of dense DOT. */
#define MEMORY_PER_BYTE 100
#define ABOUT_MOST_DEPTH 2500

/* Before Graphviz 13 the scanner outlives a read, and only this resets it. It is in no header. */
#if GRAPHVIZ_BEFORE_13
int aaglex_destroy(void);
#endif

/* cgraph's parser and its last message are global. */
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;
/* node -> name, for names that start with '%'. cgraph forgets those at the end of the graph. */
static GHashTable *local_names;

static void note_object(void *state G_GNUC_UNUSED, int kind, void *object) {
  const char *name = kind == AGNODE ? agnameof(object) : "";
  if (*name == '%') g_hash_table_insert(local_names, object, g_strdup(name));
}

static Text node_name(Agnode_t *node) {
  const char *name = g_hash_table_lookup(local_names, node);
  return text_of(name ? name : agnameof(node));
}

typedef struct {
  Input *input;
  Text directive; /* "# 7", which tells cgraph the line that it starts on */
} DotFeed;

/* Stops at each '}', because cgraph drops whatever it has read past the end of a graph. */
static int feed_to_brace(void *channel, char *buffer, int room) {
  DotFeed *feed = channel;
  Lines *lines = &feed->input->source.lines;
  int count = 0;
  for (; count < room && feed->directive.length; feed->directive = text_after(feed->directive, 1))
    buffer[count++] = *feed->directive.start;
  if (!input_check_context(feed->input)) return 0;
  while (count < room && lines->at < lines->end && (!count || buffer[count - 1] != '}')) {
    lines->number += *lines->at == '\n';
    buffer[count++] = *lines->at++;
  }
  return count;
}

static Text edge_attribute(Agedge_t *edge, char *name) {
  const char *value = agget(edge, name);
  return text_of(value ? value : "");
}

static int compare_as_written(gconstpointer a, gconstpointer b) {
  return (int)AGSEQ(*(Agedge_t *const *)a) - (int)AGSEQ(*(Agedge_t *const *)b);
}

/* Its `pos` is "x,y", perhaps with a third number or a "!". */
static void add_node(Input *input, Agnode_t *node) {
  VertexKey key = input_vertex(input, node_name(node));
  const char *x = agget(node, "pos"), *comma = x ? strchr(x, ',') : NULL;
  if (comma)
    input_point(input, key, text_between(x, comma), (Text){comma + 1, strcspn(comma + 1, ",!")},
                TRUE);
}

static void add_edge(Input *input, Agedge_t *edge) {
  VertexKey tail = input_vertex(input, node_name(agtail(edge)));
  VertexKey head = input_vertex(input, node_name(aghead(edge)));
  Text label = edge_attribute(edge, "label"), arrows = edge_attribute(edge, "dir");
  if (!label.length) label = edge_attribute(edge, "weight");
  if (!text_among(arrows, "back")) input_edge(input, (Edge){tail, head}, label);
  if (text_among(arrows, "back both none")) input_edge(input, (Edge){head, tail}, label);
}

static void yield_graph(Input *input, Agraph_t *dot) {
  input_begin(input, agisdirected(dot));
  g_autoptr(GPtrArray) edges = g_ptr_array_new();
  for (Agnode_t *node = agfstnode(dot); node; node = agnxtnode(dot, node)) {
    add_node(input, node);
    for (Agedge_t *edge = agfstout(dot, node); edge; edge = agnxtout(dot, edge))
      g_ptr_array_add(edges, edge);
  }
  g_ptr_array_sort(edges, compare_as_written);
  for (guint i = 0; i < edges->len && !input->error; i++) add_edge(input, edges->pdata[i]);
  input_yield(input, input->line, "DOT");
}

static void fail_with_message(Input *input, char *message) {
  const char *place = strstr(message, " line ");
  if (place) input->line = g_ascii_strtoull(place + strlen(" line "), NULL, 10);
  message[MIN(strcspn(message, "\n"), 200)] = '\0';
  if (strstr(message, "memory exhausted"))
    input_fail_over_limit(input, ABOUT_MOST_DEPTH, "levels of nesting, or edges in one chain");
  else
    input_fail(input, "bad DOT: %s", g_strstrip(message));
}

/* Messages are left for aglasterr(), since Graphviz 2 crashes when it hands a long one to a hook.
 * A warning counts too: "1a" is read as two vertices, with only a warning. */
static void parse_graph(Input *input) {
  g_autofree char *directive =
      g_strdup_printf("\n# %" G_GUINT64_FORMAT " \"input\"\n", input->line);
  Agiodisc_t io = AgIoDisc;
  Agiddisc_t ids = AgIdDisc;
  Agdisc_t discipline = AgDefaultDisc;
  io.afread = feed_to_brace;
  ids.idregister = note_object;
  discipline.io = &io;
  discipline.id = &ids;
  /* aglasterr() reads a temporary file, and returns rubbish if that could not be written. */
  FILE *probe = tmpfile();
  gboolean writable = probe && fputc(0, probe) != EOF && fflush(probe) == 0;
  if (probe) fclose(probe);
  agerr(AGWARN, "\n"); /* replaces the last message */
  Agraph_t *dot = agread(&(DotFeed){input, text_of(directive)}, &discipline);
  char *message = writable ? aglasterr() : NULL;
  gboolean failed = agreseterrors() || !dot;
  if (!message || !*message)
    input_fail(input, "Graphviz cannot write the temporary file in which it reports bad DOT");
  else if (*message != '\n')
    fail_with_message(input, g_str_has_prefix(message, "input: ") ? strchr(message, ' ') : message);
  else if (failed)
    input_fail(input, "bad DOT: expected a graph here, or the end of a comment or a quote");
  else
    yield_graph(input, dot);
  free(message);
  if (dot) agclose(dot);
}

/* Skips blanks and closed comments. cgraph would take an open one for the end of the input. */
static gboolean skip_to_graph(Input *input) {
  Lines *lines = &input->source.lines;
  while (input_skip_ignorable(input)) {
    Text rest = text_trim(text_between(lines->at, lines->end));
    const char *close =
        text_starts(rest, "/*") ? memmem(rest.start + 2, rest.length - 2, "*/", 2) : NULL;
    if (!close && *rest.start != ';') return TRUE;
    lines_skip_to(lines, close ? close + 2 : rest.start + 1);
  }
  return FALSE;
}

void read_dot(Input *input) {
  const Lines *lines = &input->source.lines;
  if (!skip_to_graph(input) || !input_reserve(input, MEMORY_PER_BYTE * (lines->end - lines->at)))
    return;
  pthread_mutex_lock(&parser_lock);
  local_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  agerrlevel_t usual_level = agseterr(AGMAX);
  parse_graph(input_at(input, lines->number + 1));
#if GRAPHVIZ_BEFORE_13
  aaglex_destroy();
#endif
  agseterr(usual_level);
  g_clear_pointer(&local_names, g_hash_table_unref);
  pthread_mutex_unlock(&parser_lock);
}

/* DOT, through Graphviz's cgraph. */

#include "graph/formats/formats.h"

#include <cgraph.h>
#include <pthread.h>

/* cgraph exits when memory runs out. This is more than it takes for a byte of dense DOT. */
#define MEMORY_PER_BYTE 100

/* Exported, but in no header. Nothing else resets the scanner between inputs. */
int aaglex_destroy(void);

/* cgraph's parser and its error hook are global, so these must be too. */
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;
static GString *complaints;

static int note_complaint(char *text) {
  g_string_append(complaints, text);
  return 0;
}

static int feed(void *channel, char *buffer, int room) {
  Text *rest = channel;
  gsize count = MIN((gsize)room, rest->length);
  memcpy(buffer, rest->start, count);
  *rest = text_after(*rest, count);
  return count;
}

static Text attribute(Agedge_t *edge, char *name) {
  const char *value = agget(edge, name);
  return text_of(value ? value : "");
}

static void yield_graph(Input *input, guint64 line, Agraph_t *dot) {
  g_autoptr(GraphBuilder) builder = graph_builder_new(agisdirected(dot));
  for (Agnode_t *node = agfstnode(dot); node; node = agnxtnode(dot, node)) {
    VertexKey from = input_vertex(input, line, builder, text_of(agnameof(node)));
    for (Agedge_t *edge = agfstout(dot, node); edge; edge = agnxtout(dot, edge)) {
      VertexKey to = input_vertex(input, line, builder, text_of(agnameof(aghead(edge))));
      Text label = attribute(edge, "label");
      if (!label.length) label = attribute(edge, "weight");
      input_edge(input, line, builder, (Edge){from, to}, label);
      if (text_among(attribute(edge, "dir"), "both none"))
        input_edge(input, line, builder, (Edge){to, from}, label);
    }
  }
  input_yield(input, line, input_build(input, line, builder), "DOT");
}

/* A warning counts too: "1a" is read as two vertices, with only a warning. */
static void fail_with_complaint(Input *input, guint64 line) {
  const char *place = strstr(complaints->str, " line ");
  if (place) line = g_ascii_strtoull(place + strlen(" line "), NULL, 10);
  const char *cause = complaints->str + strcspn(complaints->str, " ");
  g_autofree char *text = g_strndup(cause, strcspn(cause, "\n"));
  if (strstr(text, "memory exhausted"))
    input_fail_from(input, line,
                    g_error_new(PURSUIT_ERROR, PURSUIT_ERROR_LIMIT,
                                "the DOT is over the limit on nesting, or on edges in one chain"));
  else
    input_fail(input, line, "bad DOT: %s", g_strstrip(text));
}

static void parse(Input *input, guint64 line, Text text) {
  Agiodisc_t io = {feed, AgIoDisc.putstr, AgIoDisc.flush};
  Agdisc_t discipline = AgDefaultDisc;
  discipline.io = &io;
  agsetfile(NULL);
  agreadline(line);
  for (Agraph_t *dot; (dot = agread(&text, &discipline)); agclose(dot))
    if (!complaints->len && !input->error) yield_graph(input, line, dot);
  if (complaints->len) fail_with_complaint(input, line);
}

void read_dot(Input *input) {
  Lines *lines = &input->source.lines;
  Text text = text_between(lines->at, lines->end);
  guint64 line = lines->number + 1;
  if (!input_check_expansion(input, line, MEMORY_PER_BYTE)) return;
  lines->at = lines->end;
  pthread_mutex_lock(&parser_lock);
  complaints = g_string_new(NULL);
  agusererrf usual_hook = agseterrf(note_complaint);
  agerrlevel_t usual_level = agseterr(AGWARN);
  parse(input, line, text);
  aaglex_destroy();
  agreseterrors();
  agseterr(usual_level);
  agseterrf(usual_hook);
  g_string_free(g_steal_pointer(&complaints), TRUE);
  pthread_mutex_unlock(&parser_lock);
}

/* GraphML, through GMarkup. Vertices are known by their ids; nested graphs join their parent. */
#include "graph/formats/formats.h"
#include "graph/formats/roster.h"

#define MOST_DEPTH 2048
#define MEMORY_PER_BYTE 6

typedef enum { EDGE_LABEL, EDGE_WEIGHT, EDGE_OTHER } EdgeKey;

typedef struct {
  Input *input;
  guint64 lines_before;
  guint depth;
  guint data_depth; /* of the open <data>, <default> or <desc>, whose elements are not ours; or 0 */

  GHashTable *keys; /* the id of a <key> for labels or weights -> its EdgeKey + 1 */
  EdgeKey open_key; /* whose <default> may follow */
  GString *defaults[EDGE_OTHER];

  Roster *roster; /* inside a graph */
  guint64 graph_line;
  guint graph_depth;
  gboolean directed_by_default[MOST_DEPTH]; /* for each open graph */

  gboolean in_edge, edge_directed;
  Edge edge;
  GString *values[EDGE_OTHER];
  GString *collecting; /* one of the values or defaults, inside its element */
} GraphMl;

static guint64 line_now(const GraphMl *state, GMarkupParseContext *context) {
  int line;
  g_markup_parse_context_get_position(context, &line, NULL);
  return state->lines_before + line;
}

static gboolean is_element(const char *element, const char *name) {
  const char *colon = strrchr(element, ':');
  return g_ascii_strcasecmp(colon ? colon + 1 : element, name) == 0;
}

typedef struct {
  const char **names, **values;
} Attributes;

/* Empty if it is absent. */
static const char *attribute(Attributes attributes, const char *name) {
  for (gsize i = 0; attributes.names[i]; i++)
    if (g_ascii_strcasecmp(attributes.names[i], name) == 0) return attributes.values[i];
  return "";
}

static gboolean choose_direction(GraphMl *state, guint64 line, const char *value, const char *yes,
                                 const char *no, gboolean otherwise) {
  Text text = text_trim(text_of(value));
  if (!text.length) return otherwise;
  if (!text_among(text, yes) && !text_among(text, no))
    input_fail(state->input, line, "\"%.*s\" does not say whether edges are directed", SHOWN(text));
  return text_among(text, yes);
}

/* Several keys may share a name: networkx writes one for each type of weight. */
static void start_key(GraphMl *state, Attributes attributes) {
  Text name = text_of(attribute(attributes, "attr.name"));
  gboolean for_edges =
      !text_among(text_of(attribute(attributes, "for")), "node graph graphml port");
  state->open_key = !for_edges || !text_among(name, "label weight") ? EDGE_OTHER
                    : text_among(name, "label")                     ? EDGE_LABEL
                                                                    : EDGE_WEIGHT;
  if (state->open_key != EDGE_OTHER)
    g_hash_table_insert(state->keys, g_strdup(attribute(attributes, "id")),
                        GUINT_TO_POINTER(state->open_key + 1));
}

static void start_data(GraphMl *state, const char *element, Attributes attributes) {
  guint key = GPOINTER_TO_UINT(g_hash_table_lookup(state->keys, attribute(attributes, "key")));
  state->data_depth = state->depth;
  if (is_element(element, "default") && state->open_key != EDGE_OTHER)
    state->collecting = g_string_truncate(state->defaults[state->open_key], 0);
  else if (state->in_edge && key)
    state->collecting = g_string_truncate(state->values[key - 1], 0);
}

static void start_graph(GraphMl *state, guint64 line, Attributes attributes) {
  guint depth = state->graph_depth++;
  state->directed_by_default[depth] =
      choose_direction(state, line, attribute(attributes, "edgedefault"), "directed", "undirected",
                       depth ? state->directed_by_default[depth - 1] : state->input->directed);
  if (depth) return;
  state->roster = roster_new(state->input, state->directed_by_default[0]);
  state->graph_line = line;
}

static void start_edge(GraphMl *state, guint64 line, Attributes attributes) {
  const char *source = attribute(attributes, "source"), *target = attribute(attributes, "target");
  if (state->in_edge || !*source || !*target)
    input_fail(state->input, line,
               "an <edge> needs a source and a target, and holds no other edge");
  state->in_edge = TRUE;
  state->edge.from = roster_use(state->roster, line, source);
  state->edge.to = roster_use(state->roster, line, target);
  state->edge_directed =
      choose_direction(state, line, attribute(attributes, "directed"), "true 1", "false 0",
                       state->directed_by_default[state->graph_depth - 1]);
  for (EdgeKey key = 0; key < EDGE_OTHER; key++)
    g_string_assign(state->values[key], state->defaults[key]->str);
}

static void end_edge(GraphMl *state, guint64 line) {
  GraphBuilder *builder = state->roster->builder;
  Text label = text_of(g_strstrip(state->values[EDGE_LABEL]->str));
  if (!label.length) label = text_of(g_strstrip(state->values[EDGE_WEIGHT]->str));
  input_edge(state->input, line, builder, state->edge, label);
  /* Any later edge may make the graph directed, so a two-way edge goes in both ways. */
  if (state->edge_directed)
    graph_builder_set_directed(builder, TRUE);
  else
    input_edge(state->input, line, builder, (Edge){state->edge.to, state->edge.from}, label);
  state->in_edge = FALSE;
}

static void start_element(GMarkupParseContext *context, const char *element, const char **names,
                          const char **values, gpointer data, GError **error) {
  GraphMl *state = data;
  Attributes attributes = {names, values};
  guint64 line = line_now(state, context);
  if (++state->depth > MOST_DEPTH)
    input_fail_over_limit(state->input, line, MOST_DEPTH, "levels of nesting");
  else if (state->depth == 1 && !is_element(element, "graphml") && !is_element(element, "graph"))
    input_fail(state->input, line, "this XML is <%s>, and only <graphml> is supported", element);
  else if (state->data_depth)
    return;
  else if (is_element(element, "data") || is_element(element, "default") ||
           is_element(element, "desc"))
    start_data(state, element, attributes);
  else if (is_element(element, "key"))
    start_key(state, attributes);
  else if (is_element(element, "graph"))
    start_graph(state, line, attributes);
  else if (is_element(element, "hyperedge"))
    input_fail(state->input, line, "hyperedges are not supported");
  else if (state->roster && is_element(element, "node"))
    roster_declare(state->roster, line, attribute(attributes, "id"));
  else if (state->roster && is_element(element, "edge"))
    start_edge(state, line, attributes);
  if (state->input->error) g_propagate_error(error, g_error_copy(state->input->error));
}

static void end_element(GMarkupParseContext *context, const char *element, gpointer data,
                        GError **error G_GNUC_UNUSED) {
  GraphMl *state = data;
  gboolean in_data = state->data_depth != 0;
  if (state->depth-- == state->data_depth) {
    state->data_depth = 0;
    state->collecting = NULL;
  }
  if (in_data) return;
  if (is_element(element, "edge") && state->in_edge) end_edge(state, line_now(state, context));
  if (is_element(element, "graph") && --state->graph_depth == 0) {
    input_yield(state->input, state->graph_line, roster_build(state->roster, state->graph_line),
                "GraphML");
    g_clear_pointer(&state->roster, roster_free);
  }
}

static void collect_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize length,
                         gpointer data, GError **error G_GNUC_UNUSED) {
  GraphMl *state = data;
  if (state->collecting) g_string_append_len(state->collecting, text, length);
}

void read_graphml(Input *input) {
  static const GMarkupParser parser = {start_element, end_element, collect_text, NULL, NULL};
  Lines *lines = &input->source.lines;
  if (!input_reserve(input, lines->number + 1, MEMORY_PER_BYTE * (lines->end - lines->at))) return;
  GraphMl state = {input, lines->number, .open_key = EDGE_OTHER,
                   .keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  for (EdgeKey key = 0; key < EDGE_OTHER; key++) {
    state.defaults[key] = g_string_new(NULL);
    state.values[key] = g_string_new(NULL);
  }
  g_autoptr(GMarkupParseContext) context =
      g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &state, NULL);
  g_autoptr(GError) error = NULL;
  if (!g_markup_parse_context_parse(context, lines->at, lines->end - lines->at - 1, &error) ||
      !g_markup_parse_context_end_parse(context, &error))
    input_fail(input, line_now(&state, context), "bad GraphML: %s", error->message);
  if (!input->graphs->len)
    input_fail(input, line_now(&state, context), "the GraphML has no <graph>");
  lines->at = lines->end;
  g_clear_pointer(&state.roster, roster_free);
  g_hash_table_unref(state.keys);
  for (EdgeKey key = 0; key < EDGE_OTHER; key++) {
    g_string_free(state.defaults[key], TRUE);
    g_string_free(state.values[key], TRUE);
  }
}

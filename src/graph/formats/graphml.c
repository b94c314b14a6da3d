/* GraphML, through GMarkup. Vertices are known by their ids; nested graphs join their parent. */
#include "graph/formats/roster.h"

#define MOST_DEPTH 2048
#define MEMORY_PER_BYTE 10

typedef struct {
  Input *input;
  guint64 lines_before;
  guint depth, graph_depth;
  guint data_depth; /* of the open <data>, <default> or <desc>, whose elements are not ours; or 0 */
  Direction directions[MOST_DEPTH + 1]; /* the input's, and then the default of each open graph */

  GStringChunk *strings;
  GHashTable *keys;   /* the id of a <key> -> its ItemField */
  ItemField open_key; /* whose <default> may follow. ID stands for any key that does not matter */
  Item defaults, graph, edge;
  GArray *items;
  gboolean in_node;         /* which is then the last of the items */
  gboolean has_geometry;    /* yEd's, which overrules any data named x and y */
  GString *text;            /* of the open <data> or <default> */
  const char **destination; /* for that text, or NULL */
} GraphMl;

static guint64 line_now(const GraphMl *state, GMarkupParseContext *context) {
  int line;
  g_markup_parse_context_get_position(context, &line, NULL);
  return state->lines_before + line;
}

static gboolean is_element(const char *element, const char *names) {
  const char *colon = strrchr(element, ':');
  return text_among(text_of(colon ? colon + 1 : element), names);
}

typedef struct {
  GraphMl *state;
  const char **names, **values;
} Attributes;

/* Empty if it is absent. It lasts as long as the parser. */
static char *attribute(Attributes attributes, const char *name) {
  for (gsize i = 0; attributes.names[i]; i++)
    if (g_ascii_strcasecmp(attributes.names[i], name) == 0)
      return g_string_chunk_insert(attributes.state->strings, attributes.values[i]);
  return "";
}

/* Several keys may share a name: networkx writes one for each type of weight. */
static void start_key(GraphMl *state, Attributes attributes) {
  Text name = text_of(attribute(attributes, "attr.name"));
  Text owner = text_of(attribute(attributes, "for"));
  state->open_key = text_among(name, "x")                          ? X
                    : text_among(name, "y")                        ? Y
                    : text_among(owner, "node graph graphml port") ? ID
                    : text_matches(name, "(edge.?)?label$")        ? LABEL
                    : text_matches(name, "(edge.?)?weight$")       ? WEIGHT
                    : text_among(name, "directed")                 ? DIRECTED
                                                                   : ID;
  g_hash_table_insert(state->keys, attribute(attributes, "id"), GUINT_TO_POINTER(state->open_key));
}

static Item *open_node(const GraphMl *state) {
  return &g_array_index(state->items, Item, state->items->len - 1);
}

static void start_data(GraphMl *state, gboolean is_default, Attributes attributes) {
  gpointer listed = g_hash_table_lookup(state->keys, attribute(attributes, "key"));
  ItemField key = is_default ? state->open_key : GPOINTER_TO_UINT(listed);
  state->data_depth = state->depth;
  gboolean places_node = (key == X || key == Y) && state->in_node && !state->has_geometry;
  Item *item = is_default ? &state->defaults : places_node ? open_node(state) : &state->edge;
  state->destination = key == ID ? NULL : &item->fields[key];
}

static void start_graph(GraphMl *state, Attributes attributes) {
  Text value = text_of(attribute(attributes, "edgedefault"));
  Direction said = input_direction(state->input, text_of("directed"), value);
  guint depth = ++state->graph_depth;
  state->directions[depth] = said ? said : state->directions[depth - 1];
  if (depth == 1) state->graph = (Item){state->input->line, .direction = state->directions[1]};
}

static void start_node(GraphMl *state, Attributes attributes) {
  const char *const *defaults = state->defaults.fields;
  Item node = {state->input->line,
               .fields = {attribute(attributes, "id"), [X] = defaults[X], defaults[Y]}};
  g_array_append_val(state->items, node);
  state->in_node = TRUE;
}

static void read_geometry(GraphMl *state, Attributes attributes) {
  open_node(state)->fields[X] = attribute(attributes, "x");
  open_node(state)->fields[Y] = attribute(attributes, "y");
  state->has_geometry = TRUE;
}

static void start_edge(GraphMl *state, Attributes attributes) {
  state->in_node = FALSE;
  if (state->edge.is_edge) input_fail(state->input, "an <edge> can hold no other edge");
  Item *edge = &state->edge;
  *edge = (Item){state->input->line, TRUE, state->directions[state->graph_depth], {0}};
  memcpy(edge->fields, state->defaults.fields, sizeof edge->fields);
  edge->fields[SOURCE] = attribute(attributes, "source");
  edge->fields[TARGET] = attribute(attributes, "target");
  char *directed = attribute(attributes, "directed");
  if (*directed) edge->fields[DIRECTED] = directed;
}

static void start_element(GMarkupParseContext *context, const char *element, const char **names,
                          const char **values, gpointer data, GError **error) {
  GraphMl *state = data;
  Attributes attributes = {state, names, values};
  input_check_context(input_at(state->input, line_now(state, context)));
  if (++state->depth > MOST_DEPTH)
    input_fail_over_limit(state->input, MOST_DEPTH, "levels of nesting");
  else if (state->depth == 1 && !is_element(element, "graphml graph"))
    input_fail(state->input, "this XML is <%s>, which is not read; " CONVERT_IT, element);
  else if (state->in_node && is_element(element, "geometry"))
    read_geometry(state, attributes);
  else if (state->data_depth)
    return;
  else if (is_element(element, "data default desc"))
    start_data(state, is_element(element, "default"), attributes);
  else if (is_element(element, "key"))
    start_key(state, attributes);
  else if (is_element(element, "graph"))
    start_graph(state, attributes);
  else if (is_element(element, "hyperedge"))
    input_fail(state->input, "hyperedges are not supported");
  else if (state->graph_depth && is_element(element, "node"))
    start_node(state, attributes);
  else if (state->graph_depth && is_element(element, "edge"))
    start_edge(state, attributes);
  if (state->input->error) g_propagate_error(error, g_error_copy(state->input->error));
}

static void end_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *element,
                        gpointer data, GError **error G_GNUC_UNUSED) {
  GraphMl *state = data;
  if (state->depth-- == state->data_depth) {
    if (state->destination)
      *state->destination = g_string_chunk_insert(state->strings, g_strstrip(state->text->str));
    g_string_truncate(state->text, 0);
    state->data_depth = 0;
  } else if (!state->data_depth && is_element(element, "node")) {
    state->in_node = FALSE;
  } else if (!state->data_depth && state->edge.is_edge && is_element(element, "edge")) {
    g_array_append_val(state->items, state->edge);
    state->edge.is_edge = FALSE;
  } else if (!state->data_depth && is_element(element, "graph") && --state->graph_depth == 0) {
    yield_items(state->input, &state->graph, state->items, !state->has_geometry, "GraphML");
    state->has_geometry = FALSE;
  }
}

static void collect_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize length,
                         gpointer data, GError **error G_GNUC_UNUSED) {
  GraphMl *state = data;
  if (state->data_depth && state->destination) g_string_append_len(state->text, text, length);
}

void read_graphml(Input *input) {
  static const GMarkupParser parser = {start_element, end_element, collect_text, NULL, NULL};
  Lines *lines = &input->source.lines;
  if (!input_reserve(input, MEMORY_PER_BYTE * (lines->end - lines->at))) return;
  g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
  g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
  g_autoptr(GString) text = g_string_new(NULL);
  GraphMl state = {input,       lines->number, .directions = {input->directed ? FORWARD : TWO_WAY},
                   strings,     keys,          .items = items,
                   .text = text};
  g_autoptr(GMarkupParseContext) context =
      g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &state, NULL);
  g_autoptr(GError) error = NULL;
  if (!g_markup_parse_context_parse(context, lines->at, lines->end - lines->at - 1, &error) ||
      !g_markup_parse_context_end_parse(context, &error))
    input_fail(input_at(input, line_now(&state, context)), "bad GraphML: %s", error->message);
  if (!input->graphs->len)
    input_fail(input_at(input, line_now(&state, context)), "the GraphML has no <graph>");
  lines->at = lines->end;
}

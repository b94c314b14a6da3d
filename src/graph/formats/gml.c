/* GML, through GScanner: nested lists of keys and values. As in networkx, vertices are known by
 * their labels if each has its own, and otherwise by their ids. */
#include "graph/formats/formats.h"
#include "graph/formats/roster.h"

#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_+-."
#define GRAPH_DEPTH 1
#define ITEM_DEPTH 2
#define MEMORY_PER_BYTE 12

/* A node or an edge. */
typedef struct {
  guint64 line;
  gboolean is_edge;
  const char *id, *source, *target, *label, *weight;
} Item;

typedef struct {
  Input *input;
  GScanner *scanner;
  GStringChunk *strings;
  guint64 lines_before, depth;
  gboolean in_graph, in_item, directed;
  guint64 graph_line;
  GArray *items;
} Gml;

static guint64 line_now(const Gml *gml) {
  return gml->lines_before + g_scanner_cur_line(gml->scanner);
}

/* The character that the entity at `at` stands for, or 0. */
static gunichar decode_entity(const char *at, const char **end) {
  static const char *const names[] = {"&amp;", "&quot;", "&lt;", "&gt;", "&apos;"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    if (g_str_has_prefix(at, names[i])) {
      *end = at + strlen(names[i]);
      return "&\"<>'"[i];
    }
  if (at[1] != '#') return 0;
  char *stop;
  gboolean hex = g_ascii_tolower(at[2]) == 'x';
  guint64 code = g_ascii_strtoull(at + 2 + hex, &stop, hex ? 16 : 10);
  *end = stop + 1;
  return *stop == ';' && code <= G_MAXUINT32 && g_unichar_validate(code) ? code : 0;
}

static const char *keep_value(Gml *gml, const char *value) {
  g_autoptr(GString) text = g_string_new(NULL);
  while (*value) {
    const char *end;
    gunichar c = *value == '&' ? decode_entity(value, &end) : 0;
    if (c)
      g_string_append_unichar(text, c);
    else
      g_string_append_c(text, *value);
    value = c ? end : value + 1;
  }
  /* GScanner turns an octal escape into any byte. */
  g_autofree char *valid = g_utf8_make_valid(text->str, text->len);
  return g_string_chunk_insert(gml->strings, valid);
}

static void set_value(Gml *gml, Text key, const char *value) {
  if (gml->in_graph && gml->depth == GRAPH_DEPTH && text_among(key, "directed"))
    gml->directed = !text_among(text_of(value), "0 false");
  if (!gml->in_item || gml->depth != ITEM_DEPTH) return;
  Item *item = &g_array_index(gml->items, Item, gml->items->len - 1);
  const char **field = text_among(key, "id")             ? &item->id
                       : text_among(key, "source")       ? &item->source
                       : text_among(key, "target")       ? &item->target
                       : text_among(key, "label")        ? &item->label
                       : text_among(key, "weight value") ? &item->weight
                                                         : NULL;
  if (field) *field = keep_value(gml, value);
}

/* Maps each id to its label; NULL unless every node has an id and a label of its own. */
static GHashTable *labels_by_id(const GArray *items) {
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < items->len; i++) {
    const Item *item = &g_array_index(items, Item, i);
    if (item->is_edge) continue;
    if (!item->id || !item->label || !*item->label ||
        !g_hash_table_add(used, (char *)item->label) ||
        !g_hash_table_insert(labels, (char *)item->id, (char *)item->label))
      return NULL;
  }
  return g_steal_pointer(&labels);
}

static VertexKey edge_end(Roster *roster, GHashTable *labels, guint64 line, const char *id) {
  const char *name = labels ? g_hash_table_lookup(labels, id) : id;
  if (name) return roster_use(roster, line, name);
  return input_fail(roster->input, line, "an edge names \"%.*s\", which is no node's id",
                    SHOWN(text_of(id)));
}

static void yield_graph(Gml *gml) {
  g_autoptr(Roster) roster = roster_new(gml->input, gml->directed);
  g_autoptr(GHashTable) labels = labels_by_id(gml->items);
  for (guint i = 0; i < gml->items->len && !gml->input->error; i++) {
    const Item *item = &g_array_index(gml->items, Item, i);
    if (item->is_edge ? !item->source || !item->target : !item->id) {
      input_fail(gml->input, item->line, "a node needs an id, and an edge a source and a target");
    } else if (item->is_edge) {
      Edge edge = {edge_end(roster, labels, item->line, item->source), 0};
      edge.to = edge_end(roster, labels, item->line, item->target);
      const char *label = item->label ? item->label : item->weight;
      input_edge(gml->input, item->line, roster->builder, edge, text_of(label ? label : ""));
    } else {
      roster_declare(roster, item->line, labels ? item->label : item->id);
    }
  }
  input_yield(gml->input, gml->graph_line, roster_build(roster, gml->graph_line), "GML");
}

static void open_list(Gml *gml, Text key) {
  gml->depth++;
  input_check_context(gml->input, line_now(gml));
  if (gml->depth == GRAPH_DEPTH && text_among(key, "graph")) {
    gml->in_graph = TRUE;
    gml->directed = gml->input->directed;
    gml->graph_line = line_now(gml);
    g_array_set_size(gml->items, 0);
  } else if (gml->in_graph && text_among(key, "node edge")) {
    /* Deeper down, it means that an earlier item lacks its bracket. */
    if (gml->depth != ITEM_DEPTH)
      input_fail(gml->input, line_now(gml), "bad GML: a ] is missing above");
    Item item = {line_now(gml), .is_edge = text_among(key, "edge")};
    g_array_append_val(gml->items, item);
    gml->in_item = TRUE;
  } else if (text_among(key, "node edge")) {
    input_fail(gml->input, line_now(gml), "bad GML: this stands outside the graph's brackets");
  }
}

static void close_list(Gml *gml) {
  if (gml->depth == ITEM_DEPTH) gml->in_item = FALSE;
  if (gml->depth-- == GRAPH_DEPTH && gml->in_graph) {
    gml->in_graph = FALSE;
    yield_graph(gml);
  }
}

static void parse(Gml *gml) {
  GScanner *scanner = gml->scanner;
  while (!gml->input->error) {
    GTokenType token = g_scanner_get_next_token(scanner);
    if (token == G_TOKEN_EOF && gml->depth == 0) return;
    if (token == G_TOKEN_RIGHT_BRACE && gml->depth > 0) {
      close_list(gml);
      continue;
    }
    g_autofree char *key =
        token == G_TOKEN_IDENTIFIER ? g_strdup(scanner->value.v_identifier) : NULL;
    if (key) token = g_scanner_get_next_token(scanner);
    if (key && token == G_TOKEN_LEFT_BRACE)
      open_list(gml, text_of(key));
    else if (key && (token == G_TOKEN_IDENTIFIER || token == G_TOKEN_STRING))
      set_value(gml, text_of(key), scanner->value.v_string);
    else
      input_fail(gml->input, line_now(gml), "bad GML: %s",
                 token == G_TOKEN_EOF ? "the input ends before its brackets close"
                                      : "expected a key and its value");
  }
}

void read_gml(Input *input) {
  static const GScannerConfig config = {
      .cset_skip_characters = " \t\n",
      .cset_identifier_first = WORD_CHARACTERS,
      .cset_identifier_nth = WORD_CHARACTERS,
      .cpair_comment_single = "#\n",
      .skip_comment_single = TRUE,
      .scan_identifier = TRUE,
      .scan_identifier_1char = TRUE,
      .scan_string_dq = TRUE,
      .char_2_token = TRUE,
  };
  Lines *lines = &input->source.lines;
  if (!input_reserve(input, lines->number + 1, MEMORY_PER_BYTE * (lines->end - lines->at))) return;
  Gml gml = {input, g_scanner_new(&config), g_string_chunk_new(4096), lines->number,
             .items = g_array_new(FALSE, FALSE, sizeof(Item))};
  g_scanner_input_text(gml.scanner, lines->at, lines->end - lines->at - 1);
  parse(&gml);
  lines->at = lines->end;
  g_scanner_destroy(gml.scanner);
  g_string_chunk_free(gml.strings);
  g_array_unref(gml.items);
}

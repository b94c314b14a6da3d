/* GML: nested lists of keys and values. As in networkx, vertices are known by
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
  GStringChunk *strings;
  guint64 depth;
  gboolean in_graph, in_item, directed;
  guint64 graph_line;
  GArray *items;
} Gml;

static guint64 line_now(const Gml *gml) {
  return gml->input->source.lines.number + 1;
}

/* The names of the characters from U+00A0 to U+00FF. */
#define LATIN_1_ENTITIES                                                                           \
  "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "  \
  "sup2 sup3 "                                                                                     \
  "acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc " \
  "Atilde Auml Aring "                                                                             \
  "AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc " \
  "Otilde Ouml times "                                                                             \
  "Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring "      \
  "aelig ccedil egrave eacute "                                                                    \
  "ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash "  \
  "ugrave uacute ucirc "                                                                           \
  "uuml yacute thorn yuml"

/* The character that "&name;" stands for, or 0. A semicolon follows the name. */
static gunichar decode_entity(Text name) {
  if (text_starts(name, "#")) {
    char *stop;
    gboolean hex = text_starts(name, "#x");
    guint64 code = g_ascii_strtoull(name.start + 1 + hex, &stop, hex ? 16 : 10);
    return stop == text_end(name) && code <= G_MAXUINT32 && g_unichar_validate(code) ? code : 0;
  }
  Text names = text_of("amp quot lt gt apos " LATIN_1_ENTITIES);
  for (guint i = 0; names.length; i++)
    if (text_equal(text_take_word(&names), name))
      return i < 5 ? (gunichar) "&\"<>'"[i] : 0xa0 + i - 5;
  return 0;
}

static const char *keep_value(Gml *gml, Text value) {
  g_autoptr(GString) text = g_string_new(NULL);
  while (value.length) {
    Text name = text_after(value, 1);
    name.length = *value.start == '&' ? text_span(name, "#" WORD_CHARACTERS) : 0;
    gunichar c = name.length && *text_end(name) == ';' ? decode_entity(name) : 0;
    if (c)
      g_string_append_unichar(text, c);
    else
      g_string_append_c(text, *value.start);
    value = text_after(value, c ? name.length + 2 : 1);
  }
  return g_string_chunk_insert(gml->strings, text->str);
}

static void set_value(Gml *gml, Text key, Text value) {
  if (gml->in_graph && gml->depth == GRAPH_DEPTH && text_among(key, "directed"))
    gml->directed = !text_among(value, "0 false");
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

/* Takes a word, a string with its quotes, or one other character; nothing at the end. GML has no
 * escapes, so a string runs to the next quote. */
static Text take_token(Gml *gml) {
  Lines *lines = &gml->input->source.lines;
  for (Text skipped; lines->at < lines->end && strchr(" \t\n#", *lines->at);) {
    if (is_blank(*lines->at))
      lines->at++;
    else
      lines_take(lines, &skipped);
  }
  Text rest = text_between(lines->at, lines->end);
  if (!rest.length) return rest;
  const char *close = *rest.start == '"' ? memchr(rest.start + 1, '"', rest.length - 1) : NULL;
  Text token = {rest.start,
                close ? (gsize)(close + 1 - rest.start) : MAX(text_span(rest, WORD_CHARACTERS), 1)};
  for (; lines->at < text_end(token); lines->at++) lines->number += *lines->at == '\n';
  return token;
}

static gboolean is_word(Text token) {
  return token.length && strchr(WORD_CHARACTERS, *token.start);
}

static void parse(Gml *gml) {
  while (!gml->input->error) {
    Text key = take_token(gml);
    if (!key.length && gml->depth == 0) return;
    if (text_starts(key, "]") && gml->depth > 0) {
      close_list(gml);
      continue;
    }
    Text value = is_word(key) ? take_token(gml) : key;
    if (!value.length)
      input_fail(gml->input, line_now(gml) - 1,
                 "bad GML: the input ends before its brackets close");
    else if (is_word(key) && text_starts(value, "["))
      open_list(gml, key);
    else if (is_word(key) && is_word(value))
      set_value(gml, key, value);
    else if (is_word(key) && value.length > 1)
      set_value(gml, key, (Text){value.start + 1, value.length - 2});
    else
      input_fail(gml->input, line_now(gml),
                 "bad GML: expected a key and its value; inside a string, a quote is &quot;");
  }
}

void read_gml(Input *input) {
  const Lines *lines = &input->source.lines;
  if (!input_reserve(input, lines->number + 1, MEMORY_PER_BYTE * (lines->end - lines->at))) return;
  Gml gml = {input, g_string_chunk_new(4096), .items = g_array_new(FALSE, FALSE, sizeof(Item))};
  parse(&gml);
  g_string_chunk_free(gml.strings);
  g_array_unref(gml.items);
}

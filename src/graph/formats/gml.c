/* GML: nested lists of keys and values. */
#include "graph/formats/roster.h"

#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_+-."
#define GRAPH_DEPTH 1
#define ITEM_DEPTH 2
#define GRAPHICS_DEPTH 3
#define MEMORY_PER_BYTE 20

typedef struct {
  Input *input;
  GStringChunk *strings;
  guint64 depth;
  gboolean in_graph, in_item, in_graphics, has_capitals; /* as in "GRAPH [" */
  Item graph;
  GArray *items;
} Gml;

/* The names of the characters from U+00A0 to U+00FF, and then XML's five. */
static const char entities[] =
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "
    "sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave "
    "Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml "
    "ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN "
    "szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave "
    "iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute "
    "ucirc uuml yacute thorn yuml amp quot lt gt apos";

/* The character that "&name;" stands for, or 0. A semicolon follows the name. */
static gunichar decode_entity(Text name) {
  if (text_starts(name, "#")) {
    char *stop;
    gboolean hex = text_starts(name, "#x");
    guint64 code = g_ascii_strtoull(name.start + 1 + hex, &stop, hex ? 16 : 10);
    return stop == text_end(name) && code <= G_MAXUINT32 && g_unichar_validate(code) ? code : 0;
  }
  Text names = text_of(entities);
  for (gunichar c = 0xa0; names.length; c++)
    if (text_equal(text_take_word(&names), name))
      return c <= 0xff ? c : (gunichar) "&\"<>'"[c - 0x100];
  return 0;
}

static const char *keep_value(Gml *gml, Text value) {
  g_autoptr(GString) text = g_string_new(NULL);
  while (value.length) {
    Text rest = value, name;
    gunichar c = *value.start == '&' && text_take_match(&rest, "&(#?\\w+);", &name, 1)
                     ? decode_entity(name)
                     : 0;
    if (c) g_string_append_unichar(text, c);
    if (!c) g_string_append_c(text, *value.start);
    value = c ? rest : text_after(value, 1);
  }
  return g_string_chunk_insert(gml->strings, text->str);
}

/* Keys are case-sensitive. One in another case stands in only where the proper one is missing, and
 * renames no node unless the whole file is written so. */
static void set_value(Gml *gml, Text key, Text value) {
  guint depth = gml->in_graphics ? GRAPHICS_DEPTH : gml->in_item ? ITEM_DEPTH : GRAPH_DEPTH;
  if (!gml->in_graph || gml->depth != depth) return;
  Item *item = gml->in_item ? &g_array_index(gml->items, Item, gml->items->len - 1) : &gml->graph;
  static const char *const keys[ITEM_FIELDS] = {"id",    "source",   "target", "label", "weight",
                                                "value", "directed", "x",      "y"};
  for (ItemField i = gml->in_graphics ? X : ID; i < ITEM_FIELDS; i++) {
    gboolean is_vacant = !item->fields[i] && (i != LABEL || item->is_edge || gml->has_capitals);
    if (text_equal(key, text_of(keys[i])) || (is_vacant && text_among(key, keys[i])))
      item->fields[i] = keep_value(gml, value);
  }
}

static void open_list(Gml *gml, Text key) {
  gml->depth++;
  input_check_context(gml->input);
  if (gml->depth == GRAPH_DEPTH && text_among(key, "graph")) {
    gml->in_graph = TRUE;
    gml->has_capitals = *key.start == 'G';
    gml->graph = (Item){.line = gml->input->line};
  } else if (text_among(key, "node edge")) {
    if (!gml->in_graph || gml->depth != ITEM_DEPTH)
      input_fail(gml->input, "bad GML: a bracket is missing above");
    Item item = {gml->input->line, .is_edge = text_among(key, "edge")};
    g_array_append_val(gml->items, item);
    gml->in_item = TRUE;
  } else if (gml->in_item && gml->depth == GRAPHICS_DEPTH) {
    gml->in_graphics = text_among(key, "graphics");
  }
}

static void close_list(Gml *gml) {
  if (gml->depth == GRAPHICS_DEPTH) gml->in_graphics = FALSE;
  if (gml->depth == ITEM_DEPTH) gml->in_item = FALSE;
  if (gml->depth-- == GRAPH_DEPTH && gml->in_graph) {
    gml->in_graph = FALSE;
    yield_items(gml->input, &gml->graph, gml->items, FALSE, "GML");
  }
}

/* Takes a word, a string with its quotes, or one other character; nothing at the end. GML has no
 * escapes, so a string runs to the next quote. */
static Text take_token(Gml *gml) {
  Lines *lines = &gml->input->source.lines;
  while (lines->at < lines->end && strchr(" \t\n#", *lines->at))
    lines_skip_to(lines, lines->at + (*lines->at == '#' ? strcspn(lines->at, "\n") : 1));
  gml->input->line = lines->number + 1;
  Text rest = lines_text(*lines);
  if (!rest.length) return rest;
  const char *close = *rest.start == '"' ? memchr(rest.start + 1, '"', rest.length - 1) : NULL;
  Text token = {rest.start,
                close ? (gsize)(close + 1 - rest.start) : MAX(text_span(rest, WORD_CHARACTERS), 1)};
  lines_skip_to(lines, text_end(token));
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
      input_fail(input_at(gml->input, gml->input->line - 1),
                 "bad GML: the input ends before its brackets close");
    else if (is_word(key) && text_starts(value, "["))
      open_list(gml, key);
    else if (is_word(key) && is_word(value))
      set_value(gml, key, value);
    else if (is_word(key) && value.length > 1)
      set_value(gml, key, (Text){value.start + 1, value.length - 2});
    else
      input_fail(gml->input,
                 "bad GML: expected a key and its value; inside a string, a quote is &quot;");
  }
}

void read_gml(Input *input) {
  const Lines *lines = &input->source.lines;
  if (!input_reserve(input, MEMORY_PER_BYTE * (lines->end - lines->at))) return;
  g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
  g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
  parse(&(Gml){input, strings, .items = items});
}

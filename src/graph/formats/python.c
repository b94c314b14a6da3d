/* Python's literals, as print() writes them. */
#include "graph/formats/json.h"

#define WORD_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.+-"
#define MOST_DEPTH 64
#define BYTES_PER_VALUE 160
#define RESERVATION_STRIDE 4096

/* The first thing inside the opening brackets tells: a tuple, a single quote or a numeric key. */
gboolean is_python(Source *source) {
  const Lines *lines = &source->lines;
  char bracket = 0;
  for (gsize i = 0; lines->at + i < lines->end || source_load_more(source); i++) {
    char c = lines->at[i];
    if (c == '[' || c == '{')
      bracket = c;
    else if (!g_ascii_isspace(c))
      return bracket ? strchr("('u", c) || (bracket == '{' && (g_ascii_isdigit(c) || c == '-'))
                     : text_matches(text_after(lines_text(*lines), i), PYTHON_CALL);
  }
  return FALSE;
}

typedef struct {
  Input *input;
  guint64 values;
  guint nesting;         /* of brackets and calls; `depth` counts brackets alone */
  gboolean lists_tuples; /* the outermost brackets hold a tuple */
} Python;

/* The next character that is no blank or comment, or 0 at the end. */
static char peek(Python *python) {
  Source *source = &python->input->source;
  Lines *lines = &source->lines;
  while (lines->at < lines->end || source_load_more(source)) {
    python->input->line = lines->number + 1;
    if (!strchr(" \t\n#", *lines->at)) return *lines->at;
    lines_skip_to(lines, lines->at + (*lines->at == '#' ? strcspn(lines->at, "\n") : 1));
  }
  return 0;
}

static gboolean skip_if(Python *python, char c) {
  gboolean found = peek(python) == c;
  python->input->source.lines.at += found;
  return found;
}

static json_t *fail_expecting(Python *python, const char *expected) {
  gboolean more = peek(python) != 0;
  Lines ahead = python->input->source.lines;
  Text rest = text_of("the end of the input");
  lines_take(&ahead, &rest);
  input_fail(python->input, "bad Python: expected %s, but found %s%.*s%s", expected,
             more ? "\"" : "", SHOWN(rest), more ? "\"" : "");
  return NULL;
}

static json_t *take_string(Python *python) {
  Lines *lines = &python->input->source.lines;
  g_autoptr(GString) text = g_string_new(NULL);
  const char *at = lines->at + 1;
  for (; *at != *lines->at; g_string_append_c(text, *at++)) {
    if (*at == '\n' || text->len > INPUT_MAX_NAME_BYTES)
      return fail_expecting(python, "a closing quote");
    at += *at == '\\' && strchr("\\'\"", at[1]);
  }
  lines->at = at + 1;
  return json_string(text->str);
}

static json_t *take_any(Python *python, guint depth);

static gboolean add_entry(Python *python, json_t *dict, json_t *key, guint depth) {
  g_autofree char *name = value_to_text(key);
  if (json_object_get(dict, name))
    return input_fail(python->input, "bad Python: the key %.*s comes twice", SHOWN(text_of(name)));
  json_t *value =
      skip_if(python, ':') ? take_any(python, depth) : fail_expecting(python, "a colon");
  return value && json_object_set_new(dict, name, value) == 0;
}

/* A list, a tuple and a set all become arrays. */
static json_t *take_collection(Python *python, char closer, guint depth) {
  if (closer == '}' && skip_if(python, closer)) return json_object();
  g_autoptr(json_t) items = json_array();
  while (!skip_if(python, closer)) {
    python->lists_tuples |= depth == 1 && peek(python) == '(';
    g_autoptr(json_t) item = take_any(python, depth);
    if (!item) return NULL;
    if (closer == '}' && json_is_array(items) && !json_array_size(items) && peek(python) == ':') {
      json_decref(items);
      items = json_object();
    }
    if (json_is_object(items) ? !add_entry(python, items, item, depth)
                              : json_array_append(items, item) != 0)
      return NULL;
    if (!skip_if(python, ',') && peek(python) != closer)
      return fail_expecting(python, "a comma or a closing bracket");
  }
  return g_steal_pointer(&items);
}

/* A call stands for its last argument, as in np.int64(3) and defaultdict(<class 'list'>, {...}). */
static json_t *take_call(Python *python, guint depth) {
  Lines *lines = &python->input->source.lines;
  if (peek(python) == '<') {
    lines->at += strcspn(lines->at, ",\n");
    skip_if(python, ',');
  }
  if (skip_if(python, ')')) return json_array();
  g_autoptr(json_t) value = take_any(python, depth);
  if (!value) return NULL;
  return skip_if(python, ')') ? g_steal_pointer(&value)
                              : fail_expecting(python, "a closing bracket");
}

static json_t *take_any(Python *python, guint depth) {
  Input *input = python->input;
  Lines *lines = &input->source.lines;
  char c = peek(python);
  if (++python->values % RESERVATION_STRIDE == 0 &&
      !input_reserve(input, (double)python->values * BYTES_PER_VALUE))
    return NULL;
  if (text_starts(lines_text(*lines), "u'")) c = *++lines->at; /* Python 2 */
  if (c == '\'' || c == '"') return take_string(python);
  Text word = {lines->at, text_span(lines_text(*lines), WORD_CHARACTERS)};
  gboolean is_call = word.length && word.start[word.length] == '(';
  if (is_call || c == '[' || c == '(' || c == '{') {
    if (++python->nesting > MOST_DEPTH) {
      input_fail_over_limit(input, MOST_DEPTH, "levels of nesting");
      return NULL;
    }
    lines->at += word.length + 1;
    char closer = c == '[' ? ']' : c == '(' ? ')' : '}';
    json_t *value = is_call ? take_call(python, depth) : take_collection(python, closer, depth + 1);
    python->nesting--;
    return value;
  }
  word.length -= word.length > 1 && text_ends(word, '.'); /* numpy's "1." */
  json_t *value = text_among(word, "none") ? json_null()
                  : text_among(word, "true false")
                      ? json_boolean(text_among(word, "true"))
                      : json_loadb(word.start, word.length, JSON_DECODE_ANY, NULL);
  if (!value) return fail_expecting(python, "a number, a quoted name or a bracket");
  lines->at += text_span(lines_text(*lines), WORD_CHARACTERS);
  return value;
}

/* A list of tuples is edges, where a list of lists would be neighbours. */
static void turn_into_links(json_t *tuples) {
  for (gsize i = 0; i < json_array_size(tuples); i++) {
    json_t *tuple = json_array_get(tuples, i), *from = json_array_get(tuple, 0);
    if (json_array_size(tuple) == 2 || json_array_size(tuple) == 3)
      json_array_set_new(tuples, i,
                         link_of(from, json_array_get(tuple, 1), json_array_get(tuple, 2)));
  }
}

json_t *take_python(Input *input) {
  Python python = {.input = input};
  gboolean directed = text_matches(lines_text(input->source.lines), "\\s*(Out|In)(Multi)?Edge");
  guint64 line = input->line;
  json_t *value = take_any(&python, 0);
  if (!value) input_fail_out_of_memory(input);
  input->line = line;
  if (python.lists_tuples && !(json_array_size(value) > 2 && is_bit_matrix(value)))
    turn_into_links(value);
  return value && directed ? json_pack("{sosb}", "graph", value, "directed", TRUE) : value;
}

/* Skips the punctuation before the item, and stops at that after it. */
static Text take_item(Text *dict) {
  const char *start = dict->start + MIN(dict->length, 1), *at = start;
  char quote = 0;
  for (int depth = 0; at < text_end(*dict) && (quote || depth || !strchr(":,}", *at)); at++) {
    if (!quote) depth += !!strchr("([{<", *at) - !!strchr(")]}>", *at);
    if (*at == quote || (!quote && strchr("'\"", *at))) quote ^= *at;
    at += *at == '\\' && at + 1 < text_end(*dict);
  }
  *dict = text_between(at, text_end(*dict));
  Text item = text_trim(text_between(start, at));
  if (text_ends(item, ')') || text_starts(item, "u"))
    text_take_match((Text[]){item}, "(?|[\\w.]+\\(('.*'|[^,]*)\\)$|u(['\"].*))", &item, 1);
  return item.length > 1 && strchr("'\"", *item.start) ? (Text){item.start + 1, item.length - 2}
                                                       : item;
}

gboolean take_python_entry(Text *dict, Text *key, Text *value) {
  *key = take_item(dict);
  if (!text_starts(*dict, ":")) return FALSE;
  *value = take_item(dict);
  return TRUE;
}

/* Cuts a stream into JSON or Python values, or assignments such as LeetCode's "graph = [...]". */
#include "graph/formats/json.h"

#define RESERVATION_STRIDE (1 << 20)

/* Such as "Output:", "**Example 1:**" or a lone "Input". */
#define CAPTION(words) "\\**(?:" words ")(?:[:*]+|$)[ \\t]*"
#define INPUT_CAPTION "(?:" CAPTION("input") ")?"
#define ASSIGNMENT "([a-z_]\\w*)[ \\t]*=[ \\t]*"

/* Most values of a stream start with their bracket, and need no pattern. */
static gboolean starts_bracket(Text text) {
  return text.length && strchr("[{", *text.start);
}

gboolean starts_json(Text line) {
  return starts_bracket(line) ||
         text_matches(line, INPUT_CAPTION "(?:" ASSIGNMENT "(?:$|\\d)|(?:" ASSIGNMENT
                                          ")?(?:[[{]|" PYTHON_CALL "))");
}

typedef struct {
  Input *input;
  gsize total;
  gsize cost;          /* about the most memory that jansson takes for the text so far */
  gboolean ended_line; /* the last piece did */
} Feed;

/* jansson does not notice every failure to allocate, so memory is reserved before it is fed. A
 * string costs up to four times its length: it is copied into a buffer that doubles, and then
 * copied again. Each punctuation mark in `marks` costs the value or container that it starts. */
static gboolean reserve_for(Feed *feed, Text text) {
  static const guint8 marks[256] = {[','] = 40, ['['] = 120, ['{'] = 240, [':'] = 80, ['"'] = 16};
  feed->cost += 4 * text.length;
  for (gsize i = 0; i < text.length; i++) feed->cost += marks[(guchar)text.start[i]];
  Input *input = feed->input;
  return feed->cost < input->parsed_bytes + RESERVATION_STRIDE || input_reserve(input, feed->cost);
}

/* Never gives jansson more than a line, so that it waits for no input past its value. */
static size_t feed_line(void *buffer, size_t room, void *data) {
  Feed *feed = data;
  Lines *lines = &feed->input->source.lines;
  if (lines->at == lines->end && !source_load_more(&feed->input->source)) return 0;
  gsize count = MIN(room, (gsize)(lines->end - lines->at));
  const char *newline = memchr(lines->at, '\n', count);
  if (newline) count = newline + 1 - lines->at;
  if (!reserve_for(feed, (Text){lines->at, count})) return (size_t)-1;
  memcpy(buffer, lines->at, count);
  lines->at += count;
  feed->ended_line = newline != NULL;
  lines->number += feed->ended_line;
  feed->total += count;
  return feed->total <= SOURCE_MAX_BYTES ? count : (size_t)-1;
}

static void fail_to_parse(Input *input, guint64 first_line, const Feed *feed,
                          const json_error_t *error) {
  guint64 last_line = MAX(first_line, input->source.lines.number + !feed->ended_line);
  input->line = MIN(first_line + MAX(error->line, 1) - 1, last_line);
  const char *cause = error->text;
  if (!*cause || json_error_code(error) == json_error_out_of_memory)
    input_fail_out_of_memory(input);
  else if (feed->total > SOURCE_MAX_BYTES)
    input_fail_over_limit(input, SOURCE_MAX_BYTES, "bytes");
  else if (json_error_code(error) == json_error_stack_overflow)
    input_fail_over_limit(input, JSON_PARSER_MAX_DEPTH, "levels of nesting");
  else if (input->line == first_line)
    input_fail(input, "bad JSON: %s", cause);
  else
    input_fail(input, "bad JSON: %s, in the value that starts on line %" G_GUINT64_FORMAT, cause,
               first_line);
}

/* Leaves the source just after the value, perhaps in the middle of a line. */
static json_t *take_value(Input *input) {
  Lines *lines = &input->source.lines;
  if (is_python(&input->source)) return take_python(input);
  guint64 first_line = lines->number + 1;
  Feed feed = {input, .cost = input->parsed_bytes};
  json_error_t error;
  json_t *value = json_load_callback(
      feed_line, &feed, JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY, &error);
  if (!value) {
    fail_to_parse(input, first_line, &feed, &error);
    return NULL;
  }
  gsize unused = feed.total - error.position;
  lines->at -= unused;
  lines->number -= unused && feed.ended_line;
  return value;
}

/* Skips what may follow a value, and says whether that held a comma. */
static gboolean take_punctuation(Lines *lines) {
  Text rest = lines_text(*lines);
  rest.length = text_span(rest, " \t,;");
  lines->at += rest.length;
  return text_contains(rest, ",");
}

/* The rest of the line, as far as an assignment's name could reach. */
static Text line_start(const Lines *lines) {
  Text text = {lines->at, MIN(lines->end - lines->at, 256)};
  const char *newline = memchr(text.start, '\n', text.length);
  return text_trim(newline ? text_between(text.start, newline) : text);
}

/* Gathers assignments into a record, until a name repeats. A lone "graph = ..." ends at once,
 * since it may be one of a stream. */
static json_t *take_assignments(Input *input) {
  Lines *lines = &input->source.lines;
  g_autoptr(json_t) record = json_object();
  do {
    Text rest = line_start(lines), written;
    if (!text_take_match(&rest, INPUT_CAPTION ASSIGNMENT, &written, 1)) break;
    g_autofree char *name = g_ascii_strdown(written.start, written.length);
    if (json_object_get(record, name)) break;
    lines->at = rest.start;
    json_t *value = take_value(input);
    if (!value) break;
    gboolean is_graph = (json_is_array(value) || json_is_object(value)) &&
                        text_among(text_of(name), "graph adj g adjacency");
    json_object_set_new(record, is_graph ? "graph" : name, value);
    if (!take_punctuation(lines) && is_graph && json_object_size(record) == 1) break;
  } while (input_skip_ignorable(input));
  /* A lone value is the graph, whatever it is called. */
  void *only = json_object_size(record) == 1 ? json_object_iter(record) : NULL;
  json_t *value = json_object_iter_value(only);
  if (!(json_is_array(value) || json_is_object(value)) ||
      text_among(text_of(json_object_iter_key(only)), RECORD_KEYS))
    return json_incref(record);
  return json_pack("{sO}", "graph", value);
}

/* LeetCode 1728 shows a case as its grid, the cat's jump and the mouse's jump. Takes the grid. */
static json_t *take_jumps(Input *input, json_t *grid) {
  static const char *const names[] = {"cat_jump", "mouse_jump"};
  Lines *lines = &input->source.lines;
  json_t *record = json_pack("{so}", "grid", grid);
  gsize count = 0;
  while (count < G_N_ELEMENTS(names) && !input->error && input_skip_ignorable(input) &&
         g_ascii_isdigit(*line_start(lines).start)) {
    json_object_set_new(record, names[count++], take_value(input));
    take_punctuation(lines);
  }
  if (count == 1)
    input_fail(input_at(input, lines->number + 1),
               "expected two numbers below the grid: the cat's jump and the mouse's");
  return record;
}

static gboolean is_problem_caption(Text line) {
  return line.length && !starts_bracket(line) &&
         text_matches(
             line, CAPTION("example[ \\d]*|output|expected|explanation") "|" CAPTION("input") "$");
}

gboolean is_captioned_json(Lines lines) {
  Text line;
  gboolean captioned = FALSE;
  for (; lines_take_content(&lines, &line); captioned = TRUE)
    if (!is_problem_caption(line)) return captioned && starts_json(line);
  return FALSE;
}

/* A caption, and the answer or prose below it. A line with a bracket may be a graph, and stays. */
static void skip_caption(Input *input) {
  Lines *lines = &input->source.lines;
  do lines_take(lines, &(Text){0});
  while (input_skip_ignorable(input) && !starts_json(line_start(lines)) &&
         !text_has_any(line_start(lines), "[{"));
}

void read_json(Input *input) {
  Lines *lines = &input->source.lines;
  input->line = lines->number + 1;
  Text start = line_start(lines);
  if (is_problem_caption(start)) {
    skip_caption(input);
    return;
  }
  if (!starts_bracket(start)) text_take_match(&start, INPUT_CAPTION, NULL, 0);
  lines->at = start.start;
  gboolean assigns = !starts_bracket(start) && text_matches(start, ASSIGNMENT);
  g_autoptr(json_t) value = assigns ? take_assignments(input) : take_value(input);
  if (input->error) return;
  gboolean comma = take_punctuation(lines);
  if (is_map_array(value)) value = take_jumps(input, value);
  if (input->error) return;
  /* A stray bracket may have closed the value early, so its own line must end cleanly. */
  Text rest = line_start(lines);
  gboolean mid_line =
      lines->at > input->source.buffer && lines->at < lines->end && lines->at[-1] != '\n';
  if (mid_line && !is_ignorable(rest) && !is_problem_caption(rest) &&
      (!starts_json(rest) || (comma && json_is_array(value))))
    input_fail(input, "bad JSON: \"%.*s\" follows the value", SHOWN(rest));
  else
    read_json_value(input, value);
}

/* What a header's names, or the user's --columns, say of a table's columns. */
#include "graph/formats/heading.h"

#define SOURCE "source|src|from|origin|parent"
#define TARGET "target|tgt|dst|dest|destination|to|child"
/* "FromNodeId" is called "from", and "Edge Label" is called "label". */
#define FILLERS "(?:node|vertex|name|edge|id|[\\W_])*"
#define CALLED(words) FILLERS "(?:" words ")" FILLERS "$"
#define UNNAMED "$|unnamed:"

static gsize find_column(const Row *row, const char *pattern) {
  for (gsize i = 0; i < MIN(row->width, ROW_CELLS); i++)
    if (text_matches(row->cell[i], pattern)) return i;
  return NO_COLUMN;
}

gboolean may_name_end(Text name) {
  return !text_matches(name, UNNAMED "|(edge.?)?(id|index|edge|name|weight|label|cost|length|"
                                     "distance|" ONE_WAY_KEYS "|" TWO_WAY_KEYS "|" KIND_KEYS ")$");
}

/* Such as "From_Station" and "To_Station", but not "start_date" and "end_date". */
static gboolean are_start_and_end(Text a, Text b) {
  g_autofree char *both = g_strdup_printf("%.*s\n%.*s", SHOWN(a), SHOWN(b));
  return text_matches(text_of(both), "(?!.*(?:time|date|year|lat|lon|[\\W_][xy])\\n)"
                                     "(.*)(?:" SOURCE "|start)(.*)\\n\\1(?:" TARGET "|end)\\2$");
}

/* A start may be of something else than an edge, so it counts only among the first two names. */
gboolean find_named_ends(const Row *row, gsize *from, gsize *to) {
  *from = find_column(row, CALLED(SOURCE));
  *to = find_column(row, CALLED(TARGET));
  if (MAX(*from, *to) < NO_COLUMN) return TRUE;
  gsize width = MIN(row->width, ROW_CELLS), passed = 0;
  for (*from = 0; *from < width && passed < 2; passed += may_name_end(row->cell[(*from)++]))
    for (*to = may_name_end(row->cell[*from]) ? 0 : width; *to < width; ++*to)
      if (are_start_and_end(row->cell[*from], row->cell[*to])) return TRUE;
  return FALSE;
}

gboolean are_paired(Text a, Text b) {
  return a.length && a.length == b.length && memcmp(a.start, b.start, a.length - 1) == 0 &&
         strchr("01aAiIuU", text_end(a)[-1]) && text_end(b)[-1] == text_end(a)[-1] + 1;
}

/* Of the columns that may be ends, these are a pair such as "stop1" and "stop2", unless it starts a
 * series such as R's V1, V2, V3. Failing that, they are the first two of three at most. */
static void guess_ends(Heading *heading, const Row *header, gboolean numbered) {
  gsize at[ROW_CELLS] = {0}, count = 0;
  for (gsize i = 0; i < MIN(header->width, ROW_CELLS); i++)
    if (may_name_end(header->cell[i]) || header->width == 2 ||
        (!i && text_among(header->cell[0], "name")))
      at[count++] = i;
  Text a = header->cell[at[0]], b = header->cell[at[1]], c = header->cell[at[2]];
  gboolean skips_a = count > 2 && !are_paired(a, b) && are_paired(b, c);
  gboolean skips_b = count == 3 && are_paired(a, c);
  gboolean sure = skips_a || skips_b || count == 2 || (count == 3 && (!at[0] || numbered)) ||
                  (are_paired(a, b) && !text_matches(c, "(.*\\W)?(c|\\D*[23])$"));
  heading->from = sure ? at[skips_a] : count == 1 && at[0] == 1 ? 0 : NO_COLUMN;
  heading->to = count == 1 ? 1 : at[1 + (skips_a || skips_b)];
}

/* The column "label", or else "weight", or else the only one left, or else the one after the ends.
 */
static void find_label(Heading *heading, const Row *header) {
  gsize others = 0, other = 0, after = MAX(heading->from, heading->to) + 1;
  gsize flag = strstr(heading->direction_key, "directed") ? heading->direction : NO_COLUMN;
  for (gsize i = 0; i < MIN(header->width, ROW_CELLS); i++) {
    if (i == heading->from || i == heading->to || i == flag ||
        text_matches(header->cell[i], UNNAMED))
      continue;
    others++;
    other = i;
  }
  heading->label = find_column(header, CALLED("label"));
  heading->weight = find_column(header, CALLED("weight"));
  if (MIN(heading->label, heading->weight) == NO_COLUMN)
    heading->label = others == 1 ? other : after + (after == flag);
}

void read_column_names(Heading *heading, const Row *header, gboolean numbered) {
  heading->names_ends = find_named_ends(header, &heading->from, &heading->to);
  if (!heading->names_ends) guess_ends(heading, header, numbered);
  static const char *const keys[][2] = {{CALLED(ONE_WAY_KEYS "|one way|is directed"), "directed"},
                                        {CALLED(TWO_WAY_KEYS "|two way"), "undirected"},
                                        {CALLED("direction|dir"), "direction"},
                                        {CALLED("type"), "type"}};
  for (gsize i = 0; i < G_N_ELEMENTS(keys) && heading->direction == NO_COLUMN; i++) {
    heading->direction = find_column(header, keys[i][0]);
    heading->direction_key = keys[i][1];
  }
  find_label(heading, header);
  heading->width = header->width;
  heading->header = header->line;
}

gboolean choose_columns(Heading *heading, const char *columns, const Row *header) {
  gsize *chosen[] = {&heading->from, &heading->to, &heading->label};
  Cells names = cells_split(text_of(columns), ',');
  heading->label = heading->weight = NO_COLUMN;
  Text name;
  for (gsize i = 0; i < G_N_ELEMENTS(chosen) && cells_take(&names, &name); i++) {
    guint64 number = 0;
    gboolean numbered = !names.quoted && text_to_count(name, &number);
    for (gsize j = header && !numbered ? MIN(header->width, ROW_CELLS) : 0; j-- > 0;)
      if (text_equal_ignoring_case(header->cell[j], name)) number = j + 1;
    if (!number || number > ROW_CELLS) return FALSE;
    *chosen[i] = number - 1;
  }
  return TRUE;
}

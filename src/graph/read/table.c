#include "graph/read/table.h"

#include <csv.h>

#define SAMPLE_ROWS 50
/* A longer cell is cut here, where it is still over the limit on labels. */
#define MOST_CELL_BYTES 8192

TextTable table_of(Lines lines, char expected) {
  TextTable table = {.lines = lines, .separator = ' '};
  guint votes[3] = {0}, rows = 0, last = 0, most = 0, joined = 0;
  for (Text line; rows < SAMPLE_ROWS && lines_take(&lines, &line);) {
    if (is_ignorable(text_trim(line)) || text_span(line, SEPARATORS " ") == line.length) continue;
    rows++;
    table.indented = *line.start == '\t';
    last = separators_in(text_trim(line));
    /* A row that has no spaces leaves no other way to split it, and counts double. */
    guint weight = text_has_any(text_trim(line), " ") ? 1 : 2;
    for (int i = 0; i < 3; i++) votes[i] += weight * (last >> i & 1);
    joined += weight == 2 && !last && text_has_any(line, "-");
  }
  table.joined = 2 * joined > rows;
  for (int i = 0; i < 3; i++) {
    if (expected == '\t' && i == 0 && votes[i]) votes[i] = 2 * SAMPLE_ROWS;
    /* A title may hold a comma, and the last row is the least likely to be one. */
    if (votes[i] <= most || (2 * votes[i] <= rows && !(last >> i & 1))) continue;
    most = votes[i];
    table.separator = SEPARATORS[i];
  }
  return table;
}

typedef struct {
  struct csv_parser parser;
  Row *row;
  gsize count;
  gboolean ended;
} RowParser;

static void add_cell(void *bytes, size_t length, void *data) {
  RowParser *state = data;
  Row *row = state->row;
  Text cell = text_trim((Text){length ? bytes : "", length});
  gsize column = state->count++;
  if (cell.length) row->width = state->count;
  if (column >= ROW_CELLS) return;
  if (cell.length > MOST_CELL_BYTES)
    cell = text_between(cell.start, g_utf8_prev_char(cell.start + MOST_CELL_BYTES));
  g_string_append_len(row->storage, cell.start, cell.length);
  row->cell[column].length = cell.length;
  row->quoted[column] = state->parser.quoted != 0;
}

static void end_row(int terminator G_GNUC_UNUSED, void *data) {
  ((RowParser *)data)->ended = TRUE;
}

/* Parses the row that starts with `line`, and takes further lines while a quote is open. */
static void parse_row(TextTable *table, Text line, Row *row) {
  RowParser state = {.row = row};
  row->storage = row->storage ? g_string_truncate(row->storage, 0) : g_string_new(NULL);
  row->width = 0;
  row->separator = table->separator;
  csv_init(&state.parser, CSV_STRICT);
  csv_set_delim(&state.parser, table->separator);
  Lines below = table->lines;
  do {
    csv_set_blk_size(&state.parser, csv_get_buffer_size(&state.parser) + line.length + 2);
    gsize done = csv_parse(&state.parser, line.start, line.length, add_cell, end_row, &state);
    /* RFC 4180 forbids a quote inside an unquoted cell, but 12" has only one meaning. */
    if (done < line.length && !state.parser.quoted && csv_set_opts(&state.parser, 0) == 0)
      done += csv_parse(&state.parser, line.start + done, line.length - done, add_cell, end_row,
                        &state);
    if (done < line.length) break;
    csv_parse(&state.parser, "\n", 1, add_cell, end_row, &state);
  } while (!state.ended && lines_take(&below, &line));
  csv_free(&state.parser);
  row->broken = !state.ended && (state.count || state.parser.quoted);
  if (row->broken) row->width = MAX(row->width, 1);
  if (state.ended) table->lines = below;

  const char *at = row->storage->str;
  for (gsize i = 0; i < MIN(MAX(state.count, 3), ROW_CELLS); at += row->cell[i++].length)
    row->cell[i] = (Text){at, i < state.count ? row->cell[i].length : 0};
}

/* Splits "a-b" into two cells. A longer sign, as in "a->b", says more and becomes a cell too. */
static void split_at_sign(Row *row) {
  Text whole = row->cell[0], from = {whole.start, strcspn(whole.start, "<-\n")};
  Text sign = {text_end(from), text_span(text_after(whole, from.length), "<->")};
  Text to = text_after(whole, from.length + sign.length);
  if (!from.length || !to.length || text_has_any(to, "-")) return;
  row->width = sign.length > 1 ? 3 : 2;
  row->cell[0] = from;
  row->cell[1] = sign;
  row->cell[row->width - 1] = to;
  memset(row->quoted, FALSE, row->width);
}

gboolean table_take_row(TextTable *table, Row *row) {
  for (Text line; lines_take(&table->lines, &line);) {
    row->line = text_trim(line);
    gboolean has_comments = table->separator == ' ' || !table->below_header;
    if (!row->line.length || (has_comments && is_ignorable(row->line))) continue;
    /* Between numbers, a space and a tab look alike to whoever typed them. */
    if (table->separator == ' ' ||
        (table->separator == '\t' && g_ascii_isdigit(*line.start) && !text_has_any(line, "\t"))) {
      row_from_cells(row, cells_split(cells_of(row->line).rest, ' '));
      if (table->joined && row->width == 1 && !row->quoted[0]) split_at_sign(row);
    } else {
      const char *start = table->indented ? row->line.start : line.start;
      parse_row(table,
                text_between(start, text_end(has_comments ? cells_of(row->line).rest : line)), row);
    }
    if (row->width) return TRUE;
  }
  return FALSE;
}

gboolean table_has_row(TextTable table) {
  g_auto(Row) row = {0};
  return table_take_row(&table, &row);
}

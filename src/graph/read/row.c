#include "graph/read/row.h"

/* The quote or brace that closes the one at `open`, or NULL. Two quotes stand for one. */
static const char *find_closer(const char *open, const char *end) {
  guint depth = 1;
  for (const char *at = open + 1; at < end; at++) {
    if (*open == '{') {
      depth += (*at == '{') - (*at == '}');
      if (depth == 0) return at;
    } else if (*at == '"') {
      if (at + 1 == end || at[1] != '"') return at;
      at++;
    }
  }
  return NULL;
}

static gboolean is_separator(char c) {
  return is_blank(c) || c == ',' || c == ';';
}

/* "Room #2" and "50 %1" are not comments. */
static gboolean starts_comment(const char *at, const char *end) {
  return is_blank(at[-1]) && is_ignorable(text_between(at, end)) &&
         !(at + 1 < end && g_ascii_isdigit(at[1]));
}

/* Returns the line without a comment and separators at its end. */
static Text scan(Text line, guint *separators) {
  const char *end = text_end(line), *filled = line.start;
  char pending = ' ';
  *separators = 0;
  for (const char *at = line.start; at < end; at++) {
    if (is_separator(*at)) {
      /* A tab beside a comma only pads it. */
      if (*at != ' ' && (pending == ' ' || *at != '\t')) pending = *at;
      continue;
    }
    if (at > line.start && starts_comment(at, end)) break;
    *separators |= (pending == '\t') | (pending == ';') << 1 | (pending == ',') << 2;
    pending = ' ';
    if ((*at == '"' || *at == '{') && (at == line.start || is_separator(at[-1]))) {
      const char *closer = find_closer(at, end);
      at = closer ? closer : end - 1;
    }
    filled = at + 1;
  }
  return text_between(line.start, filled);
}

guint separators_in(Text line) {
  guint separators;
  scan(line, &separators);
  return separators;
}

Cells cells_of(Text line) {
  guint separators;
  line = scan(line, &separators);
  return cells_split(line, separators ? SEPARATORS[__builtin_ctz(separators)] : ' ');
}

gboolean cells_take(Cells *cells, Text *cell) {
  Text rest = cells->keeps_empty && cells->separator == '\t' ? cells->rest : text_trim(cells->rest);
  if (!rest.length) return FALSE;
  cells->quoted = *rest.start == '"';
  const char *at = rest.start, *end = text_end(rest), *closer = NULL;
  if (*at == '"' || *at == '{') {
    closer = find_closer(at, end);
    cells->broken |= !closer;
    at = closer ? closer : end;
  }
  char separator = cells->separator;
  while (at < end && *at != separator && !(separator == ' ' && *at == '\t')) at++;
  *cell = text_trim(text_between(rest.start, at));
  if (closer && *closer == '"') {
    cells->broken |= text_end(*cell) != closer + 1;
    *cell = text_trim(text_between(rest.start + 1, closer));
  }
  cells->rest = text_after(text_between(at, end), 1);
  return TRUE;
}

void row_clear(Row *row) {
  if (row->storage) g_string_free(row->storage, TRUE);
}

void row_from_cells(Row *row, Cells cells) {
  row->cell[0] = row->cell[1] = row->cell[2] = text_of("");
  row->width = 0;
  Text cell;
  for (gsize count = 0; cells_take(&cells, &cell); count++) {
    if (cell.length) row->width = count + 1;
    if (count >= ROW_CELLS) continue;
    row->cell[count] = cell;
    row->quoted[count] = cells.quoted;
  }
  row->separator = cells.separator;
  row->broken = cells.broken;
}

gboolean lines_take_row(Lines *lines, Row *row) {
  while (lines_take_content(lines, &row->line)) {
    row_from_cells(row, cells_of(row->line));
    if (row->width) return TRUE;
  }
  return FALSE;
}

gboolean lines_have_row(Lines lines) {
  Row row;
  return lines_take_row(&lines, &row);
}

gboolean row_to_pair(const Row *row, guint64 *first, guint64 *second) {
  return text_to_count(row->cell[0], first) && text_to_count(row->cell[1], second);
}

gboolean row_starts_with_numbers(const Row *row) {
  return text_is_number(row->cell[0]) && text_is_number(row->cell[1]);
}

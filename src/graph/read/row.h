/* Splits a line into cells, as a person writes them. For spreadsheets, see table.h. */
#pragma once

#include "graph/read/text.h"

typedef struct {
  Text rest;
  char separator;       /* '\t', ';' or ',', or ' ' for any run of blanks */
  gboolean broken;      /* a quote was left open, or text followed one */
  gboolean quoted;      /* the cell last taken */
  gboolean keeps_empty; /* two tabs in a row hold an empty cell, and do not just align */
} Cells;

/* Drops a comment and separators at the end, and chooses the separator: the first of tab,
 * semicolon and comma that stands outside quotes and braces. */
Cells cells_of(Text line);
/* Which of tab, semicolon and comma separate anything in the line: bits 0, 1 and 2. */
#define SEPARATORS "\t;,"
guint separators_in(Text line);
/* Takes a cell, trimmed and without its quotes. Braces hold one cell together. */
gboolean cells_take(Cells *cells, Text *cell);

static inline Cells cells_split(Text text, char separator) {
  return (Cells){.rest = text, .separator = separator};
}

#define ROW_CELLS 256

typedef struct {
  Text line;
  Text cell[ROW_CELLS]; /* the first `width` of them, and at least three, are set */
  gsize width;          /* up to the last cell that is not empty */
  guint8 quoted[ROW_CELLS];
  char separator;
  gboolean broken;
  GString *storage; /* of a table's cells, until the row is used again */
} Row;

/* Needed only for a row that a table has filled. */
void row_clear(Row *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

/* Empty past the end of the row. */
static inline Text row_cell(const Row *row, gsize column) {
  return column < MIN(row->width, ROW_CELLS) ? row->cell[column] : text_of("");
}

void row_from_cells(Row *row, Cells cells);
/* Takes the next line that has any cell. */
gboolean lines_take_row(Lines *lines, Row *row);
gboolean lines_have_row(Lines lines);

/* Whether the first two cells are digits alone. */
gboolean row_to_pair(const Row *row, guint64 *first, guint64 *second);
/* Whether the first two cells are numbers of any kind. */
gboolean row_starts_with_numbers(const Row *row);

/* Splits a line into cells, as a spreadsheet or a person writes them. */
#pragma once

#include "graph/read/text.h"

typedef struct {
  Text rest;
  char separator;  /* '\t', ';' or ',', or ' ' for any run of blanks */
  gboolean broken; /* a quote was left open, or text followed one */
} Cells;

/* Drops a comment and separators at the end, and chooses the separator: the first of tab,
 * semicolon and comma that stands outside quotes and braces. */
Cells cells_of(Text line);
/* Takes a cell, trimmed and without its quotes. Braces hold one cell together. */
gboolean cells_take(Cells *cells, Text *cell);

#define ROW_CELLS 32

typedef struct {
  Text line;
  Text cell[ROW_CELLS]; /* the first `width` of them, and at least three, are set */
  gsize width;
  char separator;
  gboolean broken;
} Row;

/* Takes the next line that has any cell. */
gboolean lines_take_row(Lines *lines, Row *row);
gboolean lines_have_row(Lines lines);

/* Whether the first two cells are digits alone. */
gboolean row_to_pair(const Row *row, guint64 *first, guint64 *second);
/* Whether commas or semicolons split the row. */
gboolean row_is_punctuated(const Row *row);

/* The rows of an edge list. One separator serves the whole file: blanks, or else the tab, semicolon
 * or comma of a table as RFC 4180 has it. */
#pragma once

#include "graph/read/row.h"

/* A place in the text. Copy it to look ahead. */
typedef struct {
  Lines lines;
  char separator;        /* ' ' for any run of blanks */
  gboolean indented;     /* tabs at the start of a row are no empty cells */
  gboolean joined;       /* most rows are one word, such as "1-2" */
  gboolean below_header; /* then a table has no comments: '#' is data */
} TextTable;

/* The separator is the one that most of the first rows have. If a tab is `expected`, one
 * row that has it is enough. */
TextTable table_of(Lines lines, char expected);

/* Takes the next row that has any cell. `row` must start zeroed, and needs row_clear(). */
gboolean table_take_row(TextTable *table, Row *row);
gboolean table_has_row(TextTable table);

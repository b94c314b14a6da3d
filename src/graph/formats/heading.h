/* Finds where an edge list's edges start, below any title and header, and what its columns are. */
#pragma once

#include "graph/formats/formats.h"

#define NO_COLUMN ROW_CELLS

typedef struct {
  TextTable body;
  Text header;         /* its line, if there is one */
  gsize width;         /* of the header, or 0 */
  gboolean names_ends; /* the header or a comment says "source" and "target", or the like */
  gsize from, to;      /* columns; `from` is NO_COLUMN if the header leaves the ends in doubt */
  gsize label, weight, direction; /* columns that may be past the end of every row */
  const char *direction_key;      /* for input_direction() */
  guint64 doubtful_line;          /* the body's first row, if that could as well be a header */
} Heading;

/* With `has_header`, a first row that could be an edge is a header all the same. Fails if --columns
 * names a column that is not there. */
Heading heading_find(Input *input, gboolean has_header);

/* Whether the text is a word, and a vertex in the rows. */
gboolean is_word_in_rows(TextTable rows, Text word);
/* Whether the row is words that no edge below names, while the edges below are numbers. */
gboolean is_words_above_numbers(const Row *row, TextTable below);

/* In columns.c. Whether the row, as a header, calls two columns "from" and "to" or the like. */
gboolean find_named_ends(const Row *row, gsize *from, gsize *to);
/* Such as "u" and "v", or "station1" and "station2". */
gboolean are_paired(Text a, Text b);
/* FALSE for a name such as "id" or "weight". */
gboolean may_name_end(Text name);
/* Sets the heading's columns by the header. If `numbered`, the first column counts the rows. */
void read_column_names(Heading *heading, const Row *header, gboolean numbered);
/* Sets them by --columns. FALSE if a name is not in the header, which may be NULL. */
gboolean choose_columns(Heading *heading, const char *columns, const Row *header);

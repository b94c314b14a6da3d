/* The positions that a page holds, with their moves and values.
 *
 * A position's key is a digit for each field, which numbers what the field holds, and a last digit
 * for the turn. A list of moves names only the digits that some move changes. So all the positions
 * in which a team stands on the same vertices share one list of its many joint moves. */
#pragma once

#include "page/dictionary.h"
#include "view/view.h"

#define BOTH_SIDES (-1)

/* Bytes of memory, at worst, while the page is made. Each byte of data is held in a dictionary,
 * written, joined to the rest, compressed and encoded. */
#define PAGE_MEMORY_PER_POSITION 320
#define PAGE_MEMORY_PER_BYTE 5

/* What the table knows of a position. All but `best` are numbers in its dictionaries. */
typedef struct {
  guint32 move_list, best, value, marks;
} PageRow;

typedef struct {
  const View *view;
  int side; /* the reader's, whose opponent has only its best moves; or BOTH_SIDES */
  guint field_count;

  Dictionary *keys; /* the first is the start */
  GArray *rows;     /* a PageRow for each key */

  Dictionary **contents; /* by field: a piece's vertices, a set's members, or a variable's text */
  Dictionary *move_lists;
  Dictionary *values, *weights, *marks, *endings; /* JSON */
} PageTable;

PageTable *page_table_new(const View *view, int side);
void page_table_free(PageTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageTable, page_table_free)

/* The memory that a page of this table takes to make. On a dense graph, most is for the moves. */
guint64 page_table_memory(const PageTable *table);

/* Fills a digit of `key` for each field. `like` is NULL, or a position whose key is `like_key`. */
void page_table_fill_key(PageTable *table, const PursuitPosition *position, guint32 *key,
                         const PursuitPosition *like, const guint32 *like_key);

/* Appends the dictionaries as a JSON object to `json`, and the rest to `binary`. */
void page_table_write(const PageTable *table, GString *json, GString *binary);

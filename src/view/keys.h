/* The keys of a record that hold one plain value. Batch runs, --where, the REPL and its export
 * all read them here. */
#pragma once

#include "view/describe.h"

typedef enum {
  KEY_INDEX,
  KEY_VERTICES,
  KEY_EDGES,
  KEY_WINNER,
  KEY_PLIES,
  KEY_ROUNDS,
  KEY_CODE,
  KEY_SOLVER,
  KEY_LEAST,
  KEY_COST,
  KEY_CHANCE,
  KEY_EXPECTED,
  KEY_COUNT,
} RecordKey;

/* By key, and then NULL. */
extern const char *const key_names[];

#define KEY_NULL G_MAXINT64

static inline gboolean key_is_fraction(RecordKey key) {
  return key == KEY_CHANCE || key == KEY_EXPECTED;
}

/* What a key holds. A winner or a solver has both a number and a text. */
typedef struct {
  RecordKey key;
  gboolean is_null;
  gint64 number; /* KEY_NULL for null, though a cost can be that large too */
  const char *text;
  double fraction; /* -1 for null */
} Cell;

static inline Cell number_cell(RecordKey key, gint64 number, const char *text) {
  return (Cell){key, number == KEY_NULL, number, text, -1};
}

/* KEY_NULL if the text is no integer. */
gint64 integer_or_null(const char *text);
/* Orders cells of one key: by number and then by text, with null last. */
int cell_order(const Cell *a, const Cell *b);
/* To a multiple of 1 / `steps`, though an uncertain chance stays uncertain. Other keys stay exact.
 */
void cell_round_odds(Cell *cell, double steps);

/* FALSE for a cost or odds that the game lacks. */
gboolean game_has_key(const PursuitGame *game, RecordKey key);
/* For a key that the value alone decides. */
Cell value_cell(const View *view, Evaluation value, RecordKey key);

/* These append a member of an object, and a cell after a comma. */
void json_cell(GString *out, Cell cell);
void csv_next_cell(GString *out, Cell cell);

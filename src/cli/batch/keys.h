/* The keys of a record that hold one plain value. JSON, CSV and --where all read them here. */
#pragma once

#include "batch/record.h"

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

/* -1 for null. */
double key_fraction(const Record *record, RecordKey key);
/* Of any other key. A winner or a solver is given by its number. */
gint64 key_integer(const Record *record, RecordKey key);

/* The number of the solver that records call so, or KEY_NULL. */
gint64 solver_named(const char *name);

/* These append a member of an object, and a cell after a comma. */
void key_append_json(GString *out, const Record *record, RecordKey key);
void key_append_csv(GString *out, const Record *record, RecordKey key);

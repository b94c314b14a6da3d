/* The key of a row of a saved solution. Rows are sorted by it, number by number:
 *
 *   | clock | turn | each piece's copies on the board | variables and flags | vertices |
 *
 * The vertices are those of every piece but the column piece. Each copy has one, and n is off. */
#pragma once

#include "game/options.h"
#include "group/group.h"
#include "solve/cells.h"

enum { KEY_CLOCK, KEY_TURN, KEY_COUNTS };

typedef struct {
  const PursuitGame *game;
  const Rules *rules;
  guint32 n;
  int column; /* or NO_PIECE */
  ColumnKind kind;
  guint column_slot;          /* or MAX_SLOTS */
  FieldSet row_pieces;        /* the others */
  Teams row_teams;            /* their slots */
  gsize stride;               /* the cells that a row takes; with a team, the most that it may */
  guint first_vertex, length; /* in a key */
} RowFormat;

RowFormat row_format(const PursuitGame *game, int column);

static inline gboolean has_column_team(const RowFormat *format) {
  return format->kind == COLUMNS_OF_SETS || format->kind == COLUMNS_OF_MULTISETS;
}

void key_from_state(const RowFormat *format, const State *state, guint32 clock, guint32 *key);

/* Takes the vertices out, so that the key stands for every placement of its pieces. */
void key_blank(const RowFormat *format, guint32 *key);
/* Whether that has made it differ from the key of a row. */
gboolean key_is_blank(const RowFormat *format, const guint32 *key);

/* The column piece's copies on the board are on the first vertices. A blank key leaves the others
 * off. FALSE if no state has this key. */
gboolean key_to_state(const RowFormat *format, const guint32 *key, State *state);

/* Bytes that are yet to be read. */
typedef struct {
  const guint8 *at, *end;
} Bytes;

/* Seven bits to a byte, the lowest first. The top bit of a byte says that more follow. */
void varint_append(GByteArray *out, guint32 number);
gboolean varint_take(Bytes *bytes, guint32 *number);

/* Appends a key as its difference from `latest`, which starts as zeros, and then updates that:
 *
 *   | how many numbers stay | by how much the next one grows | the rest | */
void key_append(GByteArray *out, guint32 *latest, const guint32 *key, guint length);
/* Reads `count` such keys into an array. FALSE if they are cut short, or do not ascend. */
gboolean keys_take(Bytes *bytes, gsize count, guint length, guint32 *keys);

#include "saved/keys.h"

/* The slots of the variables, flags and sets follow those of the pieces. */
static guint first_variable_slot(const Rules *rules) {
  return rules->field_count > rules->piece_count ? rules->fields[rules->piece_count].slot
                                                 : rules->slot_count;
}

RowFormat row_format(const PursuitGame *game, int column) {
  const Rules *rules = game->rules;
  RowFormat format = {game,
                      rules,
                      game->graph->n,
                      column,
                      .column_slot = MAX_SLOTS,
                      .row_pieces = lowest_bits(rules->piece_count),
                      .stride = 1};
  if (column != NO_PIECE) {
    format.row_pieces ^= bit_of(column);
    guint copies = rules->fields[column].copies;
    format.kind = piece_columns(game, column);
    format.column_slot = rules->fields[column].slot;
    format.stride = format.kind == COLUMNS_OF_SETS
                        ? MOST_SET_COLUMNS
                        : round_up((gsize)multiset_estimate(format.n, copies), 8);
  }
  format.row_teams = teams_of(rules, format.row_pieces);
  format.length = format.first_vertex =
      KEY_COUNTS + rules->piece_count + rules->slot_count - first_variable_slot(rules);
  EACH_BIT (piece, format.row_pieces) format.length += rules->fields[piece].copies;
  return format;
}

void key_from_state(const RowFormat *format, const State *state, guint32 clock, guint32 *key) {
  const Rules *rules = format->rules;
  guint32 *vertices = key + format->first_vertex;
  key[KEY_CLOCK] = clock;
  key[KEY_TURN] = state->turn;
  key += KEY_COUNTS;
  for (guint piece = 0; piece < rules->piece_count; piece++) {
    Vertex room[MAX_COPIES];
    VertexList copies = list_copies(&rules->fields[piece], state, room);
    *key++ = copies.count;
    for (guint i = 0; (int)piece != format->column && i < rules->fields[piece].copies; i++)
      *vertices++ = i < copies.count ? copies.items[i] : format->n;
  }
  for (guint slot = first_variable_slot(rules); slot < rules->slot_count; slot++)
    *key++ = state->slots[slot];
}

void key_blank(const RowFormat *format, guint32 *key) {
  for (guint i = format->first_vertex; i < format->length; i++) key[i] = format->n;
}

gboolean key_is_blank(const RowFormat *format, const guint32 *key) {
  gboolean has_copies = FALSE;
  for (guint i = format->first_vertex; i < format->length; i++)
    if (key[i] != format->n) return FALSE;
  EACH_BIT (piece, format->row_pieces) has_copies |= key[KEY_COUNTS + piece] != 0;
  return has_copies;
}

static gboolean take_variables(const Rules *rules, const guint32 *values, State *state) {
  for (const Field *field = rules->fields + rules->piece_count;
       field < rules->fields + rules->field_count; field++) {
    for (guint i = 0; i < field->width; i++) state->slots[field->slot + i] = *values++;
    if (field_has_flags(field) ? next_flag(field, state, field->size) != NO_MEMBER
                               : state->slots[field->slot] >= field->size)
      return FALSE;
  }
  return TRUE;
}

gboolean key_to_state(const RowFormat *format, const guint32 *key, State *state) {
  const Rules *rules = format->rules;
  const guint32 *vertices = key + format->first_vertex;
  gboolean is_blank = key_is_blank(format, key);
  *state = (State){.turn = key[KEY_TURN]};
  for (guint piece = 0; piece < rules->piece_count; piece++) {
    const Field *field = &rules->fields[piece];
    guint32 count = key[KEY_COUNTS + piece];
    if (count > field->copies) return FALSE;
    remove_all_copies(field, state);
    if ((int)piece == format->column) {
      put_copies(field, state, lowest_bits(count));
      continue;
    }
    for (guint i = 0; i < count && !is_blank; i++)
      if (vertices[i] >= format->n || !add_copy(field, state, vertices[i])) return FALSE;
    vertices += field->copies;
  }
  return state->turn < rules->turn_count &&
         take_variables(rules, key + KEY_COUNTS + rules->piece_count, state);
}

#define VARINT_BYTES 5

static guint8 *varint_put(guint8 *at, guint32 number) {
  for (; number >= 0x80; number >>= 7) *at++ = number | 0x80;
  *at = number;
  return at + 1;
}

void varint_append(GByteArray *out, guint32 number) {
  guint8 bytes[VARINT_BYTES];
  g_byte_array_append(out, bytes, varint_put(bytes, number) - bytes);
}

gboolean varint_take(Bytes *bytes, guint32 *number) {
  *number = 0;
  for (guint shift = 0; shift < 7 * VARINT_BYTES && bytes->at < bytes->end; shift += 7) {
    *number |= (guint32)(*bytes->at & 0x7f) << shift;
    if (*bytes->at++ < 0x80) return TRUE;
  }
  return FALSE;
}

void key_append(GByteArray *out, guint32 *latest, const guint32 *key, guint length) {
  guint shared = 0, before = out->len;
  while (shared + 1 < length && key[shared] == latest[shared]) shared++;
  guint8 *at =
      g_byte_array_set_size(out, before + (length - shared + 1) * VARINT_BYTES)->data + before;
  at = varint_put(at, shared);
  for (guint i = shared; i < length; i++) {
    at = varint_put(at, i == shared ? key[i] - latest[i] : key[i]);
    latest[i] = key[i];
  }
  g_byte_array_set_size(out, at - out->data);
}

gboolean keys_take(Bytes *bytes, gsize count, guint length, guint32 *keys) {
  for (guint32 *key = keys, shared; key < keys + count * length; key += length) {
    if (!varint_take(bytes, &shared) || shared >= length) return FALSE;
    for (guint i = 0; i < length; i++) {
      guint32 before = key > keys ? (key - length)[i] : 0, number = 0;
      if (i >= shared && !varint_take(bytes, &number)) return FALSE;
      key[i] = i <= shared ? before + number : number;
      if (i == shared && key > keys && key[i] <= before) return FALSE;
    }
  }
  return TRUE;
}

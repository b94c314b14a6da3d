/* Rows repeat the same few fields, values and moves, so each is put into words once, and copied. */
#include "view/export_row.h"

#include "game/outside.h"
#include "view/describe.h"
#include "view/json.h"
#include "view/move.h"

typedef enum { PART_FIELD = 1, PART_VALUE, PART_MOVE, PART_NO_MOVE } Part;

/*   | detail: 32 bits | turn: 24 | part: 8 | */
static guint64 phrase_kind(Part part, guint turn, guint32 detail) {
  return (guint64)detail << 32 | turn << 8 | part;
}

static const RecordKey csv_keys[] = {KEY_WINNER, KEY_PLIES, KEY_COST, KEY_CHANCE, KEY_EXPECTED};

void export_header(GString *out, const PursuitGame *game) {
  const PursuitField *field;
  for (guint i = 0; (field = pursuit_game_field(game, i)); i++) {
    csv_text(out, field->name);
    g_string_append_c(out, ',');
  }
  g_string_append(out, "turn");
  for (guint i = 0; i < G_N_ELEMENTS(csv_keys); i++)
    if (game_has_key(game, csv_keys[i])) csv_next_text(out, key_names[csv_keys[i]]);
  csv_next_text(out, "best");
}

static void add_field(GString *out, const ExportRow *row, guint field) {
  PhraseKey key = {phrase_kind(PART_FIELD, 0, field), 0, 0};
  gboolean has_key = position_code(row->position, 1u << field, &key.first);
  if (has_key && phrases_recall(row->phrases, &key, out)) return;
  gsize start = out->len;
  if (row->json) {
    json_field_member(out, &row->view, row->position, field);
  } else {
    position_append_text(out, row->position, field);
    csv_quote_from(out, start);
    g_string_append_c(out, ',');
  }
  if (has_key) phrases_keep(row->phrases, &key, out, start);
}

static void add_turn_and_value(GString *out, const ExportRow *row) {
  Evaluation value = row->value;
  PhraseKey key = {phrase_kind(PART_VALUE, pursuit_position_turn(row->position), value.winner),
                   value.plies, value.cost};
  gboolean has_key = value.chance < 0;
  if (has_key && phrases_recall(row->phrases, &key, out)) return;
  gsize start = out->len;
  g_autofree char *turn = turn_text(&row->view, row->position);
  if (row->json) {
    json_key(out, "turn");
    json_label(out, turn);
    json_value_members(g_string_append_c(out, '}'), &row->view, value);
  } else {
    csv_text(out, turn);
    for (guint i = 0; i < G_N_ELEMENTS(csv_keys); i++)
      if (game_has_key(row->view.game, csv_keys[i]))
        csv_next_cell(out, value_cell(&row->view, value, csv_keys[i]));
  }
  if (has_key) phrases_keep(row->phrases, &key, out, start);
}

static gboolean find_move_key(const ExportRow *row, PhraseKey *key) {
  *key = (PhraseKey){PART_NO_MOVE, 0, 0};
  if (!row->after) return TRUE;
  guint32 changes = position_changes(row->position, row->after);
  key->kind = phrase_kind(PART_MOVE, pursuit_position_turn(row->position), changes);
  return position_code(row->position, changes, &key->first) &&
         position_code(row->after, changes, &key->second);
}

static void add_move(GString *out, const ExportRow *row) {
  PhraseKey key;
  gboolean has_key = find_move_key(row, &key);
  if (has_key && phrases_recall(row->phrases, &key, out)) return;
  gsize start = out->len;
  if (row->json) {
    g_autoptr(GString) words = row->after ? g_string_new(NULL) : NULL;
    if (words) describe_move(words, &row->view, row->position, row->after);
    json_text_member(out, "best", words ? words->str : NULL);
    g_string_append_c(out, '}');
  } else {
    g_string_append_c(out, ',');
    if (row->after) describe_move(out, &row->view, row->position, row->after);
    csv_quote_from(out, start + 1);
  }
  if (has_key && (!row->after || move_is_told_by_changes(&row->view, row->position, row->after)))
    phrases_keep(row->phrases, &key, out, start);
}

void export_row(GString *out, const ExportRow *row) {
  if (row->json) g_string_append(out, "{\"position\": {");
  for (guint i = 0; pursuit_game_field(row->view.game, i); i++) add_field(out, row, i);
  add_turn_and_value(out, row);
  add_move(out, row);
}

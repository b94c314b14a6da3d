#include "view/keys.h"

#include <math.h>

#include "view/escape.h"

const char *const key_names[] = {"index",  "vertices", "edges",  "winner", "plies",
                                 "rounds", "code",     "solver", "least",  "cost",
                                 "chance", "expected", NULL};

gint64 integer_or_null(const char *text) {
  gint64 number;
  return g_ascii_string_to_signed(text, 10, G_MININT64, KEY_NULL - 1, &number, NULL) ? number
                                                                                     : KEY_NULL;
}

int cell_order(const Cell *a, const Cell *b) {
  if (a->is_null || b->is_null) return a->is_null - b->is_null;
  if (key_is_fraction(a->key)) return (a->fraction > b->fraction) - (a->fraction < b->fraction);
  if (a->number != b->number) return a->number < b->number ? -1 : 1;
  return g_strcmp0(a->text, b->text);
}

void cell_round_odds(Cell *cell, double steps) {
  if (!key_is_fraction(cell->key)) return;
  double rounded = round(cell->fraction * steps);
  gboolean is_open = cell->key == KEY_CHANCE && cell->fraction > 0 && cell->fraction < 1;
  cell->fraction = (is_open ? CLAMP(rounded, 1, steps - 1) : rounded) / steps;
}

gboolean game_has_key(const PursuitGame *game, RecordKey key) {
  return key == KEY_COST ? has_costs(game) : !key_is_fraction(key) || pursuit_game_has_chance(game);
}

Cell value_cell(const View *view, Evaluation value, RecordKey key) {
  Cell null = number_cell(key, KEY_NULL, NULL);
  if (key_is_fraction(key)) {
    double fraction = key == KEY_CHANCE ? value.chance : value.expected;
    return fraction < 0 ? null : (Cell){.key = key, .fraction = fraction};
  }
  if (key == KEY_WINNER || key == KEY_CODE) {
    if (is_uncertain(value)) return null;
    return key == KEY_WINNER
               ? number_cell(key, value.winner, view_winner(view, value.winner))
               : number_cell(key, pursuit_ruleset_winner_code(view->ruleset, value.winner), NULL);
  }
  gint64 count = key == KEY_PLIES ? value.plies : key == KEY_ROUNDS ? value.rounds : value.cost;
  return count < 0 ? null : (Cell){.key = key, .number = count};
}

static void append_cell(GString *out, Cell cell, void (*escape)(GString *, const char *)) {
  if (cell.text)
    escape(out, cell.text);
  else if (key_is_fraction(cell.key))
    append_odds_number(out, cell.fraction);
  else
    append_integer(out, cell.number);
}

void json_cell(GString *out, Cell cell) {
  json_key(out, key_names[cell.key]);
  if (cell.is_null)
    json_text(out, NULL);
  else
    append_cell(out, cell, json_text);
}

void csv_next_cell(GString *out, Cell cell) {
  g_string_append_c(out, ',');
  if (!cell.is_null) append_cell(out, cell, csv_text);
}

/* A position's fields as text, both ways. */
#include "base/error.h"
#include "game/placement.h"

static void append_item(GString *list, const char *separator, const char *item) {
  if (list->len) g_string_append(list, separator);
  g_string_append(list, item);
}

char *pursuit_position_text(const PursuitPosition *position, guint field) {
  const Field *about = &position->game->rules->fields[field];
  const guint32 *slots = &position->state.slots[about->slot];
  if (about->about.kind == PURSUIT_FIELD_VARIABLE)
    return g_strdup_printf("%" G_GINT64_FORMAT, about->min + slots[0]);

  GString *text = g_string_new(NULL);
  if (about->about.kind == PURSUIT_FIELD_FLAGS) {
    for (guint32 i = 0; i < about->size; i++)
      if (slots[i / FLAGS_PER_SLOT] >> i % FLAGS_PER_SLOT & 1)
        g_string_append_printf(text, "%s%u", text->len ? "," : "", i + 1);
  } else if (slots[0] == PURSUIT_NO_VERTEX) {
    g_string_append_c(text, '?');
  } else {
    for (guint copy = 0; copy < about->width; copy++) {
      g_autofree char *label = pursuit_graph_label(position->game->graph, slots[copy]);
      append_item(text, ",", label);
    }
  }
  return g_string_free(text, FALSE);
}

static gboolean parse_piece(const PursuitGame *game, const Field *piece, const char *text,
                            State *state, GError **error) {
  /* A lone piece's label may hold a comma. */
  g_auto(GStrv) labels = g_strsplit(text, ",", piece->width == 1 ? 1 : 0);
  if (g_strv_length(labels) != piece->width)
    return fail_with(error, PURSUIT_ERROR_USAGE, "%s takes %u %s, not '%s'", piece->about.name,
                     piece->width, piece->width == 1 ? "vertex" : "vertices", text);
  Vertex *copies = &state->slots[piece->slot];
  for (guint copy = 0; copy < piece->width; copy++)
    if ((copies[copy] = pursuit_graph_find(game->graph, labels[copy], error)) == PURSUIT_NO_VERTEX)
      return FALSE;
  sort_copies(copies, piece->width);
  return TRUE;
}

static gboolean parse_integer(const Field *field, const char *text, gint64 min, gint64 *offset,
                              GError **error) {
  gint64 value, max = min + ((gint64)field->size - 1);
  if (!g_ascii_string_to_signed(text, 10, min, MAX(min, max), &value, NULL) || max < min)
    return fail_with(error, PURSUIT_ERROR_USAGE,
                     "%s takes numbers from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT ", not '%s'",
                     field->about.name, min, max, text);
  *offset = value - min;
  return TRUE;
}

static gboolean parse_variable(const Field *field, const char *text, State *state, GError **error) {
  guint32 *slots = &state->slots[field->slot];
  gint64 offset = 0;
  if (field->about.kind == PURSUIT_FIELD_VARIABLE) {
    if (!parse_integer(field, text, field->min, &offset, error)) return FALSE;
    slots[0] = offset;
    return TRUE;
  }
  memset(slots, 0, field->width * sizeof *slots);
  g_auto(GStrv) flags = g_strsplit(text, ",", 0);
  for (char **flag = flags; *flag; flag++) {
    if (!parse_integer(field, *flag, 1, &offset, error)) return FALSE;
    slots[offset / FLAGS_PER_SLOT] |= 1u << offset % FLAGS_PER_SLOT;
  }
  return TRUE;
}

static gboolean turn_has_name(const Rules *rules, const Turn *turn, const char *name) {
  for (guint piece = 0; piece < rules->piece_count; piece++)
    if (g_str_equal(rules->fields[piece].about.name, name)) return has_field(turn->movers, piece);
  return g_str_equal(rules->players[turn->player], name);
}

static gboolean parse_turn(const Rules *rules, const char *text, State *state, GError **error) {
  for (state->turn = 0; state->turn < rules->turn_count; state->turn++)
    if (turn_has_name(rules, &rules->turns[state->turn], text)) return TRUE;
  guint64 number;
  if (!g_ascii_string_to_unsigned(text, 10, 1, rules->turn_count, &number, NULL))
    return fail_with(error, PURSUIT_ERROR_USAGE,
                     "turn takes %s, %s, a piece that moves, or a number from 1 to %u, not '%s'",
                     rules->players[0], rules->players[1], rules->turn_count, text);
  state->turn = number - 1;
  return TRUE;
}

static gboolean apply_setting(const PursuitGame *game, const char *setting, State *state,
                              GError **error) {
  const Rules *rules = game->rules;
  const char *equals = strchr(setting, '=');
  if (!equals) return fail_with(error, PURSUIT_ERROR_USAGE, "'%s' is not NAME=VALUE", setting);
  g_autofree char *name = g_strndup(setting, equals - setting);
  if (g_str_equal(name, "turn")) return parse_turn(rules, equals + 1, state, error);

  g_autoptr(GString) names = g_string_new(NULL);
  for (guint f = 0; f < rules->field_count; f++) {
    const Field *field = &rules->fields[f];
    if (g_str_equal(field->about.name, name))
      return f < rules->piece_count ? parse_piece(game, field, equals + 1, state, error)
                                    : parse_variable(field, equals + 1, state, error);
    append_item(names, ", ", field->about.name);
  }
  return fail_with(error, PURSUIT_ERROR_USAGE, "a position has no '%s'; it has %s and turn", name,
                   names->str);
}

PursuitPosition *pursuit_position_with(const PursuitPosition *position, const char *const *settings,
                                       GError **error) {
  State state = position->state;
  for (; settings && *settings; settings++)
    if (!apply_setting(position->game, *settings, &state, error)) return NULL;
  if (!placement_check(position->game, &state, error)) return NULL;
  return position_new(position->game, &state, 0);
}

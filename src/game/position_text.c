/* A position's fields as text, both ways. */
#include "game/position_text.h"

#include "base/append.h"
#include "base/error.h"
#include "game/belief.h"
#include "game/outside.h"
#include "game/placement.h"
#include "game/survey.h"

#define OFF_TEXT "off"

static gboolean may_be_off(PursuitGame *game, const Field *piece) {
  return !field_is_set(piece) &&
         has_field(game_survey(game).removable, piece - game->rules->fields);
}

/* The characters that end a label in the field's text. */
static const char *separators_of(const Field *field) {
  if (field->about.kind == PURSUIT_FIELD_EDGE_SET) return ",-";
  return field->copies > 1 || field->about.hidden || field_is_set(field) ? "," : "";
}

/* A label is quoted, as in CSV, where it would otherwise be misread. */
static void append_label(GString *out, PursuitGame *game, const Field *field, Vertex vertex) {
  Label label = graph_label(game->graph, vertex);
  const char *separators = separators_of(field);
  if (!label.name && label.number >= 0) {
    append_integer(out, label.number);
    return;
  }
  g_autoptr(GString) name = g_string_new(label.name);
  if (!label.name) append_integer(name, label.number);
  gboolean is_quoted = (*separators && (strpbrk(name->str, separators) || name->str[0] == '"')) ||
                       (g_str_equal(name->str, OFF_TEXT) && may_be_off(game, field));
  if (is_quoted) g_string_replace(name, "\"", "\"\"", 0);
  if (is_quoted) g_string_append_c(g_string_prepend_c(name, '"'), '"');
  append_text(out, name->str);
}

static void append_member(GString *out, PursuitGame *game, const Field *field, guint32 member) {
  if (!field_is_set(field)) {
    append_integer(out, member + 1);
    return;
  }
  Edge ends = member_ends(field, member);
  append_label(out, game, field, ends.from);
  if (field->about.kind == PURSUIT_FIELD_EDGE_SET)
    append_label(g_string_append_c(out, '-'), game, field, ends.to);
}

void position_append_text(GString *out, const PursuitPosition *position, guint field) {
  const Field *about = &position->game->rules->fields[field];
  const guint32 *slots = &position->state.slots[about->slot];
  if (about->about.kind == PURSUIT_FIELD_VARIABLE) {
    append_integer(out, about->min + slots[0]);
  } else if (field_has_flags(about)) {
    guint listed = 0;
    EACH_FLAG (member, about, &position->state)
      append_member(listed++ ? g_string_append_c(out, ',') : out, position->game, about, member);
  } else if (slots[0] == PURSUIT_NO_VERTEX) {
    g_string_append_c(out, '?');
  } else {
    Vertex room[MAX_COPIES];
    VertexList places = about->about.hidden ? belief_places(position->game, &position->state)
                                            : list_copies(about, &position->state, room);
    for (guint i = 0; i < MAX(places.count, about->copies); i++) {
      if (i) g_string_append_c(out, ',');
      if (i >= places.count || places.items[i] == VERTEX_OFF)
        append_text(out, OFF_TEXT);
      else
        append_label(out, position->game, about, places.items[i]);
    }
  }
}

char *pursuit_position_text(const PursuitPosition *position, guint field) {
  GString *text = g_string_new(NULL);
  position_append_text(text, position, field);
  return g_string_free(text, FALSE);
}

char *take_quoted(const char **rest, const char *separators) {
  g_autoptr(GString) label = g_string_new(NULL);
  const char *at = *rest;
  if (*at++ != '"') return NULL;
  for (; *at && (*at != '"' || *++at == '"'); at++) g_string_append_c(label, *at);
  if (at == *rest + 1 || at[-1] != '"' || !strchr(separators, *at)) return NULL;
  *rest = at;
  return g_strdup(label->str);
}

/* Reads one copy's place, and leaves `*rest` at the separator or end that follows it. */
static Vertex take_vertex(PursuitGame *game, const Field *piece, const char **rest,
                          GError **error) {
  const char *separators = separators_of(piece);
  gboolean is_alone = !*separators; /* then its label may hold commas and quotes as they are */
  gboolean is_raw = is_alone && pursuit_graph_find(game->graph, *rest, NULL) != PURSUIT_NO_VERTEX;
  g_autofree char *label = is_raw ? NULL : take_quoted(rest, is_alone ? "," : separators);
  if (!label) {
    gsize sign = **rest == '-', length = sign + strcspn(*rest + sign, separators);
    label = g_strndup(*rest, length);
    *rest += length;
    if (g_str_equal(label, OFF_TEXT) && may_be_off(game, piece)) return VERTEX_OFF;
  }
  return pursuit_graph_find(game->graph, label, error);
}

static gboolean parse_piece(PursuitGame *game, const Field *piece, const char *text, State *state,
                            GError **error) {
  guint count = 0;
  gboolean more = *text != '\0';
  remove_all_copies(piece, state);
  for (const char *rest = text; more && count < piece->copies; more = *rest++ == ',', count++) {
    Vertex vertex = take_vertex(game, piece, &rest, error);
    if (vertex == PURSUIT_NO_VERTEX) return FALSE;
    if (vertex != VERTEX_OFF && !add_copy(piece, state, vertex)) /* only a packed team can fail */
      return fail_with(error, PURSUIT_ERROR_INPUT,
                       "%s avoids itself, so '%s' cannot repeat a vertex", piece->about.name, text);
  }
  if (more || count == 0 || (count < piece->copies && !may_be_off(game, piece)))
    return fail_with(error, PURSUIT_ERROR_USAGE, "%s takes %u %s, not '%s'", piece->about.name,
                     piece->copies, piece->copies == 1 ? "vertex" : "vertices", text);
  return TRUE;
}

/* Replaces `places` with those of the list, ascending and without repeats. */
static gboolean parse_places(PursuitGame *game, const Field *piece, const char *text,
                             GArray *places, GError **error) {
  g_array_set_size(places, 0);
  do {
    Vertex place = take_vertex(game, piece, &text, error);
    if (place == PURSUIT_NO_VERTEX) return FALSE;
    VertexList list = {(Vertex *)(void *)places->data, places->len};
    if (!vertex_list_has(list, place))
      g_array_insert_val(places, vertex_list_rank(list, place), place);
  } while (*text++ == ',');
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

/* Reads a vertex, or an edge as "1-2", and leaves `*rest` at the comma or end that follows it. */
static guint32 take_member(PursuitGame *game, const Field *set, const char **rest, GError **error) {
  const char *begin = *rest;
  Vertex from = take_vertex(game, set, rest, error);
  if (from == PURSUIT_NO_VERTEX) return NO_MEMBER;
  if (set->about.kind == PURSUIT_FIELD_VERTEX_SET) return from;
  guint32 member = NO_MEMBER;
  if (**rest == '-') {
    ++*rest;
    Vertex to = take_vertex(game, set, rest, error);
    if (to == PURSUIT_NO_VERTEX) return NO_MEMBER;
    if (**rest != '-') member = member_between(set, from, to);
  }
  if (member == NO_MEMBER)
    fail_with(error, PURSUIT_ERROR_INPUT, "%s takes edges, written as 1-2, and '%.*s' is none",
              set->about.name, (int)(*rest - begin + strcspn(*rest, ",")), begin);
  return member;
}

static gboolean parse_set(PursuitGame *game, const Field *set, const char *text, State *state,
                          GError **error) {
  lower_all_flags(set, state);
  for (gboolean more = *text != '\0'; more; more = *text++ == ',') {
    guint32 member = take_member(game, set, &text, error);
    if (member == NO_MEMBER) return FALSE;
    raise_flag(set, state, member);
  }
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
  lower_all_flags(field, state);
  g_auto(GStrv) flags = g_strsplit(text, ",", 0);
  for (char **flag = flags; *flag; flag++) {
    if (!parse_integer(field, *flag, 1, &offset, error)) return FALSE;
    raise_flag(field, state, offset);
  }
  return TRUE;
}

static gboolean has_turn(const Rules *rules, guint piece) {
  FieldSet movers = 0;
  for (guint i = 0; i < rules->turn_count; i++) movers |= rules->turns[i].movers;
  return has_field(movers, piece);
}

static gboolean turn_has_name(const Rules *rules, const Turn *turn, const char *name) {
  for (guint piece = 0; piece < rules->piece_count; piece++)
    if (g_str_equal(rules->fields[piece].about.name, name) && has_turn(rules, piece))
      return has_field(turn->movers, piece);
  return g_str_equal(rules->players[turn->player], name);
}

/* The first turn of that name, or the count of turns. */
static guint find_turn(const Rules *rules, const char *name) {
  guint turn = 0;
  while (turn < rules->turn_count && !turn_has_name(rules, &rules->turns[turn], name)) turn++;
  return turn;
}

char *pursuit_game_turn_name(const PursuitGame *game, guint index) {
  const Rules *rules = game->rules;
  if (index >= rules->turn_count) return NULL;
  const char *player = rules->players[rules->turns[index].player];
  return find_turn(rules, player) == index ? g_strdup(player) : g_strdup_printf("%u", index + 1);
}

static gboolean parse_turn(const Rules *rules, const char *text, State *state, GError **error) {
  state->turn = find_turn(rules, text);
  if (state->turn < rules->turn_count) return TRUE;
  guint64 number;
  if (!g_ascii_string_to_unsigned(text, 10, 1, rules->turn_count, &number, NULL))
    return fail_with(error, PURSUIT_ERROR_USAGE,
                     "turn takes %s, %s, a piece that moves, or a number from 1 to %u, not '%s'",
                     rules->players[0], rules->players[1], rules->turn_count, text);
  state->turn = number - 1;
  return TRUE;
}

/* A hidden piece's places go to `places`, and not to `state`. */
static gboolean apply_setting(PursuitGame *game, const char *setting, State *state, GArray *places,
                              GError **error) {
  const Rules *rules = game->rules;
  const char *equals = strchr(setting, '=');
  if (!equals) return fail_with(error, PURSUIT_ERROR_USAGE, "'%s' is not NAME=VALUE", setting);
  g_autofree char *name = g_strndup(setting, equals - setting);
  if (g_str_equal(name, "turn")) return parse_turn(rules, equals + 1, state, error);

  g_autoptr(GString) names = g_string_new(NULL);
  for (guint f = 0; f < rules->field_count; f++) {
    const Field *field = &rules->fields[f];
    if (g_str_equal(field->about.name, name) && places && field->about.hidden)
      return parse_places(game, field, equals + 1, places, error);
    if (g_str_equal(field->about.name, name))
      return f < rules->piece_count ? parse_piece(game, field, equals + 1, state, error)
             : field_is_set(field)  ? parse_set(game, field, equals + 1, state, error)
                                    : parse_variable(field, equals + 1, state, error);
    g_string_append_printf(names, "%s%s", f ? ", " : "", field->about.name);
  }
  return fail_with(error, PURSUIT_ERROR_USAGE, "a position has no '%s'; it has %s and turn", name,
                   names->str);
}

static gboolean set_places(PursuitGame *game, State *state, const GArray *places, GError **error) {
  VertexList list = {(Vertex *)(void *)places->data, places->len};
  for (guint32 i = 0; i < list.count; i++) {
    state->slots[rules_hidden_piece(game->rules)->slot] = list.items[i];
    if (!placement_check(game, state, error)) return FALSE;
  }
  return belief_set(game, state, list, error);
}

PursuitPosition *pursuit_position_with(const PursuitPosition *position, const char *const *settings,
                                       GError **error) {
  PursuitGame *game = position->game;
  State state = position->state;
  g_autoptr(GArray) places = NULL;
  if (game->rules->hidden) {
    VertexList known = belief_places(game, &state);
    places =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Vertex)), known.items, known.count);
  }
  for (; settings && *settings; settings++)
    if (!apply_setting(game, *settings, &state, places, error)) return NULL;
  if (!(places ? set_places(game, &state, places, error) : placement_check(game, &state, error)) ||
      !placement_check_legal(game, &state, error))
    return NULL;
  return position_new(game, &state, 0);
}

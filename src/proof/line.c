#include "proof/line.h"

#include "game/state.h"

static json_t *vertex_to_json(const PursuitPosition *position, Vertex vertex) {
  return label_to_json(graph_label(position->game->graph, vertex));
}

static json_t *piece_to_json(const PursuitPosition *position, guint index) {
  const PursuitField *piece = pursuit_game_field(position->game, index);
  guint copies;
  const Vertex *vertices = pursuit_position_vertices(position, index, &copies);
  if (piece->kind == PURSUIT_FIELD_PIECE && !piece->hidden)
    return copies ? vertex_to_json(position, vertices[0]) : json_null();
  json_t *list = json_array();
  for (guint i = 0; i < copies; i++)
    json_array_append_new(list, vertex_to_json(position, vertices[i]));
  if (piece->hidden && pursuit_position_has_off(position, index))
    json_array_append_new(list, json_null());
  return list;
}

static json_t *member_to_json(const PursuitPosition *position, const Field *field, guint32 member) {
  if (!field_is_set(field)) return json_integer(member + 1);
  Edge ends = member_ends(field, member);
  json_t *from = vertex_to_json(position, ends.from);
  return field->about.kind == PURSUIT_FIELD_VERTEX_SET
             ? from
             : json_pack("[oo]", from, vertex_to_json(position, ends.to));
}

/* The format is fixed, so it shares no spelling of a value with the engine's other output. */
static json_t *field_to_json(const PursuitPosition *position, guint index) {
  const Field *field = &position->game->rules->fields[index];
  if (index < position->game->rules->piece_count) return piece_to_json(position, index);
  if (!field_has_flags(field)) return json_integer(field->min + position->state.slots[field->slot]);
  json_t *list = json_array();
  EACH_FLAG (member, field, &position->state)
    json_array_append_new(list, member_to_json(position, field, member));
  return list;
}

static int append_dump(const char *bytes, size_t length, void *out) {
  g_string_append_len(out, bytes, (gssize)length);
  return 0;
}

void line_append(GString *out, json_t *object, gsize flags) {
  json_dump_callback(object, append_dump, out, flags);
  g_string_append_c(out, '\n');
  json_decref(object);
}

static void add_count(json_t *line, const char *key, gint64 count) {
  if (count >= 0) json_object_set_new(line, key, json_integer(count));
}

void line_append_move(GString *out, const PursuitPosition *at, const PursuitPosition *next,
                      Promise promise) {
  const Rules *rules = at->game->rules;
  json_t *position = json_pack("{si}", "turn", at->state.turn + 1),
         *move = next ? json_object() : NULL;
  for (guint i = 0; i < rules->field_count; i++) {
    const Field *field = &rules->fields[i];
    if (pursuit_position_is_placed(at, i))
      json_object_set_new(position, field->about.name, field_to_json(at, i));
    if (next && !field->about.hidden &&
        memcmp(&at->state.slots[field->slot], &next->state.slots[field->slot],
               field->width * sizeof(guint32)) != 0)
      json_object_set_new(move, field->about.name, field_to_json(next, i));
  }
  json_t *line = json_pack("{soso*}", "at", position, "move", move);
  add_count(line, "rank", promise.rank);
  add_count(line, "cost", promise.cost);
  add_count(line, "left", promise.left);
  line_append(out, line, JSON_COMPACT);
}

#include "graph/read/direction.h"

Direction direction_of_sign(Text sign) {
  if (!sign.length || g_ascii_isalnum(*sign.start)) return UNSAID;
  if (text_among(sign, "-> --> →")) return FORWARD;
  if (text_among(sign, "<- <-- ←")) return BACKWARD;
  return text_among(sign, "- -- <-> ↔") ? TWO_WAY : UNSAID;
}

Direction input_direction(Input *input, Text key, Text value) {
  value = text_trim(value);
  if (!value.length) return UNSAID;
  gboolean one_way = text_among(key, ONE_WAY_KEYS), is_kind = text_among(key, KIND_KEYS);
  if (is_kind ? g_ascii_isdigit(*value.start) : !one_way && !text_among(key, TWO_WAY_KEYS))
    return UNSAID;
  if (text_among(value, ONE_WAY_KEYS) || text_starts(value, "one way")) return FORWARD;
  if (text_among(value, TWO_WAY_KEYS "|both|mutual") || text_starts(value, "two way"))
    return TWO_WAY;
  if (is_kind && text_among(key, "type")) return UNSAID;
  if (text_among(value, "forward forwards")) return FORWARD;
  if (text_among(value, "back backward backwards reverse")) return BACKWARD;
  if (is_kind) return direction_of_sign(value);
  if (text_among(value, "true yes t y 1 1.0")) return one_way ? FORWARD : TWO_WAY;
  if (text_among(value, "false no f n 0 0.0")) return one_way ? TWO_WAY : FORWARD;
  return input_fail(input, "%.*s should be true or false, but is \"%.*s\"", SHOWN(key),
                    SHOWN(value));
}

void input_edge_going(Input *input, Edge edge, Text label, Direction direction) {
  if (direction >= FORWARD) graph_builder_set_directed(input->builder, TRUE);
  if (direction != BACKWARD) input_edge(input, edge, label);
  if (direction == BACKWARD || direction == TWO_WAY)
    input_edge(input, (Edge){edge.to, edge.from}, label);
}

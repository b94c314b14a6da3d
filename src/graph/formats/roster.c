#include "graph/formats/roster.h"

static Text field(const Item *item, ItemField name) {
  return text_of(item->fields[name] ? item->fields[name] : "");
}

static gboolean has_own_labels(const Item *items, const Item *end) {
  g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
  for (const Item *item = items; item < end; item++)
    if (!item->is_edge &&
        (!field(item, LABEL).length || !g_hash_table_add(used, (char *)item->fields[LABEL])))
      return FALSE;
  return TRUE;
}

static VertexKey find_end(Input *input, GHashTable *keys, Text id) {
  gpointer key = NULL;
  if (!g_hash_table_lookup_extended(keys, id.start, NULL, &key))
    input_fail(input, "an edge names \"%.*s\", which is no node's id", SHOWN(id));
  return GPOINTER_TO_UINT(key);
}

static Direction direction_of(Input *input, const Item *item, Direction otherwise) {
  Direction said = input_direction(input, text_of("directed"), field(item, DIRECTED));
  return said ? said : item->direction ? item->direction : otherwise;
}

void yield_items(Input *input, const Item *graph, GArray *items, gboolean y_grows_up,
                 const char *reading) {
  Direction usual =
      direction_of(input_at(input, graph->line), graph, input->directed ? FORWARD : TWO_WAY);
  input_begin(input, usual == FORWARD);
  input->has_roster = TRUE;
  g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal); /* by id */
  const Item *first = (const Item *)(void *)items->data,
             *end = items->len ? first + items->len : first;
  ItemField name = has_own_labels(first, end) ? LABEL : ID;
  for (const Item *node = first; node < end && !input->error; node++) {
    if (node->is_edge) continue;
    input->line = node->line;
    Text id = field(node, ID);
    if (!id.length) input_fail(input, "a node needs an id");
    VertexKey key = input_vertex(input, field(node, name));
    input_point(input, key, field(node, X), field(node, Y), y_grows_up);
    if (!g_hash_table_insert(keys, (char *)id.start, GUINT_TO_POINTER(key)))
      input_fail(input, "node \"%.*s\" is declared twice", SHOWN(id));
  }
  for (const Item *item = first; item < end && !input->error; item++) {
    if (!item->is_edge) continue;
    input->line = item->line;
    Edge edge = {find_end(input, keys, field(item, SOURCE)), 0};
    edge.to = find_end(input, keys, field(item, TARGET));
    ItemField label = LABEL;
    while (label < VALUE && !field(item, label).length) label++;
    input_edge_going(input, edge, field(item, label), direction_of(input, item, usual));
  }
  input_yield(input_at(input, graph->line), graph->line, reading);
  g_array_set_size(items, 0);
}

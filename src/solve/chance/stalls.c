#include "solve/chance/stalls.h"

#include <string.h>

gboolean stalls_init(Stalls *stalls, const Model *model, guint32 most, Region *memory,
                     GError **error) {
  *stalls = (Stalls){.model = model, .memory = memory};
  return components_init(&stalls->components, model, most, memory, error) &&
         (stalls->floors = region_new(memory, double, model->node_count, error));
}

/* Lowers the floors from 0 toward what the player can be sure of by stalling, even if the dice are
 * against them. Returns whether any fell. */
static gboolean lower_floors(const Stalls *stalls, guint player, const double *gains,
                             gboolean backward) {
  const EndComponents *found = &stalls->of[player];
  double *floors = stalls->floors;
  gboolean fell = FALSE;
  for (gsize i = 0; i < found->nodes.count; i++) {
    guint32 node = found->nodes.items[backward ? found->nodes.count - 1 - i : i];
    if (floors[node] == gains[node]) continue;
    Exits exits = model_exits(stalls->model, node);
    double floor = floors[exit_node(&exits, 0)];
    for (guint32 e = 1; e < exits.count; e++) {
      double next = floors[exit_node(&exits, e)];
      floor = exits.owner == player ? MAX(floor, next) : MIN(floor, next);
    }
    if (floor < floors[node]) floors[node] = MAX(floor, gains[node]), fell = TRUE;
  }
  return fell;
}

static guint32 safest_exit(const Exits *exits, const double *floors) {
  guint32 best = 0;
  for (guint32 i = 1; i < exits->count; i++)
    if (floors[exit_node(exits, i)] > floors[exit_node(exits, best)]) best = i;
  return best;
}

static gboolean list_escapes(Stalls *stalls, guint player, GError **error) {
  EndComponents *found = &stalls->of[player];
  const guint32 *component = stalls->components.of, *nodes = found->nodes.items;
  for (guint32 i = 0; i < found->nodes.count; i++) {
    Exits exits = model_exits(stalls->model, nodes[i]);
    for (guint32 e = 0; exits.owner == 1 - player && e < exits.count; e++)
      if (component[exit_node(&exits, e)] != component[nodes[i]] &&
          !list_append(&found->escapes, exit_node(&exits, e), stalls->memory, error))
        return FALSE;
    if (i + 1 < found->nodes.count && component[nodes[i + 1]] == component[nodes[i]]) continue;
    if (!list_append(&found->ends, i + 1, stalls->memory, error) ||
        !list_append(&found->escape_ends, found->escapes.count, stalls->memory, error))
      return FALSE;
  }
  return TRUE;
}

/* Fixes the player's safest move at each node, and leaves the other player free. */
gboolean stalls_find(Stalls *stalls, guint player, const double *gains, const guint32 *open,
                     guint32 open_count, GError **error) {
  const Model *model = stalls->model;
  EndComponents *found = &stalls->of[player];
  found->nodes.count = found->ends.count = found->escapes.count = found->escape_ends.count = 0;
  for (const guint32 *node = open; node < open + open_count; node++)
    if (gains[*node] < 0 && !list_append(&found->nodes, *node, stalls->memory, error)) return FALSE;
  guint32 count = found->nodes.count, *nodes = found->nodes.items;
  if (count == 0) return TRUE;

  memcpy(stalls->floors, gains, model->node_count * sizeof *gains);
  for (guint32 i = 0; i < count; i++) stalls->floors[nodes[i]] = 0;
  for (gboolean backward = FALSE; lower_floors(stalls, player, gains, backward);
       backward = !backward)
    if (!context_check(model->game->context, error)) return FALSE;
  for (guint32 i = 0; i < count; i++) {
    Exits exits = model_exits(model, nodes[i]);
    stalls->components.pinned[nodes[i]] =
        exits.owner == player ? safest_exit(&exits, stalls->floors) : ANY_EXIT;
  }
  if (!components_find_ends(&stalls->components, nodes, &count, error)) return FALSE;
  found->nodes.count = count;
  return list_escapes(stalls, player, error);
}

double stalls_raise(const Stalls *stalls, guint player, double *gains) {
  const EndComponents *found = &stalls->of[player];
  double rise = 0;
  for (guint32 i = 0, member = 0, escape = 0; i < found->ends.count; i++) {
    double least = 0;
    for (; escape < found->escape_ends.items[i]; escape++)
      least = MIN(least, gains[found->escapes.items[escape]]);
    for (; member < found->ends.items[i]; member++) {
      double *gain = &gains[found->nodes.items[member]];
      rise = MAX(rise, least - *gain);
      *gain = MAX(*gain, least);
    }
  }
  return rise;
}

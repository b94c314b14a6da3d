#include "solve/chance/deflation.h"

#include <string.h>

gboolean deflation_init(Deflation *deflation, const Model *model, guint32 most, Region *memory,
                        GError **error) {
  *deflation = (Deflation){.model = model, .memory = memory};
  return components_init(&deflation->components, model, most, memory, error) &&
         (deflation->floors = region_new(memory, double, model->node_count, error));
}

/* A node's floor is the gain that the player is sure of by keeping play going, even if the dice are
 * against them. Floors start at 0, and this pass lowers them. Returns whether any fell. */
static gboolean lower_floors(const Deflation *deflation, guint player, const double *gains,
                             gboolean backward) {
  const EndComponents *found = &deflation->of[player];
  double *floors = deflation->floors;
  gboolean fell = FALSE;
  for (gsize i = 0; i < found->nodes.count; i++) {
    guint32 node = found->nodes.items[backward ? found->nodes.count - 1 - i : i];
    if (floors[node] == gains[node]) continue;
    Exits exits = model_exits(deflation->model, node);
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

static gboolean list_outlets(Deflation *deflation, guint player, GError **error) {
  EndComponents *found = &deflation->of[player];
  const guint32 *component = deflation->components.of, *nodes = found->nodes.items;
  for (guint32 i = 0; i < found->nodes.count; i++) {
    Exits exits = model_exits(deflation->model, nodes[i]);
    for (guint32 e = 0; exits.owner == 1 - player && e < exits.count; e++)
      if (component[exit_node(&exits, e)] != component[nodes[i]] &&
          !list_append(&found->outlets, exit_node(&exits, e), deflation->memory, error))
        return FALSE;
    if (i + 1 < found->nodes.count && component[nodes[i + 1]] == component[nodes[i]]) continue;
    if (!list_append(&found->ends, i + 1, deflation->memory, error) ||
        !list_append(&found->outlet_ends, found->outlets.count, deflation->memory, error))
      return FALSE;
  }
  return TRUE;
}

/* Fixes the player's safest move at each node, and leaves the other player free. */
gboolean deflation_find_components(Deflation *deflation, guint player, const double *gains,
                                   const guint32 *open, guint32 open_count, GError **error) {
  const Model *model = deflation->model;
  EndComponents *found = &deflation->of[player];
  found->nodes.count = found->ends.count = found->outlets.count = found->outlet_ends.count = 0;
  for (const guint32 *node = open; node < open + open_count; node++)
    if (gains[*node] < 0 && !list_append(&found->nodes, *node, deflation->memory, error))
      return FALSE;
  guint32 count = found->nodes.count, *nodes = found->nodes.items;
  if (count == 0) return TRUE;

  memcpy(deflation->floors, gains, model->node_count * sizeof *gains);
  for (guint32 i = 0; i < count; i++) deflation->floors[nodes[i]] = 0;
  for (gboolean backward = FALSE; lower_floors(deflation, player, gains, backward);
       backward = !backward)
    if (!context_check(model->game->context, error)) return FALSE;
  for (guint32 i = 0; i < count; i++) {
    Exits exits = model_exits(model, nodes[i]);
    deflation->components.pinned[nodes[i]] =
        exits.owner == player ? safest_exit(&exits, deflation->floors) : ANY_EXIT;
  }
  if (!components_find_ends(&deflation->components, nodes, &count, error)) return FALSE;
  found->nodes.count = count;
  return list_outlets(deflation, player, error);
}

double deflation_apply(const Deflation *deflation, guint player, double *gains) {
  const EndComponents *found = &deflation->of[player];
  double rise = 0;
  for (guint32 i = 0, member = 0, outlet = 0; i < found->ends.count; i++) {
    double least = 0;
    for (; outlet < found->outlet_ends.items[i]; outlet++)
      least = MIN(least, gains[found->outlets.items[outlet]]);
    for (; member < found->ends.items[i]; member++) {
      double *gain = &gains[found->nodes.items[member]];
      rise = MAX(rise, least - *gain);
      *gain = MAX(*gain, least);
    }
  }
  return rise;
}

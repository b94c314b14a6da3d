/* Finds maximal end components: it drops the nodes that must leave, splits the rest by Tarjan's
 * algorithm, and repeats (de Alfaro, "Formal verification of probabilistic systems", 1997). */
#include "solve/chance/components.h"

#include <string.h>

#define UNSEEN 0
#define FINISHED G_MAXUINT32

gboolean components_init(Components *components, const Model *model, guint32 most, Region *memory,
                         GError **error) {
  *components = (Components){.model = model};
  return (components->of = region_new(memory, guint32, model->node_count, error)) &&
         (components->pinned = region_new(memory, guint32, model->node_count, error)) &&
         (components->low = region_new(memory, guint32, model->node_count, error)) &&
         (components->pending = region_new(memory, guint32, most, error)) &&
         (components->found = region_new(memory, guint32, most, error)) &&
         (components->path = region_new(memory, Descent, most, error));
}

static Exits allowed_exits(const Components *components, guint32 node) {
  Exits exits = model_exits(components->model, node);
  if (components->pinned[node] == ANY_EXIT) return exits;
  exits.offsets += components->pinned[node];
  exits.count = 1;
  return exits;
}

typedef struct {
  Components *components;
  guint32 seen, depth, pending, found;
} Tarjan;

static void descend(Tarjan *tarjan, guint32 node) {
  Components *components = tarjan->components;
  components->low[node] = ++tarjan->seen;
  components->path[tarjan->depth++] = (Descent){node, 0, tarjan->seen};
}

static void ascend(Tarjan *tarjan) {
  Components *components = tarjan->components;
  const Descent *top = &components->path[--tarjan->depth];
  components->pending[tarjan->pending++] = top->node;
  if (components->low[top->node] != top->order) return;
  guint32 end = tarjan->pending, *pending = components->pending;
  while (tarjan->pending > 0 && components->low[pending[tarjan->pending - 1]] >= top->order)
    tarjan->pending--;
  for (guint32 i = tarjan->pending; i < end; i++) {
    components->low[pending[i]] = FINISHED;
    components->of[pending[i]] = top->order;
    components->found[tarjan->found++] = pending[i];
  }
}

static void search_from(Tarjan *tarjan, guint32 root) {
  Components *components = tarjan->components;
  guint32 *low = components->low, within = components->of[root];
  for (descend(tarjan, root); tarjan->depth > 0;) {
    Descent *top = &components->path[tarjan->depth - 1];
    Exits exits = allowed_exits(components, top->node);
    for (; top->next_exit < exits.count; top->next_exit++) {
      guint32 next = exit_node(&exits, top->next_exit);
      if (components->of[next] != within) continue;
      if (low[next] == UNSEEN) break;
      low[top->node] = MIN(low[top->node], low[next]);
    }
    if (top->next_exit < exits.count)
      descend(tarjan, exit_node(&exits, top->next_exit));
    else
      ascend(tarjan);
  }
}

/* Splits each component into its strongly connected parts. */
static void split(Components *components, guint32 *nodes, guint32 count) {
  Tarjan tarjan = {.components = components};
  for (guint32 i = 0; i < count; i++) components->low[nodes[i]] = UNSEEN;
  for (guint32 i = 0; i < count; i++)
    if (components->low[nodes[i]] == UNSEEN) search_from(&tarjan, nodes[i]);
  memcpy(nodes, components->found, count * sizeof *nodes);
}

static gboolean can_stay(const Components *components, guint32 node) {
  Exits exits = allowed_exits(components, node);
  gboolean needs_all = exits.owner == OWNER_CHANCE;
  for (guint32 i = 0; i < exits.count; i++)
    if ((components->of[exit_node(&exits, i)] == components->of[node]) != needs_all)
      return !needs_all;
  return needs_all;
}

/* Returns how many nodes are left. They come out in reverse, so passes alternate in direction. */
static guint32 drop_leaving(Components *components, guint32 *nodes, guint32 count) {
  guint32 kept = 0;
  for (guint32 i = 0; i < count; i++)
    if (can_stay(components, nodes[i]))
      components->found[kept++] = nodes[i];
    else
      components->of[nodes[i]] = NO_COMPONENT;
  for (guint32 i = 0; i < kept; i++) nodes[i] = components->found[kept - 1 - i];
  return kept;
}

gboolean components_find_ends(Components *components, guint32 *nodes, guint32 *count,
                              GError **error) {
  memset(components->of, NO_COMPONENT, components->model->node_count * sizeof *components->of);
  for (guint32 i = 0; i < *count; i++) components->of[nodes[i]] = 1;
  for (gboolean is_split = FALSE;;) {
    if (!context_check(components->model->game->context, error)) return FALSE;
    guint32 before = *count;
    *count = drop_leaving(components, nodes, before);
    if (*count == before && is_split) return TRUE;
    is_split = *count == before;
    if (is_split) split(components, nodes, *count);
  }
}

/* End components among some of a model's open nodes. An end
 * component is a set in which play can go on for ever: chance never leaves it, and the players need
 * not. */
#pragma once

#include "solve/chance/model.h"

#define NO_COMPONENT 0
#define ANY_EXIT G_MAXUINT32

typedef struct {
  guint32 node, next_exit, order;
} Descent;

/* Scratch space, and the answer. */
typedef struct {
  const Model *model;
  guint32 *of;      /* by node: its component; NO_COMPONENT for a node that is not being searched */
  guint32 *pinned;  /* by node: the one exit that it may take, or ANY_EXIT */
  guint32 *low;     /* by node */
  guint32 *pending; /* Tarjan's stack */
  guint32 *found;
  Descent *path;
} Components;

/* Has room for searches of up to `most` nodes.  */
gboolean components_init(Components *components, const Model *model, guint32 most, Region *memory,
                         GError **error);

/* Leaves in `nodes` those of the maximal end components, each component's together, and their
 * number in `count`. The caller first sets `pinned` for each node. */
gboolean components_find_ends(Components *components, guint32 *nodes, guint32 *count,
                              GError **error);

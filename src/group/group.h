/* A game's group of symmetries, kept as a tree of stabilisers. The root is the whole group. The
 * child of a subgroup at a vertex holds the elements that fix that vertex, and is found when it is
 * first needed. Subgroups that fix the same vertices are equal, and share a node. */
#pragma once

#include <pthread.h>

#include "group/automorphisms.h"
#include "tables/tables.h"

/* The slots that the group acts on, in runs of interchangeable copies. */
typedef struct {
  guint count;
  struct {
    guint8 slot, width;
  } runs[MAX_SLOTS + 1];
} Teams;

/* A run for each of the pieces among `fields`. */
Teams teams_of(const Rules *rules, FieldSet fields);

/* Moves the teams' copies and the members of the sets. */
void state_permute(const Rules *rules, const Teams *teams, const Point *images, State *state);

/* How a subgroup moves one vertex. */
typedef struct {
  Point least;     /* the first vertex of its orbit */
  guint16 length;  /* of its orbit */
  guint16 element; /* one that takes it to `least` */
} VertexOrbit;

typedef struct Subgroup Subgroup;
struct Subgroup {
  double order;           /* 0 in a group that was given by its generators */
  Generators generators;  /* only in such a group */
  VertexOrbit *orbits;    /* by vertex */
  LIST(Point) elements;   /* [element][0][v] is the image of v, and [element][1][v] its preimage */
  Subgroup **stabilisers; /* by the first vertex of an orbit; NULL until it is needed */
};

typedef struct SymmetryGroup {
  guint32 n;
  const Rules *rules;
  const char *lost_at; /* the site of a rule that lacks some of the graph's symmetries, or NULL */
  Teams pieces;        /* all of them */
  Generators generators;
  Subgroup *root;
  guint32 orbit_count; /* on the vertices */
  SearchBudget budget; /* what is left for finding stabilisers */
  Region memory;

  pthread_mutex_t lock;       /* held while a stabiliser is found */
  ColouredGraph coloured;     /* empty if it was given by its generators */
  Interner fixed_sets;        /* the vertices that each subgroup fixes */
  LIST(Subgroup *) subgroups; /* by the number of that set; NULL if making it failed */
  Subgroup *trivial;
} SymmetryGroup;

/* The graph must have at most MAX_POINTS vertices. The group does not keep `tables`. */
SymmetryGroup *group_new(Tables *tables, SearchBudget budget, GError **error);
/* The group that these permutations generate, whatever the rules say. Each has n images. */
SymmetryGroup *group_from_generators(const PursuitGame *game, const Point *images, guint count,
                                     GError **error);
SymmetryGroup *group_ref(SymmetryGroup *group); /* passes NULL on */
void group_unref(SymmetryGroup *group);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SymmetryGroup, group_unref)

const Subgroup *group_find_stabiliser(SymmetryGroup *group, const Subgroup *parent, Point least,
                                      GError **error);

/* NULL on failure. Several threads may call it at once. */
static inline const Subgroup *group_stabiliser(SymmetryGroup *group, const Subgroup *parent,
                                               Point least, GError **error) {
  const Subgroup *known = __atomic_load_n(&parent->stabilisers[least], __ATOMIC_ACQUIRE);
  return G_LIKELY(known) ? known : group_find_stabiliser(group, parent, least, error);
}

/* The images under an element that takes `vertex` to the first of its orbit. The preimages follow.
 */
static inline const Point *subgroup_element(const Subgroup *subgroup, guint32 n, Point vertex) {
  return subgroup->elements.items + (gsize)subgroup->orbits[vertex].element * 2 * n;
}

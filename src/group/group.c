#include "group/group.h"

#include <math.h>

#include "group/generators.h"
#include "group/schreier.h"

#define WHAT "the group of symmetries"
#define NO_ELEMENT G_MAXUINT16

Teams teams_of(const Rules *rules, FieldSet fields) {
  Teams teams = {0};
  EACH_BIT (piece, fields & lowest_bits(rules->piece_count)) {
    teams.runs[teams.count].slot = rules->fields[piece].slot;
    teams.runs[teams.count++].width = rules->fields[piece].width;
  }
  return teams;
}

void state_permute(const Rules *rules, const Teams *teams, const Point *images, State *state) {
  for (guint run = 0; run < teams->count; run++) {
    Vertex *copies = &state->slots[teams->runs[run].slot];
    for (guint copy = 0; copy < teams->runs[run].width; copy++)
      if (copies[copy] < VERTEX_OFF) copies[copy] = images[copies[copy]];
    sort_copies(copies, teams->runs[run].width);
  }
  const State before = *state;
  EACH_BIT (index, rules->sets) {
    const Field *set = &rules->fields[index];
    lower_all_flags(set, state);
    EACH_FLAG (member, set, &before) {
      Edge ends = member_ends(set, member);
      raise_flag(set, state, member_between(set, images[ends.from], images[ends.to]));
    }
  }
}

static Word *fixed_vertices(const Generators *generators, guint32 n) {
  Word *fixed = g_new0(Word, words_for(n));
  for (Vertex v = 0; v < n; v++) {
    gsize g = 0;
    while (g < generators->count && generators->images.items[g * n + v] == v) g++;
    if (g == generators->count) set_bit(fixed, v);
  }
  return fixed;
}

/* `queue` has room for n vertices. */
static void find_orbits(VertexOrbit *orbits, const Generators *generators, guint32 n,
                        Point *queue) {
  for (Vertex least = 0; least < n; least++) {
    if (orbits[least].length) continue;
    guint32 length = 0;
    orbits[queue[length++] = least].length = 1;
    for (guint32 head = 0; head < length; head++)
      for (gsize g = 0; g < generators->count; g++) {
        Point image = generators->images.items[g * n + queue[head]];
        if (!orbits[image].length) orbits[queue[length++] = image].length = 1;
      }
    for (guint32 i = 0; i < length; i++)
      orbits[queue[i]] = (VertexOrbit){least, length, NO_ELEMENT};
  }
}

/* Completes the element whose preimages were just written. It serves every vertex that it takes to
 * the first of its orbit, so that few elements are kept; those vertices join the queue. */
static void finish_element(Subgroup *subgroup, guint32 n, Point *queue, guint32 *queued) {
  guint16 element = subgroup->elements.count / 2 / n;
  Point *images = subgroup->elements.items + subgroup->elements.count, *preimages = images + n;
  subgroup->elements.count += 2 * (gsize)n;
  for (Vertex v = 0; v < n; v++) {
    VertexOrbit *source = &subgroup->orbits[preimages[v]];
    images[preimages[v]] = v;
    if (source->least != v || source->element != NO_ELEMENT) continue;
    source->element = element;
    queue[(*queued)++] = preimages[v];
  }
}

static gboolean find_elements(SymmetryGroup *group, Subgroup *subgroup,
                              const Generators *generators, Point *queue, GError **error) {
  gsize n = group->n;
  guint32 queued = 0;
  if (!list_reserve(&subgroup->elements, 2 * n, &group->memory, error)) return FALSE;
  g_assert(n > 0 && subgroup->elements.items);
  for (Vertex v = 0; v < n; v++) subgroup->elements.items[n + v] = v;
  finish_element(subgroup, n, queue, &queued);
  for (guint32 head = 0; head < queued; head++)
    for (gsize g = 0; g < generators->count; g++) {
      const Point *generator = generators->images.items + g * n;
      if (subgroup->orbits[generator[queue[head]]].element != NO_ELEMENT) continue;
      if (!budget_spend(&group->budget, group->n, group->memory.context, error) ||
          !list_reserve(&subgroup->elements, 2 * n, &group->memory, error))
        return FALSE;
      const Point *known = subgroup_element(subgroup, n, queue[head]) + n;
      Point *preimages = subgroup->elements.items + subgroup->elements.count + n;
      for (Vertex v = 0; v < n; v++) preimages[v] = generator[known[v]];
      finish_element(subgroup, n, queue, &queued);
    }
  return TRUE;
}

/* The node of the subgroup with these generators, which is made if it is new. */
static Subgroup *find_subgroup(SymmetryGroup *group, const Generators *generators, GError **error) {
  g_autofree Word *fixed = fixed_vertices(generators, group->n);
  if (!list_reserve(&group->subgroups, 1, &group->memory, error)) return NULL;
  guint32 number =
      interner_add(&group->fixed_sets, fixed, words_for(group->n) * sizeof(Word), error);
  if (number == NO_NUMBER) return NULL;
  if (number == group->subgroups.count) list_push(&group->subgroups, NULL);
  if (group->subgroups.items[number]) return group->subgroups.items[number];

  Subgroup *subgroup = region_new(&group->memory, Subgroup, 1, error);
  if (!subgroup || !(subgroup->orbits = region_new(&group->memory, VertexOrbit, group->n, error)) ||
      !(subgroup->stabilisers = region_new(&group->memory, Subgroup *, group->n, error)))
    return NULL;
  subgroup->order = generators->order;
  if (!group->coloured.points)
    for (gsize g = 0; g < generators->count; g++)
      if (!generators_add(&subgroup->generators, generators->images.items + g * group->n, group->n,
                          &group->memory, error))
        return NULL;
  g_autofree Point *queue = g_new(Point, group->n);
  find_orbits(subgroup->orbits, generators, group->n, queue);
  if (!find_elements(group, subgroup, generators, queue, error)) return NULL;
  return group->subgroups.items[number] = subgroup;
}

static Subgroup *search_stabiliser(SymmetryGroup *group, const Subgroup *parent, Point least,
                                   GError **error) {
  if (parent->order == parent->orbits[least].length) return group->trivial;
  Generators generators = {0};
  g_auto(Region) scratch = region_like(&group->memory);
  if (!group->coloured.points)
    return schreier_stabiliser(parent, group->n, least, &scratch, &generators, error)
               ? find_subgroup(group, &generators, error)
               : NULL;
  /* The parent's orbits single out the vertices that it fixes, and give nauty a head start. */
  g_autofree guint32 *cells = g_new(guint32, group->n);
  for (Vertex v = 0; v < group->n; v++) cells[v] = v == least ? group->n : parent->orbits[v].least;
  if (!automorphisms_find(&group->coloured, cells, &group->budget, &scratch, &generators, error))
    return NULL;
  return find_subgroup(group, &generators, error);
}

const Subgroup *group_find_stabiliser(SymmetryGroup *group, const Subgroup *parent, Point least,
                                      GError **error) {
  pthread_mutex_lock(&group->lock);
  Subgroup *subgroup = parent->stabilisers[least];
  if (!subgroup) {
    subgroup = search_stabiliser(group, parent, least, error);
    __atomic_store_n(&parent->stabilisers[least], subgroup, __ATOMIC_RELEASE);
  }
  pthread_mutex_unlock(&group->lock);
  return subgroup;
}

/* Leaves no trace in the tables. Entries that play never uses may take more pieces off the board,
 * and that must not change which positions are counted. */
static gboolean find_generators(SymmetryGroup *group, Tables *tables, GError **error) {
  FieldSet may_be_off = tables->may_be_off;
  gboolean found = generators_find(tables, &group->budget, &group->memory, &group->coloured,
                                   &group->generators, &group->lost_at, error);
  for (guint i = 0; i < tables->step_count; i++) step_clear(&tables->steps[i]);
  tables->may_be_off = may_be_off;
  return found;
}

static SymmetryGroup *allocate(const PursuitGame *game, SearchBudget budget) {
  g_assert(game->graph->n <= MAX_POINTS);
  SymmetryGroup *group = g_rc_box_new(SymmetryGroup);
  *group = (SymmetryGroup){
      .n = game->graph->n,
      .rules = game->rules,
      .pieces = teams_of(game->rules, ~(FieldSet)0),
      .budget = budget,
      .memory = region_for(game->context, WHAT),
      .lock = PTHREAD_MUTEX_INITIALIZER,
      .fixed_sets.memory = region_for(game->context, WHAT),
  };
  return group;
}

static gboolean plant_tree(SymmetryGroup *group, GError **error) {
  if (!(group->trivial = find_subgroup(group, &(Generators){.order = 1}, error)) ||
      !(group->root = find_subgroup(group, &group->generators, error)))
    return FALSE;
  for (Vertex v = 0; v < group->n; v++) group->orbit_count += group->root->orbits[v].least == v;
  return TRUE;
}

SymmetryGroup *group_new(Tables *tables, SearchBudget budget, GError **error) {
  g_autoptr(SymmetryGroup) group = allocate(tables->game, budget);
  return find_generators(group, tables, error) && plant_tree(group, error) ? g_steal_pointer(&group)
                                                                           : NULL;
}

SymmetryGroup *group_from_generators(const PursuitGame *game, const Point *images, guint count,
                                     GError **error) {
  g_autoptr(SymmetryGroup) group = allocate(game, INFINITY);
  for (gsize g = 0; g < count; g++)
    if (!generators_add(&group->generators, images + g * group->n, group->n, &group->memory, error))
      return NULL;
  return plant_tree(group, error) ? g_steal_pointer(&group) : NULL;
}

SymmetryGroup *group_ref(SymmetryGroup *group) {
  return group ? g_rc_box_acquire(group) : NULL;
}

static void group_clear(gpointer data) {
  SymmetryGroup *group = data;
  interner_clear(&group->fixed_sets);
  region_clear(&group->memory);
  pthread_mutex_destroy(&group->lock);
}

void group_unref(SymmetryGroup *group) {
  g_rc_box_release_full(group, group_clear);
}

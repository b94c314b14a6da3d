/* The candidates are automorphisms of the graph. Each that would enlarge the group is tried on the
 * lowered rules. */
#include "group/board_group.h"

#include "group/generators.h"

#define MOST_CANDIDATES 64
#define SEARCH_BUDGET 1e7

typedef struct {
  guint32 n;
  guint count;
  Point images[MOST_CANDIDATES][WORD_BITS];
} Elements;

static guint find(const Elements *elements, const Point *images) {
  guint i = 0;
  while (i < elements->count &&
         memcmp(elements->images[i], images, elements->n * sizeof *images) != 0)
    i++;
  return i;
}

/* FALSE if it is new, and there are `most` already. */
static gboolean add(Elements *elements, const Point *images, guint most) {
  if (find(elements, images) < elements->count) return TRUE;
  if (elements->count == most) return FALSE;
  memcpy(elements->images[elements->count++], images, elements->n * sizeof *images);
  return TRUE;
}

/* Adds all products. FALSE if they are over `most`. */
static gboolean add_products(Elements *elements, guint most) {
  for (guint i = 0; i < elements->count; i++)
    for (guint pair = 0; pair < 2 * i + 1; pair++) {
      const Point *first = elements->images[pair % 2 ? i : pair / 2],
                  *second = elements->images[pair % 2 ? pair / 2 : i];
      Point product[WORD_BITS];
      for (Vertex v = 0; v < elements->n; v++) product[v] = second[first[v]];
      if (!add(elements, product, most)) return FALSE;
    }
  return TRUE;
}

static gboolean list_candidates(Tables *tables, Elements *candidates, GError **error) {
  g_auto(Region) scratch = region_like(&tables->memory);
  ColouredGraph coloured = {0};
  Generators generators = {0};
  g_autoptr(GError) failure = NULL;
  if (!generators_of_graph(tables->game->graph, &(SearchBudget){SEARCH_BUDGET}, &scratch, &coloured,
                           &generators, &failure))
    return context_check(tables->game->context, error); /* the solve can do without */
  for (gsize i = 0; i < generators.count; i++)
    add(candidates, generators.images.items + i * tables->n, MOST_CANDIDATES);
  add_products(candidates, MOST_CANDIDATES);
  return TRUE;
}

static Elements only_identity(guint32 n) {
  Elements elements = {n, 1, {{0}}};
  for (Vertex v = 0; v < n; v++) elements.images[0][v] = v;
  return elements;
}

static gboolean tabulate(const Elements *elements, Region *memory, BoardGroup **made,
                         GError **error) {
  BoardGroup *group = *made = region_new(memory, BoardGroup, 1, error);
  if (!group) return FALSE;
  group->order = elements->count;
  group->bytes = (elements->n + 7) / 8;
  for (guint i = 0; i < group->order; i++) {
    Point inverse[WORD_BITS];
    for (Vertex v = 0; v < elements->n; v++)
      inverse[group->images[i][v] = elements->images[i][v]] = v;
    group->inverses[i] = find(elements, inverse);
    for (guint byte = 0; byte < group->bytes; byte++)
      for (guint value = 1; value < 256; value++)
        group->byte_images[i][byte][value] =
            group->byte_images[i][byte][value & (value - 1)] |
            (8 * byte + __builtin_ctz(value) < elements->n
                 ? bit_of(group->images[i][8 * byte + __builtin_ctz(value)])
                 : 0);
  }
  return TRUE;
}

gboolean board_group_generate(guint32 n, const Point *images, gsize count, Region *memory,
                              BoardGroup **group, GError **error) {
  *group = NULL;
  Elements elements = only_identity(n);
  for (gsize i = 0; i < count; i++)
    if (!add(&elements, images + i * n, MOST_BOARD_SYMMETRIES)) return TRUE;
  return !add_products(&elements, MOST_BOARD_SYMMETRIES) ||
         tabulate(&elements, memory, group, error);
}

gboolean board_group_find(Board *board, Tables *tables, Region *memory, BoardGroup **group,
                          GError **error) {
  *group = NULL;
  if (board->n > WORD_BITS) return TRUE;
  Elements found = only_identity(board->n), candidates = found;
  if (!list_candidates(tables, &candidates, error)) return FALSE;
  for (guint i = 1; i < candidates.count; i++) {
    Elements larger = found;
    gboolean is_symmetry = FALSE;
    if (add(&larger, candidates.images[i], MOST_BOARD_SYMMETRIES) && larger.count > found.count &&
        add_products(&larger, MOST_BOARD_SYMMETRIES) &&
        !board_has_symmetry(board, tables, candidates.images[i], &is_symmetry, error))
      return FALSE;
    if (is_symmetry) found = larger;
  }
  return found.count == 1 || tabulate(&found, memory, group, error);
}

/* By Burnside's lemma. A set that an element fixes is a union of that element's cycles. */
double board_group_count_orbits(const BoardGroup *group, guint32 n, guint size) {
  double fixed = 0;
  for (guint i = 0; i < group->order && size <= n; i++) {
    double unions[WORD_BITS + 1] = {1}; /* by size */
    for (Word rest = lowest_bits(n); rest;) {
      guint length = 0;
      for (Vertex v = __builtin_ctzll(rest); rest & bit_of(v); v = group->images[i][v], length++)
        rest ^= bit_of(v);
      for (guint k = n; k >= length; k--) unions[k] += unions[k - length];
    }
    fixed += unions[size];
  }
  return fixed / group->order;
}

/* Finds the least image of a row under the symmetries (Linton, "Finding the smallest image of a
 * set", 2004). The proof rests only on the image being one: if it were not the least, the row would
 * be missing. */
#include <string.h>

#include "pass.h"

typedef struct Permutation {
  struct Permutation *next; /* in a list */
  Number images[];          /* n + 1 of them, and then the inverse's */
} Permutation;

struct Group {
  Permutation *generators;
  const Permutation **to_least; /* by vertex: takes it to the least of its orbit */
  Group **stabilisers;          /* by that least vertex; NULL until it is needed */
};

static const Number *inverse(const Game *game, const Permutation *permutation) {
  return permutation->images + game->n + 1;
}

/* Adds a permutation to a list, unless it is there. */
static const Permutation *keep(const Game *game, Permutation **list, const Number *images) {
  size_t bytes = (game->n + 1) * sizeof(Number);
  while (*list && memcmp((*list)->images, images, bytes) != 0) list = &(*list)->next;
  if (*list) return *list;
  *list = allocate(game, sizeof **list + 2 * bytes);
  for (Number v = 0; v <= game->n; v++) (*list)->images[game->n + 1 + images[v]] = v;
  memcpy((*list)->images, images, bytes);
  return *list;
}

static Group *new_group(const Game *game, Permutation *generators) {
  static Group trivial;
  if (!generators) return &trivial;
  Group *group = allocate(game, sizeof *group);
  *group = (Group){generators, allocate(game, (game->n + 1) * sizeof(void *)),
                   allocate(game, (game->n + 1) * sizeof(void *))};
  Permutation *elements = NULL;
  Number images[game->n + 1], queue[game->n + 1];
  for (Number v = 0; v <= game->n; v++) images[v] = v;
  const Permutation *identity = keep(game, &elements, images);
  for (Number least = 0; least <= game->n; least++) {
    Number count = 0;
    if (!group->to_least[least]) group->to_least[queue[count++] = least] = identity;
    for (Number head = 0; head < count; head++)
      for (const Permutation *step = generators; step; step = step->next) {
        Number to = step->images[queue[head]];
        if (group->to_least[to]) continue;
        for (Number v = 0; v <= game->n; v++)
          images[step->images[v]] = group->to_least[queue[head]]->images[v];
        group->to_least[queue[count++] = to] = keep(game, &elements, images);
      }
  }
  return group;
}

Group *group_of(const Game *game) {
  Permutation *generators = NULL;
  for (size_t i = 0; i < game->symmetry_count; i++)
    keep(game, &generators, game->symmetries + i * (game->n + 1));
  return new_group(game, generators);
}

/* Sims's filter: no two generators have the same first moved vertex, with the same image. */
static void sift(const Game *game, Permutation **generators, Number *images) {
  for (Number first = 0; first < game->n; first++) {
    if (images[first] == first) continue;
    const Permutation *like = *generators;
    while (like && (like->images[first] != images[first] ||
                    memcmp(like->images, images, first * sizeof(Number)) != 0))
      like = like->next;
    if (!like) like = keep(game, generators, images);
    for (Number v = first; v < game->n; v++) images[v] = inverse(game, like)[images[v]];
  }
}

/* By Schreier's lemma: out from the vertex, on by a generator, and back. */
static Group *stabiliser(const Game *game, Group *group, Number least) {
  if (group->stabilisers[least]) return group->stabilisers[least];
  Permutation *generators = NULL;
  Number images[game->n + 1];
  for (Number via = 0; via <= game->n; via++)
    for (const Permutation *step = group->generators;
         step && group->to_least[via]->images[via] == least; step = step->next) {
      const Number *out = inverse(game, group->to_least[via]);
      for (Number v = 0; v <= game->n; v++)
        images[v] = group->to_least[step->images[via]]->images[step->images[out[v]]];
      sift(game, &generators, images);
    }
  return group->stabilisers[least] = new_group(game, generators);
}

typedef struct {
  const Game *game;
  Number run_end[MOST_SLOTS]; /* by slot: where the slots that are interchangeable with it end */
  Row best;
  Path path, *best_path;
} Search;

static int compare(const Search *search, const Row *a, const Row *b) {
  for (Number slot = 0; slot < search->game->slots; slot++)
    if (a->at[slot] != b->at[slot]) return a->at[slot] < b->at[slot] ? -1 : 1;
  return 0;
}

static void sort_runs(const Search *search, Row *row) {
  for (Number i = 0; i < search->game->slots; i++)
    for (Number j = i + 1; j < search->run_end[i]; j++) {
      Number a = row->at[i], b = row->at[j];
      row->at[i] = a < b ? a : b;
      row->at[j] = a < b ? b : a;
    }
}

/* The group fixes the slots before `slot`. Returns the first image that it finds. */
static Row descend(Search *search, Group *group, Row row, Number slot, bool only_first) {
  if (slot == search->game->slots || !group->generators) {
    sort_runs(search, &row);
    search->path.length = slot;
    if (compare(search, &row, &search->best) < 0)
      search->best = row, *search->best_path = search->path;
    return row;
  }
  Number least = NOBODY;
  for (Number i = slot; i < search->run_end[slot]; i++)
    if (group->to_least[row.at[i]]->images[row.at[i]] < least)
      least = group->to_least[row.at[i]]->images[row.at[i]];
  Group *fixing = stabiliser(search->game, group, least);
  Row first = {.phase = NOBODY};
  for (Number i = slot; i < search->run_end[slot] && !(only_first && first.phase != NOBODY); i++) {
    const Number *images = search->path.steps[slot] = group->to_least[row.at[i]]->images;
    if (images[row.at[i]] != least) continue;
    Row image = row;
    for (Number j = slot; j < search->game->slots; j++)
      image.at[j] = images[row.at[j == i ? slot : j]];
    image.at[slot] = least;
    Row found = descend(search, fixing, image, slot + 1, only_first || first.phase != NOBODY);
    /* Two branches that share an image share them all. */
    if (first.phase == NOBODY)
      first = found;
    else if (compare(search, &found, &first) != 0)
      descend(search, fixing, image, slot + 1, false);
  }
  return first;
}

void take_least_image(const Game *game, Group *group, Row *row, Number split, Path *path) {
  Search search;
  search.game = game;
  for (const Piece *piece = game->pieces; piece < game->pieces + game->piece_count; piece++)
    for (Number slot = piece->first; slot < piece->end; slot++)
      search.run_end[slot] = slot < split && split < piece->end ? split : piece->end;
  path->length = 0;
  sort_runs(&search, row);
  if (!group->generators) return;
  search.best = *row;
  search.best_path = path;
  descend(&search, group, *row, 0, false);
  *row = search.best;
}

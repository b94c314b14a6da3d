/* Checks that each value follows from the values after one move. A team moves one copy at a time,
 * and what is found part way is kept, so that its moves add up and do not multiply. */
#include "pass.h"

#include <string.h>

#define OPEN UINT64_MAX

#define EACH_RELATED(to, game, relation, from)                                                     \
  for (const Number *to = (game)->pool + (game)->pool[(relation) + (from)],                        \
                    *to##_end = (game)->pool + (game)->pool[(relation) + (from) + 1];              \
       to < to##_end; to++)

/* These two convert a row between planes and values, of which it has 64 for each word. */
static void get_all(const Pass *pass, const uint64_t *planes, uint64_t *restrict values) {
  memset(values, 0, (size_t)pass->words * 64 * sizeof *values);
  for (Number plane = 0; plane < pass->bits + 2; plane++)
    for (size_t word = 0; word < pass->words; word++)
      for (uint64_t rest = *planes++; rest; rest &= rest - 1)
        values[word * 64 + __builtin_ctzll(rest)] |= (uint64_t)1 << plane;
}

static void put_all(const Pass *pass, const uint64_t *restrict values, uint64_t *planes) {
  for (Number plane = 0; plane < pass->bits + 2; plane++)
    for (size_t word = 0; word < pass->words; word++) {
      uint64_t bits = 0;
      for (size_t bit = 64; bit-- > 0;) bits = 2 * bits + (values[word * 64 + bit] >> plane & 1);
      *planes++ = bits;
    }
}

/* The nodes are in a hash table with chains. */

/* Rows that differ only in their last number get neighbouring buckets, which suits the cache. */
static Node **bucket_of(const Pass *pass, const void *row) {
  uint64_t hash = 0;
  for (size_t i = 0; i < pass->row_bytes / sizeof(Number); i++)
    hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + ((const Number *)row)[i];
  return &pass->buckets[hash & (pass->bucket_count - 1)];
}

static void link_node(const Pass *pass, Node *node) {
  Node **bucket = bucket_of(pass, node->row);
  node->next = *bucket;
  *bucket = node;
}

static void grow_table(Pass *pass) {
  Node **old = pass->buckets;
  size_t old_count = pass->bucket_count;
  pass->bucket_count = old_count ? 4 * old_count : 1024;
  pass->buckets = allocate(&pass->game, pass->bucket_count * sizeof(Node *));
  for (size_t i = 0; i < old_count; i++)
    for (Node *node = old[i], *next; node; node = next) next = node->next, link_node(pass, node);
}

Node *pass_add(Pass *pass, const Row *row) {
  size_t bytes = sizeof(Node) + (pass->size + (pass->row_bytes + 7) / 8) * sizeof(uint64_t);
  if ((size_t)(pass->slab_end - pass->slab) < bytes) {
    size_t slab_bytes = bytes * (1 + pass->node_count / 8);
    pass->slab_end = (pass->slab = allocate(&pass->game, slab_bytes)) + slab_bytes;
  }
  Node *node = (Node *)(void *)((pass->slab += bytes) - bytes);
  memcpy(node->row, row, pass->row_bytes);
  if (++pass->node_count > pass->bucket_count) grow_table(pass);
  link_node(pass, node);
  return node;
}

void pass_begin(Pass *pass) {
  const Game *game = &pass->game;
  pass->words = (game->width + 63) / 64;
  pass->size = (pass->bits + 2) * pass->words;
  pass->row_bytes = offsetof(Row, at) + game->slots * sizeof(Number);
  pass->never = (uint64_t)1 << pass->bits;
  pass->missing = 2 * pass->never;
  pass->group = group_of(game);
  pass->values = allocate(game, (size_t)pass->words * 64 * sizeof *pass->values);
  pass->results = allocate(game, (size_t)pass->words * 64 * sizeof *pass->results);
  pass->truths = allocate(game, (size_t)game->width * (game->test_count + 1));
  grow_table(pass);
}

/* Keeps the better of two values in each column: the less for a chooser, and otherwise the greater.
 * If either is missing, so is the result. */
static void merge(const Pass *pass, uint64_t *best, const uint64_t *other, bool is_chooser) {
  // NOLINTBEGIN(clang-analyzer-core.*): it cannot see that put_all() fills all `size` words
  size_t missing = pass->size - pass->words;
  for (size_t word = 0; word < pass->words; word++) {
    uint64_t is_better = 0;
    for (size_t at = word; at < missing; at += pass->words) {
      uint64_t differs = best[at] ^ other[at];
      is_better = (differs & (is_chooser ? best[at] : other[at])) | (~differs & is_better);
    }
    for (size_t at = word; at < missing; at += pass->words)
      best[at] ^= (best[at] ^ other[at]) & is_better;
    best[missing + word] |= other[missing + word];
  }
  // NOLINTEND(clang-analyzer-core.*)
}

static void find_best(Pass *pass, const Row *row, uint64_t *best);

/* The row's values, which are in `room` unless they can be read where they lie. */
static const uint64_t *look_up(Pass *pass, Row row, uint64_t *room) {
  const Game *game = &pass->game;
  Number mover = row.moved ? __builtin_ctz(game->phases[row.phase].movers) : 0;
  Path path;
  take_least_image(game, pass->group, &row, game->pieces[mover].first + row.moved, &path);
  Node *node = *bucket_of(pass, &row);
  while (node && memcmp(node->row, &row, pass->row_bytes) != 0) node = node->next;
  if (!node && (row.moved || row.phase >= game->turns))
    find_best(pass, &row, planes_of(pass, node = pass_add(pass, &row)));
  if (node && (!path.length || game->column == NOBODY)) return planes_of(pass, node);
  if (node) get_all(pass, planes_of(pass, node), pass->values);
  for (Number column = 0; column < game->width; column++) {
    Number image = column;
    for (Number i = 0; node && i < path.length; i++) image = path.steps[i][image];
    pass->results[column] = node ? pass->values[image] : pass->missing;
  }
  put_all(pass, pass->results, room);
  return room;
}

/* The best of Pass.values that the column piece can step to. */
static uint64_t best_step(const Pass *pass, const Phase *phase, Number from) {
  uint64_t least = pass->missing - 1, most = 0;
  EACH_RELATED (to, &pass->game, pass->game.pieces[pass->game.column].steps, from) {
    least = pass->values[*to] < least ? pass->values[*to] : least;
    most = pass->values[*to] > most ? pass->values[*to] : most;
  }
  return phase->is_chooser && most < pass->missing ? least : most;
}

static void move_column(Pass *pass, const Row *row, uint64_t *best) {
  const Game *game = &pass->game;
  const Phase *phase = &game->phases[row->phase];
  uint64_t room[pass->size];
  Row next = *row;
  next.phase = phase->next;
  get_all(pass, look_up(pass, next, room), pass->values);
  uint64_t placed = best_step(pass, phase, game->n); /* the same from every column */
  for (Number column = 0; column < game->n; column++)
    pass->results[column] = row->phase < game->turns ? best_step(pass, phase, column) : placed;
  put_all(pass, pass->results, room);
  merge(pass, best, room, phase->is_chooser);
}

static void move_copy(Pass *pass, const Row *row, const Piece *piece, Number slot, uint64_t *best) {
  const Phase *phase = &pass->game.phases[row->phase];
  uint64_t room[pass->size];
  bool has_moved = false, goes_on = phase->together && slot + 1 < piece->end;
  Row next = *row;
  next.phase = goes_on ? row->phase : phase->next;
  next.moved = goes_on ? row->moved + 1 : 0;
  EACH_RELATED (to, &pass->game, piece->steps, row->at[slot]) {
    next.at[slot] = *to;
    merge(pass, best, look_up(pass, next, room), phase->is_chooser);
    has_moved = true;
  }
  /* In a team that moves at once, a copy that has no step stays. */
  if (phase->together && !has_moved)
    merge(pass, best, look_up(pass, next, room), phase->is_chooser);
}

/* The best value that the rest of the row's phase can lead to, in each column. */
static void find_best(Pass *pass, const Row *row, uint64_t *best) {
  const Game *game = &pass->game;
  const Phase *phase = &game->phases[row->phase];
  memset(best, 0, pass->size * sizeof *best);
  if (phase->is_chooser) memset(best, 0xff, (pass->size - pass->words) * sizeof *best);
  for (Number index = 0; index < game->piece_count; index++) {
    const Piece *piece = &game->pieces[index];
    if (!(phase->movers >> index & 1)) continue;
    if (index == game->column) move_column(pass, row, best);
    for (Number slot = piece->first + row->moved; slot < piece->end; slot++) {
      move_copy(pass, row, piece, slot, best);
      if (phase->together) break;
    }
  }
}

static void mark_related(const Game *game, const Row *row, const Test *test, Number from,
                         bool *holds) {
  const Piece *b = &game->pieces[test->b];
  EACH_RELATED (to, game, test->relation, from) {
    if (test->b == game->column) holds[*to] = true;
    for (Number slot = b->first; slot < b->end; slot++)
      if (row->at[slot] == *to) memset(holds, true, game->width);
  }
}

static bool has_step(const Game *game, const Piece *piece, Number from) {
  return game->pool[piece->steps + from] < game->pool[piece->steps + from + 1];
}

/* Sets `ends` to the value of each column in which the game is over, and to OPEN in the others. */
static void find_endings(const Pass *pass, const Row *row, uint64_t *ends) {
  const Game *game = &pass->game;
  const Phase *phase = &game->phases[row->phase];
  size_t width = game->width;
  bool *top = pass->truths; /* just above the stack */
  memset(ends, 0xff, width * sizeof *ends);
  for (const Test *test = game->tests + phase->first_test; test < game->tests + phase->end_test;
       test++) {
    if (test->kind == ENDING) {
      top -= width;
      for (size_t c = 0; c < width; c++)
        if (top[c] && ends[c] == OPEN) ends[c] = test->a ? 0 : pass->never;
      continue;
    }
    memset(top, test->kind == NONE_OF, width);
    if (test->kind == NONE_OF) {
      for (const bool *part = top - test->a * width; part < top; part += width)
        for (size_t c = 0; c < width; c++) top[c] &= !part[c];
      top = memmove(top - test->a * width, top, width);
    } else if (test->a == NOBODY) {
      mark_related(game, row, test, game->n, top);
    } else {
      for (Number slot = game->pieces[test->a].first; slot < game->pieces[test->a].end; slot++)
        mark_related(game, row, test, row->at[slot], top);
    }
    top += width;
  }

  for (Number index = 0; index < game->piece_count; index++)
    for (Number slot = game->pieces[index].first; slot < game->pieces[index].end; slot++)
      if (phase->movers >> index & 1 && has_step(game, &game->pieces[index], row->at[slot])) return;
  bool moves_column = game->column != NOBODY && phase->movers >> game->column & 1;
  for (Number c = 0; c < width; c++)
    if (ends[c] == OPEN && !(moves_column && has_step(game, &game->pieces[game->column], c)))
      ends[c] = phase->wins_if_stuck ? 0 : pass->never;
}

const char *pass_check(Pass *pass, const Node *node, Row *row, Number *column) {
  uint64_t best[pass->size], *required = pass->results, *values = pass->values;
  memcpy(row, node->row, pass->row_bytes);
  find_best(pass, row, best);
  find_endings(pass, row, required);
  get_all(pass, best, values);
  uint64_t too_long = pass->never < pass->limit ? pass->never : pass->limit, ply = pass->bits > 0;
  for (Number c = 0; c < pass->game.width; c++) {
    uint64_t after =
        values[c] < too_long ? values[c] + ply : pass->never | (values[c] & pass->missing);
    required[c] = required[c] == OPEN ? after : required[c];
  }
  get_all(pass, planes_of(pass, node), values);
  for (Number c = 0; c < pass->game.width; c++) {
    if (values[c] == required[c] || values[c] >= pass->missing) continue;
    *column = c;
    return required[c] >= pass->missing
               ? "a position after it is missing"
               : "its value does not follow from the rules and the next positions";
  }
  return NULL;
}

uint64_t pass_value(Pass *pass, Row row, Number column) {
  uint64_t room[pass->size];
  get_all(pass, look_up(pass, row, room), pass->values);
  return pass->values[column];
}

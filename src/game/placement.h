/* Where pieces may stand, and walks over those placements. All walks run in label order. */
#pragma once

#include "base/bits.h"
#include "game/game.h"
#include "game/state.h"

#define ALL_PLACED (-1)

/* The piece that is placed next, or ALL_PLACED. */
int placement_next(const Rules *rules, const State *state);

/* Whether two pieces avoid each other, and so never share a vertex. */
static inline gboolean pieces_exclude(const Rules *rules, guint a, guint b) {
  return has_field(rules->fields[a].avoid, b) && has_field(rules->fields[b].avoid, a);
}

/* Whether a word can say where the piece's copies are. */
static inline gboolean piece_fits_word(const PursuitGame *game, guint piece) {
  return game->graph->n <= WORD_BITS &&
         (game->rules->fields[piece].copies == 1 || pieces_exclude(game->rules, piece, piece));
}

/* Whether the vertex is among those that the piece's player, or chance, may pick for it. */
static inline gboolean placement_may_choose(const Field *piece, Vertex vertex) {
  return !piece->restricted || vertex_list_has(piece->choices, vertex);
}

/* Fails if a placed piece is on a forbidden vertex, or shares one with a piece that it excludes. */
gboolean placement_check(const PursuitGame *game, const State *state, GError **error);
/* Fails if every piece is placed, and the rules' `illegal` holds. */
gboolean placement_check_legal(PursuitGame *game, const State *state, GError **error);
/* As placement_check() for the start, and sets `is_barred` if that is why it fails. It also fails
 * if a piece has no vertex to choose. */
gboolean placement_check_start(const PursuitGame *game, gboolean *is_barred, GError **error);
/* The test of placement_check(), of the pieces among `fields` alone. */
gboolean placement_allows(const Rules *rules, const State *state, FieldSet fields);

/* Sets a bit for each vertex on which a copy of the piece may stand, given the other pieces. */
void placement_find_room(const PursuitGame *game, const State *state, guint piece, Word *vertices);

/* Whether the pieces that remain can be placed so that the position is not `illegal`. */
gboolean placement_can_complete(const PursuitGame *game, const State *state, gboolean *can,
                                GError **error);

/* Each way to place the next piece. It is an error if there is none. */
gboolean placement_each_choice(const PursuitGame *game, const State *state, StateVisitor visit,
                               gpointer data, GError **error);

/* In how many orders a team's copies can land where they stand. Chance picks a placement in
 * proportion to this. */
static inline double placement_orders(const Field *team, const State *state) {
  const Vertex *copies = &state->slots[team->slot];
  double orders = 1;
  for (guint i = 1, same = 1; !team->is_packed && i < team->width; i++) {
    same = copies[i] == copies[i - 1] ? same + 1 : 1;
    orders = orders * (i + 1) / same;
  }
  return orders;
}

/* Every allowed value of `fields`, with the other slots and the turn as in `base`. Any number of
 * the copies of the pieces in `off` are off the board. */
gboolean placement_each_value(const PursuitGame *game, FieldSet fields, FieldSet off,
                              const State *base, StateVisitor visit, gpointer data, GError **error);

/* Every way to put counts[p] copies of each piece p on the board, with the rest as in `base`. */
gboolean placement_each_with_counts(const PursuitGame *game, const guint *counts, const State *base,
                                    StateVisitor visit, gpointer data, GError **error);

/* Every position: each such value of all the fields, with each turn, unless it is `illegal`. */
gboolean placement_each_state(const PursuitGame *game, FieldSet off, StateVisitor visit,
                              gpointer data, GError **error);

/* Lower bounds on the ways to place the remaining pieces, and on the positions, so that a hopeless
 * walk over them is refused at once. */
double placement_least_completions(const PursuitGame *game, const State *state);
double placement_least_positions(const PursuitGame *game);

/* Makes and unmakes the moves of a row that has a lone column piece, or none. */
#pragma once

#include "solve/ranked/dues.h"
#include "solve/ranked/joint.h"
#include "solve/ranked/landing.h"
#include "solve/ranked/leaves.h"

__attribute__((noinline)) static void enter_run(Hand *hand, gsize row) {
  cursor_enter_run(&hand->cursor, row, hand->sets, WORDS);
}

ALWAYS_INLINE void seek(Hand *hand, gsize row) {
  if (row - hand->cursor.run >= hand->cursor.run_length) enter_run(hand, row);
  cursor_seek(&hand->cursor, row, hand->sets, WORDS);
}

/* The columns in which no piece is on a forbidden vertex, or on one that excludes it. */
ALWAYS_INLINE gboolean find_allowed(const Hand *hand, Word *columns) {
  const Board *board = hand->board;
  gboolean clashes = pieces_clash(hand);
  gboolean is_on = HAS_COLUMN && material_count(board, hand->material, board->column);
  EACH_ROW_WORD (word)
    columns[word] =
        all_if(!clashes) &
        (!is_on ? word == 0
                : board->vertices[word] & ~board->forbidden[board->column * WORDS + word] &
                      ~word_of_pieces(hand->sets, board->excludes[board->column], WORDS, word));
  return any_column(hand, columns);
}

ALWAYS_INLINE RowMove make_move(Hand *hand, const Landings *landings, gsize index,
                                const Word *columns) {
  const Pattern *pattern = landings->patterns[index];
  return (RowMove){land(hand, landings, index, FALSE), columns,
                   HAS_COLUMN ? pattern->column_from : PURSUIT_NO_VERTEX, pattern->column_to};
}

ALWAYS_INLINE void strike_by_patterns(Hand *hand, const Route *route, Aim aim, Word *left) {
  SiftingRoom room;
  Landings landings = landings_of(hand, route, &room);
  EACH_SIFTED (index, landings.sifting) {
    Columns columns;
    if (!pattern_columns(hand, landings.patterns[index], left, columns)) continue;
    if (aim.table || aim.legal)
      strike_reached(hand, route->other, aim, make_move(hand, &landings, index, columns), left);
    else
      EACH_ROW_WORD (word) left[word] &= ~columns[word];
    if (!any_column(hand, left)) return;
  }
}

ALWAYS_INLINE gboolean reach_by_moves(Hand *hand, const Route *route, const Aim *given,
                                      gboolean shares, Word *columns_left) {
  const MoveSet *moves = route->moves;
  if (moves->is_joint) return joint_reach(hand, route, given, shares, columns_left);
  Aim aim = *given;
  Columns left, columns;
  copy_columns(hand, left, columns_left);
  if (HAS_COLUMN && moves->hops) {
    Columns to;
    EACH_ROW_WORD (word) to[word] = aim_word(hand, aim, hand->cursor.row, word);
    find_hop_sources(hand, moves->hops, to, left, columns);
    EACH_ROW_WORD (word) left[word] &= ~columns[word];
  }
  if (route->sieve && any_column(hand, left)) strike_by_patterns(hand, route, aim, left);
  copy_columns(hand, columns_left, left);
  return any_column(hand, left);
}

/* For `shares` in joint_reach(). */
ALWAYS_INLINE gboolean follows_neighbour(Hand *hand) {
  return is_joint(hand->own) && joint_follows_neighbour(hand, hand->own->routes->moves->hops);
}

static gboolean note_joint_dues(JointSearch *search, const Word *columns) {
  note_dues(search->hand, search->route->other, joint_move_in_hand(search, columns), search->data);
  return TRUE;
}

static void note_hop_dues(const Hand *hand, const Route *route, Dues *dues) {
  const Hops *hops = route->moves->hops;
  Spot spot = {.row = hand->cursor.row};
  Columns blocked, stays;
  EACH_ROW_WORD (word) {
    blocked[word] = word_of_pieces(hand->sets, hops->blockers, WORDS, word);
    stays[word] = hops->loops[word] & ~word_of_pieces(hand->sets, hops->victims, WORDS, word);
  }
  EACH_COLUMN (from, dues->wanted) {
    if (has_bit(stays, from)) note_due(hand, route->other, spot, from, from, dues);
    for (guint32 edge = hops->out.first[from]; edge < hops->out.first[from + 1]; edge++)
      if (!has_bit(blocked, hops->out.next[edge]))
        note_due(hand, route->other, spot, from, hops->out.next[edge], dues);
  }
}

static void note_route_dues(Hand *hand, const Route *route, Dues *dues) {
  const MoveSet *moves = route->moves;
  Columns columns;
  if (moves->is_joint) {
    JointSearch search = {hand, route, note_joint_dues, dues, .first = 0};
    joint_begin(&search);
    joint_each_move(&search);
    return;
  }
  if (HAS_COLUMN && moves->hops) note_hop_dues(hand, route, dues);
  if (!route->sieve) return;
  SiftingRoom room;
  Landings landings = landings_of(hand, route, &room);
  EACH_SIFTED (index, landings.sifting)
    if (pattern_columns(hand, landings.patterns[index], dues->wanted, columns))
      note_dues(hand, route->other, make_move(hand, &landings, index, columns), dues);
}

static gboolean mark_joint_source(JointSearch *search, const Word *columns G_GNUC_UNUSED) {
  const Hand *hand = search->hand;
  const MaterialTables *source = search->route->other;
  const Word *fresh = search->data;
  Spot spot = joint_move_in_hand(search, fresh).spot;
  if (WORDS == 1 && spot.has_twins)
    mark_twins(hand, source, spot, fresh[0]);
  else
    mark_spot(hand, source, marks_of(hand, source), spot, fresh);
  return TRUE;
}

/* Narrows `columns` to those in which the guard held before the move. */
static gboolean guard_held(Hand *hand, const Pattern *pattern, Word *columns) {
  toggle(hand, pattern);
  gboolean held = pattern_columns(hand, pattern, columns, columns);
  toggle(hand, pattern);
  return held;
}

ALWAYS_INLINE void unmake(Hand *hand, const Landings *landings, gsize index, Marks marks,
                          const Word *fresh) {
  const Pattern *pattern = landings->patterns[index];
  Columns columns, guarded;
  EACH_ROW_WORD (word)
    columns[word] =
        !HAS_COLUMN ? 1
                    : pattern->columns[word] & (pattern->column_from == PURSUIT_NO_VERTEX
                                                    ? fresh[word]
                                                    : all_if(has_bit(fresh, pattern->column_to)));
  if (!any_column(hand, columns)) return;
  if (G_UNLIKELY(pattern->guard)) {
    copy_columns(hand, guarded, columns);
    if (!guard_held(hand, pattern, guarded)) return;
    copy_columns(hand, columns, guarded);
  }
  Spot spot = land(hand, landings, index, TRUE);
  if (WORDS == 1 && G_UNLIKELY(spot.has_twins)) {
    toggle(hand, pattern);
    mark_twins(hand, landings->route->other, spot, columns[0]);
    toggle(hand, pattern);
  } else {
    mark_spot(hand, landings->route->other, marks, spot, columns);
  }
}

ALWAYS_INLINE void unmake_moves(Hand *hand, const Route *route, gsize row, const Word *fresh) {
  const MoveSet *moves = route->moves;
  MaterialTables *source = route->other;
  Columns columns;
  if (moves->is_joint) {
    copy_columns(hand, columns, fresh);
    JointSearch search = {hand, route, mark_joint_source, columns, .looks_back = TRUE};
    joint_begin(&search);
    joint_each_move(&search);
    return;
  }
  if (HAS_COLUMN && moves->hops) {
    find_hop_sources(hand, moves->hops, fresh, NULL, columns);
    mark_next(hand, source, row, columns);
  }
  if (!route->sieve) return;
  SiftingRoom room;
  Landings landings = landings_of(hand, route, &room);
  Marks marks = marks_of(hand, source);
  EACH_SIFTED (index, landings.sifting) unmake(hand, &landings, index, marks, fresh);
}

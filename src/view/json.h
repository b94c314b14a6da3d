/* Values, positions, moves and lines of play, in JSON. */
#pragma once

#include "view/escape.h"
#include "view/keys.h"

/* These add members to the open object: winner, plies, rounds and any cost; positions; line,
 * ending. */
void json_value_members(GString *out, const View *view, Evaluation value);
void json_counts_member(GString *out, const View *view, const guint64 counts[3]);
gboolean json_line_members(GString *out, const View *view, GPtrArray *line, GError **error);

/* Adds `marks`, if the position has any. */
gboolean json_marks_member(GString *out, const View *view, const PursuitPosition *position,
                           GError **error);

/* A lone piece that is off the board is null. */
void json_field_member(GString *out, const View *view, const PursuitPosition *position,
                       guint index);
/* A member for each field that is placed. */
void json_field_members(GString *out, const View *view, const PursuitPosition *position);
/* An object of the fields and the turn. */
void json_position(GString *out, const View *view, const PursuitPosition *position);
/* The items of a set's list: its vertices, or its edges as pairs. */
void json_members(GString *out, const View *view, const PursuitPosition *position, guint field,
                  const char *comma);
void json_vertex(GString *out, const View *view, PursuitVertex vertex);
/* The move in words, its value, and the position after it. */
gboolean json_move_members(GString *out, const View *view, PursuitSolution *solution,
                           const PursuitPosition *before, const PursuitMove *move, GError **error);
/* Adds `moves`: an object of those members for each of the first `count`. */
gboolean json_moves_member(GString *out, const View *view, PursuitSolution *solution,
                           const PursuitPosition *before, const GArray *moves, guint count,
                           GError **error);

/* Values, positions and lines of play, in words. */
#pragma once

#include "view/evaluation.h"
#include "view/move.h"
#include "view/odds.h"

/* "cat wins in 6 plies", "robber wins by endless play" or "draw". */
void describe_value(GString *out, const View *view, Evaluation value);
/* The winner's name for a count of positions. Those that nobody wins for certain are "neither". */
const char *counted_name(const View *view, guint winner);
/* " (3 rounds)", or nothing if there are none. */
void describe_rounds(GString *out, Evaluation value);
/* "5 vertices and 4 edges". */
void describe_size(GString *out, const PursuitGraph *graph);
/* "positions: mouse 10, cat 8, draw 0". */
void describe_counts(GString *out, const View *view, const guint64 counts[3]);

/* The turn as `place turn=` takes it: the player's name, or the turn's number if that name would
 * select another of the player's turns. */
char *turn_text(const View *view, const PursuitPosition *position);
/* "mouse=1 cat=2": the fields that are placed. */
void describe_fields(GString *out, const View *view, const PursuitPosition *position);
/* "mouse=1 cat=2 turn=mouse". */
void describe_position(GString *out, const View *view, const PursuitPosition *position);
/* A line such as "mouse 1 -> 3: cat wins in 6 plies". */
gboolean describe_valued_move(GString *out, const View *view, PursuitSolution *solution,
                              const PursuitPosition *before, const PursuitMove *move,
                              GError **error);

/* The index of the line's first position in which every piece is placed, and no observation is
 * pending. Plies count from there. */
guint line_first_placed(GPtrArray *line);
/* How a pursuit_solution_line() ends: the game's ending, which position repeats, or that it was cut
 * short. */
char *line_ending(GPtrArray *line, GError **error);
/* A line of text for each move, after `indent`, and one for the ending. */
gboolean describe_line(GString *out, const View *view, GPtrArray *line, const char *indent,
                       GError **error);

/* Values, positions, moves and lines of play, in words. */
#pragma once

#include <pursuit/pursuit.h>

/* What it takes to put names to numbers. */
typedef struct {
  const PursuitRuleset *ruleset;
  PursuitGame *game;
  gboolean colour;
} View;

const char *view_winner(const View *view, guint winner);
const char *view_mover(const View *view, const PursuitPosition *position);
/* The vertex's label, safe to print. */
char *view_label(const View *view, PursuitVertex vertex);
gboolean field_is_piece(const PursuitField *field);
gboolean is_unplaced(const View *view, const PursuitPosition *position, guint field);

/* Whether there are goals to mark. Where most vertices are goals, marks would tell nothing. */
gboolean has_few_goals(const View *view);

/* Appends the text in the winner's colour, if the view has colour. */
void append_coloured(GString *out, const View *view, guint winner, const char *text);
/* "1 ply", "2 plies". */
void append_quantity(GString *out, guint64 count, const char *one, const char *many);
/* The player and a verb that agrees with the name: "mouse wins", "cops win". */
void describe_act(GString *out, const View *view, guint player, const char *verb);

/* "cat wins in 6 plies", "robber wins by endless play" or "draw". */
void describe_value(GString *out, const View *view, PursuitValue value);
/* "5 vertices and 4 edges". */
void describe_size(GString *out, const PursuitGraph *graph);
/* "positions: mouse 10, cat 8, draw 0". */
void describe_counts(GString *out, const View *view, const guint64 counts[3]);

/* The turn as a setting gives it: its player, or its number if the name means another turn. */
char *turn_text(const View *view, const PursuitPosition *position);
/* "mouse=1 cat=2": the fields that are placed. */
void describe_fields(GString *out, const View *view, const PursuitPosition *position);
/* "mouse=1 cat=2 turn=mouse". */
void describe_position(GString *out, const View *view, const PursuitPosition *position);
/* "mouse 1 -> 3", "cop starts on 2,5" or "robber stays". */
void describe_move(GString *out, const View *view, const PursuitPosition *before,
                   const PursuitPosition *after);

/* The index of the line's first position in which every piece is placed. Plies count from there. */
guint line_first_placed(GPtrArray *line);
/* How a pursuit_solution_line() ends: the game's ending, or which position repeats. */
char *line_ending(GPtrArray *line, GError **error);
/* A line of text for each move, after `indent`, and one for the ending. */
gboolean describe_line(GString *out, const View *view, GPtrArray *line, const char *indent,
                       GError **error);

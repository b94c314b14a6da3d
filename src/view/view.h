/* Names for the players, pieces and vertices of a game, and small questions about them. */
#pragma once

#include <pursuit/pursuit.h>

/* The game whose players, pieces and vertices are to be named. */
typedef struct {
  const PursuitRuleset *ruleset;
  PursuitGame *game;
  gboolean colour;
} View;

/* The title of the map, or else the ruleset's. */
const char *view_title(const View *view);
const char *view_winner(const View *view, guint winner);
/* The player, or PURSUIT_DRAW, of that name; or else a larger number. */
guint winner_named(const PursuitRuleset *ruleset, const char *name);
const char *view_mover(const View *view, const PursuitPosition *position);
/* The vertex's label, safe to print. */
char *view_label(const View *view, PursuitVertex vertex);
/* For a setting: in quotes, so that a comma in it, or the name "off", is read as part of it. */
void append_quoted_label(GString *setting, const View *view, PursuitVertex vertex);
/* pursuit_position_text(), safe to print. */
char *field_text(const PursuitPosition *position, guint field);
void append_field(GString *out, const PursuitPosition *position, guint field);

gboolean field_is_piece(const PursuitField *field);
gboolean field_is_set(const PursuitField *field);
gboolean field_is_list(const PursuitField *field);
/* The pieces and teams are the first fields. */
guint view_piece_count(const View *view);
/* The plies in a round. */
guint view_turn_count(const View *view);
/* The first field of that kind, or -1. */
int view_first_field_of(const View *view, PursuitFieldKind kind);
/* The field of the hidden piece, or -1. */
int view_hidden_piece(const View *view);
/* The same, but -1 unless the piece may be on two or more vertices. */
int view_uncertain_piece(const View *view, const PursuitPosition *position);
/* Never true of a hidden piece, whose vertices change with what the seeker knows. */
gboolean piece_has_moved(const View *view, const PursuitPosition *before,
                         const PursuitPosition *after, guint field);
/* Whether a copy of the piece is on the vertex, or may be if it is hidden. */
gboolean piece_is_on(const PursuitPosition *position, guint field, PursuitVertex vertex);
gboolean has_edge(const PursuitGraph *graph, PursuitVertex from, PursuitVertex to);

typedef struct {
  PursuitVertex from, to;
  guint32 passed; /* of the neighbours of `from` */
} Edge;
/* From {0}, steps through the edges in order, and an undirected one once. FALSE after the last. */
gboolean next_edge(const PursuitGraph *graph, Edge *edge);

/* The position with the turn given to the player, or NULL if that player has none. */
PursuitPosition *position_with_turn(const View *view, const PursuitPosition *position,
                                    guint player);

/* Whether there are goals to mark. Where most vertices are goals, marks would tell nothing. */
gboolean has_few_goals(const View *view);

/* Appends the text in the winner's colour, if the view has colour. */
void append_coloured(GString *out, const View *view, guint winner, const char *text);
/* "1 ply", "2 plies". */
void append_quantity(GString *out, guint64 count, const char *one, const char *many);
/* A guess from the English spelling: "cops", but not "theseus". */
gboolean is_plural(const char *name);
/* The player and a verb that agrees with the name: "mouse wins", "cops win". */
void describe_act(GString *out, const View *view, guint player, const char *verb);

/* The table of commands, which drives dispatch, help and completion. */
#pragma once

#include "repl/session.h"

/* `words` ends with NULL, and does not hold the command's name. */
typedef gboolean CommandFunc(Session *session, char **words, GError **error);

/* What a command's arguments are. */
typedef enum {
  TAKES_NOTHING,
  TAKES_POSITION, /* NAME=V, for pieces, variables and the turn */
  TAKES_PARAMS,   /* NAME=VALUE, for parameters */
  TAKES_VERTICES,
  TAKES_MOVE, /* vertices, or a direction */
  TAKES_PLAYER,
  TAKES_PIECE,   /* a piece, then a vertex */
  TAKES_EDGE,    /* add or del, then vertices */
  TAKES_TRIAL,   /* edges or walls */
  TAKES_GRAPH,   /* a graph, which may be a literal with spaces, then parameters */
  TAKES_RULESET, /* a ruleset, then as TAKES_GRAPH */
  TAKES_FILE,
  TAKES_COMMAND,
  TAKES_CODE, /* the rest of the line, as one word */
} Arguments;

typedef struct {
  const char *name;
  const char *usage;
  CommandFunc *run;
  Arguments takes;
  guint least, most; /* how many words */
  gboolean needs_game;
  const char *summary;
  const char *detail; /* NULL if the summary says all */
} Command;

/* Command `index`, or NULL past the last. */
const Command *command_at(guint index);
/* The error suggests the nearest name. */
const Command *command_find(const char *name, GError **error);

/* ask.c, why.c, solutions.c */
CommandFunc run_value, run_show, run_moves, run_line, run_each, run_stats, run_lua, run_why,
    run_solutions;
/* play.c */
CommandFunc run_place, run_move, run_best, run_undo, run_reset, run_play;
/* edges.c, change.c */
CommandFunc run_edge, run_try, run_set, run_estimate, run_load, run_rules, run_reload;
/* export.c, prove.c */
CommandFunc run_draw, run_export, run_write, run_save, run_proof;

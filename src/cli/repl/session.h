/* The state that the REPL's commands share. */
#pragma once

#include "repl/setup.h"
#include "save.h"
#include "view/describe.h"

#define NOBODY (-1)

typedef struct {
  const CommandLine *options;
  PursuitContext *context;
  Setup *setup;
  View view;
  PursuitSolution *solution; /* the setup's; NULL while there is no game */
  GPtrArray *history;        /* the positions played through; the last is the present one */
  int human;                 /* whom the user plays against the engine, or NOBODY */
  guint play_began;          /* where in the history that game began */
  GRand *dice;               /* for the moves that chance makes */

  GString *out;
  gboolean json;
  gboolean list_is_open;   /* the answer is printed already, up to the last item of a list */
  gboolean may_read_stdin; /* for a graph: the commands come from elsewhere */
  gboolean quit;
} Session;

/* Loads the ruleset, and nothing more. */
gboolean session_init(Session *session, const CommandLine *options, GError **error);
void session_clear(Session *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

/* Solves the setup and, if that works, takes it over and goes to its start. */
gboolean session_adopt(Session *session, Setup **setup, GError **error);
/* Takes over a setup that is solved already. */
void session_switch(Session *session, Setup *setup);
gboolean session_load(Session *session, const char *source, GError **error);

PursuitPosition *session_position(const Session *session);
gboolean session_evaluate(const Session *session, const PursuitPosition *position,
                          Evaluation *value, GError **error);
/* Takes over the position, and makes it the present one. */
void session_advance(Session *session, PursuitPosition *position);
void session_restart(Session *session);

/* The position and its value on one line. In JSON, that is a command's whole answer. */
gboolean session_status(Session *session, GError **error);
/* The ruleset and the graph, then the status. */
gboolean session_introduce(Session *session, GError **error);

/* Bracket the members of a JSON answer. If its start is printed already, they follow that. */
void session_open_json(Session *session);
void session_close_json(Session *session);
/* Adds the value and the position to the open answer. */
void session_json_position(Session *session, const PursuitPosition *position, Evaluation value);
/* save_lines(), but in JSON the lines of "-" begin the answer, as a list under `key`. */
gboolean session_save_lines(Session *session, const char *path, const char *key, LinesFunc fill,
                            gpointer data, GError **error);
/* check_is_no_input(), for the game in hand. */
gboolean session_check_output(const Session *session, const char *path, GError **error);
/* Opens the answer of a command that has written a file. */
void session_open_json_for_file(Session *session, const char *path);

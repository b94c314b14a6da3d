#include "repl/commands.h"

#include "console.h"
#include "spelling.h"
#include "view/escape.h"

#define MANY G_MAXUINT

static CommandFunc run_help, run_quit;

static const Command commands[] = {
    {"value", "[NAME=V ...]", run_value, TAKES_POSITION, 0, MANY, TRUE,
     "the winner and plies, here or at the position given",
     "The present position stays as it is. Example: value cat=4 turn=cat"},
    {"place", "NAME=V ...", run_place, TAKES_POSITION, 1, MANY, TRUE, "set the position",
     "Name pieces, variables, sets or the turn; the rest stay. A team is cop=1,5.\n"
     "A piece that is off the board is off, and a name with a comma is quoted: cop=\"a,b\",off\n"
     "A set is burnt=1,5 or cut=0-1,2-3; burnt+=6 adds to it, and burnt-=1 removes.\n"
     "Example: place mouse=4 cat=2 turn=cat"},
    {"show", "", run_show, TAKES_NOTHING, 0, 0, TRUE,
     "the position, the turn, the value, and any board", NULL},
    {"moves", "", run_moves, TAKES_NOTHING, 0, 0, TRUE,
     "every legal move with its result, best first",
     "The plies count the move itself. Where chance moves, the likeliest comes first."},
    {"why", "", run_why, TAKES_NOTHING, 0, 0, TRUE, "the reason for the value, in words", NULL},
    {"line", "", run_line, TAKES_NOTHING, 0, 0, TRUE, "best play, to the end or into the cycle",
     NULL},
    {"solutions", "", run_solutions, TAKES_NOTHING, 0, 0, TRUE,
     "how many shortest wins there are, and where the first two part",
     "The loser defends as in line. A puzzle with one solution has no second way to win as fast."},
    {"move", "V", run_move, TAKES_MOVE, 1, MANY, TRUE, "make a move, or place a piece",
     "move 3          go to 3\n"
     "move 1,5        a whole team's new vertices\n"
     "move 2 3        the piece on 2 goes to 3\n"
     "move left       on a grid; also right, up and down, and move 2 left for the piece on 2\n"
     "move stay       no piece moves\n"
     "move 0-3        the edge, or vertex, that joins or leaves a set; cut+=0-3 says which set\n"
     "move fuel=2 ... the move after which these hold; they can also follow any form above"},
    {"best", "", run_best, TAKES_NOTHING, 0, 0, TRUE, "make the best move",
     "Where chance moves, it rolls the dice."},
    {"undo", "", run_undo, TAKES_NOTHING, 0, 0, TRUE, "take back a move or a place",
     "Against the engine, it takes back the reply too."},
    {"reset", "", run_reset, TAKES_NOTHING, 0, 0, TRUE, "go back to the start", NULL},
    {"play", "PLAYER", run_play, TAKES_PLAYER, 1, 1, TRUE,
     "play as PLAYER against the perfect opponent",
     "Play starts here. Type move V, or just V. It stops at an ending, a repetition, place or "
     "reset."},
    {"each", "PIECE [V]", run_each, TAKES_PIECE, 1, 2, TRUE, "the value with PIECE on each vertex",
     "Of a team, the copy on V tries each vertex, or else the first copy; the others stay.\n"
     "Pieces that are not yet placed take their best places, or rolled ones."},
    {"stats", "", run_stats, TAKES_NOTHING, 0, 0, TRUE, "positions by winner, and the longest win",
     NULL},
    {"edge", "add|del U V", run_edge, TAKES_EDGE, 3, 3, TRUE,
     "change the graph, and say what that changes", NULL},
    {"try", "edges|walls", run_try, TAKES_TRIAL, 1, 1, TRUE,
     "which one edge or wall, added or removed, changes the result",
     "try edges solves once for each pair of vertices, and lists changes of winner.\n"
     "try walls tries only cells that lie side by side, and lists changes of length too.\n"
     "Ctrl-C stops either."},
    {"set", "[NAME=VALUE ...]", run_set, TAKES_PARAMS, 0, MANY, FALSE,
     "set the ruleset's parameters, or list them", "NAME= alone goes back to the default."},
    {"estimate", "[NAME=VALUE ...]", run_estimate, TAKES_PARAMS, 0, MANY, TRUE,
     "the positions, memory and method with these parameters",
     "It solves nothing, and the present game stays as it is. Example: estimate cops=4"},
    {"load", "GRAPH [NAME=VALUE ...]", run_load, TAKES_GRAPH, 1, MANY, FALSE,
     "play on another graph",
     "GRAPH is a file, a literal or a named graph. --input-format, --columns, --header and "
     "--directed may follow it."},
    {"rules", "RULESET [GRAPH] [NAME=VALUE ...]", run_rules, TAKES_RULESET, 1, MANY, FALSE,
     "play another game, or open a saved one",
     "Settings carry over where the new ruleset has the parameter, unless it is a saved solution."},
    {"reload", "", run_reload, TAKES_NOTHING, 0, 0, FALSE,
     "read the ruleset and the graph's file again", "A graph changed by edge is kept."},
    {"draw", "FILE", run_draw, TAKES_FILE, 1, 1, TRUE, "write a picture, or a web page to play",
     "A picture is .dot, .svg, .png, .pdf or .tex, and a page .html; both start from here.\n"
     "SVG, PNG and PDF need Graphviz. So do TeX and a page, unless the graph has a drawing."},
    {"export", "FILE", run_export, TAKES_FILE, 1, 1, TRUE,
     "write every position's value and best move",
     "The file is CSV, or JSON Lines if its name ends in .jsonl, .ndjson or .json."},
    {"write", "FILE", run_write, TAKES_FILE, 1, 1, TRUE, "save the graph or maze, with its edits",
     "It is a maze if it can be, unless the name ends in .json, and otherwise a JSON record."},
    {"save", "FILE", run_save, TAKES_FILE, 1, 1, TRUE,
     "save the solution, with its rules and graph",
     "engine FILE opens it again, and so does rules FILE."},
    {"proof", "FILE", run_proof, TAKES_FILE, 1, 1, TRUE, "write a proof for check-proof to check",
     "It proves the value of the game's start, whatever the present position is."},
    {"lua", "EXPR", run_lua, TAKES_CODE, 1, 1, TRUE, "evaluate Lua",
     "It sees graph, position and value(...). Example: lua graph.dist(position.cat, 0)"},
    {"help", "[COMMAND]", run_help, TAKES_COMMAND, 0, 1, FALSE, "list the commands, or explain one",
     NULL},
    {"quit", "", run_quit, TAKES_NOTHING, 0, 0, FALSE, "leave; so does Ctrl-D", NULL},
};

const Command *command_at(guint index) {
  return index < G_N_ELEMENTS(commands) ? &commands[index] : NULL;
}

const Command *command_find(const char *name, GError **error) {
  Suggestion suggestion = {.typed = name};
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    if (g_ascii_strcasecmp(name, commands[i].name) == 0) return &commands[i];
    suggestion_consider(&suggestion, commands[i].name);
  }
  if (suggestion.best)
    g_set_error(error, PURSUIT_ERROR, PURSUIT_ERROR_USAGE,
                "unknown command '%s'; did you mean '%s'?", name, suggestion.best);
  else
    g_set_error(error, PURSUIT_ERROR, PURSUIT_ERROR_USAGE, "unknown command '%s'; help lists them",
                name);
  return NULL;
}

static void explain(Session *session, const Command *command, gboolean fully) {
  GString *out = session->out;
  g_autofree char *usage = g_strchomp(g_strconcat(command->name, " ", command->usage, NULL));
  const int width = 28;
  if (session->json) {
    json_text_member(out, usage, command->summary);
  } else if (fully || strlen(usage) > (gsize)width) {
    g_string_append_printf(out, "%s\n%*s%s\n", usage, fully ? 2 : width + 1, "", command->summary);
    if (fully && command->detail) g_string_append_printf(out, "\n%s\n", command->detail);
  } else {
    g_string_append_printf(out, "%-*s %s\n", width, usage, command->summary);
  }
}

static gboolean run_help(Session *session, char **words, GError **error) {
  const Command *only = words[0] ? command_find(words[0], error) : NULL;
  if (words[0] && !only) return FALSE;
  if (session->json) session_open_json(session);
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (!only || only == &commands[i]) explain(session, &commands[i], only != NULL);
  if (session->json) session_close_json(session);
  return TRUE;
}

static gboolean run_quit(Session *session, char **words G_GNUC_UNUSED,
                         GError **error G_GNUC_UNUSED) {
  session->quit = TRUE;
  if (session->json) g_string_append(session->out, "{\"quit\": true}\n");
  return TRUE;
}

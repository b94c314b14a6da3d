/* One answer: the result of one game, and how it was reached. */
#pragma once

#include "batch/request.h"
#include "view/keys.h"

G_STATIC_ASSERT(PURSUIT_NO_LEAST == KEY_NULL);
#define UNKNOWN_WINNER (PURSUIT_DRAW + 1)

typedef struct {
  const Request *request;
  View view;
  guint64 index;
  PursuitGraph *graph; /* NULL for a ruleset with a board */
  /* Why there is no answer, or NULL. The view of such a record has no game if the rules were still
   * running. */
  const char *unknown;
  PursuitSolution *solution;
  gboolean borrowed; /* the solution was reused from a game that differs only in its start */
  Evaluation value;
  PursuitEstimate estimate;   /* with --estimate, in place of the solution and the value */
  guint ranks;                /* with that in engine-mpi: the fewest on which the game fits, or 0 */
  const char *each[MAX_EACH]; /* the value that each --each gave its parameter */
  gint64 least;               /* or PURSUIT_NO_LEAST */
} Record;

/* The graph or the board. NULL if time ran out before the rules had built the board. */
const PursuitGraph *record_graph(const Record *record);
/* FALSE for the keys that an unknown record would have got from its answer. */
gboolean record_knows(const Record *record, RecordKey key);
Cell record_cell(const Record *record, RecordKey key);
/* The text of a parameter's cell lives only as long as the record. */
Cell record_chosen_cell(const Record *record, const ChosenKey *chosen);
/* The number of the solver that records call so, or KEY_NULL. */
gint64 solver_named(const char *name);

/* Why the solver was chosen, or why the record is unknown. */
const char *record_reason(const Record *record);
/* The graph's own graph6 line if it came as a short one, and otherwise where it came from. */
char *record_graph_name(const Record *record);

/* The parts of a record that cost work, and that only some formats print. */
typedef struct {
  PursuitPosition *placement; /* NULL if no piece chooses its start */
  guint64 counts[3];          /* with --stats */
  GPtrArray *line;            /* with --line */
} RecordDetails;

gboolean record_details_init(RecordDetails *details, const Record *record, GError **error);
void record_details_clear(RecordDetails *details);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RecordDetails, record_details_clear)

/* What a picture shows, in whatever format: the pieces, the goals, the marks, who wins from each
 * vertex, the best line and a legend. */
#pragma once

#include "view/chart.h"

typedef struct {
  PursuitVertex from, to;
  guint player;
  GString *plies; /* those that take this step: "1,5" */
  guint last_ply;
} FigureArrow;

typedef struct {
  const View *view;
  const PursuitGraph *graph;
  PursuitPosition *position; /* pieces that were not yet placed have taken their best places */
  ChartEntry *chart;         /* or NULL */
  GHashTable *marks;
  GArray *arrows;

  GString *title;
  char *chart_heading;
  char *results[PURSUIT_DRAW + 1]; /* by winner: "cat wins", or NULL if no vertex has that result */
  GPtrArray *notes;                /* the other lines of the legend */
  gboolean marks_goals;
} Figure;

Figure *figure_new(const View *view, PursuitSolution *solution, const PursuitPosition *position,
                   GError **error);
void figure_free(Figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)

#define FIGURE_NO_RESULT (-1)

typedef struct {
  char *label;
  const char *mark;  /* or NULL */
  char *odds;        /* or NULL */
  GPtrArray *pieces; /* the PursuitField of each copy that stands here */
  int result; /* the winner with the charted piece here, or in a game of chance the likelier */
  gboolean is_barred; /* the charted piece may not stand here */
  gboolean is_goal, may_hide;
} FigureVertex;

FigureVertex figure_vertex(const Figure *figure, PursuitVertex vertex);
void figure_vertex_clear(FigureVertex *vertex);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FigureVertex, figure_vertex_clear)

/* Whether an arrow of either player leads from the one vertex to the other. */
gboolean figure_has_arrow(const Figure *figure, PursuitVertex from, PursuitVertex to);

/* What a picture shows, in whatever format: the pieces, the sets, the goals, the marks, who wins
 * from each vertex, the best line and a legend. */
#pragma once

#include "view/chart.h"
#include "view/members.h"

typedef struct {
  PursuitVertex from, to;
  guint player;
  GString *plies; /* those that take this step: "1,5" */
  guint last_ply;
} FigureArrow;

/* A set that has a member at some time. */
typedef struct {
  const char *name;
  gboolean of_edges;
} FigureSet;

/* A vertex or edge that a set holds at first, or that best play adds to it. */
typedef struct {
  Member member;
  guint set;      /* an index into the figure's sets */
  GString *plies; /* those at which it joins and leaves: "+2,-5" */
} FigureMember;

typedef struct {
  const View *view;
  const PursuitGraph *graph;
  PursuitPosition *position; /* pieces that were not yet placed have taken their best places */
  ChartEntry *chart;         /* or NULL */
  GHashTable *marks;
  GArray *arrows, *sets, *members;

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
  const char *mark;   /* or NULL */
  char *odds;         /* or NULL */
  GPtrArray *pieces;  /* the PursuitField of each copy that stands here */
  GPtrArray *members; /* its FigureMembers */
  int result; /* the winner with the charted piece here, or in a game of chance the likelier */
  gboolean is_barred; /* the charted piece may not stand here */
  gboolean is_goal, may_hide;
} FigureVertex;

FigureVertex figure_vertex(const Figure *figure, PursuitVertex vertex);
void figure_vertex_clear(FigureVertex *vertex);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FigureVertex, figure_vertex_clear)

/* The FigureMembers on an edge that next_edge() gave. */
GPtrArray *figure_members_on_edge(const Figure *figure, Edge edge);
/* What to write on a member: "burnt +2". An edge has little room, so it names its set only if there
 * is another that it could be in. Free the text with g_free(). */
char *figure_member_text(const Figure *figure, const FigureMember *member);
/* Whether a vertex's fill is free to show its set. */
gboolean figure_fills_sets(const Figure *figure);

/* Whether an arrow of either player leads from the one vertex to the other. */
gboolean figure_has_arrow(const Figure *figure, PursuitVertex from, PursuitVertex to);

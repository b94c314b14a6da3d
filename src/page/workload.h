/* Estimates how many moves a search must list, so that a game with too many is given up early. */
#pragma once

#include <pursuit/pursuit.h>

/* The positions in which one player moves, or places, tend to have like numbers of moves. */
typedef struct {
  guint64 met, listed; /* positions */
  guint64 moves;       /* of those listed */
} WorkloadStage;

/* Starts as zeros. */
typedef struct {
  WorkloadStage placing[2], moving[2]; /* by player */
  const WorkloadStage *opening;        /* that of the first turn, once it is known */
} Workload;

/* The search has found the position; and later, has listed its moves. */
void workload_meet(Workload *workload, const PursuitPosition *position);
void workload_list(Workload *workload, const PursuitPosition *position, guint moves);

/* The moves of all the positions met so far, judging those that wait by those already listed. */
double workload_foresee(const Workload *workload);

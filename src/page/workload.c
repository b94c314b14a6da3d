#include "page/workload.h"

#define LEAST_SAMPLE 1000 /* positions after the placements, to judge others by */

static WorkloadStage *stage_of(Workload *workload, const PursuitPosition *position) {
  WorkloadStage *stages =
      pursuit_position_placing(position) >= 0 ? workload->placing : workload->moving;
  return &stages[pursuit_position_player(position)];
}

void workload_meet(Workload *workload, const PursuitPosition *position) {
  WorkloadStage *stage = stage_of(workload, position);
  stage->met++;
  if (!workload->opening && pursuit_position_placing(position) < 0) workload->opening = stage;
}

void workload_list(Workload *workload, const PursuitPosition *position, guint moves) {
  WorkloadStage *stage = stage_of(workload, position);
  stage->listed++;
  stage->moves += moves;
}

static double extrapolate(const WorkloadStage *stage, guint64 positions, guint64 least_sample) {
  double scale = stage->listed < least_sample ? 1 : (double)positions / (double)stage->listed;
  return (double)stage->moves * scale;
}

double workload_foresee(const Workload *workload) {
  double moves = 0;
  guint64 openings = 0; /* each placement that waits leads to a first turn of its own */
  for (guint player = 0; player < 2; player++) {
    const WorkloadStage *stage = &workload->placing[player];
    moves += extrapolate(stage, stage->met, 1);
    openings += stage->met - stage->listed;
  }
  for (guint player = 0; player < 2; player++) {
    const WorkloadStage *stage = &workload->moving[player];
    moves +=
        extrapolate(stage, stage->met + (stage == workload->opening ? openings : 0), LEAST_SAMPLE);
  }
  return moves;
}

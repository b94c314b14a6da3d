chance_sources = files(
  'bounds.c',
  'certain.c',
  'chance.c',
  'components.c',
  'cost.c',
  'duration.c',
  'duration_plan.c',
  'duration_sweep.c',
  'equations.c',
  'interval.c',
  'model.c',
  'verify.c',
  'deflation.c',
  'refinement.c',
  'strategy.c',
)
library_sources += chance_sources

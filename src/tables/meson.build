library_sources += files(
  'block.c',
  'flood.c',
  'guards.c',
  'lower.c',
  'multiset.c',
  'predicate.c',
  'row.c',
  'step.c',
  'successors.c',
  'workers.c',
)

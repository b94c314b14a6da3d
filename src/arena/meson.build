library_sources += files(
  'arcs.c',
  'arena.c',
  'column.c',
  'endings.c',
  'estimate.c',
  'reachable.c',
  'targets.c',
  'unfold.c',
)

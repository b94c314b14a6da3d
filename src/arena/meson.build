library_sources += files(
  'arena.c',
  'column.c',
  'endings.c',
  'estimate.c',
  'reachable.c',
  'unfold.c',
)

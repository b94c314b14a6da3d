library_sources += files(
  'explicit/explicit.c',
  'explicit/explore.c',
  'play.c',
  'queries.c',
  'solution.c',
  'store.c',
  'tile/tile.c',
  'verify.c',
)

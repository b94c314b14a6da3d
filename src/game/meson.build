library_sources += files(
  'ending.c',
  'game.c',
  'index.c',
  'keys.c',
  'likeness.c',
  'memo.c',
  'moves.c',
  'options.c',
  'placement.c',
  'position.c',
  'position_text.c',
  'steps.c',
)

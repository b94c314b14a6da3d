subdir('chance')

library_sources += files(
  'choose.c',
  'explicit/backward.c',
  'explicit/explore.c',
  'explicit/explored.c',
  'explicit/ranked.c',
  'explicit/reachable.c',
  'hidden/antichain.c',
  'hidden/arena.c',
  'hidden/audit.c',
  'hidden/backward.c',
  'hidden/forget.c',
  'hidden/forward.c',
  'hidden/hidden.c',
  'hidden/hider_moves.c',
  'hidden/nodes.c',
  'hidden/partition.c',
  'hidden/question.c',
  'hidden/scenes.c',
  'play.c',
  'queries.c',
  'solution.c',
  'store.c',
  'verify.c',
)

subdir('tile')

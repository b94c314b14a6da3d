library_sources += files(
  'account.c',
  'cgroup.c',
  'context.c',
  'error.c',
  'interner.c',
  'machine.c',
  'memory.c',
  'packet.c',
  'pool.c',
  'region.c',
)

library_sources += files(
  'account.c',
  'cgroup.c',
  'context.c',
  'error.c',
  'interner.c',
  'machine.c',
  'memory.c',
  'packet.c',
  'peers.c',
  'pool.c',
  'region.c',
  'whole_file.c',
)

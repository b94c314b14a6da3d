library_sources += files('budget.c', 'cgroup.c', 'context.c', 'error.c', 'machine.c', 'memory.c', 'pool.c')

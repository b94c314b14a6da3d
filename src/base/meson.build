library_sources += files('budget.c', 'context.c', 'error.c', 'machine.c', 'memory.c', 'pool.c')

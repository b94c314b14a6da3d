library_sources += files('context.c', 'error.c', 'machine.c', 'memory.c')

library_sources += files('context.c', 'crew.c', 'error.c', 'machine.c', 'memory.c')

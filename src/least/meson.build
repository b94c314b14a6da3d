library_sources += files('least.c', 'range.c')

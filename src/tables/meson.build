library_sources += files('multiset.c')

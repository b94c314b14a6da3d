library_sources += files('budget.c', 'line.c', 'proof.c', 'strategy.c')

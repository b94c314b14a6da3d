library_sources += files('adjacency.c', 'builder.c', 'details.c', 'graph.c', 'label.c')

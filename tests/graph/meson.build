test_programs += {
  'graph': files('graph.c'),
  'graph-rows': files('rows.c'),
  'graph-documents': files('documents.c'),
  'graph-limits': files('limits.c'),
  'graph-nauty': files('nauty.c'),
  'graph-options': files('options.c'),
  'graph-round-trip': files('round_trip.c'),
}

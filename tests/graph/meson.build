test_programs += {
  'graph': files('describe.c', 'graph.c'),
  'graph-rows': files('describe.c', 'rows.c'),
  'graph-documents': files('describe.c', 'documents.c'),
  'graph-limits': files('limits.c'),
  'graph-nauty': files('describe.c', 'nauty.c'),
  'graph-options': files('describe.c', 'options.c'),
  'graph-round-trip': files('describe.c', 'round_trip.c'),
}

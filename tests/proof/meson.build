test_programs += {
  'good-proofs': files('good_proofs.c'),
  'broken-proofs': files('broken_proofs.c'),
  'regions': files('regions.c'),
  'misleading-proofs': files('misleading_proofs.c'),
}

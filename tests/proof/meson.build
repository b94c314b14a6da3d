test_programs += {
  'good-proofs': files('good_proofs.c'),
  'broken-proofs': files('broken_proofs.c'),
  'misleading-proofs': files('misleading_proofs.c'),
}

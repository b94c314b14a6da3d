test_programs += {
  'good-proofs': files('good_proofs.c'),
  'broken-proofs': files('broken_proofs.c'),
}

test_programs += {
  'random-saves': files('random_saves.c'),
  'saving': files('saving.c'),
}

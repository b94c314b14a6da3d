test_programs += {
  'random-saves': files('forgery.c', 'random_saves.c'),
  'saving': files('forgery.c', 'saving.c'),
}

test_programs += {
  'known-answers': files('known_answers.c'),
  'bundled-rulesets': files('bundled_rulesets.c'),
  'documented-code': files('documented_code.c'),
  'chance': files('chance.c'),
  'vocabulary': files('vocabulary.c'),
  'captures-and-actions': files('captures.c'),
  'board-words': files('boards.c'),
  'board-mistakes': files('board_mistakes.c'),
  'export-rows': files('export.c', 'export_rows.c'),
  'grids': files('grids.c'),
  'set-words': files('sets.c'),
  'ruleset-memos': files('memos.c'),
  'reused-solutions': files('reuse.c'),
  'ruleset-loading': files('loading.c'),
  'ruleset-mistakes': files('mistakes.c'),
  'ruleset-guards': files('guards.c'),
  'random-rulesets': files('export.c', 'random_rulesets.c'),
}
if gmp.found()
  test_programs += {'random-chance': files('fraction.c', 'random_chance.c')}
endif

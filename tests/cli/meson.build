test_programs += {
  'cli-batch': files('batch.c'),
  'cli-census': files('census.c'),
  'cli-docs': files('docs.c'),
  'cli-files': files('files.c'),
  'cli-lines': files('lines.c'),
  'cli-machine': files('machine.c'),
  'cli-moves': files('moves.c'),
  'cli-page': files('page.c'),
  'cli-queries': files('queries.c'),
  'cli-repl': files('repl.c'),
  'cli-streams': files('streams.c'),
  'cli-terminal': files('terminal.c'),
}

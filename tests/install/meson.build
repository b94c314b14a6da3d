test_programs += {'exports': files('exports.c')}

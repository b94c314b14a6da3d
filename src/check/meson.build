# The checker needs Lua only when it runs, so the build goes on without it.
interpreter = 'lua5.4'
foreach name : ['lua', 'lua54', 'lua5.4']
  if find_program(name, required: false).found()
    interpreter = name
  endif
endforeach

# In the order in which to read them: what a proof must show, and then what a ruleset means.
checker_sources = files(
  '../../scripts/check-proof',
  'proof.lua',
  'statement.lua',
  'params.lua',
  'run.lua',
  'strategy.lua',
  'family.lua',
  'region.lua',
  'saved.lua',
  'rows.lua',
  'cells.lua',
  'tabled.lua',
  'arena.lua',
  'hidden.lua',
  'answers.lua',
  'game.lua',
  'moves.lua',
  'options.lua',
  'steps.lua',
  'conditions.lua',
  'rules.lua',
  'words.lua',
  'grid.lua',
  'graph.lua',
  'flags.lua',
  'sandbox.lua',
  'describe.lua',
  'text.lua',
  'bundled.lua',
  'sha256.lua',
  'json.lua',
  'tables.lua',
)
native_folder = get_option('libdir') / 'pursuit'
checker_command = [find_program('bundle'), interpreter, get_option('prefix') / native_folder, '@OUTPUT@', '@INPUT@']
native_sources = files('native/module.c', 'native/orbits.c', 'native/pass.c')

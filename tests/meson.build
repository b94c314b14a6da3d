subdir('bench')

cmocka = dependency('cmocka', required: false, include_type: 'system')
if not cmocka.found()
  subdir_done()
endif

support = static_library(
  'support',
  'support/command.c',
  dependencies: [glib, cmocka],
  build_by_default: false,
)

# Exact fractions, for the naive solver of games of chance.
gmp = dependency('gmp', required: false, include_type: 'system')

# Each folder adds entries of the form 'name': files(...), one cmocka group each.
test_programs = {}
subdir('graph')
subdir('rules')
subdir('solve')
subdir('cli')
subdir('proof')
subdir('install')
subdir('release')

# What the tests run, besides their own programs.
tested_programs = [engine, checker, libpursuit, released_best_line]
alias_target('tested-programs', tested_programs)

test_environment = environment(
  {
    'CMOCKA_MESSAGE_OUTPUT': 'TAP',
    'XDG_STATE_HOME': meson.current_build_dir() / 'state',
    'XDG_DATA_HOME': meson.current_build_dir() / 'data',
  },
)
test_environment.prepend('PATH', meson.project_build_root())

foreach name, sources : test_programs
  test(
    name,
    executable(
      'test-' + name,
      sources,
      link_with: support,
      dependencies: [pursuit_private, cmocka, gmp],
    ),
    depends: tested_programs,
    env: test_environment,
    workdir: meson.project_source_root(),
    protocol: 'tap',
    timeout: 300,
  )
endforeach

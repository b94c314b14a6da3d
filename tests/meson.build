subdir('bench')

cmocka = dependency('cmocka', required: false, include_type: 'system')
if not cmocka.found()
  subdir_done()
endif

support = static_library(
  'support',
  'support/command.c',
  'graph/describe.c',
  'rules/listing.c',
  'rules/play.c',
  'saved/forgery.c',
  dependencies: [pursuit_private, cmocka],
  build_by_default: false,
)

# Exact fractions, for the naive solver of games of chance.
gmp = dependency('gmp', required: false, include_type: 'system')

# Each folder adds entries of the form 'name': files(...), one cmocka group each.
test_programs = {}
mpi_programs = []
test_environment_path = [meson.project_build_root()]
subdir('graph')
subdir('rules')
subdir('solve')
subdir('cli')
subdir('proof')
subdir('saved')
subdir('mpi')
subdir('install')
subdir('release')

# What the tests run, besides their own programs.
tested_programs = [engine, checker, checker_native, libpursuit, released_best_line, host] + mpi_programs
alias_target('tested-programs', tested_programs)

test_environment = environment(
  {
    'CMOCKA_MESSAGE_OUTPUT': 'TAP',
    'XDG_STATE_HOME': meson.current_build_dir() / 'state',
    'XDG_DATA_HOME': meson.current_build_dir() / 'data',
  },
)
test_environment.prepend('PATH', test_environment_path)

# The games of chance again, as on a machine without a type of 113 bits. These objects come before
# the library's own.
portable_wide = static_library(
  'portable-wide',
  chance_sources,
  c_args: '-DPURSUIT_PORTABLE_WIDE',
  dependencies: pursuit_private,
  build_by_default: false,
)
test_objects = {}
foreach name : ['chance', 'random-chance']
  if name in test_programs
    test_programs += {name + '-portable': test_programs[name]}
    test_objects += {name + '-portable': portable_wide.extract_all_objects(recursive: false)}
  endif
endforeach

# These begin first, so that no processor is idle at the end.
long_tests = [
  'cli-unknown',
  'large-games',
  'mpi',
  'random-rulesets',
  'random-saves',
  'release',
  'saving',
  'symmetry',
]

# These only compare answers, on code that the other tests take through the address sanitizer.
left_out = []
if get_option('b_sanitize').contains('address')
  left_out = ['cli-docs', 'known-answers', 'release']
endif

foreach name, sources : test_programs
  if name in left_out
    continue
  endif
  test(
    name,
    executable(
      'test-' + name,
      sources,
      objects: test_objects.get(name, []),
      c_args: name in test_objects ? ['-DPURSUIT_PORTABLE_WIDE'] : [],
      link_with: support,
      dependencies: [pursuit_private, cmocka, gmp],
    ),
    depends: tested_programs,
    env: test_environment,
    workdir: meson.project_source_root(),
    protocol: 'tap',
    priority: name in long_tests ? 1 : 0,
    timeout: 300,
  )
endforeach

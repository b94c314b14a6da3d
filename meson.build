project(
  'pursuit',
  'c',
  version: '1.0.0',
  meson_version: '>=1.0',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DPURSUIT_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  language: 'c',
)

glib = dependency('glib-2.0', version: '>=2.74', include_type: 'system')
lua_names = ['lua5.4', 'lua-5.4', 'lua54', 'lua']
lua_versions = ['>=5.4', '<5.5']
lua = dependency(lua_names, version: lua_versions, include_type: 'system')
jansson = dependency('jansson', include_type: 'system')
# libcsv has no pkg-config file.
libcsv = meson.get_compiler('c').find_library('csv', has_headers: 'csv.h')
cgraph = dependency('libcgraph', include_type: 'system')
libedit = dependency('libedit', include_type: 'system')
zlib = dependency('zlib', include_type: 'system')
nauty = dependency('nauty', include_type: 'system')
threads = dependency('threads')

public_headers = include_directories('include')

subdir('src')

libpursuit = shared_library(
  'pursuit',
  link_whole: pursuit_archive,
  dependencies: library_dependencies,
  version: meson.project_version(),
  install: true,
)
install_subdir('include/pursuit', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  name: 'pursuit',
  description: 'Solves turn-based pursuit games on graphs exactly',
  libraries: ['-L${libdir}', '-lpursuit'],
  requires: 'glib-2.0',
)

# Lua runs about a tenth faster when it is linked in. Without a static library, this is the shared one.
linked_lua = dependency(lua_names, version: lua_versions, static: true, required: false)
engine = executable(
  'engine',
  engine_sources,
  dependencies: [linked_lua, cli_dependency],
  install: true,
)
checker = custom_target(
  'check-proof',
  input: checker_sources,
  output: 'check-proof',
  command: checker_command,
  install: true,
  install_dir: get_option('bindir'),
)
install_man('docs/engine.1')
install_data(
  'scripts/engine.bash',
  install_dir: get_option('datadir') / 'bash-completion/completions',
  rename: 'engine',
)

subdir('tests')

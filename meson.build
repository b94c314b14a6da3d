project(
  'pursuit',
  'c',
  version: '1.1.0',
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

cc = meson.get_compiler('c')
# On x86, gcc would clear and copy each State with a string instruction, which is slow to start.
add_project_arguments(cc.get_supported_arguments('-mstringop-strategy=libcall'), language: 'c')
glib = dependency('glib-2.0', version: '>=2.74', include_type: 'system')
lua_names = ['lua5.4', 'lua-5.4', 'lua54', 'lua']
lua_versions = ['>=5.4', '<5.5']
lua = dependency(lua_names, version: lua_versions, include_type: 'system')
jansson = dependency('jansson', include_type: 'system')
# libcsv has no pkg-config file.
libcsv = cc.find_library('csv', has_headers: 'csv.h')
cgraph = dependency('libcgraph', include_type: 'system')
zlib = dependency('zlib', include_type: 'system')
zstd = dependency('libzstd', include_type: 'system')
cxsparse = cc.find_library('cxsparse')
# Some builds of nauty have no pkg-config file, and keep their headers in a folder of their own.
nauty = dependency('nauty', required: false, include_type: 'system')
if not nauty.found()
  nauty = cc.find_library('nauty')
  if not cc.has_header('nausparse.h')
    nauty = declare_dependency(dependencies: nauty, compile_args: '-DNAUTY_HEADERS_IN_FOLDER')
  endif
endif
threads = dependency('threads')

public_headers = include_directories('include')

is_wheel = get_option('wheel')
subdir('src')

# Without a static library, this is the shared one.
linked_lua = dependency(lua_names, version: lua_versions, static: true, required: false)

# The library holds a hidden copy of Lua where it can, since a host that has another Lua would
# capture its calls. Debian compiles that copy for programs, so it cannot reach the standard streams
# from a library. Rulesets never use them, and src/rules/no_streams.c stands in for them.
hide_lua = ['-Wl,--exclude-libs,ALL,--wrap=stdin,--wrap=stdout,--wrap=stderr']
no_streams = files('src/rules/no_streams.c')
can_hide_lua = cc.links(
  import('fs').read(no_streams) + '#include <lualib.h>\nlua_CFunction used = luaopen_base;',
  args: ['-shared', '-fPIC', hide_lua],
  dependencies: linked_lua,
  name: 'a hidden copy of Lua',
)
own_lua = can_hide_lua ? linked_lua : []
own_lua_sources = can_hide_lua ? no_streams : []
own_lua_arguments = can_hide_lua ? hide_lua : []

subdir('src/python/pursuit')
if is_wheel
  subdir_done()
endif

libpursuit = shared_library(
  'pursuit',
  own_lua_sources,
  objects: pursuit_archive.extract_all_objects(recursive: true),
  link_args: own_lua_arguments,
  dependencies: [own_lua, library_dependencies],
  version: meson.project_version(),
  install: true,
)
install_subdir('include/pursuit', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  libpursuit,
  description: 'Solves turn-based pursuit games on graphs exactly',
  requires: 'glib-2.0',
  extra_cflags: '-I${headers}',
  variables: {'headers': '${includedir}'},
  uninstalled_variables: {'headers': '${srcdir}/include'},
)

# Lua runs about a tenth faster when it is linked in.
engine = executable(
  'engine',
  engine_sources,
  dependencies: [linked_lua, cli_dependency],
  install: true,
)
engine_mpi = []
if has_mpi
  engine_mpi = executable(
    'engine-mpi',
    engine_mpi_sources,
    dependencies: [linked_lua, cli_dependency, world],
    install: true,
  )
endif
checker = custom_target(
  'check-proof',
  input: checker_sources,
  output: 'check-proof',
  command: checker_command,
  install: true,
  install_dir: get_option('bindir'),
)
# The Lua that loads it supplies Lua's functions, and has no sanitizer.
checker_native = shared_module(
  'check-native',
  native_sources,
  name_prefix: '',
  name_suffix: 'so',
  dependencies: [lua.partial_dependency(compile_args: true, includes: true), zlib, zstd],
  override_options: ['b_sanitize=none', 'optimization=3'],
  install: true,
  install_dir: native_folder,
)
install_man('docs/engine.1')
install_data(
  'scripts/engine.bash',
  install_dir: get_option('datadir') / 'bash-completion/completions',
  rename: 'engine',
)

subdir('tests')

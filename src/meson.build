library_sources = []
private_headers = include_directories('.')
subdir('base')
subdir('graph')
subdir('game')
subdir('tables')
subdir('group')
subdir('arena')
subdir('solve')
subdir('saved')
subdir('proof')
subdir('rules')
subdir('view')
subdir('page')
subdir('least')

libm = cc.find_library('m', required: false)
library_dependencies = [glib, lua, jansson, libcsv, zlib, zstd, cgraph, nauty, cxsparse, threads, libm]

# The engine and the tests link this archive; the installed library is the same objects.
pursuit_archive = static_library(
  'pursuit-core',
  library_sources,
  include_directories: [public_headers, private_headers],
  dependencies: library_dependencies,
  link_whole: kernel_variants,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
pursuit_public = declare_dependency(
  link_with: pursuit_archive,
  include_directories: public_headers,
  dependencies: glib,
)
pursuit_private = declare_dependency(
  include_directories: private_headers,
  dependencies: [pursuit_public, library_dependencies],
)

if is_wheel
  subdir_done()
endif
subdir('cli')
subdir('mpi')
subdir('check')

mpi = dependency('mpi', language: 'c', required: false, include_type: 'system')
if not mpi.found()
  # Meson's own search knows only Open MPI and Intel's.
  mpi = dependency('mpich', required: get_option('mpi'), include_type: 'system')
endif
has_mpi = mpi.found() and not get_option('mpi').disabled()
if has_mpi
  world = declare_dependency(sources: files('world.c'), include_directories: '.', dependencies: mpi)
endif
engine_mpi_sources = files('main.c')

if not has_mpi
  subdir_done()
endif

mpi_programs = [
  engine_mpi,
  executable('on-ranks', 'on_ranks.c', link_with: support, dependencies: [pursuit_private, world]),
]
test_environment_path += meson.current_build_dir()
test_programs += {'mpi': files('ranks.c')}

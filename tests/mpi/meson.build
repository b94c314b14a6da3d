if not has_mpi
  subdir_done()
endif

mpi_programs = [
  engine_mpi,
  executable('on-ranks', 'on_ranks.c', '../saved/forgery.c', dependencies: [pursuit_private, world]),
]
test_environment_path += meson.current_build_dir()
if run_command('launch', '1', 'true', check: false).returncode() == 0
  test_programs += {'mpi': files('ranks.c')}
else
  warning('engine-mpi is not tested: that needs MPICH, iproute2 and network namespaces')
endif

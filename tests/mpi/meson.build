if not has_mpi
  subdir_done()
endif
if run_command('launch', '1', 'true', check: false).returncode() != 0
  warning('engine-mpi is not tested: that needs MPICH, iproute2 and network namespaces')
  subdir_done()
endif

test_programs += {'mpi': files('ranks.c')}
mpi_programs = [
  engine_mpi,
  executable('on-ranks', 'on_ranks.c', '../saved/forgery.c', dependencies: [pursuit_private, world]),
]
test_environment_path += meson.current_build_dir()

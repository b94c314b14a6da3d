library_sources += files(
  'arranged.c',
  'frontier/frontier.c',
  'frontier/mail.c',
  'frontier/row_graph.c',
  'layout.c',
  'opening.c',
  'passes.c',
  'planes.c',
  'plane_rows.c',
  'runs.c',
  'repeat.c',
  'seed.c',
  'segment.c',
  'sweep/columns.c',
  'sweep/fibres.c',
  'sweep/moves.c',
  'sweep/plan.c',
  'sweep/sweep.c',
  'sweep/turns.c',
  'tile.c',
)

kernel_sources = files(
  'kernels/frontier.c',
  'kernels/set.c',
  'kernels/sweep_columns.c',
  'kernels/sweep_gains.c',
  'kernels/sweep_fibres.c',
  'kernels/sweep_runs.c',
)
kernel_flags = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
  avx512 = ['-mavx512vbmi', '-mavx512vl', '-mavx512dq', '-mavx512vpopcntdq', '-mgfni']
  kernel_flags += {'avx2': avx2, 'avx512': avx2 + avx512}
endif

# The kernels spell out their vectors. The compiler's own would gather rows, which is far slower.
kernel_variants = []
foreach variant, flags : kernel_flags
  kernel_variants += static_library(
    'kernels-' + variant,
    kernel_sources,
    c_args: flags + ['-DKERNEL_VARIANT=' + variant, '-fno-tree-vectorize'],
    include_directories: [public_headers, private_headers],
    dependencies: glib,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach

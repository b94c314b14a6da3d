subdir('chance')

library_sources += files(
  'choose.c',
  'explicit/backward.c',
  'explicit/explore.c',
  'explicit/explored.c',
  'explicit/ranked.c',
  'explicit/reachable.c',
  'hidden/antichain.c',
  'hidden/arena.c',
  'hidden/audit.c',
  'hidden/backward.c',
  'hidden/forget.c',
  'hidden/forward.c',
  'hidden/hidden.c',
  'hidden/partition.c',
  'hidden/question.c',
  'hidden/relation.c',
  'hidden/scenes.c',
  'play.c',
  'queries.c',
  'solution.c',
  'store.c',
  'tile/frontier/frontier.c',
  'tile/frontier/row_graph.c',
  'tile/layout.c',
  'tile/opening.c',
  'tile/planes.c',
  'tile/seed.c',
  'tile/sweep/moves.c',
  'tile/sweep/plan.c',
  'tile/sweep/sweep.c',
  'tile/sweep/turns.c',
  'tile/tile.c',
  'verify.c',
)

kernel_sources = files(
  'tile/kernels/frontier.c',
  'tile/kernels/kernels.c',
  'tile/kernels/sweep_axis.c',
  'tile/kernels/sweep_gains.c',
  'tile/kernels/sweep_rows.c',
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

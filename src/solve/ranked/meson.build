library_sources += files('checkpoint.c', 'ranked.c', 'ranks.c', 'slice.c', 'store.c', 'store_rows.c', 'team/sets.c')

# See hand.h.
board_shapes = {
  'general': [],
  'single': ['-DBOARD_WORDS=1', '-DHAS_COLUMN=0'],
  'team': ['-DBOARD_WORDS=1', '-DHAS_COLUMN=0', '-DHAS_TEAM=1'],
  'columns1': ['-DBOARD_WORDS=1', '-DHAS_COLUMN=1'],
  'columns2': ['-DBOARD_WORDS=2', '-DHAS_COLUMN=1'],
  'columns4': ['-DBOARD_WORDS=4', '-DHAS_COLUMN=1'],
}
foreach shape, flags : board_shapes
  kernel_variants += static_library(
    'ranked-' + shape,
    'kernels.c',
    c_args: flags + ['-DBOARD_SHAPE=' + shape] + (shape == 'general' ? [] : kernel_flags.get('avx2', [])),
    include_directories: [public_headers, private_headers],
    dependencies: glib,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach

# The release's example program, built from that release's headers and linked with today's library.
released_program = custom_target(
  input: 'files.tar.gz',
  output: 'best_line.c',
  command: [
    'sh',
    '-c',
    'tar -xzf "$1" -C "$2" include && tar -xzOf "$1" examples/best_line.c',
    'unpack',
    '@INPUT@',
    '@OUTDIR@',
  ],
  capture: true,
)
released_best_line = executable(
  'best_line',
  released_program,
  c_args: '-I' + meson.current_build_dir() / 'include',
  link_with: libpursuit,
  dependencies: glib,
)

test_programs += {'release': files('release.c')}

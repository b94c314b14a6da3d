# main.js runs the page, so it comes last.
web_sources = files(
  'web/page.html',
  'web/page.css',
  'web/controls.css',
  'web/board.css',
  'web/copies.js',
  'web/dom.js',
  'web/draft.js',
  'web/layout.js',
  'web/ground.js',
  'web/hints.js',
  'web/keyboard.js',
  'web/link.js',
  'web/overlay.js',
  'web/panel.js',
  'web/play.js',
  'web/table.js',
  'web/tokens.js',
  'web/unpack.js',
  'web/words.js',
  'web/main.js',
)

cli_sources += files(
  'board.c',
  'dictionary.c',
  'entries.c',
  'explore.c',
  'move_list.c',
  'page.c',
  'table.c',
  'workload.c',
)
cli_sources += custom_target(
  'page-template',
  input: web_sources,
  output: 'page_template.c',
  command: [find_program('embed-web'), '@INPUT@'],
  capture: true,
)

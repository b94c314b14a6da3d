library_sources += files(
  'block.c',
  'file.c',
  'graph_json.c',
  'keys.c',
  'row_list.c',
  'saved.c',
  'statement.c',
  'store.c',
  'summary.c',
  'writer.c',
)

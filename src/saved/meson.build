library_sources += files(
  'block.c',
  'draft.c',
  'file.c',
  'gather.c',
  'graph_json.c',
  'keys.c',
  'row_list.c',
  'saved.c',
  'statement.c',
  'store.c',
  'summary.c',
  'writer.c',
)

# The generator lists both folders in its depfile, so a new Lua file needs no entry here.
rulesets_folder = meson.project_source_root() / 'rulesets'
# It runs during the build, so in a cross build it needs the build machine's own libraries.
embed = executable(
  'embed',
  'embed.c',
  native: true,
  dependencies: [
    dependency('glib-2.0', native: true, include_type: 'system'),
    dependency(lua_names, version: lua_versions, native: true, include_type: 'system'),
  ],
)
library_sources += custom_target(
  'embedded-lua',
  output: 'embedded_lua.c',
  depfile: 'embedded_lua.d',
  command: [embed, meson.current_source_dir() / 'lua', rulesets_folder, '@OUTPUT@', '@DEPFILE@'],
)

library_sources += files(
  'answer_log.c',
  'board.c',
  'callbacks.c',
  'compiled.c',
  'eval.c',
  'fingerprint.c',
  'flags.c',
  'game_new.c',
  'graph_object.c',
  'guards.c',
  'host.c',
  'instance.c',
  'labels.c',
  'ruleset.c',
  'sources.c',
  'step_reader.c',
  'values.c',
  'vm.c',
)

if not is_wheel
  install_subdir(rulesets_folder, install_dir: get_option('datadir') / 'pursuit')
  install_data('luals/pursuit.lua', install_dir: get_option('datadir') / 'pursuit' / 'luals')
endif

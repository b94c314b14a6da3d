test_programs += {'exports': files('exports.c')}

# A host with a Lua of its own, which loads the library as a plug-in.
host = executable('host', 'host.c', include_directories: public_headers, dependencies: [glib, dependency('dl', required: false)], export_dynamic: true, c_args: can_hide_lua ? ['-DHAS_OWN_LUA'] : [])
test_programs += {'guest': files('guest.c')}

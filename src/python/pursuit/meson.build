python = import('python').find_installation(required: is_wheel, pure: false)
python_headers = python.found() ? python.dependency(required: is_wheel, include_type: 'system') : python
python_package = []
if not python_headers.found()
  subdir_done()
endif

python_sources = [
  '__init__.py',
  '_graphs.py',
  '_labels.py',
  '_native.pyi',
  '_options.py',
  '_positions.py',
  '_rulesets.py',
  '_solution.py',
  '_solving.py',
  '_sweep.py',
  'py.typed',
]
python_package += python.extension_module(
  '_native',
  '../native/convert.c',
  '../native/graphs.c',
  '../native/module.c',
  '../native/rulesets.c',
  '../native/session.c',
  '../native/solutions.c',
  own_lua_sources,
  link_args: own_lua_arguments,
  dependencies: [own_lua, pursuit_public, python_headers],
  subdir: 'pursuit',
  build_by_default: is_wheel,
  install: is_wheel,
)
if is_wheel
  python.install_sources(python_sources, subdir: 'pursuit')
else
  # The tests import the package from the build folder.
  foreach source : python_sources
    python_package += import('fs').copyfile(source)
  endforeach
  alias_target('python-package', python_package)
endif

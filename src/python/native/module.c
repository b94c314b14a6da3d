/* pursuit._native, the library's public API as plain functions. _native.pyi gives their types. */
#include "convert.h"

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "pursuit._native", .m_size = -1,
                                   .m_methods = session_methods};
  g_autoptr(PyObject) module = PyModule_Create(&definition);
  return module && PyModule_AddFunctions(module, graph_methods) == 0 &&
                 PyModule_AddFunctions(module, ruleset_methods) == 0 &&
                 PyModule_AddFunctions(module, solution_methods) == 0 &&
                 PyModule_AddStringConstant(module, "VERSION", PURSUIT_VERSION) == 0 &&
                 sessions_init(module)
             ? g_steal_pointer(&module)
             : NULL;
}

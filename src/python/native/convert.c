#include "convert.h"

#define GRAPH_CAPSULE "pursuit.graph"

static void drop_graph(PyObject *capsule) {
  pursuit_graph_unref(PyCapsule_GetPointer(capsule, GRAPH_CAPSULE));
}

PyObject *graph_wrap(PursuitGraph *graph) {
  PyObject *capsule = PyCapsule_New(graph, GRAPH_CAPSULE, drop_graph);
  if (!capsule) pursuit_graph_unref(graph);
  return capsule;
}

int graph_convert(PyObject *object, void *data) {
  PursuitGraph **graph = data;
  *graph = object == Py_None ? NULL : PyCapsule_GetPointer(object, GRAPH_CAPSULE);
  return object == Py_None || *graph;
}

int texts_convert(PyObject *tuple, void *data) {
  if (tuple == Py_None) return TRUE;
  Py_ssize_t count = PyTuple_Size(tuple);
  if (count < 0) return FALSE;
  GPtrArray *texts = *(GPtrArray **)data = g_ptr_array_sized_new(count + 1);
  for (Py_ssize_t i = 0; i < count; i++) {
    const char *text;
    if (!PyArg_Parse(PyTuple_GET_ITEM(tuple, i), "z", &text)) return FALSE;
    g_ptr_array_add(texts, (gpointer)text);
  }
  g_ptr_array_add(texts, NULL);
  return TRUE;
}

PyObject *text_wrap(const char *text) {
  if (!text) Py_RETURN_NONE;
  return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape");
}

PyObject *text_take(char *text) {
  PyObject *wrapped = text_wrap(text);
  g_free(text);
  return wrapped;
}

PyObject *evaluation_wrap(const PursuitEvaluation *value) {
  return Py_BuildValue("ILLLdd", value->winner, (long long)value->plies, (long long)value->rounds,
                       (long long)value->cost, value->chance, value->expected);
}

PyObject *list_add(PyObject *list, PyObject *item) {
  if (!list || !item || PyList_Append(list, item) < 0) Py_CLEAR(list);
  Py_XDECREF(item);
  return list;
}

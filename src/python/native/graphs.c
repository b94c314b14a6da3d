/* Making and reading graphs. */
#include "convert.h"

const Kind reader_kind = {"pursuit.reader", (GDestroyNotify)pursuit_reader_free};

static PyObject *new_graph(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  g_autoptr(GPtrArray) labels = NULL, edge_labels = NULL;
  PursuitGraphParts parts = {0};
  Py_ssize_t ends, points, coords; /* in bytes */
  if (!PyArg_ParseTuple(arguments, "IO&y#y#py#O&s", &parts.vertex_count, texts_convert, &labels,
                        &parts.points, &points, &parts.coords, &coords, &parts.directed,
                        &parts.ends, &ends, texts_convert, &edge_labels, &parts.source))
    return NULL;
  gsize n = parts.vertex_count;
  parts.edge_count = ends / (2 * sizeof *parts.ends);
  if ((labels && labels->len != n + 1) || (edge_labels && edge_labels->len != parts.edge_count + 1))
    return PyErr_Format(PyExc_ValueError, "the labels are too many or too few");
  parts.labels = texts_of(labels);
  parts.edge_labels = texts_of(edge_labels);
  if ((gsize)points != n * sizeof *parts.points) parts.points = NULL;
  if ((gsize)coords != 2 * n * sizeof *parts.coords) parts.coords = NULL;
  g_autoptr(GError) error = NULL;
  PursuitGraph *graph = pursuit_graph_new(&parts, &error);
  return graph ? graph_wrap(graph) : raise_error(error);
}

static PyObject *describe_graph(PyObject *module G_GNUC_UNUSED, PyObject *capsule) {
  PursuitGraph *graph;
  if (!graph_convert(capsule, &graph)) return NULL;
  if (!graph) return PyErr_Format(PyExc_TypeError, "None is no graph");
  PyObject *labels = PyList_New(0);
  for (PursuitVertex v = 0; labels && v < pursuit_graph_vertex_count(graph); v++)
    labels = list_add(labels, text_take(pursuit_graph_label(graph, v)));
  return labels ? Py_BuildValue("NN", labels, text_take(pursuit_graph_source(graph))) : NULL;
}

static PyObject *have_same_edges(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  PursuitGraph *a, *b;
  if (!PyArg_ParseTuple(arguments, "O&O&", graph_convert, &a, graph_convert, &b)) return NULL;
  gboolean same = a && b && pursuit_graph_vertex_count(a) == pursuit_graph_vertex_count(b);
  for (PursuitVertex v = 0; same && v < pursuit_graph_vertex_count(a); v++) {
    guint32 count, other_count;
    const PursuitVertex *next = pursuit_graph_neighbours(a, v, &count);
    const PursuitVertex *other = pursuit_graph_neighbours(b, v, &other_count);
    same = count == other_count && (!count || memcmp(next, other, count * sizeof *next) == 0);
  }
  return PyBool_FromLong(same);
}

static PyObject *open_reader(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  Handle session = {.kind = &session_kind};
  const char *source, *format, *columns, *header;
  int directed;
  if (!PyArg_ParseTuple(arguments, "O&ypzzz", handle_convert, &session, &source, &directed, &format,
                        &columns, &header))
    return NULL;
  g_autoptr(SessionLock) lock = session_lock(session.session);
  g_autoptr(PursuitReader) reader = NULL;
  if (!lock || !WORK(lock, (reader = pursuit_reader_open(
                                source, format, directed ? PURSUIT_READ_DIRECTED : 0, error)) &&
                               (!columns || pursuit_reader_set_columns(reader, columns, error)) &&
                               (!header || pursuit_reader_set_header(reader, header, error))))
    return NULL;
  pursuit_reader_set_context(reader, session_context(lock));
  return handle_new(lock, &reader_kind, g_steal_pointer(&reader));
}

static PyObject *read_graph(PyObject *module G_GNUC_UNUSED, PyObject *capsule) {
  Handle reader = {.kind = &reader_kind};
  g_autoptr(SessionLock) lock =
      handle_convert(capsule, &reader) ? session_lock(reader.session) : NULL;
  g_autoptr(PursuitGraph) graph = NULL;
  if (!lock || !WORK(lock, graph = pursuit_reader_next(reader.object, error))) return NULL;
  if (!graph) Py_RETURN_NONE;
  return graph_wrap(g_steal_pointer(&graph));
}

PyMethodDef graph_methods[] = {
    {"new_graph", new_graph, METH_VARARGS, NULL},
    {"describe_graph", describe_graph, METH_O, NULL},
    {"have_same_edges", have_same_edges, METH_VARARGS, NULL},
    {"open_reader", open_reader, METH_VARARGS, NULL},
    {"read_graph", read_graph, METH_O, NULL},
    {0},
};

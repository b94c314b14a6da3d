/* Questions about a solution. */
#include "convert.h"

const Kind solution_kind = {"pursuit.solution", (GDestroyNotify)pursuit_solution_free};
const Kind position_kind = {"pursuit.position", (GDestroyNotify)pursuit_position_free};

/* A solution and a position of it, whose session is locked. */
typedef struct {
  PursuitSolution *solution;
  PursuitPosition *position;
  SessionLock *lock;
  PursuitPosition *start;
} Query;

static void query_clear(Query *query) {
  g_clear_pointer(&query->start, pursuit_position_free);
  g_clear_pointer(&query->lock, session_unlock);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Query, query_clear)

/* From a solution's capsule with a position's, or with None for the start. */
static int query_convert(PyObject *pair, void *data) {
  Query *query = data;
  Handle solution = {.kind = &solution_kind}, position = {.kind = &position_kind};
  PyObject *where;
  if (!PyArg_ParseTuple(pair, "O&O", handle_convert, &solution, &where) ||
      (where != Py_None && !handle_convert(where, &position)))
    return FALSE;
  PursuitGame *game = pursuit_solution_game(query->solution = solution.object);
  if (position.object && pursuit_position_game(position.object) != game)
    return PyErr_Format(PyExc_ValueError, "the position is of another solution") != NULL;
  if (!(query->lock = session_lock(solution.session))) return FALSE;
  query->position = position.object ? position.object : (query->start = pursuit_position_new(game));
  return TRUE;
}

static PyObject *wrap_vertices(const PursuitVertex *vertices, guint count) {
  PyObject *list = PyList_New(0);
  for (guint i = 0; list && i < count; i++) list = list_add(list, PyLong_FromLong(vertices[i]));
  return list;
}

/* None until it is placed; the text of a variable or of flags; or else a list of vertices. */
static PyObject *wrap_field(const PursuitPosition *position, guint index,
                            const PursuitField *field) {
  if (!pursuit_position_is_placed(position, index)) Py_RETURN_NONE;
  if (field->kind == PURSUIT_FIELD_VARIABLE || field->kind == PURSUIT_FIELD_FLAGS)
    return text_take(pursuit_position_text(position, index));
  if (field->kind != PURSUIT_FIELD_PIECE && field->kind != PURSUIT_FIELD_TEAM) {
    g_autoptr(GArray) members = pursuit_position_members(position, index);
    return wrap_vertices((PursuitVertex *)(void *)members->data, members->len);
  }
  guint count;
  const PursuitVertex *vertices = pursuit_position_vertices(position, index, &count);
  PyObject *list = wrap_vertices(vertices, count);
  return field->hidden && pursuit_position_has_off(position, index)
             ? list_add(list, Py_NewRef(Py_None))
             : list;
}

static PyObject *wrap_position(const Query *query, const PursuitPosition *position) {
  const PursuitGame *game = pursuit_position_game(position);
  PyObject *fields = PyList_New(0);
  const PursuitField *field;
  for (guint i = 0; fields && (field = pursuit_game_field(game, i)); i++)
    fields = list_add(fields, wrap_field(position, i, field));
  if (!fields) return NULL;
  return Py_BuildValue(
      "NNNI", handle_new(query->lock, &position_kind, pursuit_position_copy(position)), fields,
      text_take(pursuit_game_turn_name(game, pursuit_position_turn(position))),
      pursuit_position_player(position));
}

static PyObject *list_fields(PyObject *module G_GNUC_UNUSED, PyObject *pair) {
  g_auto(Query) query = {0};
  PyObject *fields = query_convert(pair, &query) ? PyList_New(0) : NULL;
  const PursuitField *field;
  for (guint i = 0;
       fields && (field = pursuit_game_field(pursuit_solution_game(query.solution), i)); i++)
    fields =
        list_add(fields, Py_BuildValue("Nii", text_wrap(field->name), field->kind, field->hidden));
  return fields;
}

static PyObject *position_with(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  g_auto(Query) query = {0};
  g_autoptr(GPtrArray) settings = NULL;
  g_autoptr(PursuitPosition) changed = NULL;
  if (!PyArg_ParseTuple(arguments, "O&O&", query_convert, &query, texts_convert, &settings) ||
      (settings && !WORK(query.lock, changed = pursuit_position_with(query.position,
                                                                     texts_of(settings), error))))
    return NULL;
  return wrap_position(&query, changed ? changed : query.position);
}

static PyObject *evaluate(PyObject *module G_GNUC_UNUSED, PyObject *pair) {
  g_auto(Query) query = {0};
  PursuitEvaluation value;
  return query_convert(pair, &query) &&
                 WORK(query.lock, pursuit_solution_evaluate(query.solution, query.position, NULL,
                                                            &value, error))
             ? evaluation_wrap(&value)
             : NULL;
}

static PyObject *describe_value(PyObject *module G_GNUC_UNUSED, PyObject *pair) {
  g_auto(Query) query = {0};
  g_autofree char *words = NULL;
  return query_convert(pair, &query) && WORK(query.lock, words = pursuit_solution_describe(
                                                             query.solution, query.position, error))
             ? text_wrap(words)
             : NULL;
}

static PyObject *describe_ending(PyObject *module G_GNUC_UNUSED, PyObject *pair) {
  g_auto(Query) query = {0};
  g_autofree char *words = NULL;
  return query_convert(pair, &query) &&
                 WORK(query.lock, pursuit_position_ending(query.position, &words, error))
             ? text_wrap(words)
             : NULL;
}

static PyObject *wrap_move(const Query *query, const PursuitMove *move) {
  PursuitEvaluation value;
  g_autofree char *words = NULL;
  if (!WORK(query->lock,
            pursuit_solution_evaluate(query->solution, query->position, move, &value, error) &&
                (words = pursuit_move_describe(query->position, move->position))))
    return NULL;
  PyObject *after = wrap_position(query, move->position);
  return after ? Py_BuildValue("NNNd", after, evaluation_wrap(&value), text_wrap(words),
                               pursuit_position_probability(move->position))
               : NULL;
}

static PyObject *list_moves(PyObject *module G_GNUC_UNUSED, PyObject *pair) {
  g_auto(Query) query = {0};
  g_autoptr(GArray) moves = NULL;
  if (!query_convert(pair, &query) ||
      !WORK(query.lock, moves = pursuit_solution_moves(query.solution, query.position, error)))
    return NULL;
  PyObject *list = PyList_New(0);
  for (guint i = 0; list && i < moves->len; i++)
    list = list_add(list, PyErr_CheckSignals()
                              ? NULL
                              : wrap_move(&query, &g_array_index(moves, PursuitMove, i)));
  return list;
}

static PyObject *list_line(PyObject *module G_GNUC_UNUSED, PyObject *pair) {
  g_auto(Query) query = {0};
  g_autoptr(GPtrArray) line = NULL;
  if (!query_convert(pair, &query) ||
      !WORK(query.lock, line = pursuit_solution_line(query.solution, query.position, error)))
    return NULL;
  PyObject *list = PyList_New(0);
  for (guint i = 0; list && i < line->len; i++)
    list = list_add(list, wrap_position(&query, line->pdata[i]));
  return list;
}

static PyObject *count(PyObject *module G_GNUC_UNUSED, PyObject *pair) {
  g_auto(Query) query = {0};
  guint64 counts[3];
  if (!query_convert(pair, &query) ||
      !WORK(query.lock, pursuit_solution_count(query.solution, counts, error)))
    return NULL;
  return Py_BuildValue("KKK", (unsigned long long)counts[0], (unsigned long long)counts[1],
                       (unsigned long long)counts[2]);
}

static PyObject *make_table(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  g_auto(Query) query = {0};
  guint pieces[2];
  const char *key;
  if (!PyArg_ParseTuple(arguments, "O&sI|I", query_convert, &query, &key, &pieces[0], &pieces[1]))
    return NULL;
  guint axes = PyTuple_GET_SIZE(arguments) - 2;
  gsize n = pursuit_graph_vertex_count(pursuit_game_graph(pursuit_solution_game(query.solution)));
  gsize bytes = (axes == 2 ? n * n : n) * sizeof(double);
  if (bytes > pursuit_context_memory_left(session_context(query.lock))) {
    g_autoptr(GError) error =
        g_error_new(PURSUIT_ERROR, PURSUIT_ERROR_LIMIT,
                    "the table needs %zu bytes, which is over the memory", bytes);
    return raise_error(error);
  }
  g_autoptr(PyObject) table = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)bytes);
  double *cells = table ? (double *)(void *)PyByteArray_AS_STRING(table) : NULL;
  return table && WORK(query.lock, pursuit_solution_table(query.solution, query.position, pieces,
                                                          axes, key, cells, error))
             ? g_steal_pointer(&table)
             : NULL;
}

static PyObject *verify(PyObject *module G_GNUC_UNUSED, PyObject *pair) {
  g_auto(Query) query = {0};
  if (!query_convert(pair, &query) ||
      !WORK(query.lock, pursuit_solution_verify(query.solution, error)))
    return NULL;
  Py_RETURN_NONE;
}

static PyObject *write_file(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  g_auto(Query) query = {0};
  const char *kind, *path;
  if (!PyArg_ParseTuple(arguments, "O&sy", query_convert, &query, &kind, &path) ||
      !WORK(query.lock, g_str_equal(kind, "solution")
                            ? pursuit_solution_save(query.solution, path, error)
                        : g_str_equal(kind, "proof")
                            ? pursuit_solution_save_proof(query.solution, path, error)
                            : pursuit_solution_draw(query.solution, query.position, path, error)))
    return NULL;
  Py_RETURN_NONE;
}

static PyObject *make_picture(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  g_auto(Query) query = {0};
  const char *format;
  g_autoptr(GBytes) picture = NULL;
  if (!PyArg_ParseTuple(arguments, "O&s", query_convert, &query, &format) ||
      !WORK(query.lock,
            picture = pursuit_solution_picture(query.solution, query.position, format, error)))
    return NULL;
  return PyBytes_FromStringAndSize(g_bytes_get_data(picture, NULL),
                                   (Py_ssize_t)g_bytes_get_size(picture));
}

PyMethodDef solution_methods[] = {
    {"list_fields", list_fields, METH_O, NULL},
    {"position_with", position_with, METH_VARARGS, NULL},
    {"evaluate", evaluate, METH_O, NULL},
    {"describe_value", describe_value, METH_O, NULL},
    {"describe_ending", describe_ending, METH_O, NULL},
    {"list_moves", list_moves, METH_O, NULL},
    {"list_line", list_line, METH_O, NULL},
    {"count", count, METH_O, NULL},
    {"make_table", make_table, METH_VARARGS, NULL},
    {"verify", verify, METH_O, NULL},
    {"write_file", write_file, METH_VARARGS, NULL},
    {"make_picture", make_picture, METH_VARARGS, NULL},
    {0},
};

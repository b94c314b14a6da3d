/* Loading rulesets, and solving their games. */
#include "convert.h"

const Kind ruleset_kind = {"pursuit.ruleset", (GDestroyNotify)pursuit_ruleset_unref};

static PyObject *load_ruleset(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  Handle session = {.kind = &session_kind};
  const char *name, *text;
  if (!PyArg_ParseTuple(arguments, "O&yz", handle_convert, &session, &name, &text)) return NULL;
  g_autoptr(SessionLock) lock = session_lock(session.session);
  g_autoptr(PursuitRuleset) ruleset = NULL;
  PursuitContext *context = session_context(session.session);
  if (!lock || !WORK(lock, ruleset = text ? pursuit_ruleset_from_text(context, name, text, error)
                                          : pursuit_ruleset_load(context, name, error)))
    return NULL;
  PyObject *params = PyList_New(0);
  const PursuitParam *param;
  for (guint i = 0; params && (param = pursuit_ruleset_param(ruleset, i)); i++)
    params = list_add(params, Py_BuildValue("Ni", text_wrap(param->name), param->kind));
  if (!params) return NULL;
  PursuitRuleset *loaded = g_steal_pointer(&ruleset);
  return Py_BuildValue("N(NNN)NN", handle_new(lock, &ruleset_kind, loaded),
                       text_wrap(pursuit_ruleset_winner_name(loaded, 0)),
                       text_wrap(pursuit_ruleset_winner_name(loaded, 1)),
                       text_wrap(pursuit_ruleset_winner_name(loaded, PURSUIT_DRAW)), params,
                       PyBool_FromLong(pursuit_ruleset_has_board(loaded)));
}

/* The list of files may be read while the ruleset is in use. */
static PyObject *list_files(PyObject *module G_GNUC_UNUSED, PyObject *capsule) {
  Handle ruleset = {.kind = &ruleset_kind};
  PyObject *files = handle_convert(capsule, &ruleset) ? PyList_New(0) : NULL;
  const char *name;
  for (guint i = 0; files && (name = pursuit_ruleset_file(ruleset.object, i, NULL)); i++)
    if (!g_str_has_prefix(name, "<bundled>/")) files = list_add(files, PyBytes_FromString(name));
  return files;
}

static PyObject *list_bundled(PyObject *module G_GNUC_UNUSED, PyObject *unused G_GNUC_UNUSED) {
  PyObject *names = PyList_New(0);
  for (guint i = 0; names && pursuit_bundled_rulesets(i); i++)
    names = list_add(names, text_wrap(pursuit_bundled_rulesets(i)));
  return names;
}

static PyObject *is_saved(PyObject *module G_GNUC_UNUSED, PyObject *path) {
  const char *name;
  return PyArg_Parse(path, "y", &name) ? PyBool_FromLong(pursuit_file_is_saved(name)) : NULL;
}

typedef struct {
  PursuitGraph *graph;
  GPtrArray *settings;
  PursuitEvaluation value;
  gint64 least;
  GError *error;
} Question;

static void question_clear(gpointer data) {
  Question *question = data;
  g_clear_pointer(&question->settings, g_ptr_array_unref);
  g_clear_error(&question->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Question, question_clear)

static PursuitSolution *solve_question(PursuitRuleset *ruleset, Question *question,
                                       PursuitSolveFlags flags, GError **error) {
  g_autoptr(PursuitGame) game =
      pursuit_game_new(ruleset, question->graph, texts_of(question->settings), error);
  g_autoptr(PursuitSolution) solution = game ? pursuit_solve(game, flags, error) : NULL;
  g_autoptr(PursuitPosition) start = solution ? pursuit_position_new(game) : NULL;
  return start && pursuit_solution_evaluate(solution, start, NULL, &question->value, error)
             ? g_steal_pointer(&solution)
             : NULL;
}

static PyObject *solve(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  Handle ruleset = {.kind = &ruleset_kind};
  g_auto(Question) question = {0};
  int is_reachable;
  if (!PyArg_ParseTuple(arguments, "O&O&O&p", handle_convert, &ruleset, graph_convert,
                        &question.graph, texts_convert, &question.settings, &is_reachable))
    return NULL;
  g_autoptr(SessionLock) lock = session_lock(ruleset.session);
  g_autoptr(PursuitSolution) solution = NULL;
  PursuitSolveFlags flags = is_reachable ? PURSUIT_SOLVE_REACHABLE : 0;
  if (!lock || !WORK(lock, solution = solve_question(ruleset.object, &question, flags, error)))
    return NULL;
  PursuitGraph *graph = pursuit_graph_ref(pursuit_game_graph(pursuit_solution_game(solution)));
  return Py_BuildValue("NNN", handle_new(lock, &solution_kind, g_steal_pointer(&solution)),
                       graph_wrap(graph), evaluation_wrap(&question.value));
}

/* Each has its own error, and its own time. */
static void answer_all(const Handle *ruleset, GArray *questions, const PursuitLeastGoal *goal) {
  for (guint i = 0; i < questions->len; i++) {
    Question *question = &g_array_index(questions, Question, i);
    session_restart_clock(ruleset->session);
    g_autoptr(PursuitSolution) solution = NULL;
    if (goal->param)
      pursuit_least(ruleset->object, question->graph, texts_of(question->settings), goal,
                    &question->least, &question->error);
    else
      solution = solve_question(ruleset->object, question, 0, &question->error);
    if (g_error_matches(question->error, PURSUIT_ERROR, PURSUIT_ERROR_CANCELLED))
      g_array_set_size(questions, i + 1);
  }
}

static PyObject *wrap_answer(const Question *question, gboolean is_least) {
  if (question->error) return exception_for(question->error);
  if (!is_least) return evaluation_wrap(&question->value);
  if (question->least == PURSUIT_NO_LEAST) Py_RETURN_NONE;
  return PyLong_FromLongLong(question->least);
}

/* It takes many games at once, since taking the GIL back can cost more than solving one. */
static PyObject *answer(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  Handle ruleset = {.kind = &ruleset_kind};
  PyObject *games;
  PursuitLeastGoal goal;
  if (!PyArg_ParseTuple(arguments, "O&O!zzdy", handle_convert, &ruleset, &PyTuple_Type, &games,
                        &goal.param, &goal.player, &goal.at_least, &goal.proof))
    return NULL;
  if (!*goal.proof) goal.proof = NULL;
  g_autoptr(GArray) questions = g_array_new(FALSE, TRUE, sizeof(Question));
  g_array_set_clear_func(g_array_set_size(questions, PyTuple_GET_SIZE(games)), question_clear);
  for (guint i = 0; i < questions->len; i++) {
    Question *question = &g_array_index(questions, Question, i);
    if (!PyArg_ParseTuple(PyTuple_GET_ITEM(games, i), "O&O&", graph_convert, &question->graph,
                          texts_convert, &question->settings))
      return NULL;
  }
  g_autoptr(SessionLock) lock = session_lock(ruleset.session);
  if (!lock || !WORK(lock, answer_all(&ruleset, questions, &goal))) return NULL;
  PyObject *answers = PyList_New(0);
  for (guint i = 0; answers && i < questions->len; i++)
    answers =
        list_add(answers, wrap_answer(&g_array_index(questions, Question, i), goal.param != NULL));
  return answers;
}

PyMethodDef ruleset_methods[] = {
    {"load_ruleset", load_ruleset, METH_VARARGS, NULL},
    {"list_files", list_files, METH_O, NULL},
    {"list_bundled", list_bundled, METH_NOARGS, NULL},
    {"is_saved", is_saved, METH_O, NULL},
    {"solve", solve, METH_VARARGS, NULL},
    {"answer", answer, METH_VARARGS, NULL},
    {0},
};

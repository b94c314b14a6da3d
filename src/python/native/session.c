#include "session.h"

#define POLL_MICROSECONDS 50000
#define MOST_WAITING_LINES 10000

/* Only a thread with the GIL may change these members, but for the last three. */
struct Session {
  guint references;
  PursuitContext *context;
  double timeout;
  GSList *dropped; /* of Handles */

  PyThread_type_lock lock;
  unsigned long holder;   /* of the lock, or 0 */
  guint forks;            /* when it was locked */
  PyThreadState *working; /* the holder's, while it is without the GIL */
  GError *error;

  gint64 next_poll;   /* for the main thread */
  gint is_stopped;    /* for good */
  GAsyncQueue *lines; /* that rulesets have printed */
};

const Kind session_kind = {"pursuit.session", NULL};

static unsigned long main_thread;
static guint forks; /* that led to this process */
static PyObject *error_types[PURSUIT_ERROR_CANCELLED + 1];

static void session_unref(Session *session) {
  if (--session->references) return;
  pursuit_context_unref(session->context);
  PyThread_free_lock(session->lock);
  g_async_queue_unref(session->lines);
  g_free(session);
}

static void handle_free(gpointer data) {
  Handle *handle = data;
  if (handle->kind->free) handle->kind->free(handle->object);
  session_unref(handle->session);
  g_free(handle);
}

/* Only the holder works without the GIL, so with the GIL and no holder it is safe to free. */
static void drop(Handle *handle) {
  if (handle->session->holder)
    handle->session->dropped = g_slist_prepend(handle->session->dropped, handle);
  else
    handle_free(handle);
}

static void drop_capsule(PyObject *capsule) {
  drop(PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule)));
}

PyObject *handle_new(Session *session, const Kind *kind, gpointer object) {
  session->references++;
  Handle *handle = g_memdup2(&(Handle){kind, object, session}, sizeof *handle);
  PyObject *capsule = PyCapsule_New(handle, kind->name, drop_capsule);
  if (!capsule) drop(handle);
  return capsule;
}

int handle_convert(PyObject *capsule, void *data) {
  Handle *handle = data;
  const Handle *held = PyCapsule_GetPointer(capsule, handle->kind->name);
  if (held) *handle = *held;
  return held != NULL;
}

PursuitContext *session_context(const Session *session) {
  return session->context;
}

PyObject *exception_for(const GError *error) {
  g_autofree char *message = g_utf8_make_valid(error->message, -1);
  return PyObject_CallFunction(error_types[error->domain == PURSUIT_ERROR ? error->code : 0], "s",
                               message);
}

PyObject *raise_error(const GError *error) {
  g_autoptr(PyObject) exception = exception_for(error);
  if (exception) PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
  return NULL;
}

SessionLock *session_lock(Session *session) {
  if (session->holder && session->forks != forks) {
    PyErr_SetString(error_types[PURSUIT_ERROR_USAGE], "this was in use when the process forked");
    return NULL;
  }
  if (session->holder == PyThread_get_thread_ident()) {
    PyErr_SetString(error_types[PURSUIT_ERROR_USAGE],
                    "this ruleset is in the middle of a call, which a handler has interrupted");
    return NULL;
  }
  for (gboolean has_lock = PyThread_acquire_lock(session->lock, NOWAIT_LOCK); !has_lock;) {
    if (PyErr_CheckSignals() < 0) return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    has_lock =
        PyThread_acquire_lock_timed(session->lock, POLL_MICROSECONDS, FALSE) == PY_LOCK_ACQUIRED;
    PyEval_RestoreThread(thread);
  }
  session->references++;
  session->holder = PyThread_get_thread_ident();
  session->forks = forks;
  pursuit_context_set_cancelled(session->context, FALSE);
  session_restart_clock(session);
  return session;
}

void session_restart_clock(SessionLock *lock) {
  pursuit_context_set_timeout(lock->context, lock->timeout);
}

/* It stops at an exception, which may be that of Ctrl-C. */
static void print_lines(Session *session) {
  for (char *line; !PyErr_Occurred() && (line = g_async_queue_try_pop(session->lines));
       g_free(line)) {
    g_autoptr(PyObject) stream = Py_XNewRef(PySys_GetObject("stderr"));
    g_autoptr(PyObject) text = PyUnicode_FromFormat("%s\n", line);
    if (text && stream && stream != Py_None) PyFile_WriteObject(text, stream, Py_PRINT_RAW);
  }
}

void session_unlock(SessionLock *lock) {
  g_slist_free_full(g_steal_pointer(&lock->dropped), handle_free);
  lock->holder = 0;
  PyThread_release_lock(lock->lock);
  session_unref(lock);
}

GError **session_begin_work(SessionLock *lock) {
  lock->next_poll = g_get_monotonic_time() + POLL_MICROSECONDS;
  lock->working = PyEval_SaveThread();
  return &lock->error;
}

gboolean session_end_work(SessionLock *lock) {
  PyEval_RestoreThread(lock->working);
  lock->working = NULL;
  print_lines(lock);
  g_autoptr(GError) error = g_steal_pointer(&lock->error);
  if (error && !PyErr_Occurred()) raise_error(error);
  return !PyErr_Occurred();
}

/* Python runs the handlers of signals on its main thread alone. No other may take the GIL here: at
 * the interpreter's exit, that would end the thread in the middle of the library. */
static gboolean poll_signals(gpointer data) {
  Session *session = data;
  if (g_atomic_int_get(&session->is_stopped)) return TRUE;
  if (PyThread_get_thread_ident() != main_thread || !session->working ||
      g_get_monotonic_time() < session->next_poll)
    return FALSE;
  PyEval_RestoreThread(session->working);
  print_lines(session);
  gboolean has_raised = PyErr_Occurred() || PyErr_CheckSignals() < 0;
  session_begin_work(session);
  return has_raised;
}

static void keep_line(const char *line, gpointer data) {
  GAsyncQueue *lines = ((Session *)data)->lines;
  gint waiting = g_async_queue_length(lines);
  if (waiting <= MOST_WAITING_LINES)
    g_async_queue_push(lines,
                       g_strdup(waiting < MOST_WAITING_LINES ? line : "(more lines are left out)"));
}

static PyObject *new_session(PyObject *module G_GNUC_UNUSED, PyObject *arguments) {
  guint threads, seed, sharers;
  unsigned long long memory;
  int solver, symmetry;
  double timeout;
  if (!PyArg_ParseTuple(arguments, "IKdiiII", &threads, &memory, &timeout, &solver, &symmetry,
                        &seed, &sharers))
    return NULL;
  PyThread_type_lock lock = PyThread_allocate_lock();
  if (!lock) return PyErr_NoMemory();
  PursuitContext *context = pursuit_context_new();
  Session *session = g_new(Session, 1);
  *session = (Session){.context = context,
                       .timeout = timeout,
                       .lock = lock,
                       .lines = g_async_queue_new_full(g_free)};
  if (threads) pursuit_context_set_threads(context, threads);
  if (memory) pursuit_context_set_memory(context, memory);
  if (sharers > 1) {
    pursuit_context_set_threads(context, 1);
    pursuit_context_set_memory(context, pursuit_context_memory(context) / sharers);
  }
  pursuit_context_set_solver(context, solver);
  pursuit_context_set_symmetry(context, symmetry);
  pursuit_context_set_seed(context, seed);
  pursuit_context_set_print(context, keep_line, session);
  pursuit_context_set_poll(context, poll_signals, session);
  return handle_new(session, &session_kind, NULL);
}

static PyObject *count_threads(PyObject *module G_GNUC_UNUSED, PyObject *capsule) {
  Handle handle = {.kind = &session_kind};
  if (!handle_convert(capsule, &handle)) return NULL;
  return PyLong_FromLong(pursuit_context_threads(handle.session->context));
}

static PyObject *stop(PyObject *module G_GNUC_UNUSED, PyObject *capsule) {
  Handle handle = {.kind = &session_kind};
  if (!handle_convert(capsule, &handle)) return NULL;
  g_atomic_int_set(&handle.session->is_stopped, TRUE);
  Py_RETURN_NONE;
}

static PyObject *note_fork(PyObject *module G_GNUC_UNUSED, PyObject *unused G_GNUC_UNUSED) {
  main_thread = PyThread_get_thread_ident();
  forks++;
  Py_RETURN_NONE;
}

PyMethodDef session_methods[] = {
    {"note_fork", note_fork, METH_NOARGS, NULL},
    {"new_session", new_session, METH_VARARGS, NULL},
    {"count_threads", count_threads, METH_O, NULL},
    {"stop", stop, METH_O, NULL},
    {0},
};

gboolean sessions_init(PyObject *module) {
  static const char *const types[][2] = {
      {"pursuit.Error", "Any failure of the engine. Its text is the engine's message."},
      {"pursuit.InputError", "A bad graph, ruleset or file."},
      {"pursuit.UsageError", "A bad request, such as an unknown parameter."},
      {"pursuit.LimitError", "Over the memory, the time or a stated size."},
      {"pursuit.CheckError", "A solution failed verification."}};
  for (guint i = 0; i < G_N_ELEMENTS(types); i++) {
    error_types[i] =
        PyErr_NewExceptionWithDoc(types[i][0], types[i][1], i ? error_types[0] : NULL, NULL);
    if (PyModule_AddObjectRef(module, strchr(types[i][0], '.') + 1, error_types[i]) < 0)
      return FALSE;
  }
  error_types[PURSUIT_ERROR_CANCELLED] = error_types[0];
  g_autoptr(PyObject) threading = PyImport_ImportModule("threading");
  g_autoptr(PyObject) thread =
      threading ? PyObject_CallMethod(threading, "main_thread", NULL) : NULL;
  g_autoptr(PyObject) ident = thread ? PyObject_GetAttrString(thread, "ident") : NULL;
  if (ident) main_thread = PyLong_AsUnsignedLong(ident);
  return !PyErr_Occurred();
}

/* A session is a context and all that is made under it. The library lets one thread at a time use
 * that, whatever Python's threads and its collector do:
 *
 * - Each call holds the session's lock, and lets the GIL go while the library works.
 * - Each object is a capsule, which keeps the session alive. One that is dropped while the session
 *   is in use is freed when that use ends. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <pursuit/pursuit.h>

/* For g_autoptr(PyObject). */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PyObject, Py_DecRef)

typedef struct Session Session;

typedef struct {
  const char *name; /* of its capsules */
  GDestroyNotify free;
} Kind;

extern const Kind session_kind, reader_kind, ruleset_kind, solution_kind, position_kind;

/* What a capsule holds. For a converter of PyArg_ParseTuple(), set `kind` beforehand. */
typedef struct {
  const Kind *kind;
  gpointer object;
  Session *session;
} Handle;

int handle_convert(PyObject *capsule, void *data);
/* Takes over the object, even if it fails. */
PyObject *handle_new(Session *session, const Kind *kind, gpointer object);

PursuitContext *session_context(const Session *session);

/* Waits for the lock. NULL with an exception if a signal's handler raises one meanwhile. The result
 * is for g_autoptr, which unlocks. */
typedef struct Session SessionLock;
SessionLock *session_lock(Session *session);
void session_unlock(SessionLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SessionLock, session_unlock)

/* Gives the holder all of the timeout again. It needs no GIL. */
void session_restart_clock(SessionLock *lock);

GError **session_begin_work(SessionLock *lock);
gboolean session_end_work(SessionLock *lock);

/* Evaluates `work` without the GIL, with `error` to pass to the library. Whether it went well, and
 * otherwise an exception is set. */
#define WORK(lock, work)                                                                           \
  __extension__({                                                                                  \
    GError **error G_GNUC_UNUSED = session_begin_work(lock);                                       \
    (void)(work);                                                                                  \
    session_end_work(lock);                                                                        \
  })

gboolean sessions_init(PyObject *module);
/* The instance of pursuit.Error that stands for it. */
PyObject *exception_for(const GError *error);
/* Raises that, and returns NULL. */
PyObject *raise_error(const GError *error);

extern PyMethodDef session_methods[];

/* Values on their way between Python and the library. */
#pragma once

#include "session.h"

/* Converters for PyArg_ParseTuple(). What they store is borrowed from the argument. */

/* From a capsule, or None for NULL, to a PursuitGraph *. */
int graph_convert(PyObject *object, void *data);
/* From a tuple of str and None to a GPtrArray * that ends with NULL, which the caller frees. None
 * gives NULL. */
int texts_convert(PyObject *tuple, void *data);

static inline const char *const *texts_of(const GPtrArray *texts) {
  return texts ? (const char *const *)texts->pdata : NULL;
}

/* Takes over the reference. A graph belongs to no session. */
PyObject *graph_wrap(PursuitGraph *graph);

/* None for NULL. The second frees the text. */
PyObject *text_wrap(const char *text);
PyObject *text_take(char *text);

PyObject *evaluation_wrap(const PursuitEvaluation *value);

/* Takes over both references, of which `item` may be NULL with an exception, and `list` NULL.
 * Returns the list with the item added, or NULL. */
PyObject *list_add(PyObject *list, PyObject *item);

extern PyMethodDef graph_methods[], ruleset_methods[], solution_methods[];

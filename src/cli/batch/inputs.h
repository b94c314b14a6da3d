/* The graphs of all the GRAPH arguments, one after another. */
#pragma once

#include "options.h"

/* It copies what it needs, since a thread that is blocked on it may outlive the run. */
typedef struct Inputs Inputs;

Inputs *inputs_new(const Options *options);
void inputs_free(Inputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inputs, inputs_free)

/* NULL at the end, without an error. */
PursuitGraph *inputs_next(Inputs *inputs, GError **error);

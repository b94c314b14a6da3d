/* The graphs of all the GRAPH arguments, one after another. */
#pragma once

#include "options.h"

/* It keeps its own copy of the options, because a thread that is waiting for input may outlive the
 * run. */
typedef struct Inputs Inputs;

Inputs *inputs_new(const CommandLine *options);
void inputs_free(Inputs *inputs);

/* As pursuit_reader_may_wait(). */
gboolean inputs_may_wait(const Inputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inputs, inputs_free)

/* NULL at the end, without an error. */
PursuitGraph *inputs_next(Inputs *inputs, GError **error);

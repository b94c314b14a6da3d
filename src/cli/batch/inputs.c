#include "batch/inputs.h"

struct Inputs {
  CommandLine options; /* only what says where and how to read */
  PursuitContext *context;
  guint opened;
  PursuitReader *reader;
};

Inputs *inputs_new(const CommandLine *options) {
  Inputs *inputs = g_new0(Inputs, 1);
  inputs->options.graphs = g_strdupv(options->graphs[0] ? options->graphs : (char *[]){"-", NULL});
  inputs->options.input = input_options_copy(&options->input);
  inputs->context = options_new_context(options);
  return inputs;
}

void inputs_free(Inputs *inputs) {
  g_clear_pointer(&inputs->reader, pursuit_reader_free);
  options_release(&inputs->options);
  pursuit_context_unref(inputs->context);
  g_free(inputs);
}

gboolean inputs_may_wait(const Inputs *inputs) {
  return inputs->reader && pursuit_reader_may_wait(inputs->reader);
}

PursuitGraph *inputs_next(Inputs *inputs, GError **error) {
  for (;;) {
    if (inputs->reader) {
      PursuitGraph *graph = pursuit_reader_next(inputs->reader, error);
      if (graph || *error) return graph;
      g_clear_pointer(&inputs->reader, pursuit_reader_free);
    }
    const char *source = inputs->options.graphs[inputs->opened];
    if (!source) return NULL;
    inputs->opened++;
    inputs->reader = options_open_graph(&inputs->options.input, inputs->context, source, error);
    if (!inputs->reader) return NULL;
  }
}

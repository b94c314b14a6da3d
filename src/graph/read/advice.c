#include "graph/read/advice.h"

static const char **option_set_by(ReadOptions *options, const char *remedy) {
  if (g_ascii_isdigit(*remedy)) return &options->columns;
  return strchr(remedy, ',') || !remedy[1] ? &options->header : &options->format;
}

static void add_offer(GString *advice, ReadOptions given, ReadOptions tried, Trial trial) {
  g_autoptr(GString) text = g_string_new(NULL);
  if (tried.format != given.format)
    g_string_append_printf(text, " --input-format %s", tried.format);
  if (tried.header != given.header) g_string_append_printf(text, " --header %s", tried.header);
  if (tried.columns != given.columns) g_string_append_printf(text, " --columns %s", tried.columns);
  if (tried.directed != given.directed) g_string_append(text, " --directed");
  g_string_append_printf(advice, "%s%s (%s%u %s, %u %s)", advice->len ? " or" : "; try", text->str,
                         trial.graphs > 1 ? "several graphs; the first has " : "", trial.vertices,
                         trial.vertices == 1 ? "vertex" : "vertices", trial.edges,
                         trial.edges == 1 ? "edge" : "edges");
}

/* A remedy may only uncover the next fault, whose remedies are then tried along with it. */
static void try_remedies(const Input *input, const char *remedies, ReadOptions base,
                         GString *advice) {
  g_auto(GStrv) words = g_strsplit(remedies, " ", 0);
  for (char **word = words; *word && **word; word++) {
    ReadOptions tried = base, given = input->options;
    gboolean directs = g_str_equal(*word, "directed");
    if (directs ? base.directed : *option_set_by(&base, *word) != *option_set_by(&given, *word))
      continue;
    tried.directed |= directs;
    if (!directs) *option_set_by(&tried, *word) = *word;
    Trial trial = reader_try(input, tried);
    if (trial.graphs) add_offer(advice, given, tried, trial);
    if (trial.remedies) try_remedies(input, trial.remedies, tried, advice);
  }
}

void add_advice(Input *input) {
  Source *source = &input->source;
  if (!input->remedies || source->has_dropped) return;
  /* A pipe may never end, so only what has come through it is tried. */
  source->may_drop = FALSE;
  if (source->file || source->descriptor < 0) source_load_all(source);
  g_autoptr(GString) advice = g_string_new(NULL);
  if (!source->trouble) try_remedies(input, input->remedies, input->options, advice);
  if (strchr(advice->str, '_'))
    g_string_append(advice, ", where a parameter's name may replace a _");
  g_autofree char *cause = input->error->message;
  input->error->message = g_strconcat(cause, advice->str, NULL);
}

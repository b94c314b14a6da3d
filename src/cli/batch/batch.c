#include "batch/batch.h"

#include <unistd.h>

#include "batch/filter.h"
#include "batch/prove.h"
#include "batch/stream.h"
#include "console.h"
#include "game/outside.h"

/* A run moves to worker threads once it has answered this many graphs and lasted this long. Until
 * then each graph gets all the threads and memory, and each answer is flushed at once. */
#define STREAM_MICROSECONDS 5000
#define STREAM_GRAPHS 2

static gboolean expect_last_graph(Inputs *inputs, const char *option, GError **error) {
  g_autoptr(PursuitGraph) next = inputs_next(inputs, error);
  if (!next) return !*error;
  return refuse(error, PURSUIT_ERROR_USAGE, "%s takes one graph, and the input has more", option);
}

static void name_graph(const PursuitGraph *graph) {
  g_autofree char *source = pursuit_graph_source(graph);
  console_set_overdue_subject(source);
}

static gboolean answer_inputs(Batch *batch, GError **error) {
  const CommandLine *options = batch->request->options;
  g_autoptr(Inputs) inputs = inputs_new(options);
  gint64 began = g_get_monotonic_time();
  for (gboolean streaming = FALSE;;) {
    if (options->timeout > 0)
      console_set_overdue_subject(batch->answered || !options->graphs[0] ? "" : options->graphs[0]);
    console_begin_task("reading the graph");
    g_autoptr(PursuitGraph) graph = inputs_next(inputs, error);
    if (!graph) return !*error;
    if (batch->answered && options->picture)
      return refuse(error, PURSUIT_ERROR_USAGE, "--draw takes one graph, and drew only the first");
    if ((options->proof || options->save) &&
        !expect_last_graph(inputs, options->proof ? "--proof" : "--save", error))
      return FALSE;
    if (!batch->answered) console_begin_work();
    if (options->timeout > 0) name_graph(graph);
    if (!answer_graph(batch->query, graph, batch->answered + 1, batch->results, error))
      return FALSE;
    console_count_graphs(++batch->answered);
    if (streaming && !inputs_may_wait(inputs)) continue;
    results_emit(batch->results);
    console_flush();
    if (streaming) continue;
    streaming =
        batch->answered >= STREAM_GRAPHS && g_get_monotonic_time() - began > STREAM_MICROSECONDS;
    if (!streaming) continue;
    console_keep_flushing();
    /* A worker has only a share of the memory, so it would misjudge what fits. */
    if (pursuit_context_threads(batch->context) == 1 || options->estimate || options->peers)
      continue;
    console_set_overdue_subject("");
    console_begin_task("solving");
    return stream_answer(batch, g_steal_pointer(&inputs), error);
  }
}

static gboolean answer_board(Batch *batch, GError **error) {
  const CommandLine *options = batch->request->options;
  gboolean is_built = ruleset_builds_board(batch->ruleset);
  if (options->graphs[0])
    return refuse(error, PURSUIT_ERROR_USAGE, "%s has its own %s, and takes no graph",
                  is_built ? pursuit_ruleset_title(batch->ruleset) : options->ruleset,
                  is_built ? "board" : "saved graph");
  console_begin_work();
  console_set_overdue_subject(pursuit_ruleset_title(batch->ruleset));
  if (!answer_graph(batch->query, NULL, ++batch->answered, batch->results, error)) return FALSE;
  results_emit(batch->results);
  return TRUE;
}

gboolean batch_run(const CommandLine *options, GError **error) {
  if (options->timeout > 0) console_set_deadline(options->timeout);
  g_autoptr(PursuitContext) context = options_new_context(options);
  g_autofree char *checkpoint = checkpoint_path(options);
  pursuit_context_set_checkpoint(context, checkpoint);
  console_begin_task("loading the rules");
  g_autoptr(PursuitRuleset) ruleset = options_load_ruleset(options, context, error);
  Request request;
  if (!ruleset || !request_init(&request, options, ruleset, error)) return FALSE;
  request.context = context;
  request.columns = &(CsvColumns){0};
  g_autoptr(GArray) filters = filters_parse(&request, ruleset, error);
  if (!filters) return FALSE;
  gboolean on_board = pursuit_ruleset_has_board(ruleset);
  if (!on_board && options->peers &&
      (!options->graphs[0] || g_strv_contains((const char *const *)options->graphs, "-")))
    return refuse(
        error, PURSUIT_ERROR_USAGE,
        "each rank reads the graph for itself, so it cannot come from standard input; name a file");
  if (!on_board && !options->graphs[0] && isatty(STDIN_FILENO))
    return refuse(error, PURSUIT_ERROR_USAGE,
                  "name a graph, such as a file or petersen, or - to type one; see engine --help");

  g_autoptr(Query) query = query_new(&request, filters, context, ruleset);
  g_auto(Results) results;
  results_init(&results, options->format == FORMAT_CSV ? console_write_csv : console_write);
  Batch batch = {&request, filters, context, ruleset, query, &results, 0};
  if (!(on_board ? answer_board(&batch, error) : answer_inputs(&batch, error))) return FALSE;
  console_end_work();
  if (!results_finish(&results, &request, error)) return FALSE;
  if (options->format == FORMAT_TEXT && !options_batch_only(options) && isatty(STDOUT_FILENO))
    console_note("Add -i to see why, try other positions, or play the game.");
  return TRUE;
}

/* The graph, its builder, and the sources that a reader opens. */
#include "../support/command.h"
#include "describe.h"

#include "graph/builder.h"
#include "graph/read/reader.h"

#include <unistd.h>

static void assert_graph(const PursuitGraph *graph, const char *expected) {
  g_autofree char *found = describe_graph(graph);
  assert_string_equal(found, expected);
}

static void vertices_are_in_label_order(void **state G_GNUC_UNUSED) {
  static const char *const ordered[] = {
      "-9223372036854775808", "-1", "0", "9", "10", "20000001", "9223372036854775807", "-0", "07",
      "9223372036854775808",  "B",  "a", "é"};
  g_autoptr(GraphBuilder) builder = graph_builder_new(FALSE);
  for (size_t i = G_N_ELEMENTS(ordered); i-- > 0;)
    graph_builder_vertex(builder, (Label){.name = ordered[i]});
  graph_builder_vertex(builder, (Label){.number = -1});
  g_autoptr(PursuitGraph) graph = graph_builder_finish(builder, NULL);
  assert_int_equal(graph->n, G_N_ELEMENTS(ordered));
  for (Vertex v = 0; v < graph->n; v++) {
    g_autofree char *label = pursuit_graph_label(graph, v);
    assert_string_equal(label, ordered[v]);
    assert_int_equal(pursuit_graph_find(graph, label, NULL), v);
  }
}

static void a_missing_vertex_lists_real_ones(void **state G_GNUC_UNUSED) {
  static const char *const cases[][2] = {{"1 2\n2 3\n", "1 to 3"},
                                         {"hall loft\nloft roof", "hall, loft, roof"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PursuitGraph) graph = graph_of_text(cases[i][0]);
    g_autoptr(GError) error = NULL;
    assert_int_equal(pursuit_graph_find(graph, "0", &error), PURSUIT_NO_VERTEX);
    assert_contains(error->message, cases[i][1]);
  }
}

static void lists_match_a_matrix(void **state G_GNUC_UNUSED) {
  enum { N = 20 };
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 100; round++) {
    gboolean directed = round % 2, matrix[N][N] = {0};
    guint64 edges = 0;
    g_autoptr(GraphBuilder) builder = graph_builder_new(directed);
    graph_builder_add_range(builder, 0, N);
    for (int i = 0; i < 3 * round; i++) {
      Vertex u = g_rand_int_range(random, 0, N), v = g_rand_int_range(random, 0, N);
      graph_builder_add_edge(builder, u, v);
      edges += !matrix[u][v];
      matrix[u][v] = TRUE;
      matrix[v][u] |= !directed;
    }
    g_autoptr(PursuitGraph) graph = graph_builder_finish(builder, NULL);
    assert_int_equal(pursuit_graph_edge_count(graph), edges);
    guint32 out = 0, into = 0;
    for (Vertex v = 0; v < N; v++) {
      for (Vertex w = 0; w < N; w++) {
        if (matrix[v][w]) assert_int_equal(graph->out.next[out++], w);
        if (matrix[w][v]) assert_int_equal(graph->into.next[into++], w);
      }
      assert_int_equal(graph->out.first[v + 1], out);
      assert_int_equal(graph->into.first[v + 1], into);
    }
  }
}

static void distances_follow_direction(void **state G_GNUC_UNUSED) {
  g_autoptr(PursuitGraph) graph = graph_of_text("digraph { 0 -> 1 -> 2 -> 0; 2 -> 3 }");
  guint32 distances[4], queue[4], from[] = {0, 1, 2, 3}, to[] = {0, 2, 1, GRAPH_UNREACHABLE};
  graph_distances(graph, &graph->out, 0, distances, queue);
  assert_memory_equal(distances, from, sizeof from);
  graph_distances(graph, &graph->into, 0, distances, queue);
  assert_memory_equal(distances, to, sizeof to);
}

static void edits_keep_labels(void **state G_GNUC_UNUSED) {
  PursuitGraph *original = graph_of_text("a b door\nb c hatch\nb a gate\nc b rope\na b door\n");
  g_autoptr(PursuitGraph) joined = pursuit_graph_with_edge(original, 2, 0, TRUE, NULL);
  assert_graph(original, "a-b=door+gate b-c=hatch+rope");
  pursuit_graph_unref(original);
  g_autoptr(PursuitGraph) cut = pursuit_graph_with_edge(joined, 1, 0, FALSE, NULL);
  assert_graph(cut, "a-c b-c=hatch+rope");
  guint32 count;
  assert_string_equal(*graph_edge_labels(cut, 2, 1, &count), "hatch");
  assert_null(graph_edge_labels(cut, 0, 2, &count));
}

static void a_map_keeps_its_outer_walls(void **state G_GNUC_UNUSED) {
  g_autoptr(PursuitGraph) map = graph_of_text("####\n#..#\n####\n"), path = graph_named("path:3");
  int rows, columns;
  assert_true(pursuit_graph_extent(map, &rows, &columns));
  assert_int_equal(rows, 3);
  assert_int_equal(columns, 4);
  assert_false(pursuit_graph_extent(path, &rows, &columns));
}

static void ranges_name_each_graph(void **state G_GNUC_UNUSED) {
  static const char *const cases[][2] = {
      {"petersen:3..4,2..3", "petersen:3,2 petersen:4,2 petersen:4,3 "},
      {"random:5,6,9..10", "random:5,6,9 random:5,6,10 "},
      {"grid:2x2..3", "grid:2x2 grid:2x3 "},
      {"plane:2..6", "plane:2 plane:3 plane:5 "}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PursuitReader) reader = pursuit_reader_open(cases[i][0], NULL, 0, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (PursuitGraph *graph; (graph = pursuit_reader_next(reader, NULL));
         pursuit_graph_unref(graph)) {
      g_autoptr(PursuitGraph) alone = graph_named(graph->source);
      g_autofree char *expected = describe_graph(alone);
      assert_graph(graph, expected);
      g_string_append_printf(names, "%s ", graph->source);
    }
    assert_string_equal(names->str, cases[i][1]);
  }
}

static void a_cell_holds_one_vertex(void **state G_GNUC_UNUSED) {
  g_autoptr(GraphBuilder) builder = graph_builder_new(FALSE);
  graph_builder_set_coords(builder, 0, 1, 2);
  graph_builder_set_coords(builder, 1, 1, 2);
  g_autoptr(GError) error = NULL;
  assert_null(graph_builder_finish(builder, &error));
  assert_contains(error->message, "row 1, column 2");

  g_autoptr(PursuitGraph) grid = graph_named("grid:2x3");
  assert_int_equal(graph_cell(grid, 1, 2), 5);
}

static void sources_are_files_literals_or_names(void **state G_GNUC_UNUSED) {
  const char *path = scratch_file("two cases.txt", "2\n2 1\n0 1\n1 0\n");
  const char *const cases[][2] = {{path, "0-1 | 0"},
                                  {"graph = [[1],[0]]", "0-1"},
                                  {"graph { a }", "a"},
                                  {"0 1\n1 2", "0-1 1-2"},
                                  {"Path:2", "0-1"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *found = describe_reader(pursuit_reader_open(cases[i][0], NULL, 0, NULL));
    assert_string_equal(found, cases[i][1]);
  }
  g_autoptr(PursuitGraph) graph = graph_named(path);
  g_autofree char *source = pursuit_graph_source(graph);
  assert_contains(source, "two cases.txt:2");
  assert_string_equal(pursuit_graph_reading(graph), "the judge format");

  g_autoptr(GError) folder = NULL, format = NULL;
  assert_null(pursuit_reader_open("tests", NULL, 0, &folder));
  assert_contains(folder->message, "tests: Is a directory");
  assert_null(pursuit_reader_open(path, "nonsense", 0, &format));
  assert_int_equal(format->code, PURSUIT_ERROR_USAGE);
}

static void empty_and_foreign_text_is_refused(void **state G_GNUC_UNUSED) {
  const char *format = NULL;
  guint index = 0;
  do {
    const Reading readings[] = {{"", "error 1: in:1: *", format},
                                {"\n \n", "error 1: in:*", format},
                                {"\xff\xfe"
                                 "0",
                                 "error 1: in:1: *not UTF-8*", format}};
    CHECK_READINGS(readings);
  } while ((format = pursuit_input_formats(index++, NULL)));
  check_readings(&(Reading){.text = "a b\nb caf\xe9\n", .expected = "error 1: in:2: *not UTF-8*"},
                 1);
  g_autofree char *binary = describe_reader(pursuit_reader_open("/dev/zero", NULL, 0, NULL));
  assert_contains(binary, "not UTF-8");
}

/* The writer stays open, so a reader that looked past the line would wait for ever. */
static void streams_yield_each_line_as_it_arrives(void **state G_GNUC_UNUSED) {
  static const char *const lines[] = {"A_\n", "[[1],[0]]\r", "{\"edges\": [[0,1]]}\n",
                                      "graph = [[1],[0]]\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", ends[0]);
    g_autoptr(PursuitReader) reader = pursuit_reader_open(path, NULL, 0, NULL);
    for (int count = 0; count < 3; count++) {
      assert_int_equal(write(ends[1], lines[i], strlen(lines[i])), strlen(lines[i]));
      g_autoptr(PursuitGraph) graph = pursuit_reader_next(reader, NULL);
      assert_graph(graph, "0-1");
    }
    close(ends[0]);
    close(ends[1]);
  }
}

/* The odd lengths put a CRLF, an accent and a JSON value across the reader's chunks. */
static void long_streams_keep_their_line_numbers(void **state G_GNUC_UNUSED) {
  static const char *const lines[] = {"DQc\r\n", "{\"edges\": [[\"ééé\",\"b\"]]}\r\n"};
  enum { COUNT = 70000 };
  for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int line = 0; line < COUNT; line++) g_string_append(text, lines[i]);
    g_string_append(text, "!\n");
    g_autoptr(PursuitReader) reader = reader_open_text("in", text->str, text->len, NULL, 0, NULL);
    g_autoptr(GError) error = NULL;
    guint64 count = 0;
    for (PursuitGraph *graph; (graph = pursuit_reader_next(reader, &error));
         pursuit_graph_unref(graph))
      assert_int_equal(graph->line, ++count);
    assert_int_equal(count, COUNT);
    assert_contains(error->message, "in:70001: ");
  }
}

static void assert_stopped(PursuitReader *reader, PursuitContext *context, const char *expected) {
  pursuit_reader_set_context(reader, context);
  g_autofree char *found = describe_reader(reader);
  if (!g_pattern_match_simple(expected, found)) fail_msg("%.200s is not %s", found, expected);
}

/* Each text is below the memory limit, and its graph is above it. */
static void readers_honour_their_context(void **state G_GNUC_UNUSED) {
  static const char *const parts[][3] = {{"", "0 1\n", ""},
                                         {"", "a b\n", ""},
                                         {"{\"edges\": [", "[0,1],", "[0,1]]}"},
                                         {"graph {", "a--b ", "}"},
                                         {"p edge 20000000 0\n", "", ""}};
  g_autoptr(PursuitContext) small = pursuit_context_new(), cancelled = pursuit_context_new();
  pursuit_context_set_memory(small, 3 << 20);
  pursuit_context_set_cancelled(cancelled, TRUE);
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
    g_autoptr(GString) text = g_string_new(parts[i][0]);
    for (int count = 0; count < 200000; count++) g_string_append(text, parts[i][1]);
    g_string_append(text, parts[i][2]);
    assert_stopped(reader_open_text("in", text->str, text->len, NULL, 0, NULL), small,
                   "error 3: in:*over the limit of 3 MiB*");
    assert_stopped(reader_open_text("in", text->str, text->len, NULL, 0, NULL), cancelled,
                   "error 5: *");
  }
  assert_stopped(pursuit_reader_open("complete:10000", NULL, 0, NULL), small, "error 3: *3 MiB*");
  g_autoptr(PursuitContext) hurried = pursuit_context_new();
  pursuit_context_set_timeout(hurried, 0.01);
  assert_stopped(pursuit_reader_open("complete:6000", NULL, 0, NULL), hurried,
                 "error 3: *time limit*");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(vertices_are_in_label_order),
      cmocka_unit_test(a_missing_vertex_lists_real_ones),
      cmocka_unit_test(lists_match_a_matrix),
      cmocka_unit_test(distances_follow_direction),
      cmocka_unit_test(edits_keep_labels),
      cmocka_unit_test(a_map_keeps_its_outer_walls),
      cmocka_unit_test(ranges_name_each_graph),
      cmocka_unit_test(a_cell_holds_one_vertex),
      cmocka_unit_test(sources_are_files_literals_or_names),
      cmocka_unit_test(empty_and_foreign_text_is_refused),
      cmocka_unit_test(streams_yield_each_line_as_it_arrives),
      cmocka_unit_test(readers_honour_their_context),
      cmocka_unit_test(long_streams_keep_their_line_numbers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

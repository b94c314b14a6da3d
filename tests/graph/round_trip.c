/* Seeded random graphs, written in each format and saved as people save files, read back alike. */
#include "describe.h"

#include "graph/builder.h"

/* The vertices are 1 .. n where a format counts from 1, and otherwise 0 .. n - 1. */
typedef struct {
  const char *head;   /* printed with n and m */
  const char *vertex; /* printed with its label; NULL if the head implies them */
  const char *middle;
  const char *edge; /* printed with two labels */
  const char *separator, *tail;
  guint first;
  gboolean drops_isolated;
} Template;

static const Template templates[] = {
    {"%u %u\n", NULL, "", "%u %u\n", "", "", 0, FALSE},
    {"1\n%u %u\n", NULL, "", "%u\t%u\n", "", "", 0, FALSE},
    {"source,target\n", NULL, "", "%u,%u\n", "", "", 0, TRUE},
    {"Roads\n\n\"From\";\"To\"\n", NULL, "", "\"%u\";\"%u\"\n", "", "", 1, TRUE},
    {"p edge %u %u\nc note\n", NULL, "", "e %u %u\n", "", "", 1, FALSE},
    {"p tw %u %u\n", NULL, "", "%u %u\n", "", "", 1, FALSE},
    {"{\"n\": %u, \"edges\": [\n", NULL, "", "[%u, %u]", ",\n", "]}\n", 0, FALSE},
    {"{\"nodes\": [", "{\"id\": %u}", "],\n\"links\": [", "{\"source\": %u, \"target\": %u}", ",\n",
     "]}\n", 1, FALSE},
    {"%%%%MatrixMarket matrix coordinate pattern symmetric\n%1$u %1$u %2$u\n", NULL, "", "%u %u\n",
     "", "", 1, FALSE},
    {"[", NULL, "", "(%u, %u)", ",\n ", "]\n", 0, TRUE},
    {"graph {\n", "%u\n", "", "%u -- %u;\n", "", "}\n", 0, FALSE},
    {"<graphml>\n<graph edgedefault=\"undirected\">\n", "<node id=\"%u\"/>\n", "",
     "<edge source=\"%u\" target=\"%u\"/>\n", "", "</graph>\n</graphml>\n", 0, FALSE},
    {"graph [\n", "node [ id %u ]\n", "", "edge [\nsource %u\ntarget %u\n]\n", "", "]\n", 1, FALSE},
};

typedef struct {
  guint n, m;
  guint ends[400][2];
} Sample;

static Sample draw_sample(GRand *random) {
  Sample sample = {.n = g_rand_int_range(random, 3, g_rand_boolean(random) ? 9 : 80)};
  sample.m = g_rand_int_range(random, 1, 5 * sample.n);
  for (guint i = 0; i < sample.m; i++)
    for (int end = 0; end < 2; end++) sample.ends[i][end] = g_rand_int_range(random, 0, sample.n);
  return sample;
}

static PursuitGraph *build(const Sample *sample, guint first, gboolean drops_isolated) {
  g_autoptr(GraphBuilder) builder = graph_builder_new(FALSE);
  if (!drops_isolated) graph_builder_add_range(builder, first, sample->n);
  for (guint i = 0; i < sample->m; i++)
    graph_builder_add_edge(builder, sample->ends[i][0] + first, sample->ends[i][1] + first);
  return graph_builder_finish(builder, NULL);
}

static GString *fill(const Template *template, const Sample *sample) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, template->head, sample->n, sample->m);
  for (guint v = 0; template->vertex && v < sample->n; v++) {
    g_string_append(text, v ? template->separator : "");
    g_string_append_printf(text, template->vertex, v + template->first);
  }
  g_string_append(text, template->middle);
  for (guint i = 0; i < sample->m; i++) {
    g_string_append(text, i ? template->separator : "");
    g_string_append_printf(text, template->edge, sample->ends[i][0] + template->first,
                           sample->ends[i][1] + template->first);
  }
  return g_string_append(text, template->tail);
}

/* Checks the text as it is, and with a random choice of harmless changes. Takes the text. */
static void check_saved(GRand *random, GString *text, const PursuitGraph *graph) {
  static const char *const line_ends[] = {"\n", "\r\n", "\r", " \n", "\n\n", "\t\n \n", "\n  "};
  g_autofree char *expected = describe_graph(graph);
  check_readings(&(Reading){.text = text->str, .expected = expected}, 1);
  if (g_rand_boolean(random)) g_strchomp(text->str);
  g_string_truncate(text, strlen(text->str));
  if (g_rand_int_range(random, 0, 4) == 0)
    g_string_append(g_string_prepend(text, "```text\n"), "\n```");
  if (g_rand_boolean(random)) g_string_prepend(text, "\n");
  if (g_rand_int_range(random, 0, 4) == 0) g_string_replace(text, " ", "\xc2\xa0", 0);
  g_string_replace(text, "\n", line_ends[g_rand_int_range(random, 0, G_N_ELEMENTS(line_ends))], 0);
  if (g_rand_boolean(random)) g_string_prepend(text, "\xef\xbb\xbf");
  check_readings(&(Reading){.text = text->str, .expected = expected}, 1);
  g_string_free(text, TRUE);
}

static void formats_that_list_edges(void **state G_GNUC_UNUSED) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 150; round++) {
    Sample sample = draw_sample(random);
    for (size_t i = 0; i < G_N_ELEMENTS(templates); i++) {
      g_autoptr(PursuitGraph) graph =
          build(&sample, templates[i].first, templates[i].drops_isolated);
      check_saved(random, fill(&templates[i], &sample), graph);
    }
  }
}

typedef struct {
  const char *head, *row_start, *separator, *row_separator, *tail;
  gboolean is_matrix;
} RowTemplate;

static GString *fill_rows(const RowTemplate *template, const PursuitGraph *graph) {
  GString *text = g_string_new(template->head);
  for (Vertex v = 0; v < graph->n; v++) {
    g_string_append(text, v ? template->row_separator : "");
    g_string_append_printf(text, template->row_start, v);
    for (Vertex w = 0, count = 0; w < graph->n; w++)
      if (template->is_matrix || graph_has_edge(graph, v, w))
        g_string_append_printf(text, "%s%u", count++ ? template->separator : "",
                               template->is_matrix ? (guint)graph_has_edge(graph, v, w) : w);
  }
  return g_string_append(text, template->tail);
}

static void formats_with_a_row_for_each_vertex(void **state G_GNUC_UNUSED) {
  static const RowTemplate rows[] = {
      {"[", "[", ",", "],", "]]\n", FALSE},   {"graph = [\n", "[", ", ", "],\n", "]\n]\n", FALSE},
      {"", "%u: ", " ", "\n", "\n", FALSE},   {"", "", " ", "\n", "\n", TRUE},
      {"", "", ",", "\n", "\n", TRUE},        {"", "", "", "\n", "\n", TRUE},
      {"[", "[", ", ", "],\n", "]]\n", TRUE},
  };
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int round = 0; round < 100; round++) {
    Sample sample = draw_sample(random);
    g_autoptr(PursuitGraph) graph = build(&sample, 0, FALSE);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
      check_saved(random, fill_rows(&rows[i], graph), graph);
    g_autofree char *line = pursuit_graph_to_graph6(graph, NULL);
    check_saved(random, g_string_append_c(g_string_new(line), '\n'), graph);
  }
}

/* Only a first line that counts the other lines exactly, but for a last "0 0", may be taken for a
 * header. */
static void bare_edge_lists_are_read_or_refused(void **state G_GNUC_UNUSED) {
  static const Template bare = {"", NULL, "", "%u %u\n", "", "", 0, TRUE};
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  guint read = 0, rounds = 2000;
  for (guint round = 0; round < rounds; round++) {
    Sample sample = draw_sample(random);
    g_autoptr(PursuitGraph) graph = build(&sample, 0, TRUE);
    g_autoptr(GString) text = fill(&bare, &sample);
    g_autofree char *expected = describe_graph(graph), *found = describe_text(text->str, NULL, 0);
    check_readings(&(Reading){.text = text->str, .expected = expected, .format = "edges"}, 1);
    if (g_str_equal(found, expected))
      read++;
    else if (sample.ends[0][1] != sample.m - 1 - g_str_has_suffix(text->str, "\n0 0\n"))
      assert_contains(found, "--input-format edges");
  }
  assert_true(read > rounds * 0.85);
}

/* Cutting off any whole lines of a file that declares its size or its end is an error. */
static void truncation_is_noticed(void **state G_GNUC_UNUSED) {
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (int round = 0; round < 100; round++) {
    Sample sample = draw_sample(random);
    for (size_t i = 0; i < G_N_ELEMENTS(templates); i++) {
      if (templates[i].drops_isolated) continue;
      g_autoptr(GString) text = fill(&templates[i], &sample);
      char *cut = strchr(text->str + g_rand_int_range(random, 0, text->len), '\n') + 1;
      if (!*cut) continue;
      *cut = '\0';
      check_readings(&(Reading){.text = text->str, .expected = "*error 1: in:*"}, 1);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(formats_that_list_edges),
      cmocka_unit_test(formats_with_a_row_for_each_vertex),
      cmocka_unit_test(bare_edge_lists_are_read_or_refused),
      cmocka_unit_test(truncation_is_noticed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

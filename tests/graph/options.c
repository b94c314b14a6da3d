/* --columns and --header, the advice that offers them, and compressed files. */
#include "../cli/expect.h"
#include "describe.h"

#define WIDE "7 a b 1.5 x\n8 b c 2.5 y\n"

static void columns_by_number(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {WIDE, "a-b=1.5 b-c=2.5", .columns = "2,3,4"},
      {WIDE, "b>a c>b", .columns = " 3, 2", .flags = PURSUIT_READ_DIRECTED},
      {WIDE, "error 1: in:1: expected an edge*", .columns = "2,9"},
      {WIDE, "error 1: in:1: no header*256*", .columns = "2,257"},
      {"0 1 0\n1 0 1\n0 1 0\n", "0-1", .columns = "1,2"},
      {"source,target,other\na,b,c\n", "a-c", .columns = "1,3"},
      {"0,1,2\na,b,c\n", "b-c", .format = "table", .columns = "2,3"},
      {"a -> b 5\nb <- c 6\n", "a>b=5 c>b=6", .columns = "1,3,4"},
      {"4 2\n1 2 5 6\n2 4 7 8\n", "1-2=6 2-4=8 3", .columns = "1,2,4"},
      {"0 a b 1\n1 b NaN 2\n", "error 1: in:2: \"NaN\" does not look*", .columns = "2,3"},
      {"0,a,b,1\n1,Smith, J,b,2\n", "error 1: in:2: *number of cells*", .columns = "2,3"},
  };
  CHECK_READINGS(readings);
}

static void columns_by_name(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"year,Home,Away\n1990,a,b\n1991,b,c\n", "a-b=1990 b-c=1991", .columns = "home,away,year"},
      {"Results, 2024\n\nx,y,label\na,b,c\n", "a-b", .columns = "x,y"},
      {"x,\"y, z\",2020\na,b,c\n", "b-c", .columns = "\"y, z\",\"2020\""},
      {"\"x\" \"y\"\n\"1\" \"a\" \"b\"\n", "a-b", .columns = "x,y"},
      {"Big Small rest\na b\n", "a-b", .columns = "big,small"},
      {"x,y,oneway\na,b,yes\nb,c,no\n", "a>b b>c c>b", .columns = "x,y"},
      {"# id source target\n0 a b\n", "0-b", .columns = "id,target"},
      {"x,y\na,b\n", "error 1: in:1: no header here has the columns x,z*", .columns = "x,z"},
      {"2 1\n0 1\n", "error 1: in:1: *no names*", .format = "judge", .columns = "x,y"},
  };
  CHECK_READINGS(readings);
}

static void headers(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"4 2 1 3\n1 2\n2 4\n", "1-2 2-4 3", .header = "n,m,cat,mouse"},
      {"4\n2\n\n1 3\n1 2\n2 4\n", "1-2 2-4 3", .header = "N, M, cat, mouse"},
      {"2 9 4\n1 2 7\n2 4 8\n", "1-2=7 2-4=8 3", .header = "m,_,n"},
      {"3 1 2\n1 2\n2 3\n", "1-2 2-3", .header = "n,cat,mouse"},
      {"2\n2 1 5\n0 1\n3 1 6\n0 2\n", "0-1 | 0-2 1", .header = "n,m,cat"},
      {"2 1 5\n0 1\n3 1 6\n0 2\n0 0 0\n", "0-1 | 0-2 1", .header = "n,m,cat"},
      {"2\n5 9\n9 12\n", "5-9 9-12", .header = "m"},
      {"100\n5 9\n9 12\n", "5-9 9-12", .header = "_"},
      {"3 2 1\n7 1 2 5\n8 2 3 6\n", "1-2=5 2-3=6", .header = "n,m,cat", .columns = "2,3,4"},
      {"3 2 1\n1 2\n", "error 1: in:1: *edges should be 2,*", .header = "n,m,cat"},
      {"3 1 2\n1 2\n", "error 1: in:1: *edges should be 2,*", .header = "n,cat,mouse"},
      {"3 2 1\n1 2\n2 3\n", "error 1: in:1: expected the numbers n,m above*", .header = "n,m"},
      {"3 x 1\n1 2\n", "error 1: in:1: expected the numbers*", .header = "n,m,cat"},
      {"1\n1 99999999999\n", "error 3: in:2: *limit*", .header = "m"},
  };
  CHECK_READINGS(readings);
}

#define TREE "printf '4 1 3\\n1 2\\n2 3\\n3 4\\n' | engine - "

static void a_header_sets_parameters(void **state G_GNUC_UNUSED) {
  expect_mention(TREE "--header n,cat,mouse -p hole=4", "mouse wins in 1 ply");
  expect_mention(TREE "--header n,mouse,cat -p hole=4", "cat wins in 2 plies");
  expect_mention(TREE "--header n,mouse,cat -p hole=4 -p mouse=3 -p cat=1", "mouse wins in 1 ply");
  expect_failure(TREE "--header n,cat,mosue", 1, "", "mosue");
}

static void malformed_options_are_misuse(void **state G_GNUC_UNUSED) {
  static const char *const options[] = {"--columns 1",
                                        "--columns 0,1",
                                        "--columns 1,2,3,4",
                                        "--columns a,,b",
                                        "--header ''",
                                        "--header n,cat,cat",
                                        "--header n,m,x=1",
                                        "--columns 1,2 --input-format gml",
                                        "--header n,m --input-format edges"};
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
    g_autofree char *command = g_strconcat(TREE, options[i], NULL);
    g_autofree char *option = g_strndup(options[i], strcspn(options[i], " "));
    expect_failure(command, 2, "", option);
  }
}

static void advice_offers_only_what_reads(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"0 0 1 0.25\n1 1 2 0.5\n2 2 3 0.5\n",
       "error 1: in:1: *; try --columns 1,2,3 (3 vertices, 3 edges) or --columns 2,3,4 (4 "
       "vertices, 3 edges) or --input-format adjlist (*)"},
      {"5 3 1 4\n1 2\n2 3\n3 5\n", "error 1: in:1: *; try --header n,m,_,_ (5 vertices, 3 edges), "
                                   "where a parameter's name may replace a _"},
      {"2\n2 1 5\n0 1\n3 1 6\n0 2\n",
       "error 1: in:2: *try --header n,m,_ (several graphs; the first has 2 vertices, 1 edge)*"},
      {"who,whom,how,why\na,b,x,y\n", "error 1: *try --input-format table --columns 1,2,3 (2 *"},
      {"0: 1\n1:\n", "error 1: in:1: one-sided*; try --directed (2 vertices, 1 edge)"},
      {"[[1],[0]]\n[[1],[]]\n", "0-1 | error 1: in:2: *; try --directed (several graphs*)"},
      /* Each of these has a second fault, which no option cures. */
      {"{\"directed\": false, \"graph\": [[1],[]]}", "error 1: in:1: one-sided*does not list 0"},
      {"[[1],[]]\n[[7]]\n", "error 1: in:1: one-sided*does not list 0"},
      {"person,friend\nann,bob\n\"cy,di\n", "error 1: in:1: *title, or an edge"},
  };
  CHECK_READINGS(readings);
}

/* Each offer is run as a user would paste it. */
static void offers_give_the_size_that_they_promise(void **state G_GNUC_UNUSED) {
  static const char *const texts[] = {"5 4\n1 3\n1 2\n2 3\n3 4\n4 5\n",
                                      "0,1\nhall,loft\n",
                                      "who,whom,how,why\na,b,x,y\nb,c,x,z\n",
                                      "a -> b\nb c\n",
                                      "0 2 3\n2 0 4\n3 4 0\n",
                                      "3 2\n1 2 5 6\n2 3 7 8\n"};
  g_autoptr(GRegex) offer =
      g_regex_new("(--[^(]*)\\((\\d+) vert\\w+, (\\d+) edges?\\)", 0, 0, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    const char *path = scratch_file("refused.txt", texts[i]);
    g_autoptr(Outcome) refusal = run_command("engine cops %s", path);
    g_autoptr(GMatchInfo) match = NULL;
    assert_true(g_regex_match(offer, refusal->err, 0, &match));
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
      g_autofree char *options = g_match_info_fetch(match, 1);
      g_autofree char *size =
          g_match_info_expand_references(match, "\"vertices\": \\2, \"edges\": \\3,", NULL);
      g_autoptr(Outcome) outcome = run_command("engine cops %s --format json %s", path, options);
      assert_int_equal(outcome->status, 0);
      assert_contains(outcome->out, size);
    }
  }
}

static void load_takes_the_options_and_reload_keeps_them(void **state G_GNUC_UNUSED) {
  scratch_file("wide.txt", WIDE);
  expect_mention("cd $SCRATCH; engine cops -e 'load wide.txt --columns 2,3 cops=2' -e reload | "
                 "grep -c '3 vertices and 2 edges'",
                 "2");
  expect_mention("cd $SCRATCH; engine -e 'rules cops wide.txt --columns=1,2'",
                 "4 vertices and 2 edges");
  expect_mention("cd $SCRATCH; engine cops --columns 2,3 -e 'load wide.txt'",
                 "3 vertices and 2 edges");
  expect_failure("cd $SCRATCH; engine cops -e 'load path:3 --threads 2'", 1, "", "--threads");
}

static void compressed_files(void **state G_GNUC_UNUSED) {
  expect_mention("cd $SCRATCH; printf '0 1 2 3\\n' | gzip > a.adjlist.gz; engine cops a.adjlist.gz",
                 "4 vertices and 3 edges");
  expect_mention("cd $SCRATCH; nauty-geng -cq 8 | gzip > all.gz; engine cops --summary < all.gz",
                 "total: 11117");
  expect_failure(
      "cd $SCRATCH; seq 9000 | sed 's/$/ 0/' | gzip | head -c 5000 > cut.gz; engine cops cut.gz", 1,
      "", "damaged or cut short");
  expect_failure(
      "cd $SCRATCH; yes '0 1' | head -c 30M | gzip > big.gz; engine cops big.gz --memory 10M", 3,
      "", "limit of 10 MiB");
  expect_failure("printf 'PK\\3\\4\\24\\0' | engine -", 1, "", "spreadsheet as CSV");
}

/* Graphviz keeps its messages in a temporary file, which here can hold nothing. */
static void a_lost_dot_warning_is_an_error(void **state G_GNUC_UNUSED) {
  expect_failure("set -o pipefail; (trap '' XFSZ; ulimit -f 0; engine cops 'graph { 1a -- b }' "
                 "2>&1) | cat >&2",
                 1, "", "cannot write the temporary file");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(columns_by_number),
      cmocka_unit_test(columns_by_name),
      cmocka_unit_test(headers),
      cmocka_unit_test(a_header_sets_parameters),
      cmocka_unit_test(malformed_options_are_misuse),
      cmocka_unit_test(advice_offers_only_what_reads),
      cmocka_unit_test(offers_give_the_size_that_they_promise),
      cmocka_unit_test(load_takes_the_options_and_reload_keeps_them),
      cmocka_unit_test(compressed_files),
      cmocka_unit_test(a_lost_dot_warning_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

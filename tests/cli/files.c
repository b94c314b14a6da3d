/* Pictures and exports. */
#include "expect.h"

#define ODD_GAME "engine $SCRATCH/odd.json -p 'hole=<b>&\"' -p 'mouse==1+2' -p 'cat=a\\N' "

static void write_odd_graph(void) {
  scratch_file("odd.json",
               "{\"edges\": [[\"<b>&\\\"\", \"=1+2\"], [\"=1+2\", \"x\"], [\"x\", \"a\\\\N\"]]}");
}

static void a_picture_shows_pieces_goals_colours_and_the_line(void **state G_GNUC_UNUSED) {
  expect_output("engine " MOUSE_IN_3 " --draw $SCRATCH/a.dot --format code", "1\n");
  expect_mention("grep '^  v1 \\[' $SCRATCH/a.dot", "<b>mouse</b>");
  expect_mention("grep '^  v0 \\[' $SCRATCH/a.dot", "peripheries=2");
  expect_mention("grep '^  v3 -- v0' $SCRATCH/a.dot", "label=\" 3 \"");
  expect_mention("cat $SCRATCH/a.dot", "mouse wins in 3 plies");
  expect_output("grep -o 'fillcolor=\"#[^\"]*' $SCRATCH/a.dot | sort -u | wc -l", "2\n");
  expect_output("engine " MOUSE_IN_3 " -e \"draw $SCRATCH/b.dot\" >/dev/null;"
                "cmp $SCRATCH/{a,b}.dot",
                "");
}

static void grids_keep_their_geometry(void **state G_GNUC_UNUSED) {
  expect_mention("engine grid:3x3 --draw $SCRATCH/g.dot >/dev/null; grep ' v5 \\[l' $SCRATCH/g.dot",
                 "pos=\"2,-1!\"");
}

static void graphviz_renders_labels_as_text(void **state G_GNUC_UNUSED) {
  write_odd_graph();
  expect_output(ODD_GAME "--draw $SCRATCH/odd.SVG --format code", "1\n");
  expect_mention("cat $SCRATCH/odd.SVG", ">&lt;b&gt;&amp;&quot;</text>");
  expect_mention("cat $SCRATCH/odd.SVG", ">a\\N</text>");
  expect_output("engine petersen --draw $SCRATCH/p.png >/dev/null; head -c4 $SCRATCH/p.png",
                "\x89PNG");
}

static void a_legend_lists_only_results_that_occur(void **state G_GNUC_UNUSED) {
  expect_output("cd $SCRATCH; engine cops path:4 -e 'draw a.dot' -e 'draw a.tex' >/dev/null;"
                "grep -c ': cops win<' a.dot; grep -c '~cops win' a.tex;"
                "! grep 'robber wins\\|[ ~]draw[<\\]' a.dot a.tex",
                "1\n1\n");
}

static void results_differ_without_colour(void **state G_GNUC_UNUSED) {
  expect_output(
      "cd $SCRATCH; engine grid:4x5 -p mouse=11 -p cat=13 -e 'draw a.dot' -e 'draw a.pdf'"
      " >/dev/null; grep -o 'shape=[a-z]*, fill\\|arrowhead=[a-z]*' a.dot | sort -u | wc -l;"
      "head -c 5 a.pdf",
      "5\n%PDF-");
}

static void tikz_has_named_nodes_and_keeps_text_as_text(void **state G_GNUC_UNUSED) {
  expect_mention("engine grid:3x3 --draw $SCRATCH/g.tex >/dev/null; cat $SCRATCH/g.tex",
                 "\\node[vertex, first wins, occupied] (1) at (1, 0) {1\\\\\\textbf{mouse}};\n");
  expect_mention("cat $SCRATCH/g.tex", "\\draw[first moves] (1) to node[note] {1} (0);\n");
  scratch_file("tex.json", "{\"edges\": [[\"\\\\input{x}\", \"[50%\\n$_^\", \"a--#&~\"]]}");
  expect_mention("cd $SCRATCH; engine cops tex.json --draw t.tex >/dev/null; cat t.tex",
                 "{\\textbackslash{}input\\{x\\}");
  expect_mention("cat $SCRATCH/t.tex", "{{[}50\\% \\$\\_\\textasciicircum{}");
  expect_mention("cat $SCRATCH/t.tex",
                 "(v-0) -- node[note] {a-{}-\\#\\&\\textasciitilde{}} (v-1);");
}

/* Each file puts b to the right of a, and c below it, by the custom of its format. */
static void a_files_own_drawing_is_used(void **state G_GNUC_UNUSED) {
  static const char *const files[] = {
      "graph { a [pos=\"5,9\"]; b [pos=\"7,9!\"]; c [pos=\"5,7,0\"]; a -- b -- c }",
      "graph [ node [ id 1 label \"a\" graphics [ x 5 y 7 ] LabelGraphics [ x 0 y 0 ] ]\n"
      "node [ id 2 label \"b\" x 7 y 7 ] node [ id 3 label \"c\" graphics [ x 5.0 y 9 ] ] ]",
      "*Vertices 3\n1 \"a\" 0.1 0.1 0.5\n2 b 0.3 0.1\n3 c 0.1 0.3\n*Edges\n1 2\n",
      "<graphml><key id='h' for='node' attr.name='x'><default>0</default></key>"
      "<key id='v' for='node' attr.name='y'/><graph><node id='a'><data key='v'>2</data></node>"
      "<node id='b'><data key='h'>2</data><data key='v'>2</data></node>"
      "<node id='c'><data key='v'>0</data></node></graph></graphml>",
      "<graphml><graph><node id='a'><data key='d'><y:Geometry x='1' y='1'/></data></node>"
      "<node id='b'><data key='d'><y:Geometry x='3' y='1'/></data></node>"
      "<node id='c'><data key='d'><y:Geometry x='1' y='3'/></data></node></graph></graphml>",
      "{\"nodes\": [{\"id\": \"a\", \"x\": 0, \"y\": 0}, {\"id\": \"b\", \"x\": 4.0, \"y\": 0},"
      " {\"id\": \"c\", \"x\": 0, \"y\": 4}], \"links\": []}"};
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    scratch_file("drawn", files[i]);
    expect_output("cd $SCRATCH; engine cops drawn -e 'lua graph.coords(\"a\")' -e 'draw d.tex';"
                  "grep -o '(.) at ([^)]*)' d.tex",
                  "nil\nwrote d.tex\n(a) at (0, 0)\n(b) at (1, 0)\n(c) at (0, -1)\n");
  }
  scratch_file("half.dot", "graph { a [pos=\"0,0\"]; b [pos=\"nowhere\"]; a -- b }");
  expect_output("cd $SCRATCH; engine cops half.dot --draw h.dot >/dev/null; ! grep pos= h.dot", "");
}

static void a_failed_write_leaves_the_old_file(void **state G_GNUC_UNUSED) {
  scratch_file("old.svg", "old");
  scratch_file("old.csv", "old");
  expect_failure("engine=$(command -v engine);"
                 "PATH=$SCRATCH $engine petersen -e \"draw $SCRATCH/old.svg\"",
                 1, "", "Graphviz");
  expect_failure("trap '' XFSZ; ulimit -f 1; engine grid:4x4 -e \"export $SCRATCH/old.csv\"", 1, "",
                 "cannot write");
  expect_output("cat $SCRATCH/old.*", "oldold");
  expect_failure("engine petersen -e \"export $SCRATCH/absent/all.csv\"", 1, "", "cannot write");
  expect_failure("engine petersen -e 'export /dev/full'", 1, "", "No space left");
}

static void lost_output_is_an_error_at_any_size(void **state G_GNUC_UNUSED) {
  static const char *const commands[] = {"path:3 -e 'export -'",
                                         "grid:4 -e 'export -'",
                                         "grid:4 --format json -e 'export -'",
                                         "grid:4 -e 'export /dev/stdout'",
                                         "path:3",
                                         "grid:12 --each cat --format csv",
                                         "--help"};
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *full = g_strdup_printf("engine %s >/dev/full", commands[i]);
    expect_failure(full, 1, "", "No space left");
  }
  expect_failure("engine grid:4 -e 'export -' >&-", 1, "", "cannot write");
}

static void a_named_stream_is_appended_to(void **state G_GNUC_UNUSED) {
  scratch_file("log", "kept\n");
  expect_output(
      "cd $SCRATCH; engine path:3 -e value -e 'export /dev/stdout' >>log;"
      "engine path:3 -e 'export /dev/fd/3' 3>>log >/dev/null; head -3 log; grep -c ,turn, log",
      "kept\nmouse wins in 1 ply\nmouse,cat,turn,winner,plies,best\n2\n");
}

static void an_interrupted_write_leaves_no_draft(void **state G_GNUC_UNUSED) {
  expect_output(
      "mkdir $SCRATCH/cut; cd $SCRATCH/cut; echo old >all.csv; for signal in TERM HUP; do"
      "  engine grid:60 -e 'export all.csv' & until [[ $(ls -l /proc/$!/fd 2>&1) == *cut/* ]]; do"
      "    sleep 0.01; done;"
      "  kill -$signal $!; wait $! 2>/dev/null; echo $?; done; ls -A; cat all.csv",
      "143\n129\nall.csv\nold\n");
  scratch_file("dot", "#!/bin/sh\nexec sleep 2\n");
  expect_failure("cd $SCRATCH/cut; chmod +x ../dot; PATH=$SCRATCH:$PATH engine path:3 --draw a.svg "
                 "--timeout 0.2 >/dev/null; status=$?; ls -A; exit $status",
                 3, "all.csv\n", "time limit");
}

static void control_characters_are_spelt_out(void **state G_GNUC_UNUSED) {
  scratch_file("a\033[2J\n.json", "{\"edges\": [[0, 1], [1, 2], [2, \"x\\u001b\\r\\n\\u009b\"]]}");
  expect_mention("cd $SCRATCH; engine a?\\[*.json", "(a\\x1b[2J\\x0a.json:1,");
  expect_mention("cd $SCRATCH; engine a?\\[*.json --each cat", "\ncat=x\\x1b\\x0d\\x0a\\u009b: ");
  expect_mention("cd $SCRATCH; engine a?\\[*.json -e best -e reset -e 'each cat'",
                 "\nx\\x1b\\x0d\\x0a\\u009b: ");
  expect_mention("cd $SCRATCH; engine a?\\[*.json --each cat --format json",
                 "\"x\\u001B\\r\\n\\u009b\"");
  expect_mention("cd $SCRATCH; engine a?\\[*.json --each cat --format csv",
                 "\"x\033\r\n\xc2\x9b\"");
  expect_failure("cd $SCRATCH; engine a?\\[*.json -p cat=$'\\a\\xff'", 1, "",
                 "a\\x1b[2J\\x0a.json");
  expect_failure("engine $'no\\e]0;\\a.txt'", 1, "", "no\\x1b]0;\\x07.txt");
}

static void a_write_keeps_links_and_permissions(void **state G_GNUC_UNUSED) {
  scratch_file("private.csv", "old");
  expect_output("cd $SCRATCH; chmod 600 private.csv; ln -s private.csv link.csv;"
                "engine path:3 -e 'export link.csv'; stat -c '%a %F' private.csv link.csv;"
                "head -1 private.csv",
                "wrote 12 positions to link.csv\n600 regular file\n777 symbolic link\n"
                "mouse,cat,turn,winner,plies,best\n");
}

static void an_export_has_every_position(void **state G_GNUC_UNUSED) {
  expect_mention("engine " MOUSE_IN_3 " -e 'export -'", "\n1,2,mouse,mouse,3,mouse 1 -> 3\n");
  expect_output(
      "engine " MOUSE_IN_3 " -e \"export $SCRATCH/all.jsonl\" >/dev/null;"
      "wc -l <$SCRATCH/all.jsonl; grep -F '1, \"cat\": 2, \"turn\": \"m' $SCRATCH/all.jsonl",
      "40\n{\"position\": {\"mouse\": 1, \"cat\": 2, \"turn\": \"mouse\"}, \"winner\": "
      "\"mouse\", \"plies\": 3, \"rounds\": 2, \"best\": \"mouse 1 -> 3\"}\n");
  write_odd_graph();
  expect_mention(ODD_GAME "-e 'export -'", "\n\"<b>&\"\"\",'=1+2,mouse,mouse,0,\n");
}

static void an_export_is_the_same_with_little_memory(void **state G_GNUC_UNUSED) {
  expect_output("cd $SCRATCH; engine random:300,900 --save game.sol >/dev/null;"
                "engine game.sol -e 'export -' >all.csv; for kb in 2000 2150 2300 2450; do"
                "  engine game.sol --memory ${kb}k -e 'export -' | cmp - all.csv; done",
                "");
}

static void a_legend_names_the_expected_cost(void **state G_GNUC_UNUSED) {
  expect_mention("engine examples/wages.lua cycle:5 --draw $SCRATCH/w.dot; cat $SCRATCH/w.dot",
                 "the average cost to a certain win");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_picture_shows_pieces_goals_colours_and_the_line),
      cmocka_unit_test(grids_keep_their_geometry),
      cmocka_unit_test(graphviz_renders_labels_as_text),
      cmocka_unit_test(a_legend_lists_only_results_that_occur),
      cmocka_unit_test(results_differ_without_colour),
      cmocka_unit_test(tikz_has_named_nodes_and_keeps_text_as_text),
      cmocka_unit_test(a_files_own_drawing_is_used),
      cmocka_unit_test(a_failed_write_leaves_the_old_file),
      cmocka_unit_test(lost_output_is_an_error_at_any_size),
      cmocka_unit_test(a_named_stream_is_appended_to),
      cmocka_unit_test(an_interrupted_write_leaves_no_draft),
      cmocka_unit_test(control_characters_are_spelt_out),
      cmocka_unit_test(a_write_keeps_links_and_permissions),
      cmocka_unit_test(an_export_has_every_position),
      cmocka_unit_test(an_export_is_the_same_with_little_memory),
      cmocka_unit_test(a_legend_names_the_expected_cost),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

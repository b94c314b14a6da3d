/* JSON, DOT, GraphML, GML, maps and mazes. */
#include "describe.h"

#define DIRECTED .flags = PURSUIT_READ_DIRECTED

static void json(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"[[1],[0],[]]", "0-1 2"},
      {"[[\"1\"],[0.0]]", "0-1"},
      {"[[0,1,1],[0]]", "0-0 0-1"},
      {"[\n  [1],\n  [0]\n]\n[[]]\n", "0-1 | 0"},
      {"graph = [[1],[0]]\ngraph=[[]];\n", "0-1 | 0"},
      {"Input: graph =\n[[1],[0]]\n", "0-1"},
      {"Example 1:\n\nInput: graph = [[1],[0]]\nOutput: 0\nExplanation: no way out\n"
       "Example 2:\nInput: graph = [[]]\nOutput: 1\n",
       "0-1 | 0"},
      {"Input: [[1],[0]]\nOutput: 0\nExplanation:\n1---0\n| |\n", "0-1"},
      {"Input\ngraph =\n[[1],[0]]\nOutput\n1\nExpected\n0\n", "0-1"},
      {"**Example 1:**\n**Input:** graph = [[1],[0]]\n**Output:** 0\n", "0-1"},
      {"Input: graph = [[1],[0]] Output: 0", "0-1"},
      {"[[]]\nOutput: 0\nraph: [[1],[0]]\n", "0 | error 1: in:3: *"},
      {"{\"Directed\": true, \"Edges\": [[0,1]]}", "0>1"},
      {"n = 3, edges = [[0,1]]\nn = 2\nedges = [[1,2]]\n", "0-1 2 | 1-2"},
      {"[[1],[]]", "0>1", DIRECTED},
      {"[[[1],[0]], [[]]]", "0-1 | 0"},
      {"[[0,1,0],[1,0,1],[0,1,0]]", "0-1 1-2"},
      {"[[0,1],[1,0]]", "0-0 0-1 1-1", .format = "json"},
      {"[[0,1],[1,0]]", "0-1", .format = "matrix"},
      {"{\"a\": [\"b\"], \"b\": [\"a\"], \"c\": []}", "a-b c"},
      {"// note\n{\"graph\": [[1],[0]], \"edges\": 1, \"x\": {}}\n{\"edges\": "
       "[[\"a\",2,\"door\"]]}",
       "0-1 | 2-a=door"},
      {"[{\"edges\": [[0,1]]}, {\"graph\": \"A_\"}]", "0-1 | 0-1"},
      {"{\"edges\": [[1,0]], \"directed\": true}", "1>0"},
      {"{\"edges\": [[1,0]], \"directed\": false}", "0-1", DIRECTED},
      {"{\"directed\": true, \"graph\": {}, \"nodes\": [{\"id\": \"a\"}, {\"id\": 1}, {\"id\": "
       "[0,1]}], \"links\": [{\"source\": \"a\", \"target\": 1, \"weight\": 0.1}]}",
       "[0,1] a>1=0.1"},
      {"{\"nodes\": [{}, {}], \"edges\": [{\"source\": 0, \"target\": 1}]}", "0-1"},
      {"[{\"source\": \"a\", \"target\": \"b\"}]", "a-b"},
      {"{\"graph\": [[\"name\", \"g\"]], \"nodes\": [{\"id\": 5}, {\"id\": 6}, {\"id\": 7}], "
       "\"adjacency\": [[{\"id\": 6, \"weight\": 2}], [{\"id\": 5, \"weight\": 2}], []]}",
       "5-6=2 7"},
      {"{\"options\": {\"type\": \"directed\"}, \"nodes\": [{\"key\": \"2\"}, {\"key\": \"1\"}], "
       "\"edges\": [{\"source\": \"2\", \"target\": \"1\", \"attributes\": {\"label\": \"x\"}}]}",
       "2>1=x"},
      {"{\"options\": {\"type\": \"mixed\"}, \"edges\": [[1, 2, {\"undirected\": true}], [2, 3]]}",
       "1>2 2>1 2>3"},
      {"{\"edges\": [{\"source\": 0, \"target\": 1, \"directed\": true}, [1, 2]]}\n[[1],[0]]",
       "0>1 1>2 2>1 | 0-1"},
      {"{\"graph\": {\"nodes\": {\"a\": {}, \"b\": {}, \"c\": {}}, \"edges\": [[\"a\", \"b\"]]}}",
       "a-b c"},
      {"{\"a\": {\"b\": 2}, \"b\": {\"a\": 2}}", "a-b=2"},
      {"{\"a\": {\"b\": 0}, \"b\": {\"a\": 0}}", "error 1: in:1: *other than 0*"},
      {"{\"nodes\": [{\"id\": \"a\"}, {\"id\": \"b\"}], \"links\": [[1, 0]]}", "a-b"},
      {"{\"edges\": [[1234567890123456.0, 1234567890123457.0, 0.30000000000000004]]}",
       "1234567890123456-1234567890123457=0.30000000000000004"},
  };
  CHECK_READINGS(readings);
}

static void python(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"{0: [1], 1: [0], 2: []}\n[(0, 1), (1, 2)]\n", "0-1 2 | 0-1 1-2"},
      {"rooms = {\n  'hall': ['it\\'s'],  # a note\n  \"it's\": ['hall'],\n}\n", "hall-it's"},
      {"defaultdict(<class 'set'>, {0: {np.int64(1)}, 1: (0,), 2: set()})", "0-1 2"},
      {"EdgeView([(0, 1, {'weight': 3}), (1, 2, {}), (2, 3, None)])", "0-1=3 1-2 2-3"},
      {"n = 3\nedges = [(0, 1)]\n", "0-1 2"},
      {"[['C', 'D'], ['D', 'E']]", "C-D D-E"},
      {"array([[0., 1., 0.],\n [1., 0., 1.],\n [0., 1., 0.]])", "0-1 1-2"},
      {"{0: {1: {'weight': 3}, 2: {}}, 1: {0: {'weight': 3}}, 2: {0: {}}}", "0-1=3 0-2"},
      {"{u'a': [u'b'], u'b': [u'a']}", "a-b"},
      {"OutEdgeView([(1, 0)])", "1>0"},
      {"{0: [1], 1: []}", "error 1: in:1: one-sided*"},
      {"{0: [], 0: []}", "error 1: in:1: *twice"},
      {"[(0, 1),\n(1 2)]", "error 1: in:2: bad Python*"},
      {"[(0, 1), (1, 2)", "error 1: in:1: bad Python*end of the input"},
  };
  CHECK_READINGS(readings);
}

static void json_faults(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"[[1],[0]]\n[[1],[]]\n", "0-1 | error 1: in:2: one-sided*0 lists 1*"},
      {"[[0,1],[1,2],[2,0]]", "error 1: in:1: one-sided*\"edges\"*"},
      {"[[5],[0]]", "error 1: in:1: vertex 0 lists 5, which is out of range*"},
      {"[[\"n/a\",1],[0,0]]", "error 1: in:1: *not a vertex number*"},
      {"[[1.5],[0]]", "error 1: in:1: *not a vertex number*"},
      {"[[1],\n[0],\n", "error 1: in:2: bad JSON*starts on line 1"},
      {"[[1],[0]]]", "error 1: in:1: bad JSON*"},
      {"[[1],[0]],[3]]", "error 1: in:1: *"},
      {"[\"M.C\"]\n1\n", "error 1: in:*jump*"},
      {"{\"edges\": [[9007199254740993.0, 1]]}", "error 1: in:1: *too large to be exact*"},
      {"[]", "error 1: in:1: *no vertices"},
      {"[[0,1],[1,0]]", "error 1: in:1: *--input-format json *or --input-format matrix *"},
      {"{\"name\": 1}", "error 1: in:1: the record has no graph*"},
      {"{\"edges\": [], \"edges\": []}", "error 1: in:1: bad JSON: duplicate*"},
      {"{\"edges\": [[0,1]], \"graph\": [[]]}", "error 1: in:1: *both*"},
      {"{\"edges\": [[0]]}", "error 1: in:1: edge 1 must be*"},
      {"{\"edges\": [[0,null]]}", "error 1: in:1: a vertex must be*"},
      {"{\"n\": 2, \"edges\": [[0,5]]}", "error 1: in:1: *out of range"},
      {"{\"n\": 5000000000, \"edges\": []}", "error 3: in:1: *"},
      {"{\"nodes\": [1], \"links\": [[1,2]]}", "error 1: in:1: *\"2\"*not among the nodes"},
      {"{\"nodes\": [1, \"1\"], \"links\": []}", "error 1: in:1: *twice"},
      {"{\"edges\": [[0,1]], \"params\": 3}", "error 1: in:1: *must be an object*"},
      {"{\"edges\": [[0,1]], \"params\": {\"a\": {}}}", "error 1: in:1: parameter \"a\"*"},
  };
  CHECK_READINGS(readings);
}

static void assert_params(const char *text, const char *expected) {
  g_autoptr(PursuitGraph) graph = graph_of_text(text);
  g_autoptr(GString) found = g_string_new(NULL);
  guint32 count;
  const GraphParam *params = graph_params(graph, &count);
  for (guint32 i = 0; i < count; i++)
    g_string_append_printf(found, "%s%s=%s ", params[i].name, params[i].optional ? "?" : "",
                           params[i].value);
  assert_string_equal(g_strchomp(found->str), expected);
}

static void records_carry_parameters(void **state G_GNUC_UNUSED) {
  assert_params("{\"edges\": [[0,1]], \"cat\": 1, \"note\": {}, \"fuel\": 2.0, \"params\": "
                "{\"cat\": \"x\", \"holes\": [0, 1], \"lazy\": true}}",
                "cat=x holes=0,1 lazy=true fuel?=2");
  assert_params("grid = [\"M.C\"], catJump = 1, mouseJump = 2", "catjump?=1 mousejump?=2");
  assert_params("[\"M.C\"]\n1\n2\n", "cat_jump?=1 mouse_jump?=2");
  assert_params("grid =\n[\"M.C\"]\ncatJump =\n3\n", "catjump?=3");
}

static void dot(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"graph { m -- x -- {h; c} }", "c-x h-x m-x"},
      {"/* note */\nSTRICT DiGraph \"g\"\n{\n1 -> 0 [label=door]; 5 }\n", "1>0=door 5"},
      {"digraph { a -> b [dir=both] }", "a>b b>a"},
      {"graph\n{ a -- b }\ngraph { c }", "a-b | c"},
      {"graph {\na -- b\nb -> c\n}", "error 1: in:3: bad DOT*"},
      {"graph { a -- b", "error 1: in:*bad DOT*"},
      {"graph { 1a -- b }", "error 1: in:1: bad DOT*"},
      {"graph { a } \"open", "a | error 1: in:1: bad DOT*"},
      {"graph { after -- that }", "after-that"},
      {"graph { a }\n/* open\ngraph { b }", "a | error 1: in:2: bad DOT*"},
      {"graph { after -- that }", "after-that"},
      {"graph { a }\n@\ngraph { b }", "a | error 1: in:2: bad DOT*"},
      {"graph { a } graph { \"}\" {b} } /* } */ graph { c }; // end\n/* end */", "a | b } | c"},
      {"graph { a }\n\ngraph {\nb -> c }", "a | error 1: in:4: bad DOT*"},
      {"digraph { a -> b [dir=back] }", "b>a"},
      {"graph { \"%x\" -- \"%3\" -- b }", "%3-%x %3-b"},
      {"graph { a; b; b -- a [label=first]; a -- b [label=second] }", "a-b=first+second"},
      {"graph {}", "error 1: in:1: *no vertices"},
  };
  CHECK_READINGS(readings);
}

static void a_long_dot_message_is_no_crash(void **state G_GNUC_UNUSED) {
  g_autofree char *digits = g_strnfill(5000, '1');
  g_autofree char *text = g_strdup_printf("graph { a -- b [label=x] %sa }", digits);
  check_readings(&(Reading){.text = text, .expected = "error 1: in:1: bad DOT*"}, 1);
}

#define NODES "<node id='a'/><node id='b'/>"

static void graphml(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"<?xml version='1.0'?>\n<graphml><graph edgedefault='undirected'><edge source='b' "
       "target='a'/>" NODES "<node id='&#233;'/></graph></graphml>",
       "a-b é"},
      {"<graphml><key id='w' for='edge' attr.name='weight'/><graph edgedefault='directed'>" NODES
       "<edge source='b' target='a'><data key='w'> 3 </data></edge></graph></graphml>",
       "b>a=3"},
      {"<graphml><graph edgedefault='undirected'>" NODES
       "<node id='c'/><edge source='a' target='b'/><edge source='b' target='c' "
       "directed='true'/></graph></graphml>",
       "a>b b>a b>c"},
      {"<g:graphml><g:graph><g:node id='a'/></g:graph><g:graph>" NODES "</g:graph></g:graphml>",
       "a | a b"},
      {"<graphml><graph>" NODES "\n<edge source='a' target='z'/></graph></graphml>",
       "error 1: in:2: *\"z\"*"},
      {"<graphml><graph>" NODES "\n<hyperedge/></graph></graphml>", "error 1: in:2: hyperedges*"},
      {"<graphml><graph>\n" NODES, "error 1: in:2: bad GraphML*"},
      {"<graphml><n l\xcc\x81x 4", "error 1: in:1: bad GraphML*"},
      {"<graphml><key id='i' attr.name='weight'/><key id='f' "
       "attr.name='weight'><default>9</default></key><graph>" NODES
       "<edge source='a' target='a'><data key='i'>1</data></edge><edge source='a' "
       "target='b'/><edge source='b' target='b'><data key='f'>2.5</data></edge></graph></graphml>",
       "a-a=1 a-b=9 b-b=2.5"},
      {"<graphml><graph><node id='a'><data key='x'><my:node "
       "id='z'/><graph/></data></node></graph></graphml>",
       "a"},
      {"<graphml><graph edgedefault='undirected'><node id='g'><graph edgedefault='directed'>" NODES
       "<edge source='a' target='b'/></graph></node><edge source='a' "
       "target='g'/></graph></graphml>",
       "a>b a>g g>a"},
      {"<graphml><key id='l' attr.name='Edge Label'/><key id='w' attr.name='weight'/><graph>" NODES
       "<edge source='a' target='b'><data key='l'>bus</data><data "
       "key='w'>1</data></edge></graph></graphml>",
       "a-b=bus"},
      {"<graphml/>", "error 1: in:1: *no <graph>"},
      {"<?xml version='1.0'?><gexf/>", "error 1: in:1: *<gexf>*"},
  };
  CHECK_READINGS(readings);
}

static void gml(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"Creator \"x\"\ngraph\n[\nnode [ id 1 graphics [ id 9 x -1.5e3 ] ] node [ id 2 ] edge [ "
       "source 1 target 2 ] ]",
       "1-2"},
      {"graph [ node [ id 0 label \"1\" ] node [ id 1 label \"caf&#233;\" ] edge [ source 0 target "
       "1 value 4 ] directed 1 ]",
       "1>café=4"},
      {"graph [ node [ id 0 label \"a\\b\\\" ] node [ id 1 label \"&eacute;&yuml;&amp;&x;\" ] ]",
       "a\\b\\ éÿ&&x;"},
      {"graph [ node [ id 0 ID 1 Label \"x\" ] node [ ID 0 id 1 Label \"y\" ] node [ id 2 Label "
       "\"z\" ] "
       "edge [ source 0 target 2 weight 2 value 3 ] ]",
       "0-2=2 1"},
      {"graph [ directed 1 node [ id 0 ] node [ id 1 ] node [ id 2 ] edge [ source 0 target 1 "
       "directed 0 ] edge [ source 1 target 2 ] ]",
       "0>1 1>0 1>2"},
      {"GRAPH [ NODE [ ID 0 LABEL \"x\" ] NODE [ ID 1 LABEL \"x\" ] ]", "0 1"},
      {"graph [ node [ id 0 ]\nedge [ source 0 target 1 ] ]", "error 1: in:2: *\"1\"*"},
      {"graph [ node [ id 0 ]\nnode [ id 0 ] ]", "error 1: in:2: *twice"},
      {"graph [\nnode [ id 0 ]\n", "error 1: in:2: bad GML*"},
      {"graph [ node [ id 0\nnode [ id 1 ] ] ]", "error 1: in:2: bad GML*"},
  };
  CHECK_READINGS(readings);
}

#define MOVINGAI "type octile\nheight 2\nwidth 3\nmap\n"
#define MAZE "+--+--+\n|T  M |\n+  +--+\n|   E\n+--+--+\n"

static void maps(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"#M.\n#C#\n", "1-2 1-4"},
      {"M.C\n", "0-1 1-2"},
      {"M.\n.C\n\nC.\n.M\n", "error 1: in:4: *second map*"},
      {"###\n#.#\n###\n\n###\n#.#\n###\n", "error 1: in:5: *second map*"},
      {"M\n.\n\nM\n.\n", "0-1 1-2 2-3", .format = "map"},
      {"M\n.\n\nC\n.\n", "0-1 1-2 2-3"},
      {"F\n\n.\n\nF\n", "0-1 1-2"},
      {"Room\nM..C\n", "error 1: in:1: *title*--input-format map *"},
      {"#map\nM..C\n", "error 1: in:1: *title*--input-format map *"},
      {"CM\n.#\n", "0-1 0-2"},
      {"# a room\nM.C\n", "0-1 1-2"},
      {"Level 1\n####\n#M.#\n####\n", "5-6"},
      {"Level 1\n#####\n#M C#\n#####\n", "6-7 7-8"},
      {"a b\n#####\nb c\n", "a-b b-c"},
      {"2 3\n#M.\n#C#\n", "1-2 1-4"},
      {"3 3\n#M.\n#C#\n", "error 1: in:*"},
      {"##\nCM\n", "2-3"},
      {"#####\n#M C#\n#####\n", "6-7 7-8"},
      {"##B\n  #\nA #\n", "2 3-4 3-6 4-7 6-7"},
      {"#A#\n   \n#B#\n", "1-4 3-4 4-5 4-7"},
      {"#####\nM   C\n#####\n", "5-6 6-7 7-8 8-9"},
      {"M..  \n .#C  \n", "0-1 0-3 1-2 2-5"},
      {"#####\n#M C\n#####\n", "error 1: in:2: *equally wide*"},
      {"%%%%%\n%P G%\n%%%%%\n", "6-7 7-8"},
      {"M . #\n# C F\n", "0-1 1-4 4-5"},
      {"[\"#M.\",\"#C#\"]", "1-2 1-4"},
      {"[[\"M\",\".\"],[\"#\",\"C\"]]", "0-1 1-3"},
      {"{\"map\": [\"MC\"]}", "0-1"},
      {"M..\n.C\n", "error 1: in:2: row 2 *"},
      {"[\"M?\"]", "error 1: in:1: row 1 *\"?\"*"},
      {MOVINGAI "..@\n.S.\n", "0-1 0-3 1-4 3-4 4-5"},
      {MOVINGAI "..T\n...\n", "0-1 0-3 0-4 1-3 1-4 3-4 4-5", .format = "movingai8"},
      {MOVINGAI ".WW\n.@@\n", "0-3 1-2"},
      {MOVINGAI "...\n", "error 1: in:4: *rows should be 2,*is 1"},
      {"type octile\nheight 99999\nwidth 99999\nmap\n", "error 3: in:4: *"},
      {MAZE, "0-1 0-2 2-3"},
      {"Maze 1\nby Robert\n\n" MAZE, "0-1 0-2 2-3"},
      {"+--------+--------+\n| source | target |\n+--------+--------+\n", "error 1: in:*"},
      {"; 1\n\n#####\n#@$.#\n#####\nTitle: one\n\n####\n#+*#\n####\n", "6-7 7-8 | 5-6"},
      {"  ###\n###.# ###\n#@$ ### #\n#########\n", "12-21 19-20 20-21 25"},
      {"  ##### \n \n  #@$.#  \n\n  #####\n", "6-7 7-8"},
      {"Level 1\n#####\n#@$. \n#####\n", "error 1: in:2: *walls that enclose*"},
      {"  +-+-+\n  |a|b|\n  +-+-+\n", "0 1"},
      {"{\"map\": [\"+-+-+\", \"|a b|\", \"+-+-+\"]}", "0-1"},
      {"+--+--+\n| |   |\n+--+--+\n", "error 1: in:2: *column 3*"},
      {"+--+\n|T  E\n+--+\n", "error 1: in:2: \"E\" is out of place*"},
      {"+--+\n|T |\n", "error 1: in:2: *no bottom wall"},
  };
  CHECK_READINGS(readings);
}

static void maps_have_coordinates_and_marks(void **state G_GNUC_UNUSED) {
  g_autoptr(PursuitGraph) map = graph_of_text("#H.\nH#M\n");
  guint32 count;
  const Vertex *marked = graph_marked(map, 'H', &count);
  assert_int_equal(count, 2);
  assert_int_equal(graph_label(map, marked[0]).number, 1);
  assert_int_equal(marked[1], graph_cell(map, 1, 0));
  assert_int_equal(graph_cell(map, 1, 1), PURSUIT_NO_VERTEX);
  graph_marked(map, 'Z', &count);
  assert_int_equal(count, 0);

  g_autoptr(PursuitGraph) maze = graph_of_text(MAZE);
  int row, column;
  assert_true(pursuit_graph_coords(maze, *graph_marked(maze, 'M', &count), &row, &column));
  assert_int_equal(row, 0);
  assert_int_equal(column, 1);
}

static void assert_marked(const char *text, char mark, const char *expected) {
  g_autoptr(PursuitGraph) graph = graph_of_text(text);
  g_autoptr(GString) found = g_string_new(NULL);
  guint32 count;
  const Vertex *marked = graph_marked(graph, mark, &count);
  for (guint32 i = 0; i < count; i++)
    g_string_append_printf(found, "%d ", (int)graph_label(graph, marked[i]).number);
  assert_string_equal(g_strchomp(found->str), expected);
}

static void levels_mark_pellets_boxes_and_goals(void **state G_GNUC_UNUSED) {
  assert_marked("%%%%%%\n%P. .%\n%%%%%%\n", '.', "8 10");
  const char *level = "#######\n#+$* .#\n#######\n";
  assert_marked(level, '@', "8");
  assert_marked(level, '$', "9 10");
  assert_marked(level, '.', "8 10 12");
}

static void nesting_and_labels_have_limits(void **state G_GNUC_UNUSED) {
  static const char *const parts[][2] = {
      {"", "["}, {"[", "("}, {"graph ", "{"}, {"<graphml>", "<a>"}, {"a b\nb ", "c"}};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
    g_autoptr(GString) text = g_string_new(parts[i][0]);
    for (int depth = 0; depth < 50000; depth++) g_string_append(text, parts[i][1]);
    check_readings(&(Reading){.text = text->str, .expected = "error 3: in:*limit*"}, 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(json),
      cmocka_unit_test(json_faults),
      cmocka_unit_test(python),
      cmocka_unit_test(records_carry_parameters),
      cmocka_unit_test(dot),
      cmocka_unit_test(a_long_dot_message_is_no_crash),
      cmocka_unit_test(graphml),
      cmocka_unit_test(gml),
      cmocka_unit_test(maps),
      cmocka_unit_test(maps_have_coordinates_and_marks),
      cmocka_unit_test(levels_mark_pellets_boxes_and_goals),
      cmocka_unit_test(nesting_and_labels_have_limits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

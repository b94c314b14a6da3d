/* The formats that are rows of cells, and the choice among them. */
#include "describe.h"

#include "graph/read/reader.h"

#define DIRECTED .flags = PURSUIT_READ_DIRECTED

static void judge_format(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"3 2\n0 1\n1 2\n", "0-1 1-2"},
      {"3 2\n1 2\n2 3\n", "1-2 2-3"},
      {"4 1\n1 2\n", "0 1-2 3"},
      {"3 0\n", "0 1 2"},
      {"3 4\n0 1\n1 0\n2 2\n0 1\n", "0-1 2-2"},
      {"3 2\n0 1 7\n1 2 9\n", "0-1=7 1-2=9"},
      {"3 2\n0 1\n1 2\n", "0>1 1>2", DIRECTED},
      {"2\n2 1\n0 1\n\n3 1\n0 2\n", "0-1 | 0-2 1"},
      {"2\n2 1\n1 2\n3 1\n1 2\n", "1-2 | 1-2 3"},
      {"1\n3 0\n", "0 1 2"},
      {"# a note\n3 2 # vertices, edges\n0 1\n1 2\n", "0-1 1-2"},
      {"Input:\n1\n3 2\n0 1\n1 2\n", "0-1 1-2"},
      {"My graph\n3 2\n0 1\n1 2\n", "0-1 1-2"},
      {"3,2\n0,1\n1,2\n", "0-1 1-2", .format = "judge"},
      {"3 2\n0 1\n1 2\n2 1\n0 1\n0 0\n", "0-1 1-2 | 0-1"},
      {"3 2\n1 2\n2 3\n0\n", "1-2 2-3"},
      {"3 2\n0 1\n1 2\n3 1\n0 1\n", "0-1 1-2 | 0-1 2", .format = "judge"},
      {"4\n1 2\n2 3\n2 4\n", "1-2 2-3 2-4"},
      {"2\n3\n1 2\n2 3\n2\n1 2\n", "1-2 2-3 | 1-2"},
      {"4\n2\n0 1\n1 2\n", "0-1 1-2 3"},
  };
  CHECK_READINGS(readings);
}

static void judge_faults(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"3 2\n0 1\n1 5\n", "error 1: in:3: vertex 5 is out of range*--input-format edges*"},
      {"3 2\n0 1\n1 3\n", "error 1: in:3: vertex 3 is out of range*one is 0*"},
      {"3 2\n0 1\n1 x\n", "error 1: in:3: expected an edge*"},
      {"5 4\n0 1\n1 2\n", "error 1: in:1: *edges should be 4,*is 2*--input-format edges*"},
      {"5 1\n0 1\n1 2\n", "error 1: in:1: *edges should be 1,*2*--input-format edges*"},
      {"5 4\n0 1\n1", "error 1: in:3: expected an edge*"},
      {"3 4\n0 1\n1 2\n2 3\n", "error 1: in:4: vertex 3 is out of range*"},
      {"5 4\n", "error 1: in:1: *edges should be 4,*"},
      {"3 2\n0 1\n1 2\n3 1\n0 1\n", "error 1: in:1: *several cases*"},
      {"3,2\n0,1\n1,2\n", "error 1: in:1: *--input-format judge *or --input-format edges *"},
      {"4 2 1\n1 2\n3 4\n", "error 1: in:1: *header or an edge*"},
      {"2\n2 1\n0 1\n3 2\n0 1\n", "0-1 | error 1: in:4: *edges should be 2,*"},
      {"4\n2 1\n0 1\n", "0-1 | error 1: in:3: *cases should be 4,*is 1*"},
      {"4\n1 2\n2 3\n3 1\n", "error 1: in:1: *tree*"},
      {"5 4 1\n1 4 7\n4 2 9\n2 3 6\n3 5 8\n", "error 1: in:1: *header or an edge*"},
      {"1\n2 1\n0 1\n2 1\n0 1\n", "0-1 | error 1: in:4: *goes on after*"},
      {"1\n3 1\n0 1\n1 2\n", "error 1: in:2: *edges should be 1,*"},
      {"2\n2 1\n0 1\n2 1\n0 \xe9\n", "0-1 | error 1: in:5: *not UTF-8*"},
      {"2\n", "error 1: in:1: *cases should be 2,*is 0*"},
      {"0\n", "error 1: in:1: *no graph*"},
      {"1\n0 0\n", "error 1: in:2: *no vertices*"},
      {"4000000000 1\n0 1\n", "error 3: in:1: *limit of 20000000 vertices*"},
      {"4000000000 9\n0 1\n", "error 3: in:1: *"},
      {"99999999999999999999999 1\n0 1\n", "error 3: in:1: *"},
      {"1\n5 4000000000\n0 1\n", "error 3: in:2: *limit of 100000000 edges*"},
  };
  CHECK_READINGS(readings);
}

static void edge_lists(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"1 2\n2 3\n", "1-2 2-3"},
      {"0 1\n1 2\n", "0-1 1-2"},
      {"1 2\n", "1-2"},
      {"1 2\n2 3\n3 1\n", "1-2 1-3 2-3"},
      {"3 0\n0 1\n1 2\n2 3\n", "0-1 0-3 1-2 2-3"},
      {"3 4\n4 5\n5 6\n6 7\n7 8\n", "3-4 4-5 5-6 6-7 7-8"},
      {"3 2\n0 1\n1 2\n", "0-1 1-2 2-3", .format = "edges"},
      {"10 -3\n9 10\n99999999999 a\na 9\n", "-3-10 9-10 9-a 99999999999-a"},
      {"a b\nb c\n", "a-b b-c"},
      {"a b\nc d\n", "a-b c-d"},
      {"u v\nv w\n", "u-v v-w"},
      {"# FromNodeId\tToNodeId\n3\t2\n0\t1\n1\t2\n", "0-1 1-2 2-3"},
      {"1 2\n2 hole\n", "1-2 2-hole"},
      {"hole 1\n1 2\n", "1-2 1-hole"},
      {"0\t1\n1 2\n", "0-1 1-2"},
      {"0, 1\n1 ,2\n", "0-1 1-2"},
      {"0;1;1,5\n1;2;2,5\n", "0-1=1,5 1-2=2,5"},
      {"0 1;\n1 2;\n", "0-1 1-2"},
      {"0,1,\n1,2,\n,,\n", "0-1 1-2"},
      {"0.0 1.0\n1 2.000000e+00\n", "0-1 1-2"},
      {"0,1E+00\n1,2\n", "0-1 1-2"},
      {"00 01\n01 11\n", "11-01 00-01"},
      {"% one\n0 1 # two\n// three\n1 2\n", "0-1 1-2"},
      {"a b door\nb c\n", "a-b=door b-c"},
      {"0 1 {}\n1 2 {'colour': 'a, b', 'weight': 3}\n", "0-1 1-2=3"},
      {"living room,hall\nhall,Room #2\n", "Room #2-hall hall-living room"},
      {"living room\thall\nhall\tloft\n", "hall-living room hall-loft"},
      {"\"a, b\",\"c \"\"d\"\"\"\n\"a, b\",e\n", "a, b-c \"d\" a, b-e"},
      {"\"a b\" c\nc d\n", "a b-c c-d"},
      {"café 東京\ncafe\xcc\x81 Ωμέγα\n東京 Ωμέγα\n", "café-Ωμέγα café-東京 Ωμέγα-東京"},
      {"http://a http://b\nhttp://b http://c\n", "http://a-http://b http://b-http://c"},
      {"a -- b\nb - c\n", "a-b b-c"},
      {"a -> b\nb <-> c\n", "a>b b>c c>b"},
      {"0 1\n2 1\n", "0>1 2>1", DIRECTED},
      {"# Directed graph (each unordered pair of nodes is saved once)\n0\t1\n", "0>1"},
      {"# Undirected graph\n0\t1\n", "0-1"},
  };
  CHECK_READINGS(readings);
}

static void headings(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"source,target\na,b\nb,c\n", "a-b b-c"},
      {"FROM TO\na b\nb c\n", "a-b b-c"},
      {"u v\n0 1\n1 2\n", "0-1 1-2"},
      {"source,target\n3,2\n0,1\n1,2\n", "0-1 1-2 2-3"},
      {"node1,node2\nann,bob\n", "ann-bob"},
      {"node1,node2\nnode2,node3\n", "node1-node2 node2-node3"},
      {"weight,Target Node,Source Node\n5,b,a\n", "a>b=5", DIRECTED},
      {",source,target\n0,a,b\n1,b,c\n", "a-b b-c"},
      {"id,one,other\n1,5,6\n2,6,7\n", "5-6=1 6-7=2"},
      {"Source,Target,Type,Weight\na,b,Directed,2\n", "a>b=2"},
      {"Our house, 2024\n\nsource,target\na,b\n", "a-b"},
      {"sep=;\nfrom;to\na;b\n", "a-b"},
      {"source,target\n(id),(id)\n0,1\n", "error 1: in:2: *note*"},
      {"Roads of the north\n0 1\n1 2\n", "0-1 1-2"},
      {"Our house\nhall,loft\nloft,roof\n", "hall-loft loft-roof"},
      {"town,neighbour,km\nAyr,Troon,12\n", "Ayr-Troon=12"},
      {"person,friend\nann,bob\n",
       "error 1: in:1: *--input-format table *or --input-format edges *"},
      {"person,friend\nann,bob\n", "ann-bob", .format = "table"},
      {"person,friend\nann,bob\n", "ann-bob friend-person", .format = "edges"},
      {"source,target\nsource,a\n", "error 1: in:1: *--input-format table*"},
      {"source,target\nsource,a\n", "a-source", .format = "table"},
      {"Graph 1\n0 1\n", "error 1: in:1: *--input-format table*"},
      {"Cycle 3\n1 2\n2 3\n3 1\n", "error 1: in:1: *--input-format table*"},
      {"0-1\n1 2\n0 2\n", "error 1: in:1: expected an edge*"},
      {"ann>bob\nbob cy\ncy di\n", "error 1: in:1: expected an edge*"},
      {"Edge list below\n0 1 5\n1 2 6\n", "0-1=5 1-2=6"},
      {"north-west\n0 1\n", "0-1"},
      {"weight,u,v\n9,0,1\n9,1,2\n", "0-1=9 1-2=9"},
      {"line,stop1,stop2\n9,0,1\n9,1,2\n", "0-1=9 1-2=9"},
      {"one,other,w1,w2\n0,1,7,8\n1,2,7,9\n", "error 1: in:1: *which columns*--columns 1,2,3 *"},
      {"cost,one,other\n9,0,1\n9,1,2\n", "0-1=9 1-2=9"},
      {",0,1\n0,5,6\n1,6,7\n2,7,8\n", "5-6 6-7 7-8"},
      {"\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n", "a-b"},
      {",2,x\n1,2,y\n3,4,z\n", "error 1: in:1: *"},
      {"Directed graph\n0 1\n2 1\n", "0>1 2>1"},
      {"% directed: true\n0 1\n", "0>1"},
      {"% directed: false\n0 1\n", "0-1"},
      {"# Directed graph\n0: 1\n1:\n", "0>1"},
      {"# Directed graph\n0 1\n", "0>1", .format = "edges"},
      {"by,to,from\nwalk,b,a\n", "a-b=walk"},
      {"stop1,line,stop2\n1,red,2\n2,red,3\n", "1-2=red 2-3=red"},
      {"Unnamed: 0,source,target\n0,a,b\n", "a-b"},
      {"\tsource\ttarget\n0\ta\tb\n", "a-b"},
      {"\"from\" \"to\"\n\"1\" \"5\" \"6\"\n", "5-6"},
      {"   source  target\n0       5       6\n1       6       7\n", "5-6 6-7"},
      {"My graph\nu v\n0 1\n", "0-1"},
      {"My graph\none other\n0 1\n", "error 1: in:1: *--input-format table*"},
      {"My graph\none other\n0 1\n", "0-1", .format = "table"},
      {"year,home,away\n1990,a,b\n1991,b,c\n", "error 1: in:2: \"b\" is both a vertex and a label*",
       .format = "table"},
      {"source,target\n", "error 1: *no edges"},
  };
  CHECK_READINGS(readings);
}

static void tables(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"source,target\n#general,b\n%x,b\nb,room #a\n", "#general-b %x-b b-room #a"},
      {"source,target\nhall,a;1\nyard,b;1\n", "a;1-hall b;1-yard"},
      {"source;target\nSmith, J;Doe, K\n", "Doe, K-Smith, J"},
      {"channel,user\n#general,ann\n", "error 1: in:1: *--input-format table*"},
      {"channel,user\n#general,ann\n", "#general-ann", .format = "table"},
      {"hall,yard,door\nyard,shed,\n", "hall-yard=door shed-yard"},
      {"Edge list, 2024\nAnn,Bob\nBob,Cy\n", "error 1: in:1: *--input-format table*"},
      {"Edge list, 2024\ntown,neighbour,km\n0,1,7\n", "0-1=7"},
      {"A,B\nv0,v1\nv1,v2\n", "error 1: in:1: *--input-format table*"},
      {"a,b,x\nb,c,1;2\n", "a-b=x b-c=1;2"},
      {"source,target\n\"two\nlines\",b\nb,12\" nail\n", "12\" nail-b b-two\nlines"},
      {"source,target\n# a note\na,b\n", "a-b"},
      {"0,1,{'colour': 1, 'weight': 3}\n1,2,{}\n", "0-1=3 1-2"},
      {"source,target\n# one, two\na,b\n", "error 1: in:2: *comment or an edge*"},
      {"source,target\n\"a\nb\",c\nd\n", "error 1: in:4: expected an edge*"},
      {"source,target\na,\"b\"x\n", "error 1: in:2: a quote*"},
      {"source,target\nb,c\nSmith, J,b\n", "error 1: in:3: *number of cells*"},
      {"source,target,weight\na,b,1,5\n", "error 1: in:2: *more than the header*"},
      {"from,to\na,b\nfrom,to\n", "error 1: in:3: the header comes again*", .format = "table"},
  };
  CHECK_READINGS(readings);
}

static void edge_list_faults(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"0 1\n1 2\n2\n", "error 1: in:3: expected an edge*"},
      {"a,b\nb,\n", "error 1: in:2: expected an edge*"},
      {"a,b\nb,c\n\"c,d\n", "error 1: in:3: a quote*"},
      {"a,b\nb,c\nc d\n", "error 1: in:3: *separated by a comma*"},
      {"a to b\nb to c\n", "error 1: in:1: *--columns 1,3 *"},
      {"M,.,.\n.,#,.\n.,.,C\n", "error 1: in:*"},
      {"False,True,False\nTrue,False,True\nFalse,True,False\n", "error 1: in:1: *"},
      {"1. a b\n2. b c\n", "error 1: in:1: *"},
      {"0 2\n1 {}\n2 {}\n1 0\n", "error 1: in:2: *"},
      {"(0, 1)\n(1, 2)\n", "error 1: in:*"},
      {"0 1; 1 2\n", "error 1: in:1: *does not look like a vertex*"},
      {"0 -> 1 2\n", "error 1: in:1: *one vertex on each side*"},
      {"0 1\n１ 2\n", "error 1: in:2: １ and 1 *"},
      {"0,1\n#N/A,2\n", "error 1: in:2: \"#N/A\" does not look like a vertex*"},
      {"0,1\n1,NaN\n", "error 1: in:2: \"NaN\" does not look like a vertex*"},
      {"a;b;d\nb;c\nc;d\n", "error 1: in:2: *--input-format adjlist*"},
      {"Red Room hall {}\nRed Room yard {}\n", "error 1: in:1: *needs quotes*"},
      {"alice likes bob\nbob likes cy\n", "error 1: in:1: \"bob\" is both a vertex and a label*"},
      {"1 pp 2\n2 pp 3\n", "error 1: in:1: \"2\" is both a vertex and a label*"},
      {"(0, 1)\t1\n(1, 0)\t1\n", "error 1: in:1: *a whole edge*"},
      {"Nodes 3\nEdges 2\n0 1\n1 2\n", "error 1: in:1: *note*"},
      {"0 1\n1 2\nsecond graph\n0 1\n", "error 1: in:3: *note*"},
      {"1 2\n2 3\n3 4\n0 0\n", "error 1: in:4: *end of the input*"},
      {"nodes\na\nb\nz\nedges\na b\n", "error 1: in:2: *"},
      {"% bip unweighted\n1 1\n1 2\n", "error 1: *KONECT*"},
      {"DL N = 2\nData:\n0 1\n1 0\n", "error 1: *UCINET*"},
      {"0 1\n01 2\n", "error 1: in:2: 01 and 1 *"},
      {"0 1\n1 2 3 4\n", "error 1: in:2: *4 cells*"},
      {"from,to,km\n0,1,5\nTotal,1,5\n", "error 1: in:3: *footer*"},
      {"0 1\n1 2\nEnd of file\n", "error 1: in:3: *footer*"},
      {"Cl 2\nC~ 1\n", "error 1: in:1: *graph6*"},
      {"Cl,2\nD?_,1\n", "error 1: in:1: *graph6*"},
      {"Cl 2\nC~ 1\n", "1-C~ 2-Cl", .format = "edges"},
      {"Dan 1\nEric 2\n", "1-Dan 2-Eric"},
      {"3 2 0 1 1 2\n", "error 1: in:1: *more than two vertices*"},
      {"1 A\n2 B\n#\n1 2\n", "error 1: *Trivial Graph Format*"},
      {"0 1 2\n1 0 2\n2 0 1\n", "error 1: in:1: *--input-format *"},
      {"0 1\n1 0 2\n2 1\n", "error 1: in:1: *--input-format lists *or --input-format edges *"},
      {"graph TD\na --> b\n", "error 1: *Mermaid*"},
  };
  CHECK_READINGS(readings);
}

static void nothing_is_dropped_in_silence(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"0 0 1 0.25\n1 1 3 0.5\n", "error 1: in:1: *4 cells*--columns 2,3,4 (3 vertices, 2 edges)*"},
      {"0 1 5 1990\n", "error 1: in:1: *4 cells*", .format = "edges"},
      {"7,7,7,7,7\n7,-1,-1,-1,7\n7,7,7,7,7\n", "error 1: in:1: *5 cells*"},
      {"######\n#M..C#\n######\n1 2\n3 4\n5 6\n7 8\n", "error 1: in:2: *row of a map*"},
      {"#####\n#   #\n#####\n1 2\n", "error 1: in:1: most lines*comments*"},
      {"1\n3 4\n####\n#JF#\n#..#\n", "error 1: in:4: *row of a map*"},
      {"# one\n# two\n# three\n1 2\n", "1-2"},
      {"#general,ann\nbob,ann\nann,cy\n", "error 1: in:1: *a comment, an edge*"},
      {"a b\n#a c\nb c\n", "a-b b-c"},
      {"0,1\nhall,attic\nattic,cellar\n", "error 1: in:1: *--input-format table (3 vertices*"},
      {"0,1,2\n5,6,0.5\n6,7,0.25\n", "error 1: in:1: *--input-format table (3 vertices*"},
      {"6 2 5\n1 2\n2 3\n3 4\n3 5\n5 6\n",
       "error 1: in:1: *try --header n,_,_ (6 vertices, 5 edges) *"},
      {"5 9 9\n1 2 7\n2 3 7\n3 4 7\n4 5 7\n", "error 1: in:1: *--header n,_,_ *"},
      {"5 4\n10 30\n1 2\n2 3\n3 4\n4 5\n", "error 1: in:2: *--header n,m,_,_ *"},
      {"\nGraph 1, order 4.\n4 4\n0 1  0 3  1 2  2 3\n", "error 1: in:4: expected an edge*"},
      {"1-2 5\n2-3 6\n", "error 1: in:1: *a whole edge*"},
      {"4 bcd,adc,abd,acb\n", "error 1: in:1: *plantri*networkx"},
      {"IGRAPH UN-- 3 2 --\n+ edges:\na--b, b--c\n", "error 1: in:1: *igraph*networkx"},
      {"p edge 3 1\ne 1 2 3 4\n", "error 1: in:2: *more than two vertices and a weight"},
  };
  CHECK_READINGS(readings);
}

static void headers_say_which_columns(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"Tube_Line,From_Station,To_Station\nRed,Elm,Oak\n", "Elm-Oak=Red"},
      {"EdgeID,StartNode,EndNode,Length\n0,5,6,1\n", "5-6=1"},
      {"start,end,source,target\n0,1,a,b\n1,2,b,c\n", "a-b b-c"},
      {"u,v,start,end\n0,1,5,6\n", "0-1=5"},
      {"start_time,end_time,caller,callee\n1,2,a,b\n", "error 1: in:1: *which columns*3,4 *"},
      {"V1,V2,V3,V4\n0,5,6,1\n", "error 1: in:1: *which columns*"},
      {",0,1,2\n0,5,6,9\n1,6,7,9\n", "5-6=9 6-7=9"},
      {"name,friend,since\na,b,1\n", "a-b=1"},
      {"id,parent,weight\n2,1,5\n", "1-2=5"},
      {"# id source target weight\n0 5 6 1.5\n", "5-6=1.5"},
      {"Distance between towns\n0 1 5\n1 2 6\n", "0-1=5 1-2=6"},
      {"Source,Target,Edge Label,Weight\na,b,,2\nb,c,x,3\n", "a-b=2 b-c=x"},
      {"Source,Target\nGate,Old Mill [clos\n", "Gate-Old Mill [clos"},
      {"1-2\n2-3\n", "1-2 2-3"},
      {"0 1 {'label': \"it's\"}\n1 2 {'note': \"'weight': 9\", \"weight\": np.float64(2.5)}\n"
       "2 3 {u'label': np.str_('a, b')}\n",
       "0-1=it's 1-2=2.5 2-3=a, b"},
  };
  CHECK_READINGS(readings);
}

static void directions_are_believed(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"source,target,directed\na,b,true\nb,c,FALSE\n", "a>b b>c c>b"},
      {"from,to,bidirectional,km\na,b,1,5\nb,c,0,6\n", "a>b=5 b>a=5 b>c=6"},
      {"from,to,direction\na,b,backward\n", "b>a=backward"},
      {"from,to,direction\na,b,north\n", "a-b=north"},
      {"from,to,directed\na,b,maybe\n", "error 1: in:2: *true or false*\"maybe\""},
      {"from,to,One Way\na,b,yes\nb,c,\n", "error 1: in:3: *does not say; try --directed *"},
      {"from,to,One Way\na,b,yes\nb,c,\n", "a>b b>c", DIRECTED},
      {"from,to,direction\na,b,northbound\nb,c,both\n",
       "error 1: in:2: *could mean one-way; try --directed * or --input-format table *"},
      {"from,to,direction\na,b,northbound\nb,c,both\n", "a>b=northbound b>c=both c>b=both",
       DIRECTED},
      {"from,to,direction\na,b,northbound\nb,c,both\n", "a-b=northbound b-c=both",
       .format = "table"},
      {"Source,Target,Type\na,b,Undirected\nb,c,Directd\n", "error 1: in:3: *could mean one-way*"},
      {"Source,Target,Type\na,b,Undirected\nb,c,\n", "a-b=Undirected b-c"},
      {"0 -> 1\n1 2\n2 3\n3 4\n4 5\n5 6\n", "error 1: in:2: *does not say*"},
      {"a->b\nc<-b\n", "a>b b>c"},
      {"0 1 {'directed': True}\n1 2 {'directed': False}\n", "0>1 1>2 2>1"},
  };
  CHECK_READINGS(readings);
}

static void names_are_checked_alike(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"a: nan\nnan: a\n", "error 1: in:1: \"nan\" does not look like*--input-format lists *"},
      {"a: \"nan\"\n\"nan\": a\n", "a-nan"},
      {"1: 02 2\n2: 1\n02: 1\n", "error 1: in:1: 02 and 2 *"},
      {"from,to\nhall,den\nden,Hall\n",
       "error 1: in:3: Hall and hall could be one*try --input-format edges (3 vertices, 2 edges)"},
      {"from,to\nhall,den\nden,Hall\n", "Hall-den den-hall", .format = "edges"},
      {"from,to\nHall,den\nden,HALL\n", "error 1: in:3: HALL and Hall *"},
      {"from,to\nhall,den\nden,hall.\n", "error 1: in:3: hall. and hall *"},
      {"from,to\nÉcole,den\nden,école\n", "error 1: in:2: École and école *"},
      {"from,to\nv1,V1\na,A\n", "A-a V1-v1"},
      {"graph {\nhall -- den\nden -- Hall\n}\n",
       "error 1: in:3: Hall and hall *--input-format dot *"},
      {"graph { 7 -- 07 }\n", "7-07", .format = "dot"},
      {"[[\"hall\", \"den\"], [\"den\", \"Hall\"]]",
       "error 1: in:1: Hall and hall *--input-format json *"},
      {"{\"edges\": [[7, \"07\"]]}", "error 1: in:1: 07 and 7 *"},
      {"{\"nodes\": [\"hall\", \"Hall\"], \"edges\": [[\"hall\", \"Hall\"]]}", "Hall-hall"},
      {"graph [ node [ id 0 label \"hall\" ] node [ id 1 label \"Hall\" ] edge [ source 0 target 1 "
       "] ]",
       "Hall-hall"},
      {"*Vertices 2\n1 \"hall\"\n2 \"Hall\"\n*Edges\n1 2\n", "Hall-hall"},
      {"a,NA,c\n0,1,0\n1,0,1\n0,1,0\n", "error 1: in:1: \"NA\" does not look like*"},
      {"(0, 0) (1, 0)\n(1, 0)\n", "error 1: a.adjlist:1: \"(0,\" does not*", .name = "a.adjlist"},
      {"Smith,J Lee,K\nLee,K\n", "Lee,K-Smith,J", .name = "a.adjlist"},
      {"a,b,c\nb\nc\n", "a-b a-c", .name = "a.adjlist"},
      {"a b\tc d\nc d\n", "a b-c d", .name = "a.adjlist"},
      {"e 1 2\n1 2\n2\n", "1-2 1-e 2-e", .name = "a.adjlist"},
      {"0: 1\n1: 0\n", "0-1", .name = "a.adjlist"},
  };
  CHECK_READINGS(readings);
}

static void adjacency_lists(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"0: 1 2\n1: 0\n2: 0\n3:\n", "0-1 0-2 3"},
      {"0:1,2\n1:0\n2:0\n", "0-1 0-2"},
      {"0: [1, 2],\n1: [0],\n2: [0]\n", "0-1 0-2"},
      {"Graph 1, order 2.\n  0 : 1;\n  1 : 0;\n", "0-1"},
      {"Neighbours:\n0: 1\n1: 0\n", "0-1"},
      {"hall: living room\nliving room: hall\n", "hall-living room"},
      {"0: 1\n", "0>1", DIRECTED},
      {"0 1 2\n1 0\n2 0\n3\n", "0-1 0-2 3", .format = "lists"},
      {"0: 1\n1: 0 2\n2:\n", "error 1: in:2: one-sided*1 lists 2*--directed*"},
      {"0: 1\n1 0\n2:\n", "error 1: in:2: *colon*"},
      {"0: 1\n1: 0\n\n0: 2\n2: 0\n", "0-1 | 0-2"},
      {"Graph 1:\n0: 1\n1: 0\nGraph 2:\n0: 2\n2: 0\n", "0-1 | 0-2"},
      {"0: 1\n1: 0\n0: 2\n2: 0\n", "error 1: in:1: *two lists*"},
      {"a;b;d\nb;c\ne\n", "a-b a-d b-c e", .format = "adjlist"},
      {"0 1\n1 {}\n", "error 1: in:2: *multiline*", .format = "adjlist"},
      {"0: 1\n1: 0\n2", "error 1: in:*"},
  };
  CHECK_READINGS(readings);
}

static void matrices(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"0 1 0\n1 0 1\n0 1 0\n", "0-1 1-2"},
      {"010\n101\n010\n", "0-1 1-2"},
      {"01\n10\n", "0-1"},
      {"0 1\n1 0\n", "0-1"},
      {"3\n0 1 0\n1 0 0\n0 0 0\n", "0-1 2"},
      {"3 3\n0 1 1\n1 0 1\n1 1 0\n", "0-1 0-2 1-2"},
      {"3 3\n0 1 1\n1 2 1\n2 0 1\n", "0-1=1 0-2=1 1-2=1"},
      {"3\n010\n100\n000\n", "0-1 2"},
      {"0.0,1.0,0.0\n1.0,0.0,1.0\n0.0,1.0,0.0\n", "0-1 1-2"},
      {"[[0 1 0]\n [1 0 1]\n [0 1 0]]\n", "0-1 1-2"},
      {",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "a-b b-c"},
      {"Our house,,,\n,,,\n,a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "a-b b-c"},
      {"sep=;\na;b;c\n0;1;0\n1;0;1\n0;1;0\n", "a-b b-c"},
      {",A,B,C\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "error 1: in:1: *matrix*same names*"},
      {"a,b,c,\n0,1,0,a\n1,0,1,b\n0,1,0,c\n", "error 1: in:2: *4 cells*"},
      {",a,b,c,note\na,0,7,0,x\nb,7,0,1,y\nc,0,1,0,z\n", "error 1: in:1: *matrix*same names*"},
      {"from,to,km,toll\n0,1,5,0\n1,2,3,0\n2,0,4,1\n", "0-1=5 0-2=4 1-2=3"},
      {"0 1 5 3\n0 2 6 3\n0 3 7 3\n", "0-1=5 0-2=6 0-3=7", .columns = "1,2,3"},
      {",a,b,c\na,,1,2\nb,1,,\nc,2,,\n", "a-b a-c=2"},
      {"\ta\tb\tc\na\t\t\t1\nb\t\t\t\nc\t1\t\t\n", "a-c b"},
      {",a,b,c\na,0,1,0\nb,1,0,0\nc,0\n", "error 1: in:4: *1 entries*"},
      {"Graph 1, order 3.\n001\n001\n110\n\nGraph 2, order 2.\n01\n10\n", "0-2 1-2 | 0-1"},
      {",a,b,c\na,,x,\nb,x,,\nc,,,\n", "error 1: in:2: expected a number*\"x\""},
      {",a,b,c\na,,1,\nb,1,,\nc,,,\n", "a-b c"},
      {"1\t2\n1\t0\n2\t1\n", "0-1 1-2"},
      {"  a b\na 0 1\nb 1 0\n", "a-b"},
      {",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", "0-1 1-2"},
      {"a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "a-b b-c"},
      {"Adjacency matrix\n0 1 0\n1 0 1\n0 1 0\n", "0-1 1-2"},
      {"0 5 0 0\n5 0 1 0\n0 1 0 0\n0 0 0 0\n", "0-1=5 1-2 3"},
      {"[0 1 0]\n[1 0 1]\n[0 1 0]\n", "0-1 1-2"},
      {">> A\n\nA =\n\n  3×3 logical array\n\n   0   1   0\n   1   0   1\n   0   1   0\n",
       "0-1 1-2"},
      {"A = [0 2 3; 2 0 4; 3 4 0];", "0-1=2 0-2=3 1-2=4"},
      {"A =\n\n Columns 1 through 2\n\n 0 1\n 1 0\n 0 1\n\n Column 3\n\n 0\n 1\n 0\n", "0-1 1-2"},
      {"A =\n\n Columns 1 through 2\n\n 0 1\n 1 0\n 0 1\n\n Column 3\n\n 0\n 1\n",
       "error 1: in:7: *2 entries*"},
      {"010\n101\n010\n-\n011\n101\n110\n-\n", "0-1 1-2 | 0-1 0-2 1-2"},
      {"0 4.5 0\n0 0 0.5\n2.0 0 0\n", "error 1: in:1: *--input-format matrix*"},
      {"0 1 0\n0 0 1\n0 0 0\n", "0>1 1>2", DIRECTED},
      {"0 1 0\n1 0 1\n0 0 0\n", "error 1: in:2: one-sided*"},
      {"0 1 0 0\n1 0 1 0\n0 1 0 1\n", "error 1: in:3: *not square*"},
      {"0 1 0\n1 0\n0 1 0\n", "error 1: in:2: *2 entries*"},
      {"010\n101\n", "error 1: in:2: *not square*"},
      {"0 2 3\n2 0 4\n3 4 0\n", "error 1: in:1: *--input-format matrix *or --input-format edges *"},
      {"0 2 3\n2 0 4\n3 4 0\n", "0-1=2 0-2=3 1-2=4", .format = "matrix"},
      {"0 1\n1 1\n", "error 1: in:1: *--input-format matrix*"},
      {"0 1 5\n1 2 3\n2 0 4\n", "0-1=5 0-2=4 1-2=3"},
      {"from,to,km\n0,1,5\n1,2,3\n2,0,4\n", "0-1=5 0-2=4 1-2=3"},
      {"0,1,0\n1,0,1\n0,1,x\n", "error 1: in:1: *adjacency matrix*"},
  };
  CHECK_READINGS(readings);
}

static void dimacs(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"c x\np edge 4 2\ne 1 2\ne 2 3\n", "1-2 2-3 4"},
      {"P COL 2 2\nE 1 2\nE 2 1\n", "1-2"},
      {"p edge 2 1\ne 1 2\ne 2 1\n", "1-2"},
      {"p tw 3 2\n1 2\nc note\n3 3\n", "1-2 3-3"},
      {"p sp 2 1\na 2 1 7\n", "2>1=7"},
      {"c d\np q\nq c\n", "c-d c-q p-q"},
      {"p edge 3 1\ne 2 9\n", "error 1: in:2: *from 1 to 3*\"9\""},
      {"p edge 3 1\ne 0 1\n", "error 1: in:2: *from 1 to 3*\"0\""},
      {"p edge 3 2\ne 1 2\n", "error 1: in:1: *edges should be 2,*"},
      {"e 1 2\ne 2 3\n", "error 1: in:1: *p edge N M*"},
      {"p cnf 2 1\n1 -2 0\n", "error 1: in:1: *"},
      {"p edge 5000000000 1\ne 1 2\n", "error 3: in:1: *"},
  };
  CHECK_READINGS(readings);
}

#define BANNER "%%MatrixMarket matrix "

static void matrix_market(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {BANNER "coordinate pattern symmetric\n% note\n3 3 1\n2 1\n", "1-2 3"},
      {"%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n", "1-2"},
      {BANNER "coordinate real general\n2 2 3\n1 2 1.5\n2 1 1.5\n1 1 0\n", "1-2=1.5"},
      {BANNER "coordinate integer general\n2 2 1\n2 1 7\n", "2>1=7"},
      {BANNER "array integer symmetric\n3 3\n0\n4\n0\n0\n5\n0\n", "1-2=4 2-3=5"},
      {BANNER "array integer general\n2 2\n0\n4\n0\n0\n", "2>1=4"},
      {BANNER "coordinate real symmetric\n12 12 2\n2 1 1.0\n12 1", "error 1: in:4: *cut short*"},
      {BANNER "coordinate complex hermitian\n2 2 1\n2 1 1.0\n", "error 1: in:3: *cut short*"},
      {BANNER "coordinate pattern general\n2 3 1\n1 3\n", "error 1: in:2: *not square*"},
      {BANNER "coordinate pattern general\n2 2 2\n1 2\n", "error 1: in:2: *entries should be 2,*"},
      {BANNER "coordinate pattern general\n2 2 1\n0 1\n", "error 1: in:3: *1 to 2*"},
  };
  CHECK_READINGS(readings);
}

static void pajek(void **state G_GNUC_UNUSED) {
  static const Reading readings[] = {
      {"*Vertices 3\n*Edges\n1 2\n", "1-2 3"},
      {"*Network x\n*Vertices 3\n1 a 0.0 0.0 ellipse\n2 \"b c\"\n3 d\n*Arcs\n*Edges\n1 2 1.5\n2 3 "
       "2 c Red l \"bus\"\n",
       "a-b c=1.5 b c-d=bus"},
      {"*vertices 3\n1 x\n2 x\n3 y\n*arcslist\n1 2 3\n*edges\n2 3\n", "1>2 1>3 2>3 3>2"},
      {"*Vertices 2\n*Matrix\n0 1\n1 0\n", "1-2"},
      {"*Vertices 2\n*Matrix\n0 1\n", "error 1: in:3: *2 rows*"},
      {"*Partition p\n*Vertices 2\n1\n2\n*Network a\n*Vertices 2\n*Matrix\n0 1\n1 0\n*Vector v\n"
       "*Vertices 2\n0.5\n0.1\n*Network b\n*Vertices 3\n*Arcs\n1 3\n*Cluster c\n1\n",
       "1-2 | 1>3 2"},
      {"*Vertices 5 2\n*Matrix\n1 1 0\n0 1\n-2\n", "1-3 1-4 2-4 2-5=-2"},
      {"*Vertices 2\n*Matrix\n0 1 1\n0\n", "error 1: in:3: *2 rows of 2*"},
      {"*Vertices 3\n*Edges :1 \"taxi\"\n1 2 1\n*Edges :2 \"bus\"\n2 3 4\n*Edges\n1: 1 3\n",
       "1-2=taxi 1-3=taxi 2-3=bus+4"},
      {"*Vertices 2\n1 [1-5]\n2 [2-*]\n*Edges\n1 2 [1-2, 4] l \"x\"\n", "1-2=x"},
      {"*Vertices 3\n*Arcslist\n1 -2 3\n", "1>2=-1 1>3"},
      {"*Vertices 4\n*Edges\n1 2 3 4\n", "error 1: in:3: *more than two vertices*"},
      {"*Vertices 2\n*Edges\n1 3\n", "error 1: in:3: *1 to 2*"},
      {"*Vertices 2\n*Events\n", "error 1: in:2: *not supported*"},
  };
  CHECK_READINGS(readings);
}

static void extensions_tell_what_content_cannot(void **state G_GNUC_UNUSED) {
  static const char *const cases[][3] = {
      {"a.adjlist", "0 1 3\n1 2\n2\n", "0-1 0-3 1-2"},
      {"a.mtx", "3 3 1\n2 1\n", "1-2 3"},
      {"a.CSV", "3,2\n0,1\n1,2\n", "0-1 1-2 2-3"},
      {"a.tsv", "3\t2\n0\t1\n1\t2\n", "0-1 1-2 2-3"},
      {"a.lay", "P %\n% G\n", "0-1 1-4 4-5"},
      {"a.net", "0 1\n1 2\n", "0-1 1-2"},
      {"a.csv", "0,1,0\n1,0,1\n0,1,0\n", "0-1 1-2"},
      {"a.sif", "a pp b\n", "error 1: a.sif:1: *SIF*"},
      {"a.dl", "0 1\n", "error 1: a.dl:1: *DL*"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *text = cases[i][1];
    g_autofree char *found =
        describe_reader(reader_open_text(cases[i][0], text, strlen(text), NULL, 0, NULL));
    if (!g_pattern_match_simple(cases[i][2], found)) fail_msg("%s: %s", cases[i][0], found);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(judge_format),
      cmocka_unit_test(judge_faults),
      cmocka_unit_test(edge_lists),
      cmocka_unit_test(headings),
      cmocka_unit_test(edge_list_faults),
      cmocka_unit_test(nothing_is_dropped_in_silence),
      cmocka_unit_test(headers_say_which_columns),
      cmocka_unit_test(directions_are_believed),
      cmocka_unit_test(names_are_checked_alike),
      cmocka_unit_test(adjacency_lists),
      cmocka_unit_test(matrices),
      cmocka_unit_test(dimacs),
      cmocka_unit_test(tables),
      cmocka_unit_test(matrix_market),
      cmocka_unit_test(pajek),
      cmocka_unit_test(extensions_tell_what_content_cannot),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

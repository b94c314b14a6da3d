/* Edges that say which way they go, by an arrow, a column or a key. */
#pragma once

#include "graph/read/input.h"

typedef enum { UNSAID, TWO_WAY, FORWARD, BACKWARD } Direction;

/* Keys whose value is yes or no, and keys whose value may be a word such as "directed". */
#define ONE_WAY_KEYS "directed|isdirected|is_directed|oneway|one_way|one-way"
#define TWO_WAY_KEYS "undirected|bidirectional|twoway|two_way|two-way"
#define KIND_KEYS "direction|dir|type"

/* For what stands between the ends of an edge, such as "->". */
Direction direction_of_sign(Text sign);
/* UNSAID for any other key or kind. Fails if a value should be yes or no, and is neither. */
Direction input_direction(Input *input, Text key, Text value);

/* A one-way edge makes the graph directed, so a two-way edge goes in both ways. */
void input_edge_going(Input *input, Edge edge, Text label, Direction direction);

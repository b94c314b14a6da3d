/* Numbers vertices so that positions which are decided together share words. */
#pragma once

#include "game/game.h"

/* Fills `order`, from index to vertex, and its inverse. */
void number_vertices(const PursuitGame *game, Vertex *order, Vertex *index);

/* libpursuit solves turn-based pursuit games on graphs exactly.
 *
 *   graph + ruleset -> game -> solution
 *
 * Ownership. The caller releases what a function returns with the type's _free or _unref, or with
 * g_autoptr; text goes to g_free. A const result is borrowed, and lives as long as the object that
 * gave it. Each object keeps alive those that it was made from, so release them in any order.
 *
 * NULL. No pointer argument may be NULL unless its comment says so, except `error`.
 *
 * Errors. A function that can fail takes a GError in the PURSUIT_ERROR domain, and returns NULL or
 * FALSE. The library never prints or exits, unless Graphviz's DOT parser runs out of memory.
 *
 * Threads. Contexts and graphs may be shared. A ruleset, with the games, positions and solutions
 * made from it, belongs to one thread at a time: load it once for each thread. */
#pragma once

#include <pursuit/chance.h>
#include <pursuit/context.h>
#include <pursuit/game.h>
#include <pursuit/graph.h>
#include <pursuit/least.h>
#include <pursuit/move.h>
#include <pursuit/picture.h>
#include <pursuit/ruleset.h>
#include <pursuit/saved.h>
#include <pursuit/solution.h>

/* A game as a product of two sides: a space of positions, and for each turn a relation between its
 * rows. The tables are as large as the sides together, while the positions are as many as their
 * product. */
#pragma once

#include "tables/product/relation.h"
#include "tables/product/split.h"

typedef struct {
  Space space;
  gboolean is_complete;           /* the space has every position */
  Relation *relations[MAX_TURNS]; /* turns that are alike share one */
  Region memory;
} Product;

typedef struct {
  const State *root;  /* the local states are those that it may lead to; NULL for all */
  gboolean any_start; /* ... also with a side's one piece anywhere, as later queries may ask */
  gsize effort;       /* the most rows that a turn may have, where they must be searched for */
  /* What the caller will need, so that a hopeless game is refused before its tables are filled. */
  double bytes_a_position;
  const char *what;
} ProductTerms;

/* Fails with PURSUIT_ERROR_LIMIT where this shape does not suit the game. `product` needs
 * product_clear() even after a failure. */
gboolean product_build(Product *product, Tables *tables, const ProductTerms *terms, GError **error);
void product_clear(Product *product);

/* The first turn that has the same relation as this one. */
guint product_first_like(const Tables *tables, guint turn);

/* What can be told of a product before it is built. */
typedef struct {
  double questions; /* at most so many go to Lua */
  gboolean watches; /* some of them for each place of the other side's piece */
  double rows;
  double columns; /* the fewest that a turn has */
  const Step *obstacle;
} ProductEstimate;

ProductEstimate product_estimate(const Tables *tables);

/* Numbers of over 100 bits. They are slow, and serve where a game lasts so long that the rounding
 * of doubles would add up. Most 64-bit machines have a type of 113 bits. Elsewhere, and for the
 * tests that define PURSUIT_PORTABLE_WIDE, a number is the sum of two doubles (Dekker, 1971). */
#pragma once

#include "solve/value.h"
#include <float.h>

#if !defined(PURSUIT_PORTABLE_WIDE) && (defined(__SIZEOF_FLOAT128__) || LDBL_MANT_DIG == 113)

#ifdef __SIZEOF_FLOAT128__
typedef __float128 Wide;
#else
typedef long double Wide;
#endif
#define WIDE_EPSILON 0x1p-112

static inline Wide wide(double number) {
  return number;
}

static inline double wide_round(Wide number) {
  return (double)number;
}

static inline Wide wide_add(Wide a, Wide b) {
  return a + b;
}

static inline Wide wide_subtract(Wide a, Wide b) {
  return a - b;
}

static inline Wide wide_multiply(Wide a, Wide b) {
  return a * b;
}

static inline Wide wide_divide(Wide a, Wide b) {
  return a / b;
}

static inline gboolean wide_is_less(Wide a, Wide b) {
  return a < b;
}

/* Whether a product of weights is so near 0 that it may have lost digits. */
static inline gboolean wide_is_tiny(G_GNUC_UNUSED Wide product) {
  return FALSE;
}

#else

/* `low` is less than half a unit in the last place of `high`. */
typedef struct {
  double high, low;
} Wide;
#define WIDE_EPSILON 0x1p-102

static inline Wide wide(double number) {
  return (Wide){number, 0};
}

static inline double wide_round(Wide number) {
  return number.high;
}

static inline Wide exact_sum(double a, double b) {
  return (Wide){a + b, rounding_of_sum(a, b)};
}

static inline Wide wide_add(Wide a, Wide b) {
  Wide high = exact_sum(a.high, b.high), low = exact_sum(a.low, b.low);
  high = exact_sum(high.high, high.low + low.high);
  return exact_sum(high.high, high.low + low.low);
}

static inline Wide wide_subtract(Wide a, Wide b) {
  return wide_add(a, (Wide){-b.high, -b.low});
}

static inline Wide wide_multiply(Wide a, Wide b) {
  double product = a.high * b.high;
  if (isinf(product)) return wide(product);
  return exact_sum(product, fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high));
}

static inline Wide wide_divide(Wide a, Wide b) {
  double quotient = a.high / b.high;
  if (isinf(quotient)) return wide(quotient);
  return exact_sum(quotient, wide_subtract(a, wide_multiply(b, wide(quotient))).high / b.high);
}

static inline gboolean wide_is_less(Wide a, Wide b) {
  return a.high < b.high || (a.high == b.high && a.low < b.low);
}

static inline gboolean wide_is_tiny(Wide product) {
  return product.high < DBL_MIN / WIDE_EPSILON;
}

#endif

/* a + b * c */
static inline Wide wide_add_product(Wide a, Wide b, Wide c) {
  return wide_add(a, wide_multiply(b, c));
}

static inline Wide wide_max(Wide a, Wide b) {
  return wide_is_less(a, b) ? b : a;
}

static inline Wide wide_min(Wide a, Wide b) {
  return wide_is_less(b, a) ? b : a;
}

static inline gboolean wide_is_positive(Wide number) {
  return wide_is_less(wide(0), number);
}

/* a - b, rounded only once it is known. */
static inline double wide_difference(Wide a, Wide b) {
  return wide_round(wide_subtract(a, b));
}

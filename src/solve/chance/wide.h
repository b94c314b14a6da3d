/* The most precise numbers that the compiler has: 113 bits on the usual 64-bit machines. They are
 * slow, and serve where a game lasts so long that the rounding of doubles would add up. */
#pragma once

#include <float.h>

#ifdef __SIZEOF_FLOAT128__
typedef __float128 Wide;
#define WIDE_EPSILON 0x1p-112
#else
typedef long double Wide;
#define WIDE_EPSILON ((double)LDBL_EPSILON)
#endif

static inline Wide wide_abs(Wide number) {
  return number < 0 ? -number : number;
}

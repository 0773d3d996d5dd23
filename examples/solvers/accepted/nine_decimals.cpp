// Rounding to nine decimals uses half of the tolerance.
#define FORMAT "%.9f %.9f\n"
#include "contest.cpp"

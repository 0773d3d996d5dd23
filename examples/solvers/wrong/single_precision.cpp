// Plenty of digits are printed, but a float holds only seven.
#define REAL float
#include "../accepted/contest.cpp"

// Six significant digits, which is also what std::cout prints unless told otherwise.
#define FORMAT "%g %g\n"
#include "../accepted/contest.cpp"

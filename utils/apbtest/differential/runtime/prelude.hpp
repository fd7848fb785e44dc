// What a C++ kernel may use besides prelude.h.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

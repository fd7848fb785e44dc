// The dependences that the loops of a sequential run carry.
//
// An earlier access is carried by the one running loop that began before it,
// and whose running iteration began after it.

#ifndef APB_LIB_CHECK_RUNTIME_ORACLE_H
#define APB_LIB_CHECK_RUNTIME_ORACLE_H

#include <cstdint>
#include <cstdio>

namespace apb::check {

void renewForOracle(uintptr_t Address, size_t Size);
void logLoops(FILE *Out);

} // namespace apb::check

#endif

// Puts together the snapshot's entries for the calls of one function.

#ifndef APB_LIB_READER_FUNCTIONCALLS_H
#define APB_LIB_READER_FUNCTIONCALLS_H

#include "Copies.h"
#include "apb/Snapshot/Calls.h"

namespace apb::reader {

/// In the order of evaluation, and still without the function's name. The calls
/// by which \p Copies, which may be null, choose each other are left out.
std::vector<snapshot::Call> readCalls(const Outline &Function,
                                      const Family *Copies, Program &Unit);

} // namespace apb::reader

#endif

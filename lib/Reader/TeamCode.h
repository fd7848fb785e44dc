// Which code of a parallel region all its threads run.

#ifndef APB_LIB_READER_TEAMCODE_H
#define APB_LIB_READER_TEAMCODE_H

#include "Binding.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::reader {

/// Whether one thread runs the statement, or each its own part of it.
bool dividesWork(const Construct &Directive);

/// Whether it starts threads that each run all of its statement.
bool isRunByAll(const Construct &Directive);

/// Whether \p Code, which may be null, depends on the number of the thread.
bool picksThread(const Outline &Function, const Scope &Team,
                 const clang::Stmt *Code, unsigned Depth = 0);

/// As snapshot::Loop::Replicated.
std::vector<std::string> replicatedWrites(const Outline &Function,
                                          const Scope &Loop,
                                          const Program &Unit);

} // namespace apb::reader

#endif

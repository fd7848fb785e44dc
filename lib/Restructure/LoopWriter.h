// Writes a schedule as C. isl's AST generator gives the limits of one loop at a
// time, with the counters around it as parameters.

#ifndef APB_LIB_RESTRUCTURE_LOOPWRITER_H
#define APB_LIB_RESTRUCTURE_LOOPWRITER_H

#include "Schedule.h"
#include "StatementText.h"

namespace apb {

struct WrittenLoops {
  Lines Code;
  bool HasThreads = false, ThreadsAtTop = false;
};

std::optional<WrittenLoops> writeLoops(Relations &Nest, const Schedule &Order,
                                       StatementText &Text,
                                       Expressions &Printer);

} // namespace apb

#endif

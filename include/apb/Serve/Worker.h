// The process that answers one request of `apb serve`. It parses and analyzes
// the source, and never compiles it to machine code.

#ifndef APB_SERVE_WORKER_H
#define APB_SERVE_WORKER_H

#include "llvm/Support/Error.h"
#include <string>

namespace apb::serve {

/// The answer to the request in the current folder; see Request.h. Limits this
/// process to \p Mebibytes of data, and ends it if they are not enough.
llvm::Expected<std::string> answerRequest(unsigned Mebibytes);

} // namespace apb::serve

#endif

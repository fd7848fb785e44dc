// The HTTP side of `apb serve`: who may ask, and what is at each path.

#ifndef APB_LIB_SERVE_SERVER_H
#define APB_LIB_SERVE_SERVER_H

#include "Workers.h"
#include "llvm/Support/Error.h"

namespace apb::serve {

/// Prints the page's address, and serves it on the loopback interface until the
/// process is interrupted. \p Port 0 is any free one.
llvm::Error runServer(int Port, Workers &Pool);

} // namespace apb::serve

#endif

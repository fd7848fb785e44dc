// The page's files and its examples, which are built into the server.

#ifndef APB_LIB_SERVE_ASSETS_H
#define APB_LIB_SERVE_ASSETS_H

#include "llvm/ADT/StringRef.h"

namespace apb::serve {

struct Asset {
  llvm::StringRef Path, MediaType, Text;
};

/// Null if there is none at \p Path.
const Asset *findAsset(llvm::StringRef Path);

} // namespace apb::serve

#endif

// Keeps a source from reading the user's files.

#ifndef APB_LIB_SERVE_SYSTEMHEADERS_H
#define APB_LIB_SERVE_SYSTEMHEADERS_H

#include "apb/Frontend/SourceInput.h"

namespace apb::serve {

/// Gives \p Input a file system that holds only the system's include folders,
/// and writes the description of it to \p OverlayPath. Every way to name a
/// file, such as `#include`, `#embed` and `__has_include`, goes through that.
llvm::Error confineToSystemHeaders(SourceInput &Input,
                                   llvm::StringRef OverlayPath);

} // namespace apb::serve

#endif

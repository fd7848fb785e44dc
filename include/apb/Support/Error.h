// Errors that are shown to the user.

#ifndef APB_SUPPORT_ERROR_H
#define APB_SUPPORT_ERROR_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace apb {

/// An error that reads "PATH: CAUSE".
inline llvm::Error fileError(const llvm::Twine &Path,
                             const llvm::Twine &Cause) {
  return llvm::createStringError(Path + ": " + Cause);
}

} // namespace apb

#endif

// Removes the OpenMP and OpenACC directives from a source. It works on tokens,
// so it needs no flags or headers, and reaches every branch of an `#if`.

#ifndef APB_READER_STRIP_H
#define APB_READER_STRIP_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace apb {

/// Every line end stays, and so does every byte outside a directive, except for
/// the white space on a line that would hold nothing else.
std::string stripDirectives(llvm::StringRef Source);

} // namespace apb

#endif

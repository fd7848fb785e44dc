// AutoParBench's JSON, which docs/formats.md describes.

#ifndef APB_FORMATS_AUTOPARBENCH_H
#define APB_FORMATS_AUTOPARBENCH_H

#include "apb/Snapshot/Snapshot.h"
#include "llvm/Support/Error.h"
namespace apb {
class Field;
} // namespace apb

namespace apb::autoparbench {

/// The key of a loop's object, before its number.
inline constexpr llvm::StringLiteral LoopKey = "loop - object id : ";

/// Whether \p Root is meant to be in this format. `{}` is.
bool recognizes(const Field &Root);

/// An error names \p Path and the cause.
llvm::Expected<Snapshot> read(const Field &Root, llvm::StringRef Path);

/// Laid out as AutoParBench's own parser needs it.
std::string write(const Snapshot &Subject);

} // namespace apb::autoparbench

#endif

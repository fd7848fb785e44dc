// AutoParBench's JSON, which docs/formats.md describes.

#ifndef APB_FORMATS_AUTOPARBENCH_H
#define APB_FORMATS_AUTOPARBENCH_H

#include "apb/Snapshot/Snapshot.h"
#include "llvm/Support/Error.h"
#include <nlohmann/json_fwd.hpp>

namespace apb::autoparbench {

/// The key of a loop's object, before its number.
inline constexpr llvm::StringLiteral LoopKey = "loop - object id : ";

/// Whether \p Document is meant to be in this format. `{}` is.
bool recognizes(const nlohmann::json &Document);

/// An error names \p Path and the cause.
llvm::Expected<Snapshot> read(const nlohmann::json &Document,
                              llvm::StringRef Path);

/// Laid out as AutoParBench's own parser needs it.
std::string write(const Snapshot &Subject);

} // namespace apb::autoparbench

#endif

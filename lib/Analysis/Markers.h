// Calls that stand for effects in a working copy of a function. No program has
// them; they are what is left of a library call, a large callee or an error
// path.

#ifndef APB_LIB_ANALYSIS_MARKERS_H
#define APB_LIB_ANALYSIS_MARKERS_H

#include "llvm/IR/IRBuilder.h"

namespace apb {

enum class Marker : uint8_t {
  /// `(pointer, bytes)`: may read, or may write, that memory. A negative
  /// constant stands for any part of the object. A write has a third operand,
  /// true if it stores only floating-point numbers.
  Read,
  Write,
  /// `(pointer, bytes)`: a place that a variable stands in for.
  Place,
  /// `(flag)`: the program throws or ends if the flag is false.
  Check,
  /// `(flag)`: a summary is right only if the flag is true.
  Require,
  /// `(cost, value...)`: computes with the values, in an unknown way.
  Compute,
  /// `(number, value...)`: a kernel in a callee starts, with these variables.
  Entry
};

/// \p Callee is the source name of the function that the marker is about.
llvm::CallInst *addMarker(llvm::IRBuilder<> &At, Marker Kind,
                          llvm::ArrayRef<llvm::Value *> Operands,
                          llvm::StringRef Callee = "");
std::optional<Marker> markerOf(const llvm::Value &V);
std::string markedCallee(const llvm::Instruction &Call);
/// A value about which nothing is known.
llvm::Value *unknownValue(llvm::IRBuilder<> &At, llvm::Type *Type);
/// Removes the declarations of markers that are no longer called.
void eraseMarkers(llvm::Module &M);

} // namespace apb

#endif

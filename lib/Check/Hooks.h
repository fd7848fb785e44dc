// What the passes share: calls of the runtime, places, and notes on
// instructions.

#ifndef APB_LIB_CHECK_HOOKS_H
#define APB_LIB_CHECK_HOOKS_H

#include "Model.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace apb::check {

/// Calls \p Name, whose type follows from the values.
llvm::CallInst *hook(llvm::IRBuilder<> &At, llvm::StringRef Name,
                     llvm::ArrayRef<llvm::Value *> Arguments,
                     llvm::Type *Result = nullptr);

/// The callee's name; empty if \p V is no direct call.
llvm::StringRef calleeOf(const llvm::Value &V);
/// Of the function \p Name, if \p M has it.
std::vector<llvm::CallBase *> callsOf(llvm::Module &M, llvm::StringRef Name);
/// Where code goes that must follow \p I.
llvm::Instruction *after(llvm::Instruction &I);

/// The innermost place in the user's own files that \p I was inlined from.
Place placeOf(const llvm::DILocation *Where, const Model &Known);

/// Numbers that stay with an instruction when it is inlined.
enum class Label : uint8_t {
  /// On an access: a site with all that is known before inlining.
  Draft,
  /// On a call: the site of the loop whose iterator it moves.
  Steps,
  // On an alloca or a global.
  Variable,
  /// The position in Model::Copies.
  Copy,
  /// Its accesses are checked although its address goes nowhere.
  Watched
};
void setLabel(llvm::Value &Holder, Label Kind, uint32_t Number);
/// 0 if there is none.
uint32_t labelOf(const llvm::Value &Holder, Label Kind);

/// Keeps a variable in memory while its function is simplified.
inline constexpr llvm::StringLiteral PinFunction = "__apb_pin";

} // namespace apb::check

#endif

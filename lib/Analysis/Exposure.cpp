#include "Exposure.h"
#include "Markers.h"
#include "apb/Analysis/SourceModel.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace apb {

static bool onlyUsesAddress(const User &U, const Value &Pointer) {
  if (const auto *Store = dyn_cast<StoreInst>(&U))
    return Store->getValueOperand() != &Pointer;
  return isa<LoadInst, ICmpInst, MemIntrinsic, LifetimeIntrinsic>(U);
}

bool anyEscape(const Value &Object, function_ref<bool(const User &)> Test) {
  SmallSetVector<const Value *, 16> Derived;
  Derived.insert(&Object);
  for (size_t I = 0; I < Derived.size(); ++I) {
    const Value *Pointer = Derived[I];
    for (const User *U : Pointer->users())
      if (isa<GEPOperator, PHINode, SelectInst>(U))
        Derived.insert(U);
      else if (!onlyUsesAddress(*U, *Pointer) && Test(*U))
        return true;
  }
  return false;
}

bool addressEscapes(const Value &Object) {
  return anyEscape(Object, [](const User &U) {
    // A marker is in a working copy, for a call that the original has too.
    if (markerOf(U))
      return false;
    const auto *Call = dyn_cast<CallBase>(&U);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    return !Callee || !Callee->isDeclaration() || Callee->getName() != "free";
  });
}

bool Exposure::isExposed(const GlobalValue &Global) {
  auto [Entry, IsNew] = Globals.try_emplace(&Global);
  if (IsNew)
    Entry->second =
        !Global.hasLocalLinkage() || addressEscapes(Global) ||
        (isa<GlobalVariable>(Global) &&
         cast<GlobalVariable>(Global).hasAttribute(ExposedAttribute));
  return Entry->second;
}

} // namespace apb

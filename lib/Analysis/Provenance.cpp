#include "Provenance.h"
#include "Library.h"
#include "Simplify.h"
#include "apb/Analysis/SourceModel.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace apb {

static constexpr unsigned DepthLimit = 6;
static constexpr unsigned StepLimit = 2000;

static bool isInScratch(const User &U) {
  const auto *I = dyn_cast<Instruction>(&U);
  return I && isScratch(*I->getFunction());
}

/// Fails unless stores by name, in this file, are all that changes \p Storage.
static bool collectStored(const Value &Storage,
                          SmallVectorImpl<const Value *> &Stored) {
  const auto *Global = dyn_cast<GlobalVariable>(&Storage);
  if (Global
          ? !Global->hasLocalLinkage() || Global->hasAttribute(ExposedAttribute)
          : !isa<AllocaInst>(Storage))
    return false;
  SmallVector<const Value *> Found;
  if (Global)
    Found.push_back(Global->getInitializer());
  for (const User *U : Storage.users()) {
    const auto *Store = dyn_cast<StoreInst>(U);
    if ((Global && isInScratch(*U)) || isa<LoadInst>(U))
      continue;
    if (!Store || Store->getValueOperand() == &Storage)
      return false;
    Found.push_back(Store->getValueOperand());
  }
  if (!all_of(Found,
              [](const Value *V) { return V->getType()->isPointerTy(); }))
    return false;
  append_range(Stored, Found);
  return true;
}

static Provenance::Roots rootsOfAll(SmallVector<const Value *> Pending,
                                    const Value *Known = nullptr) {
  Provenance::Roots Found;
  SmallPtrSet<const Value *, 8> Followed = {Known};
  while (!Pending.empty()) {
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Pending.pop_back_val(), Objects, nullptr, 0);
    for (const Value *Object : Objects) {
      const Value *Storage = getLoadStorePointerOperand(Object);
      if (isa<ConstantPointerNull>(Object) ||
          (Storage && Followed.contains(Storage)))
        continue;
      if (Storage && collectStored(*Storage, Pending))
        Followed.insert(Storage);
      else
        Found.insert(Object);
    }
  }
  return Found;
}

Provenance::Roots Provenance::rootsOf(const Value &Pointer) {
  return rootsOfAll({&Pointer});
}

Provenance::Roots Provenance::rootsOfVariable(const Value &Storage) {
  SmallVector<const Value *> Stored;
  Roots Unknown;
  Unknown.insert(nullptr);
  return collectStored(Storage, Stored) ? rootsOfAll(Stored, &Storage)
                                        : Unknown;
}

bool Provenance::areApart(const Roots &A, const Roots &B, unsigned Depth) {
  if (Depth == 0)
    Steps = 0;
  return Depth < DepthLimit && all_of(
                                   A,
                                   [&](const Value *X) {
                                     return all_of(B, [&](const Value *Y) {
                                       return areApart(X, Y, Depth);
                                     });
                                   });
}

bool Provenance::areApart(const Value *A, const Value *B, unsigned Depth) {
  auto IsObject = [](const Value *V) {
    return V && (isa<AllocaInst, GlobalVariable>(V) || isAllocation(*V));
  };
  auto IsHidden = [&](const Value *V) {
    return isa_and_nonnull<GlobalVariable>(V) &&
           !Addresses.isExposed(*cast<GlobalVariable>(V));
  };
  if (A == B || ++Steps > StepLimit)
    return false;
  if ((IsObject(A) && IsObject(B)) || IsHidden(A) || IsHidden(B))
    return true;
  if (!isa_and_nonnull<Argument>(A))
    std::swap(A, B);
  const auto *Passed = dyn_cast_or_null<Argument>(A);
  const auto *Other = dyn_cast_or_null<Argument>(B);
  if (!Passed || !(Other || IsObject(B)))
    return false;
  const Function &F = *Passed->getParent();
  if (!F.hasLocalLinkage() || Passed->hasByValAttr() || F.use_empty())
    return false;
  // A root may have reached a global in another call, so any two calls count.
  Roots Left;
  Roots Right;
  Right.insert(B);
  for (const Use &U : F.uses()) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    if (isInScratch(*U.getUser()))
      continue;
    if (!Call || !Call->isCallee(&U) || Call->getCalledFunction() != &F)
      return false;
    Left.insert_range(rootsOf(*Call->getArgOperand(Passed->getArgNo())));
  }
  return areApart(Left, Right, Depth + 1);
}

} // namespace apb

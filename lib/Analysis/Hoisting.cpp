#include "Hoisting.h"
#include "Library.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace apb {

Provenance::Roots rootsOf(const Object &Within) {
  Provenance::Roots Found;
  const Value *Storage = Within.From ? Within.From->Storage : nullptr;
  if (Storage && !Within.IsVariable)
    return Provenance::rootsOfVariable(*Storage);
  Found.insert(Storage || !Within.IsVariable ? Storage : Within.Origin.front());
  return Found;
}

/// Whether a value of \p Type, or the array that it points to, has a union in
/// it, through which a number may be read as another type.
static bool hasUnion(const SourceType &Type, bool IsOutermost = true) {
  if (Type.Element && (IsOutermost || !Type.isIndirect()))
    return hasUnion(*Type.Element, false);
  return Type.IsUnion || any_of(Type.Fields, [](const SourceType::Field &F) {
           return hasUnion(*F.Type, false);
         });
}

bool leavesAlone(const SourceLoop &Outer, const InspectedData &Data,
                 Surroundings &Around, Provenance &Pointers) {
  const Loop *L = Around.loopOf(Outer);
  if (!L ||
      any_of(Data.Variables, [](const Input *In) { return !In->Storage; }))
    return false;
  const SourceUnit *Unit = Around.Source.Unit;
  auto IsHarmless = [&](const Instruction &I, const Value &Pointer) {
    const Value *Variable = getUnderlyingObject(&Pointer);
    if (any_of(Data.Variables,
               [&](const Input *In) { return In->Storage == Variable; }))
      return false;
    if (isa<AllocaInst>(Variable) &&
        (I.getFunction() != Around.Source.IR || !Around.isExposed(*Variable)))
      return none_of(Data.Memory, [&](const Object *Read) {
        return Read->IsVariable && Read->From &&
               Read->From->Storage == Variable;
      });
    Provenance::Roots Written = Provenance::rootsOf(Pointer);
    bool IsFloating = Unit && Unit->StrictAliasing && isa<StoreInst>(I) &&
                      getLoadStoreType(&I)->isFloatingPointTy();
    return all_of(Data.Memory, [&](const Object *Read) {
      return (IsFloating && Read->Type && !hasUnion(*Read->Type)) ||
             Pointers.areApart(Written, rootsOf(*Read));
    });
  };
  auto Keeps = [&](const Instruction &I) {
    if (const auto *Store = dyn_cast<StoreInst>(&I))
      return IsHarmless(I, *Store->getPointerOperand());
    if (const auto *Fill = dyn_cast<MemIntrinsic>(&I))
      return IsHarmless(I, *Fill->getRawDest());
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      return !I.mayWriteToMemory();
    const Function *Callee = Call->getCalledFunction();
    return (Callee && isFinal(*Callee) && Callee != Around.Source.IR) ||
           isArithmeticCall(*Call) || isOptimizerNote(*Call) ||
           onlyPrints(*Call) || Call->doesNotReturn();
  };
  return all_of(
             L->blocks(),
             [&](const BasicBlock *Block) { return all_of(*Block, Keeps); }) &&
         all_of(calleesOf(L->getBlocks()), [&](const Function *Callee) {
           return all_of(instructions(*Callee), Keeps);
         });
}

} // namespace apb

#include "Surroundings.h"
#include "apb/Analysis/SourceBody.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace apb {

Type *scalarTypeOf(const Value &Storage) {
  Type *Held = nullptr;
  if (const auto *Alloca = dyn_cast<AllocaInst>(&Storage))
    Held = Alloca->isArrayAllocation() ? nullptr : Alloca->getAllocatedType();
  else if (const auto *Global = dyn_cast<GlobalVariable>(&Storage))
    Held = Global->getValueType();
  return Held && (Held->isIntOrPtrTy() || Held->isFloatingPointTy()) ? Held
                                                                     : nullptr;
}

Surroundings::Surroundings(const SourceFunction &Source, Exposure &Addresses)
    : Source(Source), ReturnsTwice(Source.IR->callsFunctionThatReturnsTwice()),
      Addresses(Addresses), Dominators(*Source.IR), Loops(Dominators) {
  ValueToValueMapTy Map;
  Copy = makeScratch(CloneFunction(Source.IR, Map));
  for (const Value *Storage : Source.Declared)
    Copied[Storage] = Map.lookup(Storage);
  // A handle on a load follows it to the value that replaces it.
  for (const SourceLoop &Loop : Source.Loops) {
    auto *Start = cast<BasicBlock>(Map[Loop.Start]);
    Copied[Loop.Start] = Start;
    for (const SourceVariable &V : Loop.Visible)
      if (Type *Held = scalarTypeOf(*V.Storage);
          Held && Held->isIntOrPtrTy() && !isExposed(*V.Storage))
        EntryValues[{&Loop, V.Storage}] = new LoadInst(
            Held, Map[V.Storage], "", Start->getFirstInsertionPt());
  }
  DenseSet<const Value *> InMemory;
  for (const Value *Storage : Source.Declared)
    if (isExposed(*Storage))
      InMemory.insert(Map.lookup(Storage));
  promoteAllocas(*Copy,
                 [&](const AllocaInst &A) { return InMemory.contains(&A); });
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(Copy.get()))
    for (Instruction &I : *Block)
      if (I.getType()->isIntegerTy())
        if (auto *Folded = dyn_cast_or_null<ConstantInt>(
                isa<PHINode>(I)
                    ? nullptr
                    : ConstantFoldInstruction(&I, Copy->getDataLayout())))
          I.replaceAllUsesWith(Folded);
  CopyDominators.recalculate(*Copy);
  CopyLoops.analyze(CopyDominators);
  for (const DomTreeNode *Node : depth_first(CopyDominators.getRootNode())) {
    const BasicBlock *Block = Node->getBlock();
    const BasicBlock *From = Block->getSinglePredecessor();
    const Loop *Left = From ? CopyLoops.getLoopFor(From) : nullptr;
    if (From && isa<BranchInst>(From->getTerminator()) &&
        !From->getSingleSuccessor() && (!Left || Left->contains(Block)))
      Branches[Block] = Block;
    else if (Node->getIDom())
      Branches.insert({Block, Branches.lookup(Node->getIDom()->getBlock())});
  }
}

Loop *Surroundings::loopOf(const SourceLoop &Source) const {
  Loop *L = Loops.getLoopFor(Source.Body ? Source.Body
                                         : Source.Start->getSingleSuccessor());
  return L && !L->contains(Source.Start) ? L : nullptr;
}

const SourceLoop &Surroundings::join(ArrayRef<const SourceLoop *> Members) {
  SourceLoop &Whole = Joined.emplace_back(SourceLoop{
      .Start = Members.front()->Start, .Body = Members.back()->Body});
  auto Body = std::make_shared<SourceBody>();
  auto IsInside = [&](const User *U) {
    return any_of(Members, [&](const SourceLoop *Member) {
      return loopOf(*Member)->contains(cast<Instruction>(U));
    });
  };
  for (const SourceLoop *Member : Members) {
    Body->Statements.push_back({.Start = Member->Start, .Loop = Member});
    Whole.Inner.insert_range(Member->Inner);
    for (SourceVariable V : Member->Visible) {
      if (is_contained(
              map_range(Whole.Visible, std::mem_fn(&SourceVariable::Storage)),
              V.Storage))
        continue;
      V.OnlyInLoop = isa<AllocaInst>(V.Storage) &&
                     all_of(V.Storage->users(), IsInside) &&
                     !addressEscapes(*V.Storage);
      // No earlier member names it, so none has changed it.
      if (Value *Before = entryValue(*Member, *V.Storage))
        EntryValues[{&Whole, V.Storage}] = Before;
      Whole.Visible.push_back(std::move(V));
    }
  }
  Whole.Statements = std::move(Body);
  return Whole;
}

const Surroundings::Variable &Surroundings::variable(const Value &Storage) {
  auto [Entry, IsNew] = Variables.try_emplace(&Storage);
  Variable &V = Entry->second;
  if (!IsNew)
    return V;
  const auto *Alloca = dyn_cast<AllocaInst>(&Storage);
  V.Exposed = !Alloca || !isAllocaPromotable(Alloca);
  if (V.Exposed)
    return V;

  // The variable is live from the start of a block that reads it first, back
  // to the blocks that write it.
  DenseMap<const BasicBlock *, const Instruction *> FirstUse;
  DenseSet<const BasicBlock *> Writers;
  for (const User *U : Storage.users()) {
    const auto *I = cast<Instruction>(U);
    if (!isa<LoadInst, StoreInst>(I))
      continue;
    const Instruction *&First = FirstUse[I->getParent()];
    if (!First || I->comesBefore(First))
      First = I;
    if (const auto *Store = dyn_cast<StoreInst>(I)) {
      V.Stores.push_back(Store);
      Writers.insert(I->getParent());
    }
  }
  SmallVector<const BasicBlock *> Pending;
  for (auto [Block, First] : FirstUse)
    if (isa<LoadInst>(First))
      Pending.push_back(Block);
  while (!Pending.empty()) {
    const BasicBlock *Block = Pending.pop_back_val();
    if (V.LiveIn.insert(Block).second)
      for (const BasicBlock *Before : predecessors(Block))
        if (!Writers.contains(Before))
          Pending.push_back(Before);
  }
  return V;
}

bool Surroundings::isExposed(const Value &Storage) {
  return variable(Storage).Exposed;
}

bool Surroundings::isLiveAt(const Value &Storage, const BasicBlock &Block) {
  return isExposed(Storage) || variable(Storage).LiveIn.contains(&Block);
}

bool Surroundings::mayBeUninitialized(const Value &Storage) {
  return variable(Storage).LiveIn.contains(&Source.IR->getEntryBlock());
}

bool Surroundings::isFixed(const Value &Storage) {
  return !isExposed(Storage) && variable(Storage).Stores.size() == 1;
}

bool Surroundings::readsFinalValue(const LoadInst &Load) {
  const Value &Storage = *Load.getPointerOperand();
  return isFixed(Storage) &&
         Dominators.dominates(variable(Storage).Stores.front(), &Load);
}

Value *Surroundings::entryValue(const SourceLoop &Loop,
                                const Value &Storage) const {
  return EntryValues.lookup({&Loop, &Storage});
}

BasicBlock *Surroundings::entryBlock(const SourceLoop &Loop) const {
  return cast<BasicBlock>(Copied.lookup(Loop.Start));
}

Origins Surroundings::originOfObject(const Value &Storage) const {
  const Value *Object = &Storage;
  if (!isa<GlobalValue>(Storage))
    Object = Copied.lookup(&Storage);
  return Object ? Origins{Object} : Origins();
}

Origins Surroundings::originsOfPointer(const Value *EntryValue) {
  Origins Objects;
  if (EntryValue)
    getUnderlyingObjects(EntryValue, Objects, nullptr, /*MaxLookup=*/0);
  return Objects;
}

/// Whether \p Other, or any unknown pointer if it is null, cannot reach
/// \p Object.
bool Surroundings::excludes(const Value &Object, const Value *Other,
                            bool UseRestrict) {
  auto IsOwn = [&](const Value &V) {
    const auto *Parameter = dyn_cast<Argument>(&V);
    return isIdentifiedObject(&V) &&
           (UseRestrict || !Parameter || Parameter->hasByValAttr());
  };
  if (&Object == Other || !IsOwn(Object))
    return false;
  if (Other && (IsOwn(*Other) ||
                (isa<Argument>(Other) && isIdentifiedFunctionLocal(&Object))))
    return true;
  if (Other && !isa<Argument, LoadInst, CallBase>(Other))
    return false;
  if (const auto *Global = dyn_cast<GlobalValue>(&Object))
    return !Addresses.isExposed(*Global);
  auto [Entry, IsNew] = Escapes.try_emplace(&Object);
  if (IsNew)
    Entry->second = addressEscapes(Object);
  return !Entry->second;
}

bool Surroundings::areDistinct(const Origins &A, const Origins &B,
                               bool UseRestrict) {
  const Origins Unknown = {nullptr};
  for (const Value *X : A.empty() ? Unknown : A)
    for (const Value *Y : B.empty() ? Unknown : B)
      if (!(X && excludes(*X, Y, UseRestrict)) &&
          !(Y && excludes(*Y, X, UseRestrict)))
        return false;
  return true;
}

} // namespace apb

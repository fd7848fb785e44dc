#include "InferredSource.h"
#include "Library.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace apb {

using Kind = SourceType::Kind;

/// The start of a last statement in \p Before that sets a variable which
/// \p L changes; or else the terminator.
static Instruction *initializerOf(const Loop &L, BasicBlock &Before) {
  Instruction *End = Before.getTerminator();
  auto *Store = dyn_cast_or_null<StoreInst>(End->getPrevNode());
  if (!Store || !isa<AllocaInst>(Store->getPointerOperand()) ||
      none_of(Store->getPointerOperand()->users(), [&](const User *U) {
        return isa<StoreInst>(U) && L.contains(cast<Instruction>(U));
      }))
    return End;
  // The statement is a run of instructions that feed only each other.
  SmallPtrSet<const Value *, 8> Missing;
  for (Instruction *I = Store; I; I = I->getPrevNode()) {
    if (I != Store && (!Missing.erase(I) || !I->hasOneUse() ||
                       I->mayHaveSideEffects() || isa<PHINode>(I)))
      break;
    for (const Value *Operand : I->operands())
      if (!isa<Constant, AllocaInst>(Operand))
        Missing.insert(Operand);
    if (Missing.empty())
      return I;
  }
  return End;
}

InferredSource::InferredSource(Function &F) {
  Source.IR = &F;
  EliminateUnreachableBlocks(F);
  readNames();
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  for (Loop *L : to_vector(Loops))
    simplifyLoop(L, &Dominators, &Loops, nullptr, nullptr, nullptr, false);
  for (Loop *L : Loops)
    formLCSSARecursively(*L, Dominators, &Loops, nullptr);
  demote(Loops);
  // Demotion splits the edges out of invokes.
  Dominators.recalculate(F);
  LoopInfo Final(Dominators);
  for (const Loop *L : Final.getLoopsInPreorder())
    if (BasicBlock *Before = L->getLoopPreheader())
      SplitBlock(Before, initializerOf(*L, *Before), &Dominators, &Final);
  for (const Loop *L : Final.getLoopsInPreorder())
    if (L->getLoopPreheader())
      addLoop(*L);
}

void InferredSource::readNames() {
  for (Argument &A : Source.IR->args())
    Variables[&A].Name =
        A.hasName() ? A.getName().str() : "arg" + std::to_string(A.getArgNo());
  for (Instruction &I : instructions(*Source.IR)) {
    if (I.hasName())
      Variables.try_emplace(&I, Variable{I.getName().split('.').first.str()});
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      Value *Described = Record.getVariableLocationOp(0);
      if (isa_and_nonnull<Instruction, Argument>(Described) &&
          Record.getExpression()->getNumElements() == 0 &&
          !Record.getVariable()->isArtificial() &&
          Record.isDbgDeclare() == isa<AllocaInst>(Described) &&
          !Variables[Described].Declared)
        Variables[Described] = {Record.getVariable()->getName().str(),
                                Record.getVariable()->getType()};
    }
  }
  // A parameter's own slot is named after it.
  for (Argument &A : Source.IR->args())
    if (auto *Spill =
            A.hasOneUse() ? dyn_cast<StoreInst>(A.user_back()) : nullptr)
      if (isa<AllocaInst>(Spill->getPointerOperand()))
        Variables.try_emplace(Spill->getPointerOperand(), Variables.lookup(&A));
}

/// Whether \p Load would read the same anywhere after it.
static bool readsFinalValue(const LoadInst &Load) {
  const Value &Storage = *Load.getPointerOperand();
  SmallVector<const User *> Others(Storage.users());
  erase_if(Others, IsaPred<LoadInst>);
  const auto *Store =
      Others.size() == 1 ? dyn_cast<StoreInst>(Others.front()) : nullptr;
  return isa<AllocaInst>(Storage) && Load.isSimple() && Store &&
         Store->getValueOperand() != &Storage &&
         Store->getParent()->isEntryBlock();
}

/// The phi after \p L that holds what the variable of \p Phi is left with.
static PHINode *lastValueOf(PHINode &Phi, const Loop &L) {
  BasicBlock *Exit = L.getExitBlock();
  BasicBlock *Latch = L.getLoopLatch();
  if (!Exit || !Latch || !Exit->getSinglePredecessor())
    return nullptr;
  Value *Left =
      L.isLoopExiting(Latch) ? Phi.getIncomingValueForBlock(Latch) : &Phi;
  for (PHINode &After : Exit->phis())
    if (After.getIncomingValue(0) == Left)
      return &After;
  return nullptr;
}

void InferredSource::demote(const LoopInfo &Loops) {
  auto IsUsedElsewhere = [&](const Value &V, const BasicBlock &Home) {
    return !V.getType()->isTokenTy() && any_of(V.users(), [&](const User *U) {
      return Loops.getLoopFor(cast<Instruction>(U)->getParent()) !=
             Loops.getLoopFor(&Home);
    });
  };
  // A widened variable, such as an array's length, is widened where it is used.
  SmallVector<Instruction *> Values;
  for (Instruction &I : instructions(*Source.IR))
    if (isa<ZExtInst, SExtInst>(I) && IsUsedElsewhere(I, *I.getParent()))
      Values.push_back(&I);
  for (Instruction *Cast : std::exchange(Values, {}))
    for (Use &U : make_early_inc_range(Cast->uses()))
      if (auto *User = cast<Instruction>(U.getUser()); !isa<PHINode>(User)) {
        U = Cast->clone();
        auto *Widened = cast<Instruction>(U);
        Widened->insertBefore(User->getIterator());
        if (auto *Load = dyn_cast<LoadInst>(Cast->getOperand(0));
            Load && readsFinalValue(*Load)) {
          Instruction *Again = Load->clone();
          Again->insertBefore(Widened->getIterator());
          Widened->setOperand(0, Again);
        }
      }

  BasicBlock &Entry = Source.IR->getEntryBlock();
  IRBuilder<> Builder(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  for (Argument &A : Source.IR->args())
    if (IsUsedElsewhere(A, Entry)) {
      auto *Stand = cast<Instruction>(Builder.CreateFreeze(&A));
      A.replaceUsesWithIf(Stand, [&](Use &U) { return U.getUser() != Stand; });
      Variables[DemoteRegToStack(*Stand)] = Variable(Variables.lookup(&A));
      Stand->replaceAllUsesWith(&A);
      Stand->eraseFromParent();
      Builder.SetInsertPoint(Entry.getFirstNonPHIOrDbgOrAlloca());
    }
  for (const Loop *L : Loops.getLoopsInPreorder())
    for (PHINode &Phi : make_early_inc_range(L->getHeader()->phis())) {
      Variable Named = Variables.lookup(&Phi);
      Variables.erase(&Phi);
      // Its own load, at the top of the header, stands for it from here on.
      WeakTrackingVH Reload = &Phi;
      PHINode *Last = lastValueOf(Phi, *L);
      if (AllocaInst *Slot = DemotePHIToStack(&Phi)) {
        if (Last) {
          Builder.SetInsertPoint(Last->getParent()->getFirstInsertionPt());
          Last->replaceAllUsesWith(Builder.CreateLoad(Last->getType(), Slot));
          Variables.erase(Last);
          Last->eraseFromParent();
        }
        Variables[Slot] = Named;
        Variables[Reload] = Named;
      }
    }
  for (Instruction &I : instructions(*Source.IR))
    if (!isa<AllocaInst>(I) && IsUsedElsewhere(I, *I.getParent()))
      Values.push_back(&I);
  for (Instruction *I : Values) {
    // What is loaded from a variable has that variable's name.
    const Value *Named = I;
    if (auto *Load = dyn_cast<LoadInst>(I); Load && !Variables.contains(I))
      Named = Load->getPointerOperand();
    Variable Name = Variables.lookup(isa<AllocaInst>(Named) ? Named : I);
    Variables[DemoteRegToStack(*I)] = Name;
  }
}

void InferredSource::addLoop(const Loop &L) {
  SourceLoop Model{.Start = L.getLoopPreheader()};
  SmallSetVector<Value *, 16> Used;
  for (BasicBlock *Block :
       concat<BasicBlock *const>(ArrayRef(Model.Start), L.blocks()))
    for (Instruction &I : *Block) {
      for (Value *Operand : I.operands())
        if (Operand->getType()->isPointerTy())
          if (Value *Root = isa<Constant>(Operand)
                                ? getUnderlyingObject(Operand)
                                : Operand;
              isa<AllocaInst, GlobalVariable>(Root))
            Used.insert(Root);
      if (auto *Marker = dyn_cast<LifetimeIntrinsic>(&I))
        if (Marker->getIntrinsicID() == Intrinsic::lifetime_start)
          Model.Inner.insert(Marker->getArgOperand(0));
    }
  for (Value *Storage : Used) {
    auto *Alloca = dyn_cast<AllocaInst>(Storage);
    if (Alloca && !Source.Declared.contains(Alloca) &&
        Variables[Alloca].Name.empty())
      Variables[Alloca].Name = "v" + std::to_string(Source.Declared.size());
    if (Alloca)
      Source.Declared.insert(Alloca);
    // A scalar that only the loop uses may as well be declared in it.
    if (Alloca && !Alloca->getAllocatedType()->isAggregateType() &&
        !Alloca->isArrayAllocation() &&
        all_of(Alloca->users(), [&](const User *U) {
          return isa<LoadInst, StoreInst>(U) &&
                 L.contains(cast<Instruction>(U));
        }))
      Model.Inner.insert(Alloca);
    if (!Model.Inner.contains(Storage))
      Model.Visible.push_back(
          {Alloca ? Variables[Alloca].Name : sourceName(*Storage),
           &typeOf(*Storage), Storage});
  }
  Source.Loops.push_back(std::move(Model));
  Place &At = Places.emplace_back();
  At.Header = L.getHeader()->getName();
  At.Depth = L.getLoopDepth();
  if (DebugLoc Start = L.getStartLoc())
    At.Where = {Start->getFilename().str(), Start.getLine(), Start.getCol()};
}

/// What the pointer in \p Storage is used to reach, or null.
static Type *pointeeOf(const Value &Storage) {
  SmallVector<const Value *> Pointers;
  for (const User *U : Storage.users())
    if (isa<LoadInst>(U))
      Pointers.push_back(U);
  for (size_t Next = 0; Next < Pointers.size(); ++Next)
    for (const User *U : Pointers[Next]->users()) {
      const auto *GEP = dyn_cast<GetElementPtrInst>(U);
      if (GEP && !GEP->getSourceElementType()->isIntegerTy(8))
        return GEP->getSourceElementType();
      if (GEP)
        Pointers.push_back(GEP);
      else if (getLoadStorePointerOperand(U) == Pointers[Next])
        return getLoadStoreType(U);
    }
  return nullptr;
}

const SourceType &InferredSource::typeOf(Value &Storage) {
  auto *Global = dyn_cast<GlobalVariable>(&Storage);
  auto *Alloca = dyn_cast<AllocaInst>(&Storage);
  if (Alloca && Alloca->isArrayAllocation())
    return Types.emplace_back(SourceType{
        .Is = Kind::Array, .Element = &describe(*Alloca->getAllocatedType())});
  Type &Held = Global ? *Global->getValueType() : *Alloca->getAllocatedType();
  SourceType &Result = Types.emplace_back(describe(Held));
  // An optimizer may have changed a variable's width.
  if (const DIType *Declared = Variables.lookup(&Storage).Declared)
    if (const SourceType &Exact = describe(Declared);
        Exact.Size == Result.Size &&
        Exact.isIndirect() == Result.isIndirect() &&
        (!Exact.Element || Exact.Element->Size != 0))
      return Exact;
  if (Type *Pointee = Held.isPointerTy() ? pointeeOf(Storage) : nullptr)
    Result.Element = &describe(*Pointee);
  return Result;
}

const SourceType &InferredSource::describe(Type &Held) {
  if (const SourceType *Known = Described.lookup(&Held))
    return *Known;
  SourceType &Result = Types.emplace_back();
  Described[&Held] = &Result;
  const DataLayout &Layout = Source.IR->getDataLayout();
  if (!Held.isSized() || Held.isScalableTy())
    return Result;
  Result.Size = static_cast<int64_t>(Layout.getTypeAllocSize(&Held));
  Result.Signed = !Held.isIntegerTy(1);
  if (Held.isIntegerTy() || Held.isFloatingPointTy()) {
    Result.Is = Held.isIntegerTy() ? Kind::Integer : Kind::Floating;
  } else if (Held.isPointerTy()) {
    Result.Is = Kind::Pointer;
    Result.Element = &describe(*Type::getInt8Ty(Held.getContext()));
  } else if (Held.isArrayTy()) {
    Result.Is = Kind::Array;
    Result.Element = &describe(*Held.getArrayElementType());
    Result.LengthAddend = static_cast<int64_t>(Held.getArrayNumElements());
  } else if (auto *Record = dyn_cast<StructType>(&Held)) {
    Result.Is = Kind::Record;
    for (auto [Number, Member] : enumerate(Record->elements()))
      Result.Fields.push_back(
          {"field" + std::to_string(Number),
           static_cast<int64_t>(
               Layout.getStructLayout(Record)->getElementOffset(Number)),
           &describe(*Member)});
  }
  return Result;
}

const SourceType &InferredSource::describe(const DIType *Type) {
  const auto *Derived = dyn_cast_or_null<DIDerivedType>(Type);
  if (Derived && Derived->getSizeInBits() == 0)
    return describe(Derived->getBaseType());
  if (const SourceType *Known = Described.lookup(Type))
    return *Known;
  SourceType &Result = Types.emplace_back();
  Described[Type] = &Result;
  Result.Size = Type ? static_cast<int64_t>(Type->getSizeInBits() / 8) : 0;
  const auto *Composite = dyn_cast_or_null<DICompositeType>(Type);
  if (const auto *Basic = dyn_cast_or_null<DIBasicType>(Type)) {
    Result.Is = Basic->getEncoding() == dwarf::DW_ATE_boolean ? Kind::Boolean
                : Basic->getSignedness()                      ? Kind::Integer
                                                              : Kind::Floating;
    Result.Signed = Basic->getSignedness() == DIBasicType::Signedness::Signed;
  } else if (Derived && Derived->getTag() == dwarf::DW_TAG_pointer_type) {
    Result.Is = Kind::Pointer;
    Result.Element = &describe(Derived->getBaseType());
  } else if (Composite && Composite->getTag() == dwarf::DW_TAG_structure_type) {
    Result.Is = Kind::Record;
    for (const DINode *Element : Composite->getElements())
      if (const auto *Member = dyn_cast<DIDerivedType>(Element);
          Member && Member->getTag() == dwarf::DW_TAG_member &&
          !Member->isBitField())
        Result.Fields.push_back(
            {Member->getName().str(),
             static_cast<int64_t>(Member->getOffsetInBits() / 8),
             &describe(Member->getBaseType())});
  } else {
    // The IR's own type says more about an array.
    Result.Size = 0;
  }
  return Result;
}

} // namespace apb

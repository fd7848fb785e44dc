#include "IsolatedLoop.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace apb {

Location locationOf(const Instruction &I) {
  const DILocation *Where = I.getDebugLoc();
  if (!Where)
    return {};
  while (Where->getInlinedAt())
    Where = Where->getInlinedAt();
  return {Where->getFilename().str(), Where->getLine(), Where->getColumn()};
}

bool ignoresCarriedValues(const Value &V, const Loop &L) {
  SmallSetVector<const Value *, 8> Parts;
  Parts.insert(&V);
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Parts[Next]);
    if (!I || !L.contains(I))
      continue;
    if (isa<AllocaInst>(I) ||
        (I->getParent() == L.getHeader() && isa<PHINode>(I)))
      return false;
    Parts.insert(I->op_begin(), I->op_end());
  }
  return true;
}

std::string Input::name() const {
  if (Variable)
    return Variable->Name;
  if (isa_and_nonnull<GlobalValue>(Storage))
    return sourceName(*Storage);
  return Storage ? Storage->getName().split('.').first.str() : "";
}

class IsolatedLoop::Builder {
public:
  Builder(IsolatedLoop &Out, Surroundings &Around, const SourceLoop &Source,
          const Loop &Original)
      : Out(Out), Around(Around), Source(Source), Original(Original),
        Setup(Around.Source.IR->getContext()) {
    for (const SourceVariable &V : Source.Visible)
      Visible[V.Storage] = &V;
  }

  /// Copies the blocks, and gives their operands stand-ins.
  BasicBlock *copy() {
    findBlocks();
    Function &Owner = *Around.Source.IR;
    LLVMContext &Context = Owner.getContext();
    Out.F.reset(Function::Create(
        FunctionType::get(Type::getVoidTy(Context), false),
        GlobalValue::PrivateLinkage, "apb.loop", Owner.getParent()));
    BasicBlock *Entry = BasicBlock::Create(Context, "", Out.F.get());
    BasicBlock *Begin = BasicBlock::Create(Context, "", Out.F.get());
    Exit = BasicBlock::Create(Context, "", Out.F.get());
    ReturnInst::Create(Context, Exit);
    for (BasicBlock *Block : Blocks)
      Copies[Block] = CloneBasicBlock(Block, Copies, "", Out.F.get());
    Setup.SetInsertPoint(BranchInst::Create(Begin, Entry));
    Prelude = BranchInst::Create(copyOf(*Source.Start), Begin);

    for (BasicBlock *Block : Blocks)
      for (Instruction &I : *Block)
        noteWrite(I);
    for (BasicBlock *Block : Blocks)
      for (Instruction &I : *Block)
        remap(I, *cast<Instruction>(Copies[&I]));
    for (const SourceVariable &V : Source.Visible)
      input(*V.Storage);
    addProbes();
    return copyOf(*Original.getHeader());
  }

private:
  BasicBlock *copyOf(const BasicBlock &Block) {
    return cast<BasicBlock>(Copies[&Block]);
  }

  /// The initializer's blocks and the loop's, without exception handlers.
  void findBlocks() {
    Blocks.insert(Source.Start);
    for (size_t I = 0; I < Blocks.size(); ++I)
      for (BasicBlock *Next : successors(Blocks[I]))
        if (!Next->isEHPad() &&
            (Original.contains(Next) || !Original.contains(Blocks[I])))
          Blocks.insert(Next);
  }

  void noteWrite(Instruction &I) {
    if (auto *Store = dyn_cast<StoreInst>(&I))
      Written.insert(Store->getPointerOperand());
  }

  bool isLocal(const AllocaInst &Alloca) {
    if (&Alloca == Source.Index)
      return false;
    if (Around.Source.Declared.contains(&Alloca))
      return Source.Inner.contains(&Alloca);
    return all_of(Alloca.users(), [&](const User *U) {
      const BasicBlock *Block = cast<Instruction>(U)->getParent();
      return Blocks.contains(const_cast<BasicBlock *>(Block)) ||
             Original.contains(Block);
    });
  }

  Input &input(Value &Storage) {
    Input *&Slot = Out.ByStorage[&Storage];
    if (Slot)
      return *Slot;
    Input &In = Out.Inputs.emplace_back();
    Slot = &In;
    In.Storage = &Storage;
    In.Variable = Visible.lookup(&Storage);
    In.Address = isa<GlobalValue>(Storage)
                     ? &Storage
                     : Setup.CreateAlloca(Setup.getInt8Ty());
    Out.Owners[In.Address] = &In;
    // A guard must not read a variable that may have no value, so such a one
    // stays in memory, where reads are known to be conditional.
    Type *Held = scalarTypeOf(Storage);
    if (!Held ||
        (!Written.contains(&Storage) && Around.mayBeUninitialized(Storage)))
      return In;
    In.Initial = Setup.CreateFreeze(PoisonValue::get(Held));
    Out.Owners[In.Initial] = &In;
    AllocaInst *Shadow = Setup.CreateAlloca(Held);
    Setup.CreateStore(In.Initial, Shadow);
    Shadows[&In] = Shadow;
    return In;
  }

  /// The stand-in for variable \p Storage as operand \p U of \p User.
  Value *variableOperand(Value &Storage, const Instruction &User,
                         const Use &U) {
    Input &In = input(Storage);
    const auto *Store = dyn_cast<StoreInst>(&User);
    bool ByName = isa<LoadInst>(User) || (Store && U.getOperandNo() == 1);
    if (!In.Initial || !ByName || User.isVolatile() || User.isAtomic() ||
        getLoadStoreType(&User) != In.Initial->getType()) {
      In.AddressTaken = true;
      return In.Address;
    }
    bool InLoop = Original.contains(&User);
    if (Store && InLoop && In.Writes++ == 0)
      In.FirstWrite = locationOf(User);
    if (!Store && !std::exchange(In.Read, true))
      In.FirstRead = locationOf(User);
    In.ReadInInitializer |= !Store && !InLoop;
    return Shadows[&In];
  }

  /// Recomputes a value from before the loop, which is `this` or the length of
  /// a variable-length array, from variables that still hold what it came from.
  Value *outerValue(Value &V) {
    if (Value *Known = Copies.lookup(&V))
      return Known;
    auto *Load = dyn_cast<LoadInst>(&V);
    Value *Result = nullptr;
    if (isa<Constant>(V)) {
      Result = &V;
    } else if (Load && Visible.contains(Load->getPointerOperand()) &&
               Around.readsFinalValue(*Load) &&
               !Written.contains(Load->getPointerOperand())) {
      Input &In = input(*Load->getPointerOperand());
      Result = In.Initial;
    } else if (isa<CastInst, BinaryOperator>(V)) {
      Instruction *Clone = cast<Instruction>(V).clone();
      for (Use &U : Clone->operands())
        U = outerValue(*U);
      Clone->insertBefore(Prelude->getIterator());
      Result = Clone;
    }
    if (!Result) {
      Input &Nameless = Out.Inputs.emplace_back();
      Result = Nameless.Initial =
          Setup.CreateFreeze(PoisonValue::get(V.getType()));
      Out.Owners[Result] = &Nameless;
    }
    Copies[&V] = Result;
    return Result;
  }

  Value *localOperand(AllocaInst &Alloca) {
    if (Value *Known = Copies.lookup(&Alloca))
      return Known;
    Instruction *Clone = Setup.Insert(Alloca.clone());
    // A variable of the body has no value from the iteration before.
    Type *Held = scalarTypeOf(Alloca);
    if (Held && Source.Body && !Around.isExposed(Alloca))
      Fresh.emplace_back(Clone, Held);
    Copies[&Alloca] = Clone;
    return Clone;
  }

  Value *operand(const Instruction &User, const Use &U) {
    Value &V = *U;
    if (auto *Block = dyn_cast<BasicBlock>(&V))
      return Blocks.contains(Block) ? copyOf(*Block) : Exit;
    if (auto *I = dyn_cast<Instruction>(&V);
        I && Blocks.contains(I->getParent()))
      return Copies[I];
    auto *Alloca = dyn_cast<AllocaInst>(&V);
    if (Alloca && isLocal(*Alloca))
      return localOperand(*Alloca);
    if (Alloca || Visible.contains(&V))
      return variableOperand(V, User, U);
    if (isa<ConstantExpr>(V) && V.getType()->isPointerTy())
      if (Value *Global = getUnderlyingObject(&V); Visible.contains(Global))
        input(*Global).AddressTaken = true;
    return isa<Instruction, Argument>(V) ? outerValue(V) : &V;
  }

  void remap(Instruction &From, Instruction &To) {
    To.dropDbgRecords();
    Out.CallsAlloca |=
        isa<AllocaInst>(From) && !Around.Source.Declared.contains(&From);
    for (Use &U : From.operands()) {
      if (isa<Constant>(U) && U->getType()->isPointerTy())
        if (auto *Global = dyn_cast<GlobalValue>(getUnderlyingObject(U));
            Global && Global->isThreadLocal())
          Out.ThreadLocal = Global;
      To.setOperand(U.getOperandNo(), operand(From, U));
    }
    if (auto *Phi = dyn_cast<PHINode>(&To))
      for (unsigned I = Phi->getNumIncomingValues(); I-- > 0;) {
        if (Blocks.contains(Phi->getIncomingBlock(I)))
          Phi->setIncomingBlock(I, copyOf(*Phi->getIncomingBlock(I)));
        else
          Phi->removeIncomingValue(I, /*DeletePHIIfEmpty=*/false);
      }
    if (auto *Invoke = dyn_cast<InvokeInst>(&To))
      Invokes.push_back(Invoke);
  }

  void addProbes() {
    // What can throw is a call that is not inlined, and so an obstacle anyway.
    for (InvokeInst *Invoke : Invokes)
      changeToCall(Invoke);
    for (auto [Alloca, Held] : Fresh)
      new StoreInst(UndefValue::get(Held), Alloca,
                    copyOf(*Source.Body)->getFirstInsertionPt());
    BasicBlock *Header = copyOf(*Original.getHeader());
    for (Input &In : Out.Inputs)
      if (In.Writes > 0)
        In.Head = new LoadInst(In.Initial->getType(), Shadows[&In], "",
                               Header->getFirstInsertionPt());
  }

  IsolatedLoop &Out;
  Surroundings &Around;
  const SourceLoop &Source;
  const Loop &Original;
  IRBuilder<> Setup;
  Instruction *Prelude = nullptr;
  BasicBlock *Exit = nullptr;
  SmallSetVector<BasicBlock *, 16> Blocks;
  DenseMap<const Value *, const SourceVariable *> Visible;
  DenseSet<const Value *> Written;
  DenseMap<const Input *, AllocaInst *> Shadows;
  SmallVector<std::pair<Instruction *, Type *>> Fresh;
  SmallVector<InvokeInst *> Invokes;
  ValueToValueMapTy Copies;
};

IsolatedLoop::IsolatedLoop(Surroundings &Around, const SourceLoop &Source,
                           const Loop &Original, Callees &Calls) {
  WeakVH Header = Builder(*this, Around, Source, Original).copy();
  InlinedCallee = Calls.inlineInto(*F);
  EliminateUnreachableBlocks(*F);
  if (!Header)
    return;
  Dominators.recalculate(*F);
  Loops.analyze(Dominators);
  Top = Loops.getLoopFor(cast<BasicBlock>(Header));
  if (!Top)
    return;
  for (Loop *L : to_vector(Loops))
    simplifyLoop(L, &Dominators, &Loops, nullptr, nullptr, nullptr,
                 /*PreserveLCSSA=*/false);
  promoteAllocas(*F, [&](const AllocaInst &A) { return inputFor(A); });
  for (Loop *L : Loops)
    formLCSSARecursively(*L, Dominators, &Loops, nullptr);
  PostDominators.recalculate(*F);

  for (Input &In : Inputs)
    if (auto *Phi = dyn_cast_or_null<PHINode>(In.Head);
        Phi && Phi->getParent() == Top->getHeader() && Top->getLoopLatch())
      In.Next = Phi->getIncomingValueForBlock(Top->getLoopLatch());
}

} // namespace apb

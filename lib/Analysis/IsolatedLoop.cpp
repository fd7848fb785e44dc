#include "IsolatedLoop.h"
#include "Library.h"
#include "Markers.h"
#include "llvm/ADT/PostOrderIterator.h"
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

std::optional<unsigned> placeOf(const Instruction &I) {
  const MDNode *Node = I.getMetadata(PlaceMetadata);
  if (!Node)
    return std::nullopt;
  return mdconst::extract<ConstantInt>(Node->getOperand(0))->getZExtValue();
}

void dropPlaces(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<GetElementPtrInst>(I) && placeOf(I)) {
      I.replaceAllUsesWith(I.getOperand(0));
      I.eraseFromParent();
    }
}

std::string Input::name() const {
  if (Place)
    return Place->Text;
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
  void copy(const Isolation &How) {
    findBlocks();
    Function &Owner = *Around.Source.IR;
    LLVMContext &Context = Owner.getContext();
    Out.F = makeScratch(Function::Create(
        FunctionType::get(Type::getVoidTy(Context), false),
        GlobalValue::PrivateLinkage, "apb.loop", Owner.getParent()));
    BasicBlock *Entry = BasicBlock::Create(Context, "", Out.F.get());
    BasicBlock *Begin = BasicBlock::Create(Context, "", Out.F.get());
    Exit = BasicBlock::Create(Context, "", Out.F.get());
    ReturnInst::Create(Context, Exit);
    for (BasicBlock *Block : Blocks)
      Out.BlockCopies[Block] = Copies[Block] =
          CloneBasicBlock(Block, Copies, "", Out.F.get());
    Setup.SetInsertPoint(BranchInst::Create(Begin, Entry));
    Prelude = BranchInst::Create(copyOf(*Source.Start), Begin);

    for (BasicBlock *Block : Blocks)
      for (Instruction &I : *Block)
        noteWrite(I);
    for (BasicBlock *Block : Blocks)
      for (Instruction &I : *Block) {
        remap(I, *cast<Instruction>(Copies[&I]));
        if (How.TracksAccesses && isa<LoadInst, StoreInst>(I))
          Out.AccessCopies[&I] = Copies[&I];
      }
    for (const SourceVariable &V : Source.Visible)
      input(*V.Storage);
    // What can throw is a call that is not inlined, and so an obstacle anyway.
    for (InvokeInst *Invoke : Invokes)
      changeToCall(Invoke);
    replaceStops();
    replacePlaces(How.Places);
    for (auto [Alloca, Held] : Fresh)
      new StoreInst(UndefValue::get(Held), Alloca,
                    copyOf(*Source.Body)->getFirstInsertionPt());
    Header = copyOf(*Original.getHeader());
    Body = Source.Body ? copyOf(*Source.Body) : nullptr;
    if (How.Reshape)
      reshape(How);
  }

  /// Puts each scalar input in a register, once all its uses can be seen.
  void promoteInputs() {
    noteCalleeUses();
    for (Input &In : Out.Inputs)
      if (In.Address && In.Initial)
        promote(In);
      else if (In.Address)
        In.AddressTaken = !In.Address->use_empty();
    promoteAllocas(*Out.F);
  }

  WeakVH Header, Body;

private:
  BasicBlock *copyOf(const BasicBlock &Block) {
    return cast<BasicBlock>(Copies[&Block]);
  }

  void reshape(const Isolation &How) {
    static const SourceType Unsigned{SourceType::Kind::Integer, 4};
    static const SourceVariable Nameless{"", &Unsigned};
    Input &Count = Out.Inputs.emplace_back(Input{.Variable = &Nameless});
    Count.Initial = unknownValue(Setup, Setup.getInt32Ty());
    Out.Owners[Count.Initial] = &Count;
    LoopBlocks Copy{copyOf(*Source.Start), cast<BasicBlock>(Header),
                    cast<BasicBlock>(Body), Exit, Count.Initial};
    How.Reshape(Copy);
    Header = Copy.Header;
    Body = Copy.Body;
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
    if (Visible.contains(&Alloca) ||
        (&Alloca == Source.Index && Source.Is != SourceLoop::Form::Iterator))
      return false;
    if (Around.Source.Declared.contains(&Alloca))
      return Source.Inner.contains(&Alloca);
    return isUsedOnlyIn(Alloca, [&](BasicBlock *Block) {
      return Blocks.contains(Block) || Original.contains(Block);
    });
  }

  /// Copies that still have the original's operands do not count.
  bool isUsedOnlyIn(const AllocaInst &Alloca,
                    function_ref<bool(BasicBlock *)> Test) const {
    return all_of(Alloca.users(), [&](const User *U) {
      auto *Block = const_cast<BasicBlock *>(cast<Instruction>(U)->getParent());
      return Block->getParent() != Around.Source.IR || Test(Block);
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
    if (!In.Variable)
      In.Variable = Around.Source.nameOf(Storage);
    // A guard must not read a variable that may have no value, so such a one
    // stays in memory, where reads are known to be conditional.
    bool IsUnset =
        !Written.contains(&Storage) && Around.mayBeUninitialized(Storage);
    addStandIns(In, IsUnset ? nullptr : scalarTypeOf(Storage));
    return In;
  }

  void addStandIns(Input &In, Type *Held) {
    In.Address = unknownValue(Setup, Setup.getPtrTy());
    Out.Owners[In.Address] = &In;
    if (!Held)
      return;
    In.Initial = unknownValue(Setup, Held);
    Out.Owners[In.Initial] = &In;
  }

  /// \p C with stand-ins for the variables in it, computed before the loop.
  Value *constantOperand(Constant &C) {
    if (auto *Global = dyn_cast<GlobalVariable>(&C))
      return Visible.contains(Global) && !Global->isThreadLocal()
                 ? input(*Global).Address
                 : Global;
    auto *Formula = dyn_cast<ConstantExpr>(&C);
    if (!Formula)
      return &C;
    Instruction *Computed = Formula->getAsInstruction();
    for (Use &U : Computed->operands())
      U = constantOperand(*cast<Constant>(U));
    Computed->insertBefore(Prelude->getIterator());
    return Computed;
  }

  /// Whether \p Load reads what a lambda has captured, before its body starts.
  bool readsCapture(const LoadInst &Load) const {
    const auto *This =
        dyn_cast<LoadInst>(getUnderlyingObject(Load.getPointerOperand()));
    const SourceVariable *Closure =
        This ? Visible.lookup(This->getPointerOperand()) : nullptr;
    return Closure && Closure->Type->Element &&
           Closure->Type->Element->IsClosure;
  }

  /// Whether \p Load reads a variable that still has that value in the loop.
  bool readsVariable(const LoadInst &Load) const {
    return Visible.contains(Load.getPointerOperand()) &&
           Around.readsFinalValue(Load) &&
           !Written.contains(Load.getPointerOperand());
  }

  bool isRecomputable(const Value &V) const {
    if (isa<CastInst, BinaryOperator>(V))
      return all_of(cast<User>(V).operands(),
                    [&](const Value *Part) { return isRecomputable(*Part); });
    return isa<Constant>(V) ||
           (isa<LoadInst>(V) && readsVariable(cast<LoadInst>(V)));
  }

  /// `sizeof` as it gives \p V, if that is a length of an array that the loop
  /// names; or nothing.
  std::string lengthFormula(const Value &V) const {
    for (const SourceVariable &Variable : Source.Visible) {
      const auto *Array = dyn_cast<AllocaInst>(Variable.Storage);
      if (!Array || !Array->isArrayAllocation())
        continue;
      // Clang multiplies the lengths, from the outermost on.
      SmallVector<std::string> Rows = {Variable.Name};
      for (const SourceType *Type = Variable.Type;
           Type->Size == 0 && Type->Element; Type = Type->Element)
        Rows.push_back(Rows.back() + "[0]");
      const Value *Rest = Array->getArraySize();
      for (size_t Depth = Rows.size() - 1; Depth > 0 && Rest; --Depth) {
        const auto *Product = Depth > 1 ? dyn_cast<MulOperator>(Rest) : nullptr;
        if (Product ? Product->getOperand(1) == &V : Depth == 1 && Rest == &V)
          return "(sizeof " + Rows[Depth - 1] + " / sizeof " + Rows[Depth] +
                 ")";
        Rest = Product ? Product->getOperand(0) : nullptr;
      }
    }
    return "";
  }

  /// Recomputes a value from before the loop, which is `this` or the length of
  /// a variable-length array, from variables that still hold what it came from.
  Value *outerValue(Value &V) {
    if (Value *Known = Copies.lookup(&V))
      return Known;
    auto *Load = dyn_cast<LoadInst>(&V);
    std::string Formula = isRecomputable(V) ? "" : lengthFormula(V);
    Value *Result = nullptr;
    if (isa<Constant>(V)) {
      Result = &V;
    } else if (Load && readsVariable(*Load)) {
      Input &In = input(*Load->getPointerOperand());
      Result = In.Initial;
    } else if (Formula.empty() &&
               (isa<CastInst, BinaryOperator, GetElementPtrInst>(V) ||
                (Load && readsCapture(*Load)))) {
      Instruction *Clone = cast<Instruction>(V).clone();
      for (Use &U : Clone->operands())
        U = outerValue(*U);
      Clone->insertBefore(Prelude->getIterator());
      Result = Clone;
    }
    if (!Result) {
      Input &Nameless = Out.Inputs.emplace_back();
      Nameless.Formula = std::move(Formula);
      Result = Nameless.Initial = unknownValue(Setup, V.getType());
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
    if (Held && Source.Body && !Around.isExposed(Alloca) &&
        isUsedOnlyIn(Alloca, [&](BasicBlock *Block) {
          return Around.dominates(*Source.Body, *Block);
        }))
      Fresh.emplace_back(Clone, Held);
    Copies[&Alloca] = Clone;
    return Clone;
  }

  Value *operand(Value &V) {
    if (auto *Block = dyn_cast<BasicBlock>(&V))
      return Blocks.contains(Block) ? copyOf(*Block) : Exit;
    if (auto *I = dyn_cast<Instruction>(&V);
        I && Blocks.contains(I->getParent()))
      return Copies[I];
    auto *Alloca = dyn_cast<AllocaInst>(&V);
    if (Alloca && isLocal(*Alloca))
      return localOperand(*Alloca);
    if (auto *Fixed = dyn_cast<Constant>(&V))
      return constantOperand(*Fixed);
    if (Alloca || Visible.contains(&V))
      return input(V).Address;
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
      To.setOperand(U.getOperandNo(), operand(*U));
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

  /// Finds the way out after the test, and makes checks of the ways out that
  /// throw or end the program.
  void replaceStops() {
    SmallVector<Loop::Edge> Exits;
    Original.getExitEdges(Exits);
    erase_if(Exits, [](const Loop::Edge &E) { return E.second->isEHPad(); });
    for (auto [From, To] : Exits) {
      bool IsTest = Source.Body ? is_contained(successors(From), Source.Body) ||
                                      !Around.dominates(*Source.Body, *From)
                                : Exits.size() == 1;
      std::optional<std::string> Stop = IsTest ? std::nullopt : stopAfter(*To);
      auto *Branch = dyn_cast<BranchInst>(copyOf(*From)->getTerminator());
      if (Stop && Branch && Branch->isConditional())
        replaceByCheck(*Branch, Branch->getSuccessor(0) == Exit ? 0 : 1, *Stop);
      else if (IsTest || !Out.After)
        Out.After = To;
    }
  }

  void replacePlaces(const DenseSet<unsigned> &Promoted) {
    DenseMap<unsigned, Input *> Inputs;
    for (const SourcePlace &Place : Source.Places)
      if (Promoted.contains(Place.Id)) {
        Input &In = *(Inputs[Place.Id] = &Out.Inputs.emplace_back());
        In.Place = &Place;
        In.Variable = &Place.Temporary;
        const SourceType &Held = *Place.Temporary.Type;
        addStandIns(In, Held.isInteger() ? Setup.getIntNTy(8 * Held.Size)
                        : Held.Size == 4 ? Setup.getFloatTy()
                                         : Setup.getDoubleTy());
      }
    for (Instruction &I : instructions(*Out.F)) {
      std::optional<unsigned> Id =
          isa<GetElementPtrInst>(I) ? placeOf(I) : std::nullopt;
      if (Input *In = Id ? Inputs.lookup(*Id) : nullptr) {
        IRBuilder<> At(&I);
        addMarker(At, Marker::Place,
                  {I.getOperand(0), At.getInt64(In->Variable->Type->Size),
                   At.getInt32(*Id)});
        I.replaceAllUsesWith(In->Address);
      } else if (Id) {
        for (User *U : I.users())
          if (isa<StoreInst>(U))
            cast<StoreInst>(U)->copyMetadata(
                I, {I.getContext().getMDKindID(PlaceMetadata)});
      }
    }
    dropPlaces(*Out.F);
  }

  static bool isByName(const Use &U, const Input &In) {
    const auto *I = cast<Instruction>(U.getUser());
    return (isa<LoadInst>(I) || (isa<StoreInst>(I) && U.getOperandNo() == 1)) &&
           !I->isVolatile() && !I->isAtomic() &&
           getLoadStoreType(I) == In.Initial->getType();
  }

  /// A global that nothing here writes is the same by either route.
  void noteCalleeUses() {
    MapVector<GlobalVariable *, SmallVector<Use *>> Direct;
    for (Instruction &I : instructions(*Out.F))
      for (Use &U : I.operands())
        if (isa<Constant>(U) && U->getType()->isPointerTy())
          if (auto *Global = dyn_cast<GlobalVariable>(getUnderlyingObject(U));
              Global &&
              (Visible.contains(Global) || Around.Source.nameOf(*Global)))
            Direct[Global].push_back(&U);
    for (const auto &[Global, Uses] : Direct) {
      Input &In = input(*Global);
      auto IsRead = [&](const Use &U) {
        return isa<LoadInst>(U.getUser()) && isByName(U, In);
      };
      if (In.Initial && all_of(In.Address->uses(), IsRead) &&
          all_of(Uses, [&, Global = Global](const Use *U) {
            return U->get() == Global && IsRead(*U);
          }))
        for (Use *U : Uses)
          U->set(In.Address);
      In.NamedByCallee = true;
    }
  }

  void noteAccess(Input &In, Instruction &I) {
    bool InLoop = Out.Top->contains(&I);
    auto *Store = dyn_cast<StoreInst>(&I);
    if (!Store) {
      if (!std::exchange(In.Read, true))
        In.FirstRead = locationOf(I);
      In.ReadInInitializer |= !InLoop;
    } else if (!InLoop) {
      In.WrittenInInitializer = true;
    } else {
      if (In.Writes++ == 0)
        In.FirstWrite = locationOf(I);
      In.Stored.emplace_back(Store->getValueOperand());
      In.StoredIn.push_back(I.getParent());
      In.WrittenInTest |= !Out.isAfterTest(*I.getParent());
      In.WrittenByCallee |= I.getDebugLoc() && I.getDebugLoc().getInlinedAt();
      In.AlwaysWritten |=
          Out.Top->getLoopLatch() &&
          Out.Dominators.dominates(I.getParent(), Out.Top->getLoopLatch());
    }
  }

  void promote(Input &In) {
    Type *Held = In.Initial->getType();
    AllocaInst *Shadow = Setup.CreateAlloca(Held);
    Setup.CreateStore(In.Initial, Shadow);
    SmallVector<Use *> Uses(make_pointer_range(In.Address->uses()));
    sort(Uses, [&](const Use *A, const Use *B) {
      const auto *X = cast<Instruction>(A->getUser());
      const auto *Y = cast<Instruction>(B->getUser());
      return X->getParent() == Y->getParent()
                 ? X->comesBefore(Y)
                 : Out.Positions.at(X->getParent()) <
                       Out.Positions.at(Y->getParent());
    });
    for (Use *U : Uses) {
      if (!isByName(*U, In)) {
        In.AddressTaken = true;
        continue;
      }
      noteAccess(In, *cast<Instruction>(U->getUser()));
      U->set(Shadow);
    }
    auto ValueIn = [&](Value &Block) {
      return new LoadInst(Held, Shadow, "",
                          cast<BasicBlock>(Block).getFirstInsertionPt());
    };
    if (In.Writes > 0) {
      In.Head = ValueIn(*Header);
      In.AtBody = ValueIn(Body ? *Body : *Header);
    }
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

  SmallVector<std::pair<Instruction *, Type *>> Fresh;
  SmallVector<InvokeInst *> Invokes;
  ValueToValueMapTy Copies;
};

bool IsolatedLoop::isLocal(const Value &V) const {
  return isa<AllocaInst>(V) ||
         (isAllocation(V) && Top->contains(cast<Instruction>(&V)));
}

bool IsolatedLoop::pointsToLocal(const Value &Pointer) const {
  SmallVector<const Value *> Roots;
  getUnderlyingObjects(&Pointer, Roots, nullptr, /*MaxLookup=*/0);
  return all_of(Roots, [&](const Value *V) {
    return isLocal(*V) || isa<ConstantPointerNull>(V);
  });
}

bool IsolatedLoop::precedes(const Instruction &A, const Instruction &B) const {
  if (A.getParent() == B.getParent())
    return A.comesBefore(&B);
  // The blocks of a loop are not together in Order, so its header speaks for
  // it.
  auto PositionOf = [&](const Instruction &I, const Instruction &Other) {
    const BasicBlock *Block = I.getParent();
    for (const Loop *L = Loops.getLoopFor(Block); L && !L->contains(&Other);
         L = L->getParentLoop())
      Block = L->getHeader();
    return Positions.at(Block);
  };
  return PositionOf(A, B) < PositionOf(B, A);
}

IsolatedLoop::IsolatedLoop(Surroundings &Around, const SourceLoop &Source,
                           const Loop &Original, Callees &Calls,
                           const Isolation &How) {
  Builder Copier(*this, Around, Source, Original);
  Copier.copy(How);
  replaceLibraryCalls(*F);
  Calls.inlineInto(*F, How.Thorough);
  EliminateUnreachableBlocks(*F);
  if (!Copier.Header)
    return;
  promoteAllocas(*F);
  loadBeforeChoices(*F);
  promoteLocals(*F);
  Dominators.recalculate(*F);
  Loops.analyze(Dominators);
  Top = Loops.getLoopFor(cast<BasicBlock>(Copier.Header));
  if (!Top)
    return;
  for (Loop *L : to_vector(Loops))
    simplifyLoop(L, &Dominators, &Loops, nullptr, nullptr, nullptr,
                 /*PreserveLCSSA=*/false);
  Body = cast_or_null<BasicBlock>(Copier.Body);
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(F.get())) {
    Positions[Block] = Order.size();
    Order.push_back(Block);
  }
  Copier.promoteInputs();
  for (Loop *L : Loops)
    formLCSSARecursively(*L, Dominators, &Loops, nullptr);
  PostDominators.recalculate(*F);

  for (Input &In : Inputs)
    if (auto *Phi = dyn_cast_or_null<PHINode>(In.Head);
        Phi && Phi->getParent() == Top->getHeader() && Top->getLoopLatch())
      In.Next = Phi->getIncomingValueForBlock(Top->getLoopLatch());
}

} // namespace apb

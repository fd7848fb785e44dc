#include "Summaries.h"
#include "Effects.h"
#include "Iterations.h"
#include "Library.h"
#include "Markers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include <cmath>

using namespace llvm;

namespace apb {

/// The guess for each symbolic length in a callee's cost, and for recursion.
static constexpr double UnknownLength = 32;
static constexpr int64_t RecursionCost = 1000;
/// Accesses at more fixed offsets than this are described as one range.
static constexpr size_t PieceLimit = 16;

static ScratchFunction emptyLike(Function &Callee, Type *Result) {
  return makeScratch(Function::Create(
      FunctionType::get(Result, Callee.getFunctionType()->params(), false),
      GlobalValue::PrivateLinkage, "apb.summary", Callee.getParent()));
}

namespace {
/// A loop that calls a function with its own arguments, for Nest to model.
struct Harness {
  ScratchFunction F;
  SourceFunction Source;
  /// The variable of each argument.
  DenseMap<const Value *, unsigned> Numbers;

  Harness(Function &Callee, Function &Body)
      : F(emptyLike(Callee, Type::getVoidTy(Callee.getContext()))) {
    auto NewBlock = [&] {
      return BasicBlock::Create(F->getContext(), "", &*F);
    };
    IRBuilder<> At(NewBlock());
    SourceLoop Loop{.Start = NewBlock(), .Body = NewBlock()};
    SmallVector<AllocaInst *> Slots;
    for (Argument &Passed : F->args()) {
      AllocaInst *Slot = Slots.emplace_back(At.CreateAlloca(Passed.getType()));
      At.CreateStore(&Passed, Slot);
      Numbers[Slot] = Passed.getArgNo();
      Source.Declared.insert(Slot);
    }
    At.CreateBr(Loop.Start);
    BasicBlock *Header = NewBlock();
    BasicBlock *Exit = NewBlock();
    BranchInst::Create(Header, Loop.Start);
    ReturnInst::Create(F->getContext(), Exit);
    At.SetInsertPoint(Header);
    PHINode *Count = At.CreatePHI(At.getInt32Ty(), 2);
    Count->addIncoming(At.getInt32(0), Loop.Start);
    At.CreateCondBr(At.CreateICmpSLT(Count, At.getInt32(1)), Loop.Body, Exit);
    At.SetInsertPoint(Loop.Body);
    SmallVector<Value *> Arguments;
    for (AllocaInst *Slot : Slots)
      Arguments.push_back(At.CreateLoad(Slot->getAllocatedType(), Slot));
    CallInst *Call = At.CreateCall(&Body, Arguments);
    Call->setAttributes(
        Callee.getAttributes().removeFnAttributes(F->getContext()));
    Count->addIncoming(At.CreateNSWAdd(Count, At.getInt32(1)), Loop.Body);
    At.CreateBr(Header);
    InlineFunctionInfo Info;
    if (InlineFunction(*Call, Info, false, nullptr, false).isSuccess())
      Source.Loops.push_back(std::move(Loop));
    Source.IR = F.get();
  }
};

/// Writes a summary's instructions. They never run, so their arithmetic may be
/// that of mathematical integers.
class Writer {
public:
  Writer(Function &Callee, Nest *Model = nullptr, const Harness *From = nullptr)
      : Result(emptyLike(Callee, Callee.getReturnType())),
        At(BasicBlock::Create(Callee.getContext(), "", Result.get())),
        Name(sourceName(Callee)), Model(Model), From(From) {}

  /// Returns false if \p E has a symbol that is no value of the caller's.
  bool canWrite(const Expr &E) const {
    bool Known = E.isValid();
    forEachSymbol(E, [&](const Symbol &S) {
      const Input *In = Model->inputOf(S);
      Known &= S.Op != Symbol::Kind::Value || Model->loadOf(S) ||
               (In && From->Numbers.contains(In->Storage));
    });
    return Known;
  }

  Value *pointerTo(const Object &Within) {
    if (const StableLoad *Load = Model->loadOf(*Within.Base))
      return load(*Load);
    if (Within.From)
      return Result->getArg(From->Numbers.at(Within.From->Storage));
    return const_cast<Value *>(Within.Origin.front());
  }

  bool canName(const Object &Within) const {
    return !Within.From || (!Within.IsVariable && canWrite(*Within.Base));
  }

  /// Tells the caller under which conditions the callee's loads do happen.
  void addLoads() {
    auto IsSafe = [&](const Symbol &S) {
      return !Model->loadOf(S) || S.Requires.isTrue();
    };
    for (const StableLoad &Load : Model->stableLoads()) {
      bool Safe = !Load.Value->Requires.isFalse();
      auto Check = [&](const Symbol &S) { Safe &= IsSafe(S) && canWrite(S); };
      Load.Value->Requires.forEachSymbol(Check);
      forEachSymbol(Load.Value->Lhs, Check);
      if (Safe)
        when(write(Load.Value->Requires), [&] { use(0, {load(Load)}); });
    }
  }

  /// Writes \p Body to run under \p Flag.
  void when(Value *Flag, function_ref<void()> Body) {
    BasicBlock *Then = BasicBlock::Create(At.getContext(), "", Result.get());
    BasicBlock *After = BasicBlock::Create(At.getContext(), "", Result.get());
    At.CreateCondBr(Flag, Then, After);
    At.SetInsertPoint(Then);
    Body();
    At.CreateBr(After);
    At.SetInsertPoint(After);
  }

  void addRequirement(const Assumption &A) {
    addMarker(
        At, A.Why == Assumption::Kind::NoStop ? Marker::Check : Marker::Require,
        {write(A.Holds)}, Name);
  }

  void addRange(const Object &Within, const AccessRange &Range, bool Writes,
                bool Floating) {
    bool Known = canWrite(Range.Begin) && canWrite(Range.End);
    SmallVector<Value *> Operands = {
        At.CreatePtrAdd(pointerTo(Within), write(Known ? Range.Begin : 0)),
        write(Known ? Range.End - Range.Begin : -1)};
    if (Writes)
      Operands.push_back(At.getInt1(Floating));
    addMarker(At, Writes ? Marker::Write : Marker::Read, Operands, Name);
  }

  /// Any part of \p Object; if that is null, anything whose address is taken.
  void addWildRead(Value *Object) {
    addMarker(
        At, Marker::Read,
        {Object ? Object : unknownValue(At, At.getPtrTy()), At.getInt64(-1)},
        Name);
  }

  /// With \p Leaks, the pointers' own values matter, and not just their memory.
  ScratchFunction finish(int64_t Cost, bool Leaks, uint64_t Frame) {
    SmallVector<Value *> Used;
    for (Argument &Passed : Result->args())
      if (Leaks || !Passed.getType()->isPointerTy())
        Used.push_back(&Passed);
    if (Frame > 0)
      Used.push_back(new AllocaInst(ArrayType::get(At.getInt8Ty(), Frame), 0,
                                    "", Result->getEntryBlock().begin()));
    use(Cost, Used);
    Type *Returned = Result->getReturnType();
    if (Returned->isVoidTy())
      At.CreateRetVoid();
    else
      At.CreateRet(unknownValue(At, Returned));
    return std::move(Result);
  }

  ScratchFunction Result;
  IRBuilder<> At;

private:
  void use(int64_t Cost, SmallVector<Value *> Values) {
    Values.insert(Values.begin(), At.getInt64(Cost));
    addMarker(At, Marker::Compute, Values, Name);
  }

  Value *load(const StableLoad &Load) {
    return At.CreateLoad(Load.Type,
                         At.CreatePtrAdd(pointerTo(*Load.From.Within),
                                         write(Load.From.offset())));
  }

  Value *write(const Symbol &S) {
    if (S.Op == Symbol::Kind::Quotient)
      return At.CreateSDiv(write(S.Lhs), write(S.Rhs));
    if (S.Op != Symbol::Kind::Value) {
      Value *A = write(S.Lhs);
      Value *B = write(S.Rhs);
      return At.CreateSelect(At.CreateICmp(S.Op == Symbol::Kind::Min
                                               ? CmpInst::ICMP_SLT
                                               : CmpInst::ICMP_SGT,
                                           A, B),
                             A, B);
    }
    const StableLoad *Load = Model->loadOf(S);
    Value *Held =
        Load ? load(*Load)
             : Result->getArg(From->Numbers.at(Model->inputOf(S)->Storage));
    return Held->getType()->isPointerTy()
               ? At.CreatePtrToInt(Held, At.getInt64Ty())
               : At.CreateSExt(Held, At.getInt64Ty());
  }

  Value *write(const Expr &E) {
    Value *Sum = At.getInt64(0);
    for (const Term &T : E.terms()) {
      Value *Product = At.getInt64(T.Coefficient);
      for (const Symbol *S : T.Factors)
        Product = At.CreateNSWMul(write(*S), Product);
      Sum = At.CreateNSWAdd(Product, Sum);
    }
    return Sum;
  }

  Value *write(const Cond &C) {
    if (C.isComparison())
      return At.CreateICmp(C.kind() == Cond::Kind::Zero ? CmpInst::ICMP_EQ
                           : C.kind() == Cond::Kind::NonZero
                               ? CmpInst::ICMP_NE
                               : CmpInst::ICMP_SGE,
                           write(C.expr()), At.getInt64(0));
    bool IsAnd = C.kind() == Cond::Kind::And;
    Value *All = nullptr;
    for (const Cond &Part : C.operands())
      All = All ? At.CreateBinOp(IsAnd ? Instruction::And : Instruction::Or,
                                 All, write(Part))
                : write(Part);
    return All ? All : At.getInt1(IsAnd);
  }

  std::string Name;
  Nest *Model;
  const Harness *From;
};

struct Piece {
  const Object *Within;
  AccessRange Range;
  bool Writes;
  bool Floating;
};
} // namespace

/// The ranges that are read, or written. Members of a struct stay apart.
static void addPieces(const Object &Within, const ObjectUse &Use, bool Writes,
                      Nest &Model, std::vector<Piece> &Pieces) {
  ObjectUse Varying;
  std::map<int64_t, int64_t> Fixed;
  bool Floating = true;
  for (const Access &A : Use.Accesses) {
    if (A.Writes != Writes)
      continue;
    Floating &= A.isFloating();
    if (std::optional<int64_t> Offset = A.Offset.asConstant())
      Fixed[*Offset] = std::max(Fixed[*Offset], *Offset + A.Size);
    else
      Varying.Accesses.push_back(A);
  }
  size_t First = Pieces.size();
  for (auto [Begin, End] : Fixed) {
    Expr *Last = Pieces.size() > First ? &Pieces.back().Range.End : nullptr;
    if (Last &&
        (Last->constantTerm() >= Begin || Pieces.size() - First == PieceLimit))
      *Last = std::max(Last->constantTerm(), End);
    else
      Pieces.push_back({&Within, {"", Writes, Begin, End}, Writes, Floating});
  }
  if (!Varying.Accesses.empty())
    Pieces.push_back(
        {&Within, rangeOf(Within, Varying, Model), Writes, Floating});
}

/// A load is the same throughout a call only if no write of the call's can
/// change it, which the caller's guard does not test.
static void keepOnlySafeLoads(const ModelledNest &Built, const Callees &Calls,
                              ModelOptions &Options) {
  for (const StableLoad &Load : Built.Model->stableLoads()) {
    const Object &Read = *Load.From.Within;
    for (const auto &[Within, Use] : Built.All.Objects) {
      bool Differs =
          Within != &Read &&
          ((Within->IsVariable && Read.IsVariable) ||
           Built.Model->Around.areDistinct(Within->Origin, Read.Origin, false));
      if (!Differs && any_of(Use.Accesses, [&](const Access &A) {
            return A.Writes &&
                   !(Calls.StrictAliasing && A.isFloating() && Within != &Read);
          }))
        Options.Unstable.insert_range(Load.Sites);
    }
  }
}

static bool leaksPointers(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    auto IsPointer = [](const Value *V) { return V->getType()->isPointerTy(); };
    return isa<PtrToIntInst, InsertValueInst>(I) ||
           (isa<StoreInst, ReturnInst, ICmpInst>(I) && I.getNumOperands() > 0 &&
            IsPointer(I.getOperand(0)) &&
            !isa<ConstantPointerNull>(I.getOperand(I.getNumOperands() - 1))) ||
           (markerOf(I) == Marker::Compute &&
            any_of(cast<CallBase>(I).args(), [&](const Value *V) {
              return IsPointer(V) && !isa<AllocaInst>(V);
            }));
  });
}

ScratchFunction summarize(Function &Callee, Function &Body, Callees &Calls) {
  Harness Wrapped(Callee, Body);
  if (Wrapped.Source.Loops.empty())
    return nullptr;
  const SourceLoop &Loop = Wrapped.Source.Loops.front();
  Surroundings Around(Wrapped.Source, Calls.Addresses);
  IsolatedLoop Code(Around, Loop, *Around.loopOf(Loop), Calls, {});
  LoopFacts Facts{.Symbols = std::make_shared<SymbolTable>()};
  if (shapeObstacle(Code))
    return nullptr;
  checkEffects(Code, Calls, Facts);
  std::optional<uint64_t> Frame = localBytes(*Code.F);
  if (!Facts.Obstacles.empty() || !Frame)
    return nullptr;

  // Each assumption is a test for the caller, so first do without.
  ModelOptions Options{.Indexed = false, .MayAssume = false};
  for (;;) {
    Facts.Obstacles.clear();
    ModelledNest Built(Code, Around, Loop, Facts, Options);
    Nest &Model = *Built.Model;
    size_t Unstable = Options.Unstable.size();
    keepOnlySafeLoads(Built, Calls, Options);
    if (Options.Unstable.size() > Unstable)
      continue;
    checkStops(Model);
    std::vector<Piece> Pieces;
    for (const auto &[Within, Use] : Built.All.Objects)
      for (bool Writes : {false, true})
        addPieces(*Within, Use, Writes, Model, Pieces);
    Writer Out(Callee, &Model, &Wrapped);
    bool Complete =
        Facts.Obstacles.empty() && all_of(Pieces, [&](const Piece &P) {
          return Out.canWrite(P.Range.End - P.Range.Begin);
        });
    if (!Complete && !std::exchange(Options.MayAssume, true))
      continue;
    bool Writable = Facts.Obstacles.empty();
    Facts.assumed().forEachSymbol(
        [&](const Symbol &S) { Writable &= Out.canWrite(S); });
    for (const StableLoad &Load : Model.stableLoads())
      Writable &= Out.canWrite(Load.From.offset());
    for (const auto &[Within, Use] : Built.All.Objects)
      Writable &= Out.canName(*Within);
    SmallSetVector<const Object *, 4> Roots;
    for (const WildRead &Read : Built.All.WildReads)
      Roots.insert_range(Read.Roots);
    if (!Writable || any_of(Roots, [&](const Object *Root) {
          return Root && !Out.canName(*Root);
        }))
      return nullptr;

    Out.addLoads();
    Out.when(unknownValue(Out.At, Out.At.getInt1Ty()), [&] {
      for (const Assumption &A : Facts.Assumptions)
        Out.addRequirement(A);
      for (const Piece &P : Pieces)
        if (P.Range.Begin != P.Range.End)
          Out.addRange(*P.Within, P.Range, P.Writes, P.Floating);
      for (const Object *Root : Roots)
        Out.addWildRead(Root ? Out.pointerTo(*Root) : nullptr);
    });
    Work Cost = estimateWork(Model, Built.All);
    double Total = Cost.Scale * std::pow(UnknownLength, Cost.Size.degree());
    return Out.finish(std::llround(std::min(Total, 1e12)),
                      leaksPointers(*Code.F) ||
                          Callee.getReturnType()->isPointerTy(),
                      *Frame > SmallFrame ? *Frame : 0);
  }
}

ScratchFunction summarizeReader(Function &Callee, ArrayRef<Value *> Reads) {
  Writer Out(Callee);
  for (Value *Object : Reads)
    Out.addWildRead(Object);
  return Out.finish(RecursionCost, /*Leaks=*/true, 0);
}

} // namespace apb

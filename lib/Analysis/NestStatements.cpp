#include "NestStatements.h"
#include "Iterations.h"
#include "Library.h"
#include "Subscripts.h"
#include "Temporaries.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace apb {

/// Compilers unroll a loop of this length, so it counts as one statement.
static constexpr int64_t ShortLoop = 8;
/// In simple operations: a constant that costs more is computed only once.
static constexpr double RepeatLimit = 5;
static constexpr size_t StatementLimit = 24, DepthLimit = 6;

static bool isLinear(const Expr &E, const Nest &Model) {
  return E.isValid() && all_of(E.terms(), [&](const Term &T) {
           return !Expr(T).varies() ||
                  (T.Factors.size() == 1 && !Model.isOpaque(*T.Factors[0]));
         });
}

const Loop *loopOf(const SourceLoop &Source, const IsolatedLoop &Code) {
  const BasicBlock *Body = Code.copyOf(*Source.Body);
  const BasicBlock *Start = Code.copyOf(*Source.Start);
  const Loop *L = Body && Start ? Code.Loops.getLoopFor(Body) : nullptr;
  return L && !L->contains(Start) ? L : nullptr;
}

std::vector<std::vector<const BasicBlock *>>
blocksOf(const SourceBody &Body, const Loop &L, const IsolatedLoop &Code) {
  std::vector<std::vector<const BasicBlock *>> Result(Body.Statements.size());
  for (const BasicBlock *Block : L.blocks())
    for (size_t Position = Result.size(); Position-- > 0;)
      if (const BasicBlock *Start =
              Code.copyOf(*Body.Statements[Position].Start);
          Start && Code.Dominators.dominates(Start, Block)) {
        Result[Position].push_back(Block);
        break;
      }
  return Result;
}

namespace {
struct Divider {
  Nest &Model;
  const Accesses &All;
  StaticNest &Out;
  /// For each of Out's loops.
  std::vector<const Loop *> Loops;
  /// The statement that each block is part of.
  std::map<const BasicBlock *, unsigned> Owners;
  std::vector<SharedDeclaration> Shared;

  /// Where the next statement is.
  struct Scope {
    std::vector<unsigned> Loops;
    std::vector<const BodyStatement *> Definitions;
    /// The names that the nest has declared, or uses as an index.
    StringSet<> Declared, Constant;
  };

  bool isShort(const Loop &L) const {
    Work Count = iterationsOf(L, Model);
    return Model.modelOf(L).initialDistance().asConstant() &&
           Count.Scale <= ShortLoop &&
           all_of(L, [&](const Loop *Inner) { return isShort(*Inner); });
  }

  std::optional<StaticLoop> describe(const SourceLoop &Source,
                                     const Loop *Parent) const {
    const Loop *L = isCounted(Source) ? loopOf(Source, Model.Code) : nullptr;
    if (!L || L->getParentLoop() != Parent || isShort(*L))
      return std::nullopt;
    const LoopModel &Level = Model.modelOf(*L);
    const Input *In = Model.Code.inputStoredIn(*Source.Index);
    std::optional<int64_t> Step = Level.IndexStep.asConstant();
    if (!Level.Counted || !Level.Counted->IsOnlyExit || !Level.Index || !Step ||
        !Level.Running.Exact || Level.isSparse() ||
        Level.Counted->Block != L->getHeader() || (In && In->AddressTaken) ||
        Model.Around.isExposed(*Source.Index) ||
        any_of(Source.Statements->Statements, [&](const BodyStatement &S) {
          const VariableUse *Use = S.useOf(Source.Statements->Index);
          return Use && Use->Writes;
        }))
      return std::nullopt;
    StaticLoop Result{Source.Statements.get(),
                      Model.valueOf(*Level.Index, Level.IndexIsSigned), *Step,
                      Level.Running.May, iterationsOf(*L, Model)};
    bool Linear =
        isLinear(Result.Value, Model) && Result.Value.mentions(*Level.Counter);
    Result.Runs.forEachComparison([&](const Cond &C) {
      Linear &= isLinear(C.expr(), Model) &&
                C.kind() != Cond::Kind::RoughlyNonNegative;
    });
    return Linear ? std::optional(Result) : std::nullopt;
  }

  /// Whether \p S gives the same values wherever its loops have their indices.
  bool canRepeat(const BodyStatement &S, ArrayRef<const BasicBlock *> Blocks,
                 const Scope &In) const {
    if (!S.DeclaresConstants || any_of(S.Uses, [&](const VariableUse &Use) {
          return Out.Changed.contains(Use.Name) &&
                 !In.Constant.contains(Use.Name);
        }))
      return false;
    Work Total;
    for (const BasicBlock *Block : Blocks)
      for (const Instruction &I : *Block) {
        Total.Scale += costOf(I, Total);
        if (I.mayWriteToMemory() || isAllocation(I))
          return false;
      }
    for (const auto &[Within, Use] : All.Objects)
      for (const Access &A : Use.Accesses)
        if (Use.isWritten() && is_contained(Blocks, A.Site->getParent()))
          return false;
    return !Total.CallsLibrary &&
           Total.Scale <= RepeatLimit * static_cast<double>(S.Declares.size());
  }

  /// Whether storage elsewhere can stand in for what the first of \p Rest
  /// declares.
  static bool canShare(ArrayRef<BodyStatement> Rest) {
    return all_of(Rest.front().Declares, [&](const Declarator &Variable) {
      return !Variable.Type.Name.empty() &&
             all_of(Rest, [&](const BodyStatement &S) {
               const VariableUse *Use = S.useOf(Variable.Name);
               return !Use || !Use->IsFixed;
             });
    });
  }

  /// Fails if \p Name would stand for two variables.
  bool declare(const std::string &Name, Scope &In) const {
    Out.Changed.insert(Name);
    return In.Declared.insert(Name).second &&
           none_of(Model.Source.Visible, [&](const SourceVariable &Outer) {
             return Outer.Name == Name && !Outer.FromInitializer;
           });
  }

  bool addLoop(const SourceLoop &Source, StaticLoop Described, Scope In) {
    const SourceBody &Body = *Source.Statements;
    const Loop &L = *loopOf(Source, Model.Code);
    In.Loops.push_back(Out.Loops.size());
    Out.AllRun &= projectOut(Described.Runs, Model.Unassuming);
    Out.Loops.push_back(std::move(Described));
    Loops.push_back(&L);
    // An index would hide another variable from the constants in its body.
    if (In.Loops.size() > DepthLimit ||
        !In.Constant.insert(Body.Index).second ||
        (Body.DeclaresIndex && !declare(Body.Index, In)))
      return false;

    ArrayRef<BodyStatement> Parts = Body.Statements;
    std::vector<std::optional<StaticLoop>> Inner;
    size_t End = 0;
    for (const BodyStatement &S :
         Parts.take_until([](const BodyStatement &S) { return S.BindsRest; })) {
      Inner.push_back(S.Loop ? describe(*S.Loop, &L) : std::nullopt);
      End = Inner.back() ? Inner.size() : End;
    }
    auto Blocks = blocksOf(Body, L, Model.Code);
    bool Continues = false;
    for (auto [Position, S] : enumerate(Parts)) {
      if (Position < End && Inner[Position]) {
        Continues = false;
        if (!addLoop(*S.Loop, *Inner[Position], In))
          return false;
        continue;
      }
      bool Repeats = Position < End && canRepeat(S, Blocks[Position], In);
      if (!Repeats && !canShare(Parts.drop_front(Position)))
        End = 0;
      for (const Declarator &Variable : S.Declares) {
        if (!declare(Variable.Name, In))
          return false;
        if (Repeats)
          In.Constant.insert(Variable.Name);
        else if (Position < End)
          Shared.push_back(
              {&Variable, In.Loops, Out.Statements.size() - Continues});
      }
      if (Repeats) {
        In.Definitions.push_back(&S);
        Continues = false;
        continue;
      }
      if (!std::exchange(Continues, true))
        Out.Statements.push_back({In.Loops, In.Definitions});
      StaticStatement &Owner = Out.Statements.back();
      Owner.Parts.push_back(&S);
      if (Position < End && !S.Declares.empty())
        Owner.Undeclared.push_back(&S);
      for (const BasicBlock *Block : Blocks[Position])
        addBlock(*Block, L);
    }
    return Out.Statements.size() <= StatementLimit;
  }

  /// To the last statement, which is directly in \p L.
  void addBlock(const BasicBlock &Block, const Loop &L) {
    Owners[&Block] = Out.Statements.size() - 1;
    StaticStatement &Owner = Out.Statements.back();
    double Times = 1;
    for (const Loop *Inner = Model.Code.Loops.getLoopFor(&Block); Inner != &L;
         Inner = Inner->getParentLoop()) {
      Work Count = iterationsOf(*Inner, Model);
      Owner.HasLongLoops |= !isShort(*Inner);
      Times *= Count.Size.asConstant() ? Count.Scale : ShortLoop;
    }
    Work Total;
    for (const Instruction &I : Block) {
      Owner.Cost += Times * costOf(I, Total);
      const Value *Pointer = getLoadStorePointerOperand(&I);
      Owner.IsStraight &= !isa<AnyMemIntrinsic>(I) &&
                          !(Pointer && Model.Code.pointsToLocal(*Pointer));
    }
    Owner.CallsLibrary |= Total.CallsLibrary;
    Owner.IsStraight &= Block.getUniqueSuccessor() && !Total.CallsLibrary;
  }

  Stride strideOf(const Access &A, const Loop &L) const {
    Expr Slope = A.Offset.coefficientOf(*Model.modelOf(L).Counter);
    if (A.At.Within->isRow() || A.Offset.mentions([&](const Symbol &S) {
          return !Model.loopOf(S) && !Model.isPosition(S) &&
                 Model.variesIn(S, L);
        }))
      return Stride::Far;
    return Slope.isZero()                        ? Stride::Same
           : Slope == A.Size || Slope == -A.Size ? Stride::Next
                                                 : Stride::Far;
  }

  bool addAccesses(const Object &Within, const ObjectUse &Use, unsigned Array) {
    std::vector<Subscripted> Shapes;
    if (Use.isWritten()) {
      if (Use.Named || Within.isRow() ||
          any_of(Model.stableLoads(), [&](const StableLoad &Load) {
            return Load.From.Within == &Within;
          }))
        return false;
      Shapes = recoverSubscripts(Use.Accesses, Model);
    }
    for (const Access &A : Use.Accesses) {
      auto Owner = Owners.find(A.Site->getParent());
      if (Owner == Owners.end() && Use.isWritten())
        return false;
      if (Owner == Owners.end())
        continue;
      StaticStatement &S = Out.Statements[Owner->second];
      StaticAccess Next{.Array = Array,
                        .Writes = A.Writes,
                        .Size = A.Size,
                        .Runs = A.Runs.May,
                        .IsFloating = A.isFloating()};
      for (unsigned Number : S.Loops)
        Next.Strides.push_back(strideOf(A, *Loops[Number]));
      if (Use.isWritten()) {
        auto Shape = find_if(Shapes, [&](const Subscripted &Known) {
          return Known.Of->Offset == A.Offset && Known.Of->Size == A.Size &&
                 Known.Of->Runs.May == A.Runs.May;
        });
        if (Shape == Shapes.end())
          return false;
        append_range(Next.Subscripts, Shape->Rows);
        Next.Subscripts.push_back(Shape->Column);
      }
      S.Accesses.push_back(std::move(Next));
    }
    return true;
  }

  /// Ties the statement's Update to its accesses, if they agree.
  static void findUpdate(StaticStatement &S) {
    const std::optional<Update> &Found = S.Parts.front()->Arithmetic;
    auto Writes = make_filter_range(
        S.Accesses, [](const StaticAccess &A) { return A.Writes; });
    if (S.Parts.size() != 1 || !Found || !S.IsStraight ||
        !hasSingleElement(Writes))
      return;
    const StaticAccess &Write = *Writes.begin();
    auto IsTarget = [&](const StaticAccess &A) {
      return A.Array == Write.Array && A.Size == Write.Size &&
             A.Subscripts == Write.Subscripts;
    };
    if (!Found->TargetIsVariable &&
        count_if(S.Accesses, IsTarget) != Found->Reads + 1)
      return;
    for (StaticAccess &A : S.Accesses)
      A.IsTarget = IsTarget(A);
    S.Arithmetic = &*Found;
  }
};
} // namespace

/// Compilers prefer 32 bytes even where there are more.
static unsigned vectorSizeOf(const Function &F) {
  return is_contained(
             split(F.getFnAttribute("target-features").getValueAsString(), ','),
             "+avx")
             ? 32
             : 16;
}

bool findStatements(Nest &Model, const Accesses &All, StaticNest &Out) {
  std::vector<OuterVariable> Assigned;
  for (const Input &In : Model.Code.Inputs) {
    bool IsLocal = In.Storage && In.Variable && In.Initial &&
                   !isa<GlobalValue>(In.Storage) &&
                   !Model.Around.isExposed(*In.Storage);
    if (In.Writes == 0 && !In.WrittenInInitializer) {
      if (IsLocal && In.Read && In.Variable->Listable &&
          !In.Initial->getType()->isPointerTy())
        Out.Constants.push_back(In.name());
      continue;
    }
    if (!IsLocal || In.AddressTaken || In.WrittenByCallee ||
        In.Initial->getType()->isPointerTy())
      return false;
    Out.Changed.insert(In.name());
    if (!In.Variable->FromInitializer)
      Assigned.push_back(
          {In.name(), Model.Around.isLiveAt(*In.Storage, *Model.Code.After)});
  }

  Divider Parts{Model, All, Out};
  std::optional<StaticLoop> Top = Parts.describe(Model.Source, nullptr);
  if (!Top || !All.WildReads.empty() ||
      !Parts.addLoop(Model.Source, std::move(*Top), {}))
    return false;
  unsigned Arrays = 0;
  for (const auto &[Within, Use] : All.Objects)
    if (!Parts.addAccesses(*Within, Use, Arrays++))
      return false;
  if (!addVariables(Assigned, Parts.Shared, Arrays, Out))
    return false;
  for_each(Out.Statements, Divider::findUpdate);
  Out.VectorSize = vectorSizeOf(*Model.Around.Source.IR);
  return true;
}

} // namespace apb

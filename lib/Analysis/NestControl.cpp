// The counters of a nest's loops, and the domains of its blocks.

#include "EntryFacts.h"
#include "Nest.h"

#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace apb {

/// In comparisons. A larger condition is forgotten.
static constexpr unsigned ConditionLimit = 40;

static Domain unknownDomain() { return {{}, false}; }

static bool isTooLarge(const Cond &C) {
  unsigned Size = 0;
  C.forEachComparison([&](const Cond &) { ++Size; });
  return Size > ConditionLimit;
}

Domain &Domain::operator&=(const Domain &Other) {
  May &= Other.May;
  OnlyData = isFaithful() && Other.isFaithful();
  Exact &= Other.Exact;
  return *this;
}

Domain &Domain::operator|=(const Domain &Other) {
  May |= Other.May;
  OnlyData = isFaithful() && Other.isFaithful();
  Exact &= Other.Exact;
  return isTooLarge(May) ? *this = unknownDomain() : *this;
}

Expr LoopModel::initialDistance() const {
  return Counted ? Counted->Distance.substitute(*Counter, First)
                 : Expr::invalid();
}

Expr LoopModel::iterations() const {
  Expr Initial = initialDistance();
  Expr Step = Gap * (Counted ? Counted->Pace : 1);
  if (Step == Expr(1) || !Initial.isValid())
    return Initial + 1;
  return Initial.varies() ? Expr::invalid() : quotientOf(Initial + Step, Step);
}

Nest::Nest(IsolatedLoop &Code, Surroundings &Around, const SourceLoop &Source,
           LoopFacts &Facts, const ModelOptions &Options)
    : Code(Code), Around(Around), Source(Source), Facts(Facts),
      Options(Options),
      Prover({}, Solver::DefaultBudget +
                     int64_t(100) * Code.F->getInstructionCount()) {
  bindInputs();
  Prover.learn(Facts.Known);
  Unassuming.learn(Facts.Known);
  for (BasicBlock *Block : Code.Order) {
    if (Code.Loops.isLoopHeader(Block))
      modelLoop(*Code.Loops.getLoopFor(Block));
    else
      modelBlock(*Block);
    InHeader &= Block != Code.Top->getHeader();
  }
}

bool Nest::assume(Assumption::Kind Why, const Cond &C, Location Where,
                  bool NeedsOriginal) {
  if (!C.isValid())
    return false;
  if (Unassuming.proves(C))
    return true;
  if (!Options.MayAssume || !Prover.mayHold(C))
    return false;
  Facts.NeedsOriginal |= NeedsOriginal || InHeader;
  if (any_of(Facts.Assumptions,
             [&](const Assumption &Old) { return Old.Holds == C; }))
    return true;
  Facts.Assumptions.push_back({Why, C, std::move(Where)});
  if (Why != Assumption::Kind::Disjoint)
    Prover.learn(C);
  return true;
}

std::optional<Maximum> Nest::maximum(const Expr &E, const Cond &Where,
                                     const Location &At) {
  std::optional<Maximum> Result = maximize(E, Where, Prover);
  if (Result && !assume(Assumption::Kind::StrideSign,
                        std::exchange(Result->Assumed, {}), At))
    return std::nullopt;
  return Result;
}

const Domain &Nest::domainOf(const BasicBlock &Block) const {
  // A step is evaluated before the block that it is in has a model.
  const DomTreeNode *Node = Code.Dominators.getNode(&Block);
  while (!Blocks.contains(Node->getBlock()))
    Node = Node->getIDom();
  return Blocks.at(Node->getBlock());
}

Domain Nest::domainFor(const Instruction &I, const BasicBlock &Block,
                       const Expr &Offset) const {
  Domain About = factsAbout(Offset);
  auto IsUsed = [&](const Symbol &S) {
    return Offset.mentions(S) || About.May.mentions(S);
  };
  // A header runs at least once whenever its loop is reached.
  const Loop *L = Code.Loops.getLoopFor(&Block);
  bool InHeaderOnly = L && L->getHeader() == &Block && !I.mayWriteToMemory() &&
                      !IsUsed(*modelOf(*L).Counter) && About.Exact;
  Domain Result = InHeaderOnly ? modelOf(*L).Entered : domainOf(Block);
  // Tests of other data would only multiply the cases.
  auto Matters = [&](const Symbol &S) {
    return S.Varies && (IsUsed(S) || any_of(Models, [&](const auto &Entry) {
                          return Entry.second.Counter == &S;
                        }));
  };
  Result.May = Result.May.rewrite([&](const Cond &C) {
    bool Irrelevant = !C.mentions(Matters) &&
                      C.mentions([&](const Symbol &S) { return isOpaque(S); });
    Result.Exact &= !Irrelevant;
    Result.OnlyData &= !Irrelevant;
    return Irrelevant ? Cond() : C;
  });
  return Result & About;
}

Cond Nest::whenLoopsRun(int64_t Iterations) {
  auto [Entry, IsNew] = RunningLoops.try_emplace(Iterations);
  if (!IsNew)
    return Entry->second;
  Cond All;
  for (const Loop *L : Code.Top->getLoopsInPreorder()) {
    auto Model = Models.find(L);
    if (Model == Models.end() || !Model->second.Counted)
      continue;
    for (int64_t Count : {Iterations, int64_t(16), int64_t(2)}) {
      Cond Runs = projectOut(
          Model->second.Running.May &
              ge(Model->second.progress(), Model->second.Gap * (Count - 1)),
          Unassuming);
      if (Count <= Iterations && Unassuming.mayHold(All & Runs)) {
        All &= Runs;
        break;
      }
    }
  }
  return Entry->second = All;
}

bool Nest::variesIn(const Expr &E, const Loop &L) const {
  return E.mentions([&](const Symbol &S) {
    auto Entry = Unknowns.find(&S);
    return Entry != Unknowns.end() && Entry->second.Scope &&
           L.contains(Entry->second.Scope);
  });
}

Domain Nest::edge(const BasicBlock &From, const BasicBlock &To) {
  if (From.getUniqueSuccessor())
    return {};
  auto *Branch = dyn_cast<BranchInst>(From.getTerminator());
  if (!Branch)
    return unknownDomain();
  return condition(*Branch->getCondition(), Branch->getSuccessor(0) == &To);
}

/// The nearest dominator of \p Block that is not in a loop without it.
static const BasicBlock *anchorOf(const BasicBlock &Block,
                                  const IsolatedLoop &Code) {
  const DomTreeNode *Node = Code.Dominators.getNode(&Block)->getIDom();
  for (; Node; Node = Node->getIDom())
    if (const Loop *L = Code.Loops.getLoopFor(Node->getBlock());
        !L || L->contains(&Block))
      return Node->getBlock();
  return nullptr;
}

/// When \p Block runs, given that its anchor does.
Domain Nest::localDomain(const BasicBlock &Block) {
  // The entry is there while it is worked out, which ends any cycle.
  auto [Entry, IsNew] = LocalDomains.try_emplace(&Block, unknownDomain());
  const BasicBlock *Anchor = anchorOf(Block, Code);
  if (!IsNew || Code.Loops.isLoopHeader(&Block))
    return Entry->second;
  if (!Anchor || Code.PostDominators.dominates(&Block, Anchor))
    return Entry->second = Domain();
  Domain Local{Cond::never()};
  for (const BasicBlock *Before : predecessors(&Block))
    Local |= arrival(Block, *Before);
  return Entry->second = Local;
}

/// When \p To runs, given that its dominator \p From does.
Domain Nest::pathTo(const BasicBlock &To, const BasicBlock &From) {
  Domain Path;
  for (const BasicBlock *Block = &To; Block != &From;
       Block = anchorOf(*Block, Code)) {
    if (!Block || isTooLarge(Path.May))
      return unknownDomain();
    Path &= localDomain(*Block);
  }
  return Path;
}

Domain Nest::domainAfter(const BasicBlock &Block, const BasicBlock &From) {
  Domain Path;
  for (const BasicBlock *Step = &Block; Step != &From;
       Step = anchorOf(*Step, Code)) {
    if (!Step || isTooLarge(Path.May))
      return unknownDomain();
    if (!Code.Loops.isLoopHeader(Step)) {
      Path &= localDomain(*Step);
      continue;
    }
    const LoopModel &Level = modelOf(*Code.Loops.getLoopFor(Step));
    if (!Level.Counted || !Level.Counted->IsOnlyExit || Level.isSparse())
      return unknownDomain();
    Path &= Domain{ge(Level.progress(), 0) & ge(Level.Counted->Distance, 0)} &
            factsAbout(Level.First) & factsAbout(Level.Counted->Distance);
  }
  return Path;
}

/// When \p Merge is entered from \p Through, given that its anchor runs.
Domain Nest::arrival(const BasicBlock &Merge, const BasicBlock &Through) {
  if (Code.Loops.getLoopFor(&Through) != Code.Loops.getLoopFor(&Merge))
    return unknownDomain();
  return pathTo(Through, *anchorOf(Merge, Code)) & edge(Through, Merge);
}

void Nest::modelBlock(const BasicBlock &Block) {
  const BasicBlock *Anchor = anchorOf(Block, Code);
  const Loop *L = Code.Loops.getLoopFor(&Block);
  const LoopModel *Owner = L ? &modelOf(*L) : nullptr;
  Domain Runs;
  if (Owner && Owner->Counted && Owner->Counted->Inside == &Block &&
      Block.getSinglePredecessor())
    Runs = Owner->Running;
  else if (Anchor && isTooLarge(domainOf(*Anchor).May))
    Runs = domainOf(*Anchor) &
           Domain{{}, Code.PostDominators.dominates(&Block, Anchor)};
  else if (Anchor)
    Runs = domainOf(*Anchor) & localDomain(Block);
  Blocks[&Block] = std::move(Runs);
}

/// The header phi of \p L that \p V is, apart from widening and a constant.
static PHINode *phiBehind(Value *V, const Loop &L) {
  while (match(V, m_ZExtOrSExt(m_Value(V))) ||
         match(V, m_Add(m_Value(V), m_ConstantInt())))
    ;
  auto *Phi = dyn_cast<PHINode>(V);
  return Phi && Phi->getParent() == L.getHeader() ? Phi : nullptr;
}

/// Makes the variable that \p Compare tests the loop's counter.
bool Nest::chooseIndex(Loop &L, LoopModel &Model, ICmpInst &Compare,
                       bool StaysIf) {
  CmpInst::Predicate Stays =
      StaysIf ? Compare.getPredicate() : Compare.getInversePredicate();
  Value *Compared = Compare.getOperand(0);
  Value *Limit = Compare.getOperand(1);
  PHINode *Phi = phiBehind(Compared, L);
  if (!Phi) {
    std::swap(Compared, Limit);
    Stays = CmpInst::getSwappedPredicate(Stays);
    Phi = phiBehind(Compared, L);
  }
  std::optional<Recurrence> Steps = Phi ? recurrenceOf(*Phi) : std::nullopt;
  if (!Steps || Steps->Step.isZero() || Steps->Step.varies())
    return false;
  Model.Index = Phi;
  Model.IndexStep = Steps->Step;
  if (Phi->getType()->isPointerTy())
    return true;

  Model.IndexIsSigned = Steps->NoSignedWrap ||
                        (isa<CastInst>(Compared) ? isa<SExtInst>(Compared)
                                                 : CmpInst::isSigned(Stays));
  Model.IndexStart = valueOf(*Steps->Start, Model.IndexIsSigned);
  std::optional<int64_t> Constant = Steps->Step.asConstant();
  if (!Constant || std::abs(*Constant) == 1) {
    bool Rises = Constant ? *Constant > 0
                          : !ICmpInst::isGT(Stays) && !ICmpInst::isGE(Stays);
    int Direction = Rises ? 1 : -1;
    if (!assume(Assumption::Kind::StrideSign, gt(Steps->Step * Direction, 0),
                locationOf(Compare))) {
      Model.Index = nullptr;
      return false;
    }
    Model.First = Model.IndexStart;
    Model.Direction = Direction;
    Model.Gap = Steps->Step * Direction;
  }
  if (Steps->NoSignedWrap ||
      (Steps->NoUnsignedWrap && !Model.IndexIsSigned &&
       Constant.value_or(0) > 0) ||
      proveIndexFits(Model, Stays, *Compared, *Limit))
    Values[{Phi, Model.IndexIsSigned}] =
        Model.First == Model.IndexStart &&
                Model.Gap * Model.Direction == Steps->Step
            ? Expr(*Model.Counter)
            : Model.IndexStart + Steps->Step * *Model.Counter;
  return true;
}

/// Shows that the test ends the loop before an index that could wrap does.
bool Nest::proveIndexFits(LoopModel &Model, CmpInst::Predicate Stays,
                          Value &Compared, Value &Limit) {
  PHINode &Phi = *Model.Index;
  const Loop &L = *Code.Loops.getLoopFor(Phi.getParent());
  bool Widened = &Compared != &Phi;
  if ((Widened && !match(&Compared, m_ZExtOrSExt(m_Specific(&Phi)))) ||
      !ignoresCarriedValues(Limit, L))
    return false;
  bool Signed = CmpInst::isSigned(Stays) ||
                (ICmpInst::isEquality(Stays) && Model.IndexIsSigned);
  if (isa<SExtInst>(Compared) && !Signed)
    return false;
  std::optional<int64_t> Constant = Model.IndexStep.asConstant();
  int Sign = Constant ? (*Constant > 0 ? 1 : -1) : Model.Direction;
  bool Rising = ICmpInst::isLT(Stays) || ICmpInst::isLE(Stays);
  bool UnitStep = Constant && *Constant == Sign;
  if (Stays == CmpInst::ICMP_NE
          ? !UnitStep
          : ICmpInst::isEquality(Stays) || Rising != (Sign > 0))
    return false;

  Expr End = valueOf(Limit, Signed);
  if (variesIn(End, L))
    return false;
  Cond Where = Model.Entered.May & factsAbout(End).May &
               factsAbout(Model.IndexStart).May;
  Location At = locationOf(*cast<Instruction>(&Compared));
  if (Stays == CmpInst::ICMP_NE &&
      !requireAtMost((Model.IndexStart - End) * Sign, 0, Where, At, true))
    return false;
  bool Inclusive = CmpInst::isNonStrictPredicate(Stays);
  if (UnitStep && !Inclusive && !Widened)
    return true;
  Expr Last = End + Model.IndexStep - (Inclusive ? 0 : Sign);
  ValueType Type{Phi.getType()->getIntegerBitWidth(), Model.IndexIsSigned};
  std::optional<int64_t> Edge = Sign > 0 ? Type.max() : Type.min();
  return requireAtMost(Last * Sign,
                       Edge ? std::optional(*Edge * Sign) : std::nullopt, Where,
                       At, true);
}

/// The left operand minus the right.
std::optional<Expr> Nest::difference(ICmpInst &Compare, bool Signed) {
  Value &Left = *Compare.getOperand(0);
  Value &Right = *Compare.getOperand(1);
  if (Left.getType()->isIntegerTy()) {
    Expr Minuend = valueOf(Left, Signed);
    Expr Result = Minuend - valueOf(Right, Signed);
    return Result.isValid() ? std::optional(Result) : std::nullopt;
  }
  std::optional<Address> A = addressOf(Left);
  if (A && isa<ConstantPointerNull>(Right) && A->offset().isZero())
    return *A->Within->Base;
  std::optional<Address> B = addressOf(Right);
  if (!A || !B)
    return std::nullopt;
  return *A->Within->Base + A->offset() - *B->Within->Base - B->offset();
}

/// Whether an equation is best read with signed operands.
static bool looksSigned(const ICmpInst &Compare, const IsolatedLoop &Code) {
  if (!Compare.isEquality())
    return Compare.isSigned();
  return none_of(Compare.operands(), [&](const Use &U) {
    const Input *In = Code.inputFor(*U);
    const auto *Op = dyn_cast<BinaryOperator>(U);
    return (In && In->Variable && !In->Variable->Type->Signed) ||
           (Op && is_contained({Instruction::URem, Instruction::UDiv},
                               Op->getOpcode()));
  });
}

std::optional<LoopModel::Test>
Nest::countTest(Loop &L, LoopModel &Model, ICmpInst &Compare, bool StaysIf) {
  CmpInst::Predicate Stays =
      StaysIf ? Compare.getPredicate() : Compare.getInversePredicate();
  std::optional<Expr> Difference = difference(
      Compare, Compare.isEquality() ? Model.IndexIsSigned : Compare.isSigned());
  if (!Difference || Stays == CmpInst::ICMP_EQ)
    return std::nullopt;
  std::optional<int64_t> Slope =
      (Difference->coefficientOf(*Model.Counter) * Model.Direction)
          .asConstant();
  if (!Slope || *Slope == 0 ||
      variesIn(Difference->substitute(*Model.Counter, 0), L))
    return std::nullopt;

  LoopModel::Test Result;
  Result.Pace = std::abs(*Slope);
  Result.IsOnlyExit = L.getExitingBlock() != nullptr;
  Result.ComparedBits = Compare.getOperand(0)->getType()->getScalarSizeInBits();
  Result.Distance = *Difference * (*Slope > 0 ? -1 : 1);
  if (Stays == CmpInst::ICMP_NE) {
    // A loop that misses its limit can only end by overflow or by another exit.
    Expr Initial = Result.Distance.substitute(*Model.Counter, Model.First);
    if (Model.isSparse() || (Result.Pace != 1 && !Result.IsOnlyExit) ||
        !requireAtMost(-Initial, 0, Model.Entered.May & factsAbout(Initial).May,
                       locationOf(Compare), true))
      return std::nullopt;
  } else if ((ICmpInst::isLT(Stays) || ICmpInst::isLE(Stays)) != (*Slope > 0)) {
    return std::nullopt;
  }
  Result.IsStrict = !CmpInst::isNonStrictPredicate(Stays);
  if (Result.IsStrict)
    Result.Distance = Result.Distance - 1;
  return Result;
}

void Nest::modelLoop(Loop &L) {
  LoopModel &Model = Models[&L];
  Model.Entered = domainOf(*L.getLoopPreheader());
  // Only an inspection writes the name.
  Symbol &Counter = Facts.Symbols->variable(Facts.Symbols->Wide.Prefix + "i" +
                                            std::to_string(L.getLoopDepth()));
  Model.Counter = &Counter;
  Unknowns[&Counter].Scope = &L;

  ICmpInst *Compare = nullptr;
  BranchInst *Branch = nullptr;
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *Block : Exiting) {
    Branch = dyn_cast<BranchInst>(Block->getTerminator());
    Compare = Branch ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
    if (Compare && Code.Loops.getLoopFor(Block) == &L &&
        Code.Dominators.dominates(Block, L.getLoopLatch()) &&
        chooseIndex(L, Model, *Compare, L.contains(Branch->getSuccessor(0))))
      break;
    Compare = nullptr;
  }

  Model.Ready = true;
  Domain Begun = Model.Entered &
                 Domain{ge(Model.progress(), 0) & gt(Model.Gap, 0)} &
                 factsAbout(Model.First);
  Model.Running = Blocks[L.getHeader()] = Begun & unknownDomain();
  if (!Compare)
    return;
  bool StaysIf = L.contains(Branch->getSuccessor(0));
  Model.Counted = countTest(L, Model, *Compare, StaysIf);
  if (!Model.Counted)
    return;

  LoopModel::Test &Test = *Model.Counted;
  Test.Block = Branch->getParent();
  Test.Inside = Branch->getSuccessor(StaysIf ? 0 : 1);
  Begun &= Domain{{}, Test.IsOnlyExit} & factsAbout(Test.Distance);
  Model.Running = Begun & Domain{ge(Test.Distance, 0)};
  Expr Initial = Model.initialDistance();
  if (Model.isSparse() && Test.Pace == 1 && !Initial.varies())
    Model.Running.May &=
        le(Model.progress(), Model.Gap * quotientOf(Initial, Model.Gap));
  else if (Model.isSparse())
    Model.Running &= unknownDomain();

  // What precedes the test runs if the iteration before passed it.
  Expr Step = Model.Gap * Test.Pace;
  Cond Passed = ge(Test.Distance + Step, 0);
  if (!Prover.proves(Begun.May, ge(Initial + Step, 0)))
    Passed |= eq(Model.progress(), 0);
  Blocks[L.getHeader()] = Begun & Domain{Passed, !Model.isSparse()};
  RunningLoops.clear();
}

Domain Nest::condition(Value &V, bool IsTrue) {
  SaveAndRestore Deeper(Depth, Depth + 4);
  Value *A = nullptr;
  Value *B = nullptr;
  if (auto *Constant = dyn_cast<ConstantInt>(&V))
    return {Constant->isOne() == IsTrue ? Cond() : Cond::never()};
  if (Depth > 24)
    return unknownDomain();
  if (match(&V, m_Not(m_Value(A))))
    return condition(*A, !IsTrue);
  if (bool IsAnd = match(&V, m_LogicalAnd(m_Value(A), m_Value(B)));
      IsAnd || match(&V, m_LogicalOr(m_Value(A), m_Value(B)))) {
    Domain Result = condition(*A, IsTrue);
    if (IsAnd == IsTrue)
      return Result & condition(*B, IsTrue);
    return Result |= condition(*B, IsTrue);
  }
  if (auto *Phi = dyn_cast<PHINode>(&V)) {
    const Loop *L = Code.Loops.getLoopFor(Phi->getParent());
    Domain Result{Cond::never()};
    for (auto [Value, From] : zip(Phi->incoming_values(), Phi->blocks())) {
      if (Code.Loops.getLoopFor(From) != L)
        return unknownDomain();
      Result |= arrival(*Phi->getParent(), *From) & condition(*Value, IsTrue);
    }
    return Result;
  }

  // A `bool` in memory is a byte that holds 0 or 1.
  if (auto *Truncation = dyn_cast<TruncInst>(&V);
      Truncation && Truncation->getSrcTy()->isIntegerTy(8)) {
    if (auto *Load = dyn_cast<LoadInst>(Truncation->getOperand(0));
        Load && Load->hasMetadata(LLVMContext::MD_range)) {
      Expr Held = valueOf(*Load, false);
      return Domain{IsTrue ? ne(Held, 0) : eq(Held, 0)} & factsAbout(Held);
    }
    const Input *Flag = Code.inputFor(*Truncation->getOperand(0));
    if (!Flag || !Flag->Variable ||
        Flag->Variable->Type->Is != SourceType::Kind::Boolean)
      return unknownDomain();
    Cond IsClear = eq(valueOf(*Flag->Initial, false), 0);
    return {IsTrue ? !IsClear : IsClear};
  }

  auto *Compare = dyn_cast<ICmpInst>(&V);
  std::optional<Expr> Difference =
      Compare ? difference(*Compare, looksSigned(*Compare, Code))
              : std::nullopt;
  if (!Difference)
    return unknownDomain();
  CmpInst::Predicate P =
      IsTrue ? Compare->getPredicate() : Compare->getInversePredicate();
  // Only some values of a sparse counter occur, and May does not say which.
  bool Sparse = any_of(Models, [&](const auto &Entry) {
    return Entry.second.isSparse() &&
           Difference->mentions(*Entry.second.Counter);
  });
  return Domain{comparison(P, *Difference), !Sparse} & factsAbout(*Difference);
}

} // namespace apb

#include "Binding.h"
#include "Calls.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace apb::reader {

static std::string steppedVariable(const Expr &Step) {
  const Expr *Bare = Step.IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Bare))
    return steppedVariable(*Unary->getSubExpr());
  if (const auto *Binary = dyn_cast<BinaryOperator>(Bare))
    return steppedVariable(*Binary->getLHS());
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(Bare))
    return steppedVariable(*Call->getArg(0));
  return variableName(*Bare);
}

std::string indexOf(const Stmt &Loop) {
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop))
    return Range->getLoopVariable()->getName().str();
  const auto *For = dyn_cast<ForStmt>(&Loop);
  return For && For->getInc() ? steppedVariable(*For->getInc()) : "";
}

std::vector<const Scope *> loopsIn(const Outline &Function, const Scope &Span) {
  std::vector<const Scope *> Loops;
  Function.forEachScopeIn(Span, [&](const Scope &Inner) {
    if (Inner.isLoop() && (Loops.empty() || Inner.Begin > Loops.back()->End))
      Loops.push_back(&Inner);
  });
  return Loops;
}

/// The first task that an iteration of \p Loop makes and does not wait for.
static const Scope *taskOf(const Outline &Function, const Scope &Loop) {
  const Scope *Task = nullptr;
  Time Skip = 0;
  Function.forEachScopeIn(Loop, [&](const Scope &Inner) {
    if (Inner.Begin < Skip)
      return;
    if (Inner.Directive && Inner.Directive->has("task") && !Task)
      Task = &Inner;
    else if (Inner.Directive &&
             Inner.Directive->hasAny({"taskwait", "barrier"}))
      Task = nullptr;
    if (Inner.isLoop() || Inner.Directive)
      Skip = Inner.End;
  });
  return Task;
}

/// The `acc kernels` that leaves the whole nest \p Loop to the compiler.
static const Scope *kernelsOf(const Outline &Function, const Scope &Loop) {
  const Scope *Around = Loop.Parent;
  while (Around->Is == Scope::Kind::Branch)
    Around = Around->Parent;
  if (!Around->Directive || !Around->Directive->has("kernels") ||
      !isa<ForStmt>(Loop.Code))
    return nullptr;
  Function.forEachScopeIn(Loop, [&](const Scope &Inner) {
    if (Inner.Directive && Inner.Directive->IsOnLoop)
      Around = nullptr;
  });
  return Around;
}

static const Scope *teamOf(const Scope &Own) {
  const Construct &Self = *Own.Directive;
  if (!Self.isOpenMP())
    return nearestDirective(&Own, std::mem_fn(&Construct::offloads));
  if (Self.startsTeam() || Self.IsSequential ||
      Self.Words == std::vector<std::string>{"simd"})
    return &Own;
  const Scope *Around =
      nearestDirective(Own.Parent, [&](const Construct &Each) {
        return Each.startsTeam() || Each.offloads() ||
               (Each.IsOnLoop && Self.has("loop"));
      });
  // Inside another shared loop, `loop` binds to one thread.
  if (Around && Around->Directive->IsOnLoop && Self.has("loop"))
    return &Own;
  return Around && Around->Directive->startsTeam() ? Around : nullptr;
}

std::optional<Binding> bind(const Outline &Function, const Scope &Loop) {
  const Scope *Own = nullptr;
  // Of `parallel for` stacked on `tile`, the first is the loop's directive.
  for (const Scope *Next = Loop.Parent;
       Next->Directive && Next->Directive->IsOnLoop; Next = Next->Parent)
    Own = Next;
  if (!Own)
    Own = taskOf(Function, Loop);
  if (!Own)
    Own = kernelsOf(Function, Loop);
  if (!Own)
    return std::nullopt;

  Binding Bound{&Loop, Own, teamOf(*Own)};
  Bound.Nest = {&Loop};
  if (Bound.own().has("distribute") && !Bound.own().has("teams") &&
      Bound.Team == Own)
    Bound.League = nearestDirective(
        Own, [](const Construct &Each) { return Each.has("teams"); });
  const Scope *Outer = nearestDirective(Own, [&](const Construct &Each) {
    return Each.offloads() || (Each.IsOnLoop && &Each != &Bound.own());
  });
  if (Outer && Outer->Directive->offloads() &&
      (Outer == Own || !Outer->Directive->IsOnLoop))
    Bound.Device = Outer;
  while (Bound.Nest.size() <
         std::max(Bound.own().Collapse, Bound.own().OrderedDepth)) {
    std::vector<const Scope *> Inner = loopsIn(Function, *Bound.Nest.back());
    std::erase_if(Inner, [](const Scope *Each) {
      return !isa<ForStmt, CXXForRangeStmt>(Each->Code);
    });
    if (Inner.empty())
      break;
    Bound.Nest.push_back(Inner.front());
  }
  return Bound;
}

/// Whether a parallel region of this file may call \p Function.
static bool runsInTeam(const Outline &Function, const Program &Unit,
                       llvm::SmallPtrSetImpl<const Outline *> &Seen) {
  return Seen.insert(&Function).second &&
         llvm::any_of(Unit.callsOf(Function), [&](const CallSite &Site) {
           return nearestDirective(Site.use().Place,
                                   [](const Construct &Each) {
                                     return Each.startsTeam() ||
                                            (!Each.isOpenMP() &&
                                             Each.offloads());
                                   }) ||
                  runsInTeam(*Site.Caller, Unit, Seen);
         });
}

bool isCalledByAllThreads(const Outline &Function, const Program &Unit) {
  return llvm::any_of(Unit.callsOf(Function), [](const CallSite &Site) {
    const Scope *Around = Site.use().Place;
    while (Around && !Around->Directive && Around->Is != Scope::Kind::Branch)
      Around = Around->Parent;
    return Around && Around->Directive && Around->Directive->isOpenMP() &&
           Around->Directive->Words.back() == "parallel";
  });
}

static std::string combinedName(const Binding &Bound) {
  std::vector<std::string> Words;
  auto Take = [&](const Scope *Outer, ArrayRef<StringRef> Wanted) {
    for (StringRef Word : Wanted)
      if (Outer && Outer->Directive->has(Word) && !Bound.own().has(Word) &&
          !llvm::is_contained(Words, Word))
        Words.push_back(Word.str());
  };
  Take(Bound.Device, {"target", "kernels", "serial"});
  Take(Bound.League, {"teams"});
  if (Bound.own().isOpenMP() || Bound.Device)
    Take(Bound.Team,
         {Bound.Team && Bound.Team->Directive->has("parallel") ? "parallel"
                                                               : "teams"});
  llvm::append_range(Words, Bound.own().Words);
  return llvm::join(Words, " ");
}

/// Teams and gangs wait for each other only at the end of their region.
static bool hasNoBarrier(const Binding &Bound) {
  const Scope *Region = Bound.League ? Bound.League : Bound.Team;
  if (!Region || Region == Bound.Own ||
      (Bound.Own->Parent == Region && Bound.Own->Begin == Region->Begin + 1 &&
       Bound.Own->End + 1 == Region->End))
    return false;
  if (Bound.own().isOpenMP())
    return Region->Directive->has("teams") && !Region->Directive->IsOnLoop &&
           (Bound.own().has("distribute") || Bound.own().has("loop"));
  return Bound.Device && Region->Directive->has("parallel");
}

snapshot::Directive directiveOf(const Binding &Bound, const Outline &Function,
                                const Program &Unit) {
  const Construct &Own = Bound.own();
  const Construct &Team = Bound.Team ? *Bound.Team->Directive : Own;
  llvm::SmallPtrSet<const Outline *, 8> Seen;
  bool TeamIsSequential =
      Team.IsSequential &&
      (Team.isOpenMP() ? !Own.has("simd") : Team.has("serial"));
  snapshot::Directive Result{
      .Lang = Own.Lang,
      .Name = combinedName(Bound),
      .Parallel = !Own.IsSequential && !TeamIsSequential,
      .Offloads = Bound.Device != nullptr,
      .Collapse = std::max(Own.Collapse, 1U),
      .Schedule = Own.Schedule,
      .Automatic = Own.Automatic || (Team.has("kernels") && !Own.Independent),
      .Orphaned =
          !Bound.Team && (Bound.Device || !runsInTeam(Function, Unit, Seen)),
      .Ordered = Own.Ordered,
      .SafeLength = Own.SafeLength,
      .NoWait = Own.NoWait || Bound.makesTasks() || hasNoBarrier(Bound) ||
                (Bound.Device && Bound.Device->Directive->NoWait),
      .HasTaskCalls = Bound.makesTasks() && isTask(*Bound.Own)};
  Function.forEachScopeIn(*Bound.Loop, [&](const Scope &Inner) {
    if (Result.HasTaskCalls && isTask(Inner))
      Result.HasTaskCalls = !callsIn(Function, Inner).empty();
    if (Inner.Directive &&
        Inner.Directive->has(Bound.makesTasks() ? "task" : "ordered") &&
        (Bound.makesTasks() || Own.OrderedDepth > 0))
      llvm::append_range(Result.Waits, Inner.Directive->Waits);
  });
  return Result;
}

snapshot::Expression guardOf(const Binding &Bound, Values &Known,
                             Digests &Code) {
  std::vector<snapshot::Expression> Tests;
  std::vector<bool> AreLoose;
  auto Add = [&](const Expr &Test, const Scope &Owner, bool Negate) {
    snapshot::Expression Next = Known.expression(Test, Owner, Owner.Begin);
    const auto *Binary = dyn_cast<BinaryOperator>(&asWritten(Test));
    if (Negate)
      Next = {"!(" + Next.Text + ")",
              Next.Value.empty() ? "" : "!(" + Next.Value + ")"};
    if (llvm::is_contained(Tests, Next))
      return;
    Tests.insert(Tests.begin(), Next);
    // Binary opcodes are listed from the tightest to the loosest.
    AreLoose.insert(AreLoose.begin(),
                    !Negate &&
                        (isa<AbstractConditionalOperator>(asWritten(Test)) ||
                         (Binary && Binary->getOpcode() > BO_LAnd)));
  };
  for (const Scope *Around = Bound.Own; Around; Around = Around->Parent) {
    if (Around->Is == Scope::Kind::Version) {
      const auto &Choice = cast<IfStmt>(*Around->Code);
      Add(*Choice.getCond(), *Around,
          Code.annotatedVersion(Choice) == Choice.getElse());
    } else if (Around != Bound.Own && Around->Directive &&
               Around->Directive->IsOnLoop &&
               !Around->Directive->IsSequential) {
      break;
    } else if (Around == Bound.Own || Around == Bound.Team) {
      for (const Expr *Test : llvm::reverse(Around->Directive->Conditions))
        Add(*Test, *Around, /*Negate=*/false);
    }
  }
  if (Tests.size() < 2)
    return Tests.empty() ? snapshot::Expression() : Tests.front();
  snapshot::Expression Result;
  llvm::ListSeparator And(" && ");
  for (auto [Test, IsLoose] : llvm::zip(Tests, AreLoose)) {
    std::string Between = StringRef(And).str();
    Result.Text += Between + (IsLoose ? "(" + Test.Text + ")" : Test.Text);
    Result.Value += Between + "(" + Test.value() + ")";
  }
  if (llvm::all_of(Tests, [](const auto &Test) { return Test.Value.empty(); }))
    Result.Value.clear();
  return Result;
}

} // namespace apb::reader

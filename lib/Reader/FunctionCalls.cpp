#include "FunctionCalls.h"
#include "Accesses.h"
#include "FunctionLoops.h"
#include "Pending.h"
#include "TaskClauses.h"
#include "Touches.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace apb::reader {
namespace {

struct TaskFacts {
  std::vector<Touch> Touches;
  /// For each item of its `depend` clauses.
  std::vector<Value> Addresses;
  /// The call that its other code is counted to; null if it has none.
  snapshot::Call *Main = nullptr;
};

class CallReader {
public:
  CallReader(const Outline &Function, const Family *Copies, Program &Unit)
      : Function(Function), Copies(Copies), Unit(Unit),
        Sources(Unit.Context.getSourceManager()),
        Known(Function, Unit.Context) {}

  std::vector<snapshot::Call> run();

private:
  void listCalls();
  void readTask(const Scope &Task);
  bool isOwn(const Scope &Task, const Use &Each) const;
  void addDependences(const Scope &Task, snapshot::Task &Result);
  bool dependsOn(const Scope &Later, const Scope &Earlier);
  snapshot::Call *callOf(const Use &Each);
  void addConflict(const Touch &Ours, const Touch *Theirs);
  void addConflicts(const Scope &Task);

  const Outline &Function;
  const Family *Copies;
  Program &Unit;
  const SourceManager &Sources;
  Values Known;
  std::vector<UserCall> Sites;
  /// One for each of Sites.
  std::vector<snapshot::Call> Calls;
  llvm::DenseMap<const CallExpr *, size_t> Positions;
  std::map<const Scope *, TaskFacts> Tasks;
};

} // namespace

void CallReader::listCalls() {
  Sites = callsIn(Function);
  std::erase_if(Sites, [&](const UserCall &Each) {
    return !isInMainFile(Each.Code->getBeginLoc(), Sources) ||
           (Copies && Each.Body && Each.Body == Copies->Sequential &&
            !taskAround(Each.Place));
  });
  Speller Spell(Unit.Context);
  llvm::StringMap<unsigned> Counts;
  for (const UserCall &Each : Sites) {
    std::string Callee = Spell.owner(*Each.Callee);
    SourceLocation Begin = Each.Code->getBeginLoc();
    Positions[Each.Code] = Calls.size();
    snapshot::Call &Next = Calls.emplace_back(snapshot::Call{
        .ID = {Callee, ++Counts[Callee]},
        .Line = Sources.getExpansionLineNumber(Begin),
        .Column = Sources.getExpansionColumnNumber(Begin),
        .EndLine = Sources.getExpansionLineNumber(
            Sources.getExpansionRange(Each.Code->getEndLoc()).getEnd()),
        .IsInParallelLoop =
            nearestDirective(Each.Place, [](const Construct &Around) {
              return Around.IsOnLoop && !Around.IsSequential;
            }) != nullptr});
    for (const Expr *Argument : Each.Code->arguments())
      if (!Argument->isDefaultArgument())
        Next.Arguments.push_back(Spell.text(*Argument));
  }
}

/// Whether \p Each reaches memory that \p Task has for itself.
bool CallReader::isOwn(const Scope &Task, const Use &Each) const {
  const Variable &Root = *Each.Root;
  if (Root.isFunction() || Each.InCallee)
    return false;
  if (!Task.contains(Root.DeclaredAt))
    return !Each.IsIndirect && roleIn(Task, Root) != Role::Shared;
  const Expr *Start = Function.Uses[Root.DeclaredAt].Value;
  return Each.IsIndirect ? Start && isa<CallExpr>(Start->IgnoreParenCasts())
                         : Root.IsAutomatic;
}

void CallReader::addDependences(const Scope &Task, snapshot::Task &Result) {
  TaskFacts &Facts = Tasks[&Task];
  for (const DependItem &Item : Task.Directive->Depends) {
    Facts.Addresses.push_back(addressOf(Function, Task, *Item.Code, Known));
    Speller Spell(Unit.Context, Task.Directive->InMacro);
    std::string Text = Spell.text(*Item.Code);
    std::string Whole = snapshot::parseItem(Spell.item(*Item.Code)).Base;
    // It may be `*p`, or `(p + offset)[0]`.
    StringRef Base = StringRef(Whole).ltrim("*(");
    Base = Base.take_front(Base.find_first_of(" +"));
    auto Used = llvm::find_if(Facts.Touches, [&](const Touch &Each) {
      return !Each.IsPointer && (Each.Base == Base || Each.From->Base == Base);
    });
    Result.Dependences.push_back(
        {Item.Kind, Text, Facts.Addresses.back().Text,
         Used == Facts.Touches.end() ? "" : Used->Base});
  }
  if (!Facts.Addresses.empty())
    Result.Ranges = rangesAround(Function, Task, Facts.Addresses, Known);
}

void CallReader::readTask(const Scope &Task) {
  TaskFacts &Facts = Tasks[&Task];
  for (const Use &Each : Function.usesIn(Task))
    if (Each.Root && !isOwn(Task, Each))
      addTouches(Function, Each, Facts.Touches);
  snapshot::Task Result;
  addRoles(Function, Task, Result);
  addDependences(Task, Result);
  addTests(Function, Task, Copies, Unit.Code, Result);
  addMakers(Function, Task, Unit, Result);
  bool MainRecurs = false;
  for (auto [Site, Call] : llvm::zip(Sites, Calls)) {
    if (taskAround(Site.Place) != &Task)
      continue;
    Call.Deferred = Result;
    bool Recurs = Site.Body && isRecursive(*Site.Body);
    if (Recurs || !MainRecurs)
      Facts.Main = &Call;
    MainRecurs |= Recurs;
  }
}

/// Whether \p Later names the same item as \p Earlier, and so waits for it.
bool CallReader::dependsOn(const Scope &Later, const Scope &Earlier) {
  for (auto [Ours, Here] :
       llvm::zip(Earlier.Directive->Depends, Tasks[&Earlier].Addresses))
    for (auto [Theirs, There] :
         llvm::zip(Later.Directive->Depends, Tasks[&Later].Addresses))
      if ((Ours.Kind == "inout" || Ours.Kind != Theirs.Kind) &&
          Here.Text == There.Text && !Here.IsUnstable &&
          llvm::none_of(Here.Inputs, [&](const Value::Input &Each) {
            return !Each.IsIndexed && Each.Root->isScalar() &&
                   Known.changes(Each, Earlier.Begin, Later.Begin);
          }))
        return true;
  return false;
}

/// The call that \p Each is a part of, or stores the result of.
snapshot::Call *CallReader::callOf(const Use &Each) {
  const CallExpr *Code = Each.Call;
  if (!Code && Each.Value)
    Code = dyn_cast<CallExpr>(Each.Value->IgnoreUnlessSpelledInSource());
  if (auto Found = Positions.find(Code); Found != Positions.end())
    return &Calls[Found->second];
  const Scope *Task = taskAround(Each.Place);
  return Task ? Tasks[Task].Main : nullptr;
}

/// \p Theirs is null for the end of the function.
void CallReader::addConflict(const Touch &Ours, const Touch *Theirs) {
  snapshot::Call *Owner = callOf(*Ours.From);
  if (!Owner || !Owner->Deferred)
    return;
  snapshot::Conflict Found{Ours.Base};
  if (Theirs) {
    const Use &Later = *Theirs->From;
    Found.Variable = std::min(Ours.Base, Theirs->Base);
    const Expr *Code = Later.Code && !Later.InCallee ? Later.Code : Later.Call;
    if (const snapshot::Call *Other = callOf(Later)) {
      Found.With = Other->ID;
      Found.Line = Other->Line;
    } else {
      Found.Code = Code && Code != Later.Call
                       ? Speller(Unit.Context, /*InMacro=*/true).text(*Code)
                       : Later.Base;
      Found.Line = Sources.getExpansionLineNumber(
          Code ? Code->getBeginLoc() : Later.Root->Declaration->getLocation());
    }
  }
  Owner->Deferred->Conflicts.push_back(std::move(Found));
}

void CallReader::addConflicts(const Scope &Task) {
  Pending Meanwhile = whilePending(Function, Task);
  std::vector<Touch> Later;
  for (Time When : Meanwhile.Uses) {
    const Use &Each = Function.Uses[When];
    addTouches(Function, Each, Later);
    if (auto Found = Positions.find(Each.Call); Found != Positions.end())
      Calls[Found->second].IsBesideTask = true;
  }
  // In a loop, the same item may be another block each time.
  bool Repeats = llvm::is_contained(Meanwhile.Tasks, &Task);
  std::vector<const Scope *> Ordered = {&Task};
  for (const Scope *Other : Meanwhile.Tasks) {
    if (Repeats || Other->Begin < Task.Begin ||
        llvm::none_of(
            Ordered,
            [&](const Scope *Earlier) {
              return Earlier->Parent->contains(Other->Begin) &&
                     Other->Parent->Is != Scope::Kind::Body &&
                     dependsOn(*Other, *Earlier);
            }))
      llvm::append_range(Later, Tasks[Other].Touches);
    else
      Ordered.push_back(Other);
  }

  for (const Touch &Ours : Tasks[&Task].Touches) {
    for (const Touch &Theirs : Later)
      if (Ours.conflictsWith(Theirs))
        addConflict(Ours, &Theirs);
    // The caller may use what the task writes, and local variables end.
    if (Meanwhile.Escapes && (Ours.Writes || (Ours.From->Root->IsAutomatic &&
                                              !Ours.From->IsIndirect)))
      addConflict(Ours, nullptr);
  }
  for (auto [Site, Call] : llvm::zip(Sites, Calls))
    if (taskAround(Site.Place) == &Task)
      for (const Scope *Wait : Meanwhile.Waits)
        Call.Deferred->WaitLines.push_back(
            Sources.getExpansionLineNumber(Wait->Code->getBeginLoc()));
}

std::vector<snapshot::Call> CallReader::run() {
  listCalls();
  for (const Scope &Task : llvm::make_filter_range(Function.Scopes, isTask))
    readTask(Task);
  for (const Scope &Task : llvm::make_filter_range(Function.Scopes, isTask))
    addConflicts(Task);
  for (snapshot::Call &Each : Calls)
    snapshot::canonicalize(Each);
  return std::move(Calls);
}

std::vector<snapshot::Call> readCalls(const Outline &Function,
                                      const Family *Copies, Program &Unit) {
  return CallReader(Function, Copies, Unit).run();
}

} // namespace apb::reader

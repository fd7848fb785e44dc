#include "apb/Tasks/Tasks.h"
#include "Accumulators.h"
#include "Nest.h"
#include "Recursion.h"
#include "Sequence.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace apb {

StringRef TaskPlan::kindName() const {
  return Is == Kind::Recursion ? "recursion"
         : Is == Kind::Nest    ? "nest"
                               : "sequence";
}

namespace {
class Planner {
public:
  Planner(tasks::Unit &Code, const Definition &Own,
          std::vector<TaskPlan> &Plans)
      : Code(Code), Own(Own), Function(*Own.Function), Plans(Plans) {}

  void run() {
    if (std::optional<TaskPlan> Plan = tasks::planRecursion(Code, Own))
      add(std::move(*Plan), Function.getLocation());
    // A graph needs only its own lines to be free of `#if`.
    if (isa_and_nonnull<CompoundStmt>(Function.getBody()) &&
        (!Own.Obstacle || (Own.Obstacle->Why == Reason::Kind::Preprocessor &&
                           Own.Obstacle->Subject.starts_with("#"))))
      visit(*Function.getBody());
  }

private:
  void visit(const Stmt &S) {
    SmallVector<const Stmt *> Parts = tasks::statementsIn(S);
    const SourceManager &Sources = Code.Context.getSourceManager();
    if (isa<CompoundStmt>(S))
      for (TaskPlan &Plan : tasks::planSequences(Code, Function, Parts)) {
        SourceLocation At =
            Sources.getComposedLoc(Sources.getMainFileID(), Plan.Text.Begin);
        add(std::move(Plan), At);
      }
    for (const Stmt *Next : Parts) {
      if (std::optional<TaskPlan> Plan =
              isa<CompoundStmt>(S) && tasks::isLoop(*Next)
                  ? tasks::planNest(Code, Function, *Next)
                  : std::nullopt)
        add(std::move(*Plan), Next->getBeginLoc());
      if (Plans.empty() || Plans.back().Obstacle ||
          Plans.back().Text.Begin != Code.offsetOf(Next->getBeginLoc()) ||
          !tasks::isLoop(*Next))
        visit(*Next);
    }
  }

  void add(TaskPlan Plan, SourceLocation At) {
    Plan.Function = Function.getQualifiedNameAsString();
    Plan.Where = locationOf(At, Code.Context);
    if (Plan.Obstacle) {
      Plan.Edits.clear();
      Plan.Elsewhere.clear();
      Plan.Pragmas.clear();
      Plan.Guard.clear();
      return Plans.push_back(std::move(Plan));
    }
    llvm::DenseSet<const FunctionDecl *> Callees;
    forEachStatement(Function.getBody(), [&](const Stmt &S) {
      const FunctionDecl *Callee = tasks::definitionCalledBy(S);
      unsigned Offset = Code.offsetOf(S.getBeginLoc());
      if (Callee && Callee != &Function && Plan.Text.Begin <= Offset &&
          Offset < Plan.Text.End && Callees.insert(Callee).second)
        Callees.insert_range(Code.outline(*Callee).Callees);
    });
    for (const Definition &Other : Code.Functions.All)
      if (Callees.contains(Other.Function))
        Plan.Callees.push_back({{Code.offsetOf(Other.Function->getBeginLoc()),
                                 Code.offsetOf(Other.Function->getEndLoc())},
                                Code.usesOf(*Other.Function)});
    Plans.push_back(std::move(Plan));
  }

  tasks::Unit &Code;
  const Definition &Own;
  const FunctionDecl &Function;
  std::vector<TaskPlan> &Plans;
};
} // namespace

std::vector<TaskPlan> planTasks(ASTContext &Context,
                                const Definitions &Functions,
                                const LoopTable &Table, const Options &Wanted) {
  tasks::Unit Code(Context, Functions, Table, Wanted);
  std::vector<TaskPlan> Plans;
  for (const Definition &Next : Functions.All)
    if (Wanted.Functions.empty() ||
        llvm::any_of(Wanted.Functions, [&](StringRef Name) {
          return namesFunction(Name, Next.Function->getQualifiedNameAsString());
        }))
      Planner(Code, Next, Plans).run();
  return Plans;
}

} // namespace apb

#include "Sharing.h"
#include "apb/Frontend/Statements.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;
using Kind = Root::Kind;

/// In bytes. A task gets no copy of a larger variable.
static constexpr int64_t CopyLimit = 4096;

llvm::SetVector<const VarDecl *>
outerVariables(const Unit &Code, ArrayRef<const Stmt *> Statements) {
  llvm::SetVector<const VarDecl *> Named;
  for (const Stmt *Next : Statements)
    forEachStatement(Next, [&](const Stmt &S) {
      if (const VarDecl *Variable = variableNamedBy(S);
          Variable && Variable->hasLocalStorage())
        Named.insert(Variable);
    });
  Named.remove_if([&](const VarDecl *Variable) {
    return llvm::any_of(Statements, [&](const Stmt *S) {
      return Code.isDeclaredIn(*Variable, *S);
    });
  });
  return Named;
}

namespace {
class Sharer {
public:
  Sharer(Walker &Code, const Footprint &Memory, const Stmt &Top, Group &Within,
         Task &Own)
      : Code(Code), Memory(Memory), Top(Top), Within(Within), Own(Own),
        Extent{Code.Spans.lookup(Own.Body.front()).Begin,
               Code.Spans.lookup(Own.Body.back()).End},
        Named(outerVariables(Code.Code, Own.Body)) {}

  std::optional<Reason> run() {
    Own.Touches = Memory.expand(Code.accessesOf(Extent));
    // Such a declaration is split, so its variable is outside the task.
    if (const auto *Declared = dyn_cast<DeclStmt>(Own.Body.front());
        Declared && Within.Is == Group::Kind::InPlace) {
      if (Declared != &Top || !Code.Code.nameToSplitAt(*Declared))
        return Reason{Why::CallsInOrder};
      Named.insert(cast<VarDecl>(Declared->getSingleDecl()));
    }
    std::erase_if(Own.Touches, [&](const Access &Next) {
      return Next.In->Is == Kind::Register &&
             !Named.contains(Next.In->Variable);
    });
    for (const VarDecl *Variable : Named)
      if (std::optional<Reason> Obstacle = Code.isRegister(*Variable)
                                               ? shareRegister(*Variable)
                                               : shareMemory(*Variable))
        return Obstacle;
    if (llvm::any_of(Own.Touches,
                     [&](const Access &Next) { return mayEndFirst(*Next.In); }))
      return Reason{Why::UnsupportedCode,
                    "a use of a variable that may end before the call does"};
    return std::nullopt;
  }

private:
  bool isInTask(const VarDecl &Variable) const {
    return llvm::any_of(Own.Body, [&](const Stmt *S) {
      return Code.Code.isDeclaredIn(Variable, *S);
    });
  }
  /// Whether its block ends before the `taskwait`.
  bool isShortLived(const VarDecl &Variable) const {
    return !isInTask(Variable) && Code.Code.isDeclaredIn(Variable, Top);
  }

  bool mayEndFirst(const Root &In) const {
    if (In.Is == Kind::Wild)
      return Code.localsEscape() && Own.Body.front() != &Top &&
             Within.Is != Group::Kind::Hoisted;
    return In.Is == Kind::Local && !In.IsHeap &&
           (In.Variable ? isShortLived(*In.Variable) : In.Birth < Extent.Begin);
  }

  static bool isOf(const Access &Use, const VarDecl &Variable) {
    return Use.In->Variable == &Variable && Use.In->Is != Kind::Pointer;
  }
  static bool writes(ArrayRef<Access> Uses, const VarDecl &Variable) {
    return llvm::any_of(Uses, [&](const Access &Next) {
      return Next.Writes && isOf(Next, Variable);
    });
  }
  void forget(const VarDecl &Variable) {
    std::erase_if(Own.Touches,
                  [&](const Access &Next) { return isOf(Next, Variable); });
  }

  /// Whether the task starts by setting \p Variable, which no other code uses.
  bool isScratch(const VarDecl &Variable) const {
    const auto *First = dyn_cast<BinaryOperator>(Own.Body.front());
    return First && First->getOpcode() == BO_Assign &&
           variableOf(First->getLHS()) == &Variable &&
           !outerVariables(Code.Code, First->getRHS()).contains(&Variable) &&
           !anyStatement(Code.Function.getBody(), [&](const Stmt &S) {
             return variableNamedBy(S) == &Variable &&
                    llvm::none_of(Own.Body, [&](const Stmt *Part) {
                      return contains(Part, S);
                    });
           });
  }

  /// A task copies a register unless a clause says otherwise.
  std::optional<Reason> shareRegister(const VarDecl &Variable) {
    if (!writes(Own.Touches, Variable))
      return std::nullopt;
    std::string Name = Variable.getNameAsString();
    if (Within.Is != Group::Kind::Loop) {
      Own.Shared.push_back(Name);
      return isShortLived(Variable) || Within.Is == Group::Kind::Hoisted
                 ? std::optional(Reason{Why::CallsInOrder})
                 : std::nullopt;
    }
    forget(Variable);
    if (isScratch(Variable)) {
      Own.Private.push_back(Name);
      return std::nullopt;
    }
    std::vector<Update> Found = findUpdates(Code.Code, Top, Variable);
    if (Found.empty())
      return Reason{Why::CarriedScalar, Name};
    if (Variable.getType()->isFloatingType() &&
        !Code.Code.Wanted.FPReassociate &&
        !Code.Code.Context.getLangOpts().AllowFPReassoc)
      return Reason{Why::FloatReduction, Name};
    if (llvm::none_of(Within.Updates, [&](const Update &Old) {
          return Old.Variable == &Variable;
        }))
      llvm::append_range(Within.Updates, Found);
    Own.Shared.push_back(Name);
    return std::nullopt;
  }

  /// Whether a copy, made when the task is, would serve it; and is of use.
  bool takesCopy(const VarDecl &Variable) const {
    bool IsAliased =
        Code.localsEscape() ||
        llvm::any_of(Own.Touches,
                     [&](const Access &Next) {
                       return Next.Holds && Next.Holds->Variable == &Variable;
                     }) ||
        llvm::any_of(Named, [](const VarDecl *Other) {
          return Other->getType()->isReferenceType() &&
                 !isa<ParmVarDecl>(Other);
        });
    std::optional<int64_t> Size = Code.sizeOf(Variable.getType()).asConstant();
    if (IsAliased || Variable.getType()->isVariablyModifiedType() ||
        Size > CopyLimit || Within.Is == Group::Kind::Hoisted ||
        !Variable.getType().isTriviallyCopyableType(Code.Code.Context) ||
        llvm::any_of(Within.Tasks, [&](const Task &Other) {
          return writes(Other.Touches, Variable);
        }))
      return false;
    std::vector<Access> Rest =
        Memory.expand(ArrayRef(Code.Accesses).drop_front(Extent.End));
    if (!writes(Own.Touches, Variable))
      return isShortLived(Variable) || writes(Rest, Variable);
    // Each iteration's variable is a root of its own.
    const Root *In = llvm::find_if(Own.Touches, [&](const Access &Next) {
                       return isOf(Next, Variable);
                     })->In;
    return isShortLived(Variable) &&
           llvm::none_of(Rest,
                         [&](const Access &Next) { return Next.In == In; });
  }

  std::optional<Reason> shareMemory(const VarDecl &Variable) {
    if (!Variable.getType()->isReferenceType() && takesCopy(Variable)) {
      Own.Copied.push_back(Variable.getNameAsString());
      forget(Variable);
      return std::nullopt;
    }
    Own.Shared.push_back(Variable.getNameAsString());
    if (isShortLived(Variable))
      return Reason{Why::UnsupportedCode,
                    "a use of '" + Variable.getNameAsString() +
                        "', which may end before the call does"};
    return std::nullopt;
  }

  Walker &Code;
  const Footprint &Memory;
  const Stmt &Top;
  Group &Within;
  Task &Own;
  Span Extent;
  llvm::SetVector<const VarDecl *> Named;
};
} // namespace

std::optional<Reason> share(Walker &Code, const Footprint &Memory,
                            const Stmt &Top, Group &Within, Task &Own) {
  std::optional<Reason> Obstacle = Sharer(Code, Memory, Top, Within, Own).run();
  return Obstacle ? std::optional(Code.Code.reasonAt(std::move(*Obstacle),
                                                     *Own.Body.front()))
                  : std::nullopt;
}

} // namespace apb::tasks

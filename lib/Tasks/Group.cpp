#include "Group.h"
#include "apb/Frontend/Statements.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace apb::tasks {

namespace {
class Writer {
public:
  Writer(const Walker &Code, Rewrite &Text)
      : Source(Code.Code), Function(Code.Function), Text(Text) {}

  void write(const Group &Own) {
    TextRange All =
        Text.rangeOf(*Own.Statements.front(), *Own.Statements.back());
    if (Own.Is == Group::Kind::Hoisted) {
      Text.before(All, hoist(Own));
    } else {
      for (const Update &Next : Own.Updates)
        write(Next, Own);
      for (const Task &Next : Own.Tasks)
        write(Next, Own);
      Text.after(All, {"#pragma omp taskwait"});
    }
    if (!Own.InBlock)
      Text.encloseBranch(All);
    else if (Own.Is == Group::Kind::Hoisted && !Source.mixesDeclarations())
      Text.enclose(All);
  }

private:
  static std::string pragmaOf(const Task &Own) {
    return "#pragma omp task" + clause("shared", Own.Shared) +
           clause("firstprivate", Own.Copied) + clause("private", Own.Private);
  }

  std::string temporary() { return Source.name("call" + Twine(++Temporaries)); }

  /// Replaces \p E by \p Name, and returns its text.
  std::string moveOut(const Syntax &E, const std::string &Name) {
    TextRange Range = Source.rangeOf(E).value_or(TextRange());
    std::string Moved = Text.take(Range);
    Text.replace(Range, Name);
    return Moved;
  }

  /// The variable \p Name in place of \p Call. In C++, an lvalue might choose
  /// another overload.
  std::string valueOf(const std::string &Name, const Syntax &Call,
                      const Group &Within) const {
    auto Binds = [&](const Stmt &S) {
      const auto *Other = dyn_cast<CallExpr>(&S);
      const auto *List = dyn_cast<DeclStmt>(&S);
      return &S != &Call &&
             ((Other && builtinOf(*Other) == Builtin::None) ||
              isa<CXXConstructExpr, InitListExpr>(S) ||
              (List &&
               llvm::any_of(
                   List->decls(),
                   [](const Decl *D) {
                     return cast<VarDecl>(D)->getType()->isReferenceType();
                   }))) &&
             contains(&S, Call);
    };
    bool IsBound = Source.Context.getLangOpts().CPlusPlus &&
                   llvm::any_of(Within.Statements, [&](const Stmt *S) {
                     return anyStatement(S, Binds);
                   });
    return IsBound ? "static_cast<" +
                         Source.declare(Function.getReturnType(), "", Function)
                             .value_or("") +
                         ">(" + Name + ")"
                   : Name;
  }

  Code hoist(const Group &Own) {
    Code Declarations, Lines;
    for (auto [Number, Given] : llvm::enumerate(Own.Tasks)) {
      Task Next = Given;
      std::string Name = temporary();
      Declarations.push_back(
          Source.declare(Function.getReturnType(), Name, Function)
              .value_or("") +
          ";");
      Next.Shared.insert(Next.Shared.begin(), Name);
      Code Tests = spell(Source, Next.Conditions).value_or(Code());
      std::string Tab = Tests.empty() ? "" : "\t";
      if (!Tests.empty() && Number > 0 &&
          Own.Tasks[Number - 1].Conditions == Next.Conditions)
        Lines.pop_back();
      else if (!Tests.empty())
        Lines.push_back("if (" + llvm::join(Tests, " && ") + ") {");
      Lines.push_back(Tab + pragmaOf(Next));
      const auto &Call = cast<Syntax>(*Next.Body.front());
      Lines.push_back(Tab + Name + " = " +
                      moveOut(Call, valueOf(Name, Call, Own)) + ";");
      if (!Tests.empty())
        Lines.emplace_back("}");
    }
    Lines.insert(Lines.begin(), Declarations.begin(), Declarations.end());
    Lines.push_back("#pragma omp taskwait");
    return Lines;
  }

  bool recurses(const Syntax *E) const {
    return anyStatement(
        E, [&](const Stmt &S) { return definitionCalledBy(S) == &Function; });
  }

  void write(const Update &Own, const Group &Within) {
    TextRange Range = Text.rangeOf(*Own.Statement, *Own.Statement);
    Text.before(Range, {Own.isAtomic()
                            ? "#pragma omp atomic"
                            : "#pragma omp critical(" +
                                  Source.name(Own.Variable->getName()) + ")"});
    if (!recurses(Own.Operand))
      return;
    // No task may start within an atomic update.
    std::string Name = temporary();
    std::string Type = Own.Operand->getType()
                           .getCanonicalType()
                           .getUnqualifiedType()
                           .getAsString(Source.Context.getPrintingPolicy());
    Text.before(
        Range, {Type + " " + Name + " = " + moveOut(*Own.Operand, Name) + ";"});
    if (!Source.mixesDeclarations() ||
        llvm::none_of(Within.Tasks, [&](const Task &Next) {
          return Next.Body.size() > 1 &&
                 llvm::is_contained(Next.Body, Own.Statement);
        }))
      Text.enclose(Range);
  }

  void write(const Task &Own, const Group &Within) {
    TextRange Range = Text.rangeOf(*Own.Body.front(), *Own.Body.back());
    const auto *Declaration = dyn_cast<DeclStmt>(Own.Body.front());
    Code Lines = {pragmaOf(Own)};
    if (Declaration && Within.Is == Group::Kind::InPlace) {
      TextRange Name = Source.nameToSplitAt(*Declaration).value_or(TextRange());
      Lines.insert(Lines.begin(), Source.textOf({Range.Begin, Name.End}) + ";");
      Text.replace({Range.Begin, Name.Begin}, "");
    } else if (Declaration || Own.Body.size() > 1) {
      Text.enclose(Range);
    }
    Text.before(Range, std::move(Lines));
  }

  const Unit &Source;
  const FunctionDecl &Function;
  Rewrite &Text;
  unsigned Temporaries = 0;
};
} // namespace

std::vector<const Access *> madeTogether(Walker &Code,
                                         ArrayRef<const CallExpr *> Calls) {
  std::vector<const Access *> Made;
  Cond All;
  for (const CallExpr *Site : Calls)
    if (auto Found = llvm::find_if(Code.Accesses,
                                   [&](const Access &Next) {
                                     return Next.isCall() && Next.Site == Site;
                                   });
        Found != Code.Accesses.end() &&
        Code.Proofs.mayHold({}, All & Found->When)) {
      Made.push_back(&*Found);
      All &= Found->When;
    }
  return Made;
}

void writeGroups(const Walker &Code, ArrayRef<Group> Groups, Rewrite &Text) {
  Writer Out(Code, Text);
  for (const Group &Next : Groups)
    Out.write(Next);
}

} // namespace apb::tasks

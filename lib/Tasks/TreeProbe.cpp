#include "TreeProbe.h"
#include "apb/Frontend/Statements.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace apb::tasks {

/// A balanced tree with such a path has 8,000 nodes.
static constexpr StringRef Levels = "13";

/// Whether \p E only reads, and only through \p Node.
static bool dependsOnlyOn(const Syntax *E, const VarDecl &Node) {
  return !anyStatement(E, [&](const Stmt &S) {
    const VarDecl *Named = variableNamedBy(S);
    return (Named && Named != &Node) || isa<CallExpr>(S) || assignedBy(S);
  });
}

static std::optional<TreeProbe>
probeOf(const Walker &Code, const Group &Siblings, const ParmVarDecl &Node) {
  const Unit &Source = Code.Code;
  const Stmt *Body = Code.Function.getBody();
  std::optional<std::string> Parameter =
      Source.declare(Node.getType(), Node.getName(), Code.Function);
  if (!Parameter || !Node.getType()->isPointerType() ||
      isModifiedIn(*Body, Node))
    return std::nullopt;
  std::vector<Condition> Conditions;
  std::vector<std::string> Links;
  for (const CallExpr *Call : {Siblings.Calls.front(), Siblings.Calls.back()}) {
    const Syntax *Link = Call->getArg(Node.getFunctionScopeIndex());
    std::optional<std::vector<Condition>> Own = conditionsFor(Body, *Call);
    std::optional<TextRange> Text = Source.rangeOf(*Link);
    if (!Own || !Text || !Link->IgnoreParenImpCasts()->isLValue() ||
        variableOf(Link) || !dependsOnlyOn(Link, Node))
      return std::nullopt;
    Links.push_back(Source.textOf(*Text));
    llvm::copy_if(*Own, std::back_inserter(Conditions),
                  [&](const Condition &Next) {
                    return !llvm::is_contained(Conditions, Next);
                  });
  }
  std::optional<std::vector<std::string>> Tests = spell(Source, Conditions);
  if (!Tests || Tests->empty() ||
      !llvm::all_of(Conditions, [&](const Condition &Next) {
        return dependsOnlyOn(Next.Test, Node);
      }))
    return std::nullopt;
  std::string Name = Source.name(Code.Function.getName() + "_is_deep"),
              Level = Source.name("level"), Own = Node.getNameAsString();
  return TreeProbe{{"static int " + Name + "(" + *Parameter + ") {",
                    "\tint " + Level + " = 0;",
                    ("\twhile (" + Level + " < " + Levels + " && " +
                     llvm::join(*Tests, " && ") + ")")
                        .str(),
                    "\t\tif (" + Level + "++ % 2)",
                    "\t\t\t" + Own + " = " + Links[0] + ";", "\t\telse",
                    "\t\t\t" + Own + " = " + Links[1] + ";",
                    ("\treturn " + Level + " == " + Levels + ";").str(), "}"},
                   Name + "(" + Own + ")"};
}

std::optional<TreeProbe> findTreeProbe(const Walker &Code,
                                       const Group &Siblings) {
  for (const ParmVarDecl *Next : Code.Function.parameters())
    if (std::optional<TreeProbe> Found = probeOf(Code, Siblings, *Next))
      return Found;
  return std::nullopt;
}

} // namespace apb::tasks

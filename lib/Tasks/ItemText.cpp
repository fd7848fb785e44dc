// Names the items of dependences in the words of the source.

#include "Graph.h"
#include "apb/Frontend/Statements.h"
#include "apb/Symbolic/Print.h"

using namespace clang;

namespace apb::tasks {

namespace {
class Speller {
public:
  Speller(Walker &Code, const Node &Own, ArrayRef<const VarDecl *> Hidden)
      : Code(Code), Own(Own), Hidden(Hidden),
        Start(Code.Moments[Own.Statement]) {}

  std::optional<std::string> spell(const Item &Wanted) {
    if (Wanted.In->Is == Root::Kind::Register)
      return Wanted.In->Variable->getStorageClass() == SC_Register
                 ? std::nullopt
                 : std::optional(Wanted.In->Variable->getNameAsString());
    if (std::optional<std::string> Text = asArgument(Wanted))
      return Text;
    return Wanted.In->Table ? std::nullopt
                            : asElement(*Wanted.In, Wanted.Offset);
  }

private:
  /// In a sequence, earlier tasks set these.
  bool isResult(const VarDecl &Variable) const {
    return !isLoopNest() && Start.Variables.contains(&Variable);
  }
  bool isLoopNest() const { return !Code.Counts.empty(); }

  bool isVisible(StringRef Name, const VarDecl *Meant) const {
    auto Innermost =
        llvm::find_if(llvm::reverse(Hidden), [&](const VarDecl *Next) {
          return Next->getName() == Name;
        });
    return Innermost == Hidden.rend() || *Innermost == Meant;
  }

  /// The element that a pointer among the arguments points to.
  std::optional<std::string> asArgument(const Item &Wanted) const {
    for (const Syntax *Given : Own.Call->arguments()) {
      Value Pointer = Code.Arguments.lookup(Given);
      const Syntax *E = Given->IgnoreParenImpCasts();
      QualType Element = Code.Code.Context.getBaseElementType(Wanted.In->Holds);
      if (Pointer.From != Wanted.In || Pointer.Number != Wanted.Offset ||
          !Given->getType()->isPointerType() || Element->isIncompleteType() ||
          !Code.Code.Context.hasSameUnqualifiedType(
              QualType(E->getType()->getPointeeOrArrayElementType(), 0),
              Element) ||
          anyStatement(E, [&](const Stmt &S) {
            const VarDecl *Named = variableNamedBy(S);
            const auto *Element = dyn_cast<ArraySubscriptExpr>(&S);
            return (Element && Element->getBase() != Element->getLHS()) ||
                   isa<CallExpr, AbstractConditionalOperator>(S) ||
                   assignedBy(S) || (Named && isResult(*Named));
          }))
        continue;
      auto TextOf = [&](const Syntax *Part) {
        std::optional<TextRange> Range = Code.Code.rangeOf(*Part);
        return Range ? Code.Code.textOf(*Range) : "\n";
      };
      const auto *Sum = dyn_cast<BinaryOperator>(E);
      const auto *Address = dyn_cast<UnaryOperator>(E);
      std::string Text = "(" + TextOf(Given) + ")[0]";
      if (E->getExprLoc().isFileID() && isa<DeclRefExpr, ArraySubscriptExpr>(E))
        Text = TextOf(E) + "[0]";
      else if (E->getExprLoc().isFileID() && Address &&
               Address->getOpcode() == UO_AddrOf)
        Text = TextOf(Address->getSubExpr());
      else if (E->getExprLoc().isFileID() && Sum &&
               Sum->getOpcode() == BO_Add && variableOf(Sum->getLHS()) &&
               Sum->getRHS()->getType()->isIntegerType())
        Text = TextOf(Sum->getLHS()) + "[" + TextOf(Sum->getRHS()) + "]";
      if (StringRef(Text).find_first_of("\r\n\\:") == StringRef::npos &&
          !StringRef(Text).contains("//"))
        return Text;
    }
    return std::nullopt;
  }

  /// \p E in the variables that the task starts with; invalid if that fails.
  Expr inVariables(Expr E) {
    auto Newest = [](const Expr &Of) {
      const Symbol *Found = nullptr;
      forEachSymbol(Of, [&](const Symbol &S) {
        Found = S.Varies && (!Found || S.Id > Found->Id) ? &S : Found;
      });
      return Found;
    };
    while (const Symbol *Next = Newest(E)) {
      Expr Better = Expr::invalid();
      for (const auto &[Variable, Now] : Start.Variables) {
        if (!Variable || Now.From || Newest(Now.Number) != Next ||
            isResult(*Variable) || !isVisible(Variable->getName(), Variable) ||
            (!Code.Inputs.contains(Variable) &&
             !llvm::is_contained(Hidden, Variable)))
          continue;
        auto [Times, Rest] =
            E.coefficientOf(*Next).divide(Now.Number.coefficientOf(*Next));
        if (Rest.isZero() && !Better.isValid())
          Better = E + Times * (symbolOf(*Variable) - Now.Number);
      }
      if (Better.mentions(*Next))
        return Expr::invalid();
      E = Better;
    }
    bool IsNamed = true;
    forEachSymbol(E, [&](const Symbol &S) {
      IsNamed &= S.Op != Symbol::Kind::Value || isCurrent(S);
    });
    return IsNamed ? E : Expr::invalid();
  }

  Expr symbolOf(const VarDecl &Variable) {
    auto [Entry, IsNew] = Current.try_emplace(&Variable);
    if (IsNew)
      Entry->second = &Code.Symbols.parameter(Variable.getNameAsString(),
                                              Code.typeOf(Variable.getType()));
    return *Entry->second;
  }

  /// Whether the name of \p S has its value here.
  bool isCurrent(const Symbol &S) const {
    if (llvm::is_contained(llvm::make_second_range(Current), &S))
      return true;
    return !S.Name.empty() && llvm::any_of(Code.Inputs, [&](const auto &Input) {
      return Input.second.Number.asSymbol() == &S &&
             isVisible(S.Name, Input.first) &&
             !Start.Variables.contains(Input.first);
    });
  }

  std::optional<std::string> asElement(const Root &In, Expr Offset) {
    StringRef Base = In.Address.asSymbol()->Name;
    if (auto Moved = Start.Variables.find(In.Variable);
        Moved != Start.Variables.end())
      Offset = Moved->second.From == &In && In.Is == Root::Kind::Pointer &&
                       isLoopNest()
                   ? Offset - Moved->second.Number
                   : Expr::invalid();
    Offset = inVariables(Offset);
    if (!Offset.isValid() || Base.empty() ||
        !isVisible(In.Variable->getName(), In.Variable))
      return std::nullopt;
    Solver Prover;
    Printer Out(Prover, {});
    std::string Text = Base.ltrim('&').str();
    Expr Rest = Offset;
    QualType Type = In.Holds;
    for (bool IsPointer =
             !Base.starts_with("&") && In.Is == Root::Kind::Pointer;
         IsPointer || Type->isArrayType(); IsPointer = false) {
      Type = IsPointer
                 ? Type
                 : Code.Code.Context.getAsArrayType(Type)->getElementType();
      auto [Index, Within] = Rest.isZero() ? std::pair(Rest, Rest)
                                           : split(Rest, Code.sizeOf(Type));
      Text += "[" + Out.print(Index) + "]";
      Rest = Within;
    }
    return Rest.isZero() && !Type->isIncompleteType()
               ? Text
               : ("((const char *)" + Base + ")[" + Out.print(Offset) + "]")
                     .str();
  }

  Walker &Code;
  const Node &Own;
  ArrayRef<const VarDecl *> Hidden;
  const Moment &Start;
  llvm::DenseMap<const VarDecl *, const Symbol *> Current;
};
} // namespace

std::optional<std::string> spellTask(Walker &Code, const Node &Own,
                                     ArrayRef<const VarDecl *> Hidden) {
  Speller Items(Code, Own, Hidden);
  std::vector<std::string> Read, Written;
  for (const Item &Next : Own.Items) {
    std::optional<std::string> Text = Items.spell(Next);
    if (!Text)
      return std::nullopt;
    (Next.Writes ? Written : Read).push_back(*Text);
  }
  return "#pragma omp task" + clause("depend", Read, "in: ") +
         clause("depend", Written, "inout: ") +
         clause("firstprivate", Own.Copied);
}

} // namespace apb::tasks

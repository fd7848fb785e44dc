#include "CallNames.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;
using namespace apb::snapshot;

namespace apb::reader {

/// Whether \p Name means the same in every function: a global or a member.
static bool isOuterName(const Outline &Function, StringRef Name) {
  return llvm::any_of(Function.Variables, [&](const Variable &Each) {
    const auto *Plain = dyn_cast_or_null<VarDecl>(Each.Declaration);
    return Each.Name == Name && (!Plain || Plain->isFileVarDecl());
  });
}

CallNames::CallNames(const Outline &Callee, const CallSite &Site)
    : Callee(Callee), Site(Site) {
  const auto &Function = cast<FunctionDecl>(*Callee.Owner);
  for (auto [Parameter, Given] :
       llvm::zip(Function.parameters(), Site.use().Call->arguments())) {
    std::string Name = Parameter->getNameAsString();
    if (Given->getType()->isIntegerType()) {
      const Variable *Inside = Callee.ByDeclaration.lookup(Parameter);
      if (!Name.empty() && (!Inside || Inside->Writes.empty()))
        Numbers.emplace_back(Name, Given);
      continue;
    }
    const Expr *Bare = Given->IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
    const auto *Address = dyn_cast<UnaryOperator>(Bare);
    bool IsAddress = Address && Address->getOpcode() == UO_AddrOf;
    std::string Outer = Speller(Function.getASTContext())
                            .item(IsAddress ? *Address->getSubExpr() : *Bare);
    bool IsPointer = Parameter->getType()->isPointerType();
    Passed.emplace_back(Outer, Name);
    Prefixes.emplace_back(Outer + (IsPointer && !IsAddress ? "->" : "."),
                          Name + (IsPointer ? "->" : "."));
    if (!IsAddress)
      Prefixes.emplace_back(Outer + "[", Name + "[");
  }
}

std::string CallNames::callersBase(StringRef Base) const {
  for (const auto &[Outer, Inner] : Passed)
    if (Base == Inner)
      return Outer;
  for (const auto &[Outer, Inner] : Prefixes)
    if (Base.starts_with(Inner))
      return Outer + Base.substr(Inner.size()).str();
  return isOuterName(Callee, variableOf(Base)) ? Base.str() : "";
}

std::vector<std::string> CallNames::calleesBases(StringRef Base) const {
  std::vector<std::string> Found;
  for (const auto &[Outer, Inner] : Passed)
    if (Base == Outer)
      Found.push_back(Inner);
  for (const auto &[Outer, Inner] : Prefixes)
    if (Base.starts_with(Outer))
      Found.push_back(Inner + Base.substr(Outer.size()).str());
  return Found;
}

std::string CallNames::translate(StringRef Value) const {
  std::string Result;
  while (!Value.empty()) {
    StringRef Word = Value.take_while([](char Character) {
      return isAsciiIdentifierContinue(Character) || Character == ':';
    });
    bool IsVariable = !Word.empty() && isAsciiIdentifierStart(Word.front()) &&
                      !StringRef(Result).ends_with(".") &&
                      !StringRef(Result).ends_with("->") &&
                      !Word.contains("::");
    const auto *Renamed =
        llvm::find_if(ArrayRef(Prefixes), [&](const auto &Pair) {
          return Value.starts_with(Pair.first);
        });
    if (IsVariable && Renamed != ArrayRef(Prefixes).end()) {
      Result += Renamed->second;
      Value = Value.drop_front(Renamed->first.size());
      continue;
    }
    if (IsVariable && !isOuterName(*Site.Caller, Word))
      Result += Site.Caller->Owner->getNameAsString() + "::";
    Word = Value.take_front(std::max<size_t>(Word.size(), 1));
    Result += Word;
    Value = Value.drop_front(Word.size());
  }
  return Result;
}

Map CallNames::translate(Map Outer, const std::string &Base,
                         Values &CallersValues) const {
  auto Translate = [&](Expression &Each) {
    if (Each.empty())
      return;
    Each.Value = translate(Each.value());
    if (Each.Value == Each.Text)
      Each.Value.clear();
  };
  Outer.Target.Base = Base;
  for (Section &Part : Outer.Target.Sections) {
    Translate(Part.Lower);
    Translate(Part.Length);
  }
  for (std::string &Extent : Outer.Target.Extents)
    Extent = translate(Extent);
  Translate(Outer.Condition);
  for (Argument &Each : Outer.Arguments)
    Each = {translate(Each.Parameter), translate(Each.Value)};
  for (const auto &[Parameter, Given] : Numbers)
    Outer.Arguments.push_back(
        {Parameter, translate(CallersValues.of(*Given, Site.When).Text)});
  return Outer;
}

} // namespace apb::reader

#include "apb/Emit/Dialect.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb {

using Direction = Section::Direction;
using Kind = Directive::Kind;
using Role = Scalar::Role;

static void addClause(Pragma &Line, const Twine &Open,
                      ArrayRef<std::string> Items, StringRef Separator = ", ") {
  if (!Items.empty())
    Line.push_back((Open + join(Items, Separator) + ")").str());
}

/// Adds the sections of struct members, or all others. \p Clauses has the text
/// that opens the clause for each direction.
static void addTransfers(Pragma &Line, const Directive &D, bool Members,
                         ArrayRef<StringRef> Clauses) {
  for (Direction Copy : {Direction::To, Direction::From, Direction::ToFrom,
                         Direction::Neither}) {
    std::vector<std::string> Items;
    for (const Directive::Transfer &T : D.Transfers)
      if (T.Copy == Copy && T.IsMember == Members)
        Items.push_back(T.Item);
    addClause(Line, Clauses[static_cast<size_t>(Copy)], Items);
  }
}

/// The clauses that the two dialects spell alike.
static void addLoopClauses(Pragma &Line, const Directive &D,
                           bool OfRegion = false) {
  if (D.Collapse > 1)
    Line.push_back("collapse(" + utostr(D.Collapse) + ")");
  auto Names = [&](Role Wanted, StringRef Argument = "") {
    std::vector<std::string> Found;
    for (const Directive::Sharing &S : D.Variables)
      if (S.Role == Wanted && S.Argument == Argument &&
          S.OutlivesLoop == OfRegion)
        Found.push_back(S.Name);
    return Found;
  };
  addClause(Line, "private(", Names(Role::Private));
  addClause(Line, "firstprivate(", Names(Role::FirstPrivate));
  addClause(Line, "lastprivate(", Names(Role::LastPrivate));
  for (const Directive::Sharing &S : D.Variables)
    if (S.Role == Role::Linear && !OfRegion)
      Line.push_back("linear(" + S.Name + ": " + S.Argument + ")");
  for (StringRef Operator : {"+", "*", "&", "|", "^", "&&", "||", "min", "max"})
    addClause(Line, "reduction(" + Operator + ": ",
              Names(Role::Reduction, Operator));
}

static StringRef openMPConstruct(Kind Is) {
  switch (Is) {
  case Kind::Threads:
    return "parallel for";
  case Kind::ThreadsAndLanes:
    return "parallel for simd";
  case Kind::Lanes:
    return "simd";
  case Kind::Device:
    return "target teams distribute parallel for";
  case Kind::Data:
    return "target data";
  case Kind::Team:
    return "parallel";
  }
  llvm_unreachable("all kinds are covered");
}

static std::vector<Pragma> spellOpenMP(const Directive &D) {
  StringRef Construct = openMPConstruct(D.Is);
  if (D.hasRegion() || D.InTeam)
    Construct.consume_front("parallel ");
  Pragma Line = {("#pragma omp " + Construct).str()};
  // Without `monotonic`, Clang vectorizes the loop as if it were `simd`.
  if (D.DynamicChunk != 0)
    Line.push_back("schedule(monotonic: dynamic, " + utostr(D.DynamicChunk) +
                   ")");
  addLoopClauses(Line, D);
  // GCC needs a struct to come before its members.
  for (bool Members : {false, true})
    addTransfers(Line, D, Members,
                 {"map(to: ", "map(from: ", "map(tofrom: ", "map(alloc: "});
  addClause(Line, "if(", D.IfClause, " && ");
  if (D.NoWait)
    Line.emplace_back("nowait");
  if (!D.hasRegion())
    return {Line};
  Pragma Region = {"#pragma omp parallel"};
  addLoopClauses(Region, D, /*OfRegion=*/true);
  return {Region, Line};
}

static std::vector<Pragma> spellOpenACC(const Directive &D) {
  Pragma Loop = {D.Is == Kind::Device ? "#pragma acc parallel loop independent"
                                      : "#pragma acc loop independent"};
  addLoopClauses(Loop, D);
  // GCC 12 takes a member's section only on the compute construct, and only if
  // its struct is not there too.
  Pragma Data = {"#pragma acc data"};
  for (bool Members : {false, true})
    addTransfers(Members ? Loop : Data, D, Members,
                 {"copyin(", "copyout(", "copy(", "create("});
  if (D.Is == Kind::Data)
    return {Data};
  if (Data.size() == 1)
    return {Loop};
  return {Data, Loop};
}

std::vector<Pragma> spellDirective(const Directive &D, Target For) {
  if (!D.Replacement.empty())
    return {};
  return For == Target::ACC ? spellOpenACC(D) : spellOpenMP(D);
}

std::string spellUpdate(StringRef Item, bool ToDevice, Target For) {
  StringRef Open = For == Target::ACC
                       ? (ToDevice ? "acc update device(" : "acc update self(")
                   : ToDevice ? "omp target update to("
                              : "omp target update from(";
  return ("#pragma " + Open + Item + ")").str();
}

std::optional<Reason> findMacroClash(const Directive &D, Target For,
                                     const StringMap<bool> &Macros) {
  std::string Text = join(D.addedCode(), " ");
  if (!Text.empty())
    Text += " if else";
  if (!D.Replacement.empty())
    Text += " const int for omp parallel simd schedule( monotonic dynamic "
            "firstprivate(";
  for (const Pragma &Line : spellDirective(D, For))
    Text += " " + join(Line, " ");
  if (!D.Updates.empty())
    Text +=
        " " + spellUpdate("", false, For) + " " + spellUpdate("", true, For);
  if (!D.Singles.empty())
    Text += " single";
  return findMacroClash(Text, Macros);
}

std::optional<Reason> findMacroClash(StringRef Text,
                                     const StringMap<bool> &Macros) {
  auto IsWordPart = [](char C) {
    return isAlnum(C) || C == '_' || C == '$' || !isASCII(C);
  };
  for (StringRef Rest = Text; !Rest.empty();) {
    Rest = Rest.drop_until(IsWordPart);
    StringRef Word = Rest.take_while(IsWordPart);
    Rest = Rest.drop_front(Word.size());
    auto Macro = Macros.find(Word);
    if (Macro != Macros.end() && Word != "__UINTPTR_TYPE__" &&
        Word != "__SIZE_TYPE__" && (!Macro->second || Rest.starts_with("(")))
      return Reason{Reason::Kind::MacroClash, Word.str()};
  }
  return std::nullopt;
}

} // namespace apb

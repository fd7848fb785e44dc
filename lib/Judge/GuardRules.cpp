#include "Rules.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::judge {

/// \p Condition with what is inside brackets blanked out, so that a search
/// finds only the outermost operators.
static std::string outline(StringRef Condition) {
  std::string Outline = Condition.str();
  int Depth = 0;
  for (char &Character : Outline) {
    bool Opens = Character == '(' || Character == '[';
    Depth -= Character == ')' || Character == ']';
    if (Depth > 0)
      Character = '_';
    Depth += Opens;
  }
  return Outline;
}

/// The operands of the `&&` operators of \p Guard, however they are grouped.
static std::vector<StringRef> conjunctsOf(StringRef Guard) {
  std::vector<StringRef> Conjuncts;
  std::vector<StringRef> Pending = {Guard};
  while (!Pending.empty()) {
    StringRef Condition = Pending.back().trim();
    Pending.pop_back();
    std::string Blanked = outline(Condition);
    StringRef Outline = Blanked;
    size_t And = Outline.find("&&");
    if (Outline.starts_with("(") && Outline.ltrim("(_") == ")") {
      Pending.push_back(Condition.drop_front().drop_back());
    } else if (And != StringRef::npos && !Outline.contains("||") &&
               !Outline.contains('?')) {
      Pending.push_back(Condition.drop_front(And + 2));
      Pending.push_back(Condition.take_front(And));
    } else if (!Condition.empty()) {
      Conjuncts.push_back(Condition);
    }
  }
  return Conjuncts;
}

std::vector<Difference> compareGuards(const ParallelLoop &Reference,
                                      const ParallelLoop &Candidate) {
  std::vector<StringRef> Tested = conjunctsOf(Candidate.Head.Guard.Text);
  std::vector<Difference> Found;
  for (StringRef Wanted : conjunctsOf(Reference.Head.Guard.Text))
    if (none_of(Tested,
                [&](StringRef Got) { return isSameExpression(Wanted, Got); }))
      Found.push_back({DifferenceKind::Guard, "",
                       "the reference is parallel only if '" + Wanted.str() +
                           "', which the candidate does not test"});
  return Found;
}

} // namespace apb::judge

#include "Formulas.h"
#include "Rules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace apb::judge {

bool implies(const snapshot::Expression &Tested, StringRef Wanted) {
  std::vector<StringRef> Tests = conjunctsOf(Tested.value());
  return all_of(conjunctsOf(Wanted), [&](StringRef Goal) {
    if (any_of(Tests, [&](StringRef Got) { return isSameText(Got, Goal); }))
      return true;
    // One test at a time is far quicker, and mostly enough.
    Formulas Math;
    Cond All;
    for (StringRef Got : Tests) {
      if (Math.proves(Math.test(Got), Math.test(Goal)))
        return true;
      All &= Math.test(Got);
    }
    return Math.proves(All, Math.test(Goal));
  });
}

/// Whether \p Test is a lower limit on a product or sum, as `n * m > 1000` is.
static bool isLowerLimit(StringRef Test) {
  static const std::string Number = "[0-9][0-9.e+]*[uUlL]*";
  static const std::string Size = "([^-<>|=!]|->|- *[0-9])+";
  static const Regex Form("^(" + Number + " *<=?" + Size + "|" + Size +
                          ">=? *" + Number + ")$");
  return Form.match(Test.trim('`'));
}

/// Whether a conjunct of the guard of \p Subject only asks for enough work: its
/// variables count the iterations, and none of them does anything else.
static bool isThreshold(const snapshot::Loop &Subject, StringRef Text,
                        StringRef Value) {
  if (!Subject.Variables || !isLowerLimit(Value))
    return false;
  bool HasLimit = false;
  for (StringRef Rest = Text; !Rest.empty();) {
    StringRef Word = Rest.take_while(
        [](char Character) { return isAlnum(Character) || Character == '_'; });
    Rest = Rest.drop_front(std::max<size_t>(Word.size(), 1));
    if (is_contained(Subject.Variables->Limits, Word))
      HasLimit = true;
    else if (is_contained(Subject.Variables->ReadOnly, Word))
      return false;
  }
  return HasLimit;
}

std::string protectiveGuard(const Node &Loop) {
  // Under a lower limit, a small input passes by not running in parallel.
  for (const Node *Around = &Loop; Around; Around = Around->Parent)
    if (any_of(conjunctsOf(Around->Self.Guard.value()), [](StringRef Test) {
          return !isLowerLimit(Test) && !implies({}, Test);
        }))
      return Around->Self.Guard.Text;
  return "";
}

void compareGuards(Comparison &Pair) {
  const snapshot::Expression &Wanted = Pair.Reference.clauses().Guard;
  const snapshot::Expression &Got = Pair.Candidate.clauses().Guard;
  bool IsUnknown = Wanted.Text == snapshot::UnknownGuard ||
                   Got.Text == snapshot::UnknownGuard;
  bool HasTest = !Got.empty() || any_of(Pair.Candidate.clauses().Maps,
                                        [](const snapshot::Map &Each) {
                                          return !Each.Condition.empty();
                                        });
  if (Wanted == Got || (IsUnknown && HasTest))
    return;
  std::vector<StringRef> Values = conjunctsOf(Wanted.value());
  std::vector<StringRef> Texts = conjunctsOf(Wanted.Text);
  size_t Before = Pair.Found.size();
  for (auto [Position, Value] : enumerate(Values)) {
    StringRef Text = Texts.size() == Values.size() ? Texts[Position] : Value;
    if (implies(Got, Value) ||
        (!Pair.hasAllFacts() && implies({Got.Text}, Text)))
      continue;
    bool IsForSpeed = isThreshold(Pair.Reference.clauses(), Text, Value);
    Pair.add(DifferenceKind::Guard, "",
             "the reference is parallel only if " + inQuotes(Text) +
                 (IsForSpeed ? ", which only asks for enough work"
                             : ", which the candidate does not test"),
             IsForSpeed ? Effect::Harmless : Effect::CanChangeResult);
  }
  if (Pair.Found.size() == Before && Wanted.empty())
    Pair.add(DifferenceKind::Guard, "",
             "the candidate is parallel only if " + inQuotes(Got.Text),
             Effect::Harmless);
}

} // namespace apb::judge

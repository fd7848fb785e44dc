#include "Formulas.h"
#include "Rules.h"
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

/// Whether \p Test only asks for enough work, as `n * m > 1000` does. A small
/// input then passes just because the loop does not run in parallel.
static bool isThreshold(StringRef Test) {
  static const std::string Number = "[0-9][0-9.e+]*[uUlL]*";
  static const std::string Size = "([^-<>|=!]|->|- *[0-9])+";
  static const Regex Form("^(" + Number + " *<=?" + Size + "|" + Size +
                          ">=? *" + Number + ")$");
  return Form.match(Test.trim('`'));
}

std::string protectiveGuard(const Node &Loop) {
  for (const Node *Around = &Loop; Around; Around = Around->Parent)
    if (any_of(conjunctsOf(Around->Self.Guard.value()), [](StringRef Test) {
          return !isThreshold(Test) && !implies({}, Test);
        }))
      return Around->Self.Guard.Text;
  return "";
}

void compareGuards(Comparison &Pair) {
  const snapshot::Expression &Wanted = Pair.Reference.clauses().Guard;
  const snapshot::Expression &Got = Pair.Candidate.clauses().Guard;
  if (Wanted == Got)
    return;
  std::vector<StringRef> Values = conjunctsOf(Wanted.value());
  std::vector<StringRef> Texts = conjunctsOf(Wanted.Text);
  // A side without values can only be compared as written.
  bool AsWritten =
      !Pair.Reference.hasImplicitFacts() || !Pair.Candidate.hasImplicitFacts();
  size_t Before = Pair.Found.size();
  for (auto [Position, Value] : enumerate(Values)) {
    StringRef Text = Texts.size() == Values.size() ? Texts[Position] : Value;
    if (!implies(Got, Value) && !(AsWritten && implies({Got.Text}, Text)))
      Pair.add(DifferenceKind::Guard, "",
               "the reference is parallel only if " + inQuotes(Text) +
                   ", which the candidate does not test");
  }
  if (Pair.Found.size() == Before && Wanted.empty())
    Pair.add(DifferenceKind::Guard, "",
             "the candidate is parallel only if " + inQuotes(Got.Text),
             Effect::Harmless);
}

} // namespace apb::judge

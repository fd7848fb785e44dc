#include "Formulas.h"
#include "Rules.h"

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

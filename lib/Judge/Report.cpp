#include "apb/Judge/Report.h"
#include "apb/Judge/JudgementJSON.h"
#include "apb/Support/JSON.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using JSON = nlohmann::ordered_json;

namespace apb::judge {

static size_t total(ArrayRef<Judgement> Loops, StringRef Outcome) {
  return count_if(Loops, [&](const Judgement &Loop) {
    return nameOf(Loop.Outcome) == Outcome;
  });
}

std::string textReport(ArrayRef<Judgement> Loops, bool WithHarmless) {
  std::vector<const Judgement *> Ranked;
  for (const Judgement &Loop : Loops)
    if (isFinding(Loop.Outcome) || (WithHarmless && !Loop.Differences.empty()))
      Ranked.push_back(&Loop);
  stable_sort(Ranked, [](const Judgement *Left, const Judgement *Right) {
    return rankOf(*Left) < rankOf(*Right);
  });

  std::string Text;
  raw_string_ostream Out(Text);
  for (const Judgement &Loop : make_pointee_range(Ranked)) {
    Position At = Loop.Candidate.value_or(Loop.Reference.value_or(Position()));
    Out << At.File << ':' << At.Line << ':' << At.Column << ": "
        << nameOf(Loop.Outcome) << ": " << nameOf(Loop) << ' '
        << meaningOf(Loop) << '\n';
    for (const Difference &Each : Loop.Differences)
      if (Each.Harm != Effect::Harmless)
        Out << "  " << Each.Reason << '\n';
      else if (WithHarmless)
        Out << "  harmless: " << Each.Reason << '\n';
  }
  ListSeparator Comma;
  for (StringRef Outcome : VerdictNames)
    Out << Comma << Outcome << ' ' << total(Loops, Outcome);
  Out << '\n';
  return Text;
}

std::string jsonReport(ArrayRef<Judgement> Loops) {
  JSON Root = {{"totals", JSON::object()}, {"loops", JSON::array()}};
  for (StringRef Outcome : VerdictNames)
    Root["totals"][Outcome.str()] = total(Loops, Outcome);
  for (const Judgement &Loop : Loops)
    Root["loops"].push_back(writeJudgement(Loop));
  return printJSON(Root);
}

} // namespace apb::judge

#include "apb/Report/Verdicts.h"
#include "Document.h"

using namespace llvm;
using JSON = nlohmann::ordered_json;

namespace apb::report {

constexpr DocumentKind VerdictsKind = {"verdicts", 1};

static void readVerdict(const Field &Entry, Verdicts &Into) {
  RecordedVerdict Read = {.What =
                              Entry["verdict"].oneOf<Decision>(DecisionNames),
                          .Note = Entry["note"].optionalText(),
                          .Runs = Entry["runs"].texts(),
                          .Tool = Entry["tool"].optionalText(),
                          .Program = Entry["program"].optionalText(),
                          .Target = Entry["target"].optionalText(),
                          .Summary = Entry["summary"].optionalText()};
  if (!Into.try_emplace(Entry["id"].text(), std::move(Read)).second)
    Entry["id"].fail("this warning already has a verdict");
}

Expected<Verdicts> loadVerdicts(StringRef Path) {
  Verdicts Recorded;
  if (Error Failure = readDocument(Path, VerdictsKind, [&](const Field &Root) {
        if (!Root["verdicts"].exists())
          Root["verdicts"].fail("missing; expected a list");
        Root["verdicts"].forEach(
            [&](const Field &Entry) { readVerdict(Entry, Recorded); });
      }))
    return Failure;
  return Recorded;
}

std::string toJSON(const Verdicts &Recorded) {
  JSON Root = startDocument(VerdictsKind);
  Root["verdicts"] = JSON::array();
  for (const auto &[ID, Each] : Recorded) {
    JSON Entry = {{"id", ID}, {"verdict", nameOf(Each.What).str()}};
    setUnlessEmpty(Entry, "note", Each.Note);
    setUnlessEmpty(Entry, "runs", Each.Runs);
    setUnlessEmpty(Entry, "tool", Each.Tool);
    setUnlessEmpty(Entry, "program", Each.Program);
    setUnlessEmpty(Entry, "target", Each.Target);
    setUnlessEmpty(Entry, "summary", Each.Summary);
    Root["verdicts"].push_back(std::move(Entry));
  }
  makeUTF8(Root);
  return printJSON(Root);
}

} // namespace apb::report

#include "Observed.h"
#include "apb/Support/Error.h"
#include "apb/Support/Field.h"
#include "llvm/Support/FileSystem.h"
#include <map>

using namespace llvm;

namespace apb {

Error addObservations(StringRef Path, MutableArrayRef<Annotation> Files) {
  return readJSON(Path, [&](const Field &Report) -> Error {
    if (!Report["verdict"].exists() || !Report["loops"].exists())
      return fileError(Path,
                       "not a report of 'apb check --loops --format=json'");
    if (Report["verdict"].text() != "passed")
      return fileError(Path, "its run did not finish, so it shows nothing");
    std::multimap<std::pair<unsigned, unsigned>, LoopVerdict *> Unproved;
    for (Annotation &File : Files)
      for (LoopVerdict &Loop : File.Loops)
        if (any_of(Loop.Plan.Reasons, [](const Reason &Why) {
              using enum Reason::Kind;
              return !is_contained({Skipped, NotSelected, TooSmall, CostlySetup,
                                    OuterChosen, OuterRewrites, InnerChosen,
                                    NotVectorizable},
                                   Why.Why);
            }))
          Unproved.emplace(std::pair(Loop.Where.Line, Loop.Where.Column),
                           &Loop);
    Report["loops"].forEach([&](const Field &Seen) {
      if (!is_contained({"independent", "needs-clauses"},
                        StringRef(Seen["verdict"].text())))
        return;
      for (auto &[Where, Loop] : make_range(Unproved.equal_range(
               {Seen["line"].count(), Seen["column"].count()})))
        if (sys::fs::equivalent(Seen["file"].text(), Loop->Where.File))
          Loop->Plan.Reasons.front().Notes.push_back(
              {Loop->Where, "parallel in practice: the observed run showed " +
                                Seen["message"].text()});
    });
    return Report.failure().empty() ? Error::success()
                                    : fileError(Path, Report.failure());
  });
}

} // namespace apb

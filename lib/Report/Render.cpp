#include "apb/Report/Render.h"
#include "apb/Report/Store.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::report {

std::string render(const Results &Found, const Verdicts &Recorded,
                   const RenderOptions &Options) {
  return toJSON(Found);
}

Conclusion conclude(const Results &Found, const Verdicts &Recorded) {
  for (const Job &Each : Found.Jobs)
    if (any_of(Each.Loops,
               [](const auto &Loop) { return isFinding(Loop.Outcome); }) ||
        any_of(Each.Steps,
               [](const Step &Done) { return Done.Outcome > Status::Skipped; }))
      return Conclusion::OpenWarning;
  return Found.Jobs.size() < Found.PlannedJobs ? Conclusion::Incomplete
                                               : Conclusion::NothingFound;
}

} // namespace apb::report

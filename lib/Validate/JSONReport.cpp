// The matrix for programs. A test's own verdict is the worst in its row.

#include "apb/Support/JSON.h"
#include "apb/Validate/Reports.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using nlohmann::ordered_json;

namespace apb::validate {

static ordered_json describe(const Result &Found) {
  ordered_json Object = {{"verdict", nameOf(Found.Outcome).str()},
                         {"certainty", Found.certainty()},
                         {"crossChecks", Found.CrossChecks},
                         {"failedCrossChecks", Found.FailedCrossChecks}};
  setUnlessEmpty(Object, "reason", Found.Reason);
  if (Found.Proof)
    Object["reproducer"] = {{"file", Found.Proof->FileName},
                            {"command", Found.Proof->Command},
                            {"confirmed", Found.Proof->IsConfirmed},
                            {"source", Found.Proof->Source}};
  return Object;
}

std::string jsonReport(const Matrix &All) {
  ordered_json Columns = ordered_json::array();
  for (const Column &Each : All.Columns) {
    ordered_json Totals;
    for (Verdict Kind : AllVerdicts)
      Totals[nameOf(Kind).str()] = Each.count(Kind);
    Columns.push_back({{"compiler", Each.Compiler},
                       {"threads", Each.Threads},
                       {"totals", Totals}});
  }
  ordered_json Tests = ordered_json::array();
  for (auto [Row, Which] : enumerate(All.Tests)) {
    ordered_json Results = ordered_json::array();
    Verdict Worst = Verdict::Verified;
    double Certainty = 1;
    for (const Column &Each : All.Columns) {
      const Result &Found = Each.Results[Row];
      Results.push_back(describe(Found));
      Worst = std::max(Worst, Found.Outcome);
      Certainty = std::min(Certainty, Found.certainty());
    }
    Tests.push_back({{"name", Which.Name},
                     {"verdict", nameOf(Worst).str()},
                     {"certainty", Certainty},
                     {"standard", Which.standard()},
                     {"section", Which.Section},
                     {"claim", Which.Claim},
                     {"crossCheck", Which.Change},
                     {"features", Which.Features},
                     {"results", Results}});
  }
  return printJSON({{"columns", Columns}, {"tests", Tests}});
}

} // namespace apb::validate

// The report for CI servers: a suite for each tool, and a case for each
// program. A case fails if it has an open warning, as the exit status does.

#include "Runs.h"
#include "Wording.h"
#include "apb/Report/Escape.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::report {

namespace {
struct Suite {
  std::string Cases;
  unsigned Tests = 0, Failures = 0, Errors = 0;

  std::string counts() const {
    return formatv(R"(tests="{0}" failures="{1}" errors="{2}")", Tests,
                   Failures, Errors);
  }
};
} // namespace

/// One line, for an attribute or an element.
static std::string detailsOf(const Warning &Found) {
  std::string Text =
      xml(formatv("{0} [{1}] {2}{3}", Found.ID, nameOf(Found.Rank),
                  Found.Loop ? placeOf(*Found.Loop) + ": " : "",
                  summaryOf(Found))
              .str()) +
      '\n';
  for (const std::string &Note : notesOf(Found))
    Text += "  " + xml(Note) + '\n';
  for (const Step *Wrong : Found.Evidence) {
    Text += "  " + xml(meaningOf(*Wrong)) + '\n';
    for (StringRef Line : split(StringRef(Wrong->Detail).rtrim(), '\n'))
      Text += "    " + xml(Line) + '\n';
  }
  return Text;
}

static void addCase(Suite &To, const Job &Done,
                    ArrayRef<const Warning *> Open) {
  ++To.Tests;
  To.Cases += formatv(R"(    <testcase classname="{0}" name="{1}")",
                      xml(Done.Tool), xml(Done.Program));
  if (Done.Seconds)
    To.Cases += formatv(R"( time="{0:F6}")", *Done.Seconds);
  auto Obstacle = find_if(Done.Steps, isObstructed);
  if (!Open.empty()) {
    ++To.Failures;
    To.Cases +=
        formatv(">\n      <failure type=\"{0}\" message=\"{1}\">",
                nameOf(Open.front()->Rank), xml(summaryOf(*Open.front())));
    for (const Warning *Each : Open)
      To.Cases += detailsOf(*Each);
    To.Cases += "</failure>\n    </testcase>\n";
  } else if (Obstacle != Done.Steps.end()) {
    ++To.Errors;
    To.Cases += formatv(">\n      <error message=\"{0}\"/>\n    </testcase>\n",
                        xml(Obstacle->Detail));
  } else {
    To.Cases += "/>\n";
  }
}

std::string junitReport(const Assessment &All) {
  DenseMap<const Job *, std::vector<const Warning *>> Open;
  for (const Warning &Each : All.Warnings)
    if (Each.isOpen())
      Open[Each.From].push_back(&Each);
  MapVector<StringRef, Suite> Suites;
  for (const Job &Done : All.Found.Jobs)
    addCase(Suites[Done.Tool], Done, Open[&Done]);
  if (All.Found.Jobs.size() < All.Found.PlannedJobs)
    Suites["missing jobs"] = {
        formatv("    <testcase classname=\"evaluation\" name=\"complete\">\n"
                "      <error message=\"{0}\"/>\n    </testcase>\n",
                xml(gapOf(All.Found))),
        1, 0, 1};

  Suite Total;
  for (const auto &[Name, Each] : Suites) {
    Total.Cases +=
        formatv("  <testsuite name=\"{0}\" {1}>\n{2}  </testsuite>\n",
                xml(Name), Each.counts(), Each.Cases);
    Total.Tests += Each.Tests;
    Total.Failures += Each.Failures;
    Total.Errors += Each.Errors;
  }
  return formatv("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                 "<testsuites name=\"{0}\" {1}>\n{2}</testsuites>\n",
                 xml(All.Found.Collection), Total.counts(), Total.Cases);
}

} // namespace apb::report

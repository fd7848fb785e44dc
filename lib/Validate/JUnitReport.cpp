// The matrix for CI servers: a suite for each column, and a case for each test.
// A pass that is not verified means nothing, so it is reported as skipped.

#include "apb/Report/Escape.h"
#include "apb/Validate/Reports.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::validate {

/// One line, for an attribute or an element.
using report::xml;

static std::string countsOf(ArrayRef<Column> Columns) {
  size_t Tests = 0, Failures = 0, Verified = 0;
  for (const Column &Each : Columns) {
    Tests += Each.Results.size();
    Failures += Each.count(Verdict::Failed);
    Verified += Each.count(Verdict::Verified);
  }
  return formatv(R"(tests="{0}" failures="{1}" errors="0" skipped="{2}")",
                 Tests, Failures, Tests - Failures - Verified);
}

static std::string caseOf(const Column &Within, const Test &Which,
                          const Result &Found) {
  std::string Text = formatv(R"(    <testcase classname="{0}" name="{1}")",
                             xml(Within.title()), xml(Which.Name));
  if (Found.Outcome == Verdict::Verified)
    return Text + "/>\n";
  if (Found.Proof) {
    Text += formatv(">\n      <failure message=\"{0}\">", xml(Found.Reason));
    for (StringRef Line : split(Found.Proof->Source, '\n'))
      Text += xml(Line) + '\n';
    Text += "</failure>\n";
  } else {
    Text += formatv(">\n      <skipped message=\"{0}: {1}\"/>\n",
                    nameOf(Found.Outcome), xml(Found.Reason));
  }
  return Text + "    </testcase>\n";
}

std::string junitReport(const Matrix &All) {
  std::string Text = formatv("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                             "<testsuites name=\"apb validate\" {0}>\n",
                             countsOf(All.Columns));
  for (const Column &Each : All.Columns) {
    Text += formatv("  <testsuite name=\"{0}\" {1}>\n", xml(Each.title()),
                    countsOf(Each));
    for (auto [Which, Found] : zip(All.Tests, Each.Results))
      Text += caseOf(Each, Which, Found);
    Text += "  </testsuite>\n";
  }
  return Text + "</testsuites>\n";
}

} // namespace apb::validate

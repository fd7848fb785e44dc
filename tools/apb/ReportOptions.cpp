#include "ReportOptions.h"
#include "apb/Support/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace apb {

using report::CSVTable;
using report::ReportFormat;

static cl::opt<ReportFormat> ChosenFormat(
    "format", cl::desc("The report's format"),
    cl::values(
        clEnumValN(ReportFormat::Text, "text", "For a terminal"),
        clEnumValN(ReportFormat::JSON, "json", "For programs, and for merging"),
        clEnumValN(ReportFormat::CSV, "csv", "For spreadsheets"),
        clEnumValN(ReportFormat::Markdown, "markdown", "For a CI summary"),
        clEnumValN(ReportFormat::HTML, "html", "One self-contained page"),
        clEnumValN(ReportFormat::JUnit, "junit", "JUnit XML, for CI servers")),
    cl::sub(EvalCommand), cl::sub(ReportCommand), cl::cat(Category));
static cl::opt<CSVTable> ChosenTable(
    "csv-table", cl::desc("What the rows of a CSV report are"),
    cl::values(clEnumValN(CSVTable::Metrics, "metrics",
                          "Tools and their suites (the default)"),
               clEnumValN(CSVTable::Warnings, "warnings", "Warnings, ranked"),
               clEnumValN(CSVTable::Loops, "loops", "Each loop, for each tool"),
               clEnumValN(CSVTable::Programs, "programs",
                          "Each program's outcome and times, for each tool")),
    cl::sub(EvalCommand), cl::sub(ReportCommand), cl::cat(Category));
static cl::opt<bool> AllWarnings(
    "all-warnings", cl::desc("List every warning in text and Markdown"),
    cl::sub(EvalCommand), cl::sub(ReportCommand), cl::cat(Category));
static cl::opt<std::string> VerdictsPath(
    "verdicts", cl::desc("The recorded verdicts (default: apb-verdicts.json)"),
    cl::value_desc("file"), cl::init("apb-verdicts.json"), cl::sub(EvalCommand),
    cl::sub(ReportCommand), cl::sub(VerdictCommand), cl::cat(Category));

std::string verdictsPath() { return VerdictsPath; }

Expected<report::Verdicts> loadRecordedVerdicts() {
  if (!VerdictsPath.getNumOccurrences() && !sys::fs::exists(VerdictsPath))
    return report::Verdicts();
  return report::loadVerdicts(VerdictsPath);
}

Expected<ExitStatus> writeReport(const report::Results &Found,
                                 const report::Verdicts &Recorded,
                                 ArrayRef<std::string> ResultsPaths) {
  report::RenderOptions Options = {.Format = ChosenFormat,
                                   .Table = ChosenTable,
                                   .AllWarnings = AllWarnings,
                                   .VerdictArguments = ResultsPaths};
  if (VerdictsPath.getNumOccurrences())
    Options.VerdictArguments.push_back("--verdicts=" + VerdictsPath);
  if (Error Failure =
          writeFile(OutputPath, report::render(Found, Recorded, Options)))
    return Failure;
  return static_cast<ExitStatus>(report::conclude(Found, Recorded));
}

} // namespace apb

// The matrix for a terminal, then what is not verified and why.

#include "apb/Report/Escape.h"
#include "apb/Validate/Reports.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace apb::validate {

using report::printable;

constexpr unsigned CellWidth = 13;

std::string cellOf(const Result &Found) {
  if (Found.Outcome != Verdict::Verified)
    return nameOf(Found.Outcome).str();
  // Only a cross-check that failed each time makes it certain.
  unsigned Most = Found.FailedCrossChecks == Found.CrossChecks ? 100 : 99;
  return utostr(std::min(static_cast<unsigned>(100 * Found.certainty()), Most));
}

static unsigned nameWidth(const std::vector<Test> &Tests) {
  size_t Width = 0;
  for (const Test &Each : Tests)
    Width = std::max(Width, Each.Name.size());
  return Width;
}

std::string testList(const std::vector<Test> &Tests) {
  std::string Text;
  raw_string_ostream Out(Text);
  unsigned Width = nameWidth(Tests) + 2;
  for (const Test &Each : Tests)
    Out << left_justify(printable(Each.Name), Width)
        << left_justify(Each.standard(), CellWidth) << printable(Each.Claim)
        << '\n';
  return Text;
}

static void printFailure(const Test &Which, const Reproducer &Proof,
                         StringRef Folder, raw_ostream &Out) {
  Out << "  " << Which.standard();
  if (!Which.Section.empty())
    Out << ", section " << printable(Which.Section);
  std::string Path = (Folder + "/" + Proof.FileName).str();
  Out << ": " << printable(Which.Claim) << "\n  (cd "
      << printable(report::shellWord(sys::path::parent_path(Path))) << " && "
      << printable(Proof.Command) << ")\n";
  if (!Proof.IsConfirmed)
    Out << "  That did not fail when it was tried; it may take more runs.\n";
}

std::string textReport(const Matrix &All, StringRef ReproducerFolder) {
  std::string Text;
  raw_string_ostream Out(Text);
  unsigned Width = nameWidth(All.Tests);
  Out.indent(Width);
  for (size_t Number = 1; Number <= All.Columns.size(); ++Number)
    Out << right_justify(formatv("[{0}]", Number).str(), CellWidth);
  Out << '\n';
  for (auto [Row, Which] : enumerate(All.Tests)) {
    Out << left_justify(printable(Which.Name), Width);
    for (const Column &Each : All.Columns)
      Out << right_justify(cellOf(Each.Results[Row]), CellWidth);
    Out << '\n';
  }
  Out << "A number is a verified test's certainty, in percent.\n";

  for (Verdict Kind :
       {Verdict::Unsupported, Verdict::Unverified, Verdict::Failed}) {
    StringRef Gap = "\n";
    for (auto [Index, Each] : enumerate(All.Columns))
      for (auto [Which, Found] : zip(All.Tests, Each.Results)) {
        if (Found.Outcome != Kind)
          continue;
        Out << formatv("{0}[{1}] {2}: {3}: {4}\n", std::exchange(Gap, ""),
                       Index + 1, printable(Which.Name), nameOf(Kind),
                       printable(Found.Reason));
        if (Found.Proof)
          printFailure(Which, *Found.Proof, ReproducerFolder, Out);
      }
  }

  Out << '\n';
  for (auto [Index, Each] : enumerate(All.Columns)) {
    Out << formatv("[{0}] {1}: ", Index + 1, printable(Each.title()));
    ListSeparator Comma;
    for (Verdict Kind : AllVerdicts)
      Out << Comma << Each.count(Kind) << ' ' << nameOf(Kind);
    Out << '\n';
  }
  return Text;
}

} // namespace apb::validate

// The report for a terminal. What matters most comes last, where it stays on
// the screen.

#include "Tables.h"
#include "Wording.h"
#include "apb/Report/Escape.h"
#include "apb/Report/SourceLines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace apb::report {

static size_t widthOf(StringRef Cell) {
  std::string Shown = printable(Cell);
  int Width = sys::unicode::columnWidthUTF8(Shown);
  return Width < 0 ? Shown.size() : Width;
}

static void printLine(raw_ostream &Out, unsigned Indent, StringRef Text) {
  if (!Text.empty())
    Out.indent(Indent) << printable(Text) << '\n';
}

static void print(raw_ostream &Out, const Table &Shown) {
  std::vector<Row> Rows = {Shown.Header};
  append_range(Rows, Shown.Rows);
  std::vector<size_t> Widths(Shown.Header.size());
  for (const Row &Cells : Rows)
    for (auto [Width, Cell] : zip_equal(Widths, Cells))
      Width = std::max(Width, widthOf(Cell));
  Out << '\n' << Shown.Title << '\n';
  for (const Row &Cells : Rows) {
    for (auto [Column, Cell] : enumerate(Cells)) {
      std::string Padding(Widths[Column] - widthOf(Cell), ' ');
      Out << "  "
          << (Column < Shown.NameColumns ? printable(Cell) + Padding
                                         : Padding + printable(Cell));
    }
    Out << '\n';
  }
  for (const std::string &Note : Shown.Notes)
    printLine(Out, 2, Note);
}

static void printDetail(raw_ostream &Out, const Step &Wrong, bool InFull) {
  constexpr size_t MaxLines = 3;
  SourceLines Detail(Wrong.Detail);
  for (auto [Index, Line] : enumerate(Detail.all())) {
    if (!InFull && Index == MaxLines) {
      Out << "    | ...\n";
      return;
    }
    printLine(Out, 4, ("| " + Line).str());
  }
}

static void print(raw_ostream &Out, const Warning &Shown, bool InFull) {
  Out << '\n'
      << Shown.ID << ' ' << labelOf(Shown.Rank) << ": "
      << printable(Shown.From->Tool) << " on " << printable(Shown.From->Program)
      << '\n';
  printLine(Out, 2,
            (Shown.Loop ? placeOf(*Shown.Loop) + ": " : "") + summaryOf(Shown));
  for (const std::string &Note : notesOf(Shown))
    printLine(Out, 2, Note);
  for (const Step *Wrong : Shown.Evidence) {
    if (Shown.Loop)
      printLine(Out, 2, meaningOf(*Wrong));
    printDetail(Out, *Wrong, InFull);
  }
  printLine(Out, 2, verdictOf(Shown));
}

static void printCleared(raw_ostream &Out, const Results &Found, bool InFull) {
  constexpr size_t MaxLoops = 5;
  std::vector<std::string> Cleared = clearedLoopsOf(Found);
  if (Cleared.empty())
    return;
  Out << "\nCleared by running, and counted as TN: "
      << counted(Cleared.size(), "guarded loop") << '\n';
  if (!InFull && Cleared.size() > MaxLoops) {
    Cleared.resize(MaxLoops);
    Cleared.emplace_back("...");
  }
  for (const std::string &Loop : Cleared)
    printLine(Out, 2, Loop);
}

std::string textReport(const Assessment &All, const RenderOptions &Options) {
  std::string Text;
  raw_string_ostream Out(Text);
  printLine(Out, 0, All.Found.Collection + ": " + settingOf(All));
  for (const Table &Each : allTables(All.Found, All.Sums))
    print(Out, Each);
  printCleared(Out, All.Found, Options.AllWarnings);

  std::vector<const Warning *> Listed = shortList(All, Options);
  for (const Warning *Each : Listed)
    print(Out, *Each, Options.AllWarnings);
  Out << '\n';
  for (const std::string &Line :
       {outlookOf(All), missesOf(All), omissionsOf(All, Listed.size())})
    printLine(Out, 0, Line);
  if (!Listed.empty())
    printLine(
        Out, 0,
        "To record a verdict: apb verdict ID bug|harmless|reference-wrong " +
            verdictArguments(Options));
  printLine(Out, 0, gapOf(All.Found));
  return Text;
}

} // namespace apb::report

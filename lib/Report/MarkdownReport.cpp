// The report in GitHub's Markdown.

#include "Tables.h"
#include "Wording.h"
#include "apb/Report/Escape.h"
#include "apb/Report/SourceLines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace apb::report {

static void printParagraph(raw_ostream &Out, StringRef Text) {
  if (!Text.empty())
    Out << '\n' << markdownText(Text) << '\n';
}

static void printList(raw_ostream &Out, ArrayRef<std::string> Items) {
  if (!Items.empty())
    Out << '\n';
  for (const std::string &Item : Items)
    Out << "- " << markdownText(Item) << '\n';
}

static void printCode(raw_ostream &Out, ArrayRef<StringRef> Lines,
                      bool InFull) {
  constexpr size_t MaxLines = 12;
  if (Lines.empty())
    return;
  std::string Code;
  for (StringRef Line : InFull ? Lines : Lines.take_front(MaxLines))
    Code += printable(Line) + '\n';
  if (!InFull && Lines.size() > MaxLines)
    Code += "...\n";
  std::string Fence = "```";
  while (StringRef(Code).contains(Fence))
    Fence += Fence;
  Out << '\n' << Fence << '\n' << Code << Fence << '\n';
}

static void printLoop(raw_ostream &Out, StringRef Side, StringRef Text,
                      const std::optional<judge::Position> &At) {
  SourceLines Source(Text);
  if (!At || At->Line == 0 || At->Line > Source.all().size())
    return;
  LoopSpan Span = Source.spanOf(*At);
  Out << "\nThe " << Side << ", from line " << Span.First << ":\n";
  printCode(Out, Source.all().take_front(Span.Last).drop_front(Span.First - 1),
            /*InFull=*/false);
}

static void print(raw_ostream &Out, const Warning &Shown, bool InFull) {
  const Job &Done = *Shown.From;
  Out << "\n### `" << Shown.ID << "` " << labelOf(Shown.Rank) << ": "
      << markdownText(Done.Tool + " on " + Done.Program) << '\n';
  printParagraph(Out, summaryOf(Shown));
  std::vector<std::string> Notes = notesOf(Shown);
  if (Shown.Recorded)
    Notes.push_back(verdictOf(Shown));
  printList(Out, Notes);
  for (const Step *Wrong : Shown.Evidence) {
    if (Shown.Loop)
      printParagraph(Out, meaningOf(*Wrong));
    printCode(Out, SourceLines(Wrong->Detail).all(), InFull);
  }
  if (Shown.Loop) {
    printLoop(Out, "reference", Done.ReferenceText, Shown.Loop->Reference);
    printLoop(Out, "output", Done.CandidateText, Shown.Loop->Candidate);
  }
}

static void print(raw_ostream &Out, const Table &Shown) {
  auto PrintRow = [&](const Row &Cells) {
    for (const std::string &Cell : Cells)
      Out << "| " << markdownText(Cell) << ' ';
    Out << "|\n";
  };
  Out << "\n## " << Shown.Title << "\n\n";
  PrintRow(Shown.Header);
  for (size_t Column = 0; Column < Shown.Header.size(); ++Column)
    Out << (Column < Shown.NameColumns ? "|---" : "|--:");
  Out << "|\n";
  for_each(Shown.Rows, PrintRow);
  printList(Out, Shown.Notes);
}

std::string markdownReport(const Assessment &All,
                           const RenderOptions &Options) {
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "# " << markdownText(All.Found.Collection + ": " + settingOf(All))
      << '\n';
  printParagraph(Out, gapOf(All.Found));
  printParagraph(Out, outlookOf(All));
  std::vector<Table> Tables = allTables(All.Found, All.Sums);
  for (const Table &Each : reverse(Tables))
    print(Out, Each);
  if (All.Sums.All.ClearedLoops) {
    Out << "\n## Cleared by running, and counted as TN\n";
    printList(Out, clearedLoopsOf(All.Found));
  }
  if (All.Warnings.empty())
    return Text;

  Out << "\n## Warnings\n";
  std::vector<const Warning *> Listed = shortList(All, Options);
  printParagraph(Out, missesOf(All));
  printParagraph(Out, omissionsOf(All, Listed.size()));
  Out << "\nTo record a verdict:\n";
  std::string Command = "apb verdict ID bug|harmless|reference-wrong " +
                        verdictArguments(Options);
  printCode(Out, StringRef(Command), /*InFull=*/true);
  for (const Warning *Each : Listed)
    print(Out, *Each, Options.AllWarnings);
  return Text;
}

} // namespace apb::report

// The reports for people: text, and Graphviz.

#include "apb/MixTest/MixTest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::mixtest {

static char letterOf(size_t Profile) {
  return static_cast<char>('A' + Profile);
}

static std::string lettersOf(ArrayRef<unsigned> Profiles) {
  std::string Letters;
  for (unsigned Each : Profiles)
    Letters += (Letters.empty() ? "" : ",") + std::string(1, letterOf(Each));
  return Letters;
}

static std::string counted(uint64_t Count, StringRef One, StringRef End = "s") {
  return formatv("{0:N} {1}{2}", Count, One, Count == 1 ? "" : End);
}

static std::string headingOf(const Bug &Each) {
  switch (Each.Is) {
  case Bug::Kind::Mixing:
    return "mixing bug";
  case Bug::Kind::Single:
    return "bug of " + lettersOf(Each.Alone) + " alone";
  case Bug::Kind::Unclassified:
    return "bug, in a test that is only partly checked";
  case Bug::Kind::Observed:
    return "bug seen on this machine, though the model forbids it";
  }
  llvm_unreachable("every kind is handled");
}

static void printGraph(raw_ostream &Out, const Graph &Shown) {
  size_t Width = 0;
  for (const Graph::Node &Each : Shown.Nodes)
    Width = std::max(Width, Each.Label.size());
  for (auto [Index, Each] : enumerate(Shown.Nodes)) {
    std::string Line =
        formatv("    P{0} {1,3}: {2}", Each.Thread, "e" + utostr(Index),
                left_justify(Each.Label, Width));
    for (const Graph::Edge &Edge : Shown.Edges)
      if (Edge.From == Index)
        Line += formatv("  -{0}-> e{1}", Edge.Relation, Edge.To);
    Out << StringRef(Line).rtrim() << '\n';
  }
}

static void printBug(raw_ostream &Out, const Bug &Each) {
  Out << '\n' << Each.Test << ": " << headingOf(Each) << '\n';
  Out << "  C forbids " << Each.Outcomes.front();
  if (Each.Outcomes.size() > 1)
    Out << ", and " << counted(Each.Outcomes.size() - 1, "other outcome")
        << " of the mixes";
  Out << '\n';
  for (auto [Thread, Listings] : enumerate(Each.Threads)) {
    Out << "  P" << Thread << ":\n";
    for (const Listing &Piece : Listings) {
      Out << "    " << Piece.Source << '\n';
      for (const std::string &Line : Piece.Instructions)
        Out << "      [" << lettersOf(Piece.Profiles) << "] "
            << (Line.ends_with(':') ? "" : "  ") << Line << '\n';
    }
  }
  if (!Each.Execution.Nodes.empty())
    Out << "  execution:\n";
  printGraph(Out, Each.Execution);
  if (Each.Runs)
    Out << formatv("  seen in {0:N} of {1} on this machine\n", Each.Seen,
                   counted(Each.Runs, "run"));
}

/// The tests of the remaining bugs, filled into lines under their headings.
static void nameBugs(raw_ostream &Out, ArrayRef<Bug> Bugs) {
  std::vector<std::string> Headings;
  for (const Bug &Each : Bugs)
    if (!is_contained(Headings, headingOf(Each)))
      Headings.push_back(headingOf(Each));
  for (const std::string &Heading : Headings) {
    std::vector<StringRef> Names;
    for (const Bug &Each : Bugs)
      if (headingOf(Each) == Heading)
        Names.push_back(Each.Test);
    Out << '\n'
        << Heading << ", in " << counted(Names.size(), "more test") << ':';
    size_t Column = 80;
    for (StringRef Name : Names) {
      if (Column + Name.size() >= 80) {
        Out << "\n ";
        Column = 1;
      }
      Out << ' ' << Name;
      Column += Name.size() + 1;
    }
    Out << '\n';
  }
}

static void printLayouts(raw_ostream &Out, const Report &Found) {
  Out << "\nlayouts that differ, as size/alignment:\n";
  for (const LayoutDifference &Row : Found.Layouts) {
    std::string Line = formatv("  {0,-31}", Row.Type);
    for (auto [Profile, Each] : enumerate(Row.Layouts))
      Line += formatv(" {0}: {1,-19}", letterOf(Profile),
                      formatv("{0}/{1} {2}lock-free", Each.Size, Each.Alignment,
                              Each.IsLockFree ? "" : "not "));
    Out << StringRef(Line).rtrim() << '\n';
  }
}

static void printMatrix(raw_ostream &Out, const Report &Found) {
  Out << "\ntests that fail with one profile, or only with both:\n   ";
  for (size_t Column = 0; Column < Found.Matrix.size(); ++Column)
    Out << "     " << letterOf(Column);
  for (auto [Row, Counts] : enumerate(Found.Matrix)) {
    Out << "\n  " << letterOf(Row);
    for (unsigned Count : Counts)
      Out << formatv("{0,6}", Count);
  }
  Out << '\n';
}

static void printSummary(raw_ostream &Out, const Report &Found) {
  Out << '\n';
  if (Found.Tests) {
    Out << counted(Found.Tests, "test");
    if (!Found.Widths.empty())
      Out << formatv(" of {0} bits", iterator_range(Found.Widths));
    Out << "; " << counted(Found.Mixes, "mix", "es") << " checked under "
        << Found.Model;
    if (Found.MixesRun)
      Out << formatv(", and {0:N} run", Found.MixesRun);
    size_t Mixing = count_if(Found.Bugs, [](const Bug &Each) {
      return Each.Is == Bug::Kind::Mixing;
    });
    Out << ": " << counted(Mixing, "mixing bug") << ", "
        << counted(Found.Bugs.size() - Mixing, "other bug") << '\n';
  }
  if (Found.Types)
    Out << counted(Found.Types, "atomic type") << ": "
        << counted(Found.Layouts.size(), "layout difference") << '\n';
  if (!Found.Gaps.empty())
    Out << "not everything was checked\n";
}

std::string printText(const Report &Found, unsigned Shown) {
  std::string Text;
  raw_string_ostream Out(Text);
  for (auto [Index, Profile] : enumerate(Found.Profiles))
    Out << letterOf(Index) << ": " << Profile << '\n';
  ArrayRef<Bug> InFull = ArrayRef(Found.Bugs).take_front(Shown);
  for (const Bug &Each : InFull)
    printBug(Out, Each);
  nameBugs(Out, ArrayRef(Found.Bugs).drop_front(InFull.size()));
  if (!Found.Layouts.empty())
    printLayouts(Out, Found);
  if (!Found.Gaps.empty())
    Out << "\nnot checked:\n";
  for (const Gap &Each : Found.Gaps) {
    Out << "  " << Each.Cause;
    if (!Each.Tests.empty() && !Each.Cause.starts_with(Each.Tests.front()))
      Out << " (in " << Each.Tests.front()
          << (Each.Tests.size() > 1
                  ? formatv(" and {0:N} more)", Each.Tests.size() - 1).str()
                  : ")");
    Out << '\n';
  }
  if (Found.Tests)
    printMatrix(Out, Found);
  printSummary(Out, Found);
  return Text;
}

/// Graphviz reads escapes after a backslash, and entities after an ampersand.
static std::string quoted(const Twine &Text) {
  std::string Result = "\"";
  for (char Letter : Text.str())
    if (Letter == '&')
      Result += "&amp;";
    else if (Letter == '\n')
      Result += "\\n";
    else if (Letter == '"' || Letter == '\\')
      Result += {'\\', Letter};
    else
      Result += Letter;
  return Result + '"';
}

std::string printGraphs(const Report &Found, unsigned Shown) {
  std::string Text;
  raw_string_ostream Out(Text);
  for (const Bug &Each : ArrayRef(Found.Bugs).take_front(Shown)) {
    Out << "digraph {\n  newrank=true;\n  node [shape=box];\n  label="
        << quoted(Each.Test + ": " + headingOf(Each) + "\n" +
                  Each.Outcomes.front())
        << ";\n";
    for (size_t Thread = 0; Thread < Each.Threads.size(); ++Thread) {
      Out << formatv("  subgraph cluster{0} {{\n    label=P{0};\n", Thread);
      for (auto [Index, Node] : enumerate(Each.Execution.Nodes))
        if (Node.Thread == Thread)
          Out << formatv("    e{0} [label={1}];\n", Index, quoted(Node.Label));
      Out << "  }\n";
    }
    for (const Graph::Edge &Edge : Each.Execution.Edges)
      Out << formatv(
          "  e{0} -> e{1} [label={2}{3}];\n", Edge.From, Edge.To, Edge.Relation,
          Edge.Relation == "po" ? "" : ", color=red, constraint=false");
    Out << "}\n";
  }
  return Text;
}

std::string printText(ArrayRef<Verdict> Verdicts) {
  std::string Text;
  raw_string_ostream Out(Text);
  for (const Verdict &Each : Verdicts) {
    if (!Each.Holds) {
      Out << "not decided: " << Each.Cause << '\n';
      continue;
    }
    Out << Each.Path << ": the condition " << (*Each.Holds ? "holds" : "fails")
        << " under " << Each.Model << (Each.HasRace ? ", with a data race" : "")
        << '\n';
    if (Verdicts.size() == 1)
      for (const std::string &State : Each.Outcomes)
        Out << "  " << State << '\n';
  }
  return Text;
}

} // namespace apb::mixtest

#include "StatementEdits.h"
#include "apb/Emit/Dialect.h"
#include "apb/Emit/Layout.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb {

static void addUpdates(const Directive &D, StringRef Text, Target For,
                       std::vector<TextEdit> &Edits) {
  for (const auto &[Statement, Before, After] : D.Updates) {
    Layout Lines(Text, Statement.Begin, Statement.End);
    auto Spelled = [&](ArrayRef<std::string> Items, bool ToDevice) {
      Code Pragmas;
      for (StringRef Item : Items)
        Pragmas.push_back(spellUpdate(Item, ToDevice, For));
      return join(Pragmas, Lines.nextLine());
    };
    if (!Before.empty())
      Edits.push_back({Statement.Begin, 0,
                       (Lines.GapBefore ? Lines.nextLine() : "") +
                           Spelled(Before, false) + Lines.nextLine()});
    bool EndsLine =
        Text.substr(Statement.End).ltrim(" \t").starts_with(Lines.Newline);
    if (!After.empty())
      Edits.insert(Edits.begin(), {Statement.End, 0,
                                   Lines.nextLine() + Spelled(After, true) +
                                       (EndsLine ? "" : Lines.nextLine())});
  }
}

static void addSingles(const Directive &D, StringRef Text,
                       std::vector<TextEdit> &Edits) {
  for (const auto &[Statements, NeedsBlock] : D.Singles) {
    Layout Lines(Text, Statements.Begin, Statements.End);
    Edits.push_back({Statements.Begin, 0,
                     (Lines.GapBefore ? Lines.nextLine() : "") +
                         "#pragma omp single" + Lines.nextLine() +
                         (NeedsBlock ? "{ " : "")});
    if (NeedsBlock)
      Edits.insert(Edits.begin(), {Statements.End, 0, " }"});
  }
}

void editStatements(const Directive &D, StringRef Text, Target For,
                    std::vector<TextEdit> &Edits) {
  addUpdates(D, Text, For, Edits);
  addSingles(D, Text, Edits);
  addChanges(D.Interchanged, Edits);
  sortEdits(Edits);
}

} // namespace apb

#include "Coalescing.h"

using namespace llvm;

namespace apb {

void coalesce(const LoopTable &Table, const LoopEntry &Loop,
              const LoopFacts &Facts, Directive &Kernel) {
  std::vector<const LoopEntry *> Levels = {&Loop};
  std::vector<double> Strided = {Facts.Cost.Strided};
  for (const CollapsedLoop &Inner :
       ArrayRef(Facts.Collapsible).take_front(Kernel.Collapse - 1)) {
    Levels.push_back(&Table.Loops[Levels.back()->Children.front()]);
    Strided.push_back(Inner.Strided);
  }
  StringRef Text = Table.Editable[Loop.File.value_or(0)].Text;
  // A loop has statements only if each name in it has one meaning.
  auto IsMovable = [&](const LoopEntry *Level) {
    return Level->Parts && Level->File == Loop.File && Level->Model->Statements;
  };
  size_t Best = std::ranges::min_element(Strided) - Strided.begin();
  if (Strided[Best] == Strided.back() || !all_of(Levels, IsMovable))
    return;
  TextRange A = Levels[Best]->Parts.value_or(LoopParts()).Header;
  TextRange B = Levels.back()->Parts.value_or(LoopParts()).Header;
  Kernel.Interchanged = {{A, Text.slice(B.Begin, B.End).str()},
                         {B, Text.slice(A.Begin, A.End).str()}};
}

} // namespace apb

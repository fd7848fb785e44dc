// Compares what keeps iterations apart: blocks, waits and barriers.

#include "Rules.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {

static bool touches(const Comparison &Pair, const Node &Loop,
                    StringRef Variable) {
  if (Variable.consume_back("()"))
    return Pair.lists(Loop, &Uses::Calls, Variable);
  // A pointer that is declared in the loop is not among its uses.
  return Pair.uses(Loop, Variable) ||
         is_contained(Loop.clauses().Shares.Private, variableOf(Variable));
}

/// How the candidate falls short of \p Wanted; empty if it does not.
static std::string shortfall(const Comparison &Pair, const Protection &Wanted) {
  const Loop &Clauses = Pair.Candidate.clauses();
  auto Got = find_if(Clauses.Protections, [&](const Protection &Each) {
    return Each.Variable == Wanted.Variable;
  });
  // The roles are compared if a reduction takes the place of the blocks.
  if (Wanted.Kind != BlockKind::Ordered &&
      any_of(Clauses.Shares.Reductions, [&](const Reduction &Each) {
        return Each.Target.Base == Wanted.Variable;
      }))
    return "";
  if (Got == Clauses.Protections.end())
    return Wanted.Kind == BlockKind::Ordered
               ? "not in the candidate, so iterations reach it in any order"
               : "not in the candidate, so its uses race";
  // An `ordered simd` block needs no clause on its loop.
  const Directive &Own = Pair.Candidate.directive();
  if (Wanted.Kind == BlockKind::Ordered &&
      (Got->Kind != BlockKind::Ordered ||
       !(Own.Ordered || Own.Name == "simd" ||
         !Pair.Reference.directive().Ordered)))
    return "the candidate lets iterations reach it in any order";
  if (Got->BareUses > Wanted.BareUses)
    return "the candidate also uses it outside, where that races";
  if (Got->Blocks > Wanted.Blocks ||
      (Wanted.Kind == BlockKind::Critical &&
       Pair.Reference.clauses().Protections.size() > 1 &&
       !Pair.Reference.clauses().Blocks.empty() &&
       Clauses.Blocks.size() > Pair.Reference.clauses().Blocks.size()))
    return "the candidate splits the block, so other iterations come between";
  return "";
}

void compareSynchronization(Comparison &Pair) {
  if (!Pair.hasAllFacts()) {
    if (Pair.Reference.directive().Ordered &&
        !Pair.Candidate.directive().Ordered)
      Pair.add(DifferenceKind::Synchronization, "",
               "the reference is 'ordered' and the candidate is not");
    return;
  }
  for (const Protection &Wanted : Pair.Reference.clauses().Protections) {
    if (!touches(Pair, Pair.Candidate, Wanted.Variable))
      continue;
    if (std::string Harm = shortfall(Pair, Wanted); !Harm.empty())
      Pair.add(DifferenceKind::Synchronization, Wanted.Variable,
               inQuotes(Wanted.Variable) + " is used in " +
                   inQuotes(nameOf(Wanted.Kind)) +
                   " blocks in the reference, and " + Harm);
  }
  const Directive &Wanted = Pair.Reference.directive();
  const Directive &Got = Pair.Candidate.directive();
  for (const std::string &Wait : Wanted.Waits)
    if (Pair.NeedsWaits && !is_contained(Got.Waits, Wait))
      Pair.add(DifferenceKind::Synchronization, "",
               "the reference orders its iterations by " + inQuotes(Wait) +
                   ", and the candidate does not");
  for (const std::string &Variable : Got.Overlaps)
    if (!is_contained(Wanted.Overlaps, Variable))
      Pair.add(DifferenceKind::Synchronization, Variable,
               "the candidate does not wait for the loop to end before " +
                   inQuotes(Variable) + " is used again");
  if (Got.NoWait && !Wanted.NoWait && Got.Overlaps.empty())
    Pair.add(DifferenceKind::Synchronization, "",
             "the candidate does not wait for the loop to end, and nothing "
             "before the next barrier depends on it",
             Effect::Harmless);
}

} // namespace apb::judge

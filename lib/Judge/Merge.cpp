#include "apb/Judge/Merge.h"
#include "Matching.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {

/// A collapsed nest becomes one directive for each loop, since the other side
/// may have its own for some of them.
static void adopt(Loop &Target, const Node &Source) {
  const Loop &Clauses = Source.clauses();
  Target.CollapsedInto.reset();
  Target.Annotation = Clauses.Annotation;
  Target.Annotation->Collapse = 1;
  Target.Shares = Clauses.Shares;
  Target.Guard = Clauses.Guard;
  Target.Blocks = Clauses.Blocks;
  Target.Protections = Clauses.Protections;
  Target.Replicated = Source.Self.Replicated;
  Target.Maps = Source.Self.Maps;
  Target.Accesses = Source.Self.Accesses;
  if (Source.Self.Variables)
    Target.Variables = Source.Self.Variables;
  if (!Source.isCollapsed())
    return;
  Target.Annotation->Offloads = false;
  // The inner loop only reads the indices of the outer ones.
  for (const Node *Outer = Source.Parent; Outer && Outer->Head == Source.Head;
       Outer = Outer->Parent)
    for (auto *List : {&Target.Shares.Private, &Target.Shares.LastPrivate,
                       &Target.Shares.Implicit})
      std::erase(*List, Outer->Self.Index);
}

Merged merge(const Snapshot &First, const Snapshot &Second) {
  Side Kept(First);
  Side Other(Second);
  Matching Pairs = match(Kept, Other);
  Merged Both{First};
  for (auto [Target, Own, Partners] :
       zip_equal(Both.Result.Loops, Kept.loops(), Pairs.Partners)) {
    const auto *Parallel = find_if(Partners, std::mem_fn(&Node::isParallel));
    if (Own.isParallel())
      continue;
    // What a sequential `collapse` covers must not follow its head.
    Target.CollapsedInto.reset();
    if (Parallel == Partners.end())
      continue;
    adopt(Target, **Parallel);
    Origin From = (*Parallel)->Head->From;
    Target.From = From == First.From ? std::nullopt : std::optional(From);
  }
  for (const Node *Added : Pairs.Added)
    if (Added->isParallel())
      Both.LeftOut.push_back(Added->Self);
  return Both;
}

} // namespace apb::judge

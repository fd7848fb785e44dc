#include "apb/Snapshot/Snapshot.h"
#include <algorithm>

namespace apb::snapshot {

template <typename... Lists> static void makeSets(Lists &...Each) {
  auto MakeSet = [](auto &Items) {
    std::sort(Items.begin(), Items.end());
    Items.erase(std::unique(Items.begin(), Items.end()), Items.end());
  };
  (MakeSet(Each), ...);
}

void canonicalize(Loop &Subject) {
  Sharing &Shares = Subject.Shares;
  makeSets(Shares.Private, Shares.FirstPrivate, Shares.LastPrivate,
           Shares.Linears, Shares.Reductions, Shares.Shared, Shares.Conditional,
           Shares.Implicit);
  makeSets(Subject.Maps, Subject.Blocks, Subject.Protections,
           Subject.Replicated, Subject.Races, Subject.Accesses);
  if (auto &Annotation = Subject.Annotation)
    makeSets(Annotation->Waits, Annotation->Overlaps);
  if (auto &Used = Subject.Variables)
    makeSets(Used->ReadOnly, Used->Written, Used->StoredThrough, Used->Calls,
             Used->SetFirst, Used->DeadAfter, Used->Allocated, Used->Limits);
}

void canonicalize(Call &Subject) {
  if (auto &Own = Subject.Deferred)
    makeSets(Own->Shared, Own->FirstPrivate, Own->Private, Own->Lost,
             Own->Unset, Own->Dependences, Own->Conflicts, Own->WaitLines);
}

} // namespace apb::snapshot

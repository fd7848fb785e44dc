#include "TaskReductions.h"
#include "Memory.h"
#include "Tasks.h"
#include <cstring>

namespace apb::check {

namespace {
/// As Clang lays it out.
struct Item {
  void *Shared, *Original;
  size_t Size;
  void (*Start)(void *, void *);
  void (*Destroy)(void *);
  void (*Combine)(void *, void *);
  int Flags;
};
} // namespace

struct Reductions {
  std::vector<Item> Items;
  /// For each item: what its finished tasks have come to, or null.
  std::vector<void *> Totals;
};

namespace {
struct TaskCopy {
  Reductions *Of;
  size_t Number;
  uint64_t Task;
};
} // namespace

static std::map<void *, TaskCopy> Copies;

static void absorb(const Item &Reduced, void *Into, void *Copy) {
  Reduced.Combine(Into, Copy);
  if (Reduced.Destroy)
    Reduced.Destroy(Copy);
  std::free(Copy);
}

void finishReductions() {
  Unwatched Combining;
  std::erase_if(Copies, [](const auto &Entry) {
    auto &[Copy, Own] = Entry;
    if (Own.Task != Self->Serial)
      return false;
    if (void *&Total = Own.Of->Totals[Own.Number]; Total)
      absorb(Own.Of->Items[Own.Number], Total, Copy);
    else
      Total = Copy;
    return true;
  });
}

void combineReductions(Reductions &Ended) {
  for (size_t Number = 0; Number < Ended.Items.size(); ++Number)
    if (void *Total = Ended.Totals[Number])
      absorb(Ended.Items[Number], Ended.Items[Number].Shared, Total);
}

extern "C" {
void *__kmpc_taskred_init(int, int Count, const Item *Items) {
  Self->Group->Reduced = std::make_shared<Reductions>(
      std::vector(Items, Items + Count), std::vector<void *>(Count));
  return Self->Group.get();
}

void *__kmpc_task_reduction_get_th_data(int, void *, void *Variable) {
  // A task names its creator's copy, if that has one.
  if (auto Found = Copies.find(Variable); Found != Copies.end())
    Variable = Found->second.Of->Items[Found->second.Number].Shared;
  for (TaskSet *Group = Self->Group.get(); Group; Group = Group->Outer.get())
    for (size_t Number = 0;
         Group->Reduced && Number < Group->Reduced->Items.size(); ++Number) {
      const Item &Reduced = Group->Reduced->Items[Number];
      if (Variable != Reduced.Shared && Variable != Reduced.Original)
        continue;
      void *Copy = std::calloc(1, Reduced.Size);
      addBlock(Copy, Reduced.Size, 0);
      if (Reduced.Start)
        Reduced.Start(Copy, Reduced.Original);
      Copies[Copy] = {Group->Reduced.get(), Number, Self->Serial};
      return Copy;
    }
  stop(Stop::Unsupported, "an 'in_reduction' whose group is not around it");
}

/// For `reduction(task, ...)`: each thread has a group, for its own copies.
void *__kmpc_taskred_modifier_init(void *, int Thread, int, int Count,
                                   const Item *Items) {
  beginTaskGroup();
  return __kmpc_taskred_init(Thread, Count, Items);
}

void __kmpc_task_reduction_modifier_fini() { endTaskGroup(); }
}

} // namespace apb::check

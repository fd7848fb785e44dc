#include "Objects.h"
#include "Memory.h"
#include "Oracle.h"
#include "Strands.h"
#include "Trace.h"
#include <malloc.h>
#include <map>
#include <ranges>
#include <unordered_map>

namespace apb::check {

extern "C" void *__libc_realloc(void *Block, size_t Size);

/// Globals and allocations.
static std::map<uintptr_t, Object> Blocks;
static std::unordered_map<uint32_t, const Object *> Globals;

static void renew(uintptr_t Address, size_t Size) {
  OwnMemory Busy;
  Memory.clear(Address, Size);
  renewForOracle(Address, Size);
  renewForTrace(Address, Size);
}

const Object *objectAt(uintptr_t Address) {
  if (auto After = Blocks.upper_bound(Address);
      After != Blocks.begin() && std::prev(After)->second.contains(Address))
    return &std::prev(After)->second;
  auto Search = [&](const Fiber &In) -> const Object * {
    for (const Object &Next : std::views::reverse(In.Variables))
      if (Next.contains(Address))
        return &Next;
    return nullptr;
  };
  const Object *Found = Search(*ThisFiber);
  for (size_t Next = 0; !Found && Next < Fibers.size(); ++Next)
    Found = Search(*Fibers[Next]);
  return Found;
}

void addBlock(const void *Block, size_t Size, uint32_t Site,
              uint32_t Variable) {
  auto Begin = reinterpret_cast<uintptr_t>(Block);
  renew(Begin, Size);
  Blocks[Begin] = {Begin, Size, Variable, Site, Self->Serial, Self->OnDevice};
  charge(Size);
}

void addGlobal(const GlobalFacts &Global) {
  Globals[Global.Variable] =
      &(Blocks[Global.Address] = {
            .Begin = Global.Address,
            .Size = Global.Size,
            .Variable = Global.Variable,
            .IsConstant = (Global.Flags & GlobalFacts::Constant) != 0});
}

const Object *originalOf(uint32_t Variable, uint32_t Site) {
  const Fiber *In = ThisFiber;
  size_t Count = In->Variables.size();
  // A task may outlive its starter, whose fiber is then reused.
  for (size_t Steps = 0; In && Steps < Fibers.size(); ++Steps) {
    for (Count = std::min(Count, In->Variables.size()); Count-- > 0;)
      if (const Object &Next = In->Variables[Count];
          Next.Variable == Variable && Next.Site != Site)
        return &Next;
    Count = In->Inherited;
    In = In->Starter;
  }
  auto Found = Globals.find(Variable);
  return Found == Globals.end() ? nullptr : Found->second;
}

size_t findingAt(Fault Is, uintptr_t Address, Tag Access) {
  const Object *In = objectAt(Address);
  uint32_t Variable = In ? In->Variable : 0;
  uint32_t Allocation = In && Variable == 0 ? In->Site : 0;
  uint64_t Subject =
      Variable != 0
          ? Variable
          : (uint64_t{1} << 32) * (factsOf(Access).Name + 1) + Allocation;
  size_t Number = findingFor(Is, Subject, Self->Who.Site);
  finding(Number).Variable = Variable;
  finding(Number).Allocation = Allocation;
  return Number;
}

static void release(void *Block) {
  if (!Block || !Started || OwnMemory::Count > 0)
    return;
  OwnMemory Busy;
  auto Begin = reinterpret_cast<uintptr_t>(Block);
  Blocks.erase(Begin);
  renew(Begin, malloc_usable_size(Block));
}

extern "C" {
// Libraries free what the program has touched too, so these replace the C
// library's for all.
[[gnu::visibility("default")]] void free(void *Block) noexcept {
  release(Block);
  __libc_free(Block);
}

[[gnu::visibility("default")]] void *realloc(void *Block,
                                             size_t Size) noexcept {
  release(Block);
  return __libc_realloc(Block, Size);
}

void __apb_allocated(void *Block, size_t Size, uint32_t Site) {
  if (Block)
    addBlock(Block, Size, Site);
}

/// Freeing conflicts with whatever another thread does to the memory.
void __apb_freeing(uintptr_t Block, Tag Access) {
  if (auto Found = Blocks.find(Block); Found != Blocks.end() && Concurrency > 0)
    Memory.forEachPage(Block, Found->second.Size,
                       [&](uintptr_t Begin, size_t Size, auto &) {
                         checkRaces(Begin, Size, Access);
                       });
}

size_t __apb_enter() { return ThisFiber->Variables.size(); }

void __apb_leave(size_t Frame) {
  if (Frame < ThisFiber->Variables.size())
    ThisFiber->Variables.resize(Frame);
}

void __apb_death(size_t Frame, uintptr_t Address, Tag Access) {
  std::vector<Object> &All = ThisFiber->Variables;
  for (size_t Number = All.size(); Number-- > Frame;)
    if (All[Number].Begin == Address) {
      // A task that shares it must be over by now.
      if (Concurrency > 0 && Self->Children && All[Number].Variable != 0)
        checkRaces(Address, All[Number].Size, Access);
      All.erase(All.begin() + static_cast<ptrdiff_t>(Number));
    }
}

void __apb_birth(size_t Frame, uintptr_t Address, size_t Size,
                 uint32_t Variable, uint32_t Site) {
  std::vector<Object> &All = ThisFiber->Variables;
  // Nothing announces the end of a variable-length array.
  for (size_t Number = All.size(); Number-- > Frame;)
    if (All[Number].contains(Address) || All[Number].Begin - Address < Size)
      All.erase(All.begin() + static_cast<ptrdiff_t>(Number));
  All.push_back({Address, Size, Variable, Site, Self->Serial, Self->OnDevice});
  renew(Address, Size);
}
}

} // namespace apb::check

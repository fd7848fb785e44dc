#include "Locks.h"
#include "Strands.h"
#include <cerrno>
#include <deque>

namespace apb::check {

struct Lock {
  uint32_t Number = 0;
  /// The Executor::Serial of its holder, or 0.
  uint64_t Holder = 0;
  unsigned Depth = 0;
  bool Orders = false;
  /// All releases so far.
  Clock Released;
  /// When its holder took it, and its Executor::Publications then.
  Stamp Taken = 0;
  uint64_t Publications = 0, Block = 0;
  /// The latest holders that synchronized otherwise while they had it. A thread
  /// that knows of such a start must wait for its end.
  std::deque<std::pair<Stamp, Clock>> Handovers;
};

static constexpr size_t HandoversKept = 8;

static std::map<std::pair<const void *, const void *>, Lock> Locks;
static std::vector<std::vector<uint32_t>> Locksets(1);
static uint64_t Blocks = 0;

Lock &lockAt(const void *Address, const void *Scope) {
  auto [Entry, IsNew] = Locks.try_emplace({Address, Scope});
  if (IsNew) {
    Entry->second.Number = Locks.size();
    charge(sizeof(Lock));
  }
  return Entry->second;
}

static Lock &orderOfLanes() {
  static Lock &Own = lockAt(&Locksets, nullptr);
  return Own;
}

void updateLockset(Executor &Thread) {
  static std::map<std::vector<uint32_t>, uint32_t> Numbers = {{{}, 0}};
  static std::vector<uint32_t> Members;
  Members.clear();
  for (const Lock *Held : Thread.Held)
    Members.push_back(Held->Number);
  // Tasks that choose their data by the thread exclude each other on it.
  if (Thread.IsAware && Thread.threads() > 1)
    Members.push_back(lockAt(Thread.Crew.Seats[Thread.Number].Data,
                             &Thread.Crew.Starter->Line)
                          .Number);
  std::ranges::sort(Members);
  auto [Entry, IsNew] = Numbers.try_emplace(Members, Locksets.size());
  if (IsNew)
    Locksets.push_back(Members);
  Thread.Lockset = Entry->second;
  endStrand();
}

static bool has(uint32_t Lockset, const Lock &Member) {
  return std::ranges::binary_search(Locksets[Lockset], Member.Number);
}

bool shareLock(uint32_t Lockset, uint32_t Other) {
  return std::ranges::any_of(Locksets[Lockset], [&](uint32_t Number) {
    return Number != orderOfLanes().Number &&
           std::ranges::binary_search(Locksets[Other], Number);
  });
}

bool areLanesInOrder(uint32_t Lockset, uint32_t Other) {
  return has(Lockset, orderOfLanes()) && has(Other, orderOfLanes());
}

void learnFromLocks(uint32_t Lockset) {
  if (Self->IsCombining)
    return;
  for (Lock *Held : Self->Held)
    if (has(Lockset, *Held) && Held != &orderOfLanes()) {
      Self->learn(Held->Released);
      Self->IsInformed = true;
    }
}

void orderByLocks(Executor &Thread) {
  for (Lock *Held : Thread.Held) {
    Held->Orders = true;
    Thread.learn(Held->Released);
  }
}

uint64_t currentBlock() {
  return Self->Held.empty() ? ++Blocks : Self->Held.front()->Block;
}

static void take(Lock &Free) {
  Free.Holder = Self->Serial;
  Free.Depth = 1;
  Free.Taken = ++Self->Line.Now;
  Free.Publications = Self->Publications;
  Free.Block = ++Blocks;
  if (Free.Orders)
    Self->learn(Free.Released);
  for (const auto &[Start, End] : Free.Handovers)
    if (Self->knows(Start))
      Self->learn(End);
  Self->Held.push_back(&Free);
  updateLockset(*Self);
}

void acquire(Lock &Wanted) {
  mayYield();
  waitUntil([&] { return Wanted.Holder == 0; });
  take(Wanted);
}

void release(Lock &Held) {
  if (Held.Holder == 0 || --Held.Depth > 0)
    return;
  if (Held.Publications != Self->Publications) {
    if (Held.Handovers.size() == HandoversKept)
      Held.Handovers.pop_front();
    Self->publish(Held.Handovers.emplace_back(Held.Taken, Clock()).second);
  }
  Self->publish(Held.Released);
  for (Executor *Holder : executors())
    if (Holder->Serial == Held.Holder) {
      std::erase(Holder->Held, &Held);
      updateLockset(*Holder);
    }
  Held.Holder = 0;
}

static void acquireNested(Lock &Wanted) {
  if (Wanted.Holder == Self->Serial)
    ++Wanted.Depth;
  else
    acquire(Wanted);
}

/// Returns how often the running thread now holds it, or 0.
static int tryToAcquire(Lock &Wanted, bool Nests) {
  if (Nests && Wanted.Holder == Self->Serial)
    return static_cast<int>(++Wanted.Depth);
  mayYield();
  Self->IsInformed = true;
  if (Wanted.Holder != 0)
    return 0;
  take(Wanted);
  return 1;
}

static Lock &openMPLock(const void *Address) {
  return lockAt(Address, Self->Settings.Group);
}

static void reset(Lock &Old) { Old = {Old.Number}; }

extern "C" {
void __kmpc_critical(void *, int, void *Name) { acquire(openMPLock(Name)); }
void __kmpc_critical_with_hint(void *, int, void *Name, unsigned) {
  acquire(openMPLock(Name));
}
void __kmpc_end_critical(void *, int, void *Name) { release(openMPLock(Name)); }

void omp_init_lock(void *Address) { reset(openMPLock(Address)); }
void omp_init_lock_with_hint(void *Address, int) { reset(openMPLock(Address)); }
void omp_destroy_lock(void *Address) { reset(openMPLock(Address)); }
void omp_set_lock(void *Address) { acquire(openMPLock(Address)); }
void omp_unset_lock(void *Address) { release(openMPLock(Address)); }
int omp_test_lock(void *Address) {
  return tryToAcquire(openMPLock(Address), false);
}

void omp_init_nest_lock(void *Address) { reset(openMPLock(Address)); }
void omp_init_nest_lock_with_hint(void *Address, int) {
  reset(openMPLock(Address));
}
void omp_destroy_nest_lock(void *Address) { reset(openMPLock(Address)); }
void omp_set_nest_lock(void *Address) { acquireNested(openMPLock(Address)); }
void omp_unset_nest_lock(void *Address) { release(openMPLock(Address)); }
int omp_test_nest_lock(void *Address) {
  return tryToAcquire(openMPLock(Address), true);
}

int __apb_wrap_pthread_mutex_lock(void *Address) {
  acquireNested(lockAt(Address, nullptr));
  return 0;
}

int __apb_wrap_pthread_mutex_trylock(void *Address) {
  return tryToAcquire(lockAt(Address, nullptr), true) > 0 ? 0 : EBUSY;
}

int __apb_wrap_pthread_mutex_unlock(void *Address) {
  release(lockAt(Address, nullptr));
  return 0;
}

/// Each thread adds its own result to the original, one at a time.
int __kmpc_reduce_nowait() {
  Lock &Combining = lockAt(&Locks, nullptr);
  waitUntil([&] { return Combining.Holder == 0; });
  take(Combining);
  Self->IsCombining = true;
  return 1;
}

void __kmpc_end_reduce_nowait() {
  Self->IsCombining = false;
  release(lockAt(&Locks, nullptr));
}

// Clang adds a barrier of its own.
int __kmpc_reduce() { return __kmpc_reduce_nowait(); }
void __kmpc_end_reduce() { __kmpc_end_reduce_nowait(); }

void __apb_lanes_in_order(int Begins) {
  if (Begins != 0)
    Self->Held.push_back(&orderOfLanes());
  else
    std::erase(Self->Held, &orderOfLanes());
  updateLockset(*Self);
}
}

} // namespace apb::check

#include "Atomics.h"
#include "Memory.h"
#include "Trace.h"
#include <cstring>

namespace apb::check {

/// By address: what a thread acquires when it reads the value there.
static std::map<uintptr_t, Clock> Published;

void forgetReleases() { Published.clear(); }

extern "C" {
void __apb_before_atomic() { mayYield(); }

/// \p How has the AtomicFlags of an operation that has just been done.
void __apb_atomic(uintptr_t Address, size_t Size, uint32_t Site, unsigned How) {
  if (Concurrency > 0 && (How & Observes) != 0) {
    Self->IsInformed = true;
    if (auto Found = Published.find(Address); Found != Published.end()) {
      if ((How & Acquires) != 0)
        Self->learn(Found->second);
      else
        Self->Seen.join(Found->second);
    }
  }
  if ((How & Reads) != 0)
    access(Address, Size, tagOf(Site, AtomicBit));
  if ((How & Writes) == 0)
    return;
  Self->IsExchanging = (How & Reads) != 0;
  access(Address, Size, tagOf(Site, AtomicBit | WriteBit));
  Self->IsExchanging = false;
  if (Concurrency == 0)
    return;
  // Only a read-modify-write continues the releases before it.
  if ((How & Reads) == 0)
    Published.erase(Address);
  if ((How & Releases) != 0)
    Self->publish(Published[Address]);
  else if (!Self->Fenced.empty())
    Published[Address].join(Self->Fenced);
}

void __apb_fence(unsigned How) {
  if ((How & Acquires) != 0)
    Self->learn(Self->Seen);
  if ((How & Releases) != 0)
    Self->publish(Self->Fenced);
}

void __kmpc_flush() {
  mayYield();
  __apb_fence(Acquires | Releases);
}

static unsigned flagsOf(int Order, unsigned How) {
  bool Acquiring = Order != __ATOMIC_RELAXED && Order != __ATOMIC_RELEASE;
  return How | (Acquiring ? Acquires : 0) |
         (Order >= __ATOMIC_RELEASE ? Releases : 0);
}

static void touch(size_t Size, void *Target, int Order, unsigned How) {
  auto Address = reinterpret_cast<uintptr_t>(Target);
  __apb_atomic(Address, Size, __apb_site, flagsOf(Order, How));
  traceLibraryAtomic(Address, Size, How);
}

// Clang calls these for types that the processor has no instruction for.
void __apb_wrap___atomic_load(size_t Size, void *Target, void *Result,
                              int Order) {
  mayYield();
  std::memcpy(Result, Target, Size);
  touch(Size, Target, Order, Reads | Observes);
}

void __apb_wrap___atomic_store(size_t Size, void *Target, void *Value,
                               int Order) {
  mayYield();
  std::memcpy(Target, Value, Size);
  touch(Size, Target, Order, Writes);
}

void __apb_wrap___atomic_exchange(size_t Size, void *Target, void *Value,
                                  void *Result, int Order) {
  mayYield();
  std::string Old(static_cast<char *>(Target), Size);
  std::memcpy(Target, Value, Size);
  Old.copy(static_cast<char *>(Result), Size);
  touch(Size, Target, Order, Reads | Writes | Observes);
}

bool __apb_wrap___atomic_compare_exchange(size_t Size, void *Target,
                                          void *Expected, void *Value,
                                          int Success, int Failure) {
  bool IsEqual = std::memcmp(Target, Expected, Size) == 0;
  std::memcpy(IsEqual ? Target : Expected, IsEqual ? Value : Target, Size);
  touch(Size, Target, IsEqual ? Success : Failure,
        Reads | Observes | (IsEqual ? Writes : 0));
  return IsEqual;
}

/// The guard of a C++ static: its first byte says "done", and its second
/// "begun".
int __apb_wrap___cxa_guard_acquire(char *Guard) {
  waitUntil([&] { return Guard[1] == 0; });
  if (auto Found = Published.find(reinterpret_cast<uintptr_t>(Guard));
      Found != Published.end())
    Self->learn(Found->second);
  Guard[1] = Guard[0] == 0 ? 1 : 0;
  return Guard[1];
}

void __apb_wrap___cxa_guard_abort(char *Guard) {
  Guard[1] = 0;
  Self->publish(Published[reinterpret_cast<uintptr_t>(Guard)]);
}

void __apb_wrap___cxa_guard_release(char *Guard) {
  Guard[0] = 1;
  __apb_wrap___cxa_guard_abort(Guard);
}
}

} // namespace apb::check

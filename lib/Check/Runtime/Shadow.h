// A cell of data for each piece of the program's memory. A page starts with a
// cell for every 8 bytes, and gets finer ones when a smaller access needs them.

#ifndef APB_LIB_CHECK_RUNTIME_SHADOW_H
#define APB_LIB_CHECK_RUNTIME_SHADOW_H

#include "Log.h"
#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace apb::check {

extern "C" {
// These bypass the runtime's own `free`.
void *__libc_calloc(size_t Count, size_t Size);
void __libc_free(void *Block);
}

using Filter = std::array<uint8_t, FilterSize>;
/// Has each page that was ever flagged, and the one before, from which an
/// access may reach into it.
inline Filter FlaggedPages;

/// A Cell is trivial, and starts as zero bytes.
template <typename Cell> class Shadow {
public:
  static constexpr uintptr_t PageSize = FilterPage;
  struct Page {
    Cell *Cells;
    uint8_t Shift;
    /// For the owner's use.
    bool Flagged;
    bool Listed;
  };

  /// Null if nothing is known of that page.
  Page *find(uintptr_t Address) const {
    Page *Table = Tables[(Address >> 30) % Tables.size()];
    Page *Found = Table ? &Table[Address / PageSize % TableSize] : nullptr;
    return Found && Found->Cells ? Found : nullptr;
  }

  /// The page must exist.
  void flag(uintptr_t Address) {
    find(Address)->Flagged = true;
    FlaggedPages[Address / PageSize % FilterSize] = 1;
    FlaggedPages[(Address / PageSize - 1) % FilterSize] = 1;
  }

  /// The cells of an aligned scalar, if it has whole ones.
  std::span<Cell> exactly(uintptr_t Address, size_t Size) const {
    Page *In = find(Address);
    if (!In || Size > 16 || (Address & (Size - 1)) != 0 ||
        (Size & (Size - 1)) != 0)
      return {};
    return {&In->Cells[(Address % PageSize) >> In->Shift], Size >> In->Shift};
  }

  /// Calls `Visit(Cell, Address, Width)`, which must not itself visit cells.
  template <typename Visitor>
  void forEach(uintptr_t Address, size_t Size, Visitor Visit,
               bool Flag = false) {
    for (uintptr_t End = Address + Size; Address < End;) {
      uintptr_t Limit = std::min(End, (Address | (PageSize - 1)) + 1);
      Page &In = pageFor(Address, std::countr_zero(Address | Limit | 8));
      if (Flag && !In.Flagged)
        flag(Address);
      for (size_t Width = size_t{1} << In.Shift; Address < Limit;
           Address += Width)
        Visit(In.Cells[(Address % PageSize) >> In.Shift], Address, Width);
    }
  }

  /// Calls `Visit(Address, Size, Page)` for each part that has a page.
  template <typename Visitor>
  void forEachPage(uintptr_t Address, size_t Size, Visitor Visit) {
    for (uintptr_t End = Address + Size; Address < End;) {
      uintptr_t Limit = std::min(End, (Address | (PageSize - 1)) + 1);
      if (Page *In = find(Address))
        Visit(Address, Limit - Address, *In);
      Address = Limit;
    }
  }

  /// A cell that reaches past the range can only be from older memory.
  void clear(uintptr_t Address, size_t Size) {
    if (Count > 0)
      forEachPage(Address, Size, [&](uintptr_t Begin, size_t Bytes, Page &In) {
        if (Bytes == PageSize) {
          Count -= PageSize >> In.Shift;
          __libc_free(In.Cells);
          In = {.Listed = true};
          return;
        }
        Begin %= PageSize;
        std::fill(In.Cells + (Begin >> In.Shift),
                  In.Cells + ((Begin + Bytes - 1) >> In.Shift) + 1, Cell());
      });
  }

  template <typename Visitor> void sweep(Visitor Visit) {
    for (Page *In : Pages)
      if (In->Cells)
        std::for_each(In->Cells, In->Cells + (PageSize >> In->Shift), Visit);
  }

  size_t cells() const { return Count; }

private:
  static constexpr size_t TableSize = size_t{1} << 18;

  template <typename T> static T *allocate(size_t Number) {
    void *Block = __libc_calloc(Number, sizeof(T));
    if (!Block)
      stop(Stop::MemoryLimit);
    charge(Number * sizeof(T));
    return static_cast<T *>(Block);
  }

  Page &pageFor(uintptr_t Address, unsigned Shift) {
    Page *In = find(Address);
    return In && In->Shift <= Shift ? *In : refine(Address, Shift);
  }

  [[gnu::noinline]] Page &refine(uintptr_t Address, unsigned Shift) {
    Page *&Table = Tables[(Address >> 30) % Tables.size()];
    if (!Table)
      Table = allocate<Page>(TableSize);
    Page &In = Table[Address / PageSize % TableSize];
    Cell *Finer = allocate<Cell>(PageSize >> Shift);
    Count += PageSize >> Shift;
    if (In.Cells) {
      for (size_t Number = 0; Number < PageSize >> Shift; ++Number)
        Finer[Number] = In.Cells[Number >> (In.Shift - Shift)];
      Count -= PageSize >> In.Shift;
      __libc_free(In.Cells);
    }
    In.Cells = Finer;
    In.Shift = Shift;
    if (!In.Listed)
      Pages.push_back(&In);
    In.Listed = true;
    return In;
  }

  std::array<Page *, size_t{1} << 17> Tables{};
  std::vector<Page *> Pages;
  size_t Count = 0;
};

} // namespace apb::check

#endif

// Sets of events and relations between them, in the notation of herd's cat
// language, except that `*` stands for its `;` and `-` for its `\`.

#ifndef APB_LIB_MIXTEST_RELATION_H
#define APB_LIB_MIXTEST_RELATION_H

#include "llvm/ADT/bit.h"
#include <algorithm>
#include <array>
#include <cstdint>

namespace apb::mixtest {

struct Set {
  uint64_t Bits = 0;

  void add(unsigned Event) { Bits |= uint64_t{1} << Event; }
  bool has(unsigned Event) const { return (Bits >> Event) & 1; }
  Set operator|(Set Other) const { return {Bits | Other.Bits}; }
  Set operator&(Set Other) const { return {Bits & Other.Bits}; }
  Set operator-(Set Other) const { return {Bits & ~Other.Bits}; }

  struct Iterator {
    uint64_t Left;
    unsigned operator*() const { return llvm::countr_zero(Left); }
    void operator++() { Left &= Left - 1; }
    bool operator==(const Iterator &) const = default;
  };
  Iterator begin() const { return {Bits}; }
  Iterator end() const { return {0}; }
};

class Relation {
public:
  explicit Relation(unsigned Events = 0) : Size(Events) {
    std::fill_n(Rows.begin(), Size, 0);
  }

  void add(unsigned From, unsigned To) { Rows[From] |= uint64_t{1} << To; }
  /// The events that \p From is related to.
  Set operator[](unsigned From) const { return {Rows[From]}; }

  Relation operator|(const Relation &Other) const;
  Relation operator&(const Relation &Other) const;
  Relation operator-(const Relation &Other) const;
  Relation operator*(const Relation &Other) const;
  /// r;[S] and [S];r.
  Relation operator*(Set To) const;
  friend Relation operator*(Set From, const Relation &Of);

  /// r^-1, r?, r+ and r*.
  Relation inverse() const;
  Relation optional() const;
  Relation plus() const;
  Relation star() const { return plus().optional(); }

  Set range() const;
  bool empty() const { return range().Bits == 0; }
  bool irreflexive() const;
  bool acyclic() const { return plus().irreflexive(); }

private:
  template <typename Maker> Relation withRows(Maker Row) const;

  /// Only the first Size are set.
  std::array<uint64_t, 64> Rows;
  unsigned Size;
};

} // namespace apb::mixtest

#endif

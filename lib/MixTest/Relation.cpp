#include "Relation.h"

namespace apb::mixtest {

template <typename Maker> Relation Relation::withRows(Maker Row) const {
  Relation Result;
  Result.Size = Size;
  for (unsigned At = 0; At < Size; ++At)
    Result.Rows[At] = Row(At);
  return Result;
}

Relation Relation::operator|(const Relation &Other) const {
  return withRows([&](unsigned At) { return Rows[At] | Other.Rows[At]; });
}

Relation Relation::operator&(const Relation &Other) const {
  return withRows([&](unsigned At) { return Rows[At] & Other.Rows[At]; });
}

Relation Relation::operator-(const Relation &Other) const {
  return withRows([&](unsigned At) { return Rows[At] & ~Other.Rows[At]; });
}

Relation Relation::operator*(const Relation &Other) const {
  return withRows([&](unsigned At) {
    uint64_t Row = 0;
    for (unsigned Middle : (*this)[At])
      Row |= Other.Rows[Middle];
    return Row;
  });
}

Relation Relation::operator*(Set To) const {
  return withRows([&](unsigned At) { return Rows[At] & To.Bits; });
}

Relation operator*(Set From, const Relation &Of) {
  return Of.withRows(
      [&](unsigned At) { return From.has(At) ? Of.Rows[At] : 0; });
}

Relation Relation::inverse() const {
  Relation Result(Size);
  for (unsigned From = 0; From < Size; ++From)
    for (unsigned To : (*this)[From])
      Result.add(To, From);
  return Result;
}

Relation Relation::optional() const {
  return withRows([&](unsigned At) { return Rows[At] | uint64_t{1} << At; });
}

Relation Relation::plus() const {
  Relation Result = withRows([&](unsigned At) { return Rows[At]; });
  for (unsigned Middle : range())
    for (unsigned From = 0; From < Size; ++From)
      Result.Rows[From] |= Result[From].has(Middle) ? Result.Rows[Middle] : 0;
  return Result;
}

Set Relation::range() const {
  Set Result;
  for (unsigned At = 0; At < Size; ++At)
    Result.Bits |= Rows[At];
  return Result;
}

bool Relation::irreflexive() const {
  for (unsigned At = 0; At < Size; ++At)
    if ((*this)[At].has(At))
      return false;
  return true;
}

} // namespace apb::mixtest

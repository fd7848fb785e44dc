#include "Litmus.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace apb::mixtest {

unsigned Location::extent() const { return alignTo(Size * Initial.size(), 8); }

Value Location::initialBytes(unsigned Offset, unsigned Count) const {
  Value Bytes = 0;
  for (unsigned At = Offset + Count; At-- > Offset;) {
    Value Element = At / Size < Initial.size() ? Initial[At / Size] : 0;
    Bytes = Bytes << 8 | ((Element >> (At % Size * 8)) & 0xff);
  }
  return Bytes;
}

bool Condition::holds(const Outcome &State) const {
  auto Holds = [&](const Condition &Part) { return Part.holds(State); };
  switch (Is) {
  case Form::All:
    return all_of(Parts, Holds);
  case Form::Any:
    return any_of(Parts, Holds);
  case Form::Not:
    return none_of(Parts, Holds);
  case Form::Equals:
    return State[Observed] == Wanted;
  }
  llvm_unreachable("every form is handled");
}

std::string Test::print(const Outcome &State) const {
  std::vector<std::string> Words;
  for (auto [Item, Number] : zip(Observables, State))
    Words.push_back(Item.Name + "=" +
                    printValue(Item.IsSigned ? apply(Operator::Extend, Number,
                                                     Value{Item.Size} * 8)
                                             : Number));
  return join(Words, " ");
}

std::string Test::nameOf(uint64_t Address) const {
  uint64_t Offset = Address % LocationStride;
  return Locations[Address / LocationStride - 1].Name +
         (Offset ? "+" + utostr(Offset) : "");
}

} // namespace apb::mixtest

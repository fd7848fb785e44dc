// The values of terms in a concrete run. A value that the run does not fix,
// such as that of an uninitialized variable, is unknown, and nothing is
// concluded from it.

#ifndef APB_LIB_PROVE_EVALUATOR_H
#define APB_LIB_PROVE_EVALUATOR_H

#include "Program.h"
#include "llvm/ADT/DenseMap.h"
#include <array>

namespace apb::prove {

struct Scalar {
  Wide Integer = 0;
  double Real = 0;
};
using Value = std::optional<Scalar>;

/// Copies are cheap, and share an array until one changes it.
class Memory {
public:
  Value load(const Variable *Var, Wide Offset) const;
  void store(const Variable *Var, Wide Offset, Value New);
  void reset(const Variable *Var, Value Everywhere);
  /// A copy of only these variables.
  Memory only(const VariableSet &Kept) const;
  /// How many elements the next store to \p Var has to copy.
  size_t sharedCells(const Variable *Var) const;

private:
  struct Cells {
    Value Default;
    std::map<Wide, Value> Stored;
  };
  llvm::DenseMap<const Variable *, std::shared_ptr<Cells>> Variables;
};

struct Message {
  int Datatype;
  std::vector<Value> Elements;
};

struct Channel {
  /// All that were ever sent.
  std::vector<Message> Messages;
  size_t Received = 0;
};
/// By sender, receiver and tag.
using Channels = std::map<std::array<Wide, 3>, Channel>;

class Evaluator {
public:
  Evaluator(const Program &Whole, const Channels &Network, const Memory &Now,
            const std::map<std::string, Memory> &Marks, int64_t &Fuel)
      : Whole(Whole), Network(Network), Now(&Now), Marks(Marks), Fuel(Fuel) {}

  Value evaluate(const Term &Root);
  /// Of the element that a Read or an address names. Nothing if it is unknown,
  /// or outside the variable.
  std::optional<Wide> offsetOf(const Node &Place);

  /// Values of logic variables, innermost last.
  std::vector<std::pair<const Variable *, Value>> Bindings;
  /// Set by an operation that is undefined in C.
  const char *Fault = nullptr;

private:
  Value evaluateBinary(const Node &Binary);
  Value evaluateOperation(const Node &Operation);
  Value evaluateCall(const Node &Call);
  Value evaluateChannel(const Node &Call, const std::vector<Value> &Arguments);
  Value evaluateQuantifier(const Node &Quantifier);
  Value fit(std::optional<Wide> Result, Type Of);

  const Program &Whole;
  const Channels &Network;
  const Memory *Now;
  const std::map<std::string, Memory> &Marks;
  /// Each node costs one. Without any, all is unknown.
  int64_t &Fuel;
  unsigned Depth = 0;
  bool IsInPast = false;
};

} // namespace apb::prove

#endif

// The named values that expressions are made of, and the table that owns them.

#ifndef APB_SYMBOLIC_SYMBOL_H
#define APB_SYMBOLIC_SYMBOL_H

#include "apb/Symbolic/Cond.h"
#include "apb/Symbolic/WideSpelling.h"
#include <deque>
#include <string>

namespace apb {

class SymbolTable;

/// The C type that holds a symbol's value.
struct ValueType {
  unsigned Bits = 64;
  bool Signed = true;
  bool IsAddress = false;
  /// Whether it counts elements in memory, and so has at most SizeBits bits.
  bool IsSize = false;
  static constexpr unsigned SizeBits = 52;

  /// A type's limits, where they fit an expression's coefficients.
  std::optional<int64_t> min() const;
  std::optional<int64_t> max() const;
};

struct Symbol {
  /// `Quotient` rounds toward zero, as in C.
  enum class Kind : uint8_t { Value, Min, Max, Quotient };

  Kind Op = Kind::Value;
  unsigned Id = 0;
  SymbolTable *Table = nullptr;
  /// A C postfix or unary expression; empty if the source has none for it.
  std::string Name;
  ValueType Type;
  /// Where Name is empty: the private member that it would need, if any.
  std::string Hidden;
  /// The stage of the inspection that finds it; 0 if the program has it.
  unsigned Stage = 0;

  /// True for loop counters and other values that change within the nest.
  bool Varies = false;
  /// What must hold before Name is evaluated, if that reads memory.
  Cond Requires;
  /// The operands of min, max and division, which do not vary. For any other
  /// value, Lhs is what Name is computed from, such as an address.
  Expr Lhs, Rhs;
  /// What ties a min, max or quotient to its operands.
  Cond Definition;
};

class SymbolTable {
public:
  explicit SymbolTable(WideSpelling Wide = {}) : Wide(std::move(Wide)) {}
  SymbolTable(const SymbolTable &) = delete;
  SymbolTable &operator=(const SymbolTable &) = delete;

  Symbol &parameter(std::string Name, ValueType Type = {});
  Symbol &variable(std::string Name, ValueType Type = {});
  /// The one symbol for the operation \p Op on these operands.
  const Symbol &operation(Symbol::Kind Op, const Expr &Lhs, const Expr &Rhs);

  const WideSpelling Wide;

private:
  std::deque<Symbol> Symbols;
  std::vector<const Symbol *> Operations;
};

// The operands of these three must not vary.
Expr minOf(const Expr &A, const Expr &B);
Expr maxOf(const Expr &A, const Expr &B);
Expr quotientOf(const Expr &Dividend, const Expr &Divisor);

/// A limit on the magnitude of \p E that follows from types alone.
double magnitude(const Expr &E);

/// Visits the symbols of \p E, each after those of its operands or address.
void forEachSymbol(const Expr &E,
                   llvm::function_ref<void(const Symbol &)> Visit);

} // namespace apb

#endif

// Expressions without side effects. C code, annotations and generated
// invariants all share this one form.

#ifndef APB_LIB_PROVE_TERM_H
#define APB_LIB_PROVE_TERM_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace apb::prove {

/// Holds any C integer.
using Wide = __int128;
std::string toString(Wide Value);

struct Type {
  /// An Integer is unbounded, as in ACSL.
  enum Class : uint8_t { Boolean, Integer, Signed, Unsigned, Floating };
  Class Is = Integer;
  unsigned Bits = 0;

  bool operator==(const Type &) const = default;
  bool isFloating() const { return Is == Floating; }
  bool isMachineInteger() const { return Is == Signed || Is == Unsigned; }
  Wide least() const { return Is == Signed ? -(Wide{1} << (Bits - 1)) : 0; }
  Wide greatest() const { return least() + (Wide{1} << Bits) - 1; }
  bool holds(Wide Value) const {
    return !isMachineInteger() || (least() <= Value && Value <= greatest());
  }
  Wide wrap(Wide Value) const;
};

inline constexpr Type BooleanType = {Type::Boolean};
inline constexpr Type IntegerType = {Type::Integer};
inline constexpr Type IntType = {Type::Signed, 32};
inline constexpr Type LongType = {Type::Signed, 64};
inline constexpr Type FloatType = {Type::Floating, 32};
inline constexpr Type DoubleType = {Type::Floating, 64};

struct Variable {
  /// Unique in the program.
  std::string Name;
  /// That of the elements, for an array.
  Type Of;
  std::vector<int64_t> Extents;
  /// Holds the extent of an array that is allocated at run time.
  const Variable *Length = nullptr;
};
using VariableSet = llvm::SetVector<const Variable *>;

enum class Form : uint8_t {
  /// An integer or a truth value, in Value.
  Number,
  /// In Real.
  FloatingNumber,
  /// Var, at the indices in Operands.
  Read,
  /// The address of that object. Only readers see these.
  Address,
  /// `low .. high`, in an annotation. Only readers see these.
  Range,
  /// The operator is in Name.
  Unary,
  Binary,
  Choice,
  /// Between integer types.
  Cast,
  /// Name is a floating-point operation, of which provers know only that it
  /// is a function.
  Operation,
  /// Name is a logic function or a predicate.
  Call,
  /// Name is `\forall` or `\exists`, and binds Var.
  Quantifier,
  /// The operand's value at the label in Name.
  At
};

struct Node;
using Term = std::shared_ptr<const Node>;

struct Node {
  Form Is;
  Type Of;
  std::vector<Term> Operands;
  std::string Name;
  const Variable *Var = nullptr;
  Wide Value = 0;
  double Real = 0;
  /// The nodes in its text, up to a bound.
  unsigned Size = 1;

  bool isBinary(llvm::StringRef Operator) const {
    return Is == Form::Binary && Name == Operator;
  }
  bool isNumber(Wide Number) const {
    return Is == Form::Number && Value == Number;
  }
};

// These fold constants.
Term make(Node Parts);
Term number(Wide Value, Type Of = IntegerType);
Term truth(bool Value);
Term floating(double Value, Type Of);
Term read(const Variable *Var, std::vector<Term> Indices = {});
Term address(const Variable *Var, std::vector<Term> Indices = {});
Term unary(llvm::StringRef Operator, const Term &Operand, Type Of);
/// Computes in \p Of, which both operands must fit. A comparison or a
/// connective is Boolean whatever \p Of is.
Term binary(const Term &Left, llvm::StringRef Operator, const Term &Right,
            Type Of = IntegerType);
Term choice(const Term &Condition, const Term &Then, const Term &Else);
Term operation(llvm::StringRef Name, Type Of, std::vector<Term> Operands);
Term call(llvm::StringRef Name, Type Of, std::vector<Term> Operands);
Term forAll(const Variable *Bound, const Term &Body);
Term at(const Term &Operand, llvm::StringRef Label);
Term negation(const Term &Condition);
Term allOf(const std::vector<Term> &Conditions);
/// `Low <= Middle < High`.
Term within(const Term &Low, const Term &Middle, const Term &High);
/// As C converts. Nothing converts from a floating type to an integer.
Term convert(const Term &Value, Type To);

/// Nothing if it is undefined, or too large for Wide.
std::optional<Wide> compute(Wide Left, llvm::StringRef Operator, Wide Right);

/// `Pointer + Distance`, or null if \p Pointer is not into an array.
Term advance(const Term &Pointer, const Term &Distance, Type Of);
/// The address of the first element, if \p Pointer is that of an array.
Term decay(const Term &Pointer);
bool pointsToScalar(const Term &Pointer);
/// Whether \p Count elements from \p Pointer exist.
Term inBounds(const Term &Pointer, const Term &Count);
/// Whether two runs of elements have none in common.
Term areApart(const Term &First, const Term &FirstCount, const Term &Second,
              const Term &SecondCount);

bool isSame(const Term &Left, const Term &Right);
/// Calls \p Visit on each node, parents first.
void walk(const Term &Root, llvm::function_ref<void(const Node &)> Visit);
void addReads(const Term &Root, VariableSet &Reads);
bool mentions(const Term &Root, const Variable *Var);
/// Replaces each largest part for which \p Replace gives a term.
Term rewrite(const Term &Root, llvm::function_ref<Term(const Term &)> Replace);
using Substitution = std::map<const Variable *, Term>;
Term substitute(const Term &Root, const Substitution &Values);
/// Without the casts around it.
Term uncast(const Term &Value);
void addConjuncts(const Term &Condition, std::vector<Term> &Conjuncts);

} // namespace apb::prove

#endif

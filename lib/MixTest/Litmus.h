// A litmus test: threads, shared locations, and a question about the end state.

#ifndef APB_LIB_MIXTEST_LITMUS_H
#define APB_LIB_MIXTEST_LITMUS_H

#include "Code.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <compare>

namespace apb::mixtest {

enum class Language : uint8_t { C, X86, Arm, AArch64, RISCV32, RISCV64 };

/// Well-formed input that goes beyond what is modelled.
class NotModelled : public llvm::ErrorInfo<NotModelled> {
public:
  explicit NotModelled(const llvm::Twine &What) : What(What.str()) {}
  void log(llvm::raw_ostream &Out) const override { Out << What; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static inline char ID;

private:
  std::string What;
};

/// The values are those of __ATOMIC_RELAXED and its kin.
enum class Order : uint8_t {
  Relaxed,
  Consume,
  Acquire,
  Release,
  AcqRel,
  SeqCst
};
inline constexpr llvm::StringLiteral OrderNames[] = {
    "relaxed", "consume", "acquire", "release", "acq_rel", "seq_cst"};

/// The atomic read-modify-writes, by their names after "atomic_".
inline constexpr std::pair<llvm::StringLiteral, Operator> Updates[] = {
    {"exchange", Operator::Replace}, {"fetch_add", Operator::Add},
    {"fetch_sub", Operator::Sub},    {"fetch_and", Operator::And},
    {"fetch_or", Operator::Or},      {"fetch_xor", Operator::Xor},
    {"fetch_nand", Operator::Nand}};

/// All that a compiler is told about one atomic operation.
struct Operation {
  Action Does = Action::Load;
  Operator Op = Operator::Replace;
  unsigned Size = 0;
  Order Success = Order::SeqCst;
  Order Failure = Order::SeqCst;
  bool IsWeak = false;
  bool IsUsed = true;
  /// The operand is the constant 0, for which compilers have special code.
  bool HasZero = false;

  auto operator<=>(const Operation &) const = default;
};

struct SourceOperation {
  Operation What;
  unsigned Thread = 0;
  std::string Text;
};

struct Location {
  std::string Name;
  /// Of one element; 0 until a declaration says.
  unsigned Size = 0;
  bool IsSigned = false;
  /// One for each element.
  std::vector<Value> Initial = {0};

  /// The bytes that may be touched: code for a narrow atomic uses its word.
  unsigned extent() const;
  Value initialBytes(unsigned Offset, unsigned Count) const;
};

/// A register or an element whose last value is part of the outcome.
struct Observable {
  std::string Name;
  /// Negative for memory.
  int Thread = -1;
  int Register = -1;
  uint64_t Address = 0;
  unsigned Size = 0;
  bool IsSigned = false;
};

/// One value for each observable, without sign extension.
using Outcome = llvm::SmallVector<Value, 8>;

struct Condition {
  enum class Form : uint8_t { All, Any, Not, Equals };
  Form Is = Form::All;
  std::vector<Condition> Parts;
  unsigned Observed = 0;
  Value Wanted = 0;

  bool holds(const Outcome &State) const;
};

enum class Quantifier : uint8_t { Exists, NotExists, ForAll };

struct Test {
  std::string Name;
  Language In = Language::C;
  std::vector<Location> Locations;
  std::vector<Code> Threads;
  std::vector<SourceOperation> Operations;
  /// In C: every variable and every element.
  std::vector<Observable> Observables;
  Condition Filter;
  Quantifier Asks = Quantifier::Exists;
  Condition Question;

  /// As in "0:r0=0 x=1".
  std::string print(const Outcome &State) const;
  /// As in "x" or "x+8".
  std::string nameOf(uint64_t Address) const;
};

/// Reads herd's format. An error starts with "PATH:LINE: ".
llvm::Expected<Test> parseLitmus(llvm::StringRef Path, llvm::StringRef Text);

/// The names and texts of the shipped tests on atomics of \p Bits.
std::vector<std::pair<std::string, std::string>> generateTests(unsigned Bits);

} // namespace apb::mixtest

#endif

// The small language into which both C threads and machine code are translated.

#ifndef APB_LIB_MIXTEST_CODE_H
#define APB_LIB_MIXTEST_CODE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace apb::mixtest {

using Value = unsigned __int128;

constexpr Value lowBits(unsigned Count) {
  return Count >= 128 ? ~Value{0} : (Value{1} << Count) - 1;
}
/// Decimal or hexadecimal, with an optional minus sign.
std::optional<Value> parseValue(llvm::StringRef Text);
/// Small values are decimal, and large ones hexadecimal.
std::string printValue(Value Number);

enum class Operator : uint8_t {
  Add,
  Sub,
  Mul,
  And,
  Or,
  Xor,
  AndNot,
  Nand,
  ShiftLeft,
  ShiftRight,
  Equal,
  Below,
  /// Signed.
  Less,
  /// Sign-extends the left side from as many bits as the right side says.
  Extend,
  /// The right side, for an exchange.
  Replace
};
Value apply(Operator Op, Value Left, Value Right);

/// What the memory models know about an access or a fence.
enum Tag : uint16_t {
  Atomic = 1 << 0,
  Acquire = 1 << 1,
  Release = 1 << 2,
  /// C's seq_cst. On a machine: an RCsc acquire or release, not an RCpc one.
  SeqCst = 1 << 3,
  /// Part of an instruction that both reads and writes.
  Locked = 1 << 4,
  Exclusive = 1 << 5,
  /// The read of an Arm atomic whose destination is the zero register.
  NoReturn = 1 << 6,
  OrdersRR = 1 << 7,
  OrdersRW = 1 << 8,
  OrdersWR = 1 << 9,
  OrdersWW = 1 << 10,
  InstructionBarrier = 1 << 11,
  OrdersAll = OrdersRR | OrdersRW | OrdersWR | OrdersWW
};

/// A register or a constant.
struct Operand {
  Operand(Value Constant = 0) : Constant(Constant) {}
  static Operand inRegister(int Number) {
    Operand Result;
    Result.Register = Number;
    return Result;
  }
  bool isConstant() const { return Register < 0; }

  Value Constant;
  int Register = -1;
};

enum class Action : uint8_t {
  /// Result = Left Op Right.
  Compute,
  // In the accesses, Left is the address and Right is what to write.
  Load,
  Store,
  /// Result = *Left; *Left = Result Op Right.
  Update,
  /// Result = *Left; Status = Result == Expected; if (Status) *Left = Right.
  CompareAndSwap,
  LoadExclusive,
  /// Result is 0 if it stored, and else 1.
  StoreExclusive,
  Fence,
  Label,
  /// Goes to Target if Left is not 0.
  Branch
};

struct Step {
  Action Does = Action::Compute;
  Operator Op = Operator::Replace;
  Operand Left, Right, Expected;
  int Result = -1;
  int Status = -1;
  int Target = -1;
  unsigned Size = 0;
  /// The bytes that are single-copy atomic, if fewer than Size.
  unsigned Granule = 0;
  unsigned ReadTags = 0;
  /// A fence's tags are here.
  unsigned WriteTags = 0;
  /// The read's tags where a CompareAndSwap fails.
  unsigned FailureTags = 0;
  bool MayFailSpuriously = false;
  /// Whether the result of a StoreExclusive depends on its write.
  bool ResultIsDependent = false;
  /// The test's atomic operation that this is, or is part of.
  int Origin = -1;
};

/// Registers start at 0. Steps are added at the end.
struct Code {
  std::vector<Step> Steps;
  int Registers = 0;
  int Labels = 0;

  Operand newRegister() { return Operand::inRegister(Registers++); }
  int newLabel() { return Labels++; }

  /// Adds an access, and returns its result.
  Operand access(Step Access);
  Operand load(Operand Address, unsigned Size, unsigned Tags = 0);
  void store(Operand Address, Operand Data, unsigned Size, unsigned Tags = 0);
  void fence(unsigned Tags);
  void assign(Operand Register, Operand From);
  void place(int Label);
  void branch(Operand Condition, int Label);

  Operand compute(Operator Op, Operand Left, Operand Right);
  Operand truncate(Operand From, unsigned Bits);
  Operand extend(Operand From, unsigned Bits);
  /// \p Count bits from bit \p First.
  Operand field(Operand From, unsigned First, unsigned Count);
  /// \p Low has no more than \p Bits.
  Operand join(Operand Low, Operand High, unsigned Bits);
  Operand isZero(Operand Number) { return compute(Operator::Equal, Number, 0); }
  Operand isSet(Operand Number) { return compute(Operator::Below, 0, Number); }
  /// \p Condition is 0 or 1.
  Operand select(Operand Condition, Operand Then, Operand Else);
};

/// Shared location N starts at (N + 1) * LocationStride.
inline constexpr uint64_t LocationStride = 0x10000;
/// Memory within LocationStride of this address is private to each thread.
inline constexpr uint64_t StackTop = 0x70000000;

} // namespace apb::mixtest

#endif

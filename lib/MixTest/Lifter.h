// Gives instructions their meaning, as Code. Disassembled functions and litmus
// tests in assembly take the same way, so published verdicts test it too.

#ifndef APB_LIB_MIXTEST_LIFTER_H
#define APB_LIB_MIXTEST_LIFTER_H

#include "Litmus.h"
#include "llvm/ADT/StringMap.h"
#include <functional>
#include <memory>

namespace apb::mixtest {

struct LiftOptions {
  /// herd's spelling and meaning, where they are not the architecture's.
  bool IsLitmus = false;
  /// In a litmus test, the address of a location.
  std::function<uint64_t(llvm::StringRef)> Symbol;
  /// AArch64's LSE2: an aligned LDP or STP is one access.
  bool HasAtomicPairs = false;
};

/// How integers are passed to a function.
struct Convention {
  unsigned WordBits;
  std::vector<llvm::StringRef> Arguments;
  std::array<llvm::StringRef, 2> Results;
  llvm::StringRef StackPointer;
  /// A double word starts at an even register.
  bool AlignsPairs = false;
  /// A 32-bit argument is sign-extended, whatever its type.
  bool ExtendsWords = false;
};

class Lifter {
public:
  explicit Lifter(LiftOptions Options) : Options(std::move(Options)) {}
  virtual ~Lifter() = default;

  /// An instruction, a label, both or neither. False if it is not modelled.
  bool lift(llvm::StringRef Line);
  /// Ends the code, and returns a label that is used but not set, if any.
  std::optional<std::string> finish();

  /// False if there is no such register.
  bool preset(llvm::StringRef Name, Operand To);
  /// A register's place in Out, and its bits.
  std::optional<std::pair<Operand, unsigned>> observe(llvm::StringRef Name);
  virtual Convention convention() const = 0;

  Code Out;

protected:
  struct Register {
    /// The same for all names of one register; empty for the zero register.
    std::string Key;
    unsigned Bits = 64;
    /// A write keeps the higher bits.
    bool Merges = false;
  };
  virtual std::optional<Register> findRegister(llvm::StringRef Name) const = 0;
  /// Lifts Name and Operands, or calls fail().
  virtual void instruction() = 0;

  /// The N of a name such as "x12", if it is below \p Count.
  static std::optional<unsigned>
  numbered(llvm::StringRef Name, llvm::StringRef Prefix, unsigned Count);
  /// Splits at the commas outside brackets.
  static llvm::SmallVector<llvm::StringRef> split(llvm::StringRef List);

  void fail() { Failed = true; }
  /// An instruction with an operand that nobody asks for is not modelled.
  llvm::StringRef operand(size_t Index);
  llvm::ArrayRef<llvm::StringRef> operandsFrom(size_t Index);
  size_t operandCount() const { return Operands.size(); }

  Register registerNamed(llvm::StringRef Text);
  unsigned bitsOf(llvm::StringRef Text) { return registerNamed(Text).Bits; }
  Operand storage(llvm::StringRef Key);
  Value immediate(llvm::StringRef Text);
  /// A register or an immediate.
  Operand read(llvm::StringRef Text);
  void write(llvm::StringRef Text, Operand From);
  void setStorage(llvm::StringRef Key, Operand From);
  /// Two registers as one value, the lower half first.
  Operand readPair(llvm::StringRef Low, llvm::StringRef High);
  void writePair(llvm::StringRef Low, llvm::StringRef High, Operand From);

  void branch(Operand Condition, llvm::StringRef Label);
  void leave() { branch(1, ReturnLabel); }

  /// Shifts as "lsl", "lsr" or "asr" says.
  Operand shift(llvm::StringRef How, Operand From, Operand Count,
                unsigned Bits);
  /// The sum. With \p SetsFlags, it also sets the flags as Arm does.
  Operand addWithCarry(Operand Left, Operand Right, Operand Carry,
                       unsigned Bits, bool SetsFlags);
  void setSignAndZero(Operand Result, unsigned Bits);
  /// 1 if the flags meet a condition with one of Arm's names.
  Operand condition(llvm::StringRef Suffix);
  /// The address in the operands from \p Index on, in Arm's syntax. It updates
  /// the base, if they say so. \p Offset reads what follows the base.
  Operand armAddress(
      size_t Index, unsigned Bits,
      llvm::function_ref<Operand(llvm::ArrayRef<llvm::StringRef>)> Offset);
  Operand invert(Operand From) {
    return Out.compute(Operator::Xor, From, ~Value{0});
  }

  const LiftOptions Options;
  /// The mnemonic, in lower case.
  llvm::StringRef Name;
  /// While set, a register is written only if this is 1.
  std::optional<Operand> Predicate;

private:
  static constexpr llvm::StringLiteral ReturnLabel = " return";
  struct Label {
    int Number = -1;
    bool IsPlaced = false;
  };
  Label &label(llvm::StringRef Text);
  void place(llvm::StringRef Text);

  llvm::SmallVector<llvm::StringRef> Operands;
  size_t OperandsTaken = 0;
  bool Failed = false;
  llvm::StringMap<Operand> Storage;
  llvm::StringMap<Label> Labels;
};

std::unique_ptr<Lifter> makeLifter(Language In, const LiftOptions &Options);

std::unique_ptr<Lifter> makeX86Lifter(const LiftOptions &Options);
std::unique_ptr<Lifter> makeArmLifter(const LiftOptions &Options);
std::unique_ptr<Lifter> makeAArch64Lifter(const LiftOptions &Options);
std::unique_ptr<Lifter> makeRISCVLifter(const LiftOptions &Options,
                                        unsigned Bits);

/// The tags of Arm's DMB or DSB with that option. All threads are taken to be
/// in one inner shareable domain.
std::optional<unsigned> armBarrierTags(llvm::StringRef Option);

} // namespace apb::mixtest

#endif

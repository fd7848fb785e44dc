// x86-64, in Intel's syntax.

#include "Lifter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::mixtest {
namespace {

class X86Lifter final : public Lifter {
public:
  using Lifter::Lifter;

  Convention convention() const override {
    return {.WordBits = 64,
            .Arguments = {"rdi", "rsi", "rdx", "rcx", "r8", "r9"},
            .Results = {"rax", "rdx"},
            .StackPointer = "rsp"};
  }

private:
  static constexpr unsigned LockedTags = Locked | OrdersAll;

  std::optional<Register> findRegister(StringRef Text) const override {
    if (numbered(Text, "xmm", 16))
      return Register{Text.str(), 128};
    for (StringRef Base : {"ax", "bx", "cx", "dx", "si", "di", "bp", "sp"}) {
      if (Text == Base || Text == (Base.rtrim('x') + "l").str())
        return Register{Base.str(), Text == Base ? 16U : 8U, true};
      if (Text.substr(1) == Base && (Text[0] == 'r' || Text[0] == 'e'))
        return Register{Base.str(), Text[0] == 'r' ? 64U : 32U};
    }
    unsigned Bits = Text.consume_back("b")   ? 8
                    : Text.consume_back("w") ? 16
                    : Text.consume_back("d") ? 32
                                             : 64;
    if (numbered(Text, "r", 16) >= 8U)
      return Register{Text.str(), Bits, Bits < 32};
    return std::nullopt;
  }

  void instruction() override {
    if (Name == "lock") {
      HasPrefix = true;
      return;
    }
    if (!control() && !move() && !exchange() && !arithmetic() && !vector())
      fail();
    if (std::exchange(HasPrefix, false))
      fail();
  }

  bool takePrefix() { return std::exchange(HasPrefix, false); }
  static bool isMemory(StringRef Text) { return Text.ends_with("]"); }

  unsigned widthOf(StringRef Text) {
    static const StringMap<unsigned> Widths = {{"byte", 8},
                                               {"word", 16},
                                               {"dword", 32},
                                               {"qword", 64},
                                               {"xmmword", 128}};
    if (!isMemory(Text))
      return bitsOf(Text);
    StringRef Before = Text.split('[').first.trim();
    if (Before.empty()) // As herd writes it.
      return 32;
    std::string Lower = Before.lower();
    StringRef Word = Lower;
    if (!Word.consume_back(" ptr") || !Widths.contains(Word)) {
      fail();
      return 32;
    }
    return Widths.lookup(Word);
  }

  Operand address(StringRef Text) {
    Operand Sum = 0;
    Operator Sign = Operator::Add;
    for (Text = Text.split('[').second.rtrim(']'); !Text.empty();) {
      size_t End = Text.find_first_of("+-");
      auto [First, Second] = Text.take_front(End).trim().split('*');
      Operand Part = 0;
      if (Options.IsLitmus && !First.empty() && isAlpha(First[0]) &&
          !findRegister(First.lower()))
        Part = Options.Symbol(First);
      else if (!First.empty())
        Part = read(First);
      if (!Second.empty())
        Part = Out.compute(Operator::Mul, Part, read(Second));
      Sum = Out.compute(Sign, Sum, Part);
      Text = Text.substr(End);
      Sign = Text.starts_with("-") ? Operator::Sub : Operator::Add;
      Text = Text.substr(1);
    }
    return Out.truncate(Sum, 64);
  }

  /// Only the aligned moves of AVX are atomic on 16 bytes.
  Step plainAccess(Action Does, StringRef Text) {
    unsigned Size = widthOf(Text) / 8;
    bool IsWhole =
        Size < 16 || is_contained({"vmovdqa", "vmovaps", "vmovapd"}, Name);
    return {.Does = Does,
            .Left = address(Text),
            .Size = Size,
            .Granule = IsWhole ? Size : 8};
  }

  Operand get(StringRef Text) {
    return isMemory(Text) ? Out.access(plainAccess(Action::Load, Text))
                          : read(Text);
  }

  void put(StringRef Text, Operand From) {
    if (!isMemory(Text))
      return write(Text, From);
    Step Made = plainAccess(Action::Store, Text);
    Made.Right = From;
    Out.access(Made);
  }

  Step lockedAccess(Action Does, StringRef Text, Operand Data) {
    return {.Does = Does,
            .Left = address(Text),
            .Right = Data,
            .Size = widthOf(Text) / 8,
            .ReadTags = LockedTags,
            .WriteTags = LockedTags,
            .FailureTags = LockedTags};
  }

  Operand update(StringRef Text, Operator Op, Operand Data) {
    Step Made = lockedAccess(Action::Update, Text, Data);
    Made.Op = Op;
    return Out.access(Made);
  }

  Operand holds(StringRef Suffix) {
    static const StringMap<StringRef> ArmNames = {
        {"e", "eq"},  {"ne", "ne"}, {"b", "cs"},  {"ae", "cc"}, {"s", "mi"},
        {"ns", "pl"}, {"l", "lt"},  {"ge", "ge"}, {"g", "gt"},  {"le", "le"}};
    return condition(ArmNames.lookup(Suffix));
  }

  bool control() {
    if (Name == "ret")
      leave();
    else if (Name.starts_with("j"))
      branch(Name == "jmp" ? 1 : holds(Name.drop_front()), operand(0));
    else if (Name == "mfence")
      Out.fence(OrdersAll);
    else
      return is_contained({"endbr64", "lfence", "sfence", "pause"}, Name);
    return true;
  }

  bool move() {
    if (is_contained({"mov", "movabs", "movzx"}, Name)) {
      put(operand(0), get(operand(1)));
    } else if (Name == "movsx" || Name == "movsxd") {
      put(operand(0), Out.extend(get(operand(1)), widthOf(operand(1))));
    } else if (Name == "lea") {
      write(operand(0), address(operand(1)));
    } else if (Name.starts_with("set")) {
      put(operand(0), holds(Name.drop_front(3)));
    } else if (Name.starts_with("cmov")) {
      Operand Then = get(operand(1)), Else = read(operand(0));
      write(operand(0), Out.select(holds(Name.drop_front(4)), Then, Else));
    } else if (Name == "push") {
      Operand Data = get(operand(0));
      write("rsp", Out.compute(Operator::Sub, read("rsp"), 8));
      Out.store(read("rsp"), Data, 8);
    } else if (Name == "pop" || Name == "leave") {
      Operand At = read(Name == "pop" ? "rsp" : "rbp");
      write("rsp", Out.compute(Operator::Add, At, 8));
      put(Name == "pop" ? operand(0) : "rbp", Out.load(At, 8));
    } else {
      return false;
    }
    return true;
  }

  bool exchange() {
    if (Name == "xchg") {
      takePrefix();
      StringRef Place = operand(0), Other = operand(1);
      if (isMemory(Other))
        std::swap(Place, Other);
      Operand Data = read(Other);
      Operand Old = isMemory(Place) ? update(Place, Operator::Replace, Data)
                                    : read(Place);
      if (!isMemory(Place))
        write(Place, Data);
      write(Other, Old);
    } else if (Name == "xadd" && takePrefix()) {
      Operand Data = read(operand(1));
      Operand Old = update(operand(0), Operator::Add, Data);
      addWithCarry(Old, Data, 0, widthOf(operand(0)), true);
      write(operand(1), Old);
    } else if ((Name == "cmpxchg" || Name == "cmpxchg16b") && takePrefix()) {
      compareAndSwap();
    } else {
      return false;
    }
    return true;
  }

  void compareAndSwap() {
    bool IsPair = Name == "cmpxchg16b";
    Step Made =
        lockedAccess(Action::CompareAndSwap, operand(0),
                     IsPair ? readPair("rbx", "rcx") : read(operand(1)));
    StringRef Accumulator = Made.Size == 1   ? "al"
                            : Made.Size == 2 ? "ax"
                            : Made.Size == 4 ? "eax"
                                             : "rax";
    Made.Expected = IsPair ? readPair("rax", "rdx") : read(Accumulator);
    Operand Swapped = Out.newRegister();
    Made.Status = Swapped.Register;
    Operand Old = Out.access(Made);
    if (!IsPair)
      subtract(Made.Expected, Old, 1, Made.Size * 8);
    setStorage("Z", Swapped);
    Predicate = Out.isZero(Swapped);
    IsPair ? writePair("rax", "rdx", Old) : write(Accumulator, Old);
  }

  /// The carry is a borrow here, unlike Arm's.
  Operand subtract(Operand Left, Operand Right, Operand NoBorrow,
                   unsigned Bits) {
    Operand Result = addWithCarry(Left, invert(Right), NoBorrow, Bits, true);
    setStorage("C", condition("cc"));
    return Result;
  }

  bool arithmetic() {
    static const StringMap<Operator> Operators = {
        {"add", Operator::Add},  {"adc", Operator::Add}, {"inc", Operator::Add},
        {"sub", Operator::Sub},  {"sbb", Operator::Sub}, {"dec", Operator::Sub},
        {"cmp", Operator::Sub},  {"neg", Operator::Sub}, {"and", Operator::And},
        {"test", Operator::And}, {"or", Operator::Or},   {"xor", Operator::Xor},
        {"not", Operator::Xor}};
    if (!Operators.contains(Name))
      return false;
    Operator Op = Operators.lookup(Name);
    bool Counts = Name == "inc" || Name == "dec";
    bool Carries = Name == "adc" || Name == "sbb";
    unsigned Bits = widthOf(operand(0));
    Operand Right = Counts          ? 1
                    : Name == "not" ? ~Value{0}
                    : Name == "neg" ? 0
                                    : get(operand(1));
    bool IsLocked = !Carries && Name != "neg" && takePrefix();
    Operand Left = IsLocked ? update(operand(0), Op, Right) : get(operand(0));
    if (Name == "neg")
      std::swap(Left, Right);
    Operand Carry = condition("cs"), Result;
    if (Op == Operator::Add)
      Result = addWithCarry(Left, Right, Carries ? Carry : 0, Bits, true);
    else if (Op == Operator::Sub)
      Result = subtract(Left, Right, Carries ? Out.isZero(Carry) : 1, Bits);
    else
      Result = addWithCarry(Op == Operator::Xor && operandCount() == 2 &&
                                    operand(0) == operand(1)
                                ? 0
                                : Out.compute(Op, Left, Right),
                            0, 0, Bits, Name != "not");
    if (Counts)
      setStorage("C", Carry);
    if (!IsLocked && Name != "cmp" && Name != "test")
      put(operand(0), Result);
    return true;
  }

  /// What compilers use to move 16 bytes to and from a pair of registers.
  bool vector() {
    StringRef Stem = Name;
    size_t First = Stem.consume_front("v");
    Operand Result;
    if (is_contained({"movdqa", "movaps", "movapd", "movdqu", "movups"},
                     Stem)) {
      Result = get(operand(1));
    } else if (Stem == "movq") {
      Result = Out.truncate(get(operand(1)), 64);
    } else if (Stem == "pextrq") {
      Result = Out.field(read(operand(1)), immediate(operand(2)) % 2 * 64, 64);
    } else if (Stem == "punpcklqdq" ||
               (Stem == "pinsrq" && immediate(operand(First + 2)) == 1)) {
      Operand Low = Out.truncate(read(operand(First)), 64);
      Result = Out.join(Low, get(operand(First + 1)), 64);
    } else if (Stem == "xorps" || Stem == "pxor") {
      Operand Left = read(operand(First));
      Result = Out.compute(Operator::Xor, Left, get(operand(First + 1)));
    } else {
      return false;
    }
    put(operand(0), Result);
    return true;
  }

  bool HasPrefix = false;
};

} // namespace

std::unique_ptr<Lifter> makeX86Lifter(const LiftOptions &Options) {
  return std::make_unique<X86Lifter>(Options);
}

} // namespace apb::mixtest

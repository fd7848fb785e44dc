// AArch32, in both the Arm and the Thumb instruction set, as an Armv8 machine
// runs it.

#include "Lifter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace apb::mixtest {
namespace {

class ArmLifter final : public Lifter {
public:
  using Lifter::Lifter;

  Convention convention() const override {
    return {.WordBits = 32,
            .Arguments = {"r0", "r1", "r2", "r3"},
            .Results = {"r0", "r1"},
            .StackPointer = "sp",
            .AlignsPairs = true};
  }

private:
  std::optional<Register> findRegister(StringRef Text) const override {
    if (Text == "sp" || Text == "lr" || numbered(Text, "r", 13))
      return Register{Text.str(), 32};
    return std::nullopt;
  }

  void instruction() override {
    static const std::string Suffix =
        "(eq|ne|cs|hs|cc|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?(\\.[wn])?$";
    static const Regex Computes(
        "^(mov[wt]?|mvn|addw?|adc|subw?|sbc|rsb|rsc|and|bic|orr|orn|eor|cmp|"
        "cmn|tst|teq|lsl|lsr|asr|clz|[su]xt[bh])(s?)" +
        Suffix);
    static const Regex Acts(
        "^(b|bx|cbn?z|push|pop|ldm|stm|dmb|dsb|isb|mcr|clrex|"
        "(ldr|lda|str|stl)(ex)?(s?[bh]|d)?)" +
        Suffix);
    // Each instruction of an IT block is printed with its own condition.
    if (Name.starts_with("it") &&
        Name.find_first_not_of("ite") == StringRef::npos) {
      operand(0);
      return;
    }
    SmallVector<StringRef> Parts;
    if (Computes.match(Name, &Parts)) {
      if (!Parts[3].empty())
        Predicate = condition(Parts[3]);
      return compute(Parts[1], !Parts[2].empty());
    }
    if (!Acts.match(Name, &Parts))
      return fail();
    int Skip = Out.newLabel();
    if (!Parts[5].empty())
      Out.branch(Out.isZero(condition(Parts[5])), Skip);
    if (Parts[2].empty())
      control(Parts[1]);
    else if (Parts[2] == "ldr" && operand(0) == "pc" &&
             join(operandsFrom(1), ",") == "[sp],#4")
      leave();
    else
      transfer(Parts[2], !Parts[3].empty(), Parts[4]);
    Out.place(Skip);
  }

  void control(StringRef Stem) {
    if (Stem == "b") {
      branch(1, operand(0));
    } else if (Stem == "bx" && operand(0).equals_insensitive("lr")) {
      leave();
    } else if (Stem == "cbz" || Stem == "cbnz") {
      Operand Tested = read(operand(0));
      branch(Stem == "cbz" ? Out.isZero(Tested) : Tested, operand(1));
    } else if (Stem == "dmb" || Stem == "dsb") {
      std::optional<unsigned> Tags =
          armBarrierTags(operandCount() ? operand(0) : "sy");
      if (!Tags)
        fail();
      Out.fence(Tags.value_or(0));
    } else if (Stem == "mcr" && operand(0) == "p15" && operand(1) == "#0" &&
               join(operandsFrom(3), ",") == "c7,c10,#5") {
      Out.fence(OrdersAll); // Armv6's form of DMB.
    } else if (Stem == "isb") {
      std::ignore = operandsFrom(0);
      Out.fence(InstructionBarrier);
    } else if (Stem == "push" || Stem == "pop") {
      stack(Stem == "push");
    } else if (Stem == "ldm" || Stem == "stm") {
      multiple(Stem == "stm", read(operand(0)), registerList(1));
    } else if (Stem != "clrex" || Options.IsLitmus) {
      // After CLREX, compilers take a new reservation before they store.
      fail();
    }
  }

  SmallVector<StringRef> registerList(size_t Index) {
    return split(operand(Index).trim("{}"));
  }

  /// Each word is an access of its own, and they are in no order.
  void multiple(bool Stores, Operand At, ArrayRef<StringRef> List) {
    for (auto [Index, Each] : enumerate(List)) {
      Operand Slot = Out.compute(Operator::Add, At, Value{Index} * 4);
      if (Stores)
        Out.store(Slot, read(Each), 4);
      else
        write(Each, Out.load(Slot, 4));
    }
  }

  void stack(bool Pushes) {
    SmallVector<StringRef> List = registerList(0);
    Operand Before = read("sp");
    Operand After = Out.compute(Pushes ? Operator::Sub : Operator::Add, Before,
                                Value{List.size()} * 4);
    bool Returns = !Pushes && !List.empty() && List.back() == "pc";
    multiple(Pushes, Pushes ? After : Before,
             ArrayRef(List).drop_back(Returns));
    write("sp", After);
    if (Returns)
      leave();
  }

  /// A register or immediate, and then perhaps a shift.
  Operand modified(ArrayRef<StringRef> Parts) {
    if (Parts.empty() || Parts.size() > 2) {
      fail();
      return 0;
    }
    Operand From = read(Parts[0]);
    if (Parts.size() == 1)
      return From;
    std::string Lower = Parts[1].lower();
    auto [How, Count] = getToken(Lower);
    return shift(How, From, Out.truncate(read(Count.trim()), 8), 32);
  }

  Operand address(size_t Index) {
    return armAddress(
        Index, 32, [&](ArrayRef<StringRef> Parts) { return modified(Parts); });
  }

  /// An aligned LDRD or STRD is one access on every Armv8 machine.
  void transfer(StringRef Stem, bool IsExclusive, StringRef Width) {
    bool Loads = Stem[0] == 'l', IsSigned = Width.consume_front("s");
    bool IsPair = Width == "d";
    Step Made = {.Size = IsPair         ? 8U
                         : Width == "h" ? 2U
                         : Width == "b" ? 1U
                                        : 4U};
    Made.Does = Loads ? (IsExclusive ? Action::LoadExclusive : Action::Load)
                      : (IsExclusive ? Action::StoreExclusive : Action::Store);
    Made.ReadTags = Made.WriteTags = (IsExclusive ? Exclusive : 0) |
                                     (Stem == "lda" ? Acquire | SeqCst : 0) |
                                     (Stem == "stl" ? Release | SeqCst : 0);
    size_t Data = !Loads && IsExclusive;
    if (!Loads)
      Made.Right = IsPair ? readPair(operand(Data), operand(Data + 1))
                          : read(operand(Data));
    Made.Left = address(Data + 1 + IsPair);
    Operand Result = Out.access(Made);
    if (Loads && IsPair)
      writePair(operand(0), operand(1), Result);
    else if (Loads || IsExclusive)
      write(operand(0), IsSigned ? Out.extend(Result, Made.Size * 8) : Result);
  }

  Operand leadingZeros(Operand From) {
    Operand Count = 0;
    for (unsigned Bit = 0; Bit < 32; ++Bit)
      Count = Out.compute(Operator::Add, Count,
                          Out.compute(Operator::Below, From, Value{1} << Bit));
    return Count;
  }

  /// The result of an instruction with one source, if \p Stem is one.
  std::optional<Operand> unary(StringRef Stem) {
    if (Stem == "movt") {
      Operand Low = Out.truncate(read(operand(0)), 16);
      return Out.join(Low, read(operand(1)), 16);
    }
    if (Stem.starts_with("mov"))
      return modified(operandsFrom(1));
    if (Stem == "mvn")
      return invert(modified(operandsFrom(1)));
    if (Stem == "clz")
      return leadingZeros(read(operand(1)));
    if (Stem.substr(1, 2) != "xt")
      return std::nullopt;
    unsigned Bits = Stem.back() == 'b' ? 8 : 16;
    return Stem[0] == 's' ? Out.extend(read(operand(1)), Bits)
                          : Out.truncate(read(operand(1)), Bits);
  }

  void compute(StringRef Stem, bool SetsFlags) {
    static const StringMap<StringRef> Tests = {
        {"cmp", "sub"}, {"cmn", "add"}, {"tst", "and"}, {"teq", "eor"}};
    static const StringMap<Operator> Logical = {{"and", Operator::And},
                                                {"bic", Operator::And},
                                                {"orr", Operator::Or},
                                                {"orn", Operator::Or},
                                                {"eor", Operator::Xor}};
    bool IsTest = Tests.contains(Stem);
    SetsFlags |= IsTest;
    std::optional<Operand> Result = unary(Stem);
    Stem = IsTest ? Tests.lookup(Stem) : Stem.take_front(3);
    bool Adds = false;
    if (!Result) {
      // Thumb's short forms leave out the first source.
      size_t First = !IsTest && operandCount() > 2;
      Operand Left = read(operand(First));
      Operand Right = modified(operandsFrom(First + 1));
      if (Stem[0] == 'r')
        std::swap(Left, Right);
      bool Subtracts = Stem[0] == 's' || Stem[0] == 'r';
      if (Subtracts || Stem == "bic" || Stem == "orn")
        Right = invert(Right);
      Adds = Subtracts || Stem.starts_with("ad");
      if (Adds)
        Result = addWithCarry(Left, Right,
                              Stem.ends_with("c") ? condition("cs") : Subtracts,
                              32, SetsFlags);
      else if (Logical.contains(Stem))
        Result = Out.compute(Logical.lookup(Stem), Left, Right);
      else
        Result = shift(Stem, Left, Out.truncate(Right, 8), 32);
    }
    if (SetsFlags && !Adds)
      setSignAndZero(*Result, 32);
    // A shifter may set the carry, and that is not modelled.
    if (SetsFlags)
      CarryIsKnown = Adds || (CarryIsKnown && cannotShift(Stem));
    if (!IsTest)
      write(operand(0), *Result);
  }

  bool cannotShift(StringRef Stem) {
    return !is_contained({"lsl", "lsr", "asr"}, Stem) &&
           none_of(operandsFrom(0), [&](StringRef Each) {
             return Each.contains(' ') ||
                    (Each.starts_with("#") && immediate(Each) > 255);
           });
  }

  Operand condition(StringRef Suffix) {
    if (!CarryIsKnown &&
        is_contained({"cs", "hs", "cc", "lo", "hi", "ls"}, Suffix))
      fail();
    return Lifter::condition(Suffix);
  }

  bool CarryIsKnown = true;
};

} // namespace

std::unique_ptr<Lifter> makeArmLifter(const LiftOptions &Options) {
  return std::make_unique<ArmLifter>(Options);
}

} // namespace apb::mixtest

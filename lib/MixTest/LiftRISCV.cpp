// RISC-V, with the A, Zabha, Zacas and Zalasr extensions.

#include "Lifter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::mixtest {
namespace {

class RISCVLifter final : public Lifter {
public:
  RISCVLifter(const LiftOptions &Options, unsigned Bits)
      : Lifter(Options), Bits(Bits) {}

  Convention convention() const override {
    return {.WordBits = Bits,
            .Arguments = {"a0", "a1", "a2", "a3", "a4", "a5"},
            .Results = {"a0", "a1"},
            .StackPointer = "sp",
            .ExtendsWords = true};
  }

private:
  static std::optional<unsigned> numberOf(StringRef Text) {
    static constexpr StringLiteral Names[] = {
        "zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
        "a1",   "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
        "s6",   "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"};
    const auto *Found = find(Names, Text == "fp" ? "s0" : Text);
    return Found != std::end(Names) ? std::optional<unsigned>(Found - Names)
                                    : numbered(Text, "x", 32);
  }

  std::optional<Register> findRegister(StringRef Text) const override {
    std::optional<unsigned> Number = numberOf(Text);
    if (!Number)
      return std::nullopt;
    return Register{*Number ? utostr(*Number) : "", Bits};
  }

  void instruction() override {
    if (!control() && !fence() && !memory() && !arithmetic() && !unary())
      fail();
  }

  Operand less(Operand Left, Operand Right, bool IsUnsigned) {
    Left = IsUnsigned ? Out.truncate(Left, Bits) : Out.extend(Left, Bits);
    Right = IsUnsigned ? Out.truncate(Right, Bits) : Out.extend(Right, Bits);
    return Out.compute(IsUnsigned ? Operator::Below : Operator::Less, Left,
                       Right);
  }

  bool control() {
    if (Name == "ret" || Name == "j") {
      Name == "j" ? branch(1, operand(0)) : leave();
      return true;
    }
    StringRef Test = Name;
    bool WithZero = Test.consume_back("z"), IsUnsigned = Test.consume_back("u");
    if (!is_contained({"beq", "bne", "blt", "bge", "bgt", "ble"}, Test))
      return false;
    Operand Left = read(operand(0)), Right = WithZero ? 0 : read(operand(1));
    if (Test == "bgt" || Test == "ble")
      std::swap(Left, Right);
    Operand Holds = Test == "beq" || Test == "bne"
                        ? Out.compute(Operator::Equal, Left, Right)
                        : less(Left, Right, IsUnsigned);
    branch(Test.back() == 'e' ? Out.isZero(Holds) : Holds,
           operand(WithZero ? 1 : 2));
    return true;
  }

  bool fence() {
    if (Name == "fence.tso")
      Out.fence(OrdersAll & ~OrdersWR);
    if (Name != "fence")
      return Name == "fence.tso" || Name == "fence.i";
    std::string Sides[2] = {"rw", "rw"};
    if (operandCount())
      for (auto [Index, Side] : enumerate(Sides))
        Side = operand(Index).lower();
    if ((Sides[0] + Sides[1]).find_first_not_of("iorw") != std::string::npos)
      return false;
    auto Orders = [&](char Before, char After, unsigned Tag) {
      return is_contained(Sides[0], Before) && is_contained(Sides[1], After)
                 ? Tag
                 : 0;
    };
    Out.fence(Orders('r', 'r', OrdersRR) | Orders('r', 'w', OrdersRW) |
              Orders('w', 'r', OrdersWR) | Orders('w', 'w', OrdersWW));
    return true;
  }

  Operand address(size_t Index) {
    auto [Offset, Base] = operand(Index).split('(');
    if (!Base.consume_back(")"))
      fail();
    Operand At = read(Base.trim());
    if (Offset.empty() || immediate(Offset) == 0)
      return At;
    return Out.truncate(Out.compute(Operator::Add, At, immediate(Offset)),
                        Bits);
  }

  static unsigned sizeOf(StringRef Letter) {
    size_t Index = StringRef("bhwdq").find(Letter);
    return Letter.size() == 1 && Index != StringRef::npos ? 1U << Index : 0;
  }

  bool memory() {
    StringRef Stem = Name;
    unsigned Tags = 0;
    if (Stem.consume_back(".aqrl"))
      Tags = Acquire | Release;
    Tags |= Stem.consume_back(".rl") ? Release : 0;
    Tags |= Stem.consume_back(".aq") ? Acquire : 0;
    if (Stem.contains('.'))
      return atomic(Stem.split('.').first, sizeOf(Stem.split('.').second),
                    Tags ? Tags | SeqCst : 0);
    // In herd's tests, lw.aq and sw.rl are older than Zalasr, and are RCpc.
    if (Tags && !Options.IsLitmus)
      Tags |= SeqCst;
    bool Loads = Stem.consume_front("l");
    bool IsUnsigned = Loads && Stem.consume_back("u");
    unsigned Size = Loads || Stem.consume_front("s") ? sizeOf(Stem) : 0;
    if (!Size || Size * 8 > Bits)
      return false;
    Operand At = address(1);
    if (!Loads) {
      Out.store(At, read(operand(0)), Size, Tags);
      return true;
    }
    Operand Data = Out.load(At, Size, Tags);
    write(operand(0), IsUnsigned ? Data : Out.extend(Data, Size * 8));
    return true;
  }

  /// The second register of a pair.
  std::string after(StringRef First) {
    unsigned Number = numberOf(First.lower()).value_or(0);
    return "x" + utostr(Number ? Number + 1 : 0);
  }

  bool atomic(StringRef Stem, unsigned Size, unsigned Tags) {
    static const StringMap<Operator> Amos = {
        {"amoswap", Operator::Replace}, {"amoadd", Operator::Add},
        {"amoand", Operator::And},      {"amoor", Operator::Or},
        {"amoxor", Operator::Xor},      {"amocas", Operator::Equal}};
    bool IsAmo = Amos.contains(Stem), IsPair = Size * 8 > Bits;
    if (!Size || (!IsAmo && Stem != "lr" && Stem != "sc"))
      return false;
    Tags |= IsAmo ? Locked : Exclusive;
    Step Made = {.Does = Stem == "amocas" ? Action::CompareAndSwap
                         : IsAmo          ? Action::Update
                         : Stem == "lr"   ? Action::LoadExclusive
                                          : Action::StoreExclusive,
                 .Op = Amos.lookup(Stem),
                 .Size = Size,
                 .ReadTags = Tags,
                 .WriteTags = Tags,
                 // An AMOCAS that fails does not release.
                 .FailureTags = Tags & Acquire ? Tags & ~Release : Locked,
                 .ResultIsDependent = true};
    auto Take = [&](StringRef From) {
      return IsPair ? readPair(From, after(From))
                    : Out.truncate(read(From), Size * 8);
    };
    if (Stem == "amocas")
      Made.Expected = Take(operand(0));
    if (Stem != "lr")
      Made.Right = Take(operand(1));
    Made.Left = address(Stem == "lr" ? 1 : 2);
    Operand Result = Out.access(Made);
    if (IsPair)
      writePair(operand(0), after(operand(0)), Result);
    else
      write(operand(0), Out.extend(Result, Size * 8));
    return true;
  }

  bool arithmetic() {
    static const StringMap<Operator> Plain = {
        {"add", Operator::Add}, {"sub", Operator::Sub},
        {"and", Operator::And}, {"or", Operator::Or},
        {"xor", Operator::Xor}, {"andn", Operator::AndNot},
        {"mul", Operator::Mul}};
    static const StringMap<StringRef> Shifts = {
        {"sll", "lsl"}, {"srl", "lsr"}, {"sra", "asr"}};
    StringRef Stem = Name;
    bool OnWords = Stem.consume_back("w"), IsUnsigned = Stem.consume_back("u");
    Stem.consume_back("i");
    if (Stem != "slt" &&
        (IsUnsigned || (!Plain.contains(Stem) && !Shifts.contains(Stem))))
      return false;
    unsigned Width = OnWords ? 32 : Bits;
    Operand Left = read(operand(1)), Right = read(operand(2));
    Operand Result =
        Stem == "slt" ? less(Left, Right, IsUnsigned)
        : Plain.contains(Stem)
            ? Out.compute(Plain.lookup(Stem), Left, Right)
            : shift(Shifts.lookup(Stem), Left,
                    Out.compute(Operator::And, Right, Width - 1), Width);
    write(operand(0), OnWords ? Out.extend(Result, 32) : Result);
    return true;
  }

  bool unary() {
    Operand From = read(operand(1));
    unsigned Width = sizeOf(Name.split('.').second) * 8;
    if (Name == "lui")
      From = Out.extend(shift("lsl", From, 12, Bits), 32);
    else if (Name == "not")
      From = invert(From);
    else if (Name == "neg" || Name == "negw")
      From = Out.extend(Out.compute(Operator::Sub, 0, From),
                        Name == "neg" ? Bits : 32);
    else if (Name == "seqz" || Name == "snez")
      From = Name == "seqz" ? Out.isZero(From) : Out.isSet(From);
    else if (Name.starts_with("sext.") && Width)
      From = Out.extend(From, Width);
    else if (Name.starts_with("zext.") && Width)
      From = Out.truncate(From, Width);
    else if (Name != "li" && Name != "mv")
      return false;
    write(operand(0), From);
    return true;
  }

  unsigned Bits;
};

} // namespace

std::unique_ptr<Lifter> makeRISCVLifter(const LiftOptions &Options,
                                        unsigned Bits) {
  return std::make_unique<RISCVLifter>(Options, Bits);
}

} // namespace apb::mixtest

// AArch64, with exclusives, LSE, LSE2, LSE128 and RCpc.

#include "Lifter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::mixtest {
namespace {

class AArch64Lifter final : public Lifter {
public:
  using Lifter::Lifter;

  Convention convention() const override {
    return {.WordBits = 64,
            .Arguments = {"x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7"},
            .Results = {"x0", "x1"},
            .StackPointer = "sp",
            .AlignsPairs = true};
  }

private:
  std::optional<Register> findRegister(StringRef Text) const override {
    unsigned Bits = Text.starts_with("w") ? 32 : 64;
    if (Text == "wzr" || Text == "xzr")
      return Register{"", Bits};
    if (Text == "sp")
      return Register{"sp"};
    if (std::optional<unsigned> Number =
            numbered(Text, Bits == 32 ? "w" : "x", 31))
      return Register{utostr(*Number), Bits};
    return std::nullopt;
  }

  void instruction() override {
    if (!control() && !transfer() && !atomic() && !arithmetic() && !choice() &&
        !move())
      fail();
  }

  bool control() {
    if (Name == "ret") {
      leave();
    } else if (Name == "b" || Name.starts_with("b.")) {
      branch(Name == "b" ? 1 : condition(Name.drop_front(2)), operand(0));
    } else if (is_contained({"cbz", "cbnz", "tbz", "tbnz"}, Name)) {
      Operand Tested = read(operand(0));
      if (Name[0] == 't')
        Tested = Out.field(Tested, immediate(operand(1)) % 64, 1);
      branch(Name.ends_with("nz") ? Tested : Out.isZero(Tested),
             operand(Name[0] == 't' ? 2 : 1));
    } else if (Name == "dmb" || Name == "dsb") {
      std::optional<unsigned> Tags = armBarrierTags(operand(0));
      Out.fence(Tags.value_or(0));
      return Tags.has_value();
    } else if (Name == "isb") {
      Out.fence(InstructionBarrier);
    } else if (is_contained({"bti", "prfm", "paciasp", "autiasp"}, Name)) {
      std::ignore = operandsFrom(0);
    } else {
      // After CLREX, compilers take a new reservation before they store.
      return Name == "clrex" && !Options.IsLitmus;
    }
    return true;
  }

  /// A register or immediate, and then perhaps a shift or an extension.
  Operand modified(ArrayRef<StringRef> Parts) {
    if (Parts.empty() || Parts.size() > 2) {
      fail();
      return 0;
    }
    Operand From = read(Parts[0]);
    if (Parts.size() == 1)
      return From;
    std::string Lower = Parts[1].lower();
    auto [How, Amount] = getToken(Lower);
    Value Count = Amount.empty() ? 0 : immediate(Amount);
    if (How.size() != 4 || How.substr(1, 2) != "xt")
      return shift(How, From, Count, From.isConstant() ? 64 : bitsOf(Parts[0]));
    return shift("lsl", extended(How, From), Count, 64);
  }

  /// \p How is such as "sxtw".
  Operand extended(StringRef How, Operand From) {
    size_t Width = StringRef("bhwx").find(How.back());
    if (Width == StringRef::npos || (How[0] != 's' && How[0] != 'u')) {
      fail();
      return 0;
    }
    return How[0] == 's' ? Out.extend(From, 8 << Width)
                         : Out.truncate(From, 8 << Width);
  }

  Operand address(size_t Index) {
    return armAddress(
        Index, 64, [&](ArrayRef<StringRef> Parts) { return modified(Parts); });
  }

  /// The size of an access that has this end to its name, or 0.
  unsigned sizeOf(StringRef Suffix, StringRef Data) {
    if (Suffix.empty())
      return bitsOf(Data) / 8;
    return Suffix == "b" ? 1 : Suffix == "h" ? 2 : Suffix == "w" ? 4 : 0;
  }

  struct Transfer {
    StringLiteral Stem;
    Action Does;
    unsigned Tags = 0;
    bool IsPair = false;
  };

  bool transfer() {
    constexpr unsigned A = Acquire | SeqCst, L = Release | SeqCst;
    static constexpr Transfer Transfers[] = {
        {"ldr", Action::Load},
        {"ldur", Action::Load},
        {"ldar", Action::Load, A},
        {"ldapr", Action::Load, Acquire},
        {"ldapur", Action::Load, Acquire},
        {"ldp", Action::Load, 0, true},
        {"ldiapp", Action::Load, Acquire, true},
        {"ldxr", Action::LoadExclusive, Exclusive},
        {"ldaxr", Action::LoadExclusive, Exclusive | A},
        {"ldxp", Action::LoadExclusive, Exclusive, true},
        {"ldaxp", Action::LoadExclusive, Exclusive | A, true},
        {"str", Action::Store},
        {"stur", Action::Store},
        {"stlr", Action::Store, L},
        {"stlur", Action::Store, L},
        {"stp", Action::Store, 0, true},
        {"stilp", Action::Store, L, true},
        {"stxr", Action::StoreExclusive, Exclusive},
        {"stlxr", Action::StoreExclusive, Exclusive | L},
        {"stxp", Action::StoreExclusive, Exclusive, true},
        {"stlxp", Action::StoreExclusive, Exclusive | L, true}};
    for (const Transfer &Form : Transfers)
      if (Name.starts_with(Form.Stem))
        return transfer(Form, Name.substr(Form.Stem.size()));
    return false;
  }

  bool transfer(const Transfer &Form, StringRef Suffix) {
    bool Loads = Name.starts_with("ld");
    bool IsSigned = Loads && Suffix.consume_front("s");
    size_t Data = Form.Does == Action::StoreExclusive;
    unsigned Size = sizeOf(Suffix, operand(Data));
    if (!Size || (Form.IsPair && !Suffix.empty()))
      return false;
    if (Form.IsPair && !Form.Tags && !Options.HasAtomicPairs) {
      twoAccesses(Loads, Size);
      return true;
    }
    Step Made = {.Does = Form.Does,
                 .Size = Size << Form.IsPair,
                 .ReadTags = Form.Tags,
                 .WriteTags = Form.Tags};
    if ((Form.Tags & Exclusive) && Made.Size == 16)
      Made.Granule = 8;
    if (!Loads)
      Made.Right = Form.IsPair ? readPair(operand(Data), operand(Data + 1))
                               : read(operand(Data));
    Made.Left = address(Data + 1 + Form.IsPair);
    Operand Result = Out.access(Made);
    if (Loads && Form.IsPair)
      writePair(operand(0), operand(1), Result);
    else if (Loads || Data)
      write(operand(0), IsSigned ? Out.extend(Result, Size * 8) : Result);
    return true;
  }

  /// LDP or STP without LSE2. Each half has its own dependencies.
  void twoAccesses(bool Loads, unsigned Size) {
    Operand At = address(2);
    for (size_t Half = 0; Half < 2; ++Half) {
      if (Loads)
        write(operand(Half), Out.load(At, Size));
      else
        Out.store(At, read(operand(Half)), Size);
      At = Out.compute(Operator::Add, At, Size);
    }
  }

  /// The forms of LSE: a stem, and then "p", "a", "l" and a size if they apply.
  bool atomic() {
    static constexpr std::pair<StringLiteral, Operator> Stems[] = {
        {"cas", Operator::Equal},    {"swp", Operator::Replace},
        {"ldadd", Operator::Add},    {"stadd", Operator::Add},
        {"ldclr", Operator::AndNot}, {"stclr", Operator::AndNot},
        {"ldset", Operator::Or},     {"stset", Operator::Or},
        {"ldeor", Operator::Xor},    {"steor", Operator::Xor}};
    StringRef Suffix = Name;
    const auto *Found = find_if(Stems, [&](const auto &Each) {
      return Suffix.consume_front(Each.first);
    });
    if (Found == std::end(Stems))
      return false;
    bool Compares = Found->first == "cas", OnlyStores = Name.starts_with("st");
    bool IsPair = Suffix.consume_front("p");
    bool Acquires = Suffix.consume_front("a");
    bool Releases = Suffix.consume_front("l");
    Step Made = {.Does = Compares ? Action::CompareAndSwap : Action::Update,
                 .Op = Found->second,
                 .Size = sizeOf(Suffix, operand(0)) << IsPair};
    if (!Made.Size)
      return false;
    auto Take = [&](size_t Index) {
      return IsPair ? readPair(operand(2 * Index), operand(2 * Index + 1))
                    : Out.truncate(read(operand(Index)), Made.Size * 8);
    };
    if (Compares)
      Made.Expected = Take(0);
    Made.Right = Take(Compares);
    Made.Left = address(OnlyStores ? 1 : Compares && IsPair ? 4 : 2);
    StringRef Target = OnlyStores ? "xzr" : operand(!Compares && !IsPair);
    // A read into the zero register does not acquire.
    Made.ReadTags = Locked | (registerNamed(Target).Key.empty() ? NoReturn
                              : Acquires ? Acquire | SeqCst
                                         : 0);
    Made.FailureTags = Made.ReadTags;
    Made.WriteTags = Locked | (Releases ? Release | SeqCst : 0);
    Operand Old = Out.access(Made);
    if (IsPair)
      writePair(Target, operand(1), Old);
    else
      write(Target, Old);
    return true;
  }

  bool arithmetic() {
    // Aliases that leave out the zero register, as a target or as a source.
    static const StringMap<StringRef> Tests = {
        {"cmp", "subs"}, {"cmn", "adds"}, {"tst", "ands"}};
    static const StringMap<StringRef> Unary = {
        {"neg", "sub"}, {"negs", "subs"}, {"ngc", "sbc"}, {"mvn", "orn"}};
    static const StringMap<std::pair<Operator, bool>> Inverting = {
        {"add", {Operator::Add, false}}, {"sub", {Operator::Add, true}},
        {"adc", {Operator::Add, false}}, {"sbc", {Operator::Add, true}},
        {"and", {Operator::And, false}}, {"bic", {Operator::And, true}},
        {"orr", {Operator::Or, false}},  {"orn", {Operator::Or, true}},
        {"eor", {Operator::Xor, false}}, {"eon", {Operator::Xor, true}}};
    bool IsTest = Tests.contains(Name), IsUnary = Unary.contains(Name);
    StringRef Stem = IsTest    ? Tests.lookup(Name)
                     : IsUnary ? Unary.lookup(Name)
                               : Name;
    bool SetsFlags = Stem.consume_back("s");
    if (!Inverting.contains(Stem))
      return false;
    auto [Op, Inverts] = Inverting.lookup(Stem);
    unsigned Bits = bitsOf(operand(0));
    Operand Left = IsUnary ? 0 : read(operand(!IsTest));
    Operand Right = modified(operandsFrom(IsTest || IsUnary ? 1 : 2));
    if (Inverts)
      Right = invert(Right);
    Operand Result =
        Op == Operator::Add
            ? addWithCarry(Left, Right,
                           Stem.ends_with("c") ? condition("cs") : Inverts,
                           Bits, SetsFlags)
            : Out.compute(Op, Left, Right);
    if (SetsFlags && Op != Operator::Add)
      addWithCarry(Result, 0, 0, Bits, true);
    if (!IsTest)
      write(operand(0), Result);
    return true;
  }

  bool choice() {
    if (Name == "ccmp") {
      Operand Holds = condition(operand(3));
      for (auto [Bit, Flag] :
           enumerate(ArrayRef<StringRef>{"V", "C", "Z", "N"}))
        setStorage(Flag, (immediate(operand(2)) >> Bit) & 1);
      Predicate = Holds;
      Operand Left = read(operand(0));
      addWithCarry(Left, invert(read(operand(1))), 1, bitsOf(operand(0)), true);
    } else if (Name == "cset" || Name == "csetm") {
      write(operand(0),
            Out.compute(Name == "cset" ? Operator::Add : Operator::Sub, 0,
                        condition(operand(1))));
    } else if (Name == "cinc") {
      Operand From = read(operand(1));
      write(operand(0),
            Out.compute(Operator::Add, From, condition(operand(2))));
    } else if (Name == "csel" || Name == "csinc") {
      Operand Then = read(operand(1));
      Operand Else =
          Out.compute(Operator::Add, read(operand(2)), Name != "csel");
      write(operand(0), Out.select(condition(operand(3)), Then, Else));
    } else {
      return false;
    }
    return true;
  }

  bool move() {
    if (Name == "mov" || Name == "movz") {
      write(operand(0), modified(operandsFrom(1)));
    } else if (is_contained({"sxtb", "sxth", "sxtw", "uxtb", "uxth"}, Name)) {
      write(operand(0), extended(Name, read(operand(1))));
    } else if (is_contained({"lsl", "lsr", "asr"}, Name)) {
      unsigned Bits = bitsOf(operand(0));
      Operand Count = Out.compute(Operator::And, read(operand(2)), Bits - 1);
      write(operand(0), shift(Name, read(operand(1)), Count, Bits));
    } else if (Name == "ubfx") {
      write(operand(0), Out.field(read(operand(1)), immediate(operand(2)),
                                  immediate(operand(3))));
    } else {
      return false;
    }
    return true;
  }
};

} // namespace

std::unique_ptr<Lifter> makeAArch64Lifter(const LiftOptions &Options) {
  return std::make_unique<AArch64Lifter>(Options);
}

} // namespace apb::mixtest

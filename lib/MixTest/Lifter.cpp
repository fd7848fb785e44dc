#include "Lifter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace apb::mixtest {

std::unique_ptr<Lifter> makeLifter(Language In, const LiftOptions &Options) {
  switch (In) {
  case Language::X86:
    return makeX86Lifter(Options);
  case Language::Arm:
    return makeArmLifter(Options);
  case Language::AArch64:
    return makeAArch64Lifter(Options);
  case Language::RISCV32:
    return makeRISCVLifter(Options, 32);
  case Language::RISCV64:
    return makeRISCVLifter(Options, 64);
  case Language::C:
    break;
  }
  llvm_unreachable("C has no instructions");
}

std::optional<unsigned> armBarrierTags(StringRef Option) {
  return StringSwitch<std::optional<unsigned>>(Option.lower())
      .Cases({"sy", "ish", "osh"}, OrdersAll)
      .Cases({"ld", "ishld", "oshld"}, OrdersRR | OrdersRW)
      .Cases({"st", "ishst", "oshst"}, OrdersWW)
      .Default(std::nullopt);
}

std::optional<unsigned> Lifter::numbered(StringRef Name, StringRef Prefix,
                                         unsigned Count) {
  unsigned Number = 0;
  if (!Name.consume_front(Prefix) || Name.getAsInteger(10, Number) ||
      Number >= Count)
    return std::nullopt;
  return Number;
}

SmallVector<StringRef> Lifter::split(StringRef List) {
  SmallVector<StringRef> Parts;
  int Depth = 0;
  while (!(List = List.trim()).empty()) {
    StringRef Part = List.take_until([&](char Letter) {
      Depth += StringRef("[({").contains(Letter);
      Depth -= StringRef("])}").contains(Letter);
      return Letter == ',' && Depth == 0;
    });
    Parts.push_back(Part.trim());
    List = List.substr(Part.size() + 1);
  }
  return Parts;
}

bool Lifter::lift(StringRef Line) {
  Failed = false;
  while (Line.contains(':')) {
    StringRef Before = Line.split(':').first.trim();
    if (Before.find_first_of(" \t") != StringRef::npos)
      break;
    place(Before);
    Line = Line.split(':').second;
  }
  auto [Mnemonic, List] = getToken(Line);
  if (Mnemonic.equals_insensitive("lock") && !List.trim().empty())
    return lift(Mnemonic) && lift(List);
  if (Mnemonic.empty())
    return !Failed;
  std::string Lower = Mnemonic.lower();
  Name = Lower;
  Operands = split(List);
  OperandsTaken = 0;
  if (Name == "nop")
    return !Failed;
  instruction();
  Predicate.reset();
  return !Failed && OperandsTaken == Operands.size();
}

Lifter::Label &Lifter::label(StringRef Text) {
  Label &Found = Labels[Text];
  if (Found.Number < 0)
    Found.Number = Out.newLabel();
  return Found;
}

void Lifter::place(StringRef Text) {
  Label &Found = label(Text);
  if (std::exchange(Found.IsPlaced, true))
    fail();
  Out.place(Found.Number);
}

void Lifter::branch(Operand Condition, StringRef Label) {
  Out.branch(Condition, label(Label).Number);
}

std::optional<std::string> Lifter::finish() {
  place(ReturnLabel);
  for (const auto &[Text, Each] : Labels)
    if (!Each.IsPlaced)
      return Text.str();
  return std::nullopt;
}

bool Lifter::preset(StringRef Name, Operand To) {
  Failed = false;
  write(Name, To);
  return !Failed;
}

std::optional<std::pair<Operand, unsigned>> Lifter::observe(StringRef Name) {
  std::optional<Register> Found = findRegister(Name.lower());
  if (!Found)
    return std::nullopt;
  return std::pair(storage(Found->Key), Found->Bits);
}

StringRef Lifter::operand(size_t Index) {
  OperandsTaken = std::max(OperandsTaken, Index + 1);
  return Index < Operands.size() ? Operands[Index] : "";
}

ArrayRef<StringRef> Lifter::operandsFrom(size_t Index) {
  OperandsTaken = std::max(Index, Operands.size());
  return ArrayRef(Operands).drop_front(std::min(Index, Operands.size()));
}

Lifter::Register Lifter::registerNamed(StringRef Text) {
  std::optional<Register> Found = findRegister(Text.lower());
  if (!Found)
    fail();
  return Found.value_or(Register());
}

Operand Lifter::storage(StringRef Key) {
  auto [Entry, IsNew] = Storage.try_emplace(Key);
  if (IsNew)
    Entry->second = Out.newRegister();
  return Entry->second;
}

Value Lifter::immediate(StringRef Text) {
  std::optional<Value> Number = parseValue(Text.trim().ltrim("#$"));
  if (!Number)
    fail();
  return Number.value_or(0);
}

Operand Lifter::read(StringRef Text) {
  std::optional<Register> Found = findRegister(Text.lower());
  if (!Found)
    return immediate(Text);
  return Found->Key.empty() ? 0
                            : Out.truncate(storage(Found->Key), Found->Bits);
}

void Lifter::setStorage(StringRef Key, Operand From) {
  Operand To = storage(Key);
  Out.assign(To, Predicate ? Out.select(*Predicate, From, To) : From);
}

void Lifter::write(StringRef Text, Operand From) {
  Register To = registerNamed(Text);
  if (To.Key.empty())
    return;
  From = Out.truncate(From, To.Bits);
  if (To.Merges)
    From = Out.compute(
        Operator::Or, From,
        Out.compute(Operator::And, storage(To.Key), ~lowBits(To.Bits)));
  setStorage(To.Key, From);
}

Operand Lifter::readPair(StringRef Low, StringRef High) {
  Operand First = read(Low);
  return Out.join(First, read(High), bitsOf(Low));
}

void Lifter::writePair(StringRef Low, StringRef High, Operand From) {
  write(Low, From);
  write(High, Out.compute(Operator::ShiftRight, From, bitsOf(Low)));
}

Operand Lifter::shift(StringRef How, Operand From, Operand Count,
                      unsigned Bits) {
  if (How == "asr")
    From = Out.extend(From, Bits);
  else if (How == "lsr")
    From = Out.truncate(From, Bits);
  else if (How != "lsl")
    fail();
  return Out.compute(How == "lsl" ? Operator::ShiftLeft : Operator::ShiftRight,
                     From, Count);
}

void Lifter::setSignAndZero(Operand Result, unsigned Bits) {
  setStorage("N", Out.field(Result, Bits - 1, 1));
  setStorage("Z", Out.isZero(Out.truncate(Result, Bits)));
}

Operand Lifter::addWithCarry(Operand Left, Operand Right, Operand Carry,
                             unsigned Bits, bool SetsFlags) {
  Left = Out.truncate(Left, Bits);
  Right = Out.truncate(Right, Bits);
  Operand Sum = Out.compute(Operator::Add,
                            Out.compute(Operator::Add, Left, Right), Carry);
  if (SetsFlags) {
    setSignAndZero(Sum, Bits);
    setStorage("C", Out.field(Sum, Bits, 1));
    Operand Turned = Out.compute(Operator::Xor, Left, Sum);
    Operand Differ = Out.compute(Operator::Xor, Left, Right);
    setStorage("V", Out.field(Out.compute(Operator::AndNot, Turned, Differ),
                              Bits - 1, 1));
  }
  return Sum;
}

Operand Lifter::condition(StringRef Suffix) {
  std::string Is = Suffix.lower();
  static const StringMap<StringRef> Opposites = {
      {"ne", "eq"}, {"cc", "cs"}, {"lo", "cs"}, {"pl", "mi"},
      {"vc", "vs"}, {"ls", "hi"}, {"ge", "lt"}, {"gt", "le"}};
  static const StringMap<StringRef> Flags = {
      {"eq", "Z"}, {"cs", "C"}, {"hs", "C"}, {"mi", "N"}, {"vs", "V"}};
  if (Opposites.contains(Is))
    return Out.isZero(condition(Opposites.lookup(Is)));
  if (Flags.contains(Is))
    return Out.truncate(storage(Flags.lookup(Is)), 1);
  if (Is == "hi")
    return Out.compute(Operator::AndNot, storage("C"), storage("Z"));
  if (Is == "lt")
    return Out.compute(Operator::Xor, storage("N"), storage("V"));
  if (Is == "le")
    return Out.compute(Operator::Or, condition("lt"), storage("Z"));
  if (Is != "al")
    fail();
  return 1;
}

Operand Lifter::armAddress(size_t Index, unsigned Bits,
                           function_ref<Operand(ArrayRef<StringRef>)> Offset) {
  StringRef Text = operand(Index);
  bool WritesBack = Text.consume_back("!");
  if (!Text.consume_front("[") || !Text.consume_back("]") ||
      Text.trim().empty()) {
    fail();
    return 0;
  }
  SmallVector<StringRef> Parts = split(Text);
  Operand At = read(Parts[0]);
  if (Parts.size() > 1)
    At = Out.truncate(
        Out.compute(Operator::Add, At, Offset(ArrayRef(Parts).drop_front())),
        Bits);
  if (WritesBack)
    write(Parts[0], At);
  else if (operandCount() > Index + 1)
    write(Parts[0], Out.compute(Operator::Add, At, read(operand(Index + 1))));
  return At;
}

} // namespace apb::mixtest

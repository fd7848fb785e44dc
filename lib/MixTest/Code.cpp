#include "Code.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::mixtest {

std::optional<Value> parseValue(StringRef Text) {
  bool IsNegative = Text.consume_front("-");
  APInt Digits;
  if (Text.getAsInteger(0, Digits) || Digits.getActiveBits() > 128)
    return std::nullopt;
  Digits = Digits.zextOrTrunc(128);
  Value Number = Value{Digits.extractBitsAsZExtValue(64, 64)} << 64 |
                 Digits.extractBitsAsZExtValue(64, 0);
  return IsNegative ? -Number : Number;
}

std::string printValue(Value Number) {
  constexpr Value Small = 0x10000;
  auto Low = static_cast<uint64_t>(Number);
  auto High = static_cast<uint64_t>(Number >> 64);
  if (Number < Small || -Number < Small)
    return itostr(static_cast<int64_t>(Low));
  return "0x" + (High ? utohexstr(High, true) + utohexstr(Low, true, 16)
                      : utohexstr(Low, true));
}

Value apply(Operator Op, Value Left, Value Right) {
  switch (Op) {
  case Operator::Add:
    return Left + Right;
  case Operator::Sub:
    return Left - Right;
  case Operator::Mul:
    return Left * Right;
  case Operator::And:
    return Left & Right;
  case Operator::Or:
    return Left | Right;
  case Operator::Xor:
    return Left ^ Right;
  case Operator::AndNot:
    return Left & ~Right;
  case Operator::Nand:
    return ~(Left & Right);
  case Operator::ShiftLeft:
    return Right < 128 ? Left << Right : 0;
  case Operator::ShiftRight:
    return Right < 128 ? Left >> Right : 0;
  case Operator::Equal:
    return Left == Right;
  case Operator::Below:
    return Left < Right;
  case Operator::Less:
    return static_cast<__int128>(Left) < static_cast<__int128>(Right);
  case Operator::Extend:
    return static_cast<__int128>(Left << (128 - Right)) >> (128 - Right);
  case Operator::Replace:
    return Right;
  }
  llvm_unreachable("every operator is handled");
}

Operand Code::access(Step Access) {
  Operand Result = newRegister();
  Access.Result = Result.Register;
  Steps.push_back(Access);
  return Result;
}

Operand Code::load(Operand Address, unsigned Size, unsigned Tags) {
  return access(
      {.Does = Action::Load, .Left = Address, .Size = Size, .ReadTags = Tags});
}

void Code::store(Operand Address, Operand Data, unsigned Size, unsigned Tags) {
  Steps.push_back({.Does = Action::Store,
                   .Left = Address,
                   .Right = Data,
                   .Size = Size,
                   .WriteTags = Tags});
}

void Code::fence(unsigned Tags) {
  Steps.push_back({.Does = Action::Fence, .WriteTags = Tags});
}

void Code::assign(Operand Register, Operand From) {
  Steps.push_back({.Right = From, .Result = Register.Register});
}

void Code::place(int Label) {
  Steps.push_back({.Does = Action::Label, .Target = Label});
}

void Code::branch(Operand Condition, int Label) {
  Steps.push_back({.Does = Action::Branch, .Left = Condition, .Target = Label});
}

Operand Code::compute(Operator Op, Operand Left, Operand Right) {
  if (Left.isConstant() && Right.isConstant())
    return apply(Op, Left.Constant, Right.Constant);
  return access({.Op = Op, .Left = Left, .Right = Right});
}

Operand Code::truncate(Operand From, unsigned Bits) {
  return compute(Operator::And, From, lowBits(Bits));
}

Operand Code::extend(Operand From, unsigned Bits) {
  return compute(Operator::Extend, From, Bits);
}

Operand Code::field(Operand From, unsigned First, unsigned Count) {
  return truncate(First ? compute(Operator::ShiftRight, From, First) : From,
                  Count);
}

Operand Code::join(Operand Low, Operand High, unsigned Bits) {
  return compute(Operator::Or, Low, compute(Operator::ShiftLeft, High, Bits));
}

Operand Code::select(Operand Condition, Operand Then, Operand Else) {
  Operand Mask = compute(Operator::Sub, 0, Condition);
  Operand Kept = compute(Operator::And, Then, Mask);
  return compute(Operator::Or, Kept, compute(Operator::AndNot, Else, Mask));
}

} // namespace apb::mixtest

#include "Evaluator.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"
#include <cmath>

using namespace llvm;

namespace apb::prove {

static constexpr unsigned MostDepth = 1500;
/// A quantifier is tried from -1 to this.
static constexpr int LastInstance = 9;

Value Memory::load(const Variable *Var, Wide Offset) const {
  auto Found = Variables.find(Var);
  if (Found == Variables.end())
    return std::nullopt;
  auto Cell = Found->second->Stored.find(Offset);
  return Cell == Found->second->Stored.end() ? Found->second->Default
                                             : Cell->second;
}

void Memory::store(const Variable *Var, Wide Offset, Value New) {
  std::shared_ptr<Cells> &Own = Variables[Var];
  if (Own.use_count() != 1)
    Own = Own ? std::make_shared<Cells>(*Own) : std::make_shared<Cells>();
  Own->Stored[Offset] = New;
}

void Memory::reset(const Variable *Var, Value Everywhere) {
  Variables[Var] = std::make_shared<Cells>(Cells{Everywhere});
}

Memory Memory::only(const VariableSet &Kept) const {
  Memory Part;
  for (const Variable *Var : Kept)
    if (auto Found = Variables.find(Var); Found != Variables.end())
      Part.Variables.insert(*Found);
  return Part;
}

size_t Memory::sharedCells(const Variable *Var) const {
  auto Found = Variables.find(Var);
  return Found == Variables.end() || Found->second.use_count() == 1
             ? 0
             : Found->second->Stored.size();
}

std::optional<Wide> Evaluator::offsetOf(const Node &Place) {
  Wide Offset = 0;
  for (auto [Index, Extent] : zip(Place.Operands, Place.Var->Extents)) {
    Value Known = evaluate(Index);
    if (!Known || Known->Integer < 0 || Known->Integer >= Extent)
      return std::nullopt;
    Offset = Offset * Extent + Known->Integer;
  }
  return Offset;
}

Value Evaluator::fit(std::optional<Wide> Result, Type Of) {
  if (!Result)
    return std::nullopt;
  if (Of.Is == Type::Signed && !Of.holds(*Result)) {
    Fault = "a signed integer overflows";
    return std::nullopt;
  }
  return Scalar{Of.wrap(*Result)};
}

Value Evaluator::evaluateBinary(const Node &Binary) {
  StringRef Operator = Binary.Name;
  Value Left = evaluate(Binary.Operands[0]);
  if (Operator == "&&" || Operator == "||" || Operator == "==>") {
    bool Decisive = Operator != "&&";
    if (Left && bool(Left->Integer) == (Operator == "||"))
      return Scalar{Decisive};
    // The right side may not be evaluated at all.
    const char *Before = Fault;
    Value Right = evaluate(Binary.Operands[1]);
    if (!Left)
      Fault = Before;
    return Left || (Right && bool(Right->Integer) == Decisive) ? Right
                                                               : std::nullopt;
  }
  Value Right = evaluate(Binary.Operands[1]);
  if (!Left || !Right)
    return std::nullopt;
  if (Binary.Operands[0]->Of.isFloating()) {
    if (std::isnan(Left->Real) && std::isnan(Right->Real))
      return std::nullopt;
    bool IsSame = Left->Real == Right->Real &&
                  std::signbit(Left->Real) == std::signbit(Right->Real);
    return Scalar{IsSame == (Operator == "==")};
  }
  if ((Operator == "/" || Operator == "%") && Right->Integer == 0)
    Fault = "an integer is divided by zero";
  if ((Operator == "<<" || Operator == ">>") && Binary.Of.isMachineInteger() &&
      (Right->Integer < 0 || Right->Integer >= Binary.Of.Bits))
    return std::nullopt;
  return fit(compute(Left->Integer, Operator, Right->Integer), Binary.Of);
}

Value Evaluator::evaluateOperation(const Node &Operation) {
  Value First = evaluate(Operation.Operands.front());
  Value Second =
      Operation.Operands.size() == 1 ? First : evaluate(Operation.Operands[1]);
  if (!First || !Second)
    return std::nullopt;
  auto [Name, From] = StringRef(Operation.Name).drop_front(4).rsplit('_');
  bool IsFloat = Operation.Of == FloatType;
  if (From == "integer")
    return Scalar{0, IsFloat ? float(First->Integer) : double(First->Integer)};
  double Left = First->Real;
  double Right = Second->Real;
  if (!Operation.Of.isFloating())
    return Scalar{Name == "less"      ? Left < Right
                  : Name == "at_most" ? Left <= Right
                                      : Left == Right};
  // Rounding these twice, to double and then to float, is as rounding once.
  std::optional<double> Result = StringSwitch<std::optional<double>>(Name)
                                     .Case("add", Left + Right)
                                     .Case("subtract", Left - Right)
                                     .Case("multiply", Left * Right)
                                     .Case("divide", Left / Right)
                                     .Case("negate", -Left)
                                     .Case("fabs", std::abs(Left))
                                     .Case("sqrt", std::sqrt(Left))
                                     .Cases({"float_of", "double_of"}, Left)
                                     .Default(std::nullopt);
  if (!Result)
    return std::nullopt;
  return Scalar{0, IsFloat ? float(*Result) : *Result};
}

Value Evaluator::evaluateChannel(const Node &Call,
                                 const std::vector<Value> &Arguments) {
  if (IsInPast || !all_of(Arguments, [](const Value &Each) { return Each; }))
    return std::nullopt;
  static const Channel Unused;
  auto Found = Network.find(
      {Arguments[0]->Integer, Arguments[1]->Integer, Arguments[2]->Integer});
  const Channel &Line = Found == Network.end() ? Unused : Found->second;
  if (Call.Name == SentName || Call.Name == ReceivedName)
    return Scalar{Call.Name == SentName ? Line.Messages.size() : Line.Received};
  Wide Ordinal = Arguments[3]->Integer;
  if (Ordinal < 0 || Ordinal >= Wide{Line.Messages.size()})
    return std::nullopt;
  const Message &Sent = Line.Messages[size_t(Ordinal)];
  if (Call.Name == LengthName)
    return Scalar{Sent.Elements.size()};
  Wide Element = Arguments[4]->Integer;
  if (Element < 0 || Element >= Wide{Sent.Elements.size()} ||
      elementType(Sent.Datatype)->isFloating() != Call.Of.isFloating())
    return std::nullopt;
  return Sent.Elements[size_t(Element)];
}

Value Evaluator::evaluateCall(const Node &Call) {
  std::vector<Value> Arguments;
  Arguments.reserve(Call.Operands.size());
  for (const Term &Operand : Call.Operands)
    Arguments.push_back(evaluate(Operand));
  const Definition *Callee = Whole.findDefinition(Call.Name);
  if (!Callee)
    return evaluateChannel(Call, Arguments);
  if (!Callee->Body)
    return std::nullopt;
  size_t Outer = Bindings.size();
  for (auto [Parameter, Argument] : zip(Callee->Parameters, Arguments))
    Bindings.emplace_back(Parameter, Argument);
  Value Result = evaluate(Callee->Body);
  Bindings.resize(Outer);
  return Result;
}

/// Known only if some small instance decides it.
Value Evaluator::evaluateQuantifier(const Node &Quantifier) {
  Type Of = Quantifier.Var->Of;
  bool Decisive = Quantifier.Name == "\\exists";
  for (int Instance = -1; Instance <= LastInstance; ++Instance) {
    if (!Of.holds(Instance) || Of == BooleanType)
      continue;
    Bindings.emplace_back(Quantifier.Var, Scalar{Instance});
    Value Result = evaluate(Quantifier.Operands[0]);
    Bindings.pop_back();
    if (Result && bool(Result->Integer) == Decisive)
      return Result;
  }
  return std::nullopt;
}

Value Evaluator::evaluate(const Term &Root) {
  SaveAndRestore Nesting(Depth, Depth + 1);
  if (--Fuel < 0 || Depth > MostDepth)
    return std::nullopt;
  switch (Root->Is) {
  case Form::Number:
  case Form::FloatingNumber:
    return Scalar{Root->Value, Root->Real};
  case Form::Read: {
    for (const auto &[Var, Bound] : reverse(Bindings))
      if (Var == Root->Var)
        return Bound;
    std::optional<Wide> Offset = offsetOf(*Root);
    return Offset ? Now->load(Root->Var, *Offset) : std::nullopt;
  }
  case Form::Unary:
  case Form::Cast: {
    Value Operand = evaluate(Root->Operands[0]);
    if (!Operand)
      return std::nullopt;
    Wide Number = Operand->Integer;
    return fit(Root->Is == Form::Cast ? Root->Of.wrap(Number)
               : Root->Name == "!"    ? !Number
               : Root->Name == "-"    ? -Number
                                      : ~Number,
               Root->Of);
  }
  case Form::Binary:
    return evaluateBinary(*Root);
  case Form::Choice: {
    Value Test = evaluate(Root->Operands[0]);
    return Test ? evaluate(Root->Operands[Test->Integer ? 1 : 2]) : Test;
  }
  case Form::Operation:
    return evaluateOperation(*Root);
  case Form::Call:
    return evaluateCall(*Root);
  case Form::Quantifier:
    return evaluateQuantifier(*Root);
  case Form::At: {
    auto Marked = Marks.find(Root->Name);
    if (Marked == Marks.end())
      return std::nullopt;
    SaveAndRestore Then(Now, &Marked->second);
    SaveAndRestore Past(IsInPast, true);
    return evaluate(Root->Operands[0]);
  }
  case Form::Address:
  case Form::Range:
    return std::nullopt;
  }
  llvm_unreachable("an unknown form");
}

} // namespace apb::prove

#include "Spelling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include <cmath>

using namespace llvm;

namespace apb::prove {

std::string typeInC(Type Of) {
  if (Of.isFloating())
    return "double";
  std::string Name = Of.Bits == 8    ? "char"
                     : Of.Bits == 16 ? "short"
                     : Of.Bits == 64 ? "long"
                                     : "int";
  return Of.Is == Type::Unsigned ? "unsigned " + Name
         : Of.Bits == 8          ? "signed char"
                                 : Name;
}

std::string typeInLogic(Type Of) {
  return Of.isFloating()     ? "real"
         : Of == BooleanType ? "boolean"
         : Of == IntegerType ? "integer"
                             : typeInC(Of);
}

/// Exact, so that two constants are equal only if they are the same.
static std::string spellFloating(double Value) {
  std::string Text;
  raw_string_ostream Out(Text);
  if (std::abs(Value) >= 1e9 || Value * 1024 != std::floor(Value * 1024)) {
    Out << format("%a", Value);
    return Text;
  }
  Out << format("%.10f", Value);
  Text = StringRef(Text).rtrim('0').str();
  return Text.back() == '.' ? Text + "0" : Text;
}

static std::string spellNumber(const Node &Number, bool IsLogic) {
  if (IsLogic && Number.Of == BooleanType)
    return Number.Value ? "\\true" : "\\false";
  std::string Digits = toString(Number.Value);
  if (IsLogic || Number.Of.Bits < 32)
    return Digits;
  std::string Suffix = Number.Of.Is == Type::Unsigned ? "U" : "";
  Suffix += Number.Of.Bits == 64 ? "L" : "";
  return Number.Value < 0 && Number.Value == Number.Of.least()
             ? toString(Number.Value + 1) + Suffix + " - 1"
             : Digits + Suffix;
}

static std::string spell(const Term &Value, bool IsLogic);

static bool keepsValue(const Node &Cast) {
  Type From = Cast.Operands[0]->Of;
  return From.isMachineInteger() && Cast.Of.holds(From.least()) &&
         Cast.Of.holds(From.greatest());
}

static std::string spellOperand(const Term &Value, bool IsLogic) {
  if (IsLogic && Value->Is == Form::Cast && keepsValue(*Value))
    return spellOperand(Value->Operands[0], IsLogic);
  std::string Text = spell(Value, IsLogic);
  return is_contained({Form::Unary, Form::Binary, Form::Choice, Form::Cast,
                       Form::Quantifier},
                      Value->Is) ||
                 Text[0] == '-'
             ? "(" + Text + ")"
             : Text;
}

static std::string spell(const Term &Value, bool IsLogic) {
  auto Operand = [&](size_t Index) {
    return spellOperand(Value->Operands[Index], IsLogic);
  };
  auto Plain = [&](const Term &Part) { return spell(Part, IsLogic); };
  // ACSL computes without bounds, where unsigned types wrap.
  auto Wrapped = [&](const std::string &Text) {
    return IsLogic && Value->Of.Is == Type::Unsigned
               ? "(" + typeInC(Value->Of) + ")(" + Text + ")"
               : Text;
  };
  switch (Value->Is) {
  case Form::Number:
    return spellNumber(*Value, IsLogic);
  case Form::FloatingNumber:
    return spellFloating(Value->Real);
  case Form::Read:
  case Form::Address: {
    std::string Text = Value->Var->Name;
    for (const Term &Index : Value->Operands)
      Text += "[" + Plain(Index) + "]";
    return Text;
  }
  case Form::Range:
    return Operand(0) + " .. " + Operand(1);
  case Form::Unary:
    return Wrapped(Value->Name + Operand(0));
  case Form::Binary: {
    // Frama-C does not check `INT_MIN % -1`, but this function does.
    if (Value->Name == "%" && Value->Of.Is != Type::Unsigned &&
        (Value->Operands[1]->Is != Form::Number ||
         Value->Operands[1]->isNumber(-1)))
      return "apb_remainder" + (IsLogic ? "" : "_" + typeInC(Value->Of)) + "(" +
             Plain(Value->Operands[0]) + ", " + Plain(Value->Operands[1]) + ")";
    bool Chains = Value->Operands[0]->isBinary(Value->Name) &&
                  Value->Of.Is != Type::Unsigned &&
                  is_contained<StringRef>({"&&", "||", "+"}, Value->Name);
    return Wrapped((Chains ? Plain(Value->Operands[0]) : Operand(0)) + " " +
                   Value->Name + " " + Operand(1));
  }
  case Form::Choice:
    return Operand(0) + " ? " + Operand(1) + " : " + Operand(2);
  case Form::Cast:
    return IsLogic && keepsValue(*Value)
               ? Plain(Value->Operands[0])
               : "(" + typeInC(Value->Of) + ")" + Operand(0);
  case Form::Operation:
  case Form::Call:
    return Value->Operands.empty()
               ? Value->Name
               : Value->Name + "(" +
                     join(map_range(Value->Operands, Plain), ", ") + ")";
  case Form::Quantifier:
    return Value->Name + " " + typeInLogic(Value->Var->Of) + " " +
           Value->Var->Name + "; " + Plain(Value->Operands[0]);
  case Form::At:
    return "\\at(" + Plain(Value->Operands[0]) + ", " + Value->Name + ")";
  }
  llvm_unreachable("an unknown form");
}

std::string wholeOf(const Variable &Var) {
  std::string Text = Var.Name;
  for (int64_t Extent : Var.Extents)
    Text += "[0 .. " + itostr(Extent - 1) + "]";
  return Text;
}

std::string inC(const Term &Value) { return spell(Value, false); }

std::string inLogic(const Term &Value) { return spell(Value, true); }

} // namespace apb::prove

#include "Expressions.h"
#include "llvm/ADT/bit.h"
#include <cmath>

using namespace llvm;

namespace apb {

using Value = Expressions::Value;

enum : uint8_t {
  Atom,
  Unary,
  Product,
  Sum,
  Shift,
  Comparison,
  Equality,
  And,
  Or,
  Choice
};
/// Leaves room for a loop's last step, and for OpenMP to count its iterations.
static constexpr double IntLimit = 0x1p30 - 0x1p20;

std::string Expressions::freshName(StringRef Base) {
  std::string Name = Base.str();
  while (!Taken.try_emplace(Name).second)
    Name = Base.str() + std::to_string(++Taken[Base] + 1);
  return Nest.Facts.Symbols->Wide.Prefix + Name;
}

int64_t Expressions::parameterLimit() const {
  double Room = (IntLimit - Largest.Offset) / std::max(Largest.Slope, 1.0);
  if (Failed || Room < 1e5)
    return 0;
  double Unit = std::pow(10, std::floor(std::log10(Room)));
  return std::llround(std::floor(Room / Unit) * Unit);
}

Value Expressions::name(const std::string &Id) {
  if (auto Known = Names.find(Id); Known != Names.end())
    return Known->second;
  size_t Number = 0;
  if (!Id.starts_with('p') ||
      StringRef(Id).drop_front().getAsInteger(10, Number)) {
    Failed = true;
    return {};
  }
  const Expr &Meaning = Used.emplace_back(Math.parameters()[Number]);
  const Symbol *Only = Meaning.asSymbol();
  std::string Text = Only ? Only->Name : "";
  bool IsWord = !Text.empty() &&
                all_of(Text, [](char C) { return isAlnum(C) || C == '_'; });
  if (!is_contained(Nest.Constants, Text) || Only->Type.Bits != 32 ||
      !Only->Type.Signed) {
    Text = freshName(IsWord ? Text : "size");
    Constants.emplace_back(Text, Meaning);
  }
  return Names[Id] = {Text, Atom, 1, 0};
}

static std::string operand(const Value &V, int Precedence) {
  return V.Precedence > Precedence ? "(" + V.Text + ")" : V.Text;
}

static Value binary(const Value &A, StringRef Operator, const Value &B,
                    int Precedence) {
  // Compilers warn of these without parentheses.
  int Left = Precedence == Shift                       ? Product
             : Precedence == Or && A.Precedence == And ? Equality
                                                       : Precedence;
  int Right = Precedence == Or ? Equality : Precedence - 1;
  return {operand(A, Left) + " " + Operator.str() + " " + operand(B, Right),
          Precedence, A.Slope + B.Slope, A.Offset + B.Offset};
}

static Value choice(const Value &Test, const Value &A, const Value &B) {
  return {operand(Test, Or) + " ? " + operand(A, Or) + " : " + operand(B, Or),
          Choice, std::max(A.Slope, B.Slope), std::max(A.Offset, B.Offset)};
}

static Value negated(const Value &V) {
  if (V.Precedence == Unary && V.Text.starts_with('-'))
    return {V.Text.substr(1), Atom, V.Slope, V.Offset};
  return V.Text == "0"
             ? V
             : Value{"-" + operand(V, Atom), Unary, V.Slope, V.Offset};
}

Value Expressions::shortened(Value V, Lines &Before, StringRef Base) {
  if (V.Precedence <= Shift && V.Text.size() <= 28)
    return V;
  std::string Name = freshName(Base);
  Before.push_back("const int " + Name + " = " + V.Text + ";");
  return {Name, Atom, V.Slope, V.Offset};
}

Value Expressions::extreme(ArrayRef<Value> Operands, bool IsMinimum,
                           Lines &Before) {
  Value Result = Operands.front();
  for (const Value &Next : Operands.drop_front()) {
    Value A = shortened(Result, Before);
    Value B = shortened(Next, Before);
    Result = choice(binary(A, IsMinimum ? "<" : ">", B, Comparison), A, B);
  }
  return Result;
}

Value Expressions::operation(const IslExpression &E, Lines &Before,
                             bool Negated) {
  isl_ast_expr_op_type Kind = isl_ast_expr_op_get_type(E.get());
  auto Operand = [&](int Number, bool Flipped = false) {
    return print(isl_ast_expr_op_get_arg(E.get(), Number), Before, Flipped);
  };
  auto Binary = [&](StringRef Operator, int Precedence) {
    Value Left = Operand(0);
    return binary(Left, Operator, Operand(1), Precedence);
  };
  auto Sign = [&](const Value &V) { return Negated ? negated(V) : V; };
  switch (Kind) {
  case isl_ast_expr_op_minus:
    return Operand(0, !Negated);
  case isl_ast_expr_op_add:
  case isl_ast_expr_op_sub: {
    Value Left = Operand(0, Negated);
    return binary(Left, (Kind == isl_ast_expr_op_add) != Negated ? "+" : "-",
                  Operand(1), Sum);
  }
  case isl_ast_expr_op_mul: {
    Value Factor = Operand(0, Negated);
    Value Other = Operand(1);
    Failed |= Factor.Slope != 0;
    return {binary(Factor, "*", Other, Product).Text, Product,
            Factor.Offset * Other.Slope, Factor.Offset * Other.Offset};
  }
  case isl_ast_expr_op_min:
  case isl_ast_expr_op_max: {
    SmallVector<Value> Operands;
    for (int Number = 0; Number < isl_ast_expr_op_get_n_arg(E.get()); ++Number)
      Operands.push_back(Operand(Number, Negated));
    return extreme(Operands, (Kind == isl_ast_expr_op_min) != Negated, Before);
  }
  case isl_ast_expr_op_div:
  case isl_ast_expr_op_pdiv_q:
  case isl_ast_expr_op_fdiv_q: {
    Value Dividend = Operand(0);
    Value Divisor = Operand(1);
    auto By = static_cast<uint64_t>(Divisor.Offset);
    Value Result = binary(Dividend, "/", Divisor, Product);
    if (Kind == isl_ast_expr_op_fdiv_q && has_single_bit(By)) {
      Result = binary(Dividend, ">>", {std::to_string(countr_zero(By))}, Shift);
    } else if (Kind == isl_ast_expr_op_fdiv_q) {
      Value Whole = shortened(Dividend, Before);
      Value Lowered = binary(Whole, "-", {std::to_string(By - 1)}, Sum);
      Result =
          binary(choice(binary(Whole, "<", {"0"}, Comparison), Lowered, Whole),
                 "/", Divisor, Product);
    }
    Failed |= Divisor.Slope != 0 || By == 0 || By > 1 << 20;
    return Sign({Result.Text, Result.Precedence,
                 Dividend.Slope / Divisor.Offset,
                 (Dividend.Offset / Divisor.Offset) + 1});
  }
  case isl_ast_expr_op_pdiv_r:
  case isl_ast_expr_op_zdiv_r:
    return Sign(Binary("%", Product));
  case isl_ast_expr_op_cond:
  case isl_ast_expr_op_select: {
    Value Test = Operand(0);
    Value Then = Operand(1, Negated);
    return choice(Test, Then, Operand(2, Negated));
  }
  default:
    break;
  }
  static const std::map<isl_ast_expr_op_type, std::pair<StringRef, int>> Tests =
      {{isl_ast_expr_op_and, {"&&", And}},
       {isl_ast_expr_op_and_then, {"&&", And}},
       {isl_ast_expr_op_or, {"||", Or}},
       {isl_ast_expr_op_or_else, {"||", Or}},
       {isl_ast_expr_op_eq, {"==", Equality}},
       {isl_ast_expr_op_le, {"<=", Comparison}},
       {isl_ast_expr_op_lt, {"<", Comparison}},
       {isl_ast_expr_op_ge, {">=", Comparison}},
       {isl_ast_expr_op_gt, {">", Comparison}}};
  auto Test = Tests.find(Kind);
  if (Test == Tests.end() || Negated) {
    Failed = true;
    return {};
  }
  return {Binary(Test->second.first, Test->second.second).Text,
          Test->second.second, 0, 1};
}

Value Expressions::print(const IslExpression &E, Lines &Before, bool Negated) {
  Value Result;
  switch (isl_ast_expr_get_type(E.get())) {
  case isl_ast_expr_op:
    Result = operation(E, Before, Negated);
    break;
  case isl_ast_expr_id: {
    isl_id *Id = isl_ast_expr_get_id(E.get());
    Result = name(isl_id_get_name(Id));
    isl_id_free(Id);
    Result = Negated ? negated(Result) : Result;
    break;
  }
  case isl_ast_expr_int: {
    double Number =
        isl_val_get_d(IslNumber(isl_ast_expr_get_val(E.get())).get());
    Result = {
        std::to_string(std::llround(std::min(std::abs(Number), IntLimit))),
        Atom, 0, std::abs(Number)};
    Result = (Number < 0) != Negated ? negated(Result) : Result;
    break;
  }
  case isl_ast_expr_error:
    Failed = true;
  }
  Largest.Slope = std::max(Largest.Slope, Result.Slope);
  Largest.Offset = std::max(Largest.Offset, Result.Offset);
  return Result;
}

} // namespace apb

#include "Formulas.h"
#include "apb/Symbolic/Print.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace apb::judge {

// Longer or deeper text is one unknown.
static constexpr size_t LongestText = 8000;
static constexpr unsigned DeepestText = 100;

static constexpr std::array<StringLiteral, 3> Separators = {".", "->", "::"};

bool isSameText(StringRef Left, StringRef Right) {
  auto IsVisible = [](char Character) { return Character != ' '; };
  return equal(make_filter_range(Left, IsVisible),
               make_filter_range(Right, IsVisible));
}

/// \p Condition with what is inside brackets blanked out, so that a search
/// finds only the outermost operators.
static std::string outline(StringRef Condition) {
  std::string Outline = Condition.str();
  int Depth = 0;
  for (char &Character : Outline) {
    bool Opens = Character == '(' || Character == '[';
    Depth -= Character == ')' || Character == ']';
    if (Depth > 0)
      Character = '_';
    Depth += Opens;
  }
  return Outline;
}

std::vector<StringRef> conjunctsOf(StringRef Whole) {
  std::vector<StringRef> Conjuncts;
  std::vector<StringRef> Pending = {Whole};
  while (!Pending.empty()) {
    StringRef Condition = Pending.back().trim();
    Pending.pop_back();
    if (Condition.size() > LongestText) {
      Conjuncts.push_back(Condition);
      continue;
    }
    std::string Blanked = outline(Condition);
    StringRef Outline = Blanked;
    size_t And = Outline.find("&&");
    if (Outline.starts_with("(") && Outline.ltrim("(_") == ")") {
      Pending.push_back(Condition.drop_front().drop_back());
    } else if (And != StringRef::npos && !Outline.contains("||") &&
               !Outline.contains('?')) {
      Pending.push_back(Condition.drop_front(And + 2));
      Pending.push_back(Condition.take_front(And));
    } else if (!Condition.empty()) {
      Conjuncts.push_back(Condition);
    }
  }
  return Conjuncts;
}

class Formulas::Parser {
public:
  /// A number, or a truth value.
  struct Operand {
    Expr Number;
    std::optional<Cond> Truth;
  };

  Parser(Formulas &Owner, StringRef Text) : Owner(Owner), Rest(Text) {}

  Operand parse() {
    StringRef Whole = Rest;
    if (Whole.size() <= LongestText) {
      Operand Result = choice();
      if (!Failed && Rest.trim().empty() && Result.Number.isValid() &&
          Result.Truth.value_or(Cond()).isValid())
        return Result;
    }
    return {Owner.unknown(Whole)};
  }

  static Cond truth(const Operand &Subject) {
    return Subject.Truth.value_or(ne(Subject.Number, 0));
  }

  Expr number(const Operand &Subject) {
    return Subject.Truth ? select(*Subject.Truth, 1, 0) : Subject.Number;
  }

private:
  bool take(StringRef Token) {
    Rest = Rest.drop_while(isSpace);
    return !Failed && Rest.consume_front(Token);
  }

  Expr select(const Cond &Test, const Expr &Then, const Expr &Else);
  Operand choice();
  Operand logical(bool IsOr);
  Operand comparison();
  Operand sum();
  Operand product();
  Operand unary();
  Operand primary();
  std::string postfix();

  Formulas &Owner;
  StringRef Rest;
  unsigned Depth = 0;
  bool Failed = false;
};

Expr Formulas::Parser::select(const Cond &Test, const Expr &Then,
                              const Expr &Else) {
  if (Test.isTrue() || Test.isFalse())
    return Test.isTrue() ? Then : Else;
  Failed |= !Test.isValid() || !Then.isValid() || !Else.isValid();
  if (Failed)
    return 0;
  Printer Plain;
  std::string Name = "(" + Plain.print(Test) + "?" + Plain.print(Then) + ":" +
                     Plain.print(Else) + ")";
  size_t Before = Owner.Unknowns.size();
  Expr Result = Owner.unknown(Name);
  if (Owner.Unknowns.size() > Before)
    Owner.Definitions &=
        (Test & eq(Result, Then)) | ((!Test) & eq(Result, Else));
  return Result;
}

Formulas::Parser::Operand Formulas::Parser::choice() {
  SaveAndRestore Deeper(Depth, Depth + 1);
  Failed |= Depth > DeepestText;
  Operand Test = logical(/*IsOr=*/true);
  if (!take("?"))
    return Test;
  Expr Then = number(choice());
  Failed |= !take(":");
  Expr Else = number(choice());
  return {select(truth(Test), Then, Else)};
}

Formulas::Parser::Operand Formulas::Parser::logical(bool IsOr) {
  Operand Left = IsOr ? logical(false) : comparison();
  while (take(IsOr ? "||" : "&&"))
    Left = {0, IsOr ? truth(Left) | truth(logical(false))
                    : truth(Left) & truth(comparison())};
  return Left;
}

Formulas::Parser::Operand Formulas::Parser::comparison() {
  Operand Left = sum();
  for (auto [Token, Compare] : {std::pair("<=", &le),
                                {">=", &ge},
                                {"==", &eq},
                                {"!=", &ne},
                                {"<", &lt},
                                {">", &gt}})
    if (take(Token)) {
      Expr First = number(Left);
      return {0, Compare(First, number(sum()))};
    }
  return Left;
}

Formulas::Parser::Operand Formulas::Parser::sum() {
  for (Operand Left = product();;) {
    int64_t Sign = take("+") ? 1 : take("-") ? -1 : 0;
    if (!Sign)
      return Left;
    Expr First = number(Left);
    Left = {First + number(product()) * Sign};
  }
}

Formulas::Parser::Operand Formulas::Parser::product() {
  for (Operand Left = unary();;) {
    char Operator = take("*") ? '*' : take("/") ? '/' : take("%") ? '%' : '\0';
    if (!Operator)
      return Left;
    Expr First = number(Left);
    Expr Second = number(unary());
    if (!First.isValid() || !Second.isValid())
      return {Expr::invalid()};
    if (Operator == '*')
      Left = {First * Second};
    else if (Operator == '/')
      Left = {quotientOf(First, Second)};
    else
      Left = {First - quotientOf(First, Second) * Second};
  }
}

Formulas::Parser::Operand Formulas::Parser::unary() {
  SaveAndRestore Deeper(Depth, Depth + 1);
  Failed |= Depth > DeepestText;
  if (take("-"))
    return {-number(unary())};
  if (take("!"))
    return {0, !truth(unary())};
  for (StringRef Cast : {"+", "(long long)", "(long)", "(int)", "(size_t)"})
    if (take(Cast))
      return unary();
  return primary();
}

static bool isNameCharacter(char Character) {
  return isAlnum(Character) || Character == '_' || Character == '$' ||
         !isASCII(Character);
}

/// A name with its members, subscripts and empty calls, in one spelling.
std::string Formulas::Parser::postfix() {
  std::string Name;
  auto TakeWord = [&] {
    Rest = Rest.ltrim();
    StringRef Word = Rest.take_while(isNameCharacter);
    Failed |= Word.empty();
    Rest = Rest.drop_front(Word.size());
    Name += Word;
  };
  for (TakeWord();;) {
    if (take("[")) {
      Expr Subscript = number(choice());
      Failed |= !take("]") || !Subscript.isValid();
      if (!Failed)
        Name += "[" + Printer().print(Subscript) + "]";
    } else if (take("()")) {
      Name += "()";
    } else if (const auto *Step = find_if(
                   Separators, [&](StringRef Each) { return take(Each); });
               Step != Separators.end()) {
      Name += *Step;
      TakeWord();
    } else {
      return Name;
    }
  }
}

Formulas::Parser::Operand Formulas::Parser::primary() {
  if (take("(")) {
    Operand Inner = choice();
    Failed |= !take(")");
    return Inner;
  }
  if (take("`")) {
    StringRef Quoted;
    std::tie(Quoted, Rest) = Rest.split('`');
    return {Owner.unknown("`" + Quoted.str() + "`")};
  }
  if (Failed || Rest.empty() || isDigit(Rest.front())) {
    int64_t Constant = 0;
    Failed |= Rest.consumeInteger(0, Constant);
    Rest = Rest.ltrim("uUlL");
    return {Constant};
  }
  std::string Name = postfix();
  auto Given = Owner.Bound.find(Name);
  return {Given == Owner.Bound.end() ? Owner.unknown(Name) : Given->second};
}

Formulas::Formulas(ArrayRef<snapshot::Argument> Arguments) {
  // An outer call's come first, and an inner call's may use them.
  for (const snapshot::Argument &Each : Arguments)
    if (!Bound.contains(Each.Parameter)) {
      Expr Value = number(Each.Value);
      Bound[Each.Parameter] = Value;
    }
}

const Symbol &Formulas::unknown(StringRef Name) {
  std::string Key = Name.str();
  std::erase(Key, ' ');
  const Symbol *&Known = Unknowns[Key];
  if (!Known)
    Known = &Symbols.parameter(Key);
  return *Known;
}

Expr Formulas::number(StringRef Text) {
  Parser Reader(*this, Text);
  return Reader.number(Reader.parse());
}

Cond Formulas::test(StringRef Text) {
  return Text.empty() ? Cond() : Parser::truth(Parser(*this, Text).parse());
}

bool Formulas::mayHold(const Cond &C) const {
  Cond Known = Definitions;
  (C & Definitions).forEachComparison([&](const Cond &Comparison) {
    for (const Term &Each : Comparison.expr().terms())
      if (Each.Factors.size() > 1)
        for (const Symbol *Factor : Each.Factors)
          Known &= ge(*Factor, 0);
  });
  return !C.isValid() || Solver(Known).hasSolution(C);
}

} // namespace apb::judge

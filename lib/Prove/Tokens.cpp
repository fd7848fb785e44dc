#include "Tokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::prove {

/// The most tokens that the macros of one comment may be replaced by.
static constexpr size_t MostExpanded = 100'000;

/// ACSL's own spellings beyond ASCII, and the operators of several characters.
static constexpr std::pair<StringRef, StringRef> Symbols[] = {
    {"∀", "\\forall"}, {"∃", "\\exists"}, {"⇒", "==>"}, {"⇔", "<==>"},
    {"∧", "&&"},       {"∨", "||"},       {"¬", "!"},   {"≤", "<="},
    {"≥", ">="},       {"≡", "=="},       {"≢", "!="},  {"≠", "!="},
    {"ℤ", "integer"},  {"<==>", ""},      {"==>", ""},  {"==", ""},
    {"!=", ""},        {"<=", ""},        {">=", ""},   {"&&", ""},
    {"||", ""},        {"^^", ""},        {"<<", ""},   {">>", ""},
    {"..", ""},        {"->", ""}};

static bool isNamePart(char Letter) {
  return isAlnum(Letter) || Letter == '_' || Letter == '$';
}

static bool startsNumber(StringRef Text) {
  Text.consume_front(".");
  return !Text.empty() && isDigit(Text[0]);
}

bool Token::isName() const {
  return !Text.empty() && isNamePart(Text[0]) && !isDigit(Text[0]);
}

bool Token::isNumber() const { return startsNumber(Text); }

bool isAnnotation(StringRef Comment) {
  // Doxygen groups declarations with `@{` and `@}`.
  StringRef Text = Comment.substr(2);
  return Text.consume_front("@") && !Text.starts_with("{") &&
         !Text.starts_with("}");
}

static size_t numberLength(StringRef Text) {
  StringRef Exponents = Text.starts_with_insensitive("0x") ? "pP" : "eE";
  size_t Length = 1;
  for (; Length < Text.size(); ++Length) {
    char Letter = Text[Length];
    if (!isNamePart(Letter) &&
        (Letter != '.' || Text.substr(Length).starts_with("..")) &&
        ((Letter != '+' && Letter != '-') ||
         !Exponents.contains(Text[Length - 1])))
      break;
  }
  return Length;
}

Tokens splitAnnotation(StringRef Comment, Location Start) {
  StringRef Rest = Comment.drop_front(3);
  if (Comment.starts_with("/*"))
    Rest.consume_back("*/");
  Tokens Result;
  while (!Rest.empty()) {
    size_t Length = 1;
    const auto *Symbol = find_if(Symbols, [&](const auto &Each) {
      return Rest.starts_with(Each.first);
    });
    if (Rest.starts_with("//")) {
      Length = Rest.find_first_of("\r\n");
    } else if (Rest.starts_with("\u00a0")) {
      Length = 2;
    } else if (isSpace(Rest[0]) || Rest[0] == '@' || Rest.starts_with("\\\n") ||
               Rest.starts_with("\\\r")) {
      Start.Line +=
          Rest[0] == '\n' || (Rest[0] == '\r' && !Rest.starts_with("\r\n"));
    } else if (Symbol != std::end(Symbols)) {
      Length = Symbol->first.size();
      Result.push_back(
          {(Symbol->second.empty() ? Symbol->first : Symbol->second).str(),
           Start});
    } else {
      if (startsNumber(Rest))
        Length = numberLength(Rest);
      else if (isNamePart(Rest[0]) || Rest[0] == '\\')
        Length = Rest.find_if_not(isNamePart, 1);
      else if (!isASCII(Rest[0]))
        Length = Rest.find_if([](char Letter) { return isASCII(Letter); });
      Result.push_back({Rest.take_front(Length).str(), Start});
    }
    Rest = Rest.substr(Length);
  }
  return Result;
}

/// The arguments in the parentheses that open at \p Next, which moves to the
/// closing one.
static std::optional<std::vector<Tokens>> takeArguments(const Tokens &Text,
                                                        size_t &Next) {
  if (Next >= Text.size() || Text[Next].Text != "(")
    return std::nullopt;
  std::vector<Tokens> Arguments(1);
  for (int Depth = 0; ++Next < Text.size();) {
    const std::string &Word = Text[Next].Text;
    Depth += int(Word == "(") - int(Word == ")");
    if (Depth < 0)
      return Arguments;
    if (Word == "," && Depth == 0)
      Arguments.emplace_back();
    else
      Arguments.back().push_back(Text[Next]);
  }
  return std::nullopt;
}

static Tokens expand(const Tokens &Text, MacroTable Find,
                     std::vector<std::string> Active, size_t &Budget) {
  Tokens Result;
  for (size_t Next = 0; Next < Text.size(); ++Next) {
    const Token &Use = Text[Next];
    std::optional<Macro> Found;
    if (Use.isName() && !is_contained(Active, Use.Text) && Budget > 0)
      Found = Find(Use.Text);
    size_t Last = Next;
    std::optional<std::vector<Tokens>> Arguments = std::vector<Tokens>();
    if (Found && Found->HasParameters) {
      Arguments = takeArguments(Text, ++Last);
      if (Arguments && Found->Parameters.empty() && Arguments->back().empty())
        Arguments->pop_back();
    }
    if (!Found || !Arguments || Arguments->size() != Found->Parameters.size()) {
      Result.push_back(Use);
      continue;
    }
    for (Tokens &Argument : *Arguments)
      Argument = expand(Argument, Find, Active, Budget);
    Tokens Body;
    for (const std::string &Word : Found->Body) {
      auto Parameter = find(Found->Parameters, Word);
      if (Parameter == Found->Parameters.end())
        Body.push_back({Word, Use.Where});
      else
        append_range(Body, (*Arguments)[Parameter - Found->Parameters.begin()]);
    }
    Budget -= std::min(Budget, Body.size() + 1);
    Active.push_back(Use.Text);
    append_range(Result, expand(Body, Find, Active, Budget));
    Active.pop_back();
    Next = Last;
  }
  return Result;
}

Tokens expandMacros(const Tokens &Text, MacroTable Find) {
  size_t Budget = MostExpanded;
  return expand(Text, Find, {}, Budget);
}

} // namespace apb::prove

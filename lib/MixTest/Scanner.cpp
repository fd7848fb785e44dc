#include "Scanner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace apb::mixtest {

static bool isWordPart(char Letter) { return isAlnum(Letter) || Letter == '_'; }

StringRef Scanner::rest() { return Rest = Rest.ltrim(); }

StringRef Scanner::peek() {
  if (rest().empty() || isWordPart(Rest.front()))
    return Rest.take_while(isWordPart);
  static constexpr StringLiteral Pairs[] = {
      "/\\", "\\/", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "=>"};
  return Rest.take_front(is_contained(Pairs, Rest.take_front(2)) ? 2 : 1);
}

StringRef Scanner::take() {
  StringRef Word = peek();
  skip(Word.size());
  return Word;
}

bool Scanner::accept(StringRef Word) {
  return peek() == Word && !take().empty();
}

void Scanner::expect(StringRef Word) {
  if (!accept(Word))
    failExpecting("'" + Word + "'");
}

bool Scanner::atNumber() { return !atEnd() && isDigit(Rest.front()); }
bool Scanner::atName() {
  return !atEnd() && !atNumber() && isWordPart(Rest.front());
}

StringRef Scanner::name() {
  if (!atName())
    failExpecting("a name");
  return take();
}

Value Scanner::number() {
  bool IsNegative = accept("-");
  std::optional<Value> Number = parseValue(peek().rtrim("uUlL"));
  if (!Number) {
    failExpecting("a number of up to 128 bits");
    return 0;
  }
  take();
  return IsNegative ? -*Number : *Number;
}

/// The type that a single word such as "atomic_uint" or "int64_t" names.
static std::optional<Type> namedType(StringRef Word) {
  Word.consume_front("atomic_");
  Word.consume_front("__");
  Word.consume_back("_t");
  bool IsUnsigned = Word.consume_front("u");
  unsigned Size = StringSwitch<unsigned>(Word)
                      .Cases({"char", "schar", "int8"}, 1)
                      .Cases({"short", "int16"}, 2)
                      .Cases({"int", "int32"}, 4)
                      .Cases({"long", "llong", "int64", "intptr"}, 8)
                      .Case("int128", 16)
                      .Default(0);
  return Size ? std::optional(Type{Size, !IsUnsigned}) : std::nullopt;
}

std::optional<Type> Scanner::type() {
  Nested Level(*this);
  std::optional<Type> Found;
  bool IsUnsigned = false;
  while (true) {
    StringRef Word = peek();
    std::optional<Type> Named = namedType(Word);
    if (!Named &&
        !is_contained({"volatile", "const", "_Atomic", "signed", "unsigned"},
                      Word) &&
        !(Found && Word == "*"))
      break;
    take();
    if (Word == "_Atomic" && accept("(")) {
      Named = type();
      expect(")");
    }
    if (Named && !(Found && Word == "int"))
      Found = Named;
    Found = Found.value_or(Type());
    IsUnsigned |= Word == "unsigned";
    Found->Pointers += Word == "*";
  }
  if (IsUnsigned)
    Found->IsSigned = false;
  return Found;
}

void Scanner::fail(const Twine &Cause) {
  if (!hasFailed()) {
    size_t Line =
        Whole.rtrim().take_front(rest().data() - Whole.data()).count('\n');
    Failure = (Path + ":" + Twine(Line + 1) + ": " + Cause).str();
  }
  Rest = Whole.take_back(0);
}

void Scanner::failExpecting(const Twine &Wanted) {
  std::string Found;
  raw_string_ostream Out(Found);
  Out.write_escaped(peek().take_front(50), /*UseHexEscapes=*/true);
  fail("expected " + Wanted + ", but " +
       (atEnd() ? "the file ends" : "found '" + Found + "'"));
}

void Scanner::failAsNotModelled(const Twine &What) {
  IsNotModelled |= !hasFailed();
  fail(What + " is not modelled");
}

Error Scanner::takeError() const {
  return IsNotModelled ? make_error<NotModelled>(Failure)
                       : createStringError(Twine(Failure));
}

Scanner::Nested::Nested(Scanner &In) : In(In) {
  if (++In.Depth > 200)
    In.fail("this is nested more than 200 deep; simplify it");
}

unsigned findLocation(Scanner &In, Test &Into, StringRef Name) {
  for (auto [Index, Known] : enumerate(Into.Locations))
    if (Known.Name == Name)
      return Index;
  if (Into.Locations.size() == 64)
    In.fail("a test may have up to 64 locations");
  Into.Locations.push_back({Name.str()});
  return Into.Locations.size() - 1;
}

} // namespace apb::mixtest

#include "Printout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include <charconv>
#include <cmath>

using namespace llvm;

namespace apb::eval {

std::string excerptOf(StringRef Text, size_t Limit) {
  Text = Text.trim();
  if (Text.size() <= Limit)
    return Text.str();
  return (Text.take_front(Limit * 3 / 4) + " [...] " +
          Text.take_back(Limit / 4))
      .str();
}

namespace {

struct Token {
  StringRef Text;
  std::optional<double> Value;

  bool isInteger() const { return Text.find_first_of(".eE") == Text.npos; }
};

/// The lines of a text that are compared.
class Lines {
public:
  Lines(StringRef Text, ArrayRef<Regex> Ignored)
      : Rest(Text), Ignored(Ignored) {}

  std::optional<StringRef> next() {
    while (!Rest.empty()) {
      StringRef Line;
      std::tie(Line, Rest) = Rest.split('\n');
      ++Number;
      if (none_of(Ignored, [&](const Regex &Each) { return Each.match(Line); }))
        return Line;
    }
    return std::nullopt;
  }

  size_t number() const { return Number; }

private:
  StringRef Rest;
  ArrayRef<Regex> Ignored;
  size_t Number = 0;
};

} // namespace

/// Takes a number, a word or one other character; empty at the end of \p Line.
static Token takeToken(StringRef &Line) {
  Line = Line.ltrim();
  // The sign of a NaN means nothing.
  if (Line.starts_with_insensitive("-nan"))
    Line = Line.drop_front();
  if (Line.empty())
    return {};
  Token Next = {Line.take_while(isAlnum)};
  double Value = 0;
  auto [End, Failure] = std::from_chars(Line.begin(), Line.end(), Value);
  StringRef Number = Line.take_front(End - Line.begin());
  // A word that only begins like a number, as hexadecimal may, stays a word.
  if (Failure == std::errc() && std::isfinite(Value) &&
      Number.size() >= Next.Text.size())
    Next = {Number, Value};
  else if (Next.Text.empty())
    Next.Text = Line.take_front();
  Line = Line.drop_front(Next.Text.size());
  return Next;
}

static bool agree(const Token &Left, const Token &Right, double Tolerance) {
  if (Left.Text == Right.Text)
    return true;
  if (!Left.Value || !Right.Value)
    return false;
  // Counts and checksums are not rounded.
  if (Left.isInteger() && Right.isInteger())
    return *Left.Value == 0 && *Right.Value == 0;
  return std::abs(*Left.Value - *Right.Value) <=
         Tolerance * std::max(std::abs(*Left.Value), std::abs(*Right.Value));
}

static bool agree(StringRef Left, StringRef Right, double Tolerance) {
  if (Left == Right)
    return true;
  while (!Left.empty() || !Right.empty())
    if (!agree(takeToken(Left), takeToken(Right), Tolerance))
      return false;
  return true;
}

std::optional<std::string> firstDifference(StringRef Wanted, StringRef Actual,
                                           const Words &Ignored,
                                           double Tolerance) {
  if (Wanted == Actual)
    return std::nullopt;
  std::vector<Regex> Patterns(Ignored.begin(), Ignored.end());
  Lines WantedLines(Wanted, Patterns);
  Lines ActualLines(Actual, Patterns);
  auto Show = [](std::optional<StringRef> Line) {
    return Line ? "'" + excerptOf(*Line, 300) + "'" : "nothing";
  };
  while (true) {
    std::optional<StringRef> Left = WantedLines.next();
    std::optional<StringRef> Right = ActualLines.next();
    if (!Left && !Right)
      return std::nullopt;
    if (!Left || !Right || !agree(*Left, *Right, Tolerance))
      return formatv("line {0}: expected {1}, got {2}",
                     ActualLines.number() + !Right, Show(Left), Show(Right));
  }
}

} // namespace apb::eval

// Whether two compilers have the same program before them.

#include "View.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace apb::launcher {

using Tokens = std::vector<View::Token>;

/// What types and arithmetic depend on.
static constexpr std::array<StringLiteral, 12> TargetMacros = {
    "__BYTE_ORDER__",
    "__CHAR_UNSIGNED__",
    "__FAST_MATH__",
    "__SIZEOF_INT__",
    "__SIZEOF_LONG_DOUBLE__",
    "__SIZEOF_LONG__",
    "__SIZEOF_POINTER__",
    "__SIZEOF_WCHAR_T__",
    "__aarch64__",
    "__arm__",
    "__riscv",
    "__x86_64__"};

/// Projects often choose these by compiler, and they change no result.
static bool isHarmlessAttribute(StringRef Name) {
  return is_contained({"always_inline", "artificial", "cold", "deprecated",
                       "fallthrough", "flatten", "format", "hot",
                       "maybe_unused", "no_sanitize", "nodiscard", "noinline",
                       "unused", "visibility", "warn_unused_result"},
                      Name.trim('_'));
}

static bool startsWith(ArrayRef<View::Token> Rest, ArrayRef<StringRef> Texts) {
  return Rest.size() >= Texts.size() &&
         equal(Texts, map_range(Rest.take_front(Texts.size()), [](auto &Next) {
                 return StringRef(Next.Text);
               }));
}

/// The length of the list of harmless attributes that starts \p Rest, or 0.
static size_t harmlessAttributes(ArrayRef<View::Token> Rest) {
  bool IsGNU = startsWith(Rest, {"__attribute__", "(", "("});
  if (!IsGNU && !startsWith(Rest, {"[", "["}))
    return 0;
  int Depth = 0;
  for (size_t At = IsGNU; At < Rest.size(); ++At) {
    StringRef Text = Rest[At].Text;
    if (Text == "(" || Text == "[")
      ++Depth;
    else if (Text == ")" || Text == "]")
      --Depth;
    else if (Depth == 2 && !isHarmlessAttribute(Text) &&
             !is_contained({",", "::", "clang", "gnu"}, Text))
      return 0;
    if (Depth == 0)
      return At + 1;
  }
  return 0;
}

/// One spelling for each number: GCC's `INT_MAX` is hexadecimal, Clang's not.
static std::string plainNumber(StringRef Text) {
  if (!isDigit(Text.front()))
    return Text.str();
  StringRef Digits = Text.rtrim("uUlL");
  std::string Suffix = Text.substr(Digits.size()).lower();
  // The radix can change the type of a number that needs the sign bit.
  if (uint64_t Value = 0; to_integer(Digits, Value))
    return is_contained({32, 64}, llvm::bit_width(Value))
               ? Text.str()
               : utostr(Value) + Suffix;
  if (float Value = 0;
      Text.ends_with_insensitive("f") && to_float(Text.drop_back(), Value))
    return formatv("float {0}", bit_cast<uint32_t>(Value));
  if (double Value = 0; to_float(Text, Value))
    return formatv("double {0}", bit_cast<uint64_t>(Value));
  return Text.str();
}

static Tokens normalize(ArrayRef<View::Token> Rest) {
  Tokens Result;
  for (size_t Length = 0; !Rest.empty(); Rest = Rest.drop_front(Length)) {
    Length = harmlessAttributes(Rest);
    if (Length > 0)
      continue;
    Length = 1;
    View::Token Next = Rest.front();
    // This is how GCC spells `DBL_MAX`.
    if (startsWith(Rest, {"(", "(", "double", ")"}) && Rest.size() > 5 &&
        Rest[5].Text == ")" && Regex("^[0-9]\\..*L$").match(Rest[4].Text)) {
      Next.Text = StringRef(Rest[4].Text).drop_back();
      Length = 6;
    }
    Next.Text = plainNumber(Next.Text);
    if (Next.Text != ";" || Result.empty() || Result.back().Text != ";")
      Result.push_back(std::move(Next));
  }
  return Result;
}

template <typename Predicate>
static std::optional<std::string>
firstMismatch(const View &A, const Tokens &InA, const View &B,
              const Tokens &InB, Predicate Same) {
  auto [AtA, AtB] =
      std::mismatch(InA.begin(), InA.end(), InB.begin(), InB.end(), Same);
  if (AtA != InA.end())
    return formatv("{0}:{1}", A.Files[AtA->File], AtA->Line);
  if (AtB != InB.end())
    return formatv("{0}:{1}", B.Files[AtB->File], AtB->Line);
  return std::nullopt;
}

std::optional<std::string> findDifference(const View &Ours,
                                          const View &Theirs) {
  for (StringRef Macro : TargetMacros)
    if (Ours.Macros.lookup(Macro) != Theirs.Macros.lookup(Macro))
      return Macro.str();
  return firstMismatch(Ours, normalize(Ours.Tokens), Theirs,
                       normalize(Theirs.Tokens),
                       [](const View::Token &A, const View::Token &B) {
                         return A.IsBuiltin || A.Text == B.Text;
                       });
}

std::optional<std::string> findEffectOfMoving(const View &Original,
                                              const View &Moved) {
  Regex Time("^\"[0-9]{2}:[0-9]{2}:[0-9]{2}\"$");
  return firstMismatch(Original, Original.Tokens, Moved, Moved.Tokens,
                       [&](const View::Token &A, const View::Token &B) {
                         return A.Text == B.Text ||
                                (Time.match(A.Text) && Time.match(B.Text));
                       });
}

} // namespace apb::launcher

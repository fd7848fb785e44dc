#include "apb/Report/Escape.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace apb::report {

static UTF32 takeCharacter(StringRef &Text) {
  const UTF8 *Next = Text.bytes_begin();
  UTF32 Character = 0;
  if (convertUTF8Sequence(&Next, Text.bytes_end(), &Character,
                          strictConversion) != conversionOK) {
    Character = *Text.bytes_begin();
    Next = Text.bytes_begin() + 1;
  }
  Text = Text.drop_front(Next - Text.bytes_begin());
  return Character;
}

static void append(std::string &Text, UTF32 Character) {
  char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  char *End = Bytes;
  ConvertCodePointToUTF8(Character, End);
  Text.append(Bytes, End);
}

std::string asUTF8(StringRef Text) {
  if (isASCII(Text))
    return Text.str();
  std::string Result;
  while (!Text.empty())
    append(Result, takeCharacter(Text));
  return Result;
}

static bool isControl(UTF32 C) {
  return C < 0x20 || (C >= 0x7F && C < 0xA0) || (C >= 0x2028 && C <= 0x202E) ||
         (C >= 0x2066 && C <= 0x2069);
}

std::string printable(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    UTF32 Character = takeCharacter(Text);
    if (Character == '\t')
      Result += ' ';
    else if (isControl(Character))
      Result += "<U+" + utohexstr(Character, /*LowerCase=*/false, 4) + ">";
    else
      append(Result, Character);
  }
  return Result;
}

/// Whether \p C would start a list, a rule or a link.
static bool startsMarkup(StringRef Before, char C, bool IsLast) {
  if (C == '-' || C == '+')
    return Before.empty() && !IsLast;
  return (C == '/' && Before.ends_with(":")) ||
         (C == '.' && Before.ends_with_insensitive("www"));
}

std::string markdownText(StringRef Text) {
  std::string Plain = printable(Text.trim(" \t"));
  std::string Result;
  for (auto [Index, C] : enumerate(Plain)) {
    if (StringRef("\\`*_[]<>|&~#$@").contains(C) ||
        startsMarkup(Result, C, Index + 1 == Plain.size()))
      Result += '\\';
    Result += C;
  }
  return Result;
}

std::string xml(StringRef Text) {
  std::string Line = printable(Text);
  // XML does not have these two characters.
  for (StringRef Banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    Line = join(split(Line, Banned), "\xEF\xBF\xBD");
  std::string Result;
  raw_string_ostream Out(Result);
  printHTMLEscaped(Line, Out);
  return Result;
}

std::string csvField(StringRef Text) {
  std::string Plain = printable(Text);
  if (StringRef(Plain).ltrim().find_first_of("=+-@") == 0)
    Plain.insert(0, "'");
  if (Plain.find_first_of(",;\"") == std::string::npos)
    return Plain;
  return '"' + join(split(Plain, "\""), "\"\"") + '"';
}

std::string shellWord(StringRef Text) {
  auto IsPlain = [](char C) {
    return isAlnum(C) || StringRef("_-+=./,:@%").contains(C);
  };
  if (!Text.empty() && all_of(Text, IsPlain))
    return Text.str();
  return '\'' + join(split(Text, "'"), "'\\''") + '\'';
}

} // namespace apb::report

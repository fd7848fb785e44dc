#include "apb/Reader/Strip.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
namespace tok = clang::tok;

namespace apb {
namespace {

struct Word {
  tok::TokenKind Kind = tok::unknown;
  /// Offsets in the source.
  size_t Begin = 0;
  size_t End = 0;
  /// Without splices.
  std::string Text;
};

/// A preprocessing directive, or all the code between two of them. It holds no
/// comments.
struct Run {
  bool IsDirective = false;
  std::vector<Word> Words;
};

/// A range of the source to remove.
struct Cut {
  size_t Begin = 0;
  size_t End = 0;
  /// A macro's definition has to go on past the lines that it loses.
  bool KeepsSplices = false;
};

using Words = ArrayRef<Word>;

} // namespace

/// The length of the backslash and line end that \p Text starts with, or 0.
static size_t spliceLength(StringRef Text) {
  StringRef Rest = Text;
  if (!Rest.consume_front("\\"))
    return 0;
  Rest = Rest.drop_while(clang::isHorizontalWhitespace);
  if (Rest.consume_front("\r\n") || Rest.consume_front("\n") ||
      Rest.consume_front("\r"))
    return Text.size() - Rest.size();
  return 0;
}

static std::string withoutSplices(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    size_t Splice = spliceLength(Text);
    if (Splice == 0)
      Result += Text.front();
    Text = Text.drop_front(std::max<size_t>(Splice, 1));
  }
  return Result;
}

/// Lexes as C++, which splits C in the same way. \p Source is a std::string
/// because the lexer needs the null after it.
static std::vector<Run> lex(const std::string &Source) {
  clang::LangOptions Options;
  std::vector<std::string> Includes;
  clang::LangOptions::setLangDefaults(Options, clang::Language::CXX, Triple(),
                                      Includes,
                                      clang::LangStandard::lang_gnucxx20);
  const char *Start = Source.c_str();
  clang::Lexer Lexer(clang::SourceLocation(), Options, Start, Start,
                     Start + Source.size());
  std::vector<Run> Runs(1);
  clang::Token Next;
  for (Lexer.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Lexer.LexFromRawLexer(Next)) {
    bool IsDirective = Next.is(tok::hash);
    if (Next.isAtStartOfLine() && (IsDirective || Runs.back().IsDirective))
      Runs.push_back({IsDirective});
    size_t End = Lexer.getCurrentBufferOffset();
    size_t Begin = End - Next.getLength();
    // A token includes the splices before it, which are not its own.
    while (size_t Splice = spliceLength(StringRef(Source).slice(Begin, End)))
      Begin += Splice;
    Runs.back().Words.push_back(
        {Next.getKind(), Begin, End,
         withoutSplices(StringRef(Source).slice(Begin, End))});
  }
  return Runs;
}

static bool startsWith(Words Code, std::initializer_list<StringRef> Texts) {
  return Code.size() >= Texts.size() &&
         std::equal(Texts.begin(), Texts.end(), Code.begin(),
                    [](StringRef Text, const Word &Each) {
                      return Text == Each.Text;
                    });
}

static bool isSentinel(StringRef Text) {
  return Text == "omp" || Text == "acc";
}

/// The number of words up to and including the bracket that closes the first;
/// 0 if there is none.
static size_t bracketedLength(Words Code) {
  int Depth = 0;
  for (auto [At, Each] : enumerate(Code)) {
    Depth += Each.Kind == tok::l_paren || Each.Kind == tok::l_square;
    Depth -= Each.Kind == tok::r_paren || Each.Kind == tok::r_square;
    if (Depth <= 0)
      return At == 0 ? 0 : At + 1;
  }
  return 0;
}

/// What lies in the parentheses of the "NAME(...)" that \p Code starts with.
static std::optional<Words> argumentOf(Words Code) {
  if (Code.size() < 3 || Code[0].Kind != tok::raw_identifier ||
      Code[1].Kind != tok::l_paren)
    return std::nullopt;
  size_t Length = bracketedLength(Code.drop_front());
  if (Length == 0)
    return std::nullopt;
  return Code.slice(2, Length - 2);
}

namespace {

struct Definition {
  StringRef Name;
  /// Of a function-like macro with exactly one.
  StringRef Parameter;
  Words Body;
};

} // namespace

static std::optional<Definition> definitionOf(const Run &Line) {
  Words Code = Line.Words;
  if (!Line.IsDirective || Code.size() < 3 || Code[1].Text != "define")
    return std::nullopt;
  Code = Code.drop_front(2);
  Definition Result{Code[0].Text, "", Code.drop_front()};
  std::optional<Words> Parameters = argumentOf(Code);
  if (!Parameters || Code[0].End != Code[1].Begin)
    return Result;
  Result.Body = Code.drop_front(Parameters->size() + 3);
  if (startsWith(*Parameters, {"..."}))
    Result.Parameter = "__VA_ARGS__";
  else if (Parameters->size() == 1 ||
           (Parameters->size() == 2 && Parameters->back().Text == "..."))
    Result.Parameter = Parameters->front().Text;
  return Result;
}

/// Whether the macro is nothing but a pragma made of its argument, as in
/// `_Pragma(#x)`, `_Pragma(STRING(x))` or `KNOWN(x)`.
static bool makesPragma(const Definition &Macro, const StringSet<> &Known) {
  std::optional<Words> Argument = argumentOf(Macro.Body);
  if (!Argument || Argument->size() + 3 != Macro.Body.size())
    return false;
  if (Macro.Body[0].Text != "_Pragma") {
    if (!Known.contains(Macro.Body[0].Text))
      return false;
  } else if (!Argument->empty() && Argument->front().Kind == tok::hash) {
    Argument = Argument->drop_front();
  } else {
    Argument = argumentOf(*Argument);
  }
  return Argument && Argument->size() == 1 &&
         Argument->front().Text == Macro.Parameter;
}

/// The macros that turn their argument into a pragma.
static StringSet<> pragmaMacros(ArrayRef<Run> Runs) {
  std::vector<Definition> Macros;
  for (const Run &Each : Runs)
    if (std::optional<Definition> Macro = definitionOf(Each))
      Macros.push_back(*Macro);
  StringSet<> Known = {"__pragma"};
  for (bool Grew = true; Grew;) {
    Grew = false;
    for (const Definition &Macro : Macros)
      Grew |= makesPragma(Macro, Known) && Known.insert(Macro.Name).second;
  }
  return Known;
}

/// Whether the operand of a `_Pragma` is a directive.
static bool isDirectiveOperand(Words Operand) {
  if (Operand.size() == 1 && tok::isStringLiteral(Operand[0].Kind)) {
    auto [Prefix, Text] = StringRef(Operand[0].Text).split('"');
    if (Prefix.ends_with("R"))
      Text = Text.split('(').second;
    return isSentinel(Text.ltrim().take_while(
        [](char Next) { return clang::isAsciiIdentifierContinue(Next); }));
  }
  std::optional<Words> Stringized = argumentOf(Operand);
  return Stringized && !Stringized->empty() &&
         isSentinel(Stringized->front().Text);
}

/// The number of words in the `_Pragma(...)` or `PRAGMA(...)` that \p Code
/// starts with, if that is a directive; else 0.
static size_t operatorLength(Words Code, const StringSet<> &Macros) {
  if (Code.size() < 4 || Code[1].Kind != tok::l_paren)
    return 0;
  StringRef Name = Code[0].Text;
  // A header may define the macro. No expression starts with two names.
  bool IsMacroUse =
      isSentinel(Code[2].Text) &&
      (Macros.contains(Name) || (Name.contains_insensitive("pragma") &&
                                 Code[3].Kind == tok::raw_identifier));
  if (!IsMacroUse && Name != "_Pragma")
    return 0;
  std::optional<Words> Argument = argumentOf(Code);
  if (!Argument || !(IsMacroUse || isDirectiveOperand(*Argument)))
    return 0;
  return Argument->size() + 3;
}

/// The parts to remove of the `[[...]]` that \p Code starts with, if it does.
static std::vector<Words> attributeDirectives(Words Code) {
  if (Code.size() < 2 || Code[0].Kind != tok::l_square ||
      Code[1].Kind != tok::l_square)
    return {};
  size_t Length = bracketedLength(Code.drop_front());
  if (Length == 0 || Length + 1 == Code.size() ||
      Code[Length + 1].Kind != tok::r_square)
    return {};
  Words Whole = Code.take_front(Length + 2);
  Words List = Whole.drop_front(2).drop_back(2);
  if (startsWith(List, {"using", "omp", ":"}))
    return {Whole};
  std::vector<Words> Found;
  bool HasOthers = false;
  while (!List.empty()) {
    size_t End = 0;
    while (End < List.size() && List[End].Kind != tok::comma)
      End += std::max<size_t>(bracketedLength(List.drop_front(End)), 1);
    // An empty item is allowed, so the commas can stay.
    if (startsWith(List, {"omp", "::"}))
      Found.push_back(List.take_front(End));
    else
      HasOthers |= End > 0;
    List = List.drop_front(std::min(End + 1, List.size()));
  }
  return HasOthers || Found.empty() ? Found : std::vector{Whole};
}

static void findInCode(Words Code, bool IsInMacro, const StringSet<> &Macros,
                       std::vector<Cut> &Cuts) {
  while (!Code.empty()) {
    std::vector<Words> Found = attributeDirectives(Code);
    if (size_t Length = operatorLength(Code, Macros))
      Found = {Code.take_front(Length)};
    for (Words Each : Found)
      Cuts.push_back({Each.front().Begin, Each.back().End, IsInMacro});
    Code = Found.empty() ? Code.drop_front()
                         : Words(Found.back().end(), Code.end());
  }
}

/// A `#pragma` runs to the end of its last line, or to a comment there.
static Cut pragmaCut(Words Line, StringRef Source) {
  StringRef Rest = Source.substr(Line.back().End);
  do
    Rest = Rest.drop_front(spliceLength(Rest))
               .drop_while(clang::isHorizontalWhitespace);
  while (spliceLength(Rest) > 0);
  return {Line.front().Begin, Source.size() - Rest.size()};
}

/// Takes in the white space around a cut that has its lines to itself.
static Cut widen(Cut Range, StringRef Source) {
  StringRef Before = Source.take_front(Range.Begin).rtrim(" \t");
  StringRef After = Source.substr(Range.End).ltrim(" \t");
  if ((Before.empty() || clang::isVerticalWhitespace(Before.back())) &&
      (After.empty() || clang::isVerticalWhitespace(After.front())))
    return {Before.size(), Source.size() - After.size(), Range.KeepsSplices};
  return Range;
}

static std::string lineEndsOf(StringRef Text, bool AsSplices) {
  std::string Result;
  char Previous = 0;
  for (char Next : Text) {
    if (clang::isVerticalWhitespace(Next)) {
      if (AsSplices && !(Previous == '\r' && Next == '\n'))
        Result += '\\';
      Result += Next;
    }
    Previous = Next;
  }
  return Result;
}

/// Keeps two tokens, or a CR and an LF, from becoming one.
static void appendApart(std::string &Text, StringRef More) {
  auto Separates = [](char Edge) {
    return clang::isWhitespace(Edge) || StringRef("[](){},;").contains(Edge);
  };
  if (!Text.empty() && !More.empty() &&
      ((Text.back() == '\r' && More.front() == '\n') ||
       !(Separates(Text.back()) || Separates(More.front()))))
    Text += ' ';
  Text += More;
}

std::string stripDirectives(StringRef Source) {
  std::vector<Run> Runs = lex(Source.str());
  StringSet<> Macros = pragmaMacros(Runs);
  std::vector<Cut> Cuts;
  for (const Run &Each : Runs) {
    Words Code = Each.Words;
    if (!Each.IsDirective)
      findInCode(Code, /*IsInMacro=*/false, Macros, Cuts);
    else if (std::optional<Definition> Macro = definitionOf(Each))
      findInCode(Macro->Body, /*IsInMacro=*/true, Macros, Cuts);
    else if (Code.size() > 2 && Code[1].Text == "pragma" &&
             isSentinel(Code[2].Text))
      Cuts.push_back(pragmaCut(Code, Source));
  }

  std::string Result;
  size_t Done = 0;
  for (const Cut &Each : Cuts) {
    auto [Begin, End, KeepsSplices] = widen(Each, Source);
    appendApart(Result, Source.slice(Done, Begin));
    appendApart(Result, lineEndsOf(Source.slice(Begin, End), KeepsSplices));
    Done = End;
  }
  appendApart(Result, Source.substr(Done));
  return Result;
}

} // namespace apb

#include "View.h"
#include "apb/Support/Files.h"
#include "apb/Support/Scratch.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::launcher {

namespace {
/// Reads the output of `-E -dD`.
class OutputReader {
public:
  OutputReader(StringRef Text, const clang::LangOptions &Language)
      : Lexer(clang::SourceLocation(), Language, Text.begin(), Text.begin(),
              Text.end()),
        Counted(Text.begin()) {}

  CompilerView read() {
    for (advance(); Token.isNot(clang::tok::eof);) {
      if (Token.isNot(clang::tok::hash) || !Token.isAtStartOfLine()) {
        add(spelling());
        advance();
        continue;
      }
      SmallVector<StringRef> Directive;
      Lexer.setParsingPreprocessorDirective(true);
      for (advance(); !Token.isOneOf(clang::tok::eod, clang::tok::eof);
           advance())
        Directive.push_back(spelling());
      Directive.append(3, "");
      obey(Directive);
      advance();
    }
    return std::move(Result);
  }

private:
  void advance() {
    Lexer.LexFromRawLexer(Token);
    Line += std::count(Counted, spelling().begin(), '\n');
    Counted = spelling().begin();
  }

  StringRef spelling() const {
    return {Lexer.getBufferLocation() - Token.getLength(), Token.getLength()};
  }

  void add(StringRef Text) {
    if (!IsSystem.back() && !Text.empty())
      Result.add(Text, File, Line);
  }

  void obey(ArrayRef<StringRef> Directive) {
    if (Directive[0] == "define") {
      Result.Macros[Directive[1]] = join(Directive.drop_front(2), "");
    } else if (Directive[0] == "undef") {
      Result.Macros.erase(Directive[1]);
    } else if (Directive[0] == "pragma" && Directive[1] == "pack") {
      for (StringRef Word : Directive.drop_front())
        add(Word);
    } else if (Directive[0] == "pragma" && Directive[1] == "GCC") {
      Result.Pragmas.insert(join(Directive.drop_front(), " "));
    } else if (Directive[0] == "pragma") {
      Result.Pragmas.insert((Directive[1] + " " + Directive[2]).str());
    } else if (unsigned Next = 0; to_integer(Directive[0], Next, 10)) {
      // After the name, 1 enters a file, 2 returns, and 3 marks a system's.
      Line = Next - 1;
      File = Directive[1].trim('"');
      if (Directive[2] == "1")
        IsSystem.push_back(Directive[3] == "3");
      else if (Directive[2] == "2" && IsSystem.size() > 1)
        IsSystem.pop_back();
    }
  }

  clang::Lexer Lexer;
  clang::Token Token;
  /// Line is the number of the line that holds this character.
  const char *Counted;
  unsigned Line = 1;
  StringRef File;
  /// For each open file.
  SmallVector<bool> IsSystem = {false};
  CompilerView Result;
};
} // namespace

Expected<CompilerView> viewOf(const CompilerCommand &Command, Words Line,
                              const clang::LangOptions &Language) {
  ScratchFolder Scratch;
  append_values(Line, "-w", "-E", "-dD", "-o", Scratch / "preprocessed");
  if (Error Failure = failureOf(Command.runQuietly(Line),
                                Command.Name + " cannot preprocess it"))
    return Failure;
  Expected<std::string> Text = readFile(Scratch / "preprocessed");
  if (!Text)
    return Text.takeError();
  return OutputReader(*Text, Language).read();
}

} // namespace apb::launcher

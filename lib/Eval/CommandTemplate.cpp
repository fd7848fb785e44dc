#include "CommandTemplate.h"
#include "Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace apb::eval {

std::string quoteForShell(StringRef Word) {
  return "'" + join(split(Word, '\''), "'\\''") + "'";
}

/// Expands \p Variable as one word, where \p Quote is open.
static std::string referenceTo(StringRef Variable, char Quote) {
  std::string Plain = ("${" + Variable + "}").str();
  if (Quote == '"')
    return Plain;
  return Quote == '\'' ? "'\"" + Plain + "\"'" : '"' + Plain + '"';
}

/// The path that \p Word names if it begins with `~/` or with a variable, as
/// `$HOME/tool` does; else empty.
static std::string expandedPath(StringRef Word) {
  auto [Start, Rest] = Word.split('/');
  if (Start == "~")
    Start = "$HOME";
  if (!Start.consume_front("$"))
    return "";
  Start = Start.trim("{}");
  std::optional<std::string> Value =
      Start == "APB_START" ? absolutePath("") : sys::Process::GetEnv(Start);
  return Value ? absolutePath(Rest.empty() ? *Value : joinPath(*Value, Rest))
               : "";
}

namespace {

class TemplateParser {
public:
  explicit TemplateParser(StringRef Text) : Rest(Text) {}

  Expected<CommandTemplate> parse() {
    while (!Rest.empty())
      if (!takePlaceholder())
        takeCharacter();
    endWord();
    if (Quote)
      return createStringError("a quote is not closed");
    if (!StringRef(Result.Script).contains("APB_INPUT"))
      return createStringError("the command has no {input}");
    Result.NamesOutput = StringRef(Result.Script).contains("APB_OUTPUT");
    return std::move(Result);
  }

private:
  bool takePlaceholder() {
    const std::pair<StringRef, StringRef> Variables[] = {
        {"{input}", "APB_INPUT"},
        {"{output}", "APB_OUTPUT"},
        {"{target}", "APB_TARGET"},
        {"{flags}", Quote ? "*" : "@"}};
    if (Quote != '\'' && Result.Script.ends_with('$'))
      return false;
    for (auto [Placeholder, Variable] : Variables)
      if (Rest.consume_front(Placeholder)) {
        Result.Script += referenceTo(Variable, Quote);
        Word += Placeholder;
        return true;
      }
    return false;
  }

  char take() {
    char Next = Rest.front();
    Rest = Rest.drop_front();
    Result.Script += Next;
    return Next;
  }

  void takeCharacter() {
    if (!Quote && StringRef(" \t\n;&|()<>").contains(Rest.front())) {
      endWord();
      char Separator = take();
      IsWritten |= Separator == '>';
      IsCommand |= !IsWritten && StringRef("\n;&|(").contains(Separator);
      WordStart = Result.Script.size();
      return;
    }
    char Next = take();
    if (Next == '\\' && Quote != '\'' && !Rest.empty()) {
      Word += take();
    } else if (Quote ? Next == Quote : Next == '"' || Next == '\'') {
      Quote = Quote ? '\0' : Next;
    } else if (Next == '=' && !Quote) {
      // In `--config=FILE` and `NAME=FILE`, the value is what may be a path.
      Word.clear();
      WordStart = Result.Script.size();
      IsValue = true;
    } else {
      Word += Next;
    }
  }

  void endWord() {
    if (Word.empty())
      return;
    bool IsPath = StringRef(Word).contains('/');
    bool IsOnPath = IsCommand && !IsValue && !IsPath;
    if (!IsOnPath && !IsWritten &&
        (IsPath ? fs::exists(Word) : fs::is_regular_file(Word))) {
      Result.Files.push_back(absolutePath(Word));
      // The tool runs in another folder.
      if (!Word.starts_with('/'))
        Result.Script.insert(WordStart, referenceTo("APB_START", '\0') + "/");
    } else if (!IsWritten) {
      addMentionedFiles();
    }
    Word.clear();
    IsCommand &= IsValue;
    IsValue = IsWritten = false;
  }

  /// Any word may be a program, as after `timeout 5`, or a script for `sh -c`.
  void addMentionedFiles() {
    SmallVector<StringRef> Parts;
    SplitString(Word, Parts, " \t\n;&|()");
    if (Parts.size() > 1)
      Parts.push_back(Word);
    for (StringRef Part : Parts) {
      // What a nested script writes is no input.
      if (Part.starts_with('>'))
        break;
      std::string Plain = Part.str();
      erase(Plain, '"');
      if (std::string Path = expandedPath(Plain); !Path.empty())
        Result.Files.push_back(Path);
      else if (!Plain.empty() && !Part.contains('/'))
        if (ErrorOr<std::string> Found = sys::findProgramByName(Plain))
          Result.Files.push_back(*Found);
    }
  }

  StringRef Rest;
  CommandTemplate Result;
  char Quote = '\0';

  /// The current word without its quotes, and its place in the script.
  std::string Word;
  size_t WordStart = 0;
  bool IsCommand = true;
  bool IsValue = false;
  /// It is the target of a redirection.
  bool IsWritten = false;
};

} // namespace

Expected<CommandTemplate> parseTemplate(StringRef Text) {
  return TemplateParser(Text).parse();
}

} // namespace apb::eval

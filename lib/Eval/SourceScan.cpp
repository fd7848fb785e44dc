#include "SourceScan.h"
#include "Paths.h"
#include "apb/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <algorithm>
#include <set>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace apb::eval {

/// The length of the string or character literal that \p Text begins with. One
/// that is not closed, such as a digit separator, ends with its line.
static size_t literalLength(StringRef Text) {
  size_t End = 1;
  while (End < Text.size() && Text[End] != Text[0] && Text[End] != '\n')
    End += Text[End] == '\\' ? 2 : 1;
  return std::min(End + 1, Text.size());
}

/// Without comments, and with continued lines joined.
static std::string codeOf(StringRef Text) {
  std::string Code;
  Text.consume_front("\xEF\xBB\xBF");
  while (!Text.empty()) {
    if (Text.consume_front("\\\n") || Text.consume_front("\\\r\n"))
      continue;
    if (Text.consume_front("/*")) {
      Text = Text.split("*/").second;
      Code += ' ';
    } else if (Text.starts_with("//")) {
      Text = Text.substr(Text.find('\n'));
    } else {
      size_t Length =
          Text[0] == '"' || Text[0] == '\'' ? literalLength(Text) : 1;
      Code += Text.take_front(Length);
      Text = Text.drop_front(Length);
    }
  }
  return Code;
}

static void addParallelism(StringRef Code, Parallelism &Uses) {
  // The second form covers macros that hand their argument to _Pragma.
  static const Regex Directive(
      "(#[ \t]*pragma[ \t]+|\\([ \t]*\"?[ \t]*)(omp|acc)[ \t]+([a-z].*)");
  bool HasOperator = Code.contains("_Pragma");
  for (StringRef Line : split(Code, '\n')) {
    SmallVector<StringRef, 4> Parts;
    if (!(Line.contains("omp") || Line.contains("acc")) ||
        !Directive.match(Line, &Parts) ||
        !(HasOperator || Line.ltrim().starts_with("#")))
      continue;
    if (Parts[2] == "acc") {
      Uses.HasOpenACC = true;
      continue;
    }
    Uses.HasOpenMP = true;
    Uses.Regions += Parts[3].contains("parallel") || Parts[3].contains("teams");
    Uses.HasTeams |= Parts[3].contains("teams");
    Uses.SetsNumberOfTeams |= Parts[3].contains("num_teams");
    Uses.Offloads |=
        Parts[3].starts_with("target") ||
        (Parts[3].starts_with("metadirective") && Parts[3].contains("target"));
  }
  for (StringRef Call : {"pthread_create", "thrd_create", "<thread>",
                         "<future>", "GOMP_", "__kmpc_"})
    Uses.StartsThreads |= Code.contains(Call);
}

Parallelism parallelismOf(StringRef Text) {
  Parallelism Uses;
  addParallelism(codeOf(Text), Uses);
  return Uses;
}

/// The name between the first quotes or angle brackets of \p Text.
static StringRef headerIn(StringRef Text) {
  Text = Text.substr(Text.find_first_of("\"<")).substr(1);
  return Text.take_until([](char Next) { return Next == '"' || Next == '>'; });
}

/// A macro's value counts too, for `#include NAME`.
static Words headersNamedIn(StringRef Code) {
  Words Names;
  for (StringRef Line : split(Code, '\n')) {
    Line = Line.ltrim();
    if (Line.consume_front("#") && (Line.ltrim().starts_with("include") ||
                                    Line.ltrim().starts_with("define")))
      Names.push_back(headerIn(Line).str());
  }
  return Names;
}

SourceScan scanSource(StringRef Path, const Words &Flags) {
  Words Folders;
  Words Forced;
  for (auto [Option, Value] : zip(Flags, drop_begin(Flags, !Flags.empty())))
    if (is_contained({"-I", "-iquote", "-isystem", "-idirafter"},
                     StringRef(Option)))
      Folders.push_back(Value);
    else if (Option == "-include" || Option == "-imacros")
      Forced.push_back(Value);
  for (StringRef Flag : Flags)
    if (Flag.starts_with("-D"))
      Forced.push_back(headerIn(Flag).str());

  SourceScan Result;
  std::set<fs::UniqueID> Seen;
  auto Add = [&](const std::string &File) {
    fs::file_status State;
    if (fs::status(File, State) || !fs::is_regular_file(State))
      return false;
    if (Seen.insert(State.getUniqueID()).second)
      if (std::optional<std::string> Text = expectedToOptional(readFile(File)))
        Result.Files.push_back({File, std::move(*Text)});
    return true;
  };
  Add(Path.str());
  for (size_t Next = 0; Next < Result.Files.size(); ++Next) {
    std::string Code = codeOf(Result.Files[Next].Text);
    std::string Beside = sys::path::parent_path(Result.Files[Next].Path).str();
    addParallelism(Code, Result.Uses);
    Words Names = headersNamedIn(Code);
    if (Next == 0)
      append_range(Names, Forced);
    for (const std::string &Name : Names)
      if (!Add(absolutePath(Name, Beside)))
        for (const std::string &Folder : Folders)
          if (Add(absolutePath(Name, Folder)))
            break;
  }
  return Result;
}

bool SourceScan::hasSameTexts(const SourceScan &Other) const {
  return std::ranges::equal(Files, Other.Files,
                            [](const File &Left, const File &Right) {
                              return Left.Text == Right.Text;
                            });
}

} // namespace apb::eval

#include "apb/Formats/ICCReport.h"
#include "apb/Support/Error.h"
#include "apb/Support/SourceNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::icc {

StringRef fileNameOf(StringRef Path) {
  return sys::path::filename(Path, sys::path::Style::windows);
}

namespace {

struct Location {
  StringRef File;
  Place At;
};

/// Reads a report line by line.
class Parser {
public:
  /// Returns what is wrong with the line, or nothing.
  StringRef readLine(StringRef Line);
  /// What is wrong with a report that ends here, or nothing.
  StringRef checkEnd(bool EndsInsideLine) const;
  Report finish(StringRef Path);

private:
  StringRef beginLoop(StringRef Text);
  void readFunctionStart(StringRef Text);
  StringRef mainFile(StringRef Path) const;

  std::vector<LoopCopy> Copies;
  /// The file of each copy.
  std::vector<StringRef> Files;
  std::vector<std::pair<Location, StringRef>> Functions;
  /// The copies that have not ended, outermost first.
  std::vector<size_t> Open;
  StringRef Function;
  bool IsReport = false;
  bool HasBanner = false;
  bool IsInFunction = false;
};

} // namespace

/// Reads "FILE(LINE,COLUMN)", where the file's name may hold anything.
static std::optional<Location> parseLocation(StringRef Text) {
  Text = Text.trim();
  if (!Text.consume_back(")"))
    return std::nullopt;
  auto [File, Numbers] = Text.rsplit('(');
  auto [Line, Column] = Numbers.split(',');
  Location Result{File.rtrim()};
  if (!to_integer(Line.trim(), Result.At.Line, 10) ||
      (!Column.empty() && !to_integer(Column.trim(), Result.At.Column, 10)))
    return std::nullopt;
  Result.At.Column = std::max(Result.At.Column, 1U);
  return Result;
}

/// Reads "Remainder, Multiversioned v2".
static void readTags(StringRef Text, LoopCopy &Copy) {
  for (StringRef Tag : split(Text, ',')) {
    Tag = Tag.trim();
    if (Tag.starts_with("Multiversioned") ||
        Tag.starts_with_insensitive("Predicate Optimized"))
      Copy.Versions.push_back(Tag.str());
    else if (Tag.starts_with("Distributed chunk"))
      Copy.Chunk = Tag;
  }
}

/// Reads "shared={ a } private={ } ...".
static void readClauses(StringRef Text, Sharing &Shares) {
  for (StringRef Clause : split(Text, '}')) {
    auto [Name, List] = Clause.trim().split("={");
    SmallVector<StringRef> Words;
    SplitString(List, Words, " \t,");
    for (StringRef Word : Words) {
      // The compiler's own temporaries, such as ".2".
      if (Word.front() == '.' || isDigit(Word.front()))
        continue;
      if (Name == "shared")
        Shares.Shared.push_back(Word.str());
      if (Name == "private")
        Shares.Private.push_back(Word.str());
      if (Name == "firstprivate" || Name == "firstlastprivate")
        Shares.FirstPrivate.push_back(Word.str());
      if (Name == "lastprivate" || Name == "firstlastprivate")
        Shares.LastPrivate.push_back(Word.str());
      if (Name == "reduction")
        Shares.Reductions.push_back({{Word.str()}});
    }
  }
}

/// Reads "12" or "( 12 15 )".
static void readLines(StringRef Text, std::vector<unsigned> &Lines) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words, " (),");
  for (StringRef Word : Words)
    if (unsigned Line = 0; to_integer(Word, Line, 10) && Line > 0)
      Lines.push_back(Line);
}

/// Goes by the wording, since one event has many numbers.
static void readRemark(StringRef Text, LoopCopy &Copy) {
  auto Raise = [](Outcome &Known, Outcome New) {
    Known = std::max(Known, New);
  };
  if (Text.contains("LOOP WAS AUTO-PARALLELIZED") ||
      Text.contains("LOOP WAS PARALLELIZED")) {
    Copy.Threads = Outcome::Parallel;
  } else if (Text.contains("LOOP WAS VECTORIZED")) {
    Copy.Lanes = Outcome::Parallel;
  } else if (Text.consume_front("parallel loop ")) {
    readClauses(Text, Copy.Shares);
  } else if (Text.consume_front("loop was not parallelized: ")) {
    if (Text == "inner loop")
      Raise(Copy.Threads, Outcome::Inner);
    else if (!Text.starts_with("insufficient"))
      Raise(Copy.Threads, Outcome::Refused);
  } else if (Text.consume_front("loop was not vectorized: ")) {
    if (Text.contains("dependence") || Text.contains("cannot be"))
      Raise(Copy.Lanes, Outcome::Refused);
  } else if (Text.consume_front("Collapsed with loop at line")) {
    readLines(Text, Copy.CollapsedLines);
  } else if (Text.consume_front("Fused Loops:")) {
    readLines(Text, Copy.FusedLines);
    std::erase(Copy.FusedLines, Copy.At.Line);
  }
}

/// Reads " at a.c(4,3) inlined into a.c(20,5)". A loop may have no place.
StringRef Parser::beginLoop(StringRef Text) {
  constexpr size_t MaxDepth = 256;
  if (Open.size() == MaxDepth)
    return "loops are nested more than 256 deep";
  auto [Own, Call] = Text.split(" inlined into ");
  std::optional<Location> Where = Location();
  if (Own.consume_front(" at ") && !Own.starts_with("<unknown>"))
    Where = parseLocation(Own);
  if (!Where)
    return "expected FILE(LINE,COLUMN) after 'LOOP BEGIN at'";
  LoopCopy Copy{
      .At = Where->At, .Function = Function.str(), .InlinedInto = Call.str()};
  if (!Open.empty())
    Copy.Parent = Open.back();
  Open.push_back(Copies.size());
  Copies.push_back(std::move(Copy));
  Files.push_back(Where->File);
  IsReport = true;
  return "";
}

/// Reads "(f(int)) [1/4=25.0%] a.c(3,1)". Low levels leave out the brackets.
void Parser::readFunctionStart(StringRef Text) {
  int Depth = 0;
  size_t End = Text.find_if([&](char Next) {
    Depth += (Next == '(') - (Next == ')');
    return Depth == 0;
  });
  if (End == StringRef::npos)
    return;
  StringRef Rest = Text.substr(End + 1).ltrim();
  if (Rest.starts_with("["))
    Rest = Rest.split(']').second;
  if (std::optional<Location> Where = parseLocation(Rest))
    Functions.emplace_back(*Where, Text.slice(1, End));
}

StringRef Parser::readLine(StringRef Line) {
  Line = Line.trim();
  if (Line.consume_front("LOOP BEGIN"))
    return beginLoop(Line);
  if (Line == "LOOP END") {
    if (Open.empty())
      return "'LOOP END' without 'LOOP BEGIN'";
    Open.pop_back();
  } else if (Line.consume_front("Begin optimization report for:")) {
    if (!Open.empty())
      return "a function begins inside a loop";
    Function = Line.trim();
    IsReport = IsInFunction = true;
  } else if (Line.starts_with("=====")) {
    IsInFunction = false;
  } else if (!Open.empty()) {
    if (Line.consume_front("<"))
      readTags(Line.rtrim('>'), Copies[Open.back()]);
    else if (Line.starts_with("remark"))
      readRemark(Line.split(':').second.trim(), Copies[Open.back()]);
  } else if (Line.consume_front("INLINE REPORT: ") ||
             Line.consume_front("DEAD STATIC FUNCTION: ")) {
    readFunctionStart(Line);
  } else if (Line.starts_with("Intel(R) ") ||
             Line.starts_with("Report from:")) {
    IsReport = true;
    HasBanner |= Line.starts_with("Intel(R) ");
  }
  return "";
}

StringRef Parser::checkEnd(bool EndsInsideLine) const {
  if (!IsReport)
    return "not an optimization report of Intel's compiler";
  if (!Open.empty())
    return "the report is truncated: a 'LOOP BEGIN' has no 'LOOP END'";
  // Without the banner it is an excerpt, which need not have the closing rule.
  if (IsInFunction && (HasBanner || Copies.empty()))
    return "the report is truncated: its last function does not end";
  if (EndsInsideLine)
    return "the report is truncated: its last line does not end";
  return "";
}

/// The file that the report is named after, or else the source that it
/// mentions most.
StringRef Parser::mainFile(StringRef Path) const {
  std::map<StringRef, size_t> Mentions;
  for (StringRef File : Files)
    ++Mentions[File];
  for (const auto &[Where, Name] : Functions)
    ++Mentions[Where.File];
  Mentions.erase("");
  StringRef Stem = sys::path::stem(Path);
  auto Merit = [&](const auto &Entry) {
    StringRef Name = fileNameOf(Entry.first);
    return std::tuple(Name == Stem, isSourceName(Name),
                      sys::path::stem(Name) == Stem, Entry.second);
  };
  auto Best = max_element(Mentions, [&](const auto &Left, const auto &Right) {
    return Merit(Left) < Merit(Right);
  });
  if (Best == Mentions.end())
    return "";
  StringRef Name = fileNameOf(Best->first);
  bool IsHeader = !sys::path::has_extension(Name) ||
                  sys::path::extension(Name).starts_with_insensitive(".h");
  return IsHeader && Name != Stem ? "" : Best->first;
}

Report Parser::finish(StringRef Path) {
  Report Result{mainFile(Path).str(), std::move(Copies)};
  auto IsMain = [&](StringRef File) {
    return !File.empty() && fileNameOf(File) == fileNameOf(Result.MainFile);
  };
  for (auto [Copy, File] : zip_equal(Result.Copies, Files))
    Copy.IsInMainFile = IsMain(File) && Copy.At.Line > 0;
  for (const auto &[Where, Name] : Functions)
    if (IsMain(Where.File))
      Result.FunctionStarts.emplace(Where.At, Name);
  return Result;
}

Expected<Report> parseReport(StringRef Text, StringRef Path) {
  if (Text.trim().empty())
    return fileError(Path, "the report is empty");
  if (Text.contains('\0'))
    return fileError(Path, "not an optimization report: the file is binary");
  Text.consume_front("\xEF\xBB\xBF");
  Parser Reader;
  size_t Number = 0;
  StringRef Last;
  for (StringRef Line : split(Text, '\n')) {
    ++Number;
    Last = Line.trim();
    if (StringRef Cause = Reader.readLine(Line); !Cause.empty())
      return fileError(Path, "malformed or truncated report: line " +
                                 Twine(Number) + ": " + Cause);
  }
  bool EndsInsideLine =
      !Last.empty() && Last != "LOOP END" && !Last.starts_with("=====");
  if (StringRef Cause = Reader.checkEnd(EndsInsideLine); !Cause.empty())
    return fileError(Path, Cause);
  return Reader.finish(Path);
}

} // namespace apb::icc

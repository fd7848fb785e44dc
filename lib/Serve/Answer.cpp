#include "Answer.h"
#include "apb/Driver/Explanation.h"
#include "apb/Support/JSON.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;
using JSON = nlohmann::ordered_json;

namespace apb::serve {

/// For each line of the annotated text: the source's line where it starts, and
/// whether it is new. A line is old if the source gives it more than blanks, or
/// gives it all that it has.
static JSON traceLines(const Annotation &File) {
  JSON Lines = JSON::array();
  unsigned Current = 1;
  bool HasOld = false, HasNew = false;
  auto EndLine = [&](bool ByEdit) {
    Lines.push_back(
        {{"source", Current}, {"added", !HasOld && (HasNew || ByEdit)}});
    HasOld = HasNew = false;
  };
  auto Take = [&](StringRef Text, bool IsNew) {
    for (char C : Text) {
      (IsNew ? HasNew : HasOld) |= !isSpace(C);
      if (C != '\n')
        continue;
      EndLine(IsNew);
      Current += !IsNew;
    }
  };
  StringRef Original = File.Original;
  size_t Done = 0;
  for (const TextEdit &Edit : File.Edits) {
    Take(Original.slice(Done, Edit.Offset), /*IsNew=*/false);
    Take(Edit.Text, /*IsNew=*/true);
    Done = Edit.Offset + Edit.Length;
  }
  Take(Original.substr(Done), /*IsNew=*/false);
  EndLine(/*ByEdit=*/false);
  return Lines;
}

static JSON toJSON(const RangeText &Range) {
  JSON Entry = {{"name", Range.Name}, {"written", Range.Written}};
  if (!Range.End.empty())
    Entry.update({{"unit", Range.InBytes ? "bytes" : "elements"},
                  {"begin", Range.Begin},
                  {"end", Range.End}});
  return Entry;
}

namespace {
/// Finds the lines that a loop takes up, whatever `#line` says.
class Extents {
public:
  Extents(const Unit &Found, StringRef Text) {
    for (const LoopEntry &Loop : Found.Loops)
      if (Loop.File)
        Entries.try_emplace(keyOf(Loop.Where), &Loop);
    for (auto [Offset, C] : enumerate(Text))
      if (C == '\n')
        LineEnds.push_back(Offset);
  }

  JSON of(const Location &Where) const {
    auto Found = Entries.find(keyOf(Where));
    if (Found == Entries.end())
      return {{"first", Where.Line}, {"last", Where.Line}};
    return {{"first", lineAt(Found->second->Begin)},
            {"last", lineAt(Found->second->End)}};
  }

private:
  using Key = std::tuple<std::string, unsigned, unsigned>;
  static Key keyOf(const Location &Where) {
    return {Where.File, Where.Line, Where.Column};
  }
  size_t lineAt(size_t Offset) const {
    return lower_bound(LineEnds, Offset) - LineEnds.begin() + 1;
  }

  std::map<Key, const LoopEntry *> Entries;
  std::vector<size_t> LineEnds;
};
} // namespace

std::string printAnswer(const Unit &Found, Target For) {
  Annotation File = std::move(combine(Found).front());
  JSON Answer = JSON::parse(explainAsJSON(File, For));
  Extents Places(Found, File.Original);
  for (auto [Loop, Entry] : zip(File.Loops, Answer["loops"])) {
    Entry["extent"] = Places.of(Loop.Where);
    Entry["ranges"] = JSON::array();
    for (const RangeText &Range : Loop.Ranges)
      Entry["ranges"].push_back(toJSON(Range));
  }
  Answer["code"] = File.annotatedText();
  Answer["lines"] = traceLines(File);
  return printJSON(Answer);
}

} // namespace apb::serve

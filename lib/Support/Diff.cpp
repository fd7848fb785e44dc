#include "apb/Support/Diff.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb {

static constexpr size_t ContextLines = 3;

std::string applyEdits(StringRef Text, ArrayRef<TextEdit> Edits) {
  std::string Result;
  size_t Done = 0;
  for (const TextEdit &Edit : Edits) {
    Result += Text.slice(Done, Edit.Offset);
    Result += Edit.Text;
    Done = Edit.Offset + Edit.Length;
  }
  return Result + Text.substr(Done).str();
}

/// Each line with its newline.
static std::vector<StringRef> linesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
    Text = Text.substr(Lines.back().size());
  }
  return Lines;
}

namespace {
/// Lines `[First, End)` become Added.
struct Change {
  size_t First = 0;
  size_t End = 0;
  std::string Added;
};
} // namespace

static std::vector<Change> changesOf(StringRef Text, ArrayRef<StringRef> Lines,
                                     ArrayRef<TextEdit> Edits) {
  std::vector<Change> Changes;
  for (size_t Number = 0; Number < Lines.size() && !Edits.empty(); ++Number) {
    StringRef Line = Lines[Number];
    size_t Start = Line.begin() - Text.begin();
    std::vector<TextEdit> Here;
    while (!Edits.empty() && (Edits.front().Offset < Start + Line.size() ||
                              Number + 1 == Lines.size())) {
      Here.push_back(Edits.consume_front());
      Here.back().Offset -= Start;
    }
    if (Here.empty())
      continue;
    std::string New = applyEdits(Line, Here);
    bool KeepsLine = StringRef(New).ends_with("\n" + Line.str());
    if (KeepsLine)
      New.resize(New.size() - Line.size());
    Changes.push_back(
        {Number, KeepsLine ? Number : Number + 1, std::move(New)});
  }
  return Changes;
}

std::string unifiedDiff(StringRef Path, StringRef Text,
                        ArrayRef<TextEdit> Edits) {
  if (Edits.empty())
    return "";
  std::vector<StringRef> Lines = linesOf(Text);
  std::vector<Change> All = changesOf(Text, Lines, Edits);
  // The tab ends a name that has spaces.
  std::string Result = formatv("--- {0}\t\n+++ {0}\t\n", Path);
  size_t Growth = 0;
  for (ArrayRef<Change> Changes = All; !Changes.empty();) {
    std::string Body;
    size_t Old = 0;
    size_t New = 0;
    auto Show = [&](char Mark, ArrayRef<StringRef> Shown) {
      for (StringRef Line : Shown) {
        Body += Mark + Line.str();
        if (!Line.ends_with("\n"))
          Body += "\n\\ No newline at end of file\n";
      }
      Old += Mark == '+' ? 0 : Shown.size();
      New += Mark == '-' ? 0 : Shown.size();
    };
    size_t First =
        Changes.front().First - std::min(Changes.front().First, ContextLines);
    size_t Done = First;
    while (!Changes.empty() &&
           Changes.front().First <= Done + 2 * ContextLines) {
      const Change &Next = Changes.consume_front();
      Show(' ', ArrayRef(Lines).slice(Done, Next.First - Done));
      Show('-', ArrayRef(Lines).slice(Next.First, Next.End - Next.First));
      Show('+', linesOf(Next.Added));
      Done = Next.End;
    }
    Show(' ', ArrayRef(Lines).drop_front(Done).take_front(ContextLines));
    Result += formatv("@@ -{0},{1} +{2},{3} @@\n", First + 1, Old,
                      First + 1 + Growth, New)
                  .str() +
              Body;
    Growth += New - Old;
  }
  return Result;
}

} // namespace apb

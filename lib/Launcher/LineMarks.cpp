#include "LineMarks.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::launcher {

static constexpr StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

std::string quoted(StringRef Text) {
  std::string Result = "\"";
  raw_string_ostream(Result).write_escaped(Text);
  return Result + '"';
}

/// Each with its line end.
static std::vector<StringRef> linesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    size_t End = std::min(Text.find_first_of("\r\n"), Text.size());
    End += Text.substr(End).starts_with("\r\n") ? 2 : 1;
    Lines.push_back(Text.take_front(End));
    Text = Text.substr(End);
  }
  return Lines;
}

/// The starts of the lines before which a directive may go: not those within a
/// comment, a raw string or a continued line.
static DenseSet<const char *> freeLines(StringRef Text,
                                        const clang::LangOptions &Language) {
  clang::Lexer Lexer(clang::SourceLocation(), Language, Text.begin(),
                     Text.begin(), Text.end());
  Lexer.SetCommentRetentionState(true);
  DenseSet<const char *> Starts;
  for (clang::Token Next;
       Lexer.LexFromRawLexer(Next), Next.isNot(clang::tok::eof);) {
    StringRef Before =
        Text.take_front(Lexer.getCurrentBufferOffset() - Next.getLength())
            .rtrim(" \t\f\v");
    if (Next.isAtStartOfLine() && !Before.rtrim().ends_with("\\"))
      Starts.insert(Before.end());
  }
  return Starts;
}

namespace {
/// Finds the source's line for each line of the annotated text, in order.
class Tracer {
public:
  Tracer(StringRef Text, ArrayRef<TextEdit> Edits)
      : Text(Text), Lines(linesOf(Text)), Edits(Edits) {}

  /// For the annotated text's \p Line, which starts at \p Offset.
  size_t trace(StringRef Line, size_t Offset) {
    size_t End = Offset + Line.rtrim().size();
    Offset = std::min(End, Offset + Line.size() - Line.ltrim().size());
    for (; !Edits.empty() && addedEnd() <= Offset; Edits = Edits.drop_front()) {
      Growth += Edits.front().Text.size() - Edits.front().Length;
      Reach.reset();
    }
    if (Edits.empty() || Offset < Edits.front().Offset + Growth)
      return lineAt(Offset - Growth);
    if (End > addedEnd())
      return lineAt(Edits.front().Offset + Edits.front().Length);
    return traceAdded(Line.trim());
  }

private:
  size_t addedEnd() const {
    return Edits.front().Offset + Growth + Edits.front().Text.size();
  }

  size_t lineAt(size_t Offset) const {
    return partition_point(Lines,
                           [&](StringRef Line) {
                             return Line.begin() <= Text.begin() + Offset;
                           }) -
           Lines.begin() - 1;
  }

  /// A loop's copy stands before the loop, and is at least as long.
  size_t traceAdded(StringRef Line) {
    size_t First = lineAt(Edits.front().Offset);
    if (!Reach) {
      Reach =
          std::min(Lines.size() - First, linesOf(Edits.front().Text).size());
      Last = *Reach - 1;
      Current = First;
    }
    if (none_of(Line, isAlnum))
      return Current;
    for (size_t Step = 1; Step <= *Reach; ++Step)
      if (size_t Next = (Last + Step) % *Reach;
          Lines[First + Next].trim().ends_with(Line)) {
        Last = Next;
        return Current = First + Next;
      }
    return Current;
  }

  StringRef Text;
  std::vector<StringRef> Lines;
  /// Those that are not yet passed, and how much the others have added.
  ArrayRef<TextEdit> Edits;
  size_t Growth = 0;
  /// Within an edit: how many lines it may copy, and which of those it last
  /// did.
  std::optional<size_t> Reach;
  size_t Last = 0, Current = 0;
};
} // namespace

std::string markLines(StringRef Path, StringRef Text, ArrayRef<TextEdit> Edits,
                      ArrayRef<unsigned> LineNumbers,
                      const clang::LangOptions &Language) {
  std::string Annotated = applyEdits(Text, Edits);
  DenseSet<const char *> Free = freeLines(Annotated, Language);
  Tracer Origins(Text, Edits);
  std::string Result = "#line 1 " + quoted(Path) + "\n";
  unsigned Counter = 1;
  for (StringRef Line : linesOf(Annotated)) {
    size_t Origin = Origins.trace(Line, Line.data() - Annotated.data());
    // This counts the source's own lines. After a `#line` of the user's, the
    // compiler's count is as far from it as LineNumbers says.
    if (Counter != Origin + 1 && Free.contains(Line.begin())) {
      Counter = Origin + 1;
      Result += "#line " + utostr(LineNumbers[Origin]) + "\n";
    }
    if (Line.data() == Annotated.data())
      Line.consume_front(ByteOrderMark);
    Result += Line;
    ++Counter;
  }
  return Result;
}

} // namespace apb::launcher

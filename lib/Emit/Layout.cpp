#include "apb/Emit/Layout.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace apb {

static constexpr size_t ColumnLimit = 80;
static constexpr StringLiteral Blanks = " \t";

StringRef newlineAt(StringRef Text, size_t Offset) {
  size_t Break = Text.find_first_of("\r\n", Offset);
  if (Break == StringRef::npos)
    Break = Text.find_first_of("\r\n");
  if (Break == StringRef::npos)
    return "\n";
  return Text.substr(Break, Text.substr(Break).starts_with("\r\n") ? 2 : 1);
}

void sortEdits(std::vector<TextEdit> &Edits) {
  stable_sort(Edits, [](const TextEdit &A, const TextEdit &B) {
    return std::pair(A.Offset, A.Length > 0) <
           std::pair(B.Offset, B.Length > 0);
  });
}

void addChanges(ArrayRef<Directive::Change> Changes,
                std::vector<TextEdit> &Edits) {
  for (const auto &[Old, New] : Changes)
    Edits.push_back({Old.Begin, Old.End - Old.Begin, New});
}

std::string editedPart(StringRef Text, size_t Begin, size_t End,
                       std::vector<TextEdit> Edits) {
  sortEdits(Edits);
  for (TextEdit &Edit : Edits)
    Edit.Offset -= Begin;
  return applyEdits(Text.slice(Begin, End), Edits);
}

Layout::Layout(StringRef Text, size_t Begin, size_t End)
    : Newline(newlineAt(Text, Begin)) {
  StringRef Before = Text.take_front(Begin);
  Before.consume_front("\xEF\xBB\xBF");
  StringRef Line = Before.substr(Before.find_last_of("\r\n") + 1);
  Indent = Line.take_front(Line.find_first_not_of(Blanks));
  StringRef Statement = Text.slice(Begin, End);
  StringRef Second = Statement.split(Newline).second;
  StringRef Deeper = Second.take_front(Second.find_first_not_of(Blanks));
  if (Deeper.consume_front(Indent) && !Deeper.empty() && Deeper.size() <= 4)
    Unit = Deeper;
  else if (!Indent.empty() && Indent.back() == '\t')
    Unit = "\t";

  // A backslash joins this line to the one before.
  bool Continued =
      Before.drop_back(Line.size()).rtrim("\r\n").rtrim(Blanks).ends_with("\\");
  if (Indent.size() != Line.size() || Continued) {
    GapBefore = Line.size() - Line.rtrim(Blanks).size();
    Indent += Unit;
  }
}

std::string Layout::fill(ArrayRef<std::string> Pieces, StringRef Margin,
                         StringRef LineEnd) const {
  std::string Result;
  size_t Column = Margin.size();
  size_t Limit = std::max(ColumnLimit, Margin.size() + 60) - LineEnd.size();
  auto Add = [&](auto &Self, StringRef Piece,
                 ArrayRef<StringRef> Breaks) -> void {
    bool Fits = Column + 1 + Piece.size() <= Limit;
    if (!Result.empty() && !Fits && Column > Margin.size() + 4) {
      Result += (LineEnd + Newline + Margin + "    ").str();
      Column = Margin.size() + 4;
    } else if (!Result.empty() && Result.back() != ' ') {
      Result += ' ';
      ++Column;
    }
    if (Column + Piece.size() <= Limit || Breaks.empty()) {
      Result += Piece;
      Column += Piece.size();
      return;
    }
    while (!Piece.empty()) {
      size_t End = std::min(Piece.find(Breaks.front()), Piece.size());
      StringRef Part = Piece.take_front(End + Breaks.front().size());
      Piece = Piece.substr(Part.size());
      Self(Self, Part.rtrim(), Breaks.drop_front());
    }
  };
  for (const std::string &Piece : Pieces)
    Add(Add, Piece, {"&& ", "|| ", ", "});
  return Result;
}

std::string Layout::indented(StringRef Code) const {
  if (Code.contains("R\""))
    return Code.str();
  bool HasStrings = Code.contains('"');
  std::string Result;
  for (size_t Break = 0; !Code.empty(); Code = Code.substr(Break)) {
    Break = Code.find(Newline);
    if (Break == StringRef::npos)
      return Result + Code.str();
    StringRef Line = Code.take_front(Break).rtrim(Blanks);
    Break += Newline.size();
    Result += Code.take_front(Break);
    bool MaySplitToken =
        Line.consume_back("\\") && (!Line.ends_with(" ") || HasStrings);
    if (!MaySplitToken && !Code.substr(Break).starts_with(Newline))
      Result += Unit;
  }
  return Result;
}

std::string Layout::margin(unsigned Depth) const {
  std::string Result = Indent;
  for (unsigned Level = 0; Level < Depth; ++Level)
    Result += Unit;
  return Result;
}

std::string Layout::lines(const Code &Lines, unsigned Depth) const {
  std::string Result;
  for (StringRef Line : Lines) {
    StringRef Statement = Line.ltrim('\t');
    std::string Margin = margin(Depth + Line.size() - Statement.size());
    // The user's own text may have literals and comments, which must stay
    // whole.
    bool IsPlain = Statement.find_first_of("\"'\r\n") == StringRef::npos &&
                   !Statement.contains("//");
    Result += Newline.str() + Margin +
              (IsPlain ? fill(Statement.str(), Margin,
                              Statement.starts_with("#") ? " \\" : "")
                       : Statement.str());
  }
  return Result;
}

std::string Layout::pragmas(ArrayRef<Pragma> Lines, unsigned Depth) const {
  std::string Result;
  for (const Pragma &Line : Lines)
    Result += nextLine(Depth) + fill(Line, margin(Depth), " \\");
  return Result;
}

} // namespace apb

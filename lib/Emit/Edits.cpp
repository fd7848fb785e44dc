#include "apb/Emit/Edits.h"
#include "apb/Emit/Dialect.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using clang::tooling::Replacement;

namespace apb {

static constexpr size_t ColumnLimit = 80;
static constexpr StringLiteral Blanks = " \t";

namespace {
/// How the file is laid out around one loop.
struct Layout {
  StringRef Newline = "\n";
  std::string Indent;
  /// One more level of indentation.
  std::string Unit = "  ";
  /// The blanks between the loop and other code before it on its line.
  std::optional<size_t> GapBefore;

  Layout(StringRef Text, const LoopEntry &Loop) {
    size_t Break = Text.find_first_of("\r\n", Loop.Begin);
    if (Break == StringRef::npos)
      Break = Text.find_first_of("\r\n");
    if (Break != StringRef::npos)
      Newline =
          Text.substr(Break, Text.substr(Break).starts_with("\r\n") ? 2 : 1);

    StringRef Before = Text.take_front(Loop.Begin);
    StringRef Line = Before.substr(Before.find_last_of("\r\n") + 1);
    Indent = Line.take_front(Line.find_first_not_of(Blanks));
    StringRef Statement = Text.slice(Loop.Begin, Loop.End);
    StringRef Second = Statement.split(Newline).second;
    StringRef Deeper = Second.take_front(Second.find_first_not_of(Blanks));
    if (Deeper.consume_front(Indent) && !Deeper.empty() && Deeper.size() <= 4)
      Unit = Deeper;
    else if (!Indent.empty() && Indent.back() == '\t')
      Unit = "\t";

    // A backslash joins this line to the one before.
    bool Continued = Before.drop_back(Line.size())
                         .rtrim("\r\n")
                         .rtrim(Blanks)
                         .ends_with("\\");
    if (Indent.size() != Line.size() || Continued) {
      GapBefore = Line.size() - Line.rtrim(Blanks).size();
      Indent += Unit;
    }
  }

  /// Joins \p Pieces with spaces. A piece that does not fit starts a new line,
  /// and one that is longer than a line is broken after an operator or a comma.
  std::string fill(ArrayRef<std::string> Pieces, StringRef Margin,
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

  /// Indents all lines but the first, unless that could change a token.
  std::string indented(StringRef Code) const {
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
};

struct Editor {
  StringRef Path;
  StringRef Text;
  const LoopTable &Table;
  ArrayRef<LoopPlan> Plans;
  Target For;

  std::string pragmas(const Directive &D, const Layout &Lines,
                      StringRef Margin) const {
    std::string Result;
    for (const Pragma &Line : spellDirective(D, For))
      Result +=
          Lines.fill(Line, Margin, " \\") + (Lines.Newline + Margin).str();
    return Result;
  }

  static std::string ifStatement(const Directive &D, const Layout &Lines) {
    std::vector<std::string> Pieces = D.Precondition;
    for (std::string &Test : Pieces)
      Test += " &&";
    Pieces.front().insert(0, "if (");
    Pieces.back().replace(Pieces.back().size() - 3, 3,
                          D.KeepsOriginal ? ") {" : ")");
    return Lines.fill(Pieces, Lines.Indent, "");
  }

  /// The loop's text, with the edits of the loops within it.
  std::string annotatedCopy(const LoopEntry &Loop) const {
    std::vector<Replacement> Inner;
    for (unsigned Child : Loop.Children)
      collect(Child, Inner);
    std::string Result;
    size_t Done = Loop.Begin;
    for (const Replacement &Edit : Inner) {
      Result += Text.slice(Done, Edit.getOffset());
      Result += Edit.getReplacementText();
      Done = Edit.getOffset() + Edit.getLength();
    }
    return Result + Text.slice(Done, Loop.End).str();
  }

  /// Appends the edits of a loop and those within it, in source order.
  void collect(unsigned Number, std::vector<Replacement> &Edits) const {
    const LoopEntry &Loop = Table.Loops[Number];
    if (const std::optional<Directive> &D = Plans[Number].Annotation) {
      Layout Lines(Text, Loop);
      std::string NextLine = Lines.Newline.str() + Lines.Indent;
      std::string Added = Lines.GapBefore ? NextLine : "";
      // Compilers warn of an `else` that could be an outer `if`'s.
      bool Braces = D->KeepsOriginal && Loop.EndsOpenIf;
      if (Braces)
        Added += "{" + NextLine;
      if (!D->Precondition.empty())
        Added += ifStatement(*D, Lines) + NextLine;
      for (const std::string &Declaration : D->Declarations)
        Added.append(Lines.Unit).append(Declaration).append(NextLine);
      if (D->KeepsOriginal)
        Added += Lines.Unit + pragmas(*D, Lines, Lines.Indent + Lines.Unit) +
                 Lines.indented(annotatedCopy(Loop)) + NextLine +
                 "} else /* apb: skip */" + NextLine;
      else
        Added += pragmas(*D, Lines, Lines.Indent);
      unsigned Gap = Lines.GapBefore.value_or(0);
      // One loop's brace and the next one's directive may meet.
      if (!Edits.empty() && Edits.back().getOffset() == Loop.Begin - Gap) {
        Added.insert(0, Edits.back().getReplacementText());
        Edits.pop_back();
      }
      Edits.emplace_back(Path, Loop.Begin - Gap, Gap, Added);
      if (Braces)
        Edits.emplace_back(Path, Loop.End, 0, " }");
      if (D->KeepsOriginal)
        return;
    }
    for (unsigned Child : Loop.Children)
      collect(Child, Edits);
  }
};
} // namespace

clang::tooling::Replacements makeEdits(StringRef Path, StringRef Text,
                                       const LoopTable &Table,
                                       ArrayRef<LoopPlan> Plans, Target For) {
  std::vector<Replacement> Edits;
  for (unsigned Number = 0; Number < Table.Loops.size(); ++Number)
    if (!Table.Loops[Number].Parent)
      Editor{Path, Text, Table, Plans, For}.collect(Number, Edits);
  clang::tooling::Replacements Result;
  for (const Replacement &Edit : Edits)
    cantFail(Result.add(Edit));
  return Result;
}

} // namespace apb

#include "Rewrite.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::tasks {

Rewrite::Rewrite(const Unit &Source, const clang::FunctionDecl &Function)
    : Source(Source) {
  auto LayoutAt = [&](clang::SourceLocation At) {
    return Layout(Source.Text, Source.offsetOf(At), Source.offsetOf(At));
  };
  const auto *Body = cast<clang::CompoundStmt>(Function.getBody());
  Layout Outer = LayoutAt(Function.getBeginLoc()),
         Inner =
             LayoutAt(Body->body_empty() ? Body->getBeginLoc()
                                         : Body->body_front()->getBeginLoc());
  StringRef Deeper = Inner.Indent;
  Step = Deeper.consume_front(Outer.Indent) && !Deeper.empty() ? Deeper.str()
                                                               : Outer.Unit;
}

Layout Rewrite::layoutOf(TextRange Range) const {
  Layout Lines(Source.Text, Range.Begin, Range.Begin);
  if (Lines.GapBefore)
    Lines.Indent.replace(Lines.Indent.size() - Lines.Unit.size(),
                         Lines.Unit.size(), Step);
  Lines.Unit = Step;
  return Lines;
}

TextRange Rewrite::rangeOf(const Stmt &First, const Stmt &Last) const {
  return {
      Source.rangeOf(First, /*AsStatement=*/true).value_or(TextRange()).Begin,
      Source.rangeOf(Last, /*AsStatement=*/true).value_or(TextRange()).End};
}

/// A line may also be a whole copy of some code.
static bool isPragma(StringRef Line) {
  return Line.starts_with("#") && Line.find_first_of("\r\n") == StringRef::npos;
}

void Rewrite::notePragmas(const Code &Lines) {
  for (StringRef Line : Lines)
    if (Line = Line.ltrim('\t'); isPragma(Line) && !is_contained(Pragmas, Line))
      Pragmas.push_back(Line.str());
}

void Rewrite::replace(TextRange Old, std::string New) {
  Changes.push_back({Change::Kind::Replace, Old, {std::move(New)}});
}

void Rewrite::before(TextRange Range, Code Lines, unsigned Depth) {
  notePragmas(Lines);
  auto Old = find_if(Changes, [&](const Change &Own) {
    return Own.Is == Change::Kind::Before && Own.Range.Begin == Range.Begin;
  });
  if (Old == Changes.end())
    return Changes.push_back(
        {Change::Kind::Before, Range, std::move(Lines), Depth});
  Old->Lines.insert(Old->Lines.begin(), Lines.begin(), Lines.end());
  Old->Range = Range;
}

void Rewrite::after(TextRange Range, Code Lines) {
  notePragmas(Lines);
  Changes.push_back({Change::Kind::After, Range, std::move(Lines)});
}

void Rewrite::enclose(TextRange Range) {
  Layout Lines = layoutOf(Range);
  replace(Range, "{" + Lines.nextLine(1) + Lines.indented(take(Range)) +
                     Lines.nextLine() + "}");
}

void Rewrite::encloseBranch(TextRange Range) {
  StringRef Before = Source.Text.take_front(Range.Begin).rtrim();
  // The brace must not end up in a comment or a pragma.
  StringRef Line = Before.substr(Before.find_last_of("\r\n") + 1);
  if (Line.contains("//") || Line.contains('#') || Line.ends_with("\\"))
    return enclose(Range);
  Layout Lines = layoutOf(Range);
  StringRef Outer = Lines.Indent;
  Outer.consume_back(Step);
  replace({static_cast<unsigned>(Before.size()), Range.End},
          (" {" + Lines.nextLine() + take(Range) + Lines.Newline + Outer + "}")
              .str());
}

/// A pragma breaks between its clauses.
static std::string layOut(const Layout &Lines, const Code &Given) {
  std::string Result;
  for (StringRef Line : Given) {
    StringRef Rest = Line.ltrim('\t');
    Pragma Pieces = {""};
    int Open = 0;
    for (char C : Rest) {
      Open += (C == '(') - (C == ')');
      if (C == ' ' && Open == 0 && StringRef(Pieces.back()).ends_with(")"))
        Pieces.emplace_back();
      else
        Pieces.back() += C;
    }
    Result += isPragma(Rest) ? Lines.pragmas(Pieces, Line.size() - Rest.size())
                             : Lines.lines({Line.str()}, 0);
  }
  return Result;
}

TextEdit Rewrite::editFor(const Change &Own, TextRange Within) const {
  auto [Begin, End] = Own.Range;
  if (Own.Is == Change::Kind::Replace)
    return {Begin, End - Begin, Own.Lines.front()};
  Layout Lines = layoutOf(Own.Range);
  std::string Added = layOut(Lines, Own.Lines);
  if (Own.Is == Change::Kind::Before) {
    Added += Lines.nextLine(Own.Depth);
    if (Lines.GapBefore && Begin > Within.Begin)
      return {Begin - *Lines.GapBefore, *Lines.GapBefore, Added};
    return {Begin, 0, Added.substr(Lines.nextLine().size())};
  }
  StringRef Rest = Source.Text.slice(End, Within.End).take_until([](char C) {
    return C == '\r' || C == '\n';
  });
  if (Rest.trim().empty() ||
      (Rest.ltrim().starts_with("//") && !Rest.rtrim().ends_with("\\")))
    return {End + Rest.size(), 0, Added};
  return {End, Rest.size() - Rest.ltrim().size(), Added + Lines.nextLine()};
}

std::vector<TextEdit> Rewrite::takeEdits(TextRange Range) {
  auto Taken = std::ranges::stable_partition(Changes, [&](const Change &Own) {
    return Own.Range.Begin < Range.Begin || Own.Range.End > Range.End;
  });
  // At one place: what ends a statement, what starts the next, and what
  // replaces.
  std::vector<TextEdit> Edits;
  for (Change::Kind Is :
       {Change::Kind::After, Change::Kind::Before, Change::Kind::Replace})
    for (const Change &Own : Taken)
      if (Own.Is == Is)
        Edits.push_back(editFor(Own, Range));
  Changes.erase(Taken.begin(), Taken.end());
  stable_sort(Edits, [](const TextEdit &A, const TextEdit &B) {
    return A.Offset < B.Offset;
  });
  // Two may want to remove the same blanks.
  size_t Done = 0;
  for (TextEdit &Next : Edits) {
    size_t End = std::max(Done, Next.Offset + Next.Length);
    Next.Offset = std::max(Done, Next.Offset);
    Next.Length = End - Next.Offset;
    Done = End;
  }
  return Edits;
}

std::string Rewrite::take(TextRange Range) {
  std::vector<TextEdit> Edits = takeEdits(Range);
  for (TextEdit &Next : Edits)
    Next.Offset -= Range.Begin;
  return applyEdits(Source.textOf(Range), Edits);
}

std::string clause(StringRef Name, ArrayRef<std::string> Items,
                   StringRef Modifier) {
  return Items.empty()
             ? ""
             : (" " + Name + "(" + Modifier + join(Items, ", ") + ")").str();
}

} // namespace apb::tasks

#include "apb/Report/SourceLines.h"

using namespace llvm;

namespace apb::report {

SourceLines::SourceLines(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  while (!Text.empty()) {
    Lines.push_back(Text.take_front(Text.find_first_of("\r\n")));
    Text = Text.drop_front(Lines.back().size());
    Text.consume_front("\r");
    Text.consume_front("\n");
  }
}

static bool startsDirective(StringRef Line) {
  Line = Line.ltrim();
  return Line.starts_with("_Pragma") ||
         (Line.consume_front("#") && Line.ltrim().starts_with("pragma"));
}

/// What may lie between a loop and its directives.
static bool isFiller(StringRef Line) {
  Line = Line.trim();
  return Line.empty() || Line == "{" || Line.starts_with("//") ||
         (Line.starts_with("/*") && Line.ends_with("*/"));
}

LoopSpan SourceLines::spanOf(const judge::Position &Loop) const {
  LoopSpan Span = {Loop.Line, Loop.Line, std::max(Loop.Line, Loop.EndLine)};
  if (Loop.Line == 0 || Loop.Line > Lines.size())
    return Span;
  for (unsigned Above = Loop.Line - 1; Above > 0; --Above) {
    while (Above > 1 && Lines[Above - 2].rtrim().ends_with("\\"))
      --Above;
    if (startsDirective(Lines[Above - 1]))
      Span.First = Above;
    else if (!isFiller(Lines[Above - 1]))
      break;
  }
  return Span;
}

} // namespace apb::report

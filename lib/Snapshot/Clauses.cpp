#include "apb/Snapshot/Clauses.h"

using namespace llvm;

namespace apb::snapshot {

std::string itemText(const Item &Subject) {
  std::string Text = Subject.Base;
  for (const Section &Part : Subject.Sections)
    Text += "[" + Part.Lower.Text + ":" + Part.Length.Text + "]";
  return Text;
}

/// Reads the text between the brackets.
static Section parseSection(StringRef Text) {
  int Depth = 0;
  int Choices = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    Depth += StringRef("([").contains(Text[At]);
    Depth -= StringRef(")]").contains(Text[At]);
    if (Text.substr(At, 2) == "::") {
      ++At;
    } else if (Depth == 0 && Text[At] == '?') {
      ++Choices;
    } else if (Depth == 0 && Text[At] == ':' && Choices-- == 0) {
      StringRef Lower = Text.take_front(At).trim();
      return {{Lower.empty() ? "0" : Lower.str()},
              {Text.drop_front(At + 1).trim().str()}};
    }
  }
  return {{Text.trim().str()}, {"1"}};
}

Item parseItem(StringRef Text) {
  Item Result;
  for (Text = Text.trim(); Text.ends_with("]"); Text = Text.rtrim()) {
    size_t Open = Text.size();
    int Depth = 0;
    do {
      --Open;
      Depth += (Text[Open] == ']') - (Text[Open] == '[');
    } while (Depth > 0 && Open > 0);
    if (Open == 0)
      break;
    Result.Sections.push_back(parseSection(Text.substr(Open + 1).drop_back()));
    Text = Text.take_front(Open);
  }
  std::reverse(Result.Sections.begin(), Result.Sections.end());
  Result.Base = Text.str();
  return Result;
}

StringRef variableOf(StringRef Text) {
  Text = Text.ltrim("(* ");
  return Text.take_front(Text.find_first_of("[.-+) "));
}

bool isPartOf(StringRef Path, StringRef Base) {
  return Path.consume_front(Base) &&
         (Path.empty() || Path.starts_with(".") || Path.starts_with("->"));
}

} // namespace apb::snapshot

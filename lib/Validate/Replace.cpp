#include "Replace.h"

using namespace llvm;

namespace apb::validate {

static StringRef skipBlanks(StringRef Text) {
  do
    Text = Text.ltrim(" \t");
  while (Text.consume_front("\\\n"));
  return Text;
}

/// A word, or any one other character.
static StringRef firstToken(StringRef Text) {
  StringRef Word = Text.take_while(isWordCharacter);
  return Word.empty() ? Text.take_front() : Word;
}

/// Takes the tokens of \p Pattern from the start of \p Text, if they are there.
static bool consumeTokens(StringRef &Text, StringRef Pattern) {
  StringRef Rest = Text;
  while (true) {
    StringRef Token = firstToken(Pattern);
    if (firstToken(Rest) != Token)
      return false;
    Rest = Rest.drop_front(Token.size());
    Pattern = Pattern.drop_front(Token.size()).ltrim();
    if (Pattern.empty())
      break;
    Rest = skipBlanks(Rest);
  }
  Text = Rest;
  return true;
}

Expected<std::string> applyRules(StringRef Rules, std::string Text) {
  for (StringRef Rule : split(Rules, " ;; ")) {
    auto [Old, New] = Rule.split("=>");
    Old = Old.trim();
    if (Old.empty() || !Rule.contains("=>"))
      return createStringError("write '" + Rule.trim() + "' as OLD => NEW");
    std::string Changed;
    for (StringRef Rest = Text; !Rest.empty();) {
      if (consumeTokens(Rest, Old)) {
        Changed += New.trim();
        continue;
      }
      StringRef Token = firstToken(Rest);
      Changed += Token;
      Rest = Rest.drop_front(Token.size());
    }
    if (Changed == Text)
      return createStringError("'" + Rule.trim() +
                               "' changes nothing; OLD must occur in the test");
    Text = std::move(Changed);
  }
  return Text;
}

} // namespace apb::validate

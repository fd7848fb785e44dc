#include "Conventions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb {

/// The length of the operator's name that \p Text starts with, or 0.
static size_t operatorLength(StringRef Text) {
  StringRef Rest = Text;
  if (!Rest.consume_front("operator") || Rest.empty() || isAlnum(Rest[0]) ||
      Rest[0] == '_')
    return 0;
  Rest.consume_front("()");
  return Text.size() - Rest.size() + std::min(Rest.find('('), Rest.size());
}

FunctionName splitFunctionName(StringRef Name) {
  constexpr StringLiteral Anonymous = "(anonymous namespace)";
  size_t Start = 0;
  size_t At = 0;
  size_t Operator = 0;
  for (int Depth = 0; At < Name.size(); ++At) {
    Operator = At == Start ? operatorLength(Name.substr(At)) : 0;
    if (Operator > 0) {
      At += Operator;
      break;
    }
    if (Name.substr(At).starts_with(Anonymous))
      At += Anonymous.size() - 1;
    else if (Depth == 0 && Name.substr(At).starts_with("::"))
      Start = ++At + 1;
    else if (Depth == 0 && Name[At] == '(')
      break;
    else
      Depth += (Name[At] == '<') - (Name[At] == '>');
  }
  StringRef Bare = Name.slice(Start, At);
  return {Name.take_front(Start).rtrim(':'),
          Operator > 0 ? Bare : Bare.split('<').first, Name.substr(At)};
}

} // namespace apb

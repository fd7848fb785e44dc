#include "StatementText.h"
#include "Shapes.h"

using namespace llvm;

namespace apb {

void appendIndented(Lines &To, const Lines &More) {
  for (const std::string &Line : More)
    To.push_back("\t" + Line);
}

/// Gives the lines of \p Text after its first their indentation anew.
static void appendText(Lines &To, StringRef Text) {
  if (Text.contains('\\') || Text.contains("R\"")) {
    To.push_back(Text.str());
    return;
  }
  SmallVector<StringRef> Parts;
  SplitString(Text, Parts, "\r\n");
  size_t Margin = StringRef::npos;
  for (StringRef Part : drop_begin(Parts))
    Margin = std::min(Margin, Part.find_first_not_of(" \t"));
  bool EndsBlock = Parts.back().ltrim().starts_with("}");
  To.push_back(Parts.front().rtrim().str());
  for (StringRef Part : drop_begin(Parts))
    if (!Part.trim().empty())
      To.push_back((EndsBlock ? "" : "\t") + Part.substr(Margin).rtrim().str());
}

std::string StatementText::render(unsigned Statement, TextRange Range,
                                  std::vector<Edit> Edits) const {
  for (auto [Number, Variable] : enumerate(Nest.Temporaries))
    if (is_contained(Variable.Statements, Statement))
      for (const BodyStatement *Part : Nest.Statements[Statement].Parts)
        if (const VariableUse *Use = Part->useOf(Variable.Name))
          for (TextRange Place : Use->Places)
            Edits.emplace_back(Place, Storage.at(Number));
  stable_sort(Edits, [](const Edit &A, const Edit &B) {
    return A.first.Begin < B.first.Begin;
  });
  std::string Text;
  for (const auto &[Old, New] : Edits)
    if (Old.Begin >= Range.Begin && Old.End <= Range.End) {
      Text += textOf({Range.Begin, Old.Begin});
      // In `else*p += x`, a name must not join the keyword.
      Text += !Text.empty() && isAlnum(Text.back()) ? " " + New : New;
      Range.Begin = Old.End;
    }
  return Text + textOf(Range).str();
}

Lines StatementText::statement(unsigned Statement, ArrayRef<Edit> Edits) const {
  const StaticStatement &S = Nest.Statements[Statement];
  Lines Result;
  for (const BodyStatement *Part : S.Parts) {
    if (!is_contained(S.Undeclared, Part)) {
      appendText(Result, render(Statement, Part->Text, Edits));
      continue;
    }
    for (const Declarator &Variable : Part->Declares) {
      std::string Target = Variable.Name;
      for (auto [Number, Held] : enumerate(Nest.Temporaries))
        if (Held.Name == Variable.Name &&
            is_contained(Held.Statements, Statement))
          Target = Storage.at(Number);
      if (Variable.Value)
        appendText(Result,
                   Target + " = " + render(Statement, *Variable.Value) + ";");
    }
  }
  return Result;
}

Lines StatementText::withScope(unsigned Statement, ArrayRef<std::string> Values,
                               const Lines &Body) const {
  const StaticStatement &S = Nest.Statements[Statement];
  std::string Text = join(Body, "\n");
  std::vector<const BodyStatement *> Present = S.Parts;
  // A macro may name a variable that the text does not.
  auto IsNeeded = [&](const std::string &Name) {
    return countWord(Text, Name) > 0 ||
           any_of(Present, [&](const BodyStatement *Part) {
             const VariableUse *Use = Part->useOf(Name);
             return Use && Use->IsHidden;
           });
  };
  StringSet<> Missing;
  for (auto [Loop, Value] : zip(S.Loops, Values))
    if (Value.empty())
      addFollowers(S, Nest.Loops[Loop].Source->Index, Missing);
  Lines Result;
  for (const Declarator &Variable : S.Locals)
    if (IsNeeded(Variable.Name))
      Result.push_back(Variable.Type.Name + " " + Variable.Name + ";");
  for (const BodyStatement *Definition : reverse(S.Definitions))
    if (!Missing.contains(Definition->Declares.front().Name) &&
        any_of(Definition->Declares,
               [&](const Declarator &V) { return IsNeeded(V.Name); })) {
      Lines Own;
      appendText(Own, textOf(Definition->Text));
      Result.insert(Result.begin(), Own.begin(), Own.end());
      Text += "\n" + textOf(Definition->Text).str();
      Present.push_back(Definition);
    }
  for (auto [Loop, Value] : reverse(zip(S.Loops, Values))) {
    const SourceBody &Header = *Nest.Loops[Loop].Source;
    if (!Value.empty() && Value != Header.Index && IsNeeded(Header.Index))
      Result.insert(Result.begin(), "const " + Header.IndexType.Name + " " +
                                        Header.Index + " = " + Value + ";");
  }
  append_range(Result, Body);
  return Result;
}

} // namespace apb

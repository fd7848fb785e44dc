#include "apb/Emit/Edits.h"
#include "FileEdits.h"
#include "StatementEdits.h"
#include "apb/Emit/Dialect.h"
#include "apb/Emit/Layout.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb {

static constexpr StringLiteral Skip = "/* apb: skip */";
static constexpr StringLiteral ElseOriginal = "} else /* apb: skip */";

/// \p Tests between \p Open and \p Close, on as many lines as they need.
static std::string joinTests(const std::string &Open,
                             std::vector<std::string> Tests, StringRef Close,
                             const Layout &Lines, unsigned Depth) {
  for (std::string &Test : drop_end(Tests))
    Test += " &&";
  Tests.front().insert(0, Open);
  Tests.back() += Close;
  return Lines.fill(Tests, Lines.margin(Depth), "");
}

/// Puts \p Added in front of \p Loop, and with \p Braces both in a block.
static void wrap(const LoopEntry &Loop, const Layout &Lines,
                 const std::string &Added, bool Braces,
                 std::vector<TextEdit> &Edits) {
  size_t Gap = Lines.GapBefore.value_or(0);
  Edits.insert(Edits.begin(), {Loop.Begin - Gap, Gap,
                               (Lines.GapBefore ? Lines.nextLine() : "") +
                                   (Braces ? "{" : "") + Added});
  if (Braces)
    Edits.push_back({Loop.End, 0, " }"});
}

namespace {
struct Editor {
  const LoopTable &Table;
  ArrayRef<LoopPlan> Plans;
  Target For;
  std::vector<NestEdits> Results{Table.Loops.size()};
  /// For each loop: the variables of inspections that outlast it.
  std::vector<Code> States{Table.Loops.size()};

  static void startBody(const Directive &D, const LoopParts &Parts,
                        StringRef Text, const Layout &Lines,
                        std::vector<TextEdit> &Edits) {
    bool HasBraces = Text[Parts.Body.Begin] == '{';
    std::string Added = Lines.lines(D.BodyStart, 1);
    if (HasBraces) {
      Edits.insert(Edits.begin(), {Parts.Body.Begin + 1, 0, Added});
      return;
    }
    Edits.insert(Edits.begin(), {Parts.Header.End, 0, " {" + Added});
    Edits.push_back({Parts.Body.End, 0, Lines.nextLine() + "}"});
  }

  /// The loop's text with its own changes and \p Inner, \p Depth levels in.
  static std::string annotatedCopy(const Directive &D, const LoopEntry &Loop,
                                   StringRef Text, const Layout &Lines,
                                   std::vector<TextEdit> Inner,
                                   unsigned Depth) {
    // In `else*sum += x`, a name must not join the keyword.
    auto GapAt = [&](size_t Offset) {
      return isAlnum(Text[Offset]) ? " " : "";
    };
    for (const auto &[Old, New] : D.Changes)
      Inner.push_back({Old.Begin, Old.End - Old.Begin,
                       (Old.Begin > Loop.Begin ? GapAt(Old.Begin - 1) : "") +
                           New + (Old.End > Old.Begin ? GapAt(Old.End) : "")});
    if (!D.BodyStart.empty() && Loop.Parts)
      startBody(D, *Loop.Parts, Text, Lines, Inner);

    std::string Copy = editedPart(Text, Loop.Begin, Loop.End, std::move(Inner));
    for (unsigned Level = 0; Level < Depth; ++Level)
      Copy = Lines.indented(Copy);
    return Copy;
  }

  /// The inspections, and the `if` that asks whether all tests have passed.
  static std::string stages(const Directive &D, const Layout &Lines) {
    std::string Result =
        Lines.nextLine() +
        joinTests("int " + D.Flag + " = ",
                  D.Precondition.empty() ? Code{"1"} : D.Precondition, ";",
                  Lines, 0);
    for (const Directive::Stage &Next : D.Stages) {
      Result += Lines.nextLine() + "if (" + D.Flag +
                (Next.Done.empty() ? "" : " && !" + Next.Done) + ") {" +
                Lines.lines(Next.Inspect, 1);
      if (!Next.Done.empty())
        Result += Lines.nextLine(1) + Next.Done + " = 1;";
      Result += Lines.nextLine() + "}";
      if (!Next.Tests.empty())
        Result += Lines.nextLine() + joinTests(D.Flag + " = " + D.Flag + " && ",
                                               Next.Tests, ";", Lines, 0);
    }
    return Result + Lines.nextLine() + "if (" + D.Flag + ") {";
  }

  /// All from the guard's opening brace to the original loop.
  std::string parallelBranch(const Directive &D, const LoopEntry &Loop,
                             StringRef Text, const Layout &Lines,
                             std::vector<TextEdit> Inner) const {
    std::string Result =
        Lines.lines(D.Declarations, 1) + Lines.lines(D.Before, 1);
    if (!D.Replacement.empty())
      return Result + Lines.lines(D.Replacement, 1) + Lines.nextLine() +
             ElseOriginal.str();
    unsigned Depth = 1;
    for (const Pragma &Line : spellDirective(D, For)) {
      Result += Lines.pragmas(Line, Depth);
      if (D.hasRegion() && Depth++ == 1)
        Result += Lines.nextLine(1) + "{" + Lines.lines(D.ThreadStart, 2);
    }
    Depth = D.hasRegion() ? 2 : 1;
    Result += Lines.nextLine(Depth) +
              annotatedCopy(D, Loop, Text, Lines, std::move(Inner), Depth);
    if (D.hasRegion())
      Result += Lines.lines(D.ThreadEnd, 2) + Lines.nextLine(1) + "}";
    return Result + Lines.lines(D.After, 1) + Lines.nextLine() +
           ElseOriginal.str();
  }

  /// Puts the region of \p Number around it and the loops that it spans.
  void editSpan(unsigned Number, const Directive &D) {
    NestEdits &Out = Results[Number];
    LoopEntry Whole = Table.Loops[Number];
    ArrayRef<unsigned> Others = Plans[Number].Spans;
    Whole.End = Table.Loops[Others.back()].End;
    for (unsigned Other : Others) {
      NestEdits Taken = std::exchange(Results[Other], {});
      append_range(Out.Own, Taken.Own);
      append_range(Out.Elsewhere, Taken.Elsewhere);
    }
    append_range(Out.Elsewhere, editsElsewhere(D, Whole, Table, For));
    Out.StartsHere = true;
    StringRef Text = Table.Editable[Whole.File.value_or(0)].Text;
    Layout Lines(Text, Whole.Begin, Whole.End);
    editStatements(D, Text, For, Out.Own);
    unsigned Depth = D.KeepsOriginal;
    std::string Added;
    if (D.KeepsOriginal)
      Added = Lines.nextLine() +
              joinTests("if (", D.Precondition, ") {", Lines, 0) +
              Lines.lines(D.Declarations, 1);
    Added += Lines.pragmas(spellDirective(D, For), Depth) +
             Lines.nextLine(Depth) + "{";
    if (D.KeepsOriginal) {
      LoopEntry Copied = Whole;
      Copied.Begin -= Lines.GapBefore.value_or(0);
      Added += Lines.nextLine(2) +
               StringRef(annotatedCopy(D, Copied, Text, Lines,
                                       std::exchange(Out.Own, {}), 2))
                   .ltrim()
                   .str() +
               Lines.nextLine(1) + "}" + Lines.nextLine() + "} else {" +
               Lines.nextLine() + Skip.str();
      for (unsigned Other : Others) {
        const LoopEntry &Next = Table.Loops[Other];
        Layout Own(Text, Next.Begin, Next.End);
        wrap(Next, Own, Skip.str() + Own.nextLine(), /*Braces=*/false, Out.Own);
      }
    }
    Added = Added.substr(Lines.nextLine().size());
    // The first loop's own edit may have started a line already.
    if (Lines.GapBefore && !D.KeepsOriginal)
      Out.Own.insert(Out.Own.begin(), {Whole.Begin - *Lines.GapBefore, 0,
                                       Lines.nextLine() + Added});
    else
      wrap(Whole, Lines, Added + Lines.nextLine(), /*Braces=*/false, Out.Own);
    Out.Own.push_back({Whole.End, 0, Lines.nextLine() + "}"});
    sortEdits(Out.Own);
  }

  /// The loops within \p Number, and those after it, have their edits already.
  void edit(unsigned Number) {
    const LoopPlan &Plan = Plans[Number];
    const std::optional<Directive> &Own =
        Plan.Annotation || !Plan.Spans.empty() ? Plan.Annotation : Plan.Region;
    editLoop(Number, Own ? &*Own : nullptr);
    if (Plan.Region && !Plan.Spans.empty())
      editSpan(Number, *Plan.Region);
  }

  void editLoop(unsigned Number, const Directive *D) {
    const LoopEntry &Loop = Table.Loops[Number];
    NestEdits &Out = Results[Number];
    for (unsigned Child : Loop.Children)
      if (Table.Loops[Child].File == Loop.File) {
        append_range(Out.Own, Results[Child].Own);
        append_range(Out.Elsewhere, Results[Child].Elsewhere);
      }
    if (D) {
      append_range(Out.Elsewhere, editsElsewhere(*D, Loop, Table, For));
      unsigned Holder = Number;
      for (unsigned Level = 0; Level < D->Outlasts; ++Level)
        Holder = Table.Loops[Holder].Parent.value_or(Holder);
      States[Holder].insert(States[Holder].begin(), D->State.begin(),
                            D->State.end());
    }
    Out.StartsHere = D || !States[Number].empty();
    if (!Out.StartsHere)
      return;

    StringRef Text = Table.Editable[Loop.File.value_or(0)].Text;
    Layout Lines(Text, Loop.Begin, Loop.End);
    if (D)
      editStatements(*D, Text, For, Out.Own);
    // Compilers warn of an `else` that could be an outer `if`'s.
    bool Braces =
        !D || !D->Stages.empty() || (D->KeepsOriginal && Loop.EndsOpenIf);
    std::string Added = Lines.lines(States[Number], 0);
    if (D && !D->Stages.empty())
      Added += stages(*D, Lines);
    else if (D && !D->Precondition.empty())
      Added += Lines.nextLine() + joinTests("if (", D->Precondition,
                                            D->KeepsOriginal ? ") {" : ")",
                                            Lines, 0);
    if (D && D->KeepsOriginal)
      Added += parallelBranch(*D, Loop, Text, Lines,
                              D->LeavesInnerLoops ? std::vector<TextEdit>()
                                                  : std::exchange(Out.Own, {}));
    else if (D)
      Added += Lines.pragmas(spellDirective(*D, For), 0);
    Added += Lines.nextLine();
    wrap(Loop, Lines, Braces ? Added : Added.substr(Lines.nextLine().size()),
         Braces, Out.Own);
  }
};
} // namespace

std::vector<NestEdits> makeEdits(const LoopTable &Table,
                                 ArrayRef<LoopPlan> Plans, Target For) {
  Editor Writer{Table, Plans, For};
  for (unsigned Number = Table.Loops.size(); Number-- > 0;)
    Writer.edit(Number);
  return std::move(Writer.Results);
}

std::vector<TextEdit> chooseVariant(StringRef Text, const LoopEntry &Loop,
                                    ArrayRef<Variant> Variants) {
  Layout Lines(Text, Loop.Begin, Loop.End);
  std::string Added = Loop.EndsOpenIf ? Lines.nextLine() : "";
  for (const Variant &Next : Variants) {
    std::string Copy = editedPart(
        Text, Loop.Begin - Lines.GapBefore.value_or(0), Loop.End, Next.Edits);
    Added +=
        (&Next == Variants.begin() ? "" : "} else ") +
        Lines.fill("if constexpr (" + Next.Test + ") {", Lines.Indent, "") +
        Lines.nextLine(1) + Lines.indented(StringRef(Copy).ltrim()) +
        Lines.nextLine();
  }
  std::vector<TextEdit> Edits;
  wrap(Loop, Lines, Added + ElseOriginal.str() + Lines.nextLine(),
       Loop.EndsOpenIf, Edits);
  return Edits;
}

} // namespace apb

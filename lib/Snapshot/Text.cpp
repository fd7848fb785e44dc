#include "apb/Snapshot/Text.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb {

/// Leaves out the variables that are in \p Omit.
static void printList(raw_ostream &Out, StringRef Clause,
                      std::vector<std::string> Variables,
                      ArrayRef<std::string> Omit = {}) {
  erase_if(Variables, [&](StringRef Name) { return is_contained(Omit, Name); });
  if (!Variables.empty())
    Out << "  " << Clause << '(' << join(Variables, ", ") << ")\n";
}

static void printDirective(raw_ostream &Out, const Directive &Annotation) {
  Out << nameOf(Annotation.Lang) << ' ' << Annotation.Name;
  if (Annotation.Collapse > 1)
    Out << " collapse(" << Annotation.Collapse << ')';
  if (!Annotation.Schedule.empty())
    Out << " schedule(" << Annotation.Schedule << ')';
  if (Annotation.SafeLength)
    Out << " safelen(" << Annotation.SafeLength << ')';
  for (auto [Holds, Word] :
       {std::pair(Annotation.Ordered, " ordered"),
        {Annotation.NoWait, " nowait"},
        {Annotation.Automatic, " (if the compiler proves it)"},
        {Annotation.Orphaned, " (in no parallel region)"},
        {!Annotation.Parallel, " (sequential)"}})
    if (Holds)
      Out << Word;
}

/// Gives the implicit roles only of the outer variables that the loop writes.
static void printSharing(raw_ostream &Out, const Loop &Subject) {
  const Sharing &Shares = Subject.Shares;
  std::vector<std::string> Obvious;
  copy_if(Shares.Implicit, std::back_inserter(Obvious), [&](StringRef Name) {
    return Name == Subject.Index || !Subject.Variables ||
           !is_contained(Subject.Variables->Written, Name);
  });
  printList(Out, "private", Shares.Private, Obvious);
  printList(Out, "firstprivate", Shares.FirstPrivate, Obvious);
  printList(Out, "lastprivate", Shares.LastPrivate, Obvious);
  printList(Out, "conditional", Shares.Conditional);
  for (const Linear &Item : Shares.Linears)
    Out << "  linear(" << Item.Variable << ':' << Item.Step.Text << ")\n";
  for (const Reduction &Item : Shares.Reductions) {
    Out << "  reduction(" << Item.Operator
        << (Item.Operator.empty() ? "" : ": ") << itemText(Item.Target) << ')';
    if (!Item.Scan.empty())
      Out << " as an " << Item.Scan << " scan";
    if (Item.Through)
      Out << " through " << nameOf(*Item.Through);
    Out << '\n';
  }
  printList(Out, "shared", Shares.Shared, Obvious);
  for (const Protection &Item : Subject.Protections)
    Out << "  " << nameOf(Item.Kind) << '(' << Item.Variable << ')'
        << (Item.BareUses ? " in part\n" : "\n");
}

static void printMap(raw_ostream &Out, const Map &Item) {
  Out << (Item.OnlyCopies ? "  update(" : "  map(") << nameOf(Item.Transfer)
      << ": " << itemText(Item.Target) << ')';
  if (Item.Implicit)
    Out << " by default";
  if (Item.Caller)
    Out << " by caller " << Item.Caller;
  if (!Item.Condition.empty())
    Out << " if " << Item.Condition.Text;
  if (Item.Effect)
    Out << ", in effect " << nameOf(*Item.Effect);
  Out << '\n';
}

static void printLoop(raw_ostream &Out, StringRef File, const Loop &Subject) {
  Out << File << ':' << Subject.Line << ':' << Subject.Column << ": loop "
      << Subject.ID.Ordinal << " of " << Subject.ID.Function << " ("
      << nameOf(Subject.Kind);
  if (!Subject.Index.empty())
    Out << ' ' << Subject.Index;
  if (Subject.Parent)
    Out << ", in loop " << *Subject.Parent;
  Out << "): ";
  if (Subject.Annotation)
    printDirective(Out, *Subject.Annotation);
  else if (Subject.CollapsedInto)
    Out << "collapsed into loop " << *Subject.CollapsedInto;
  else
    Out << "sequential";
  Out << '\n';

  printSharing(Out, Subject);
  if (Subject.Annotation) {
    printList(Out, "waits", Subject.Annotation->Waits);
    printList(Out, "overlaps", Subject.Annotation->Overlaps);
  }
  printList(Out, "replicated", Subject.Replicated);
  printList(Out, "races", Subject.Races);
  for (const Map &Item : Subject.Maps)
    printMap(Out, Item);
  if (!Subject.Guard.empty())
    Out << "  guard: " << Subject.Guard.Text << '\n';
}

std::string toText(const Snapshot &Subject) {
  std::string Text;
  raw_string_ostream Out(Text);
  for (const Loop &Each : Subject.Loops)
    printLoop(Out, Subject.File, Each);
  return Text;
}

} // namespace apb

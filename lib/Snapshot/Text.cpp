#include "apb/Snapshot/Text.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <map>
#include <set>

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

static void printConflicts(raw_ostream &Out, const Task &Subject) {
  std::map<std::string, std::set<unsigned>> Lines;
  for (const Conflict &Each : Subject.Conflicts)
    Lines[Each.Variable].insert(Each.Line);
  for (const auto &[Variable, Places] : Lines) {
    Out << "  may meet on " << Variable << ": ";
    interleaveComma(Places, Out, [&](unsigned Line) {
      Out << (Line ? "line " + utostr(Line) : "the caller");
    });
    Out << '\n';
  }
}

static void printCall(raw_ostream &Out, StringRef File, const Call &Subject) {
  Out << File << ':' << Subject.Line << ':' << Subject.Column << ": call "
      << Subject.ID.Ordinal << " of " << Subject.ID.Callee << " in "
      << Subject.Function << ": ";
  if (!Subject.Deferred) {
    Out << "beside a task\n";
    return;
  }
  const Task &Own = *Subject.Deferred;
  Out << "omp task" << (Own.Orphaned ? " (in no parallel region)" : "")
      << (Own.Replicated ? " (made by every thread)" : "") << '\n';
  printList(Out, "private", Own.Private);
  printList(Out, "firstprivate", Own.FirstPrivate);
  printList(Out, "shared", Own.Shared);
  printList(Out, "lost", Own.Lost);
  printList(Out, "unset", Own.Unset);
  for (const Dependence &Each : Own.Dependences)
    Out << "  depend(" << Each.Kind << ": " << Each.Item << ")\n";
  printConflicts(Out, Own);
  for (unsigned Line : Own.WaitLines)
    Out << "  awaited by line " << Line << '\n';
  if (!Own.Guard.empty())
    Out << "  guard: " << Own.Guard.Text << '\n';
  if (!Own.CutOff.empty())
    Out << "  enough work: " << Own.CutOff << '\n';
}

static void printCopies(raw_ostream &Out, StringRef File,
                        const Copies &Subject) {
  Out << File << ": " << Subject.Function << " is recursive";
  if (!Subject.Sequential.empty())
    Out << "; its sequential copy is " << Subject.Sequential;
  if (!Subject.Entry.empty())
    Out << "; its entry is " << Subject.Entry;
  Out << '\n';
}

std::string toText(const Snapshot &Subject) {
  std::string Text;
  raw_string_ostream Out(Text);
  for (const Loop &Each : Subject.Loops)
    printLoop(Out, Subject.File, Each);
  if (Subject.Calls)
    for (const Call &Each : *Subject.Calls)
      if (Each.isParallel())
        printCall(Out, Subject.File, Each);
  for (const Copies &Each : Subject.Copied)
    printCopies(Out, Subject.File, Each);
  return Text;
}

} // namespace apb

#include "apb/Snapshot/Text.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb {

static void printList(raw_ostream &Out, StringRef Clause,
                      ArrayRef<std::string> Variables) {
  if (!Variables.empty())
    Out << "  " << Clause << '(' << join(Variables, ", ") << ")\n";
}

static void printDirective(raw_ostream &Out, const Directive &Annotation) {
  Out << nameOf(Annotation.Lang) << ' ' << Annotation.Name;
  if (Annotation.Collapse > 1)
    Out << " collapse(" << Annotation.Collapse << ')';
  if (!Annotation.Schedule.empty())
    Out << " schedule(" << Annotation.Schedule << ')';
  if (!Annotation.Parallel)
    Out << " (sequential)";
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

  printList(Out, "private", Subject.Shares.Private);
  printList(Out, "firstprivate", Subject.Shares.FirstPrivate);
  printList(Out, "lastprivate", Subject.Shares.LastPrivate);
  for (const Linear &Item : Subject.Shares.Linears)
    Out << "  linear(" << Item.Variable << ':' << Item.Step.Text << ")\n";
  for (const Reduction &Item : Subject.Shares.Reductions)
    Out << "  reduction(" << Item.Operator << ": " << itemText(Item.Target)
        << ")\n";
  for (const Map &Item : Subject.Maps)
    Out << "  map(" << nameOf(Item.Transfer) << ": " << itemText(Item.Target)
        << ")\n";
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

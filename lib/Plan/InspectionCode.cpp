#include "InspectionCode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb {

/// How many numbers a table of those seen may have for each that is there.
static constexpr int SparsenessLimit = 1024;

static void appendIndented(Code &To, const Code &Lines) {
  for (const std::string &Line : Lines)
    To.push_back("\t" + Line);
}

/// \p Body under \p Head, with braces unless it is one line.
static Code nested(const std::string &Head, const Code &Body) {
  Code Lines = {Body.size() == 1 ? Head : Head + " {"};
  appendIndented(Lines, Body);
  if (Body.size() != 1)
    Lines.emplace_back("}");
  return Lines;
}

namespace {
struct Writer {
  const Inspection &Next;
  Printer &Text;
  const WideSpelling &Wide;
  std::vector<std::string> Counters;

  /// \p E in a signed type, so that it compares as a number.
  std::string number(const Expr &E) {
    const Symbol *Alone = E.asSymbol();
    bool IsUnsigned = Alone && Alone->Op == Symbol::Kind::Value &&
                      !Alone->Type.Signed && !Alone->Type.IsAddress;
    return (IsUnsigned ? "(" + Wide.Type + ")" : "") + Text.print(E);
  }

  Code guarded(ArrayRef<Cond> When, const Code &Body) {
    std::vector<std::string> Tests;
    for (const Cond &Test : When)
      Tests.push_back(Test.isComparison() ? Text.print(Test)
                                          : "(" + Text.print(Test) + ")");
    return Tests.empty() || Body.empty()
               ? Body
               : nested("if (" + join(Tests, " && ") + ")", Body);
  }

  /// The loops of \p Own, with what \p Visit makes of each span. They stop
  /// early when \p While is false.
  Code loops(const Sweep &Own, function_ref<Code(const Span &)> Visit,
             const std::string &While = "") {
    Code Body;
    for (const Span &Reach : Own.Spans)
      append_range(Body, guarded(Reach.When, Visit(Reach)));
    for (const Sweep &Inner : Own.Inner)
      append_range(Body, loops(Inner, Visit));
    if (Body.empty())
      return {};
    const std::string &Counter = Own.Counter->Name;
    if (!is_contained(Counters, Counter))
      Counters.push_back(Counter);
    bool Rises = Own.Direction > 0;
    return guarded(
        Own.When,
        nested(formatv("for ({0} = {1}; {0} {2} {3}{4}; {0}{5})", Counter,
                       number(Own.First), Rises ? '<' : '>', number(Own.End),
                       While.empty() ? "" : " && " + While,
                       Rises ? "++" : "--"),
               Body));
  }

  /// All the loops, which a later run of APB is to leave alone.
  Code sweep(function_ref<Code(const Span &)> Visit,
             const std::string &While = "") {
    Code Lines = Next.Loops.Counter ? loops(Next.Loops, Visit, While) : Code();
    if (!Lines.empty())
      Lines.insert(Lines.begin(), "/* apb: skip */");
    return Lines;
  }

  Code findHulls(bool InParallel, const Code &Also = {}) {
    Code Lines;
    std::vector<std::string> Lows;
    std::vector<std::string> Highs;
    for (const Inspection::Hull &Hull : Next.Hulls) {
      Lines.push_back(
          formatv("{0} = {1}{2};", Hull.Low->Name, Hull.Empty, Wide.Suffix));
      Lines.push_back(formatv("{0} = -{1};", Hull.High->Name, Hull.Low->Name));
      Lows.push_back(Hull.Low->Name);
      Highs.push_back(Hull.High->Name);
    }
    Code Loops = sweep([&](const Span &Reach) {
      Code Steps = {formatv("if ({0} > {1}) {0} = {1};", Lows[Reach.Hull],
                            number(Reach.Begin)),
                    formatv("if ({0} < {1}) {0} = {1};", Highs[Reach.Hull],
                            number(Reach.End))};
      append_range(Steps, Also);
      return Steps;
    });
    // The inner loops' counters were noted first.
    if (ArrayRef<std::string> Inner = ArrayRef(Counters).drop_back();
        InParallel)
      Loops.front() = formatv(
          "#pragma omp parallel for{0} reduction(min: {1}) reduction(max: {2})",
          Inner.empty() ? "" : " private(" + join(Inner, ", ") + ")",
          join(Lows, ", "), join(Highs, ", "));
    append_range(Lines, Loops);
    return Lines;
  }

  Code findRepeats() {
    std::string Count = Wide.Prefix + "count";
    std::string Seen = Wide.Prefix + "seen";
    const std::string &Low = Next.Hulls.front().Low->Name;
    const std::string &Verdict = Next.Verdict->Name;
    std::string Width = Next.Hulls.front().High->Name + " - " + Low;
    Code Lines = {Wide.Type + " " + Count + " = 0;", "char *" + Seen + " = 0;"};
    append_range(Lines, findHulls(/*InParallel=*/false, {Count + "++;"}));
    append_range(
        Lines,
        Code{formatv("if ({0} > 0 && {1} <= {2} * {0})", Count, Width,
                     SparsenessLimit),
             formatv("\t{0} = (char *)__builtin_calloc({1}, 1);", Seen, Width),
             Verdict + " = " + Seen + " != 0;"});
    append_range(Lines, sweep(
                            [&](const Span &Reach) {
                              return Code{formatv(
                                  "{0} = {0} && !{1}[{2} - {3}]++;", Verdict,
                                  Seen, number(Reach.Begin), Low)};
                            },
                            Verdict));
    Lines.push_back("__builtin_free(" + Seen + ");");
    return Lines;
  }

  /// Spans of no one iteration have numbers that no iteration has.
  Code recordFootprint() {
    std::string Record = Wide.Prefix + "used";
    Code Lines = {formatv("struct {0}footprint {1};", Wide.Prefix, Record),
                  formatv("{0}open(&{1});", Wide.Prefix, Record)};
    for (bool Writes : {true, false}) {
      auto Visit = [&](const Span &Reach) -> Code {
        if (Reach.Writes != Writes)
          return {};
        const Sweep &Top = Next.Loops;
        Expr Iteration = Reach.Steers
                             ? Expr(Writes ? -1 : -2)
                             : (*Top.Counter - Top.First) * Top.Direction;
        return {formatv("{0}{1}(&{2}, {3}, {4}, {5});", Wide.Prefix,
                        Writes ? "write" : "read", Record, number(Iteration),
                        number(Reach.Begin), number(Reach.End - Reach.Begin))};
      };
      for (const Span &Whole : Next.Fixed)
        append_range(Lines, Visit(Whole));
      append_range(Lines, sweep(Visit));
      Lines.push_back(Writes
                          ? formatv("{0}sort(&{1});", Wide.Prefix, Record).str()
                          : formatv("{0} = {1}close(&{2});", Next.Verdict->Name,
                                    Wide.Prefix, Record)
                                .str());
    }
    return Lines;
  }
};
} // namespace

void writeInspection(const Inspection &Next, Printer &Text,
                     const WideSpelling &Wide, bool InParallel,
                     Directive &Out) {
  Writer Lines{Next, Text, Wide};
  Directive::Stage &Stage = Out.Stages.emplace_back();
  switch (Next.Is) {
  case Inspection::Kind::Ranges:
    Stage.Inspect = Lines.findHulls(InParallel);
    break;
  case Inspection::Kind::Distinct:
    Stage.Inspect = Lines.findRepeats();
    break;
  case Inspection::Kind::Footprint:
    Stage.Inspect = Lines.recordFootprint();
    Out.UsesFootprint = true;
    break;
  }
  sort(Lines.Counters);
  if (!Lines.Counters.empty())
    Stage.Inspect.insert(Stage.Inspect.begin(),
                         Wide.Type + " " + join(Lines.Counters, ", ") + ";");
  for (const Inspection::Hull &Hull : Next.Hulls)
    Out.State.push_back(formatv("{0} {1} = 0, {2} = 0;", Wide.Type,
                                Hull.Low->Name, Hull.High->Name));
  if (Next.Verdict)
    Out.State.push_back("int " + Next.Verdict->Name + " = 0;");
  if (Out.Outlasts > 0) {
    Stage.Done = Wide.Prefix + "known" + utostr(Next.Number);
    Out.State.push_back("int " + Stage.Done + " = 0;");
  }
}

} // namespace apb

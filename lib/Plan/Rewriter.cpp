#include "Rewriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb {

using Kind = Directive::Kind;
using Role = Scalar::Role;
using Why = Reason::Kind;

static bool selects(const Scalar &S) {
  return S.Is == Role::Selected || S.Is == Role::Extreme;
}

Rewriter::Rewriter(const LoopEntry &Loop, const LoopFacts &Facts,
                   const Choice &How)
    : Loop(Loop), Facts(Facts), How(How), Wide(Facts.Symbols->Wide),
      IsIrregular(Loop.Model->Is == SourceLoop::Form::Irregular) {
  const Numbering &Count = Facts.Count;
  Numbers =
      any_of(Facts.Scalars,
             [&](const Scalar &S) { return selects(S) || isRecomputed(S); }) ||
      any_of(Facts.Copies, [](const ThreadCopy &Copy) {
        return Copy.HeapBytes && Copy.KeepsLast;
      });
  Renumbers = !Count.Index && (Numbers || IsIrregular);
  Numbers |= Renumbers;
  Number =
      Count.Index
          ? quotientOf((*Count.Index - Count.First) * (Count.Step > 0 ? 1 : -1),
                       std::abs(Count.Step))
          : Facts.Symbols->parameter(Wide.Prefix + "i");
  Total = Facts.Symbols->parameter(Wide.Prefix + "n");
}

/// Whether \p S is set at the top of the body, and not by a `linear` clause.
bool Rewriter::isRecomputed(const Scalar &S) const {
  if (S.Is == Role::Index)
    return Renumbers;
  return S.Is == Role::Linear && (S.InHeader || !S.Growth.isZero() ||
                                  How.OpenACC || How.Kind == Kind::Device);
}

std::optional<Reason> Rewriter::obstacle() const {
  bool OnDevice = How.Kind == Kind::Device || How.OnDevice;
  bool HasTeam = !OnDevice && How.Kind != Kind::Lanes;
  if (How.OpenACC && !Loop.SuitsOpenACC && !Renumbers)
    return Reason{
        Why::LoopHeader,
        "OpenACC takes no '!=', no iterator and no conversion in the step"};
  // GCC takes no iterator under `simd`.
  if (!HasTeam && Loop.Model->Is == SourceLoop::Form::Iterator)
    return Reason{Why::NoClause, Loop.Function, "a loop over iterators in"};
  for (const Scalar &S : Facts.Scalars) {
    std::string Name = S.Place ? S.Place->Text : S.Name;
    bool Counts = S.Is == Role::Index || S.Is == Role::Linear;
    if (selects(S) && !HasTeam)
      return Reason{Why::NoClause, Name, "the conditional last value of"};
    if (!How.OpenACC && How.Kind != Kind::Device)
      continue;
    if (Counts && S.IsPointer)
      return Reason{Why::NoClause, Name, "the moving pointer"};
    if (S.LiveOut && S.Is != Role::Reduction && !isRecomputed(S) &&
        (How.OpenACC || S.IsPointer))
      return Reason{Why::NoClause, Name, "the last value of"};
  }
  for (const ThreadCopy &Copy : Facts.Copies)
    if (!HasTeam && (!OnDevice || Copy.HeapBytes || Copy.CopiesIn ||
                     !Copy.Operator.empty()))
      return Reason{Why::NoClause, Copy.Name, "copies of the array"};
  for (const Inspection &Next : Facts.Inspections)
    if (How.OnDevice ||
        (How.Kind == Kind::Lanes && Next.Is != Inspection::Kind::Ranges))
      return Reason{Why::NoClause, Loop.Function,
                    "an inspection of the data in"};

  bool LosesIndex = Renumbers && any_of(Facts.Scalars, [](const Scalar &S) {
                      return S.Is == Role::Index && S.Step.isZero();
                    });
  if (Numbers &&
      (!Loop.Parts || !Facts.Count.Iterations.isValid() || LosesIndex))
    return Reason{Why::LoopHeader, "added code needs the iteration's number"};
  return std::nullopt;
}

std::vector<Expr> Rewriter::inputs() const {
  std::vector<Expr> All;
  if (Numbers)
    All.push_back(Facts.Count.Iterations);
  if (Facts.Count.Index && (Numbers || IsIrregular))
    append_range(All, ArrayRef{Facts.Count.First, Facts.Count.Limit});
  return All;
}

std::string Rewriter::nameFor(StringRef Role, StringRef Variable) const {
  Variable.consume_front(Wide.Prefix);
  std::string Name = Wide.Prefix + Role.str() + "_" + Variable.str();
  std::ranges::replace(Name, ':', '_');
  return Name;
}

void Rewriter::writeHeader(Printer &Text, StringRef Source,
                           Directive &Out) const {
  const LoopParts &Parts = *Loop.Parts;
  const Numbering &Count = Facts.Count;
  for (TextRange Own : {Parts.Initializer, Parts.Test})
    if (Own.End != 0)
      Out.Moved.push_back(Source.slice(Own.Begin, Own.End).str());
  if ((Renumbers || !Parts.PlainInitializer) && Parts.Initializer.End != 0)
    (Parts.Declares ? Out.Declarations : Out.Before)
        .push_back(
            Source.slice(Parts.Initializer.Begin, Parts.Initializer.End).str() +
            ";");
  if (Renumbers) {
    Out.Declarations.push_back(Wide.Type + " " + Text.print(Number) + ";");
    Out.Changes.push_back(
        {Parts.Header, formatv("for ({0} = 0; {0} < {1}; {0}++)",
                               Text.print(Number), Text.print(Total))});
    return;
  }
  auto Part = [&](bool IsPlain, TextRange Old, const std::string &New) {
    return IsPlain ? Source.slice(Old.Begin, Old.End).str() : New;
  };
  const std::string &Index = Count.Index->Name;
  bool Rises = Count.Step > 0;
  std::string Step =
      std::abs(Count.Step) == 1
          ? (Rises ? "++" : "--")
          : (Rises ? " += " : " -= ") + itostr(std::abs(Count.Step));
  Out.Changes.push_back(
      {Parts.Header,
       formatv("for ({0}; {1}; {2})",
               Part(Parts.PlainInitializer, Parts.Initializer,
                    Index + " = " + Text.print(Count.First)),
               Part(Parts.PlainTest, Parts.Test,
                    Index + (Rises ? " < " : " > ") + Text.print(Count.Limit)),
               Part(Parts.PlainStep, Parts.Step, Index + Step))});
}

void Rewriter::writeCounter(const Scalar &S, Printer &Text,
                            Directive &Out) const {
  std::string Old = nameFor("old", S.Name);
  // Adding 0 takes `restrict` off a pointer's type.
  Out.Declarations.push_back(formatv("__typeof__({0}{1}) {2};", S.Name,
                                     S.IsPointer ? " + 0" : "", Old));
  Out.Before.push_back(Old + " = " + S.Name + ";");
  bool Wraps = !S.IsPointer && !S.Variable->Type->Signed && S.Growth.isZero() &&
               magnitude(S.Step) > 0x1p16;
  auto ValueAt = [&](const Expr &Iteration) {
    auto Operand = [&](const Expr &E) {
      std::string Value = Text.print(E);
      return E.asSymbol() || E.asConstant() >= 0 ? Value : "(" + Value + ")";
    };
    std::string Start = S.Name + " = " + Old;
    if (Wraps)
      return Start + " + (unsigned " + Wide.Type + ")" + Operand(Iteration) +
             " * " + Operand(S.Step) +
             (S.Lead.isZero() ? "" : " + " + Operand(S.Lead)) + ";";
    Expr Gain = S.Step * Iteration + S.Lead +
                quotientOf(S.Growth * Iteration * (Iteration - 1), 2);
    bool Falls =
        all_of(Gain.terms(), [](const Term &T) { return T.Coefficient < 0; });
    return Start + (Falls ? " - " + Operand(-Gain) : " + " + Operand(Gain)) +
           ";";
  };
  Out.BodyStart.push_back(ValueAt(Number));
  if (S.LiveOut)
    Out.After.push_back(ValueAt(Total));
  Out.Variables.push_back({Role::Private, S.Name});
}

/// Each thread notes where it last assigned \p Leader, and the best one wins.
void Rewriter::writeSelection(const Scalar &Leader, Printer &Text,
                              Directive &Out) const {
  std::string At = nameFor("at", Leader.Name);
  std::string Last = nameFor("last", Leader.Name);
  Out.Declarations.push_back(Wide.Type + " " + Last + " = -1;");
  Out.ThreadStart.push_back(Wide.Type + " " + At + " = -1;");
  for (unsigned Offset :
       Leader.Variable->Assignments.value_or(std::vector<unsigned>()))
    Out.Changes.push_back(
        {{Offset, Offset}, At + " = " + Wide.Prefix + "now, "});

  Out.ThreadEnd.push_back("#pragma omp critical(" + Wide.Prefix + "merge)");
  if (Leader.Is == Role::Selected) {
    Out.ThreadEnd.push_back(formatv("if ({0} > {1}) {{", At, Last));
  } else {
    StringRef Operator = Leader.Operator;
    std::string Best = nameFor("new", Leader.Name);
    Out.ThreadEnd.push_back(
        formatv("if ({0} >= 0 && ({1} < 0 || {2} {3} {4} ||", At, Last,
                Leader.Name, Operator.front(), Best));
    Out.ThreadEnd.push_back(formatv("\t\t({0} == {1} && {2} {3} {4}))) {{",
                                    Leader.Name, Best, At,
                                    Operator.ends_with("=") ? '>' : '<', Last));
  }
  Out.ThreadEnd.push_back("\t" + Last + " = " + At + ";");
  Out.After.push_back("if (" + Last + " >= 0) {");
  for (const Scalar &S : Facts.Scalars) {
    if (&S != &Leader && S.Leader != Leader.Name)
      continue;
    std::string New = nameFor("new", S.Name);
    bool IsEnumeration = S.Variable->Type->Is == SourceType::Kind::Enumeration;
    Out.Declarations.push_back(
        formatv("__typeof__({0}) {1} = {2}0;", S.Name, New,
                IsEnumeration ? "(__typeof__(" + S.Name + "))" : ""));
    Out.ThreadEnd.push_back("\t" + New + " = " + S.Name + ";");
    if (S.LiveOut)
      Out.After.push_back("\t" + (S.Place ? S.Place->Text : S.Name) + " = " +
                          New + ";");
    Out.Variables.push_back(
        {S.Is == Role::Extreme ? Role::FirstPrivate : Role::Private, S.Name, "",
         /*OutlivesLoop=*/true});
  }
  Out.ThreadEnd.emplace_back("}");
  Out.After.emplace_back("}");
}

void Rewriter::writeCopy(const ThreadCopy &Copy, Printer &Text,
                         Directive &Out) const {
  if (!Copy.HeapBytes) {
    Out.Variables.push_back({!Copy.Operator.empty() ? Role::Reduction
                             : Copy.CopiesIn        ? Role::FirstPrivate
                                                    : Role::Private,
                             Copy.Name, Copy.Operator});
    if (Copy.KeepsLast)
      Out.Variables.push_back({Role::LastPrivate, Copy.Name});
    return;
  }
  std::string Shared = nameFor("shared", Copy.Name);
  std::string Size = nameFor("size", Copy.Name);
  std::string Type = "__typeof__(" + Shared + ")";
  std::string Own = Copy.KeepsLast ? nameFor("own", Copy.Name) : Copy.Name;
  Out.Shadowed.push_back(Copy.Name);
  Out.Declarations.push_back(
      formatv("__typeof__({0} + 0) {1} = {0};", Copy.Name, Shared));
  Out.Declarations.push_back(formatv("const __SIZE_TYPE__ {0} = {1};", Size,
                                     Text.print(*Copy.HeapBytes)));
  Out.ThreadStart.push_back(formatv("{0} {1} = ({0})", Type, Own).str() +
                            (Copy.Operator.empty()
                                 ? "__builtin_malloc(" + Size + ");"
                                 : "__builtin_calloc(" + Size + ", 1);"));
  append_range(Out.ThreadStart,
               Code{"if (!" + Own + ")", "\t__builtin_abort();"});
  // The last iteration has the original, so that it leaves its values there.
  if (Copy.KeepsLast)
    Out.BodyStart.insert(Out.BodyStart.begin(),
                         formatv("{0} {1} = {2} == {3} - 1 ? {4} : {5};", Type,
                                 Copy.Name, Text.print(Number),
                                 Text.print(Total), Shared, Own));
  if (Copy.CopiesIn)
    append_range(
        Out.ThreadStart,
        Code{formatv("__builtin_memcpy({0}, {1}, {2});", Own, Shared, Size),
             "#pragma omp barrier"});
  if (!Copy.Operator.empty()) {
    std::string K = Wide.Prefix + "k";
    append_range(Out.ThreadEnd,
                 Code{"#pragma omp critical(" + Wide.Prefix + "merge)", "{",
                      "\t__SIZE_TYPE__ " + K + ";",
                      formatv("\tfor ({0} = 0; {0} < {1} / sizeof *{2}; {0}++)",
                              K, Size, Own),
                      formatv("\t\tif ({0}[{1}] != 0)", Own, K),
                      formatv("\t\t\t{0}[{1}] {2}= {3}[{1}];", Shared, K,
                              Copy.Operator, Own),
                      "}"});
  }
  Out.ThreadEnd.push_back("__builtin_free(" + Own + ");");
}

/// Clang 22 multiplies the step by the iteration's number in the step's type.
static std::string linearStep(const Scalar &S, const WideSpelling &Wide,
                              Printer &Text) {
  std::string Step = Text.print(S.Step);
  if (!S.IsWide)
    return Step;
  if (S.Step.asConstant())
    return Step + Wide.Suffix;
  return "(" + Wide.Type + ")" + (S.Step.asSymbol() ? Step : "(" + Step + ")");
}

void Rewriter::writeClause(const Scalar &S, Printer &Text,
                           Directive &Out) const {
  bool HasThreads = !How.OpenACC && (How.Kind == Kind::Threads ||
                                     How.Kind == Kind::ThreadsAndLanes);
  if (How.Kind == Kind::Device && (S.LiveOut || S.Is == Role::Reduction))
    Out.Transfers.push_back({Section::Direction::ToFrom, S.Name});
  // `simd` keeps its index's last value, and devices copy scalars, anyway.
  if (S.Is == Role::Index ? !S.LiveOut || How.Kind == Kind::Lanes
                          : S.Is == Role::FirstPrivate && !HasThreads)
    return;
  Out.Variables.push_back(
      {S.Is == Role::Index ? Role::LastPrivate : S.Is, S.Name,
       S.Is == Role::Linear ? linearStep(S, Wide, Text) : S.Operator});
}

static void declareTemporary(const Scalar &S, Directive &Out) {
  const std::string &Place = S.Place->Text;
  bool IsRead = S.Exists && S.Is != Role::LastPrivate && S.Is != Role::Selected;
  Out.Declarations.push_back(formatv("__typeof__({0}) {1} = {2};", Place,
                                     S.Name, IsRead ? Place : "0"));
  for (TextRange Use : S.Place->Uses)
    Out.Changes.push_back({Use, S.Name});
}

/// A place that the loop did not change may not be there, or be read-only.
static void storeTemporary(const Scalar &S, Directive &Out) {
  const std::string &Place = S.Place->Text;
  if (!S.Exists)
    append_range(Out.After, Code{"if (" + S.Name + " != 0)",
                                 "\t" + Place + " += " + S.Name + ";"});
  else if (S.AlwaysAssigned || S.Is == Role::LastPrivate)
    Out.After.push_back(Place + " = " + S.Name + ";");
  else
    append_range(
        Out.After,
        Code{S.Variable->Type->isInteger()
                 ? "if (" + Place + " != " + S.Name + ")"
                 : formatv("if (__builtin_memcmp(&{0}, &{1}, sizeof {1}))",
                           Place, S.Name)
                       .str(),
             "\t" + Place + " = " + S.Name + ";"});
}

void Rewriter::write(Printer &Text, StringRef Source, Directive &Out) const {
  bool NeedsTotal =
      Renumbers ||
      any_of(Facts.Scalars,
             [&](const Scalar &S) { return isRecomputed(S) && S.LiveOut; }) ||
      any_of(Facts.Copies, [](const ThreadCopy &Copy) {
        return Copy.HeapBytes && Copy.KeepsLast;
      });
  if (NeedsTotal)
    Out.Declarations.push_back(formatv("const {0} {1} = {2};", Wide.Type,
                                       Text.print(Total),
                                       Text.print(Facts.Count.Iterations)));
  for (const Scalar &S : Facts.Scalars)
    if (S.Place)
      declareTemporary(S, Out);
  if (IsIrregular || Renumbers)
    writeHeader(Text, Source, Out);
  for (const Scalar &S : Facts.Scalars) {
    if (isRecomputed(S))
      writeCounter(S, Text, Out);
    else if (!selects(S))
      writeClause(S, Text, Out);
    else if (S.Leader.empty())
      writeSelection(S, Text, Out);
    if (S.Place && !selects(S))
      storeTemporary(S, Out);
  }
  // Further in, the body may hide the names that the number is made of.
  if (any_of(Facts.Scalars, selects))
    Out.BodyStart.insert(Out.BodyStart.begin(),
                         formatv("const {0} {1}now = {2};", Wide.Type,
                                 Wide.Prefix, Text.print(Number)));
  for (const ThreadCopy &Copy : Facts.Copies)
    writeCopy(Copy, Text, Out);
}

} // namespace apb

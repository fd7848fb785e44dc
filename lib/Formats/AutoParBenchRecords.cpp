#include "apb/Formats/AutoParBenchRecords.h"
#include "Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <map>
#include <set>

using namespace llvm;
using namespace apb::snapshot;

namespace apb::autoparbench {

/// AutoParBench sees a macro's value, but a variable's name. A snapshot does
/// not say which a name is, so an upper-case one that the loop does not use as
/// a variable is taken for a macro.
static std::string spell(const Expression &Subject,
                         const std::optional<Uses> &Variables) {
  StringRef Name = Subject.Text;
  bool IsMacro = !Subject.Value.empty() && all_of(Subject.Value, isDigit) &&
                 none_of(Name, isLower) &&
                 !(Variables && is_contained(Variables->ReadOnly, Name));
  std::string Text = IsMacro ? Subject.Value : Subject.Text;
  erase_if(Text, isSpace);
  return Text;
}

static std::string spell(const Item &Subject,
                         const std::optional<Uses> &Variables) {
  std::string Text = Subject.Base;
  for (const Section &Part : Subject.Sections) {
    Text += "[" + spell(Part.Lower, Variables);
    if (Part.Length.Text != "1" || Part.Lower.Text == "0")
      Text += ":" + spell(Part.Length, Variables);
    Text += "]";
  }
  return Text;
}

Item itemOf(StringRef Text) {
  Item Parsed = parseItem(Text);
  // The rules compare text, so it has to come back as it was.
  bool IsFaithful = spell(Parsed, std::nullopt) == Text &&
                    none_of(Parsed.Sections, [](const Section &Part) {
                      return Part.Lower.empty();
                    });
  return IsFaithful ? Parsed : Item{Text.str()};
}

static std::string bareName(StringRef Function, Origin From) {
  Function = Function.rsplit(" #").first;
  if (From == Origin::AutoParBench)
    return Function.str();
  return splitFunctionName(Function).Bare.str();
}

static void addSharing(const Loop &Head, Record &Result) {
  const Sharing &Shares = Head.Shares;
  auto IsStated = [&](StringRef Variable) {
    return !is_contained(Shares.Implicit, Variable);
  };
  copy_if(Shares.Shared, std::back_inserter(Result.Shared), IsStated);
  copy_if(Shares.Private, std::back_inserter(Result.Private), IsStated);
  copy_if(Shares.FirstPrivate, std::back_inserter(Result.FirstPrivate),
          IsStated);
  copy_if(Shares.LastPrivate, std::back_inserter(Result.LastPrivate), IsStated);
  for (const Linear &Each : Shares.Linears)
    if (IsStated(Each.Variable))
      Result.Linear.push_back(Each.Variable);
  for (const Reduction &Each : Shares.Reductions)
    if (!Each.Through && IsStated(Each.Target.Base))
      Result.Reductions.push_back(
          {Each.Operator, spell(Each.Target, Head.Variables)});
}

static void addMaps(const Loop &Head, Record &Result) {
  for (const Map &Each : Head.Maps) {
    if (Each.Implicit)
      continue;
    Result.Multiversioned |= !Each.Condition.empty();
    std::string Text = spell(Each.Target, Head.Variables);
    if (Each.Transfer == Direction::To)
      Result.MapTo.push_back(Text);
    else if (Each.Transfer == Direction::From)
      Result.MapFrom.push_back(Text);
    else if (Each.Transfer == Direction::ToFrom)
      Result.MapToFrom.push_back(Text);
  }
}

namespace {

/// Makes the records of one function.
class FunctionRecorder {
public:
  FunctionRecorder(Origin From, std::vector<const Loop *> InOrder)
      : From(From), Loops(std::move(InOrder)) {}

  void appendTo(std::vector<Record> &Results);

private:
  void numberLoops();
  void addClauses(const Loop &Head, Record &Result) const;
  void addStatements(const Loop &Head, Record &Result);
  unsigned numberAround(const Block &Inner, const Loop &Head) const;

  Origin From;
  std::vector<const Loop *> Loops;
  /// By ordinal.
  std::map<unsigned, Record> Records;
  /// The statements that a loop lists already.
  std::set<Block> Listed;
};

} // namespace

void FunctionRecorder::numberLoops() {
  unsigned Uncounted = 0;
  for (auto [At, Each] : enumerate(Loops)) {
    bool Counts = Each->Kind != LoopKind::RangeFor;
    for (const Loop *Next : drop_begin(Loops, At + 1))
      if (Next->Kind != LoopKind::RangeFor || Next->Line != Each->Line) {
        Counts &= !sharesLine(*Each, *Next);
        break;
      }
    Uncounted += !Counts;
    Records[Each->ID.Ordinal] = {.Subject = Each,
                                 .Function = bareName(Each->ID.Function, From),
                                 .Number =
                                     Counts ? Each->ID.Ordinal - Uncounted : 0};
  }
}

void FunctionRecorder::addClauses(const Loop &Head, Record &Result) const {
  const Directive &Annotation = *Head.Annotation;
  Result.Offload |= Annotation.Offloads;
  if (Annotation.Lang == Language::OpenMP)
    Result.Pragma = Annotation.Name;
  else
    Result.Pragma =
        Annotation.Offloads ? "target parallel for" : "parallel for";
  Result.Ordered = Annotation.Ordered;
  Result.Index = Result.Subject->Index;
  addSharing(Head, Result);
  addMaps(Head, Result);
}

unsigned FunctionRecorder::numberAround(const Block &Inner,
                                        const Loop &Head) const {
  auto Entry = Records.find(Head.ID.Ordinal);
  unsigned Number = Entry->second.Number;
  for (; Entry != Records.end(); ++Entry) {
    const Loop &Each = *Entry->second.Subject;
    if (std::pair(Each.Line, Each.Column) > std::pair(Inner.Line, Inner.Column))
      break;
    if (Each.Kind != LoopKind::RangeFor &&
        (Each.EndLine == 0 || Each.EndLine >= Inner.Line))
      Number = Entry->second.Number;
  }
  return Number;
}

void FunctionRecorder::addStatements(const Loop &Head, Record &Result) {
  for (const Block &Each : Head.Blocks)
    // The extractor gives a statement to the outermost directive only.
    if (Each.Kind != BlockKind::Critical &&
        (Listed.insert(Each).second || From == Origin::AutoParBench))
      Result.Statements.push_back({Each, numberAround(Each, Head)});
}

void FunctionRecorder::appendTo(std::vector<Record> &Results) {
  numberLoops();
  auto Find = [&](std::optional<unsigned> Ordinal) {
    auto Found = Records.find(Ordinal.value_or(0));
    return Found == Records.end() ? nullptr : &Found->second;
  };
  for (Record &Result : make_second_range(Records)) {
    const Loop &Subject = *Result.Subject;
    if (const Record *Outer = Find(Subject.Parent)) {
      Result.IsInsideParallelLoop =
          Outer->Pragma || Outer->IsInsideParallelLoop;
      Result.Offload = Outer->Offload;
    }
    // A collapsed loop repeats all that its directive says.
    const Record *Collapsing = Find(Subject.CollapsedInto);
    const Loop &Head = Collapsing ? *Collapsing->Subject : Subject;
    Result.Multiversioned = !Head.Guard.empty();
    if (Head.Annotation && Head.Annotation->Parallel) {
      addClauses(Head, Result);
      if (Collapsing)
        Result.Statements = Collapsing->Statements;
      else
        addStatements(Head, Result);
    }
    if (Subject.Kind == LoopKind::RangeFor)
      continue;
    Results.push_back(Result);
    Results.back().Offload &= Result.Pragma.has_value();
  }
}

std::vector<Record> recordsOf(const Snapshot &Subject) {
  std::map<StringRef, size_t> Positions;
  std::vector<std::vector<const Loop *>> Functions;
  for (const Loop &Each : Subject.Loops) {
    auto [Entry, IsNew] = Positions.emplace(Each.ID.Function, Functions.size());
    if (IsNew)
      Functions.emplace_back();
    Functions[Entry->second].push_back(&Each);
  }
  std::vector<Record> Results;
  Results.reserve(Subject.Loops.size());
  for (std::vector<const Loop *> &Loops : Functions) {
    sort(Loops, [](const Loop *Left, const Loop *Right) {
      return Left->ID.Ordinal < Right->ID.Ordinal;
    });
    FunctionRecorder(Subject.From, std::move(Loops)).appendTo(Results);
  }
  return Results;
}

} // namespace apb::autoparbench

// How many messages a process has sent and received, in closed form.

#include "Pattern.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::prove {

namespace {

/// `Conditions ? Times : 0`.
struct Tally {
  std::vector<Term> Conditions;
  Term Times = number(1);

  Term value() const { return choice(allOf(Conditions), Times, number(0)); }
};

/// `Round Operator Value`.
struct Solved {
  std::string Operator;
  Term Value;
};

} // namespace

static std::optional<Solved> solve(Term Test, const Variable *Round) {
  static const std::map<std::string, std::pair<StringRef, StringRef>>
      NegatedAndMirrored = {{"<", {">=", ">"}},   {"<=", {">", ">="}},
                            {">", {"<=", "<"}},   {">=", {"<", "<="}},
                            {"==", {"!=", "=="}}, {"!=", {"==", "!="}}};
  bool IsNegated = Test->Is == Form::Unary;
  if (IsNegated)
    Test = Term(Test->Operands[0]);
  if (Test->Is != Form::Binary || !NegatedAndMirrored.contains(Test->Name))
    return std::nullopt;
  std::string Operator =
      IsNegated ? NegatedAndMirrored.at(Test->Name).first.str() : Test->Name;
  std::optional<Wide> Factor =
      coefficient(binary(Test->Operands[0], "-", Test->Operands[1]), Round);
  Term Left = substitute(Test->Operands[0], {{Round, number(0)}});
  Term Right = substitute(Test->Operands[1], {{Round, number(0)}});
  if (Factor == 1)
    return Solved{Operator, binary(Right, "-", Left)};
  if (Factor == -1)
    return Solved{NegatedAndMirrored.at(Operator).second.str(),
                  binary(Left, "-", Right)};
  return std::nullopt;
}

/// The sum of \p Each over the rounds from 0 up to \p End.
static std::optional<Tally> sum(const Tally &Each, const Variable *Round,
                                const Term &End) {
  // If an equation picks one round, only that counts.
  for (const Term &Test : Each.Conditions) {
    std::optional<Solved> Only = solve(Test, Round);
    if (!Only || Only->Operator != "==")
      continue;
    Substitution That = {{Round, Only->Value}};
    Tally Result = {{within(number(0), Only->Value, End)},
                    substitute(Each.Times, That)};
    for (const Term &Other : Each.Conditions)
      if (Other != Test)
        Result.Conditions.push_back(substitute(Other, That));
    return Result;
  }
  if (mentions(Each.Times, Round))
    return std::nullopt;
  Tally Result;
  Term Low = number(0);
  Term High = End;
  Term Skipped;
  for (const Term &Test : Each.Conditions) {
    if (!mentions(Test, Round)) {
      Result.Conditions.push_back(Test);
      continue;
    }
    std::optional<Solved> Limit = solve(Test, Round);
    if (!Limit || (Limit->Operator == "!=" && Skipped))
      return std::nullopt;
    Term Edge = Limit->Operator == ">" || Limit->Operator == "<="
                    ? binary(Limit->Value, "+", number(1))
                    : Limit->Value;
    if (Limit->Operator == "!=")
      Skipped = Edge;
    else if (Limit->Operator[0] == '>')
      Low = choice(binary(Edge, ">", Low), Edge, Low);
    else
      High = choice(binary(Edge, "<", High), Edge, High);
  }
  if (High != End || !Low->isNumber(0))
    Result.Conditions.push_back(binary(Low, "<", High));
  Term Rounds = binary(High, "-", Low);
  if (Skipped)
    Rounds =
        binary(Rounds, "-", convert(within(Low, Skipped, High), IntegerType));
  Result.Times = binary(Rounds, "*", Each.Times);
  return Result;
}

namespace {

class Counter {
public:
  Counter(Program &Whole, const Pattern &Found) : Whole(Whole), Found(Found) {}

  /// Where a process is in the current round of \p Nest, and has passed the
  /// first \p Passed sites.
  Counts at(const std::vector<const Cycle *> &Nest, size_t Passed);
  Term shape();

private:
  Term count(const Site &One, const std::vector<const Cycle *> &Nest,
             bool IsPassed);
  Tally matches(const Site &One) const;

  Program &Whole;
  const Pattern &Found;
  SetVector<const Site *> Refused;
};

} // namespace

Tally Counter::matches(const Site &One) const {
  Tally Once = {{binary(read(Whole.Other), "==", One.Peer),
                 binary(read(Whole.AnyTag), "==", One.Tag)}};
  addConjuncts(allOf(One.Guard), Once.Conditions);
  return Once;
}

Term Counter::count(const Site &One, const std::vector<const Cycle *> &Nest,
                    bool IsPassed) {
  size_t Common = std::ranges::mismatch(One.Nest, Nest).in2 - Nest.begin();
  Term Total = number(0);
  // How often it runs in one round at the depth.
  Tally Each = matches(One);
  for (size_t Depth = One.Nest.size();; --Depth) {
    if (Depth == Common && IsPassed)
      Total = Each.value();
    if (Depth == 0)
      return Total;
    const Cycle &Loop = *One.Nest[Depth - 1];
    std::optional<Tally> All = sum(Each, Loop.Round, Loop.Trips);
    if (!All) {
      if (Refused.insert(&One))
        Whole.Obstacles.push_back(
            {One.Call->Where,
             "the messages of this " + One.Call->Label +
                 " cannot be counted: its partner, tag or condition depends on "
                 "a loop's counter other than by adding it"});
      return Total;
    }
    if (Depth <= Common)
      Total =
          binary(Total, "+", sum(Each, Loop.Round, read(Loop.Round))->value());
    Each = *All;
  }
}

Counts Counter::at(const std::vector<const Cycle *> &Nest, size_t Passed) {
  Counts Result = {number(0), number(0)};
  for (auto [Index, One] : enumerate(Found.Sites)) {
    Term &Total = One.Call->Is == Step::Post ? Result.Sent : Result.Received;
    if (One.Call->Is != Step::Complete)
      Total = binary(Total, "+", count(One, Nest, Index < Passed));
  }
  return Result;
}

/// Each message comes from some Post, and has its count and its datatype.
Term Counter::shape() {

  auto IsSteady = [&](const Term &Value) {
    return Value && none_of(Whole.Rounds, [&](const Variable *Round) {
             return mentions(Value, Round);
           });
  };
  Term Any = truth(false);
  for (auto [Index, One] : enumerate(Found.Sites)) {
    if (One.Call->Is != Step::Post)
      continue;
    std::vector<Term> Facts = matches(One).Conditions;
    if (IsSteady(One.Count))
      Facts.push_back(
          binary(call("apb_count", IntegerType, {}), "==", One.Count));
    Facts.push_back(binary(call("apb_type", IntegerType, {}),
                           "==", number(One.Call->Datatype)));
    // Unlike messages with one tag are told apart by their place in line.
    if (any_of(Found.Sites, [&](const Site &Two) {
          return Two.Call->Is == Step::Post &&
                 !binary(One.Tag, "==", Two.Tag)->isNumber(0) &&
                 (One.Call->Datatype != Two.Call->Datatype || !One.Count ||
                  !Two.Count || !isSame(One.Count, Two.Count));
        })) {
      size_t First = One.Nest.empty() ? Index : One.Nest[0]->FirstSite;
      size_t End = Index + 1;
      while (End < Found.Sites.size() && !One.Nest.empty() &&
             is_contained(Found.Sites[End].Nest, One.Nest[0]))
        ++End;
      Facts.push_back(
          within(at({}, First).Sent, read(Whole.Ordinal), at({}, End).Sent));
    }
    erase_if(Facts, [&](const Term &Fact) { return !IsSteady(Fact); });
    Any = binary(Any, "||", allOf(Facts));
  }
  return Any;
}

void countMessages(Program &Whole, Pattern &Found) {
  Counter Messages(Whole, Found);
  for (auto [Index, One] : enumerate(Found.Sites))
    One.Before = Messages.at(One.Nest, Index);
  for (Cycle &Loop : Found.Cycles)
    Loop.AtStart = Messages.at(Loop.Nest, Loop.FirstSite);
  Found.AtEnd = Messages.at({}, Found.Sites.size());
  Found.Shape = Messages.shape();
}

} // namespace apb::prove

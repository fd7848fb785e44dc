// The body of the generic process.

#include "Counting.h"
#include "Projection.h"
#include "Spelling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace apb::prove {

namespace {

class ProcessWriter {
public:
  ProcessWriter(const Program &Whole, const Pattern &Found)
      : Whole(Whole), Found(Found), Stations(stationsOf(Found)) {}
  ProcessText write();

private:
  void code(const std::string &Text, const std::string &Meaning = "");
  void annotation(const std::string &Text, const Claim &Meaning);
  void check(const Term &Condition, const std::string &Text, Property Part);
  bool isEstablished(const Claim &Needed);
  void forgetChecksOf(const Statement &One);
  void helper(StringRef Kind, const std::string &Assigns,
              const std::string &Ensures);
  void store(StringRef Kind, const Term &Target, const Term &Count,
             function_ref<Term(const Term &Index, const Term &Old)> Value);
  void interleave(size_t Place, const std::string &Arguments, size_t Depth,
                  const std::string &Words);
  void writeBlock(const Block &Body);
  void writeStatement(const Statement &One);
  void writeFill(const Statement &Fill);
  void writePost(const Statement &Post);
  void checkShared();
  void writeWait(const Site &Station);
  void writeTake(const Statement &Receive);
  void writeLoop(const Statement &Loop);
  std::vector<Claim> cycleInvariants(const Cycle &Loop) const;
  std::vector<Claim> counterInvariants(const Statement &Loop,
                                       const Counting &Counted) const;
  std::string frameOf(const Statement &Loop, const Cycle *Communicating) const;

  const Program &Whole;
  const Pattern &Found;
  std::vector<const Site *> Stations;
  ProcessText Out;
  StringSet<> UsedLabels;
  /// Checks that every path to here has passed, and that still hold.
  std::vector<Term> Established;
  Location Here;
  unsigned Indent = 0;
  unsigned Helpers = 0;
  bool IsInLoop = false;
};

} // namespace

void ProcessWriter::code(const std::string &Text, const std::string &Meaning) {
  Out.Body.push_back({std::string(Indent, ' ') + Text,
                      Goal{Here, Property::Bookkeeping, Meaning}});
}

void ProcessWriter::annotation(const std::string &Text, const Claim &Meaning) {
  Out.Body.push_back(lineOf(std::string(Indent, ' ') + Text, Meaning));
}

void ProcessWriter::check(const Term &Condition, const std::string &Text,
                          Property Part) {
  if (Claim New = {Condition, Here, Text, Part}; !isEstablished(New))
    annotation("/*@ assert " + inLogic(Condition) + "; */", New);
}

/// Whether a generated check repeats one that still holds. If not, it is noted.
bool ProcessWriter::isEstablished(const Claim &Needed) {
  bool IsPlain = Needed.Part != Property::Correctness;
  walk(Needed.Condition, [&](const Node &Part) {
    IsPlain &= Part.Is != Form::Call && Part.Is != Form::At;
  });
  if (!IsPlain || Needed.Condition->Is == Form::Number)
    return false;
  if (any_of(Established,
             [&](const Term &Old) { return isSame(Old, Needed.Condition); }))
    return true;
  Established.push_back(Needed.Condition);
  return false;
}

void ProcessWriter::forgetChecksOf(const Statement &One) {
  VariableSet Written = writes(One.Body);
  Written.insert_range(writes(One.Otherwise));
  Written.insert(written(One));
  erase_if(Established, [&](const Term &Old) {
    return any_of(Written,
                  [&](const Variable *Var) { return mentions(Old, Var); });
  });
}

/// Declares a function with this contract, and calls it.
void ProcessWriter::helper(StringRef Kind, const std::string &Assigns,
                           const std::string &Ensures) {
  std::string Name = "apb_" + Kind.str() + "_" + utostr(++Helpers);
  Out.Helpers.push_back({"/*@ assigns " + Assigns + ";"});
  Out.Helpers.push_back({"    ensures " + Ensures + "; */"});
  Out.Helpers.push_back({"void " + Name + "(void);", Goal{Here}});
  code(Name + "();");
}

static Term withLastIndex(const Term &Pointer, const Term &Index) {
  std::vector<Term> Indices = Pointer->Operands;
  Indices.back() = Index;
  return read(Pointer->Var, Indices);
}

/// Sets \p Count elements from \p Target, each from its last index and its old
/// value. A scalar has the index 0.
void ProcessWriter::store(
    StringRef Kind, const Term &Target, const Term &Count,
    function_ref<Term(const Term &Index, const Term &Old)> Value) {
  Term First = Target->Operands.empty() ? number(0) : Target->Operands.back();
  if (Target->Operands.empty() || Count->isNumber(1)) {
    Term Only = read(Target->Var, Target->Operands);
    helper(Kind, inLogic(Only),
           inLogic(binary(Only, "==", Value(First, at(Only, "Pre")))));
    return;
  }
  Term Index = read(Whole.Element);
  Term End = binary(First, "+", Count);
  Term Each = withLastIndex(Target, Index);
  helper(Kind,
         inLogic(withLastIndex(Target,
                               make({Form::Range,
                                     IntegerType,
                                     {First, binary(End, "-", number(1))}}))),
         inLogic(forAll(
             Whole.Element,
             binary(within(First, Index, End), "==>",
                    binary(Each, "==", Value(Index, at(Each, "Pre")))))));
}

void ProcessWriter::writeFill(const Statement &Fill) {
  const Variable &Var = *Fill.Target->Var;
  if (Fill.Count) {
    store("fill", Fill.Target, Fill.Count,
          [&](const Term &Index, const Term &) {
            return at(substitute(Fill.Value, {{Whole.Element, Index}}), "Pre");
          });
  } else if (Fill.Value) {
    std::string Bounds;
    std::string Element = Var.Name;
    for (auto [Depth, Extent] : enumerate(Var.Extents)) {
      std::string Index = "apb_e" + utostr(Depth);
      Bounds +=
          formatv("\\forall integer {0}; 0 <= {0} < {1} ==> ", Index, Extent);
      Element += "[" + Index + "]";
    }
    helper("clear", wholeOf(Var),
           Bounds + Element + " == " + inLogic(Fill.Value));
  } else if (IsInLoop) {
    // Elsewhere the variable has not had a value yet.
    helper("forget", wholeOf(Var), "\\true");
  }
}

static Term messageOf(const Statement &Call, std::vector<Term> Message,
                      const Term &Element) {
  Message.push_back(Element);
  Type Of = Call.Target->Of;
  return call(Of.isFloating() ? FloatingMessageName : IntegerMessageName,
              Of.isFloating() ? Of : IntegerType, Message);
}

void ProcessWriter::writePost(const Statement &Post) {
  std::vector<Term> Message = {read(Whole.Rank), Post.Peer, Post.Tag};
  Message.push_back(call(SentName, IntegerType, Message));
  bool IsOne = Post.Target->Operands.empty() || Post.Count->isNumber(1);
  Term Index = IsOne ? number(0) : read(Whole.Element);
  Term Source = advance(Post.Target, Index, IntegerType);
  Term Holds = binary(within(number(0), Index, Post.Count), "==>",
                      binary(messageOf(Post, Message, Index),
                             "==", read(Source->Var, Source->Operands)));
  helper("pack", "\\nothing",
         inLogic(IsOne ? Holds : forAll(Whole.Element, Holds)));
  code("apb_post(" + inC(Post.Peer) + ", " + inC(Post.Tag) + ", " +
           inC(Post.Count) + ", " + itostr(Post.Datatype) + ");",
       "in " + Post.Label);
}

void ProcessWriter::interleave(size_t Place, const std::string &Arguments,
                               size_t Depth, const std::string &Words) {
  std::string Call = "apb_interleave(" + Arguments + ", " + utostr(Place);
  for (auto [Index, Round] : enumerate(Whole.Rounds))
    Call += ", " + (Index < Depth ? Round->Name : "0");
  code(Call + ");", Words);
}

void ProcessWriter::checkShared() {
  std::vector<Term> Values;
  for (const Variable *Var : Whole.Memory)
    if (auto Known = Found.Shared.find(Var); Known != Found.Shared.end())
      Values.push_back(binary(read(Var), "==", Known->second));
  if (!Values.empty())
    check(allOf(Values),
          "the variables in global invariants are the same in all processes",
          Property::Bookkeeping);
}

void ProcessWriter::writeWait(const Site &Station) {
  const Statement &Call = *Station.Call;
  checkShared();
  interleave(find(Stations, &Station) - Stations.begin() + 1,
             actionOf(Station) + ", " + inC(Call.Peer) + ", " + inC(Call.Tag),
             Station.Nest.size(),
             (Call.Is == Step::Receive ? "before the receive of "
                                       : "after the send of ") +
                 Call.Label);
  if (Call.Is == Step::Receive)
    writeTake(Call);
}

void ProcessWriter::writeTake(const Statement &Receive) {
  std::vector<Term> Message = {Receive.Peer, read(Whole.Rank), Receive.Tag};
  Message.push_back(call(ReceivedName, IntegerType, Message));
  Term Length = call(LengthName, IntegerType, Message);
  check(allOf({binary(Length, "<=", Receive.Count),
               binary(call("apb_datatype", IntegerType, Message),
                      "==", number(Receive.Datatype))}),
        "the message has this datatype, and at most this count",
        Property::Safety);
  const std::vector<Term> &Indices = Receive.Target->Operands;
  store("unpack", Receive.Target, Receive.Count,
        [&](const Term &Index, const Term &Old) {
          Term Element = Indices.empty() || Index == Indices.back()
                             ? number(0)
                             : binary(Index, "-", Indices.back());
          return choice(binary(Element, "<", Length),
                        messageOf(Receive, Message, Element), Old);
        });
  code("apb_take(" + inC(Receive.Peer) + ", " + inC(Receive.Tag) + ");");
}

std::vector<Claim> ProcessWriter::cycleInvariants(const Cycle &Loop) const {
  Term Round = read(Loop.Round);
  std::vector<Term> Counters = {binary(number(0), "<=", Round),
                                binary(Round, "<=", Loop.Trips)};
  for (const auto &[Var, Value] : Loop.Counters)
    Counters.push_back(binary(read(Var), "==", Value));
  Term Rank = read(Whole.Rank);
  Term Other = read(Whole.Other);
  Term Tag = read(Whole.AnyTag);
  Term Counted =
      allOf({binary(call(SentName, IntegerType, {Rank, Other, Tag}),
                    "==", Loop.AtStart.Sent),
             binary(call(ReceivedName, IntegerType, {Other, Rank, Tag}),
                    "==", Loop.AtStart.Received)});
  std::vector<Claim> All = {
      {allOf(Counters), Here, "the loop counts as derived",
       Property::Bookkeeping},
      {forAll(Whole.Other, forAll(Whole.AnyTag, Counted)), Here,
       "the counts of messages are as derived in each round",
       Property::Bookkeeping}};
  for (auto [Index, Invariant] : enumerate(Whole.Invariants))
    All.push_back({call("apb_invariant_" + utostr(Index + 1), BooleanType, {}),
                   Invariant.Where,
                   Invariant.Text + " in each round of the loop on line " +
                       utostr(Here.Line)});
  return All;
}

/// The counter lies between its first value and its bound.
std::vector<Claim>
ProcessWriter::counterInvariants(const Statement &Loop,
                                 const Counting &Counted) const {
  bool IsConstant = Counted.Stride->Is == Form::Number;
  if (!IsConstant && Loop.Variant)
    return {};
  Term Now = read(Counted.Counter);
  Term First = at(Now, Loop.Label);
  Term Range = binary(First, Counted.Rises ? "<=" : ">=", Now);
  if (IsConstant)
    Range = binary(Range, "&&",
                   binary(binary(binary(Counted.Distance, "+", Counted.Stride),
                                 ">", number(0)),
                          "||", binary(Now, "==", First)));
  return {{Range, Here, "the loop counts as derived", Property::Bookkeeping}};
}

std::string ProcessWriter::frameOf(const Statement &Loop,
                                   const Cycle *Communicating) const {
  std::vector<std::string> Places;
  if (Loop.Frame)
    for (const Term &Place : *Loop.Frame)
      Places.push_back(Place->Operands.empty() ? wholeOf(*Place->Var)
                                               : inLogic(Place));
  else
    for (const Variable *Var : writes(Loop.Body))
      Places.push_back(wholeOf(*Var));
  if (Communicating) {
    Places.emplace_back("apb_sends, apb_receives");
    for (const Variable *Round :
         drop_begin(Whole.Rounds, Communicating->Nest.size() - 1))
      Places.push_back(Round->Name);
  }
  return Places.empty() ? "\\nothing" : join(Places, ", ");
}

void ProcessWriter::writeLoop(const Statement &Loop) {
  auto Known = find_if(Found.Cycles,
                       [&](const Cycle &Each) { return Each.Loop == &Loop; });
  const Cycle *Communicating = Known == Found.Cycles.end() ? nullptr : &*Known;
  std::optional<Counting> Counted = findCounting(Loop);
  std::vector<Claim> Invariants = Communicating
                                      ? cycleInvariants(*Communicating)
                                  : Counted ? counterInvariants(Loop, *Counted)
                                            : std::vector<Claim>();
  if (Communicating)
    code(Communicating->Round->Name + " = 0;");
  code("/*@");
  for (const Claim &Each : concat<const Claim>(Invariants, Loop.Claims))
    annotation("  loop invariant " +
                   inLogic(withSharedValues(Whole, Found, Each.Condition)) +
                   ";",
               Each);
  annotation("  loop assigns " + frameOf(Loop, Communicating) + ";",
             {nullptr, Here, "the loop assigns only what its frame lists",
              Loop.Frame ? Property::Correctness : Property::Bookkeeping});
  Claim Variant = Loop.Variant.value_or(
      Counted
          ? Claim{Counted->Distance, Here, "the loop ends",
                  Property::Termination}
          : Claim{number(0), Here,
                  "the loop ends; it does not count to a bound, so it needs "
                  "a 'loop variant'",
                  Property::Termination});
  annotation("  loop variant " + inLogic(Variant.Condition) + ";", Variant);
  code("*/");
  // Frama-C reports a variant at its loop.
  annotation("while (" + inC(Loop.Value) + ") {", Variant);
  {
    SaveAndRestore Inside(IsInLoop, true);
    writeBlock(Loop.Body);
  }
  if (Communicating)
    code("  " + Communicating->Round->Name + "++;");
  code("}");
}

void ProcessWriter::writeStatement(const Statement &One) {
  SaveAndRestore Place(Here, One.Where);
  auto Known =
      find_if(Found.Sites, [&](const Site &Each) { return Each.Call == &One; });
  if (One.Peer && Known == Found.Sites.end()) {
    check(truth(false), "this call is never reached", Property::Bookkeeping);
    return;
  }
  switch (One.Is) {
  case Step::Assign:
    return code(inC(One.Target) + " = " + inC(One.Value) + ";");
  case Step::Fill:
    return writeFill(One);
  case Step::Check:
    if (One.Claims[0].IsRunTimeError || isEstablished(One.Claims[0]))
      return;
    return annotation(
        "/*@ assert " +
            inLogic(withSharedValues(Whole, Found, One.Claims[0].Condition)) +
            "; */",
        One.Claims[0]);
  case Step::If:
    code("if (" + inC(One.Value) + ") {");
    writeBlock(One.Body);
    if (!One.Otherwise.empty()) {
      code("} else {");
      writeBlock(One.Otherwise);
    }
    return code("}");
  case Step::Loop:
    return writeLoop(One);
  case Step::Scope:
    code("{");
    writeBlock(One.Body);
    return code("} " + One.Label + ": ;");
  case Step::Leave:
    return code("goto " + One.Label + ";");
  case Step::Mark:
    if (UsedLabels.contains(One.Label))
      code(One.Label + ": ;");
    return;
  case Step::Post:
    return writePost(One);
  case Step::Complete:
  case Step::Receive:
    return writeWait(*Known);
  case Step::Unmodelled:
    return check(truth(false), "what is not modelled is never reached",
                 Property::Safety);
  }
}

void ProcessWriter::writeBlock(const Block &Body) {
  SaveAndRestore Deeper(Indent, Indent + 2);
  SaveAndRestore Outer(Established);
  for (const Statement &One : Body) {
    forgetChecksOf(One);
    writeStatement(One);
  }
}

ProcessText ProcessWriter::write() {
  UsedLabels.insert_range(Whole.readsAtLabels().keys());
  walk(Whole.Body, [&](const Statement &One) {
    if (One.Is == Step::Loop)
      UsedLabels.insert(One.Label);
  });
  writeBlock(Whole.Body);
  Here = Whole.End;
  Indent = 2;
  // Without communication, the values are those at the end.
  if (Stations.empty())
    checkShared();
  interleave(Stations.size() + 1, "APB_FINISH, 0, 0", 0, "at the end");
  annotation("/*@ check " + SmokeName.str() + ": \\false; */",
             {nullptr, Here, "the end of the program may be reached",
              Property::Consistency});
  return std::move(Out);
}

ProcessText projectProcess(const Program &Whole, const Pattern &Found) {
  return ProcessWriter(Whole, Found).write();
}

} // namespace apb::prove

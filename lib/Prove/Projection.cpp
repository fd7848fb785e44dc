#include "Projection.h"
#include "Spelling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace apb::prove {

static constexpr StringLiteral Template =
#include "Projection.c.inc"
    ;

std::string Projection::text() const {
  std::string Text;
  for (const Line &Each : Source) {
    Text += Each.Text;
    if (Each.Origin && Each.Origin->Where.Line != 0)
      Text += " // line " + utostr(Each.Origin->Where.Line);
    Text += '\n';
  }
  return Text;
}

Line lineOf(std::string Text, const Claim &Meaning) {
  return {std::move(Text), Goal{Meaning.Where, Meaning.Part, Meaning.Text}};
}

std::vector<const Site *> stationsOf(const Pattern &Found) {
  std::vector<const Site *> Stations;
  for (const Site &One : Found.Sites)
    if (One.Call->Is != Step::Post)
      Stations.push_back(&One);
  return Stations;
}

std::string actionOf(const Site &Station) {
  return Station.Call->Is == Step::Receive ? "APB_RECEIVE"
         : Station.Call->IsSynchronous     ? "APB_SYNCHRONOUS_SEND"
                                           : "APB_SEND";
}

SetVector<const Definition *> globalDefinitions(const Program &Whole) {
  SetVector<const Definition *> Used;
  for (const Claim &Invariant : Whole.Invariants)
    Whole.addDefinitions(Invariant.Condition, Used);
  return Used;
}

/// That the variables have the values which the definitions in \p Root assume.
static Term sharedValuesIn(const Program &Whole, const Pattern &Found,
                           const Term &Root) {
  SetVector<const Definition *> Used;
  Whole.addDefinitions(Root, Used);
  VariableSet Reads;
  for (const Definition *Global : globalDefinitions(Whole))
    if (Used.contains(Global))
      addReads(Global->Body, Reads);
  std::vector<Term> All;
  for (const Variable *Var : Reads)
    if (auto Known = Found.Shared.find(Var); Known != Found.Shared.end())
      All.push_back(binary(read(Var), "==", Known->second));
  return allOf(All);
}

Term withSharedValues(const Program &Whole, const Pattern &Found,
                      const Term &Condition) {
  std::vector<Term> All = {sharedValuesIn(Whole, Found, Condition)};
  // A definition may also be used in an earlier state.
  walk(Condition, [&](const Node &Part) {
    if (Part.Is != Form::At)
      return;
    Term Then = sharedValuesIn(Whole, Found, Part.Operands[0]);
    if (!Then->isNumber(1))
      All.push_back(at(Then, Part.Name));
  });
  All.push_back(Condition);
  return allOf(All);
}

namespace {

/// Has a function for each hole.
class Projector {
public:
  Projector(const Program &Whole, const Pattern &Found)
      : Whole(Whole), Found(Found), Stations(stationsOf(Found)) {}

  Lines recursions() const;
  Lines variables() const;
  Lines operations() const;
  Lines definitions() const;
  Lines bookkeeping() const;
  Lines initially() const;
  Lines cases() const;
  Lines progress() const;

private:
  void walkAll(function_ref<void(const Node &)> Visit) const;
  std::string ofAnyProcess(const Term &Value) const;
  Lines dueCounts(StringRef Name, Term Counts::*Which) const;

  /// A first process at a place.
  struct Witness {
    std::string Name;
    /// Its place and whether it is the lowest, as arguments.
    std::string Order;
  };
  std::vector<Witness> witnesses() const;

  const Program &Whole;
  const Pattern &Found;
  std::vector<const Site *> Stations;
};

} // namespace

void Projector::walkAll(function_ref<void(const Node &)> Visit) const {
  walk(Whole.Body, [&](const Statement &One) {
    forEachTerm(One, [&](const Term &Each) { walk(Each, Visit); });
  });
  for (const Definition &Each : Whole.Definitions)
    walk(Each.Body, Visit);
  for (const Claim &Each :
       concat<const Claim>(Whole.Lemmas, Whole.Invariants, Whole.Assumptions))
    walk(Each.Condition, Visit);
}

Lines Projector::recursions() const {
  Lines Out;
  for (const Claim &Lemma : Whole.Lemmas)
    if (Lemma.Part == Property::Termination)
      Out.push_back(lineOf("/*@ check lemma " + RecursionName.str() + "_" +
                               utostr(Out.size() + 1) + ": " +
                               inLogic(Lemma.Condition) + "; */",
                           Lemma));
  return Out;
}

Lines Projector::variables() const {
  Lines Out;
  for (const Variable *Var : concat<const Variable *const>(
           make_second_range(Whole.Arguments), Whole.Memory)) {
    std::string Text = typeInC(Var->Of) + " " + Var->Name;
    for (int64_t Extent : Var->Extents)
      Text += "[" + itostr(Extent) + "]";
    Out.push_back({Text + ";"});
  }
  return Out;
}

Lines Projector::operations() const {
  std::map<std::string, const Node *> Used;
  walkAll([&](const Node &Part) {
    if (Part.Is == Form::Operation)
      Used[Part.Name] = &Part;
  });
  Lines Out;
  for (const auto &[Name, Use] : Used) {
    auto Head = [&](StringRef Of) {
      std::string Second =
          Use->Operands.size() == 2 ? formatv(", {0}b", Of).str() : "";
      return formatv("{0}({1}a{2})", Name, Of, Second).str();
    };
    Out.push_back(
        {formatv("/*@ axiomatic {0}_function {{ logic {1} {2}; } */", Name,
                 Use->Of.isFloating() ? "real" : "integer", Head("real "))});
    Out.push_back(
        {"/*@ assigns \\nothing; ensures \\result == " + Head("") + "; */"});
    Out.push_back({typeInC(Use->Of) + " " + Head("double ") + ";"});
  }
  return Out;
}

/// \p Reads has the memory that each earlier function depends on, and gets this
/// one's.
static std::vector<std::string>
spellDefinition(const Definition &Function,
                std::map<std::string, std::set<std::string>> &Reads) {
  VariableSet Bound(from_range, Function.Parameters);
  std::set<std::string> Memory;
  unsigned Recursions = 0;
  walk(Function.Body, [&](const Node &Part) {
    if (Part.Is == Form::Quantifier)
      Bound.insert(Part.Var);
    if (Part.Is == Form::Read && !Bound.contains(Part.Var))
      Memory.insert(wholeOf(*Part.Var));
    if (Part.Is == Form::Call) {
      Recursions += Part.Name == Function.Name;
      Memory.insert(Reads[Part.Name].begin(), Reads[Part.Name].end());
    }
  });
  Reads[Function.Name] = Memory;

  bool IsPredicate = Function.Result == BooleanType;
  std::vector<Term> Formals;
  std::string Parameters;
  for (const Variable *Parameter : Function.Parameters) {
    Parameters += (Formals.empty() ? "" : ", ") + typeInLogic(Parameter->Of) +
                  " " + Parameter->Name;
    Formals.push_back(read(Parameter));
  }
  auto Head = [&](const std::string &Name) {
    return (IsPredicate ? "  predicate "
                        : "  logic " + typeInLogic(Function.Result) + " ") +
           Name + (Formals.empty() ? "" : "(" + Parameters + ")");
  };
  std::vector<std::string> Text = {"/*@ axiomatic apb_about_" + Function.Name +
                                   " {"};
  if (Recursions == 0) {
    Text.push_back(Head(Function.Name) +
                   (Function.Body ? " = " + inLogic(Function.Body) : "") + ";");
    Text.emplace_back("} */");
    return Text;
  }
  // Provers would unfold a recursion without end. So it goes through synonyms,
  // of which the last does not unfold. One that branches unfolds only once.
  std::vector<std::string> Names = {Function.Name,
                                    "apb_inner_" + Function.Name};
  if (Recursions == 1)
    Names.push_back("apb_innermost_" + Function.Name);
  for (const std::string &Name : Names)
    Text.push_back(Head(Name) + " reads " +
                   (Memory.empty() ? "\\nothing" : join(Memory, ", ")) + ";");
  for (size_t Level = 0; Level + 1 < Names.size(); ++Level) {
    auto Rename = [&](auto &Self, const Term &Root) -> Term {
      Node Copy = *Root;
      for (Term &Operand : Copy.Operands)
        Operand = Self(Self, Operand);
      if (Copy.Is == Form::Call && Copy.Name == Function.Name)
        Copy.Name = Names[Level + 1];
      return make(Copy);
    };
    for (const Term &Equal : {call(Names[Level + 1], Function.Result, Formals),
                              Rename(Rename, Function.Body)})
      Text.push_back(
          "  axiom apb_axiom_" + utostr(Text.size()) + "_" + Function.Name +
          ": \\forall " + Parameters + "; (TRIGGER: " +
          inLogic(call(Names[Level], Function.Result, Formals)) +
          (IsPredicate ? ") <==> (" : ") == (") + inLogic(Equal) + ");");
  }
  Text.emplace_back("} */");
  return Text;
}

Lines Projector::definitions() const {
  Lines Out;
  SetVector<const Definition *> Global = globalDefinitions(Whole);
  std::map<std::string, std::set<std::string>> Reads = {
      {SentName.str(), {"apb_sends"}}, {ReceivedName.str(), {"apb_receives"}}};
  for (const Definition &Each : Whole.Definitions) {
    Definition Own = Each;
    if (Own.Body && Global.contains(&Each))
      Own.Body = substitute(Own.Body, Found.Shared);
    for (const std::string &Text : spellDefinition(Own, Reads))
      Out.push_back({Text, Goal{Each.Where}});
  }
  for (auto [Index, Lemma] : enumerate(Whole.Lemmas)) {
    if (Lemma.Part == Property::Termination)
      continue;
    // Such a lemma is about the states in which the variables have their
    // values.
    Term Holds = withSharedValues(Whole, Found, Lemma.Condition);
    if (Holds != Lemma.Condition)
      Holds = substitute(Lemma.Condition, Found.Shared);
    Out.push_back(lineOf("/*@ lemma apb_lemma_" + utostr(Index + 1) + ": " +
                             inLogic(Holds) + "; */",
                         Lemma));
  }
  std::vector<Term> All;
  for (auto [Index, Invariant] : enumerate(Whole.Invariants)) {
    std::string Name = "apb_invariant_" + utostr(Index + 1);
    Out.push_back(lineOf(
        "/*@ predicate " + Name + " = " +
            inLogic(substitute(Invariant.Condition, Found.Shared)) + "; */",
        Invariant));
    All.push_back(call(Name, BooleanType, {}));
  }
  Out.push_back(
      {"/*@ predicate apb_invariant = " + inLogic(allOf(All)) + "; */"});
  Out.push_back({"/*@ predicate apb_assumed = 0 < apb_size && 0 < apb_argc && "
                 "apb_null < 0"});
  for (const Claim &Assumed : Whole.Assumptions)
    Out.push_back(
        lineOf("      && (" + inLogic(Assumed.Condition) + ")", Assumed));
  Out.push_back({"    ; */"});
  return Out;
}

/// In the generated predicates, parameters hide the rounds' variables.
static constexpr StringLiteral PlaceParameters =
    "integer apb_at, integer apb_round_1, integer apb_round_2, integer "
    "apb_round_3) =";

std::string Projector::ofAnyProcess(const Term &Value) const {
  return inLogic(substitute(Value, {{Whole.Rank, read(Whole.Self)}}));
}

Lines Projector::dueCounts(StringRef Name, Term Counts::*Which) const {
  Lines Out = {
      {("/*@ logic integer " + Name +
        "(integer apb_i, integer apb_j, integer apb_g, " + PlaceParameters)
           .str()},
      {"      apb_at == 0 ? 0 :"}};
  for (auto [Index, Station] : enumerate(Stations))
    Out.push_back({"      apb_at == " + utostr(Index + 1) + " ? (" +
                       ofAnyProcess(Station->Before.*Which) + ") :",
                   Goal{Station->Call->Where}});
  Out.push_back({"      (" + ofAnyProcess(Found.AtEnd.*Which) + "); */"});
  return Out;
}

Lines Projector::bookkeeping() const {
  Lines Out = {{"/*@ predicate apb_placed_at(integer apb_i, integer apb_does, "
                "integer apb_j, integer apb_g, " +
                PlaceParameters.str()},
               {"      (apb_at == 0 && apb_does == APB_START) ||"}};
  for (auto [Index, Station] : enumerate(Stations)) {
    std::vector<Term> Facts = Station->Guard;
    Facts.push_back(binary(read(Whole.Other), "==", Station->Peer));
    Facts.push_back(within(number(0), read(Whole.Other), read(Whole.Size)));
    Facts.push_back(binary(read(Whole.AnyTag), "==", Station->Tag));
    for (auto [Depth, Round] : enumerate(Whole.Rounds))
      Facts.push_back(
          Depth < Station->Nest.size()
              ? within(number(0), read(Round), Station->Nest[Depth]->Trips)
              : binary(read(Round), "==", number(0)));
    Out.push_back({"      (apb_at == " + utostr(Index + 1) +
                       " && apb_does == " + actionOf(*Station) + " && " +
                       ofAnyProcess(allOf(Facts)) + ") ||",
                   Goal{Station->Call->Where}});
  }
  Out.push_back({"      (apb_at == " + utostr(Stations.size() + 1) +
                 " && apb_does == APB_FINISH); */"});
  append_range(Out, dueCounts("apb_due_sends", &Counts::Sent));
  append_range(Out, dueCounts("apb_due_receives", &Counts::Received));
  Out.push_back(
      {"/*@ predicate apb_shape(integer apb_i, integer apb_j, integer "
       "apb_g, integer apb_k, integer apb_count, integer apb_type) ="});
  Out.push_back({"      " + ofAnyProcess(Found.Shape) + "; */"});
  bool CountsReceives = false;
  walkAll(
      [&](const Node &Part) { CountsReceives |= Part.Name == ReceivedName; });
  Out.push_back({"/*@ predicate apb_counts_receives = " +
                 inLogic(truth(CountsReceives)) + "; */"});
  return Out;
}

Lines Projector::initially() const {
  Lines Out = {{"  /*@ check apb_accounted; */",
                Goal{Whole.Start, Property::Bookkeeping,
                     "the generated invariants hold at the start"}}};
  for (auto [Index, Invariant] : enumerate(Whole.Invariants)) {
    Out.push_back(lineOf(
        "  /*@ check apb_invariant_" + utostr(Index + 1) + "; */", Invariant));
    Out.back().Origin->Text += " at the start";
  }
  return Out;
}

std::vector<Projector::Witness> Projector::witnesses() const {
  std::vector<Witness> All;
  for (size_t Place = 1; Place <= Stations.size(); ++Place) {
    All.push_back({"apb_low_" + utostr(Place), utostr(Place) + ", 1"});
    All.push_back({"apb_high_" + utostr(Place), utostr(Place) + ", 0"});
  }
  return All;
}

Lines Projector::cases() const {
  std::vector<std::string> Names = {"u"};
  for (const Witness &First : witnesses())
    Names.push_back(First.Name);
  auto Each = [&](StringRef Before, StringRef After, StringRef Between) {
    return join(map_range(Names,
                          [&](const std::string &Name) {
                            return (Before + Name + After).str();
                          }),
                Between);
  };
  Lines Out = {{"/*@ requires apb_assumed && apb_action(u) != APB_FINISH;"},
               {"    requires " + Each("apb_instance(", ")", " && ") + ";"}};
  for (const Witness &First : witnesses())
    Out.push_back({"    requires " +
                   Each("apb_first(" + First.Name + ", ",
                        ", " + First.Order + ")", " && ") +
                   ";"});
  Out.push_back({"    assigns \\nothing;"});
  Out.push_back({"    ensures " + Each("apb_pair_moves(", ")", " || ") + "; */",
                 Goal{Whole.Start, Property::DeadlockFreedom,
                      "if some process is unfinished, some unfinished process "
                      "can move"}});
  Out.push_back({"void apb_cases(" + Each("int ", "", ", ") + ") {}"});
  return Out;
}

Lines Projector::progress() const {
  Lines Out = {{"  /*@ assert apb_instance(u); */"}};
  std::string Call = "  apb_cases(u";
  for (const Witness &First : witnesses()) {
    Out.push_back(
        {"  int " + First.Name + " = apb_witness(" + First.Order + ");"});
    Call += ", " + First.Name;
  }
  Out.push_back({Call + ");"});
  return Out;
}

Projection project(const Program &Whole, const Pattern &Found,
                   unsigned Buffer) {
  Projector Parts(Whole, Found);
  ProcessText Process = projectProcess(Whole, Found);
  std::map<StringRef, Lines> Holes = {
      {"recursions", Parts.recursions()},
      {"buffer",
       {{"/*@ logic integer apb_buffer = " + utostr(Buffer) + "; */"}}},
      {"variables", Parts.variables()},
      {"operations", Parts.operations()},
      {"definitions", Parts.definitions()},
      {"bookkeeping", Parts.bookkeeping()},
      {"helpers", Process.Helpers},
      {"process", Process.Body},
      {"initially", Parts.initially()},
      {"cases", Parts.cases()},
      {"progress", Parts.progress()}};
  Projection Result;
  Result.Start = Whole.Start;
  Result.Recursions = Holes["recursions"].size();
  Result.Preconditions = {
      {"placed",
       {{},
        Property::Bookkeeping,
        "the partner, tag and round are as derived"}},
      {"counted",
       {{}, Property::Bookkeeping, "the counts of messages are as derived"}},
      {"shaped", {{}, Property::Bookkeeping, "the message is as derived"}}};
  for (auto [Index, Invariant] : enumerate(Whole.Invariants)) {
    std::string Name = "invariant_" + utostr(Index + 1);
    Holes["required invariants"].push_back(
        {formatv("    check requires {0}: apb_{0};", Name)});
    Result.Preconditions[Name] = {Invariant.Where, Invariant.Part,
                                  Invariant.Text};
  }
  for (StringRef Text : split(Template.rtrim(), '\n')) {
    if (Text.consume_front("//% "))
      append_range(Result.Source, Holes[Text]);
    else
      Result.Source.push_back({Text.str()});
  }
  return Result;
}

} // namespace apb::prove

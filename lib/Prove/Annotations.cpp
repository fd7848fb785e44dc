// Clauses and definitions. AnnotationTerms.cpp reads the terms in them.

#include "Annotations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace apb::prove {

void AnnotationReader::begin(const Tokens &Source, const Location &Fallback) {
  Text = Source;
  Last = {"", Source.empty() ? Fallback : Source.back().Where};
  Next = 0;
  HasFailed = false;
  Bindings.clear();
}

const Token &AnnotationReader::peek(size_t Ahead) const {
  return HasFailed || Next + Ahead >= Text.size() ? Last : Text[Next + Ahead];
}

bool AnnotationReader::accept(StringRef Word) {
  if (peek().Text != Word)
    return false;
  ++Next;
  return true;
}

static std::string describe(const Token &Found) {
  return Found.Text.empty() ? "its end" : "'" + Found.Text + "'";
}

void AnnotationReader::expect(StringRef Word) {
  if (!accept(Word))
    fail("expected '" + Word + "' before " + describe(peek()));
}

std::string AnnotationReader::expectName() {
  if (peek().isName())
    return Text[Next++].Text;
  fail("expected a name before " + describe(peek()));
  return "";
}

Term AnnotationReader::fail(const Twine &Cause) {
  if (!HasFailed && !Mistake && Failures == 0)
    Mistake = {peek().Where, ("in an annotation: " + Cause).str()};
  Failures += !HasFailed;
  HasFailed = true;
  return truth(true);
}

Term AnnotationReader::refuse(const Twine &What) {
  if (!HasFailed) {
    Whole.Obstacles.push_back({peek().Where, What.str()});
    ++Failures;
  }
  HasFailed = true;
  return truth(true);
}

Term AnnotationReader::finish(const Term &Read) {
  walk(Read, [&](const Node &Part) {
    if (Part.Is == Form::Address || Part.Is == Form::Range)
      refuse("an address or a range as a value is not modelled");
  });
  return HasFailed ? truth(true) : Read;
}

bool AnnotationReader::isGlobal(const Tokens &Annotation) {
  return !Annotation.empty() &&
         is_contained<StringRef>({"logic", "predicate", "lemma", "global",
                                  "axiomatic", "axiom", "inductive", "type"},
                                 Annotation[0].Text);
}

bool AnnotationReader::startsClause(const Tokens &Annotation) {
  return !Annotation.empty() &&
         is_contained<StringRef>({"requires", "ensures", "assigns",
                                  "terminates", "assert", "check", "loop",
                                  "admit", "ghost", "behavior"},
                                 Annotation[0].Text);
}

void AnnotationReader::readGlobals(const Tokens &Annotation) {
  begin(Annotation, {});
  while (!peek().Text.empty())
    readGlobal();
}

void AnnotationReader::readGlobal() {
  Location Where = peek().Where;
  Bindings.clear();
  if (accept("axiomatic")) {
    expectName();
    expect("{");
    while (!peek().Text.empty() && peek().Text != "}")
      readGlobal();
    expect("}");
  } else if (accept("logic")) {
    readDefinition(false);
  } else if (accept("predicate")) {
    readDefinition(true);
  } else if (peek().Text == "lemma" || peek().Text == "global") {
    bool IsLemma = accept("lemma");
    if (!IsLemma) {
      expect("global");
      expect("invariant");
    }
    std::string Name = expectName();
    expect(":");
    Term Condition = finish(coerce(readTerm(), BooleanType));
    expect(";");
    if (!HasFailed)
      (IsLemma ? Whole.Lemmas : Whole.Invariants)
          .push_back({Condition, Where,
                      (IsLemma ? "the lemma '" : "the global invariant '") +
                          Name + "' holds"});
  } else if (peek().Text == "axiom") {
    refuse("an axiom is never trusted; define the function, by recursion if "
           "need be, or state a lemma");
  } else if (peek().Text == "inductive" || peek().Text == "type") {
    refuse("'" + peek().Text + "' is not modelled");
  } else {
    fail("expected a definition, a lemma or a global invariant before " +
         describe(peek()));
  }
}

const Variable *AnnotationReader::bind(Type Of) {
  if (peek().Text == "*" || peek(1).Text == "[")
    refuse("a pointer or an array as a logic variable is not modelled; name "
           "the array itself");
  std::string Name = expectName();
  const Variable *Bound = Whole.addVariable(Name, Of);
  Bindings.emplace_back(Name, read(Bound));
  return Bound;
}

void AnnotationReader::readDefinition(bool IsPredicate) {
  auto ExpectType = [&] {
    std::optional<Type> Of = readType();
    if (!Of)
      fail("expected a type before " + describe(peek()));
    return !Of || Of->isMachineInteger() ? IntegerType : *Of;
  };
  Definition New = {"", peek().Where, IsPredicate ? BooleanType : ExpectType()};
  std::string Name = expectName();
  New.Name = Whole.uniqueName(Name);
  if (peek().Text == "{" || Defined.contains(Name))
    refuse("a definition with labels or overloads is not modelled");
  if (accept("(")) {
    do
      New.Parameters.push_back(bind(ExpectType()));
    while (accept(","));
    expect(")");
  }
  if (peek().Text == "reads")
    refuse("'reads' is not modelled");
  if (HasFailed)
    return;
  Defined[Name] = Whole.Definitions.size();
  Whole.Definitions.push_back(New);
  if (accept("=")) {
    New.Body = finish(coerce(readTerm(), New.Result));
    requireTermination(New);
  }
  expect(";");
  if (!HasFailed)
    Whole.Definitions.back() = New;
}

using RecursiveCalls = std::vector<std::pair<Term, const Node *>>;

/// Finds the calls of \p Name, each with a condition that holds where it
/// matters. That calls no definition, so it is well defined.
static void findCalls(const Term &Part, StringRef Name, const Term &Path,
                      RecursiveCalls &Calls) {
  if (Part->Is == Form::Call && Part->Name == Name)
    Calls.emplace_back(Path, Part.get());
  for (auto [Index, Operand] : enumerate(Part->Operands)) {
    std::vector<Term> Known;
    if (Index > 0 && (Part->Is == Form::Choice || Part->isBinary("&&") ||
                      Part->isBinary("==>") || Part->isBinary("||")))
      addConjuncts(Index == 2 || Part->isBinary("||")
                       ? negation(Part->Operands[0])
                       : Part->Operands[0],
                   Known);
    erase_if(Known, [](const Term &Condition) {
      bool Calls = false;
      walk(Condition, [&](const Node &In) { Calls |= In.Is == Form::Call; });
      return Calls;
    });
    findCalls(Operand, Name, binary(Path, "&&", allOf(Known)), Calls);
  }
}

/// Frama-C accepts `f(n) = f(n) + 1`, from which anything follows.
void AnnotationReader::requireTermination(const Definition &Function) {
  RecursiveCalls Calls;
  findCalls(Function.Body, Function.Name, truth(true), Calls);
  if (Calls.empty())
    return;
  VariableSet Bound(llvm::from_range, Function.Parameters);
  walk(Function.Body, [&](const Node &Part) {
    if (Part.Is == Form::Quantifier)
      Bound.insert(Part.Var);
  });
  // The measure is the first parameter that each call makes smaller by its
  // form, or else the difference of two.
  std::vector<Term> Measures;
  for (auto [Index, Parameter] : enumerate(Function.Parameters))
    if (Parameter->Of == IntegerType && all_of(Calls, [&](const auto &Call) {
          const Term &Argument = Call.second->Operands[Index];
          return (Argument->isBinary("-") || Argument->isBinary("/")) &&
                 Argument->Operands[0]->Var == Parameter;
        }))
      Measures.push_back(read(Parameter));
  for (const auto &[Path, Call] : Calls)
    walk(Path, [&](const Node &Test) {
      if (Test.Is == Form::Binary && Test.Of == BooleanType &&
          StringRef(Test.Name).find_first_of("<>") == 0 && Test.Name != "<==>")
        for (int Side : {0, 1})
          Measures.push_back(
              binary(Test.Operands[Side], "-", Test.Operands[1 - Side]));
    });
  Term Ends = truth(false);
  for (auto [Index, Measure] : enumerate(Measures)) {
    if (any_of(ArrayRef(Measures).take_front(Index),
               [&](const Term &Earlier) { return isSame(Earlier, Measure); }))
      continue;
    VariableSet Reads;
    addReads(Measure, Reads);
    if (any_of(Reads, [&](const Variable *Var) {
          return Bound.contains(Var) && !is_contained(Function.Parameters, Var);
        }))
      continue;
    std::vector<Term> Steps;
    for (const auto &[Path, Call] : Calls) {
      Substitution Arguments;
      for (auto [Parameter, Value] : zip(Function.Parameters, Call->Operands))
        Arguments[Parameter] = Value;
      Steps.push_back(binary(
          Path, "==>",
          allOf({binary(number(0), "<=", Measure),
                 binary(substitute(Measure, Arguments), "<", Measure)})));
    }
    Term Falls = allOf(Steps);
    bool IsCircular = false;
    walk(Falls, [&](const Node &In) { IsCircular |= In.Is == Form::Call; });
    for (const Variable *Var : reverse(Bound))
      Falls = forAll(Var, Falls);
    if (!IsCircular)
      Ends = binary(Ends, "||", Falls);
  }
  if (Ends->isNumber(0)) {
    Last.Where = Function.Where;
    Next = Text.size();
    refuse("no parameter is seen to fall in the recursion of '" +
           Function.Name + "', so its definition may be contradictory");
    return;
  }
  Whole.Lemmas.push_back({Ends, Function.Where,
                          "the recursion of '" + Function.Name + "' ends",
                          Property::Termination});
}

std::vector<Clause> AnnotationReader::split(const Tokens &Annotation) {
  begin(Annotation, {});
  std::vector<Clause> Clauses;
  while (!peek().Text.empty()) {
    Location Where = peek().Where;
    std::string Word = accept("loop") ? "loop " : "";
    Word += peek().Text;
    auto Is = StringSwitch<std::optional<Keyword>>(Word)
                  .Case("requires", Keyword::Requires)
                  .Case("ensures", Keyword::Ensures)
                  .Case("assigns", Keyword::Assigns)
                  .Cases({"assert", "check"}, Keyword::Assert)
                  .Case("loop invariant", Keyword::LoopInvariant)
                  .Case("loop assigns", Keyword::LoopAssigns)
                  .Case("loop variant", Keyword::LoopVariant)
                  .Default(std::nullopt);
    // Termination is always proved.
    if (Word == "terminates" && peek(1).Text == "\\true" &&
        peek(2).Text == ";") {
      Next += 3;
      continue;
    }
    if (Word == "admit" || Word == "axiom")
      refuse("'" + Word + "' is never trusted");
    else if (is_contained<StringRef>({"ghost", "behavior", "for", "complete",
                                      "disjoint", "decreases", "terminates",
                                      "exits", "allocates", "frees", "assumes",
                                      "invariant", "calls", "loop allocates",
                                      "loop frees", "loop pragma"},
                                     Word))
      refuse("the annotation '" + Word + "' is not modelled");
    else if (!Is)
      fail("'" + Word + "' starts no clause");
    if (HasFailed)
      break;
    ++Next;
    if (peek().isName() && peek(1).Text == ":")
      Next += 2;
    // A binder has a semicolon of its own.
    Clause New = {*Is, {}, Where};
    for (int Open = 1; !peek().Text.empty(); New.Text.push_back(Text[Next++])) {
      Open += is_contained<StringRef>(
          {"\\forall", "\\exists", "\\let", "\\lambda"}, peek().Text);
      if (peek().Text == ";" && --Open == 0)
        break;
    }
    expect(";");
    Clauses.push_back(std::move(New));
  }
  return Clauses;
}

Term AnnotationReader::readPredicate(const Clause &Source) {
  begin(Source.Text, Source.Where);
  Term Read = coerce(readTerm(), BooleanType);
  if (!peek().Text.empty())
    expect(";");
  return finish(Read);
}

Term AnnotationReader::readInteger(const Clause &Source) {
  begin(Source.Text, Source.Where);
  Term Read = coerce(readTerm(), IntegerType);
  if (!peek().Text.empty())
    expect(";");
  return convert(finish(Read), IntegerType);
}

std::vector<Term> AnnotationReader::readLocations(const Clause &Source) {
  begin(Source.Text, Source.Where);
  std::vector<Term> Locations;
  if (!accept("\\nothing"))
    do {
      Term Place = readUnary();

      if (Place->Is == Form::Read)
        Locations.push_back(address(Place->Var, Place->Operands));
      else
        fail("expected a variable or elements of an array");
    } while (accept(","));
  if (peek().Text == "\\from")
    refuse("'\\from' is not modelled");
  if (!peek().Text.empty())
    expect(";");
  return Locations;
}

} // namespace apb::prove

#include "Program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb::prove {

Program::Program()
    // Frama-C gives these a meaning, in C or in ACSL.
    : Names({"integer", "real", "boolean", "main", "set", "typetag", "sign",
             "float_format", "rounding_mode", "Here", "Pre", "Post", "Old",
             "Init", "LoopEntry", "LoopCurrent", "asm", "typeof"}),
      Rank(addReserved("apb_rank", IntType)),
      Size(addReserved("apb_size", IntType)),
      ArgumentCount(addReserved("apb_argc", IntType)),
      NullRank(addReserved("apb_null", IntType)),
      Element(addReserved("apb_e", IntegerType)),
      Self(addReserved("apb_i", IntegerType)),
      Other(addReserved("apb_j", IntegerType)),
      AnyTag(addReserved("apb_g", IntegerType)),
      Ordinal(addReserved("apb_k", IntegerType)) {
  for (unsigned Depth = 1; Depth <= MostRounds; ++Depth)
    Rounds.push_back(addReserved("apb_round_" + utostr(Depth), LongType));
}

const Variable *Program::addReserved(StringRef Name, Type Of) {
  return &Variables.emplace_back(Variable{Name.str(), Of});
}

std::string Program::uniqueName(StringRef Wanted) {
  std::string Stem;
  if (Wanted.empty() || Wanted.starts_with_insensitive("apb_") ||
      Wanted.starts_with("_") || Wanted.starts_with("Frama_C"))
    Stem = "v";
  for (char Letter : Wanted)
    Stem += isAlnum(Letter) || Letter == '_' ? Letter : 'x';
  std::string Name = Stem;
  for (unsigned Copy = 2; !Names.insert(Name).second; ++Copy)
    Name = Stem + "_" + utostr(Copy);
  return Name;
}

Variable *Program::addVariable(StringRef Wanted, Type Of) {
  return &Variables.emplace_back(Variable{uniqueName(Wanted), Of});
}

const Variable *Program::argument(unsigned Index, bool IsFloating) {
  const Variable *&Var = Arguments[{Index, IsFloating}];
  if (!Var)
    Var = IsFloating ? addReserved("apb_floating_argument_" + utostr(Index),
                                   DoubleType)
                     : addReserved("apb_argument_" + utostr(Index), IntType);
  return Var;
}

const Definition *Program::findDefinition(StringRef Name) const {
  auto Found = find_if(
      Definitions, [&](const Definition &Each) { return Each.Name == Name; });
  return Found == Definitions.end() ? nullptr : &*Found;
}

bool Program::isInput(const Variable *Var) const {
  return Var == Size || Var == ArgumentCount || Var == NullRank ||
         is_contained(make_second_range(Arguments), Var);
}

void Program::addDefinitions(const Term &Root,
                             SetVector<const Definition *> &Used) const {
  prove::walk(Root, [&](const Node &Part) {
    const Definition *Callee =
        Part.Is == Form::Call ? findDefinition(Part.Name) : nullptr;
    if (Callee && Used.insert(Callee))
      addDefinitions(Callee->Body, Used);
  });
}

void Program::addDeepReads(const Term &Root, VariableSet &Reads) const {
  SetVector<const Definition *> Used;
  addDefinitions(Root, Used);
  VariableSet All;
  VariableSet Bound;
  auto Scan = [&](const Node &Part) {
    if (Part.Is == Form::Read)
      All.insert(Part.Var);
    else if (Part.Is == Form::Quantifier)
      Bound.insert(Part.Var);
  };
  prove::walk(Root, Scan);
  for (const Definition *Callee : Used) {
    Bound.insert_range(Callee->Parameters);
    prove::walk(Callee->Body, Scan);
  }
  All.set_subtract(Bound);
  Reads.insert_range(All);
}

std::optional<Type> elementType(Wide Datatype) {
  Wide Class = Datatype / 1000 % 10;
  if (Datatype < 10'000 || Class < 1 || Class > 3)
    return std::nullopt;
  return Type{Class == 1   ? Type::Signed
              : Class == 2 ? Type::Unsigned
                           : Type::Floating,
              unsigned(Datatype % 1000)};
}

void walk(const Block &Body, function_ref<void(const Statement &)> Visit) {
  for (const Statement &One : Body) {
    Visit(One);
    walk(One.Body, Visit);
    walk(One.Otherwise, Visit);
  }
}

void forEachTerm(const Statement &One, function_ref<void(const Term &)> Visit) {
  for (const Term &Each : {One.Target, One.Value, One.Count, One.Peer, One.Tag})
    if (Each)
      Visit(Each);
  for (const Claim &Each : One.Claims)
    Visit(Each.Condition);
  if (One.Variant)
    Visit(One.Variant->Condition);
  if (One.Frame)
    for_each(*One.Frame, Visit);
}

const Variable *written(const Statement &One) {
  return One.Target && One.Is != Step::Post ? One.Target->Var : nullptr;
}

VariableSet writes(const Block &Body) {
  VariableSet Written;
  walk(Body, [&](const Statement &One) {
    if (const Variable *Var = written(One))
      Written.insert(Var);
  });
  return Written;
}

StringMap<VariableSet> Program::readsAtLabels() const {
  StringMap<VariableSet> Labels;
  walk(Body, [&](const Statement &One) {
    forEachTerm(One, [&](const Term &Each) {
      walk(Each, [&](const Node &Part) {
        if (Part.Is == Form::At)
          addDeepReads(Part.Operands[0], Labels[Part.Name]);
      });
    });
  });
  return Labels;
}

bool communicates(const Block &Body) {
  bool Found = false;
  walk(Body, [&](const Statement &One) { Found |= One.Peer != nullptr; });
  return Found;
}

} // namespace apb::prove

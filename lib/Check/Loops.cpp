#include "apb/Check/Loops.h"
#include "Program.h"
#include "Wording.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::check {

using Kind = CarriedValue::Kind;
using Verdict = WatchedLoop::Verdict;

StringRef CarriedValue::name() const {
  constexpr std::array<StringLiteral, 5> Names = {"linear", "reduction",
                                                  "reused", "anti", "flow"};
  return Names[static_cast<size_t>(Is)];
}

std::string CarriedValue::describe() const {
  constexpr std::array<const char *, 5> Sentences = {
      "{0} moves by a fixed step", "{0} is a reduction with '{3}'",
      "{0} is written anew in each iteration",
      "{0} is read on line {1}, and overwritten on line {2} by a later "
      "iteration",
      "{0} is written on line {1}, and read on line {2} by a later iteration"};
  return formatv(false, Sentences[static_cast<size_t>(Is)], inQuotes(Variable),
                 Source.Line, Sink.Line, Operator);
}

Verdict WatchedLoop::verdict() const {
  if (LeftEarly || any_of(Carries, [](const CarriedValue &Next) {
        return Next.forbidsThreads();
      }))
    return Verdict::Dependent;
  return Longest < 2       ? Verdict::Untried
         : Carries.empty() ? Verdict::Independent
                           : Verdict::NeedsClauses;
}

StringRef WatchedLoop::verdictName() const {
  constexpr std::array<StringLiteral, 4> Names = {"untried", "independent",
                                                  "needs-clauses", "dependent"};
  return Names[static_cast<size_t>(verdict())];
}

std::string WatchedLoop::describe() const {
  if (verdict() == Verdict::Untried)
    return Runs == 0 ? "the loop did not run"
                     : "the loop never had two iterations";
  if (verdict() == Verdict::Independent)
    return formatv("no dependence in up to {0} iterations", Longest);
  std::vector<std::string> Parts;
  if (LeftEarly)
    Parts.emplace_back("the loop was left early");
  for (const CarriedValue &Next : Carries)
    if (Next.forbidsThreads() || verdict() == Verdict::NeedsClauses)
      Parts.push_back(Next.describe());
  return (verdict() == Verdict::Dependent
              ? "dependent: "
              : "no dependence but for variables that need a clause: ") +
         join(Parts, "; ");
}

/// One verdict for each variable, from what the runtime saw at each site.
static std::vector<CarriedValue> summarize(const Field &Carries,
                                           const Model &Known) {
  struct Seen {
    std::map<Carried, CarriedValue> ByKind;
    bool Counts = false;
  };
  // Memory may go by several names, so it is told apart by its holder.
  MapVector<std::tuple<uint32_t, uint32_t, uint32_t>, Seen> Variables;
  Carries.forEach([&](const Field &Next) {
    const Site &Source = Known.Sites[Next["source"].count()],
               &Sink = Known.Sites[Next["sink"].count()];
    const Site &Named = Sink.Name.empty() ? Source : Sink;
    uint32_t Variable = Next["variable"].count(),
             Allocation = Next["allocation"].count();
    auto How = static_cast<Carried>(Next["kind"].count());
    Seen &Own =
        Variables[{Variable, Allocation,
                   Known.Variables[Variable].IsScalar ? 0 : Named.Facts.Name}];
    Own.Counts |=
        How == Carried::Step && (Source.Facts.Flags & SiteFacts::Counts) != 0;
    Kind Is = How == Carried::Step        ? Kind::Linear
              : How == Carried::Reduction ? Kind::Reduction
              : How == Carried::Reuse     ? Kind::Reused
              : How == Carried::Anti      ? Kind::Anti
                                          : Kind::Flow;
    Own.ByKind.try_emplace(
        How, Is, nameOfMemory(Named, Variable, Allocation, Known),
        spell(Source.Facts.Op).str(), Source.Where, Sink.Where);
  });
  std::vector<CarriedValue> Result;
  for (auto &[Key, Own] : Variables) {
    auto &ByKind = Own.ByKind;
    bool IsReduced = ByKind.contains(Carried::Reduction);
    // A sum is a dependence if anything else in the loop reads or writes it.
    if (IsReduced && (ByKind.contains(Carried::PartialResult) ||
                      ByKind.contains(Carried::Reuse)))
      ByKind[Carried::Reduction].Is = Kind::Flow;
    if (ByKind.contains(Carried::Step) &&
        !ByKind.contains(Carried::PartialResult) && !Own.Counts &&
        !ByKind[Carried::Step].Operator.empty())
      ByKind[Carried::Step].Is = Kind::Reduction;
    ByKind.erase(Carried::PartialResult);
    if (Own.Counts)
      ByKind.erase(Carried::Step);
    if (!ByKind.empty())
      Result.push_back(max_element(ByKind, [](const auto &A, const auto &B) {
                         return A.second.Is < B.second.Is;
                       })->second);
  }
  stable_sort(Result, [](const CarriedValue &A, const CarriedValue &B) {
    return A.Is > B.Is;
  });
  StringSet<> Named;
  std::erase_if(Result, [&](const CarriedValue &Next) {
    return !Named.insert(Next.Variable).second;
  });
  return Result;
}

Expected<LoopOutcome> watchLoops(ArrayRef<SourceInput> Sources,
                                 const Settings &Wanted) {
  Program Built(Wanted);
  if (Error Failure = Built.build(Sources, /*ForOracle=*/true))
    return Failure;
  const Model &Known = Built.Known;
  if (Known.Obstacle)
    return LoopOutcome{.Obstacle = Known.Obstacle};
  std::map<uint32_t, WatchedLoop> BySite;
  RunEnd End = Built.run(/*Seed=*/0, [&](const Field &Log) {
    Log["loops"].forEach([&](const Field &Next) {
      BySite[Next["site"].count()] = {
          {},
          static_cast<uint64_t>(Next["runs"].number()),
          static_cast<uint64_t>(Next["longest"].number()),
          Next["early"].flag(),
          summarize(Next["carries"], Known)};
    });
  });
  LoopOutcome Result{{}, std::move(End.Crash), std::move(End.Obstacle)};
  for (const auto &[Where, Site] : Known.Loops)
    Result.Loops.emplace_back(std::move(BySite[Site])).Where = Where;
  return Result;
}

} // namespace apb::check

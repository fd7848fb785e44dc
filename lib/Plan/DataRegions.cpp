#include "DataRegions.h"
#include "CostModel.h"
#include "apb/Analysis/SourceBody.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb {

static bool isVariable(const Directive::Transfer &T, const Directive &Kernel) {
  return any_of(Kernel.Variables,
                [&](const Directive::Sharing &S) { return S.Name == T.Item; });
}

/// The kernel's own text for its sections may rely on its guard.
static void respell(Directive &Kernel, const LoopFacts &Own) {
  std::erase_if(Kernel.Transfers, [&](const Directive::Transfer &T) {
    return !isVariable(T, Kernel);
  });
  Solver Prover(Own.Known);
  Printer Text(Prover, {});
  for (const Section &S : Own.Sections)
    Kernel.Transfers.push_back({S.Copy, S.print(Text)});
}

std::optional<Directive> makeRegion(const Region &Code, const DataRegion &Found,
                                    MutableArrayRef<Directive> Kernels,
                                    bool OnlyIfWorthIt) {
  const LoopFacts &Facts = Found.Facts;
  Cond Needed = Facts.assumed();
  if (OnlyIfWorthIt)
    Needed &=
        worthRunning(Facts.Cost, Directive::Kind::Device, Frequency::Unknown) &
        worthPreparing(Facts, Directive::Kind::Device);
  Solver Prover(Facts.Known);
  Guard Tests = Facts.guard(Needed, Prover);
  for (const Expr &E : Found.Inputs)
    Tests.protect(E);
  if (!Tests.isUsable() || !Prover.mayHold(Tests.condition()))
    return std::nullopt;

  Printer Text(Prover, Tests.condition());
  Directive Result{.Is = Directive::Kind::Data, .Precondition = Tests.tests()};
  if (const SourceBody *Body = Code.Loops.front()->Statements.get();
      Code.Loops.size() == 1 && !Body->Test.empty() && Body->Test != "1" &&
      Body->Test != "true") {
    Result.Moved = {Body->Test};
    Result.Precondition.insert(Result.Precondition.begin(),
                               "(" + Body->Test + ")");
  }
  Result.KeepsOriginal = !Result.Precondition.empty();
  // Clang 22 crashes on `?:` in a section of a data region.
  StringMap<Expr> Named;
  auto Spell = [&](Section S) {
    for (Expr *Limit : {&S.Lower, &S.Length}) {
      std::string Value = Text.print(*Limit);
      if (!StringRef(Value).contains('?'))
        continue;
      auto [Entry, IsNew] = Named.try_emplace(Value);
      if (IsNew) {
        const WideSpelling &Wide = Facts.Symbols->Wide;
        std::string Name = Wide.Prefix + "limit" + std::to_string(Named.size());
        Result.Declarations.push_back(
            formatv("const {0} {1} = {2};", Wide.Type, Name, Value));
        Entry->second = Facts.Symbols->parameter(Name);
      }
      *Limit = Entry->second;
    }
    return S.print(Text);
  };
  for (const Section &S : Facts.Sections)
    Result.Transfers.push_back({S.Copy, Spell(S)});
  for (const HostUpdate &Host : Found.Updates) {
    Directive::Update &Next =
        Result.Updates.emplace_back(Directive::Update{Host.Statement});
    for (const Section &S : Host.Before)
      Next.Before.push_back(Spell(S));
    for (const Section &S : Host.After)
      Next.After.push_back(Spell(S));
  }
  for (auto [Kernel, Used] :
       zip(Kernels.take_front(Found.Uses.size()), Found.Uses)) {
    std::vector<Directive::Transfer> Own = std::exchange(Kernel.Transfers, {});
    for (unsigned Number : Used)
      Kernel.Transfers.push_back(Result.Transfers[Number]);
    for (const Directive::Transfer &Old : Own)
      if (isVariable(Old, Kernel))
        Kernel.Transfers.push_back(Old);
      else if (none_of(Used, [&](unsigned Number) {
                 return Facts.Sections[Number].Name ==
                        StringRef(Old.Item).split('[').first;
               }))
        return std::nullopt;
  }
  for (auto [Kernel, Source] : zip(Kernels, Code.Kernels))
    if (Source.Callee)
      respell(Kernel, *Source.Own);
  return Result;
}

} // namespace apb

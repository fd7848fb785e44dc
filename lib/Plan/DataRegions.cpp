#include "DataRegions.h"
#include "CostModel.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb {

using Role = Scalar::Role;

bool suitsRegion(const LoopPlan &Kernel) {
  Directive Bare = *Kernel.Annotation;
  Bare.Precondition.clear();
  return Bare.addedCode().empty() && Bare.Stages.empty() &&
         all_of(Bare.Variables,
                [](const Directive::Sharing &S) {
                  return is_contained(
                      {Role::Private, Role::FirstPrivate, Role::Reduction},
                      S.Role);
                }) &&
         all_of(Kernel.Assumes, [](StringRef Name) {
           return is_contained({"disjoint", "row-length", "independent",
                                "no-wrap", "stride-sign", "trip-count",
                                "exists"},
                               Name);
         });
}

std::optional<Directive> makeRegion(const DataRegion &Found,
                                    MutableArrayRef<Directive> Kernels,
                                    bool OnlyIfWorthIt) {
  const LoopFacts &Facts = Found.Facts;
  Cond Needed = Facts.assumed();
  if (OnlyIfWorthIt)
    Needed &=
        worthRunning(Facts.Cost, Directive::Kind::Device, Frequency::Unknown) &
        worthLaunching(Found.Largest) &
        worthPreparing(Facts, Directive::Kind::Device);
  Solver Prover(Facts.Known);
  Guard Tests = Facts.guard(Needed, Prover);
  for (const Expr &E : Found.Inputs)
    Tests.protect(E);
  if (!Tests.isUsable() || !Prover.mayHold(Tests.condition()))
    return std::nullopt;

  Printer Text(Prover, Tests.condition());
  Directive Region{.Is = Directive::Kind::Data, .Precondition = Tests.tests()};
  Region.KeepsOriginal = true;
  if (Region.Precondition.empty())
    Region.Precondition = {"1"};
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
        Region.Declarations.push_back(
            formatv("const {0} {1} = {2};", Wide.Type, Name, Value));
        Entry->second = Facts.Symbols->parameter(Name);
      }
      *Limit = Entry->second;
    }
    return S.print(Text);
  };
  for (const Section &S : Facts.Sections)
    Region.Transfers.push_back({S.Copy, Spell(S)});
  for (const HostUpdate &Host : Found.Updates) {
    Directive::Update &Next =
        Region.Updates.emplace_back(Directive::Update{Host.Statement});
    for (const Section &S : Host.Before)
      Next.Before.push_back(Spell(S));
    for (const Section &S : Host.After)
      Next.After.push_back(Spell(S));
  }
  for (auto [Kernel, Used] : zip(Kernels, Found.Uses)) {
    std::vector<Directive::Transfer> Own = std::exchange(Kernel.Transfers, {});
    for (unsigned Number : Used)
      Kernel.Transfers.push_back(Region.Transfers[Number]);
    for (const Directive::Transfer &Old : Own)
      if (any_of(Kernel.Variables, [&](const Directive::Sharing &S) {
            return S.Name == Old.Item;
          }))
        Kernel.Transfers.push_back(Old);
      else if (none_of(Used, [&](unsigned Number) {
                 return Facts.Sections[Number].Name ==
                        StringRef(Old.Item).split('[').first;
               }))
        return std::nullopt;
    Kernel.Precondition = Kernel.IfClause = {};
    Kernel.KeepsOriginal = false;
  }
  return Region;
}

} // namespace apb

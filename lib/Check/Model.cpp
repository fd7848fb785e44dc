#include "Model.h"

namespace apb::check {

uint32_t Model::addSite(Site New) {
  if (!New.Name.empty())
    New.Facts.Name =
        Names.try_emplace(New.Name, Names.size() + 1).first->second;
  Sites.push_back(std::move(New));
  return Sites.size() - 1;
}

uint32_t Model::addDirective(Directive New) {
  // A template's instances share a site.
  auto [Entry, IsNew] = ByBegin.try_emplace(New.Begin, Directives.size());
  New.Site = !IsNew && Directives[Entry->second].Name == New.Name
                 ? Directives[Entry->second].Site
                 : addSite({New.Begin,
                            "",
                            {(New.Flags & IsStatic) != 0
                                 ? uint16_t{SiteFacts::StaticLoop}
                                 : uint16_t{0}}});
  Directives.push_back(std::move(New));
  return Directives.size() - 1;
}

const Directive *Model::directiveAt(const Place &Where) const {
  auto After = ByBegin.upper_bound(Where);
  if (After == ByBegin.begin())
    return nullptr;
  const Directive &Found = Directives[std::prev(After)->second];
  return Where <= Found.End ? &Found : nullptr;
}

llvm::StringRef spell(Update Op) {
  constexpr std::array<llvm::StringLiteral, 8> Names = {"",  "+", "*",   "&",
                                                        "|", "^", "min", "max"};
  return Names[static_cast<size_t>(Op)];
}

} // namespace apb::check

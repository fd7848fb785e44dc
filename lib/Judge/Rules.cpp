#include "Rules.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::judge {

bool isSameExpression(StringRef Left, StringRef Right) {
  auto IsVisible = [](char Character) { return Character != ' '; };
  return equal(make_filter_range(Left, IsVisible),
               make_filter_range(Right, IsVisible));
}

bool ParallelLoop::onlyReads(StringRef Item) const {
  return Self.Variables &&
         is_contained(Self.Variables->ReadOnly, variableOf(Item));
}

bool ParallelLoop::writes(StringRef Item) const {
  return Self.Variables &&
         is_contained(Self.Variables->Written, variableOf(Item));
}

} // namespace apb::judge

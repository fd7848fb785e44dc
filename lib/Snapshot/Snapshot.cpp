#include "apb/Snapshot/Snapshot.h"
#include <algorithm>

namespace apb::snapshot {

template <typename T> static void makeSet(std::vector<T> &Items) {
  std::sort(Items.begin(), Items.end());
  Items.erase(std::unique(Items.begin(), Items.end()), Items.end());
}

void canonicalize(Loop &Subject) {
  makeSet(Subject.Shares.Private);
  makeSet(Subject.Shares.FirstPrivate);
  makeSet(Subject.Shares.LastPrivate);
  makeSet(Subject.Shares.Linears);
  makeSet(Subject.Shares.Reductions);
  makeSet(Subject.Maps);
  makeSet(Subject.Variables.ReadOnly);
  makeSet(Subject.Variables.Written);
}

std::string itemText(const Map &Item) {
  std::string Text = Item.Base;
  for (const Section &Part : Item.Sections)
    Text += "[" + Part.Lower + ":" + Part.Length + "]";
  return Text;
}

} // namespace apb::snapshot

#include "Groups.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace apb {

std::vector<Group> distribute(ArrayRef<unsigned> Statements,
                              const DependenceMap &Pending,
                              ArrayRef<Group> Inseparable) {
  unsigned Count = *max_element(Statements) + 1;
  std::vector<BitVector> Reaches(Count, BitVector(Count));
  for (const auto &[Ends, Pairs] : Pending)
    Reaches[Ends.first].set(Ends.second);
  for (const Group &Together : Inseparable)
    for (unsigned From : Together)
      for (unsigned To : Together)
        Reaches[From].set(To);
  for (unsigned Through : Statements)
    for (unsigned From : Statements)
      if (Reaches[From][Through])
        Reaches[From] |= Reaches[Through];

  std::vector<Group> Result;
  for (Group Left = Statements; !Left.empty();) {
    unsigned First = *find_if(Left, [&](unsigned S) {
      return all_of(Left, [&](unsigned Other) {
        return !Reaches[Other][S] || Reaches[S][Other];
      });
    });
    auto IsMember = [&](unsigned S) { return S == First || Reaches[S][First]; };
    copy_if(Left, std::back_inserter(Result.emplace_back()), IsMember);
    std::erase_if(Left, IsMember);
  }
  return Result;
}

} // namespace apb

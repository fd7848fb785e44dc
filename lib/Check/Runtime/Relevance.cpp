#include "Relevance.h"

namespace apb::check {

Relevance::Relevance(bool Branches)
    : OfEvents(Events.size()), OfChoices(Choices.size()) {
  std::vector<uint32_t> Pending;
  auto Keep = [&](uint32_t Number) {
    for (; Number != 0 && !OfChoices[Number]; Number = Choices[Number].Parent) {
      OfChoices[Number] = true;
      if (Branches)
        Pending.push_back(Choices[Number].Steering);
    }
  };
  for (uint32_t Number = 1; Number < Choices.size(); ++Number)
    if (Choices[Number].Jumps)
      Keep(Number);
  for (uint32_t Number = 1; Number < Events.size(); ++Number) {
    if ((Events[Number].Flags &
         (Event::IsResult | (Branches ? Event::Steers : 0))) != 0)
      Pending.push_back(Number);
    while (!Pending.empty()) {
      uint32_t Next = Pending.back();
      Pending.pop_back();
      if (Next == 0 || OfEvents[Next])
        continue;
      OfEvents[Next] = true;
      Pending.insert(Pending.end(), Events[Next].Sources.begin(),
                     Events[Next].Sources.end());
      Keep(Events[Next].Choice);
    }
  }
}

} // namespace apb::check

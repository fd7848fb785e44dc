#include "Mix.h"

using namespace llvm;

namespace apb::mixtest {

static constexpr uint64_t MostMixes = 65536;

static std::vector<unsigned> membersOf(unsigned Profiles) {
  std::vector<unsigned> Members;
  for (unsigned Each : Set{Profiles})
    Members.push_back(Each);
  return Members;
}

Mix mixNumbered(const Test &Of, const PieceTable &Pieces, uint64_t Number) {
  Mix Chosen;
  for (const SourceOperation &Each : Of.Operations) {
    const std::vector<Piece> &Choices = Pieces.at(Each.What).Pieces;
    Chosen.push_back(&Choices[Number % Choices.size()]);
    Number /= Choices.size();
  }
  return Chosen;
}

Bug describeBug(const SuiteEntry &Entry, const Mix &Chosen,
                const Outcome &State) {
  const Test &Of = *Entry.Parsed;
  Bug Result = {
      .Test = Entry.Name, .Source = Entry.Text, .Outcomes = {Of.print(State)}};
  Result.Threads.resize(Of.Threads.size());
  for (auto [Each, With] : zip(Of.Operations, Chosen))
    Result.Threads[Each.Thread].push_back(
        {Each.Text, membersOf(With->Profiles), With->Lines});
  return Result;
}

namespace {

/// What is known of one forbidden outcome.
struct Sightings {
  /// The sets of one or two profiles that suffice for it.
  std::set<unsigned> Teams;
  /// The smallest execution with it.
  Mix Witness;
  Graph Execution;
  bool WitnessIsAlone = false;
};

class Mixer {
public:
  Mixer(MixedTest &Result, const PieceTable &Pieces, ArrayRef<Profile> Profiles)
      : Result(Result), Of(*Result.Entry->Parsed), Pieces(Pieces),
        Profiles(Profiles) {}

  void check() {
    if (Error Failure = checkAll())
      Result.Obstacles.insert(toString(std::move(Failure)));
    for (const auto &[State, Seen] : Found)
      report(State, Seen);
  }

private:
  Error checkAll() {
    uint64_t Count = 1;
    for (const SourceOperation &Each : Of.Operations) {
      const Variants &Choices = Pieces.at(Each.What);
      Result.Obstacles.insert(Choices.Obstacles.begin(),
                              Choices.Obstacles.end());
      Count = SaturatingMultiply<uint64_t>(Count, Choices.Pieces.size());
    }
    if (Count > MostMixes)
      return make_error<NotModelled>(
          "the test has more than 65,536 mixes; give fewer profiles at a time");
    if (Error Failure = findAllowed())
      return Failure;
    for (; Result.Mixes < Count; ++Result.Mixes)
      if (Error Failure = checkMix(mixNumbered(Of, Pieces, Result.Mixes)))
        return Failure;
    return Error::success();
  }

  Error findAllowed() {
    bool Races = false;
    auto Any = [](const Outcome &) { return true; };
    auto Keep = [&](const Outcome &State, const Execution &X) {
      Result.Allowed.insert(State);
      Races = Races || (hasRace(X) && RC11.Allows(X));
    };
    Search How = {RC11WithLoadBuffering, Any, Keep, Budget};
    if (Error Failure = searchExecutions(Of, How))
      return Failure;
    return Races ? make_error<NotModelled>(
                       "the test has a data race, so C forbids no outcome")
                 : Error::success();
  }

  Expected<const ThreadPaths *> pathsOf(unsigned Thread, const Mix &Chosen) {
    Mix Own;
    for (auto [Each, With] : zip(Of.Operations, Chosen))
      if (Each.Thread == Thread)
        Own.push_back(With);
    auto [Entry, IsNew] = KnownPaths.try_emplace({Thread, Own});
    if (IsNew)
      if (Error Failure =
              findPaths(Of, Thread, splice(Of.Threads[Thread], Chosen))
                  .moveInto(Entry->second))
        return Failure;
    return &Entry->second;
  }

  Error checkMix(const Mix &Chosen) {
    std::vector<const ThreadPaths *> Threads(Of.Threads.size());
    for (auto [Thread, Paths] : enumerate(Threads))
      if (Error Failure = pathsOf(Thread, Chosen).moveInto(Paths))
        return Failure;
    std::set<Outcome> Here;
    auto IsNew = [&](const Outcome &State) {
      return !Result.Allowed.contains(State) && !Here.contains(State);
    };
    auto Keep = [&](const Outcome &State, const Execution &X) {
      Here.insert(State);
      note(Found[State], Chosen, X);
    };
    bool IsTSO =
        any_of(Chosen, [](const Piece *Each) { return Each->NeedsTSO; });
    Search How = {IsTSO ? RVTSO : modelOf(*Profiles.front().In), IsNew, Keep,
                  Budget};
    if (Error Failure = searchExecutions(Of, Threads, How))
      return Failure;
    return How.Ends ? Error::success()
                    : make_error<NotModelled>(
                          "a compiled loop does not end within two rounds");
  }

  void note(Sightings &Seen, const Mix &Chosen, const Execution &X) {
    bool IsAlone = false;
    for (unsigned First = 0; First < Profiles.size(); ++First)
      for (unsigned Second = 0; Second <= First; ++Second) {
        unsigned Team = 1U << First | 1U << Second;
        if (all_of(Chosen,
                   [&](const Piece *Each) { return Each->Profiles & Team; })) {
          Seen.Teams.insert(Team);
          IsAlone |= First == Second;
        }
      }
    if (Seen.Witness.empty() ||
        std::pair(!IsAlone, X.Events.size()) <
            std::pair(!Seen.WitnessIsAlone, Seen.Execution.Nodes.size())) {
      Seen.Witness = Chosen;
      Seen.Execution = drawExecution(Of, X);
      Seen.WitnessIsAlone = IsAlone;
    }
  }

  /// A test gets one bug of each kind.
  void report(const Outcome &State, const Sightings &Seen) {
    Result.Forbidden.insert(State);
    unsigned Alone = 0;
    for (unsigned Team : Seen.Teams)
      Alone |= has_single_bit(Team) ? Team : 0;
    for (unsigned Team : Seen.Teams)
      if (has_single_bit(Team) || !(Team & Alone)) {
        std::vector<unsigned> Members = membersOf(Team);
        Result.Cells.emplace(Members.front(), Members.back());
        Result.Cells.emplace(Members.back(), Members.front());
      }
    Bug::Kind Is = Alone                      ? Bug::Kind::Single
                   : Result.Obstacles.empty() ? Bug::Kind::Mixing
                                              : Bug::Kind::Unclassified;
    for (Bug &Known : Result.Bugs)
      if (Known.Is == Is && Known.Alone == membersOf(Alone))
        return Known.Outcomes.push_back(Of.print(State));
    Bug &New = Result.Bugs.emplace_back(
        describeBug(*Result.Entry, Seen.Witness, State));
    New.Is = Is;
    New.Alone = membersOf(Alone);
    New.Execution = Seen.Execution;
    Result.Witnesses.emplace_back(Seen.Witness, State);
  }

  MixedTest &Result;
  const Test &Of;
  const PieceTable &Pieces;
  ArrayRef<Profile> Profiles;
  int64_t Budget = MostCandidates;
  std::map<std::pair<unsigned, Mix>, ThreadPaths> KnownPaths;
  std::map<Outcome, Sightings> Found;
};

} // namespace

MixedTest checkMixes(const SuiteEntry &Entry, const PieceTable &Pieces,
                     ArrayRef<Profile> Profiles) {
  MixedTest Result = {&Entry};
  if (Entry.Parsed)
    Mixer(Result, Pieces, Profiles).check();
  else
    Result.Obstacles.insert(Entry.Obstacle);
  return Result;
}

} // namespace apb::mixtest

// Chooses the inspections that a loop needs, and checks that they are safe.

#ifndef APB_LIB_ANALYSIS_INSPECTOR_H
#define APB_LIB_ANALYSIS_INSPECTOR_H

#include "Dependences.h"
#include "Sweeps.h"
#include "llvm/ADT/SetVector.h"

namespace apb {

/// What an inspection reads.
struct InspectedData {
  llvm::SmallSetVector<const Input *, 8> Variables;
  llvm::SmallSetVector<const Object *, 4> Memory;
};

class Inspector {
public:
  Inspector(Nest &Model, const Accesses &All)
      : Model(Model), All(All), Follower(Model) {}

  /// The bytes of \p Within that the nest accesses, as an inspection finds
  /// them. With \p Unit, they are whole elements of that size, all of which
  /// exist.
  std::optional<AccessRange> rangeOf(const Object &Within, int64_t Unit = 0);

  /// Leaves it to an inspection whether the iterations meet in \p Found.
  bool settle(const Conflict &Found, Dependences &Conflicts);

  /// Whether only the footprint can keep \p Within from other objects.
  bool isInFootprint(const Object &Within) const {
    return Within.isRow() || Irregular.contains(&Within);
  }
  /// Has the footprint keep \p Within from all others in it.
  void addToFootprint(const Object &Within) { Members.insert(&Within); }

  /// Says that tests before the inspection of stage \p Stage + 1 separate the
  /// two.
  void noteApart(const Object &A, const Object &B, unsigned Stage) {
    Apart[{&A, &B}] = Apart[{&B, &A}] = Stage;
  }

  /// Fills in the model's inspections, or reports an obstacle.
  InspectedData finish();

private:
  struct Pending {
    Inspection Result;
    std::vector<Trace> Traces;
  };
  std::optional<std::vector<Trace>> traceAll(const Object &Within,
                                             const Expr &Base);
  Pending &stage(Inspection::Kind Kind, unsigned Stage);
  Inspection::Hull newHull(unsigned Stage, int64_t Unit, bool IsSmall);
  void addVerdict(Inspection &To, llvm::StringRef Name);
  bool requireDistinct(const Conflict &Found, Dependences &Conflicts);
  std::optional<Reason> makeFootprint();
  std::optional<Reason> checkSteering(const Object &Read, bool IsPointer,
                                      unsigned Stage) const;
  std::optional<Reason> complete(Pending &Next, InspectedData &Data);

  Nest &Model;
  const Accesses &All;
  Tracer Follower;
  std::map<unsigned, Pending> Stages;
  llvm::DenseMap<const Object *, AccessRange> Ranges;
  llvm::SmallSetVector<const Object *, 8> Members, Irregular;
  llvm::DenseMap<std::pair<const Object *, const Object *>, unsigned> Apart;
};

} // namespace apb

#endif

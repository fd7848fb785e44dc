// Follows one array through a function: the construct that has put it on the
// device, and the copies and uses on either side while it is there.

#ifndef APB_LIB_READER_RESIDENCE_H
#define APB_LIB_READER_RESIDENCE_H

#include "History.h"
#include "Values.h"

namespace apb::reader {

struct Residence {
  /// The clause that maps the data, then the later ones that copy it for the
  /// consumer.
  std::vector<snapshot::Map> Maps;
  /// Its pointer is assigned meanwhile, so other names may reach the data.
  bool IsRenamed = false;
  /// The clause only says that the data is there, as `present` does.
  bool IsOnlyClaimed = false;
};

class Residences {
public:
  Residences(const Outline &Function, const clang::ASTContext &Context,
             Values &Known);

  /// The bases that are on the device at \p When.
  std::vector<std::string> basesAt(Time When) const;

  /// \p Elsewhere is how the other functions copy the data. \p Held is the map
  /// by which a caller keeps the data on the device; then only the clauses that
  /// always copy have an effect.
  std::optional<Residence> find(llvm::StringRef Base, const Consumer &User,
                                snapshot::Direction Elsewhere,
                                const snapshot::Map *Held = nullptr);

private:
  /// From the clause that makes data present to the one that ends that.
  struct Stay {
    const Scope *Enter;
    const DataItem *Item;
    Time End;
    const Scope *Exit = nullptr;
    const DataItem *ExitItem = nullptr;
  };
  void applyEvents(Residence &Result, const Consumer &User, Time Begin,
                   Time End);

  const Outline &Function;
  const clang::ASTContext &Context;
  Values &Known;
  /// Outer and earlier ones first.
  std::map<std::string, std::vector<Stay>, std::less<>> Stays;
  std::map<std::tuple<std::string, bool, bool>, History> Histories;
  /// When each pointer gets a new value.
  llvm::StringMap<std::vector<Time>> Assignments;
};

} // namespace apb::reader

#endif

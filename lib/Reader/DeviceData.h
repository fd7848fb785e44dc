// Finds what has put an array on the device, across the functions of a file: a
// clause in the same function, one in a caller, or an `enter data` elsewhere.

#ifndef APB_LIB_READER_DEVICEDATA_H
#define APB_LIB_READER_DEVICEDATA_H

#include "Residence.h"

namespace apb::reader {

class DeviceData {
public:
  /// \p Unit has all its outlines.
  explicit DeviceData(const Program &Unit);

  Values &valuesOf(const Outline &Function) { return about(Function).Known; }

  /// The bases that the clauses of \p Function have on the device at \p When.
  std::vector<std::string> basesAt(const Outline &Function, Time When) {
    return about(Function).Resident.basesAt(When);
  }

  /// One entry for each chain of calls that reaches \p User with \p Base
  /// mapped.
  std::vector<Residence> residences(const Outline &Function,
                                    const std::string &Base,
                                    const Consumer &User, unsigned Depth = 0);

  /// For a variable of `declare target`.
  Residence permanentResidence(const Outline &Function, const std::string &Name,
                               const Consumer &User);

private:
  struct Facts {
    Facts(const Outline &Function, const clang::ASTContext &Context)
        : Known(Function, Context), Resident(Function, Context, Known) {}

    Values Known;
    Residences Resident;
  };

  /// A clause of an `enter data`, an `exit data` or an `update`.
  struct Standalone {
    const Outline *Function;
    const Scope *Owner;
    const DataItem *Item;
  };

  Facts &about(const Outline &Function);

  // These two go by the last name in a base alone.
  /// How functions other than \p Function copy \p Base.
  snapshot::Direction copiesElsewhere(const Outline &Function,
                                      llvm::StringRef Base) const;
  /// The map by which another function's `enter data` leaves it on the device.
  std::optional<snapshot::Map> enteredElsewhere(const Outline &Function,
                                                const std::string &Base);

  std::vector<Residence> fromCall(const Outline &Callee, const CallSite &Site,
                                  const std::string &Base, unsigned Depth);

  const Program &Unit;
  std::map<const Outline *, Facts> ByFunction;
  llvm::StringMap<std::vector<Standalone>> ByLastName;
  /// Whether the file has `main`, and so is taken to be all the program.
  bool IsWhole = false;
  bool HasRegions = false;
};

} // namespace apb::reader

#endif

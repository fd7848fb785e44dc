// Finds the maps that are in force at a loop, wherever they are written: on the
// loop, on a region around it, in `enter data` and `exit data`, in a caller, or
// nowhere, by the language's defaults.

#ifndef APB_LIB_READER_DEVICEDATA_H
#define APB_LIB_READER_DEVICEDATA_H

#include "Binding.h"
#include "Residence.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::reader {

class DeviceData {
public:
  /// \p Unit has all its outlines.
  explicit DeviceData(const Program &Unit);

  Values &valuesOf(const Outline &Function) { return about(Function).Known; }

  /// Fills in the maps and accesses of \p Result, whose roles are known.
  void addMaps(const Binding &Bound, const Outline &Function,
               llvm::ArrayRef<const Use *> Outer, snapshot::Loop &Result);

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

  /// One entry for each chain of calls that reaches \p User with \p Base
  /// mapped.
  std::vector<Residence> residences(const Outline &Function,
                                    const std::string &Base,
                                    const Consumer &User, unsigned Depth);
  std::vector<Residence> fromCall(const Outline &Callee, const CallSite &Site,
                                  const std::string &Base, unsigned Depth);

  const Program &Unit;
  std::map<const Outline *, Facts> ByFunction;
  llvm::StringMap<std::vector<Standalone>> ByLastName;
  /// Whether the file has `main`, and so is taken to be all the program.
  bool IsWhole = false;
};

} // namespace apb::reader

#endif

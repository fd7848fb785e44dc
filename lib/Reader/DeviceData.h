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
  explicit DeviceData(const Program &Unit) : Unit(Unit) {}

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

  Facts &about(const Outline &Function);

  /// One entry for each chain of calls that reaches \p User with \p Base
  /// mapped.
  std::vector<Residence> residences(const Outline &Function,
                                    const std::string &Base,
                                    const Consumer &User, unsigned Depth);
  std::vector<Residence> fromCall(const Outline &Callee, const CallSite &Site,
                                  const std::string &Base, unsigned Depth);

  const Program &Unit;
  std::map<const Outline *, Facts> ByFunction;
};

} // namespace apb::reader

#endif

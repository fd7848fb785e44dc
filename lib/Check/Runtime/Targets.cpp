// Target regions. The runtime says that it cannot offload, so Clang's code runs
// the host's version of the region, and the pass marks its end.

#include "Device.h"
#include "Teams.h"

namespace apb::check {

namespace {
/// The start of Clang's `__tgt_kernel_arguments`.
struct Kernel {
  uint32_t Version, Count;
  const uintptr_t *Bases, *Begins;
  const int64_t *Sizes, *Types;
  const char *const *Names;
  void *const *Mappers;

  MapList maps() const {
    return {Count, Bases, Begins, Sizes, Types, Names, Mappers};
  }
};
} // namespace

extern "C" {
int __tgt_target_kernel(void *, int64_t Where, int, int, void *,
                        const Kernel *Launch) {
  if (Where != Host)
    enterMaps(Launch->maps());
  noteParallel(__apb_site);
  beginAlone({.Is = Role::Target, .Site = __apb_site});
  Self->OnDevice = Where != Host;
  resume(Self);
  return 1;
}

void __apb_target_end(const Kernel *Launch) {
  bool WasOnDevice = Self->OnDevice;
  __apb_site = Self->Who.Site;
  endAlone();
  if (WasOnDevice)
    exitMaps(Launch->maps());
}

void __tgt_register_requires() {}
}

} // namespace apb::check

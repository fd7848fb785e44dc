// A snapshot as text for people. It cannot be read back.

#ifndef APB_SNAPSHOT_TEXT_H
#define APB_SNAPSHOT_TEXT_H

#include "apb/Snapshot/Snapshot.h"

namespace apb {

std::string toText(const Snapshot &Subject);

} // namespace apb

#endif

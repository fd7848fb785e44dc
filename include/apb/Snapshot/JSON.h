// The stored form of a snapshot, which docs/snapshot.schema.json describes.

#ifndef APB_SNAPSHOT_JSON_H
#define APB_SNAPSHOT_JSON_H

#include "apb/Snapshot/Snapshot.h"
#include "llvm/Support/Error.h"

namespace apb {

class Field;

inline constexpr llvm::StringLiteral SnapshotFormat = "apb-snapshot";
inline constexpr unsigned SnapshotVersion = 2;

/// Equal snapshots give equal bytes. Bytes that are not UTF-8 become U+FFFD.
std::string toJSON(const Snapshot &Subject);

/// Reads this version or an earlier one; an error names \p Path and the cause.
llvm::Expected<Snapshot> readSnapshot(const Field &Root, llvm::StringRef Path);

} // namespace apb

#endif

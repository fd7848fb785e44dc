// The copies and uses of one array in a function, in order, and what the
// nearest of them mean for code that uses the array on one side.

#ifndef APB_LIB_READER_HISTORY_H
#define APB_LIB_READER_HISTORY_H

#include "Outline.h"

namespace apb::reader {

/// Code that uses mapped data: a loop, or a call that leads to one.
struct Consumer {
  Time Begin;
  Time End;
  const Scope *Place;
  bool IsOnDevice;
};

struct Event {
  enum class Kind : uint8_t {
    /// A write on the consumer's own side.
    Write,
    /// A copy in the direction that the consumer needs.
    Copy,
    /// A copy in the other direction.
    Overwrite,
    /// A use on the other side that conflicts.
    Conflict
  };

  Kind Is;
  Time When;
  /// For a copy.
  const Scope *Owner = nullptr;
  const DataItem *Item = nullptr;
  /// For a conflict on the host.
  const clang::Stmt *Code = nullptr;
};

class History {
public:
  History(const Outline &Function, const std::string &Base, bool HasSections,
          bool IsOnDevice);

  /// The event that decides what \p User sees, or with \p Forward what becomes
  /// of its writes; null if none lies between \p Begin and \p End. Loops around
  /// the consumer are followed too.
  const Event *nearest(const Consumer &User, bool Forward, Time Begin,
                       Time End) const;

private:
  void addCopies(const Outline &Function, const Scope &Edge, Time When,
                 const std::string &Base, bool IsOnDevice);
  const Event *between(Time From, Time To, bool Forward) const;

  /// The events that matter to a later consumer, and to an earlier one.
  std::vector<Event> Before;
  std::vector<Event> After;
};

} // namespace apb::reader

#endif

// The settings of a run, what it finds, and how it ends. The log is a JSON file
// of numbers, which `apb check` puts into words.

#ifndef APB_LIB_CHECK_RUNTIME_LOG_H
#define APB_LIB_CHECK_RUNTIME_LOG_H

#include "Protocol.h"
#include <array>
#include <cstdio>
#include <string>
#include <vector>

namespace apb::check {

extern "C" {
// The pass defines these.
extern const SiteFacts __apb_sites[];
extern const uint32_t __apb_site_count, __apb_mode;
/// The site of the latest call of the runtime that takes none.
extern uint32_t __apb_site;
}

inline const SiteFacts &factsOf(Tag Access) {
  return __apb_sites[siteOf(Access)];
}

/// The run's number decides its schedule.
extern uint64_t Seed;
/// Whether the runtime's data exist.
extern bool Started;
/// Whether another schedule could show more.
extern bool ScheduleMatters;

/// One logical thread within the one that started it.
struct Identity {
  Role Is = Role::Program;
  /// How many of Index are known.
  uint8_t Indices = 0;
  uint32_t Site = 0;
  int64_t Number = 0;
  std::array<int64_t, 2> Index{};
};

struct Party {
  Tag Access = 0;
  /// Outermost first.
  std::vector<Identity> Path;
};

struct Finding {
  Fault Is = Fault::Race;
  /// Earlier ones first.
  std::vector<Party> Parties;
  /// The variable that holds the memory, or else the site that allocated it.
  uint32_t Variable = 0, Allocation = 0;
  unsigned Traits = 0;
  /// For a race of lanes, the least distance. For a map, its size in bytes.
  int64_t Amount = 0;
  /// The text of a map.
  std::string Item;
  /// The sites that an `if (APB_ND)` would excuse.
  std::vector<uint32_t> Optional;
};

/// The number of the finding of this kind, subject and construct. It has no
/// parties if it is new.
size_t findingFor(Fault Is, uint64_t Subject, uint32_t Construct);
Finding &finding(size_t Number);
bool hasFindings();

/// Notes that the directive at \p Site ran with several logical threads.
void noteParallel(uint32_t Site);

void logIdentity(FILE *Out, const Identity &Who);

/// Reads the settings, and arranges for the log to be written however the
/// program ends.
void openLog();
/// Call it whenever \p Bytes more are in use.
void charge(size_t Bytes);
[[noreturn]] void stop(Stop Why, const char *Detail = "");

/// Writes `"Name": [...]` and a comma, with \p Write for each of \p Items.
template <typename Range, typename Writer>
void logList(FILE *Out, const char *Name, const Range &Items, Writer Write) {
  std::fprintf(Out, "\"%s\": [", Name);
  const char *Comma = "";
  for (const auto &Item : Items) {
    std::fputs(Comma, Out);
    Write(Item);
    Comma = ", ";
  }
  std::fputs("], ", Out);
}

} // namespace apb::check

#endif

#include "Device.h"
#include "Copies.h"
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace apb::check {

namespace {
enum MapType : int64_t {
  To = 0x1,
  From = 0x2,
  Always = 0x4,
  Delete = 0x8,
  PointerAndObject = 0x10,

  Literal = 0x100,
  Implicit = 0x200,
  Attach = 0x4000,
  NotContiguous = 0x100000000000
};

struct Mapping {
  size_t Size = 0;
  int64_t References = 0;
  /// The directives that made it, and that last counted it.
  uint64_t Made = 0, Counted = 0;
};

struct Item {
  uintptr_t Base, Begin;
  size_t Size;
  int64_t Type;
  const char *Name;
};
} // namespace

static constexpr int64_t Forever = INT64_MAX / 2;
static std::map<uintptr_t, Mapping> Mappings;
/// How many directives have run.
static uint64_t Directives = 0;

static bool sharesMemory() { return (__apb_mode & SharesMemory) != 0; }

template <typename Visitor>
static void change(uintptr_t Address, size_t Size, Visitor Visit) {
  Memory.forEach(
      Address, Size, [&](Cell &Own, uintptr_t, size_t) { Visit(Own); },
      /*Flag=*/true);
}

static void report(Fault Is, uintptr_t Address, Tag Access, uint32_t Cause) {
  if (Finding &Found = finding(findingAt(Is, Address, Access));
      Found.Parties.empty())
    Found.Parties = {{tagOf(Cause, 0)}, thisParty(Access)};
}

static uint32_t targetSite() {
  for (const Identity &Outer : pathOf(*Self))
    if (Outer.Is == Role::Target)
      return Outer.Site;
  return 0;
}

static bool isHostMemory(uintptr_t Address) {
  const Object *In = objectAt(Address);
  return In && !In->OnDevice && !In->IsConstant;
}

static void checkOnDevice(uintptr_t Address, size_t Size, Tag Access) {
  const SiteFacts &Site = factsOf(Access);
  size_t Stale = 0;
  uint32_t Cause = 0;
  uintptr_t Outside = 0;
  bool IsDetached = false;
  Memory.forEach(Address, Size, [&](Cell &Own, uintptr_t At, size_t Width) {
    if ((Own.Flags & Cell::Mapped) == 0) {
      if ((Own.Flags & Cell::DeviceOwned) == 0 && isHostMemory(At))
        Outside = At;
      else
        Own.Flags |= Cell::DeviceOwned;
    } else if ((Access & WriteBit) != 0) {
      Own.Flags &= ~Cell::DeviceStale;
      Own.blame(Cell::HostStale | Cell::Attached, siteOf(Access));
    } else if ((Own.Flags & Cell::DeviceStale) != 0) {
      Stale += Width;
      Cause = Own.Cause;
    } else {
      IsDetached = (Own.Flags & Cell::Attached) == 0;
    }
  });
  // The host's version of a region fills `firstprivate` copies from the host.
  if (Outside != 0 &&
      ((Site.Flags & SiteFacts::InClause) == 0 || (Access & WriteBit) != 0))
    report(Fault::Unmapped, Outside, Access, targetSite());
  else if (needsBytes(Stale, Size, Access))
    report(Fault::StaleDevice, Address, Access, Cause);
  else if (IsDetached && (Site.Flags & SiteFacts::Followed) != 0 &&
           isHostMemory(*std::bit_cast<const uintptr_t *>(Address)))
    report(Fault::HostPointer, Address, Access, targetSite());
}

void checkDevice(uintptr_t Address, size_t Size, Tag Access) {
  if (sharesMemory())
    return;
  if (Self->OnDevice)
    return checkOnDevice(Address, Size, Access);
  size_t Stale = 0;
  uint32_t Cause = 0;
  Memory.forEach(Address, Size, [&](Cell &Own, uintptr_t, size_t Width) {
    if ((Access & WriteBit) != 0) {
      Own.Flags &= ~(Cell::HostStale | Cell::Attached);
      if ((Own.Flags & Cell::Mapped) != 0)
        Own.blame(Cell::DeviceStale, siteOf(Access));
    } else if ((Own.Flags & Cell::HostStale) != 0) {
      Stale += Width;
      Cause = Own.Cause;
    }
  });
  if (needsBytes(Stale, Size, Access) &&
      (factsOf(Access).Flags & SiteFacts::InClause) == 0)
    report(Fault::StaleHost, Address, Access, Cause);
}

/// The copy that is assigned becomes as stale as the other is.
static void transfer(const Item &Part, bool ToDevice) {
  uint32_t Source = ToDevice ? Cell::HostStale : Cell::DeviceStale;
  change(Part.Begin, Part.Size, [&](Cell &Own) {
    if ((Own.Flags & Source) != 0)
      Own.blame(Cell::HostStale | Cell::DeviceStale, __apb_site);
    else
      Own.Flags &= ~(Cell::HostStale | Cell::DeviceStale);
  });
}

/// One that has some of the bytes.
static auto overlapping(uintptr_t Begin, size_t Size) {
  auto Found = Mappings.lower_bound(Begin + Size);
  return Found != Mappings.begin() &&
                 std::prev(Found)->first + std::prev(Found)->second.Size > Begin
             ? std::prev(Found)
             : Mappings.end();
}

static void reportItem(Fault Is, const Item &Part) {
  Tag Directive = tagOf(__apb_site, 0);
  Finding &Found = finding(findingAt(Is, Part.Begin, Directive));
  if (!Found.Parties.empty())
    return;
  Found.Parties = {thisParty(Directive)};
  Found.Amount = static_cast<int64_t>(Part.Size);
  // Clang's form is ";TEXT;FILE;LINE;COLUMN;;".
  std::string_view Text = Part.Name ? Part.Name + 1 : "";
  Found.Item = Text.substr(0, Text.find(';'));
}

static std::vector<Item> itemsOf(const MapList &List) {
  std::vector<Item> Items;
  for (uint32_t Number = 0; Number < List.Count && !sharesMemory(); ++Number) {
    if (List.Mappers && List.Mappers[Number])
      stop(Stop::Unsupported, "a user-defined mapper");
    if ((List.Types[Number] & NotContiguous) != 0)
      stop(Stop::Unsupported, "a section with gaps");
    Items.push_back({List.Bases[Number], List.Begins[Number],
                     static_cast<size_t>(List.Sizes[Number]),
                     List.Types[Number],
                     List.Names ? List.Names[Number] : nullptr});
  }
  ++Directives;
  return Items;
}

/// That includes a `firstprivate` array or struct.
static bool isMemory(const Item &Part) {
  return Part.Size > 0 && (Part.Type & (Literal | Attach)) == 0;
}

static bool fitsBuffer(const Item &Part) {
  const Object *In = objectAt(Part.Begin);
  bool Fits = In ? Part.Size <= In->Begin + In->Size - Part.Begin
                 : Part.Begin != 0 && static_cast<int64_t>(Part.Size) > 0 &&
                       !objectAt(Part.Begin + Part.Size - 1);
  // An implicit map of `p[0:1]` or `*this` may be of a part of a struct.
  if (!Fits && (Part.Type & Implicit) == 0)
    reportItem(Fault::PastBuffer, Part);
  return Fits;
}

static void enterMap(const Item &Part) {
  if (!fitsBuffer(Part))
    return;
  auto Found = overlapping(Part.Begin, Part.Size);
  if (Found == Mappings.end()) {
    Found =
        Mappings.emplace(Part.Begin, Mapping{Part.Size, 0, Directives}).first;
    change(Part.Begin, Part.Size, [](Cell &Own) {
      Own.Flags &= ~(Cell::Attached | Cell::DeviceOwned);
      Own.blame(Cell::Mapped | Cell::DeviceStale, __apb_site);
    });
  }
  auto &[Begin, Present] = *Found;
  if (std::exchange(Present.Counted, Directives) != Directives)
    ++Present.References;
  if (Part.Begin < Begin || Part.Begin + Part.Size > Begin + Present.Size) {
    if ((Part.Type & Implicit) == 0)
      reportItem(Fault::ExtendsMap, Part);
  } else if ((Part.Type & To) != 0 &&
             (Present.Made == Directives || (Part.Type & Always) != 0)) {
    transfer(Part, /*ToDevice=*/true);
  }
}

void enterMaps(const MapList &List) {
  std::vector<Item> Items = itemsOf(List);
  for (const Item &Part : Items)
    if (isMemory(Part))
      enterMap(Part);
  for (const Item &Part : Items)
    if ((Part.Type & (Attach | PointerAndObject)) != 0 &&
        overlapping(Part.Base, 1) != Mappings.end() &&
        ((Part.Type & Literal) != 0 ||
         overlapping(Part.Begin, 1) != Mappings.end()))
      change(Part.Base, sizeof(void *), [](Cell &Own) {
        Own.Flags = (Own.Flags & ~Cell::DeviceStale) | Cell::Attached;
      });
}

void exitMaps(const MapList &List) {
  std::vector<Item> Items = itemsOf(List);
  std::erase_if(Items, [](const Item &Part) {
    return !isMemory(Part) ||
           overlapping(Part.Begin, Part.Size) == Mappings.end();
  });
  for (const Item &Part : Items) {
    Mapping &Present = overlapping(Part.Begin, Part.Size)->second;
    if ((Part.Type & Delete) != 0 && Present.References < Forever / 2)
      Present.References = 0;
    else if (std::exchange(Present.Counted, Directives) != Directives)
      --Present.References;
  }
  for (const Item &Part : Items)
    if (auto &[Begin, Present] = *overlapping(Part.Begin, Part.Size);
        (Part.Type & From) != 0 &&
        (Present.References <= 0 || (Part.Type & Always) != 0) &&
        Part.Begin >= Begin && Part.Begin + Part.Size <= Begin + Present.Size)
      transfer(Part, /*ToDevice=*/false);
  for (const Item &Part : Items)
    if (auto Found = overlapping(Part.Begin, Part.Size);
        Found != Mappings.end() && Found->second.References <= 0) {
      change(Found->first, Found->second.Size, [](Cell &Own) {
        Own.Flags &= ~(Cell::Mapped | Cell::DeviceStale | Cell::Attached);
      });
      Mappings.erase(Found);
    }
}

void mapForGood(uintptr_t Address, size_t Size) {
  Mappings[Address] = {Size, Forever};
  change(Address, Size, [](Cell &Own) { Own.Flags |= Cell::Mapped; });
}

static void update(const MapList &List) {
  for (const Item &Part : itemsOf(List))
    if (auto Found = overlapping(Part.Begin, Part.Size);
        isMemory(Part) && Found != Mappings.end()) {
      if (Part.Begin < Found->first ||
          Part.Begin + Part.Size > Found->first + Found->second.Size)
        reportItem(Fault::ExtendsMap, Part);
      else if ((Part.Type & (To | From)) != 0)
        transfer(Part, (Part.Type & To) != 0);
    }
}

#define APB_DATA_DIRECTIVE(NAME, ACTION)                                       \
  void NAME(void *, int64_t Where, uint32_t Count, const uintptr_t *Bases,     \
            const uintptr_t *Begins, const int64_t *Sizes,                     \
            const int64_t *Types, const char *const *Names,                    \
            void *const *Mappers) {                                            \
    if (Where != Host)                                                         \
      ACTION({Count, Bases, Begins, Sizes, Types, Names, Mappers});            \
  }

extern "C" {
// Clang has already put a directive with `nowait` in a task.
// NOLINTBEGIN(readability-identifier-naming): the exception misses macros.
APB_DATA_DIRECTIVE(__tgt_target_data_begin_mapper, enterMaps)
APB_DATA_DIRECTIVE(__tgt_target_data_begin_nowait_mapper, enterMaps)
APB_DATA_DIRECTIVE(__tgt_target_data_end_mapper, exitMaps)
APB_DATA_DIRECTIVE(__tgt_target_data_end_nowait_mapper, exitMaps)
APB_DATA_DIRECTIVE(__tgt_target_data_update_mapper, update)
APB_DATA_DIRECTIVE(__tgt_target_data_update_nowait_mapper, update)
// NOLINTEND(readability-identifier-naming)

int omp_target_is_present(uintptr_t Address, int Where) {
  return Where == Host || overlapping(Address, 1) != Mappings.end() ? 1 : 0;
}

void *omp_target_alloc(size_t Size, int Where) {
  void *Block = std::malloc(Size);
  bool WasOnDevice = std::exchange(Self->OnDevice, Where != Host);
  if (Block)
    addBlock(Block, Size, __apb_site);
  Self->OnDevice = WasOnDevice;
  return Block;
}

void omp_target_free(void *Block, int) { std::free(Block); }

int omp_target_memcpy(char *Into, const char *Source, size_t Size,
                      size_t IntoOffset, size_t SourceOffset, int IntoDevice,
                      int SourceDevice) {
  auto Touch = [&](const char *Address, int Where, Tag Bits) {
    bool WasOnDevice = std::exchange(Self->OnDevice, Where != Host);
    access(reinterpret_cast<uintptr_t>(Address), Size, tagOf(__apb_site, Bits));
    Self->OnDevice = WasOnDevice;
  };
  Touch(Source + SourceOffset, SourceDevice, 0);
  Touch(Into + IntoOffset, IntoDevice, WriteBit);
  std::memmove(Into + IntoOffset, Source + SourceOffset, Size);
  return 0;
}
}

} // namespace apb::check

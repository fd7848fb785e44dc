#include "JobStore.h"
#include "JobKey.h"
#include "Paths.h"
#include "apb/Report/Store.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace apb::eval {

/// A job replaces the stored one in its slot.
static std::string slotOf(const Task &Planned, const std::string &Target) {
  constexpr size_t LongestLabel = 80;
  std::string Label = Planned.Maker.Name + '-' + Planned.Subject.Name;
  Label.resize(std::min(Label.size(), LongestLabel));
  for (char &Next : Label)
    if (!isAlnum(Next) && Next != '-')
      Next = '_';
  return Label + '.' +
         digestOf({Planned.Maker.Name, Planned.Subject.Name, Target});
}

std::string JobStore::nameOf(const Task &Planned) const {
  return slotOf(Planned, Heading.Target) + '.' + Planned.Key;
}

/// The names in \p Folder that we made, without \p Ending.
static Words namesIn(const std::string &Folder, StringRef Ending) {
  static const Regex Ours("^[A-Za-z0-9_-]+(\\.[0-9a-f]{16}){2}$");
  Words Names;
  std::error_code Failure;
  for (fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (StringRef Name = path::filename(Entry->path());
        Name.consume_back(Ending) && Ours.match(Name))
      Names.push_back(Name.str());
  return Names;
}

JobStore::JobStore(StringRef Folder, report::Results Heading)
    : Folder(absolutePath(Folder)), Heading(std::move(Heading)) {}

std::string JobStore::fileOf(StringRef Part, StringRef Name) const {
  return joinPath(joinPath(Folder, Part), (Name + ".json").str());
}

Error JobStore::prepare(ArrayRef<Task> Plan) const {
  std::string Jobs = joinPath(Folder, "jobs");
  std::error_code Failure = fs::create_directories(Jobs);
  if (!Failure)
    Failure = fs::access(Jobs + "/.", fs::AccessMode::Write);
  if (Failure)
    return fileError(Folder, "cannot store results: " + Failure.message());

  StringSet<> Slots;
  StringSet<> Names;
  for (const Task &Planned : Plan) {
    Slots.insert(slotOf(Planned, Heading.Target));
    Names.insert(nameOf(Planned));
  }
  auto IsStale = [&](StringRef Name) {
    return !Names.contains(Name) && Slots.contains(Name.rsplit('.').first);
  };
  for (StringRef Part : {"earlier", "jobs"})
    for (const std::string &Name : namesIn(joinPath(Folder, Part), ".json")) {
      std::string From = fileOf(Part, Name);
      std::string To = fileOf(Names.contains(Name) ? "jobs" : "earlier", Name);
      if (IsStale(Name)) {
        Failure = fs::remove(From);
      } else if (From != To) {
        std::ignore = fs::create_directories(path::parent_path(To));
        Failure = fs::rename(From, To);
      }
      // Another shard may have been quicker.
      if (Failure && Failure != std::errc::no_such_file_or_directory)
        return fileError(From, Failure.message());
    }
  std::string Outputs = joinPath(Folder, "outputs");
  for (const std::string &Name : namesIn(Outputs, ""))
    if (IsStale(Name))
      std::ignore = fs::remove_directories(joinPath(Outputs, Name));
  return Error::success();
}

std::optional<report::Job> JobStore::load(const Task &Planned) const {
  std::optional<report::Results> Stored =
      expectedToOptional(report::loadResults(fileOf("jobs", nameOf(Planned))));
  if (!Stored || Stored->Jobs.size() != 1)
    return std::nullopt;
  return std::move(Stored->Jobs.front());
}

Error JobStore::save(const Task &Planned, const report::Job &Result) const {
  report::Results Stored = Heading;
  Stored.Jobs = {Result};
  return writeFile(fileOf("jobs", nameOf(Planned)), report::toJSON(Stored));
}

std::string JobStore::outputOf(const Task &Planned) const {
  return joinPath(joinPath(joinPath(Folder, "outputs"), nameOf(Planned)),
                  path::filename(Planned.Subject.Source));
}

} // namespace apb::eval

#include "apb/Report/Store.h"
#include "ResultsJSON.h"
#include "apb/Report/Escape.h"
#include "apb/Support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace apb::report {
namespace {

class Merger {
public:
  /// \p Source names the shard in errors.
  Error add(Results Shard, const std::string &Source);
  bool empty() const { return !FirstSource; }
  Results take();

private:
  Error addHeading(const Results &Shard, const std::string &Source);

  Results Merged;
  std::optional<std::string> FirstSource;
  /// Each job and its source, by program and tool.
  std::map<std::pair<std::string, std::string>, std::pair<Job, std::string>>
      Jobs;
};

} // namespace

Error Merger::addHeading(const Results &Shard, const std::string &Source) {
  if (!FirstSource) {
    FirstSource = Source;
    Merged = {Shard.Collection, Shard.Target, Shard.Rules, Shard.Threads};
  }
  for (auto [Name, Member] : {std::pair("collection", &Results::Collection),
                              std::pair("target", &Results::Target),
                              std::pair("rule set", &Results::Rules)})
    if (asUTF8(Shard.*Member) != asUTF8(Merged.*Member))
      return fileError(Source, Twine("cannot merge: its ") + Name + " is '" +
                                   printable(Shard.*Member) +
                                   "', but that of " + *FirstSource + " is '" +
                                   printable(Merged.*Member) + "'");
  if (Shard.Threads != Merged.Threads)
    Merged.Threads = 0;
  Merged.PlannedJobs = std::max(Merged.PlannedJobs, Shard.PlannedJobs);
  return Error::success();
}

Error Merger::add(Results Shard, const std::string &Source) {
  if (Error Failure = addHeading(Shard, Source))
    return Failure;
  for (Job &New : Shard.Jobs) {
    auto [Entry, IsNew] =
        Jobs.try_emplace({asUTF8(New.Program), asUTF8(New.Tool)});
    auto &[Kept, KeptSource] = Entry->second;
    if (IsNew)
      Entry->second = {std::move(New), Source};
    else if (writeJob(Kept) != writeJob(New))
      return fileError(Source, "cannot merge: its result for '" +
                                   printable(New.Tool) + "' on '" +
                                   printable(New.Program) +
                                   "' differs from that in " + KeptSource);
  }
  return Error::success();
}

Results Merger::take() {
  for (auto &[Done, Source] : make_second_range(Jobs))
    Merged.Jobs.push_back(std::move(Done));
  Merged.PlannedJobs = std::max<unsigned>(Merged.PlannedJobs, Jobs.size());
  return std::move(Merged);
}

static Expected<std::vector<std::string>> filesOf(const std::string &Path) {
  if (!fs::is_directory(Path))
    return std::vector{Path};
  SmallString<256> Folder(Path);
  sys::path::append(Folder, "jobs");
  std::vector<std::string> Files;
  std::error_code Failure;
  for (fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (sys::path::extension(Entry->path()) == ".json")
      Files.push_back(Entry->path());
  if (Failure && Failure != std::errc::no_such_file_or_directory)
    return fileError(Folder, Failure.message());
  // A shard may have had no job.
  if (Files.empty() && !fs::is_directory(Folder))
    return fileError(Path, "not a results folder: it has no jobs/*.json");
  sort(Files);
  return Files;
}

std::string toJSON(const Results &Found) {
  nlohmann::ordered_json Root = writeHeading(Found);
  Root["jobs"] = writeJobs(Found);
  return printJSON(Root);
}

Expected<Results> loadResults(StringRef Path) {
  return loadAllResults(Path.str());
}

Expected<Results> loadAllResults(ArrayRef<std::string> Paths) {
  Merger All;
  for (const std::string &Path : Paths) {
    Expected<std::vector<std::string>> Files = filesOf(Path);
    if (!Files)
      return Files.takeError();
    for (const std::string &File : *Files) {
      Expected<Results> Shard = readResultsFile(File);
      if (!Shard)
        return Shard.takeError();
      if (Error Failure = All.add(std::move(*Shard), File))
        return Failure;
    }
  }
  if (All.empty() && !Paths.empty())
    return fileError(Paths.front(), "holds no results: it has no jobs/*.json");
  return All.take();
}

Expected<Results> mergeResults(std::vector<Results> Shards) {
  Merger All;
  for (auto [Index, Shard] : enumerate(Shards))
    if (Error Failure =
            All.add(std::move(Shard), "shard " + std::to_string(Index + 1)))
      return Failure;
  return All.take();
}

} // namespace apb::report

// The results folder. A job's files are named LABEL.SLOT.KEY, where SLOT stands
// for its tool and program and KEY for all that it depends on:
//
//     jobs/NAME.json      the jobs of the latest evaluation, which reports read
//     earlier/NAME.json   jobs that it did not plan, kept for a later one
//     outputs/NAME/       what the tool's command made
//
// Files with other names are never touched. The shards of one evaluation may
// share a folder.

#ifndef APB_LIB_EVAL_JOBSTORE_H
#define APB_LIB_EVAL_JOBSTORE_H

#include "Task.h"
#include "apb/Report/Results.h"

namespace apb::eval {

class JobStore {
public:
  /// \p Heading has no jobs.
  JobStore(llvm::StringRef Folder, report::Results Heading);

  /// Makes the folder, and leaves only jobs of \p Plan in `jobs/`.
  llvm::Error prepare(llvm::ArrayRef<Task> Plan) const;

  /// A file that cannot be read counts as absent.
  std::optional<report::Job> load(const Task &Planned) const;
  llvm::Error save(const Task &Planned, const report::Job &Result) const;

  /// Where the source that a command made is kept.
  std::string outputOf(const Task &Planned) const;

private:
  std::string nameOf(const Task &Planned) const;
  std::string fileOf(llvm::StringRef Part, llvm::StringRef Name) const;

  std::string Folder;
  report::Results Heading;
};

} // namespace apb::eval

#endif

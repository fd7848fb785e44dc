// Digests what a job's result depends on, so that a stored job is reused only
// while it holds.

#ifndef APB_LIB_EVAL_JOBKEY_H
#define APB_LIB_EVAL_JOBKEY_H

#include "Task.h"
#include "apb/Eval/Settings.h"
#include "llvm/ADT/StringMap.h"

namespace apb::eval {

/// Sixteen hexadecimal digits.
std::string digestOf(const Words &Parts);

class JobKeys {
public:
  JobKeys(const Settings &Wanted, const Words &Compilers);

  std::string keyOf(const Task &Planned);

private:
  const std::string &digestOfFile(const std::string &Path);
  const std::string &digestOfSource(const std::string &Path,
                                    const Program &Subject);
  std::string digestOfProgram(const Program &Subject);

  /// What all jobs depend on.
  std::string Common;
  llvm::StringMap<std::string> Files;
  /// By path and program.
  llvm::StringMap<std::string> Sources;
};

} // namespace apb::eval

#endif

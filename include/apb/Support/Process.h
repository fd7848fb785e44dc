// Runs a child process that may crash, hang, flood its output or leave children
// behind, and says how it ended.

#ifndef APB_SUPPORT_PROCESS_H
#define APB_SUPPORT_PROCESS_H

#include "llvm/ADT/StringRef.h"
#include <csignal>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace apb {

/// The most that is kept of standard output, and of standard error.
inline constexpr size_t CaptureLimit = size_t{16} << 20;

struct Command {
  /// The first is the program's path; PATH is not searched.
  std::vector<std::string> Words;
  /// The working folder, which is also TMPDIR.
  std::string Folder;
  double TimeLimit = 60;
  /// Set on top of this process's environment.
  std::map<std::string, std::string> Environment;
  bool HasUnlimitedStack = false;
};

enum class Ending : uint8_t {
  Exited,
  Signaled,
  TimedOut,
  /// It wrote more than CaptureLimit.
  Flooded,
  NotStarted,
  /// See InterruptScope. It says nothing about the child.
  Interrupted
};

struct ProcessResult {
  Ending How = Ending::NotStarted;
  /// The exit status, the signal, or for NotStarted the errno.
  int Code = 0;
  std::string Out;
  std::string Err;
  double Seconds = 0;

  bool succeeded() const { return How == Ending::Exited && Code == 0; }
  /// As in "ended with status 3".
  std::string describe() const;
};

/// The child has an empty standard input, no terminal, and a process group of
/// its own, which is killed when it ends. Safe to call from several threads.
ProcessResult runProcess(const Command &What);

/// While one exists, SIGINT, SIGTERM and SIGHUP do not end this process.
/// Instead they end the children, and no further child starts.
class InterruptScope {
public:
  InterruptScope();
  ~InterruptScope();
  InterruptScope(const InterruptScope &) = delete;
  InterruptScope &operator=(const InterruptScope &) = delete;

private:
  std::map<int, struct sigaction> Previous;
};

bool wasInterrupted();

} // namespace apb

#endif

// LLVM's ExecuteAndWait has no process groups, working folder or bounded
// capture, and its time limit is one alarm for all threads.

#include "apb/Support/Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include <array>
#include <atomic>
#include <chrono>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono_literals;

namespace apb {

static std::atomic<bool> Interrupted = false;

bool wasInterrupted() { return Interrupted; }

InterruptScope::InterruptScope() {
  struct sigaction Action = {};
  Action.sa_handler = [](int) { Interrupted = true; };
  Action.sa_flags = SA_RESTART;
  for (int Signal : {SIGINT, SIGTERM, SIGHUP})
    if (sigaction(Signal, nullptr, &Previous[Signal]) == 0 &&
        Previous[Signal].sa_handler != SIG_IGN)
      sigaction(Signal, &Action, nullptr);
}

InterruptScope::~InterruptScope() {
  for (const auto &[Signal, Action] : Previous)
    sigaction(Signal, &Action, nullptr);
}

std::string ProcessResult::describe() const {
  switch (How) {
  case Ending::Exited:
    return formatv("ended with status {0}", Code);
  case Ending::Signaled:
    return formatv("was ended by signal {0} ({1})", Code, strsignal(Code));
  case Ending::TimedOut:
    return formatv("did not end within {0:f1} s", Seconds);
  case Ending::Flooded:
    return formatv("printed more than {0} MiB", CaptureLimit >> 20);
  case Ending::NotStarted:
    return "could not be started: " + sys::StrError(Code);
  case Ending::Interrupted:
    return "was interrupted";
  }
  llvm_unreachable("every ending is handled");
}

namespace {

class Pipe {
public:
  Pipe() { std::ignore = pipe2(Ends.data(), O_CLOEXEC); }
  ~Pipe() {
    closeEnd(Ends[0]);
    closeEnd(Ends[1]);
  }
  Pipe(const Pipe &) = delete;
  Pipe &operator=(const Pipe &) = delete;

  bool isOpen() const { return Ends[0] >= 0; }
  int reader() const { return Ends[0]; }
  int writer() const { return Ends[1]; }
  void closeWriter() { closeEnd(Ends[1]); }

  /// Appends what has arrived, until \p Text is just past the limit.
  void drainInto(std::string &Text) {
    std::array<char, 65536> Buffer;
    pollfd Ready = {reader(), POLLIN, 0};
    while (isOpen() && Text.size() <= CaptureLimit && poll(&Ready, 1, 0) > 0) {
      ssize_t Count = read(reader(), Buffer.data(), Buffer.size());
      if (Count > 0)
        Text.append(Buffer.data(), Count);
      else
        closeEnd(Ends[0]);
    }
  }

private:
  static void closeEnd(int &End) {
    if (End >= 0)
      close(std::exchange(End, -1));
  }

  std::array<int, 2> Ends = {-1, -1};
};

} // namespace

static std::vector<std::string> environmentOf(const Command &What) {
  std::map<std::string, std::string> Values = What.Environment;
  Values.emplace("TMPDIR", What.Folder);
  for (char **Entry = environ; *Entry; ++Entry) {
    auto [Name, Value] = StringRef(*Entry).split('=');
    Values.emplace(Name, Value);
  }
  std::vector<std::string> Entries;
  Entries.reserve(Values.size());
  for (const auto &[Name, Value] : Values)
    Entries.push_back((Name + Twine('=') + Value).str());
  return Entries;
}

static std::vector<char *> pointersTo(std::vector<std::string> &Words) {
  std::vector<char *> Pointers(Words.size() + 1, nullptr);
  transform(Words, Pointers.begin(),
            [](std::string &Word) { return Word.data(); });
  return Pointers;
}

static void setLimit(int Resource, rlim_t Wanted) {
  rlimit Limit = {};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Wanted, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

/// Runs between fork and exec, where nothing may allocate or lock.
[[noreturn]] static void becomeChild(const Command &What, char **Words,
                                     char **Environment, const Pipe &Out,
                                     const Pipe &Err, const Pipe &Failure) {
  constexpr rlim_t LargestFile = rlim_t{1} << 30;
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setLimit(RLIMIT_CORE, 0);
  setLimit(RLIMIT_FSIZE, LargestFile);
  if (What.HasUnlimitedStack)
    setLimit(RLIMIT_STACK, RLIM_INFINITY);
  if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
      dup2(Out.writer(), STDOUT_FILENO) >= 0 &&
      dup2(Err.writer(), STDERR_FILENO) >= 0 && chdir(What.Folder.c_str()) == 0)
    execve(Words[0], Words, Environment);
  int Cause = errno;
  std::ignore = write(Failure.writer(), &Cause, sizeof Cause);
  _exit(127);
}

/// Leaves the child unreaped, so that its group's number is not reused.
static bool hasEnded(pid_t Child) {
  siginfo_t State = {};
  return waitid(P_PID, Child, &State, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         State.si_pid != 0;
}

/// Collects the child's output until it ends or must be stopped.
static Ending watch(pid_t Child, Pipe &Out, Pipe &Err, double TimeLimit,
                    ProcessResult &Result) {
  auto Start = std::chrono::steady_clock::now();
  while (true) {
    // The pipes close as the child ends, unless its own children hold them.
    std::array<pollfd, 2> Streams = {
        {{Out.reader(), POLLIN, 0}, {Err.reader(), POLLIN, 0}}};
    if (Out.isOpen() || Err.isOpen())
      poll(Streams.data(), Streams.size(), /*timeout=*/20);
    else
      std::this_thread::sleep_for(200us);
    bool IsOver = hasEnded(Child);
    Result.Seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
            .count();
    Out.drainInto(Result.Out);
    Err.drainInto(Result.Err);
    if (Interrupted)
      return Ending::Interrupted;
    if (std::max(Result.Out.size(), Result.Err.size()) > CaptureLimit)
      return Ending::Flooded;
    if (IsOver)
      return Ending::Exited;
    if (Result.Seconds > TimeLimit) {
      Result.Seconds = TimeLimit;
      return Ending::TimedOut;
    }
  }
}

ProcessResult runProcess(const Command &What) {
  if (Interrupted)
    return {Ending::Interrupted};
  std::vector<std::string> Words = What.Words;
  std::vector<std::string> Environment = environmentOf(What);
  std::vector<char *> WordPointers = pointersTo(Words);
  std::vector<char *> EnvironmentPointers = pointersTo(Environment);
  Pipe Out, Err, Failure;
  pid_t Child = Out.isOpen() && Err.isOpen() && Failure.isOpen() ? fork() : -1;
  if (Child < 0)
    return {Ending::NotStarted, errno};
  if (Child == 0)
    becomeChild(What, WordPointers.data(), EnvironmentPointers.data(), Out, Err,
                Failure);
  for (Pipe *Stream : {&Out, &Err, &Failure})
    Stream->closeWriter();

  ProcessResult Result;
  if (sys::RetryAfterSignal(-1, ::read, Failure.reader(), &Result.Code,
                            sizeof Result.Code) <= 0)
    Result.How = watch(Child, Out, Err, What.TimeLimit, Result);
  kill(-Child, SIGKILL);
  int State = 0;
  sys::RetryAfterSignal(-1, ::waitpid, Child, &State, 0);
  if (Result.How != Ending::Exited)
    return Result;
  Result.How = WIFSIGNALED(State) ? Ending::Signaled : Ending::Exited;
  Result.Code = WIFSIGNALED(State) ? WTERMSIG(State) : WEXITSTATUS(State);
  // A batch system signals every process of a job, and may reach a child first.
  if (Result.How == Ending::Signaled && Result.Code == SIGTERM)
    std::this_thread::sleep_for(200ms);
  return Result;
}

} // namespace apb

// `apb serve`.

#include "Commands.h"
#include "apb/Serve/Worker.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "llvm/Support/Errno.h"
#include <unistd.h>

using namespace llvm;

namespace apb {

static Expected<ExitStatus> runServe(const CompilerFlags &Flags);

static Verb ServeCommand(
    "serve", "Try APB in a browser, on a page that only this machine can open",
    runServe);

static cl::opt<unsigned>
    Port("port",
         cl::desc("Listen at http://127.0.0.1:N/ until Ctrl-C (default: 8642; "
                  "0 takes any free port)"),
         cl::value_desc("N"), cl::init(8642), cl::sub(ServeCommand),
         cl::cat(Category));
static cl::opt<unsigned>
    TimeLimit("timeout",
              cl::desc("The time that one request may take (default: 20)"),
              cl::value_desc("seconds"), cl::init(20), cl::sub(ServeCommand),
              cl::cat(Category));
static cl::opt<unsigned> MemoryLimit(
    "memory-limit",
    cl::desc("The memory that one request may take (default: 1024)"),
    cl::value_desc("MiB"), cl::init(1024), cl::sub(ServeCommand),
    cl::cat(Category));
/// The server gives it to the process that answers a request.
static cl::opt<bool> IsWorker("worker", cl::ReallyHidden, cl::sub(ServeCommand),
                              cl::cat(Category));

static Expected<ExitStatus> runWorker() {
  Expected<std::string> Answer = serve::answerRequest(MemoryLimit);
  if (!Answer)
    return Answer.takeError();
  if (Error Failure = writeFile("-", *Answer))
    return std::move(Failure);
  return ExitStatus::Done;
}

static Expected<ExitStatus> runServe(const CompilerFlags &Flags) {
  constexpr unsigned LeastMemory = 64;
  if (Flags)
    return createStringError("'serve' takes no compiler flags; put #define "
                             "lines in the code, or use 'apb annotate'");
  if (Port > UINT16_MAX)
    return createStringError("--port takes a number from 0 to 65535");
  if (TimeLimit == 0)
    return createStringError("--timeout takes at least 1 second");
  if (MemoryLimit < LeastMemory)
    return createStringError("--memory-limit takes at least " +
                             Twine(LeastMemory) + " MiB");
  if (IsWorker)
    return runWorker();

  std::string Server = installedPath("libexec/apb/apb-serve");
  execl(Server.c_str(), Server.c_str(), std::to_string(Port).c_str(),
        std::to_string(TimeLimit).c_str(), installedPath("bin/apb").c_str(),
        "serve", "--worker",
        ("--memory-limit=" + std::to_string(MemoryLimit)).c_str(), nullptr);
  return fileError(Server, sys::StrError() + "; build or install APB again");
}

} // namespace apb

#include "Workers.h"
#include "apb/Serve/Request.h"
#include "apb/Support/Files.h"
#include "apb/Support/JSON.h"
#include "apb/Support/Process.h"
#include "apb/Support/Scratch.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace apb::serve {

Reply Reply::refusal(int Status, const Twine &Message) {
  return {Status, printJSON({{"error", Message.str()}})};
}

static Reply replyFor(ProcessResult Run) {
  if (Run.succeeded())
    return {200, std::move(Run.Out)};
  if (Run.How == Ending::Exited &&
      (Run.Code == BadInputStatus || Run.Code == OutOfMemoryStatus)) {
    StringRef Message = StringRef(Run.Err).rtrim();
    Message.consume_front("apb: error: ");
    return Reply::refusal(422, Message);
  }
  std::string Cause = "The analysis " + Run.describe() + ".";
  switch (Run.How) {
  case Ending::TimedOut:
    return Reply::refusal(422, Cause + " Send less code, or start 'apb serve' "
                                       "with a higher --timeout.");
  case Ending::Flooded:
    return Reply::refusal(422, Cause + " Send less code.");
  case Ending::Interrupted:
    return Reply::refusal(503, "The server is stopping.");
  case Ending::NotStarted:
    return Reply::refusal(500, Cause);
  case Ending::Exited:
  case Ending::Signaled:
    return Reply::refusal(
        500, Cause + " Run 'apb explain' on the code to see more.");
  }
  llvm_unreachable("every ending is handled");
}

Reply Workers::answer(const std::multimap<std::string, std::string> &Query,
                      StringRef Source) {
  if (!Free.try_acquire())
    return Reply::refusal(503, "The server is busy with " + Twine(MostAtOnce) +
                                   " other requests. Try again shortly.");
  scope_exit Release([&] { Free.release(); });

  auto Parameters = nlohmann::ordered_json::object();
  for (const auto &[Name, Value] : Query)
    Parameters[Name] = Value;
  ScratchFolder Folder;
  if (Folder.path().empty())
    return Reply::refusal(500, "Cannot make a temporary folder. Start 'apb "
                               "serve' with a TMPDIR that it can write to.");
  if (Error Failure =
          joinErrors(writeFile(Folder / SourceFile, Source),
                     writeFile(Folder / QueryFile, printJSON(Parameters))))
    return Reply::refusal(500, toString(std::move(Failure)));
  return replyFor(runProcess({Words,
                              Folder.path(),
                              TimeLimit,
                              {{"LLVM_DISABLE_SYMBOLIZATION", "1"}}}));
}

} // namespace apb::serve

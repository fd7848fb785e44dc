// The entry point of the server, which `apb serve` starts with checked options:
//
//   apb-serve PORT SECONDS WORKER-COMMAND...
//
// It is a program of its own because the HTTP library loads OpenSSL, which
// would slow the start of every other command.

#include "Server.h"
#include "apb/Serve/Request.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

using namespace apb::serve;
using namespace llvm;

static Error serve(ArrayRef<const char *> Words) {
  int Port = 0;
  double Seconds = 0;
  if (Words.size() < 4 || !to_integer(Words[1], Port) ||
      !to_float(Words[2], Seconds))
    return createStringError("run 'apb serve', which starts this program");
  Workers Pool({Words.begin() + 3, Words.end()}, Seconds);
  return runServer(Port, Pool);
}

int main(int Argc, const char **Argv) {
  Error Failure = serve({Argv, Argv + Argc});
  if (!Failure)
    return 0;
  WithColor::error(errs(), "apb") << toString(std::move(Failure)) << '\n';
  return BadInputStatus;
}

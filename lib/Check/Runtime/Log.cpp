#include "Log.h"
#include "Oracle.h"
#include "Order.h"
#include <cinttypes>
#include <csignal>
#include <cstdlib>
#include <deque>
#include <map>
#include <set>
#include <sys/resource.h>
#include <unistd.h>

namespace apb::check {

extern "C" {
uint32_t __apb_site = 0;
}
uint64_t Seed = 0;
bool Started = false, ScheduleMatters = false;

static FILE *Log;
static int64_t MemoryLimit;
static std::deque<Finding> Findings;
static std::map<std::tuple<Fault, uint64_t, uint32_t>, size_t> Numbers;
static std::vector<bool> RanInParallel;

size_t findingFor(Fault Is, uint64_t Subject, uint32_t Construct) {
  auto [Entry, IsNew] =
      Numbers.try_emplace({Is, Subject, Construct}, Findings.size());
  if (IsNew)
    Findings.push_back({Is});
  return Entry->second;
}

Finding &finding(size_t Number) { return Findings[Number]; }
bool hasFindings() { return !Findings.empty(); }
void noteParallel(uint32_t Site) { RanInParallel[Site] = true; }

void logIdentity(FILE *Out, const Identity &Who) {
  std::fprintf(Out, R"({"role": %d, "site": %u, "index": [)",
               static_cast<int>(Who.Is), Who.Site);
  for (unsigned Level = 0; Level < Who.Indices; ++Level)
    std::fprintf(Out, "%s%" PRId64, Level > 0 ? ", " : "", Who.Index[Level]);
  std::fprintf(Out, R"(], "number": %)" PRId64 "}", Who.Number);
}

static void logText(const char *Text) {
  std::fputc('"', Log);
  for (; *Text != 0; ++Text)
    std::fprintf(
        Log, *Text < ' ' || *Text == '"' || *Text == '\\' ? "\\u%04x" : "%c",
        static_cast<unsigned char>(*Text));
  std::fputc('"', Log);
}

static void logFinding(const Finding &Found) {
  std::fputc('{', Log);
  logList(Log, "parties", Found.Parties, [](const Party &Side) {
    std::fputc('{', Log);
    logList(Log, "path", Side.Path,
            [](const Identity &Who) { logIdentity(Log, Who); });
    std::fprintf(Log, R"("access": %u})", Side.Access);
  });
  logList(Log, "optional", Found.Optional,
          [](uint32_t Site) { std::fprintf(Log, "%u", Site); });
  std::fprintf(
      Log,
      R"("fault": %d, "variable": %u, "allocation": %u, "traits": %u, )"
      R"("amount": %)" PRId64 R"(, "item": )",
      static_cast<int>(Found.Is), Found.Variable, Found.Allocation,
      Found.Traits, Found.Amount);
  logText(Found.Item.c_str());
  std::fputc('}', Log);
}

/// It allocates nothing, because a signal may have interrupted malloc.
static void writeLog(Stop Why, const char *Detail) {
  Started = false;
  alarm(0);
  std::fputc('{', Log);
  logList(Log, "findings", Findings, logFinding);
  logOrders(Log);
  logLoops(Log);
  std::fputs(R"("parallel": [0)", Log);
  for (size_t Site = 1; Site < RanInParallel.size(); ++Site)
    if (RanInParallel[Site])
      std::fprintf(Log, ", %zu", Site);
  std::fprintf(Log, R"(], "again": %s, "stop": %d, "site": %u, "detail": )",
               ScheduleMatters ? "true" : "false", static_cast<int>(Why),
               __apb_site);
  logText(Detail);
  std::fputs("}\n", Log);
  std::fflush(Log);
}

void stop(Stop Why, const char *Detail) {
  writeLog(Why, Detail);
  _exit(0);
}

void charge(size_t Bytes) {
  constexpr size_t Interval = size_t{16} << 20;
  static size_t Unchecked = 0;
  Unchecked += Bytes;
  if (Unchecked < Interval)
    return;
  Unchecked = 0;
  rusage Used{};
  getrusage(RUSAGE_SELF, &Used);
  if (Used.ru_maxrss > MemoryLimit * 1024)
    stop(Stop::MemoryLimit);
}

static void onSignal(int Number) {
  if (Number == SIGALRM)
    stop(Stop::TimeLimit);
  if (Started)
    writeLog(Stop::Signal, "");
  std::raise(Number);
}

static const char *setting(const char *Name) {
  const char *Value = std::getenv(Name);
  if (!Value) {
    std::fputs("only 'apb check' can run this program\n", stderr);
    _exit(2);
  }
  return Value;
}

void openLog() {
  static std::array<char, 1 << 16> Buffer, SignalStack;
  auto Number = [](const char *Name) {
    return std::strtoll(setting(Name), nullptr, 10);
  };
  Seed = Number("APB_CHECK_SEED");
  MemoryLimit = Number("APB_CHECK_MEGABYTES");
  RanInParallel.resize(__apb_site_count);
  Log = std::fopen(setting("APB_CHECK_LOG"), "w");
  if (!Log || !std::freopen(setting("APB_CHECK_INPUT"), "r", stdin) ||
      !std::freopen("/dev/null", "w", stdout)) {
    std::perror("apb check");
    _exit(2);
  }
  std::setvbuf(Log, Buffer.data(), _IOFBF, Buffer.size());

  stack_t Stack{.ss_sp = SignalStack.data(), .ss_size = SignalStack.size()};
  sigaltstack(&Stack, nullptr);
  struct sigaction Action{};
  Action.sa_handler = onSignal;
  Action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
  for (int Signal :
       {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
  alarm(Number("APB_CHECK_SECONDS"));
  std::atexit([] {
    findSequentialOrder();
    writeLog(Stop::Exit, "");
  });
  Started = true;
}

extern "C" void __apb_unsupported(const char *Name) {
  stop(Stop::Unsupported, Name);
}

} // namespace apb::check

#include "Server.h"
#include "Assets.h"
#include "apb/Serve/Request.h"
#include "apb/Support/Process.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"
#include <httplib.h>

using namespace llvm;
using namespace std::chrono_literals;
using Routing = httplib::Server::HandlerResponse;

namespace apb::serve {

constexpr const char *Loopback = "127.0.0.1";
constexpr const char *AnnotatePath = "/annotate";

static void send(const Reply &What, httplib::Response &Out) {
  Out.status = What.Status;
  Out.set_content(What.JSON, "application/json; charset=utf-8");
}

/// Any site can make a browser send requests here. Its name is then the Origin,
/// or, if it has pointed that name at this machine, the Host. The port is free,
/// because a tunnel may change it.
static bool isLocal(const httplib::Request &In) {
  static const Regex LocalHost(R"(^(localhost|127\.0\.0\.1|\[::1])(:[0-9]+)?$)",
                               Regex::IgnoreCase);
  std::string Host = In.get_header_value("Host");
  auto [First, Last] = In.headers.equal_range("Origin");
  return In.get_header_value_count("Host") == 1 && LocalHost.match(Host) &&
         std::all_of(First, Last, [&](const auto &Origin) {
           return Origin.second == "http://" + Host;
         });
}

/// Answers all but the one kind of request whose body is worth reading.
static Routing route(const httplib::Request &In, httplib::Response &Out) {
  const Asset *File = findAsset(In.path);
  if (!isLocal(In)) {
    send(Reply::refusal(403, "This server answers only its own page, at "
                             "127.0.0.1 or localhost."),
         Out);
  } else if (In.path == AnnotatePath && In.method == "POST") {
    return Routing::Unhandled;
  } else if (File && (In.method == "GET" || In.method == "HEAD")) {
    Out.set_content(File->Text.str(), File->MediaType.str());
  } else if (File || In.path == AnnotatePath) {
    Out.set_header("Allow", File ? "GET, HEAD" : "POST");
    send(Reply::refusal(405, File ? "Use GET here." : "Use POST here."), Out);
  } else {
    send(Reply::refusal(404, "There is no such page; start at /."), Out);
  }
  return Routing::Handled;
}

static Reply annotate(const httplib::Request &In,
                      const httplib::ContentReader &Read, Workers &Pool) {
  if (In.is_multipart_form_data())
    return Reply::refusal(415, "Send the source as the body, not as a form.");
  // The library's own limit misses bodies that are chunked or compressed.
  bool IsTooLarge =
      In.get_header_value<uint64_t>("Content-Length") > LargestSource;
  std::string Source;
  bool IsWhole = Read([&](const char *Data, size_t Size) {
    Source.append(Data, Size);
    IsTooLarge |= Source.size() > LargestSource;
    return !IsTooLarge;
  });
  if (IsTooLarge)
    return Reply::refusal(413, "The code is larger than " +
                                   Twine(LargestSource >> 10) +
                                   " KiB. Send less, or use 'apb annotate'.");
  if (!IsWhole)
    return Reply::refusal(400, "The request's body could not be read.");
  return Pool.answer(In.params, Source);
}

static void configure(httplib::Server &Server, Workers &Pool) {
  // The default, SO_REUSEPORT, would let a second server share the port.
  Server.set_socket_options([](socket_t Socket) {
    int Yes = 1;
    setsockopt(Socket, SOL_SOCKET, SO_REUSEADDR, &Yes, sizeof Yes);
  });
  // Otherwise the unread body of a refused request would be the next request.
  Server.set_keep_alive_max_count(1);
  // It also bounds how long a browser's idle connection delays stopping.
  Server.set_keep_alive_timeout(2);
  Server.set_payload_max_length(LargestSource);
  Server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; "
        "connect-src 'self'; img-src data:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  Server.set_pre_routing_handler(route);
  Server.Post(AnnotatePath,
              [&Pool](const httplib::Request &In, httplib::Response &Out,
                      const httplib::ContentReader &Read) {
                send(annotate(In, Read, Pool), Out);
              });
}

Error runServer(int Port, Workers &Pool) {
  InterruptScope Interrupts;
  httplib::Server Server;
  configure(Server, Pool);
  int Bound = Port == 0 ? Server.bind_to_any_port(Loopback)
              : Server.bind_to_port(Loopback, Port) ? Port
                                                    : -1;
  if (Bound < 0) {
    std::string Cause = sys::StrError();
    return createStringError("cannot listen on port " + Twine(Port) + ": " +
                             Cause + "; give another --port, or 0 for any");
  }
  outs() << "Open http://" << Loopback << ':' << Bound
         << "/ in a browser. Ctrl-C stops the server.\n";
  outs().flush();

  // A signal handler may not stop the server, and nothing can before it runs.
  std::jthread Watcher([&](const std::stop_token &Finished) {
    while (!Finished.stop_requested() &&
           !(wasInterrupted() && Server.is_running()))
      std::this_thread::sleep_for(100ms);
    Server.stop();
  });
  if (!Server.listen_after_bind())
    return createStringError("cannot accept connections any more");
  return Error::success();
}

} // namespace apb::serve

// Runs a worker process for each request, and turns its ending into a reply.

#ifndef APB_LIB_SERVE_WORKERS_H
#define APB_LIB_SERVE_WORKERS_H

#include "llvm/ADT/Twine.h"
#include <map>
#include <semaphore>
#include <string>
#include <vector>

namespace apb::serve {

struct Reply {
  /// An HTTP status.
  int Status;
  std::string JSON;

  static Reply refusal(int Status, const llvm::Twine &Message);
};

class Workers {
public:
  Workers(std::vector<std::string> Words, double TimeLimit)
      : Words(std::move(Words)), TimeLimit(TimeLimit) {}

  /// Safe to call from several threads.
  Reply answer(const std::multimap<std::string, std::string> &Query,
               llvm::StringRef Source);

private:
  /// Fewer than the server has threads, so that the page still loads.
  static constexpr int MostAtOnce = 4;

  std::vector<std::string> Words;
  double TimeLimit;
  std::counting_semaphore<MostAtOnce> Free{MostAtOnce};
};

} // namespace apb::serve

#endif

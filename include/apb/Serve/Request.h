// How the server hands a request to a worker. The server starts the worker in a
// new folder that holds the two files named here. The worker prints its answer,
// or prints a message to standard error and ends with one of these statuses.

#ifndef APB_SERVE_REQUEST_H
#define APB_SERVE_REQUEST_H

#include <cstddef>

namespace apb::serve {

/// The text that was sent, and the query's parameters as a JSON object.
inline constexpr const char *SourceFile = "source";
inline constexpr const char *QueryFile = "query.json";

inline constexpr int BadInputStatus = 2;
inline constexpr int OutOfMemoryStatus = 3;

inline constexpr size_t LargestSource = size_t{256} << 10;

} // namespace apb::serve

#endif

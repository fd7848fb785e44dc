# Linked into the programs that `apb check` builds. It uses nothing of LLVM.
add_library(APBCheckRuntime STATIC
  Atomics.cpp
  Clock.cpp
  Conflicts.cpp
  Copies.cpp
  Device.cpp
  Executor.cpp
  Fibers.cpp
  Locks.cpp
  Log.cpp
  Loops.cpp
  Memory.cpp
  Objects.cpp
  Oracle.cpp
  Order.cpp
  Precedence.cpp
  Relevance.cpp
  Routines.cpp
  Strands.cpp
  Targets.cpp
  TaskReductions.cpp
  Tasks.cpp
  Teams.cpp
  Trace.cpp
  Updates.cpp)
# Fibers jump between stacks, which a fortified longjmp refuses.
target_compile_options(APBCheckRuntime PRIVATE -Wall -Wextra
  -Wno-missing-field-initializers -fno-exceptions -U_FORTIFY_SOURCE)
target_precompile_headers(APBCheckRuntime PRIVATE
  <algorithm> <deque> <functional> <map> <memory> <unordered_map>)
set_target_properties(APBCheckRuntime PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/apb)
install(TARGETS APBCheckRuntime ARCHIVE DESTINATION lib/apb)

configure_file(${PROJECT_SOURCE_DIR}/include/apb/ndseq.h
  ${PROJECT_BINARY_DIR}/include/apb/ndseq.h COPYONLY)
install(FILES ${PROJECT_SOURCE_DIR}/include/apb/ndseq.h DESTINATION include/apb)

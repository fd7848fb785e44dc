# Finds LLVM, Clang, isl, nlohmann/json for writing JSON, and simdjson, which
# reads it several times as fast.

find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --prefix
  OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS ${llvm_prefix})
find_library(CLANG_CPP_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(simdjson REQUIRED)

# libLLVM exports Polly's copy of isl, which keeps small integers in machine
# words and so is faster than Debian's libisl. These are its headers.
find_path(ISL_INCLUDE_DIR isl/ctx.h PATHS ${LLVM_INCLUDE_DIRS}
  PATH_SUFFIXES polly NO_DEFAULT_PATH REQUIRED)
add_library(isl INTERFACE)
target_include_directories(isl SYSTEM INTERFACE ${ISL_INCLUDE_DIR})

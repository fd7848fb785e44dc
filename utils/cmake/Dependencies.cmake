# Finds LLVM, Clang, isl, nlohmann/json for writing JSON, and simdjson, which
# reads it several times as fast.

find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --prefix
  OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS ${llvm_prefix})
find_library(CLANG_CPP_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(simdjson REQUIRED)

# libLLVM exports Polly's copy of isl. Linking all of ours statically, with its
# symbols hidden, keeps the two apart.
find_library(ISL_LIBRARY libisl.a REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
add_library(isl INTERFACE)
target_link_libraries(isl INTERFACE
  $<LINK_LIBRARY:WHOLE_ARCHIVE,${ISL_LIBRARY}> ${GMP_LIBRARY})
target_link_options(isl INTERFACE LINKER:--exclude-libs,libisl.a
  # See lib/Symbolic/IslStderr.cpp.
  LINKER:--wrap=stderr,--undefined=__wrap_stderr)

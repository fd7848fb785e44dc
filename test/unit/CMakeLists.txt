find_package(GTest REQUIRED)

add_executable(SymbolicTests
  Symbolic/BoundsTest.cpp
  Symbolic/ExprTest.cpp
  Symbolic/GuardTest.cpp
  Symbolic/SolverTest.cpp)
target_link_libraries(SymbolicTests PRIVATE APBSymbolic GTest::gtest_main LLVM)
target_precompile_headers(SymbolicTests PRIVATE <gtest/gtest.h>)
add_test(NAME SymbolicTests COMMAND SymbolicTests)

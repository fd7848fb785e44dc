cmake_minimum_required(VERSION 3.16)
project(Example C)

add_executable(program main.c matmul.c)

# With `apb cc` as the compiler's launcher, a project needs none of this.
if(NOT CMAKE_C_COMPILER_LAUNCHER)
  find_package(APB REQUIRED)
  apb_parallelize(program)
endif()

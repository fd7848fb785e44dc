# How APB's layers are compiled. No layer links LLVM or Clang: the plugins take
# both from the program that loads them, and executables link them last.

add_library(APBOptions INTERFACE)
target_include_directories(APBOptions INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(APBOptions SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
set(warnings
  -Wall -Wextra -Wno-missing-field-initializers -Wno-unused-parameter
  # The std::stable_sort of libstdc++ 12 calls a function that it deprecates.
  -Wno-deprecated-declarations)
target_compile_options(APBOptions INTERFACE "$<BUILD_INTERFACE:${warnings}>")

# apb_layer(Name SOURCES file... [USES target...] [PRECOMPILE header...])
# defines the static library APB<Name>.
function(apb_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRECOMPILE")
  add_library(APB${name} STATIC ${arg_SOURCES})
  target_link_libraries(APB${name} PUBLIC APBOptions ${arg_USES})
  if(arg_PRECOMPILE)
    target_precompile_headers(APB${name} PRIVATE ${arg_PRECOMPILE})
  endif()
endfunction()

# apb_embed(Name file...) makes each file a string literal, in FILE.inc, for the
# sources of that layer or program to include.
function(apb_embed name)
  if(NOT TARGET ${name})
    set(name APB${name})
  endif()
  foreach(path ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    cmake_path(GET path FILENAME file)
    file(CONFIGURE OUTPUT ${file}.inc CONTENT "R\"file(@text@)file\"\n" @ONLY)
  endforeach()
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

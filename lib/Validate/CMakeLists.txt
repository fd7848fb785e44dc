apb_layer(Validate
  SOURCES
    Compiler.cpp
    HTMLReport.cpp
    Harness.cpp
    JSONReport.cpp
    JUnitReport.cpp
    Repeat.cpp
    Replace.cpp
    Select.cpp
    Suite.cpp
    TextReport.cpp
    Validate.cpp
  USES APBReport APBSupport)
apb_embed(Validate Page/matrix.css Page/matrix.html)

set(suite ${CMAKE_CURRENT_SOURCE_DIR}/Suite)
set(copy ${PROJECT_BINARY_DIR}/share/apb/validate)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${suite}/*)
# This list changes when a file is removed, or is added with an old date.
file(CONFIGURE OUTPUT files.txt CONTENT "@files@" @ONLY)
add_custom_command(OUTPUT suite.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${copy}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${suite} ${copy}
  COMMAND ${CMAKE_COMMAND} -E touch suite.stamp
  DEPENDS ${files} ${CMAKE_CURRENT_BINARY_DIR}/files.txt
  VERBATIM)
add_custom_target(validation-suite DEPENDS suite.stamp)
add_dependencies(APBValidate validation-suite)
install(DIRECTORY ${copy} DESTINATION share/apb
  PATTERN ".clang-*" EXCLUDE PATTERN compile_flags.txt EXCLUDE)

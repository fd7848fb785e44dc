# Unpacks the reference collection to where `apb eval` looks for it.

# Debian's interpreter sees Debian's Python packages; another one may not.
find_program(APB_PYTHON python3 HINTS /usr/bin REQUIRED)

set(labelled ${CMAKE_CURRENT_SOURCE_DIR}/collection)
set(unpacked ${PROJECT_BINARY_DIR}/share/apb/collection)
set(unpack ${PROJECT_SOURCE_DIR}/utils/unpack-collection)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${labelled}/*)
# This list changes when a file is removed, or is added with an old date.
file(CONFIGURE OUTPUT files.txt CONTENT "@files@" @ONLY)

add_custom_command(OUTPUT unpacked.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${unpacked}
  COMMAND ${APB_PYTHON} ${unpack} ${labelled} ${unpacked}
  COMMAND ${CMAKE_COMMAND} -E copy ${labelled}/collection.json
    ${unpacked}/sequential
  COMMAND ${CMAKE_COMMAND} -E touch unpacked.stamp
  DEPENDS ${files} ${CMAKE_CURRENT_BINARY_DIR}/files.txt ${unpack}
    ${PROJECT_SOURCE_DIR}/utils/apbtest/labels.py
  COMMENT "Unpacking the reference collection"
  VERBATIM)
add_custom_target(collection DEPENDS unpacked.stamp)
add_dependencies(apb collection)
install(DIRECTORY ${unpacked} DESTINATION share/apb)

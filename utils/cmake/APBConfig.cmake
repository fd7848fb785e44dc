# find_package(APB) gives apb_parallelize(), the command APB::apb, the plugins
# APB::ClangPlugin and APB::Passes, and a library for each layer, such as
# APB::Driver. Only those libraries need other packages; the component
# "Libraries" insists on them.

include(${CMAKE_CURRENT_LIST_DIR}/APBTools.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/APBParallelize.cmake)

if(CMAKE_CXX_COMPILER_LOADED)
  find_package(nlohmann_json 3.11 QUIET)
  find_package(simdjson QUIET)
endif()
if(nlohmann_json_FOUND AND simdjson_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/APBLibraries.cmake)
elseif("Libraries" IN_LIST APB_FIND_COMPONENTS)
  set(APB_FOUND FALSE)
  set(APB_NOT_FOUND_MESSAGE "APB's libraries need a C++ project and, on Debian, \
the packages nlohmann-json3-dev and libsimdjson-dev.")
endif()

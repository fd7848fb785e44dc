add_executable(apb
  Main.cpp
  SharedOptions.cpp)
target_link_libraries(apb PRIVATE APBFrontend ${CLANG_CPP_LIBRARY} LLVM)
target_compile_definitions(apb PRIVATE APB_VERSION="${PROJECT_VERSION}")
install(TARGETS apb RUNTIME DESTINATION bin)
set_target_properties(apb PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

# SharedOptions.cpp comes first: static objects are built in link order, and the
# other files' options register with its subcommands.
add_executable(apb
  SharedOptions.cpp
  AnnotateCommand.cpp
  CheckCommand.cpp
  CompareCommand.cpp
  EvalCommand.cpp
  LoadSnapshot.cpp
  Main.cpp
  MergeCommand.cpp
  ReportCommand.cpp
  ReportOptions.cpp
  ServeCommand.cpp
  SnapshotCommand.cpp
  StripCommand.cpp
  VerdictCommand.cpp)
target_link_libraries(apb PRIVATE
  APBCheck APBDriver APBEval APBJudge APBReader APBReport APBServe
  ${CLANG_CPP_LIBRARY} LLVM)
target_compile_definitions(apb PRIVATE APB_VERSION="${PROJECT_VERSION}")
install(TARGETS apb RUNTIME DESTINATION bin)
set_target_properties(apb PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

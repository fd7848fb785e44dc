# The first two come first: static objects are built in link order, and the other
# files' options register with their subcommands.
add_executable(apb
  SharedOptions.cpp
  CCCommand.cpp
  AnalysisOptions.cpp
  AnnotateCommand.cpp
  CheckCommand.cpp
  CompareCommand.cpp
  EvalCommand.cpp
  Help.cpp
  LoadSnapshot.cpp
  Main.cpp
  MergeCommand.cpp
  MixTestCommand.cpp
  Observed.cpp
  ProveCommand.cpp
  ReportCommand.cpp
  ReportOptions.cpp
  ServeCommand.cpp
  SnapshotCommand.cpp
  StripCommand.cpp
  ValidateCommand.cpp
  VerdictCommand.cpp)
target_link_libraries(apb PRIVATE
  APBCheck APBDriver APBEval APBJudge APBLauncher APBMixTest APBProve APBReader
  APBReport APBServe APBValidate
  ${CLANG_CPP_LIBRARY} LLVM)
target_compile_definitions(apb PRIVATE APB_VERSION="${PROJECT_VERSION}")
apb_embed(apb Help.txt)
install(TARGETS apb EXPORT APBTools RUNTIME DESTINATION bin)
set_target_properties(apb PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

find_program(APB_PYTHON python3 HINTS /usr/bin REQUIRED)
set(man_page ${PROJECT_BINARY_DIR}/share/man/man1/apb.1)
set(make_man_page ${PROJECT_SOURCE_DIR}/utils/make-man-page)
add_custom_command(OUTPUT ${man_page}
  COMMAND ${APB_PYTHON} ${make_man_page} $<TARGET_FILE:apb> ${man_page}
  DEPENDS apb ${make_man_page}
  VERBATIM)
add_custom_target(man-page ALL DEPENDS ${man_page})
install(FILES ${man_page} DESTINATION share/man/man1)
install(FILES ${PROJECT_SOURCE_DIR}/utils/completion.sh
  DESTINATION share/bash-completion/completions RENAME apb)

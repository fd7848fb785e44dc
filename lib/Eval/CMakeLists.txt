apb_layer(Eval
  SOURCES
    Baseline.cpp
    Collection.cpp
    CommandTemplate.cpp
    Evaluation.cpp
    JobKey.cpp
    JobRunner.cpp
    JobStore.cpp
    Manifest.cpp
    Outputs.cpp
    Paths.cpp
    Printout.cpp
    Referee.cpp
    RunChecks.cpp
    SanitizerReport.cpp
    SourceScan.cpp
    Tool.cpp
    ToolRun.cpp
    Toolchain.cpp
  USES APBReport)
set_source_files_properties(Toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  "APB_LLVM_BIN=\"${LLVM_TOOLS_BINARY_DIR}\";APB_LLVM_LIB=\"${LLVM_LIBRARY_DIR}\"")

foreach(source probe.c scheduler.c)
  configure_file(${source} ${PROJECT_BINARY_DIR}/share/apb/${source} COPYONLY)
endforeach()
install(FILES probe.c scheduler.c DESTINATION share/apb)

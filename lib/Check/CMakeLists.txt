add_subdirectory(Runtime)

apb_layer(Check
  SOURCES
    Check.cpp
    Choices.cpp
    Compile.cpp
    Connect.cpp
    Drafts.cpp
    Filter.cpp
    Flow.cpp
    Hooks.cpp
    Instrument.cpp
    Loops.cpp
    LowerMarks.cpp
    Marks.cpp
    Model.cpp
    Print.cpp
    Program.cpp
    Sharing.cpp
    Simplify.cpp
    SourceLoops.cpp
    Syntax.cpp
    UpdateForms.cpp
    Uses.cpp
    Wording.cpp
  USES APBFrontend APBSupport
  PRECOMPILE
    <llvm/Analysis/LoopInfo.h>
    <llvm/IR/DebugInfoMetadata.h>
    <llvm/IR/IRBuilder.h>
    <llvm/IR/IntrinsicInst.h>
    <llvm/IR/Module.h>)
set_source_files_properties(Program.cpp PROPERTIES COMPILE_DEFINITIONS
  "APB_CLANG=\"${LLVM_TOOLS_BINARY_DIR}/clang\"")
add_dependencies(APBCheck APBCheckRuntime)

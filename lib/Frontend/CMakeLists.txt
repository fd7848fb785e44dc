apb_layer(Frontend
  SOURCES
    LoopFinder.cpp
    LoopReader.cpp
    LoopScope.cpp
    LoopSyntax.cpp
    PrivateIR.cpp
    SourceInput.cpp
    SourceMarks.cpp
    SourceTypes.cpp
  USES APBAnalysis APBSupport
  PRECOMPILE
    <clang/AST/ASTConsumer.h>
    <clang/AST/ASTContext.h>
    <clang/AST/DynamicRecursiveASTVisitor.h>
    <clang/AST/ExprCXX.h>
    <clang/AST/StmtCXX.h>
    <clang/Frontend/CompilerInstance.h>
    <clang/Frontend/FrontendAction.h>
    <clang/Lex/Preprocessor.h>)
target_compile_definitions(APBFrontend PRIVATE
  APB_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

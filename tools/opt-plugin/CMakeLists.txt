add_library(APBPasses MODULE Plugin.cpp)
target_link_libraries(APBPasses PRIVATE APBAnalysis)
target_compile_definitions(APBPasses PRIVATE APB_VERSION="${PROJECT_VERSION}")
install(TARGETS APBPasses LIBRARY DESTINATION lib)

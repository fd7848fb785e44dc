add_subdirectory(Runtime)
add_library(APBCheck INTERFACE)

add_subdirectory(apb)
add_subdirectory(clang-plugin)
add_subdirectory(opt-plugin)

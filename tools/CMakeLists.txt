add_subdirectory(apb)

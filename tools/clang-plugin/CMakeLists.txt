add_library(APBClangPlugin MODULE Plugin.cpp Record.cpp)
target_link_libraries(APBClangPlugin PRIVATE APBDriver APBReader)

add_library(APB MODULE Loader.cpp)
target_link_libraries(APB PRIVATE APBOptions ${CMAKE_DL_LIBS})
target_compile_definitions(APB PRIVATE
  APB_PLUGIN_FILE="$<TARGET_FILE_NAME:APBClangPlugin>")
add_dependencies(APB APBClangPlugin)

set_target_properties(APB PROPERTIES EXPORT_NAME ClangPlugin)
install(TARGETS APB EXPORT APBTools LIBRARY DESTINATION lib)
install(TARGETS APBClangPlugin LIBRARY DESTINATION lib)

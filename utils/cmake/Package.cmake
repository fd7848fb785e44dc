# What is installed besides each folder's own products: the libraries with their
# headers, the CMake package and the manual. Also the Debian package.

include(CMakePackageConfigHelpers)

foreach(layer Analysis Driver Emit Formats Frontend Judge Plan Reader Report
    Restructure Snapshot Support Symbolic Tasks)
  set_target_properties(APB${layer} PROPERTIES EXPORT_NAME ${layer})
  install(TARGETS APB${layer} EXPORT APBLibraries ARCHIVE DESTINATION lib/apb)
  install(DIRECTORY include/apb/${layer} DESTINATION include/apb)
endforeach()
# A user's program is not a plugin, so it links LLVM and Clang itself.
target_link_libraries(APBOptions INTERFACE
  $<INSTALL_INTERFACE:${CLANG_CPP_LIBRARY}>
  $<INSTALL_INTERFACE:${LLVM_LIBRARY_DIR}/libLLVM.so>)
target_compile_features(APBOptions INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
set_target_properties(APBOptions PROPERTIES EXPORT_NAME Options)
install(TARGETS APBOptions isl EXPORT APBLibraries INCLUDES DESTINATION include)

foreach(set APBLibraries APBTools)
  install(EXPORT ${set} NAMESPACE APB:: DESTINATION lib/cmake/APB)
endforeach()
write_basic_package_version_file(APBConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES utils/cmake/APBConfig.cmake utils/cmake/APBParallelize.cmake
  ${PROJECT_BINARY_DIR}/APBConfigVersion.cmake DESTINATION lib/cmake/APB)

install(FILES README.md CHANGELOG.md DESTINATION share/doc/apb)
install(FILES LICENSE DESTINATION share/doc/apb RENAME copyright)
install(DIRECTORY docs DESTINATION share/doc/apb)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME apb)
set(CPACK_PACKAGE_CONTACT "The APB project" CACHE STRING
  "The maintainer of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "automatic parallelizer for C and C++")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "APB adds OpenMP or OpenACC directives to loops, with the guards and maps that
keep their results the same. It stands in front of Clang or GCC in a build,
explains each loop that stays sequential, and judges anybody's directives.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
# dpkg-shlibdeps adds the libraries, but may miss libLLVM behind its symbolic link.
# Clang's own headers come with clang-22.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, libllvm22, libomp-22-dev")
# For `apb eval`.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "g++, gcc, libclang-rt-22-dev, liboffload-22-dev, llvm-22")
# For exported fixes, proofs, lit suites, and programs that use the libraries.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "bash-completion, clang-tools-22, cmake, cvc4, frama-c-base, why3, z3, \
libclang-22-dev, libclang-cpp22-dev, libpolly-22-dev, libsimdjson-dev, llvm-22-dev, \
llvm-22-tools, nlohmann-json3-dev")
include(CPack)

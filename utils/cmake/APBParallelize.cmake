# apb_parallelize(<target> [TARGET cpu|simd|gpu|acc] [OPTIONS <option>...])
#
# Compiles the target's C and C++ sources through `apb cc` with these options,
# and adds the OpenMP runtime to its link and to those of its users.

cmake_policy(PUSH)
cmake_policy(VERSION 3.16...3.25)

function(apb_parallelize target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" TARGET OPTIONS)
  if(NOT DEFINED arg_TARGET)
    set(arg_TARGET cpu)
  endif()
  if(DEFINED arg_UNPARSED_ARGUMENTS OR arg_OPTIONS MATCHES "--target"
      OR NOT arg_TARGET MATCHES "^(cpu|simd|gpu|acc)$")
    message(FATAL_ERROR "The usage is apb_parallelize(<target> "
      "[TARGET cpu|simd|gpu|acc] [OPTIONS <option>...]).")
  endif()
  set(type "")
  if(TARGET ${target})
    get_target_property(type ${target} TYPE)
  endif()
  if(NOT type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE|OBJECT)_LIBRARY)$")
    message(FATAL_ERROR "apb_parallelize: '${target}' is no target with "
      "sources. Call it after add_executable or add_library.")
  endif()

  get_target_property(apb APB::apb LOCATION)
  foreach(language C CXX)
    if(NOT CMAKE_${language}_COMPILER_LOADED)
      continue()
    endif()
    get_property(inner TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
    # This call takes the place of an `apb cc` that the whole project has.
    if(inner MATCHES "(^|/)apb;cc(;|$)")
      set(inner "")
    endif()
    set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER
      ${apb} cc --target=${arg_TARGET} --runtime=link ${arg_OPTIONS} ${inner})

    set(link "")
    if(arg_TARGET STREQUAL "acc")
      set(link -fopenacc)
    elseif(NOT arg_TARGET STREQUAL "simd")
      find_package(OpenMP QUIET COMPONENTS ${language})
      if(NOT OpenMP_${language}_FOUND)
        message(FATAL_ERROR "apb_parallelize: ${CMAKE_${language}_COMPILER} has "
          "no OpenMP runtime. On Debian, that of clang-22 is libomp-22-dev.")
      endif()
      # Only the link gets these. The sources must not see OpenMP.
      if(arg_TARGET STREQUAL "gpu")
        set(link -fopenmp)
      else()
        set(link ${OpenMP_${language}_LIBRARIES})
      endif()
    endif()
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${link})
    if(type MATCHES "STATIC|OBJECT")
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
        ${link})
    endif()
  endforeach()
endfunction()

cmake_policy(POP)

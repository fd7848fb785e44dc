# Debian's interpreter sees Debian's Python packages; another one may not.
find_program(APB_PYTHON python3 HINTS /usr/bin REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_test(NAME lit COMMAND
  ${APB_PYTHON} ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(unit)

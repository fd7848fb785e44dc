# The worker, which is part of `apb`.
apb_layer(Serve
  SOURCES
    Answer.cpp
    SystemHeaders.cpp
    Worker.cpp
  USES APBDriver)

# The server, which is a program of its own and has no Clang in it.
find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)
find_library(HTTPLIB_LIBRARY cpp-httplib REQUIRED)
apb_layer(Server
  SOURCES
    Assets.cpp
    Server.cpp
    Workers.cpp
  USES APBSupport ${HTTPLIB_LIBRARY})
target_include_directories(APBServer SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
# As the library was built; they change the layout of its classes.
target_compile_definitions(APBServer PRIVATE
  CPPHTTPLIB_BROTLI_SUPPORT CPPHTTPLIB_OPENSSL_SUPPORT CPPHTTPLIB_ZLIB_SUPPORT)
apb_embed(Server
  Examples/dependences.c
  Examples/histogram.c
  Examples/jacobi.c
  Examples/matmul.c
  Examples/reductions.c
  Examples/saxpy.c
  Examples/vectors.cpp
  Page/dom.js
  Page/editor.js
  Page/index.html
  Page/listing.js
  Page/page.css
  Page/page.js
  Page/verdicts.js)

add_executable(apb-serve ServerMain.cpp)
target_link_libraries(apb-serve PRIVATE APBServer LLVM)
set_target_properties(apb-serve PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/apb
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS apb-serve RUNTIME DESTINATION libexec/apb)

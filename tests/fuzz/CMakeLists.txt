# It is always compiled, so that it cannot rot, but only libFuzzer can supply its main().
file(GLOB sources CONFIGURE_DEPENDS *.c)
if(MAZESOLVE_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(fuzz ${sources})
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz OBJECT ${sources})
endif()
target_link_libraries(fuzz PRIVATE test_support)

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC $<TARGET_FILE:mazesolve_whole> ${mazesolve_needs}
                                          PkgConfig::MAZESOLVE_DEPS PkgConfig::LEPTONICA PkgConfig::CMOCKA)
add_dependencies(test_support mazesolve_whole)
target_compile_definitions(test_support PUBLIC MAZESOLVE_PATH="$<TARGET_FILE:mazesolve>"
                                               SOURCE_DIRECTORY="${PROJECT_SOURCE_DIR}"
                                               SANITIZERS="${MAZESOLVE_SANITIZE}")

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
pkg_check_modules(ENCODERS REQUIRED IMPORTED_TARGET libjpeg libwebp libwebpmux)
target_link_libraries(test_image_encodings PRIVATE PkgConfig::ENCODERS)
add_executable(planted robots/planted.c)
target_compile_options(planted PRIVATE -fno-sanitize=all) # it starts thousands of times
target_link_options(planted PRIVATE -fno-sanitize=all)
target_compile_definitions(test_grade PRIVATE PLANTED_PATH="$<TARGET_FILE:planted>")
add_dependencies(test_grade planted)
target_link_options(test_allocations PRIVATE LINKER:--wrap=mmap,--wrap=munmap,--wrap=mremap)
set_tests_properties(test_allocations PROPERTIES LABELS unsanitized) # it replaces malloc, as they do
set_tests_properties(test_exhaustive test_route_programs PROPERTIES LABELS slow COST 100)

# The golden files, and every page of the manual that shows a command with its output.
file(GLOB pages CONFIGURE_DEPENDS golden/*.md ../README.md ../docs/*.md)
foreach(page IN LISTS pages)
  file(STRINGS ${page} blocks REGEX "^```console$")
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${page})
  if(blocks)
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/transcript.sh ${PROJECT_BINARY_DIR} ${page})
  endif()
endforeach()

file(GLOB tool_tests CONFIGURE_DEPENDS tools/*.sh)
list(FILTER tool_tests EXCLUDE REGEX /common.sh$)
foreach(script IN LISTS tool_tests)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND bash ${script} ${PROJECT_BINARY_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS unsanitized)
endforeach()

add_test(NAME corpus COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/corpus.sh ${PROJECT_BINARY_DIR})
set_tests_properties(corpus PROPERTIES SKIP_RETURN_CODE 77)

# These limit their address space, or link the library to a program of their own.
set_tests_properties(tests/golden/limits.md tests/golden/textbook.md docs/library.md docs/own-solver.md PROPERTIES LABELS unsanitized)

# The tests that run the library on several threads, for ThreadSanitizer.
set(threaded_tests test_read_large test_shortest test_costs test_study)
set_property(TEST ${threaded_tests} tests/golden/compare.md tests/golden/grade.md APPEND PROPERTY LABELS threads)
add_custom_target(threaded_tests DEPENDS ${threaded_tests} mazesolve)

add_subdirectory(bench EXCLUDE_FROM_ALL)
add_subdirectory(fuzz)

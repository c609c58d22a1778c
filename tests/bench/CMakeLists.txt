# The baseline is built as its own header says, whatever the project's flags.
add_executable(plain_bfs plain_bfs.c)
target_compile_options(plain_bfs PRIVATE -O2)
set_target_properties(plain_bfs PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF POSITION_INDEPENDENT_CODE OFF)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(plain_bfs|peers|mouse)\\.c$")
add_executable(bench ${sources})
set_source_files_properties(queries.c PROPERTIES COMPILE_OPTIONS "-O2;-fno-lto")
target_link_libraries(bench PRIVATE mazesolve_static PkgConfig::MAZESOLVE_DEPS m)
target_compile_definitions(bench PRIVATE MAZESOLVE_PATH="$<TARGET_FILE:mazesolve>"
                                         BENCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
add_executable(mouse mouse.c)
add_dependencies(bench mazesolve plain_bfs mouse)

find_library(TCOD_LIBRARY tcod)
find_library(IGRAPH_LIBRARY igraph)
find_path(IGRAPH_HEADERS igraph.h PATH_SUFFIXES igraph)
if(TCOD_LIBRARY AND IGRAPH_LIBRARY AND IGRAPH_HEADERS)
  add_executable(peers peers.c)
  target_include_directories(peers SYSTEM PRIVATE ${IGRAPH_HEADERS})
  target_link_libraries(peers PRIVATE ${TCOD_LIBRARY} ${IGRAPH_LIBRARY})
  add_dependencies(bench peers)
endif()

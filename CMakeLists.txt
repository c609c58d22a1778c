cmake_minimum_required(VERSION 4.4)

file(STRINGS include/mazesolve/base.h version_line REGEX "define MS_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(mazesolve VERSION ${version} LANGUAGES C
        DESCRIPTION "Read, generate and solve mazes, and compare solvers by their steps")

if((CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16) OR
   (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "mazesolve needs GCC 16 or Clang 22, and this is "
                      "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  option(BUILD_TESTING "Build the tests, which need cmocka" ON)
endif()
option(MAZESOLVE_STRICT "Treat warnings as errors" OFF)
set(MAZESOLVE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wno-missing-field-initializers
                    -ffp-contract=off $<$<BOOL:${MAZESOLVE_STRICT}>:-Werror>)
if(MAZESOLVE_SANITIZE)
  add_compile_options(-fsanitize=${MAZESOLVE_SANITIZE} -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=${MAZESOLVE_SANITIZE})
  # Instrumentation can prevent the unrolling that a pragma asks for.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MAZESOLVE_DEPS REQUIRED IMPORTED_TARGET jansson>=2.14 libutf8proc>=2.6 libpng>=1.6.37
                  zlib>=1.2.11 libturbojpeg>=2.1 libgif>=5.2)
set(mazesolve_needs ${MAZESOLVE_DEPS_LINK_LIBRARIES} -pthread m ${CMAKE_DL_LIBS})

add_subdirectory(src)
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

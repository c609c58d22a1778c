file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER library_sources EXCLUDE REGEX "^cli/templates/")
set(command_sources ${library_sources})
list(FILTER library_sources EXCLUDE REGEX "^cli/")
list(FILTER command_sources INCLUDE REGEX "^cli/")

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(simd/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2;-mpopcnt")
else()
  list(REMOVE_ITEM library_sources simd/avx2.c simd/sse2.c)
endif()

# Finds the pkg-config `module`, whose library `source` loads on first use, and defines
# MS_<name>_SONAME in that file. See image/shared_library.h.
function(find_loaded_library name module source)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${module})
  list(GET ${name}_LINK_LIBRARIES 0 library)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${library} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE ".*SONAME +([^\n]+).*" "\\1" soname "${headers}")
  list(TRANSFORM ${name}_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE include_options)
  list(REMOVE_ITEM include_options -isystem/usr/include) # it would precede the compiler's own headers
  set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS MS_${name}_SONAME="${soname}"
                                                   COMPILE_OPTIONS "${include_options}")
  set(loaded_sonames ${loaded_sonames} ${soname} PARENT_SCOPE)
endfunction()

find_loaded_library(LEPTONICA lept>=1.82 image/leptonica.c)
find_loaded_library(SDL sdl2>=2.26 image/codecs/bmp.c)
find_loaded_library(JPEG libjpeg>=2.1 image/codecs/jpeg.c)
find_loaded_library(EXIF libexif>=0.6.24 image/codecs/orientation.c)
find_loaded_library(NETPBM netpbm image/codecs/pnm.c)
find_loaded_library(WEBP libwebpdemux>=1.2 image/codecs/webp.c)

add_compile_definitions(MS_CHECK_STATUS)

add_library(mazesolve_objects OBJECT ${library_sources})
target_include_directories(mazesolve_objects PRIVATE ${PROJECT_SOURCE_DIR}/include .)
target_link_libraries(mazesolve_objects PRIVATE PkgConfig::MAZESOLVE_DEPS Threads::Threads)
target_include_directories(mazesolve_objects SYSTEM PRIVATE ${LEPTONICA_INCLUDE_DIRS})
target_compile_options(mazesolve_objects PRIVATE -fno-semantic-interposition)

# The library is linked into one object first. Link-time optimization then runs once, and makes the
# explorers' opaque calls to the simulator free; and the static library can hide its inner names.
add_executable(mazesolve_whole $<TARGET_OBJECTS:mazesolve_objects>)
set_target_properties(mazesolve_whole PROPERTIES SUFFIX .o LINK_OPTIONS "-r;-nostdlib")
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  include(CheckIPOSupported)
  check_ipo_supported(RESULT has_lto LANGUAGES C)
  set_target_properties(mazesolve_objects mazesolve_whole PROPERTIES
                        INTERPROCEDURAL_OPTIMIZATION ${has_lto})
endif()
target_link_options(mazesolve_whole PRIVATE $<$<C_COMPILER_ID:GNU>:-flinker-output=nolto-rel>)
add_custom_command(OUTPUT mazesolve.o DEPENDS mazesolve_whole
                   COMMAND ${CMAKE_OBJCOPY} --localize-hidden $<TARGET_FILE:mazesolve_whole> mazesolve.o)
add_custom_target(mazesolve_public DEPENDS mazesolve.o)

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(mazesolve_${kind} ${type} ${CMAKE_CURRENT_BINARY_DIR}/mazesolve.o)
  add_dependencies(mazesolve_${kind} mazesolve_public)
  set_target_properties(mazesolve_${kind} PROPERTIES OUTPUT_NAME mazesolve LINKER_LANGUAGE C)
  target_include_directories(mazesolve_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(mazesolve_${kind} PRIVATE ${mazesolve_needs})
endforeach()
set_target_properties(mazesolve_static PROPERTIES EXPORT_NAME static)
set(soname 3) # rises with each incompatible change; see tests/install/check_abi.sh
set_target_properties(mazesolve_shared PROPERTIES EXPORT_NAME mazesolve
                      VERSION ${soname}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH} SOVERSION ${soname})
add_library(mazesolve::mazesolve ALIAS mazesolve_shared)
add_library(mazesolve::static ALIAS mazesolve_static)

# The command is given the public headers and names only.
add_executable(mazesolve ${command_sources})
target_include_directories(mazesolve PRIVATE cli)
target_link_libraries(mazesolve PRIVATE mazesolve_static)
set_target_properties(mazesolve PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(mazesolve mazesolve_shared) # so that building the command is enough to install

if(PROJECT_IS_TOP_LEVEL)
  include(install.cmake)
endif()

# A user's project. It fetches mazesolve from REPOSITORY if that is set, and otherwise finds it.
cmake_minimum_required(VERSION 4.4)
project(user C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(mazesolve GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(mazesolve)
else()
  find_package(mazesolve 1 REQUIRED)
endif()

foreach(library mazesolve static)
  add_executable(with_${library} ${PROGRAM})
  target_link_libraries(with_${library} PRIVATE mazesolve::${library})
endforeach()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS mazesolve)
install(TARGETS mazesolve_shared mazesolve_static EXPORT mazesolve
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/mazesolve)
install(EXPORT mazesolve NAMESPACE mazesolve:: FILE mazesolveConfig.cmake DESTINATION ${package_directory})
write_basic_package_version_file(mazesolveConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mazesolveConfigVersion.cmake DESTINATION ${package_directory})

# The installed file finds the rest from its own location, so that --prefix may be given at any time.
list(JOIN MAZESOLVE_DEPS_LDFLAGS " " needs)
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(headers "\${pcfiledir}/${to_headers}")
set(libraries "-L\${pcfiledir}/.. -lmazesolve")
configure_file(mazesolve.pc.in installed/mazesolve.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/installed/mazesolve.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
# With PKG_CONFIG_PATH set to the build directory, a program can use the library where it was built.
set(headers ${PROJECT_SOURCE_DIR}/include)
set(libraries "${CMAKE_CURRENT_BINARY_DIR}/libmazesolve.a ${needs} -pthread -lm")
configure_file(mazesolve.pc.in ${PROJECT_BINARY_DIR}/mazesolve-uninstalled.pc @ONLY)

set(completions ${PROJECT_SOURCE_DIR}/scripts/completions)
install(FILES ${completions}/mazesolve.bash RENAME mazesolve
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${completions}/mazesolve.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh looks in one directory under /usr, and in another under any other prefix.
install(CODE "set(zsh_directory site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES \"(^|/DEB/[^/]+)/usr$\" AND EXISTS /etc/debian_version)
    set(zsh_directory vendor-completions)
  endif()")
install(FILES ${completions}/mazesolve.zsh RENAME _mazesolve
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_directory})
install(FILES ${PROJECT_SOURCE_DIR}/docs/mazesolve.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/mazes TYPE DOC PATTERN *.1 EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mazesolve authors")
set(CPACK_PACKAGE_DESCRIPTION "The command, and the C library with its headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot see the libraries that are loaded on first use. Debian Policy, section 8.1,
# derives the name of a library's package from its soname.
list(TRANSFORM loaded_sonames TOLOWER OUTPUT_VARIABLE loaded_packages)
list(TRANSFORM loaded_packages REPLACE "([0-9])\\.so\\." "\\1-")
list(TRANSFORM loaded_packages REPLACE "\\.so\\." "")
list(JOIN loaded_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)

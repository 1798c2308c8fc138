include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/grundy)

install(TARGETS grundy EXPORT grundy-targets)
install(DIRECTORY include/grundy TYPE INCLUDE)
install(EXPORT grundy-targets NAMESPACE grundy:: DESTINATION ${package_dir})
if(GRUNDY_BUILD_PROGRAM)
  install(TARGETS grundy_program COMPONENT program)
endif()

# A program written against one release works with every later one.
write_basic_package_version_file(grundy-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/grundy-config.cmake ${PROJECT_BINARY_DIR}/grundy-config-version.cmake
        DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC COMPONENT program)

if(PROJECT_IS_TOP_LEVEL AND GRUNDY_BUILD_PROGRAM AND NOT SKBUILD)
  include(${CMAKE_CURRENT_LIST_DIR}/packages.cmake)
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_hint OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind REQUIRED CONFIG HINTS ${nanobind_hint})

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(grundy_python STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
grundy_compile_options(grundy_python)
# Most of the time goes to nanobind's headers, so the bindings are always one unit.
set_target_properties(grundy_python PROPERTIES OUTPUT_NAME _core UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(grundy_python PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(grundy_python PRIVATE grundy)

if(SKBUILD)
  install(TARGETS grundy_python LIBRARY DESTINATION grundy)
  install(TARGETS grundy_program RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  # For work on the bindings: PYTHONPATH=python then finds the whole package.
  set_target_properties(grundy_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/grundy)
endif()

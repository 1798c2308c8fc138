find_package(CLI11 2.1 REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(grundy_program ${sources})
grundy_compile_options(grundy_program)
grundy_unite_folders(grundy_program ${sources})
set_target_properties(grundy_program PROPERTIES OUTPUT_NAME grundy RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(grundy_program PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(grundy_program PRIVATE grundy CLI11::CLI11)

# Loading the shared C++ runtime takes longer than a small question does.
if(NOT GRUNDY_SANITIZE)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" GRUNDY_CAN_LINK_RUNTIME_STATICALLY)
  if(GRUNDY_CAN_LINK_RUNTIME_STATICALLY)
    target_link_options(grundy_program PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()

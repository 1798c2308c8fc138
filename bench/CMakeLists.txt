# The other side of each comparison gets the best settings for this machine.
add_custom_target(plain_programs)
foreach(name plain_subtraction plain_sparse plain_rules plain_lists plain_judges empty)
  add_executable(${name} ${name}.cpp)
  grundy_compile_options(${name})
  target_compile_options(${name} PRIVATE -O3 -march=native)
  add_dependencies(plain_programs ${name})
endforeach()

# These use the library, so they are built as it is.
foreach(name copy_numbers cram_function)
  add_executable(${name} ${name}.cpp)
  grundy_compile_options(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE grundy)
  add_dependencies(plain_programs ${name})
endforeach()

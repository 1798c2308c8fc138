# The other side of each comparison gets the best settings for this machine.
add_custom_target(plain_programs)
foreach(name plain_subtraction plain_sparse plain_rules plain_judges empty)
  add_executable(${name} ${name}.cpp)
  grundy_compile_options(${name})
  target_compile_options(${name} PRIVATE -O3 -march=native)
  add_dependencies(plain_programs ${name})
endforeach()

# This one uses the library's own reader and writer, so it is built as the library is.
add_executable(copy_numbers copy_numbers.cpp)
grundy_compile_options(copy_numbers)
target_include_directories(copy_numbers PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(copy_numbers PRIVATE grundy)
add_dependencies(plain_programs copy_numbers)

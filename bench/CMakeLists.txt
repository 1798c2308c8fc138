# The other side of each comparison gets the best settings for this machine.
add_custom_target(plain_programs)
foreach(name plain_subtraction plain_sparse plain_rules plain_judges empty)
  add_executable(${name} ${name}.cpp)
  grundy_compile_options(${name})
  target_compile_options(${name} PRIVATE -O3 -march=native)
  add_dependencies(plain_programs ${name})
endforeach()

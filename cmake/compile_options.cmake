set(CMAKE_CXX_EXTENSIONS OFF)

# The options of the project's own targets. None of them reaches a user's.
function(grundy_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion)
  if(GRUNDY_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 raises these falsely inside std::string, std::optional and Boost at -O3.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized
                                             -Wno-stringop-overflow -Wno-array-bounds)
  endif()
  if(MINGW)
    # A program needs no library beside it, and has the stack that it would have on Linux.
    target_link_options(${target} PRIVATE -static LINKER:--stack,8388608)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
  endif()
  if(GRUNDY_SANITIZE)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_compile_options(${target} PRIVATE -fsanitize=${GRUNDY_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PRIVATE -fsanitize=${GRUNDY_SANITIZE})
  endif()
  if(GRUNDY_SANITIZE MATCHES address)
    # These check every member access, for little that the address sanitizer does not find.
    target_compile_options(${target} PRIVATE -fno-sanitize=null,object-size,vptr)
  endif()
endfunction()

# With GRUNDY_UNITY, the target's sources under each of its top folders become one unit, so that their headers are
# parsed and instantiated once. A file with compile definitions of its own stays apart.
function(grundy_unite_folders target)
  if(NOT GRUNDY_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} OUTPUT_VARIABLE path)
    string(REGEX MATCH "^[a-z]+/" folder ${path})
    string(MAKE_C_IDENTIFIER "in_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Optimising is most of a build's time, so only the engines get all of it. Against -O3, -O2 saves
# about a sixth of that time, and -O1 nearly half.
function(grundy_optimise target heat)
  if(heat STREQUAL warm)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  elseif(heat STREQUAL cold)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  # Under a sanitizer, optimising such code takes longer than all that the tests run in it.
  if((GRUNDY_SANITIZE AND heat STREQUAL cold) OR (GRUNDY_SANITIZE MATCHES thread AND heat STREQUAL warm))
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)

add_library(grundy STATIC engines/tables/kernels/choose.cpp)
add_library(grundy::grundy ALIAS grundy)
target_include_directories(grundy
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(grundy PRIVATE Threads::Threads Iconv::Iconv ${CMAKE_DL_LIBS})

function(grundy_library_options target)
  grundy_compile_options(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include . ${CMAKE_CURRENT_BINARY_DIR})
  # These are used as headers and hidden, so the installed package does not ask for them.
  target_include_directories(${target} SYSTEM PRIVATE $<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>
                                                      ${FMT_INCLUDE_DIR} ${RAPIDJSON_INCLUDE_DIR} ${Iconv_INCLUDE_DIRS})
  if(GRUNDY_BUILD_FUZZERS AND NOT target MATCHES kernels)
    # The tests share this library, and tracing comparisons would slow them severalfold.
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  endif()
endfunction()
grundy_library_options(grundy)

function(grundy_add_objects name)
  add_library(grundy_${name} OBJECT ${ARGN})
  grundy_library_options(grundy_${name})
  target_sources(grundy PRIVATE $<TARGET_OBJECTS:grundy_${name}>)
endfunction()

# A new source file needs no line here. Its folder decides how hard the compiler works on it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "/kernels/")
set(hot_folders "^engines/(boards|dense|graphs|machine|misere|search|tables)/")
set(cold_folders "^service/(play|schema)/")
set(warm_folders ".")
foreach(heat hot cold warm)
  set(chosen ${sources})
  list(FILTER chosen INCLUDE REGEX ${${heat}_folders})
  list(REMOVE_ITEM sources ${chosen})
  grundy_add_objects(${heat} ${chosen})
  grundy_unite_folders(grundy_${heat} ${chosen})
  grundy_optimise(grundy_${heat} ${heat})
endforeach()

set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS GRUNDY_VERSION="${PROJECT_VERSION}")
grundy_compile_catalogue(${CMAKE_CURRENT_BINARY_DIR}/catalogue_zh.inc ${PROJECT_SOURCE_DIR}/po/zh.po)

file(GLOB kernel_sources CONFIGURE_DEPENDS engines/tables/kernels/*.cpp)
list(FILTER kernel_sources EXCLUDE REGEX "/choose.cpp$")
function(grundy_add_kernels name)
  grundy_add_objects(kernels_${name} ${kernel_sources})
  target_compile_definitions(grundy_kernels_${name} PRIVATE GRUNDY_TARGET=${name})
  target_compile_options(grundy_kernels_${name} PRIVATE ${ARGN})
endfunction()

grundy_add_kernels(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EMSCRIPTEN)
  # The generic tuning would split every unaligned vector load in two.
  grundy_add_kernels(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt -mtune=haswell)
  set_source_files_properties(engines/tables/kernels/choose.cpp PROPERTIES COMPILE_DEFINITIONS GRUNDY_HAS_AVX2_KERNELS)
endif()

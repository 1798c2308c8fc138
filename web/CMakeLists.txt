# The solver as WebAssembly. ./page configures this with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(grundy_page LANGUAGES CXX)

# The compiler must see these libraries' headers, and none of the machine's others that stand beside them.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(header boost/version.hpp fmt/args.h rapidjson/encodedstream.h)
  cmake_path(GET header PARENT_PATH library)
  find_path(${library}_headers ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${library}_headers}/${library} ${PROJECT_BINARY_DIR}/include/${library} SYMBOLIC)
endforeach()
set(FMT_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
set(RAPIDJSON_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
add_library(Boost::headers INTERFACE IMPORTED)
target_include_directories(Boost::headers INTERFACE ${PROJECT_BINARY_DIR}/include)
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/boost-config.cmake "")
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/boost-config-version.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)")

# MEMORY64=2 compiles with 64-bit sizes, as everywhere else, and then lowers the result to the
# 32-bit memory that every browser has. So no size can wrap here that does not wrap natively.
add_compile_options(-Os -fwasm-exceptions -sMEMORY64=2 -Wno-experimental)
add_link_options(-Os -fwasm-exceptions -sMEMORY64=2 -Wno-experimental -Wno-version-check)

add_subdirectory(.. grundy)
# {fmt} only ever fills gaps with text, so its code for locales and floating point is left out.
set_property(SOURCE ${grundy_SOURCE_DIR}/src/base/message.cpp TARGET_DIRECTORY grundy APPEND PROPERTY COMPILE_DEFINITIONS
             "FMT_STATIC_THOUSANDS_SEPARATOR=','" FMT_USE_FLOAT=0 FMT_USE_DOUBLE=0 FMT_USE_LONG_DOUBLE=0)

file(GLOB sources CONFIGURE_DEPENDS bridge/*.cpp)
add_executable(solver ${sources})
grundy_compile_options(solver)
grundy_unite_folders(solver ${sources})
target_include_directories(solver PRIVATE ../src)
target_link_libraries(solver PRIVATE grundy)
target_link_options(solver PRIVATE --no-entry --js-library=${PROJECT_SOURCE_DIR}/bridge/imports.js
  -sMODULARIZE -sEXPORT_NAME=createSolver -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_request_buffer,_answer_request,_reply_size
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2000MB -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB)

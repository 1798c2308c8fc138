# The solver as WebAssembly. ./page configures this with Emscripten.
cmake_minimum_required(VERSION 3.22)
project(grundy_page LANGUAGES CXX)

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

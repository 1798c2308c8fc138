find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(grundy_tests ${sources})
grundy_compile_options(grundy_tests)
# Optimising the tests further would take longer than running them.
target_compile_options(grundy_tests PRIVATE -O1)
target_include_directories(grundy_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(grundy_tests PRIVATE GRUNDY_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                GRUNDY_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(grundy_tests PRIVATE grundy GTest::gtest_main nlohmann_json::nlohmann_json)
add_dependencies(grundy_tests grundy_program examples)
gtest_discover_tests(grundy_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
                     NO_PRETTY_VALUES)

foreach(way install fetch)
  add_test(NAME Package.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${way} ${PROJECT_BINARY_DIR})
  set_tests_properties(Package.${way} PROPERTIES COST 100)
endforeach()

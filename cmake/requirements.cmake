# Finds the libraries that are used as headers, and lists their folders in GRUNDY_HEADER_FOLDERS.

# Sets VARIABLE to the folder that holds HEADER. Headers suit any target, so a cross build takes the machine's own. It
# gets a link to just that library, as it must not see the machine's other headers.
function(grundy_find_headers variable header)
  if(NOT CMAKE_CROSSCOMPILING)
    find_path(${variable} ${header} HINTS ${Boost_INCLUDE_DIRS})
    return()
  endif()
  find_path(${variable} ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include NO_CMAKE_FIND_ROOT_PATH)
  if(${variable})
    cmake_path(GET header PARENT_PATH library)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/headers)
    file(CREATE_LINK ${${variable}}/${library} ${PROJECT_BINARY_DIR}/headers/${library} SYMBOLIC)
    set(${variable} ${PROJECT_BINARY_DIR}/headers PARENT_SCOPE)
  endif()
endfunction()

# This heeds Boost_DIR and Boost_ROOT.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(Boost 1.74 QUIET CONFIG)
endif()
grundy_find_headers(BOOST_INCLUDE_DIR boost/version.hpp)
grundy_find_headers(FMT_INCLUDE_DIR fmt/args.h)
grundy_find_headers(RAPIDJSON_INCLUDE_DIR rapidjson/encodedstream.h)
set(GRUNDY_HEADER_FOLDERS ${BOOST_INCLUDE_DIR} ${FMT_INCLUDE_DIR} ${RAPIDJSON_INCLUDE_DIR})

# Says what to install, all at once and in one line, which python/build_backend.py passes on.
if(GRUNDY_HEADER_FOLDERS MATCHES "-NOTFOUND")
  message(FATAL_ERROR " Building grundy needs the headers of Boost 1.74, {fmt} 8 and RapidJSON. Install them, and try again:\n"
    "  Debian, Ubuntu: apt install libboost-dev libfmt-dev rapidjson-dev\n"
    "  Fedora:         dnf install boost-devel fmt-devel rapidjson-devel\n"
    "  Homebrew:       brew install boost fmt rapidjson\n"
    "  MSYS2:          pacboy -S boost:p fmt:p rapidjson:p\n"
    "  conda-forge:    conda install libboost-devel fmt rapidjson\n")
endif()

cmake_minimum_required(VERSION 3.25)
project(Assay VERSION 0.1.0 LANGUAGES C CXX)

option(ASSAY_WORKBENCH "Build the Qt application as well as the command" ON)
option(ASSAY_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include_directories("${PROJECT_SOURCE_DIR}")
# The same for libraries and programs, so that they can share a precompiled header.
add_compile_options(-fPIC)
# Aggregates are often built from their leading members, the rest keeping their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # Without its timestamp a precompiled header is the same on every build, as ccache needs.
    add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
    if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "ccache")
        # CMake would also name the header's source, by a path that ccache cannot make relative.
        set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE>)
    endif()
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

# The sources under some folders. A new file needs no line in a CMakeLists.txt.
function(assay_sources result)
    set(patterns ${ARGN})
    list(TRANSFORM patterns APPEND "/*.cpp")
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
    set(${result} ${found} PARENT_SCOPE)
endfunction()

set(ASSAY_STANDARD_HEADERS
    <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <mutex> <optional>
    <ranges> <set> <span> <sstream> <stop_token> <string> <thread> <unordered_map> <variant>
    <vector> <fmt/format.h>)

add_subdirectory(model)
add_subdirectory(resources)
add_subdirectory(engine)
add_subdirectory(backends)
if(ASSAY_WORKBENCH)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Svg Test Widgets)
    add_subdirectory(ui)
endif()
add_subdirectory(app)
if(ASSAY_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

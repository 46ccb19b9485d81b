cmake_minimum_required(VERSION 3.25)
project(Assay VERSION 0.1.0 LANGUAGES C CXX)

option(ASSAY_WORKBENCH "Build the Qt application as well as the command" ON)
option(ASSAY_TESTS "Build the tests and benchmarks" ON)
option(ASSAY_UNITS "Compile the sources of a folder together, in half the time" ON)
set(ASSAY_APART "" CACHE STRING "Sources, from the top folder, that are still compiled one by one")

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

# Replaces a list of sources with generated files that each include up to 20 of one folder. Those of
# CMake's own unity builds hold absolute paths, so a clone elsewhere would miss the compiler cache.
function(assay_units list)
    if(NOT ASSAY_UNITS)
        return()
    endif()
    set(alone ${ASSAY_APART} ${ASSAY_NEVER_IN_UNITS})
    foreach(source IN LISTS ${list})
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        cmake_path(GET source PARENT_PATH folder)
        list(LENGTH "seen_${folder}" earlier)
        list(APPEND "seen_${folder}" "${source}")
        math(EXPR number "${earlier} / 20")
        if(source IN_LIST alone)
            list(APPEND apart "${PROJECT_SOURCE_DIR}/${source}")
        else()
            list(APPEND units "${folder}/${number}")
            string(APPEND "text_${folder}/${number}" "#include \"${source}\"\n")
        endif()
    endforeach()
    list(REMOVE_DUPLICATES units)
    foreach(unit IN LISTS units)
        set(file "${PROJECT_BINARY_DIR}/units/${unit}.cpp")
        file(CONFIGURE OUTPUT "${file}" CONTENT "${text_${unit}}")
        list(APPEND apart "${file}")
    endforeach()
    set(${list} ${apart} PARENT_SCOPE)
endfunction()

# Each has macros of its own.
set(ASSAY_NEVER_IN_UNITS model/message/message.cpp model/version.cpp tests/support/checkout.cpp
    tests/support/scripted_model.cpp ui/plans/source/code_editor.cpp)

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

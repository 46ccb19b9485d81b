find_package(doctest REQUIRED)

assay_sources(support_sources support)
add_library(assay_test_support STATIC ${support_sources})
target_link_libraries(assay_test_support PUBLIC assay_wiring doctest::doctest rapidcheck)
target_precompile_headers(assay_test_support
    PRIVATE ${ASSAY_STANDARD_HEADERS} <nlohmann/json.hpp>)
set_source_files_properties(support/checkout.cpp PROPERTIES
    COMPILE_DEFINITIONS "ASSAY_CHECKOUT=\"${PROJECT_SOURCE_DIR}\"")

add_library(assay_test_main OBJECT test_main.cpp)
target_link_libraries(assay_test_main PUBLIC assay_test_support)
# The product is tested as it ships, but optimising the tests' own code only slows the build.
target_compile_options(assay_test_main PUBLIC -O0)
target_precompile_headers(assay_test_main PRIVATE ${ASSAY_STANDARD_HEADERS} <nlohmann/json.hpp>)

# One program a folder of tests, and one CTest entry a file.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
    model/*_test.cpp engine/*_test.cpp backends/*_test.cpp app/*_test.cpp layout/*_test.cpp)
foreach(file IN LISTS test_files)
    cmake_path(GET file PARENT_PATH folder)
    string(REPLACE "/" "_" program "test_${folder}")
    if(NOT TARGET ${program})
        add_executable(${program})
        target_link_libraries(${program} PRIVATE assay_test_main assay_test_support)
        target_precompile_headers(${program} REUSE_FROM assay_test_main)
        add_dependencies(${program} assay_helper_programs)
    endif()
    target_sources(${program} PRIVATE ${file})
    string(REPLACE "_test.cpp" "" name "${file}")
    add_test(NAME ${name} COMMAND ${program} "--source-file=*/tests/${file}")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
target_sources(test_app_cli PRIVATE app/cli/workspace.cpp)
target_link_libraries(test_app_cli PRIVATE assay_cli)
add_dependencies(test_app_cli assay)
target_sources(test_app_campaign PRIVATE app/cli/workspace.cpp)
add_dependencies(test_app_campaign assay)
target_sources(test_engine_lift PRIVATE engine/lift/used_library.cpp)
target_sources(test_layout PRIVATE layout/include_rules.cpp)

if(ASSAY_WORKBENCH)
    add_subdirectory(ui)
endif()
add_subdirectory(benchmarks)

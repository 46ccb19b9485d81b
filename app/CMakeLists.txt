assay_sources(wiring_sources wiring)
assay_units(wiring_sources)
add_library(assay_wiring STATIC ${wiring_sources})
target_link_libraries(assay_wiring PUBLIC assay_backends assay_resources)
target_precompile_headers(assay_wiring REUSE_FROM assay_model)

add_executable(assay-parse helpers/parse_main.cpp)
target_link_libraries(assay-parse PRIVATE assay_libclang assay_backends)

add_executable(assay-layout helpers/layout_main.cpp)
target_link_libraries(assay-layout PRIVATE assay_cgraph)

add_executable(assay-desktop helpers/desktop_main.cpp)
target_link_libraries(assay-desktop PRIVATE assay_atspi)

# What is wired to the backends starts these at run time, from its own folder.
add_custom_target(assay_helper_programs)
add_dependencies(assay_helper_programs assay-parse assay-layout assay-desktop)

find_package(CLI11 REQUIRED)
assay_sources(cli_sources cli mcp)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
assay_units(cli_sources)
add_library(assay_cli STATIC ${cli_sources})
target_link_libraries(assay_cli PUBLIC assay_wiring PRIVATE CLI11::CLI11)
target_precompile_headers(assay_cli REUSE_FROM assay_model)
add_executable(assay cli/main.cpp)
target_link_libraries(assay PRIVATE assay_cli)
add_dependencies(assay assay_helper_programs)

if(ASSAY_WORKBENCH)
    assay_sources(workbench_sources workbench)
    add_executable(assay-workbench ${workbench_sources})
    target_link_libraries(assay-workbench PRIVATE assay_ui assay_wiring)
    add_dependencies(assay-workbench assay_helper_programs)
endif()

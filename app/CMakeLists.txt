assay_sources(wiring_sources wiring)
add_library(assay_wiring STATIC ${wiring_sources})
target_link_libraries(assay_wiring PUBLIC assay_backends assay_resources)
target_precompile_headers(assay_wiring REUSE_FROM assay_model)

add_executable(assay-parse helpers/parse_main.cpp)
target_link_libraries(assay-parse PRIVATE assay_libclang)

add_executable(assay-layout helpers/layout_main.cpp)
target_link_libraries(assay-layout PRIVATE assay_cgraph)

assay_sources(cli_sources cli)
add_executable(assay ${cli_sources})
target_link_libraries(assay PRIVATE assay_wiring)
target_precompile_headers(assay REUSE_FROM assay_model)

if(ASSAY_WORKBENCH)
    assay_sources(workbench_sources workbench)
    add_executable(assay-workbench ${workbench_sources})
    target_link_libraries(assay-workbench PRIVATE assay_ui assay_wiring)
endif()

assay_sources(sources .)
add_library(assay_engine STATIC ${sources})
target_link_libraries(assay_engine PUBLIC assay_model)
target_precompile_headers(assay_engine PRIVATE ${ASSAY_STANDARD_HEADERS})

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
    example/* fuzzers/* jvm/* reports/* runtime/* schemas/*
    ../docs/*gates.md ../docs/ladder.md) # their tables explain each violation's code
add_custom_command(OUTPUT embedded_files.cpp
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${embedded}" -DOUTPUT=embedded_files.cpp
            -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
    DEPENDS ${embedded} embed.cmake
    VERBATIM)
add_library(assay_resources STATIC embedded.cpp embedded_files.cpp)

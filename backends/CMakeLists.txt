# What runs inside a helper program is a library of its own, so that the command and the workbench
# link neither libclang, Graphviz nor AT-SPI.
assay_sources(parser_sources libclang)
assay_units(parser_sources)
assay_sources(layout_sources cgraph)
assay_sources(desktop_sources atspi)
assay_units(desktop_sources)
assay_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/(libclang|libclang/[a-z]+|cgraph|atspi)/[^/]*$")
assay_units(sources)

pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
find_library(YAML_LIBRARY yaml-cpp REQUIRED)
add_library(assay_backends STATIC ${sources})
target_link_libraries(assay_backends
    PUBLIC assay_engine PRIVATE assay_resources PkgConfig::zip SQLite::SQLite3 "${YAML_LIBRARY}")
target_precompile_headers(assay_backends REUSE_FROM assay_model)

find_path(LIBCLANG_INCLUDE_DIR clang-c/Index.h HINTS /usr/lib/llvm-19/include REQUIRED)
find_library(LIBCLANG_LIBRARY NAMES clang-19 clang HINTS /usr/lib/llvm-19/lib REQUIRED)
add_library(assay_libclang STATIC ${parser_sources})
target_include_directories(assay_libclang SYSTEM PUBLIC "${LIBCLANG_INCLUDE_DIR}")
target_link_libraries(assay_libclang PUBLIC assay_engine "${LIBCLANG_LIBRARY}")
target_precompile_headers(assay_libclang REUSE_FROM assay_model)

if(layout_sources)
    pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET libgvc libcgraph)
    add_library(assay_cgraph STATIC ${layout_sources})
    target_link_libraries(assay_cgraph PUBLIC PkgConfig::graphviz nlohmann_json::nlohmann_json)
endif()

find_library(CAPSTONE_LIBRARY capstone REQUIRED)
target_link_libraries(assay_backends PRIVATE "${CAPSTONE_LIBRARY}")

find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED) # the library is loaded at run time
target_include_directories(assay_backends SYSTEM PRIVATE "${CURL_INCLUDE_DIR}")

find_library(ZLIB_LIBRARY z REQUIRED)
target_link_libraries(assay_backends PRIVATE "${ZLIB_LIBRARY}")

pkg_check_modules(desktop REQUIRED IMPORTED_TARGET atspi-2 gobject-2.0 libpng xcb xcb-xtest)
add_library(assay_atspi STATIC ${desktop_sources})
target_link_libraries(assay_atspi PUBLIC assay_backends PkgConfig::desktop)

# Writes OUTPUT, a source file that holds each of FILES (relative to this folder) as a string.
set(entries "")
foreach(name IN LISTS FILES)
    file(READ "${CMAKE_CURRENT_LIST_DIR}/${name}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND entries "        {\"${name}\", \"${escaped}\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"resources/embedded.h\"

std::span<const assay::EmbeddedFile> assay::embeddedFiles()
{
    using namespace std::string_view_literals;
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
")

// What passes between Assay and its assay-parse helper. Both ends come from one build, so the
// format is private and carries no version.
#pragma once

#include "engine/api/api_reader.h"

namespace assay {

struct ParseRequest {
    std::vector<std::string> flags;
    std::vector<std::string> headers; // as an #include spells them; none when a source is read
    std::string source;
    std::set<std::string> instances;
};

std::string encode(const ParseRequest& request);
std::string encode(const HeaderReading& reading);
std::string encode(const SourceReading& reading);

ParseRequest decodeParseRequest(std::string_view bytes);
HeaderReading decodeHeaderReading(std::string_view bytes);
SourceReading decodeSourceReading(std::string_view bytes);

} // namespace assay

#include "engine/export/sarif_log.h"

#include "model/report/document.h"
#include "model/version.h"

#include <cctype>
#include <fmt/format.h>

namespace assay::sarif {
namespace {

constexpr std::string_view rootBase = "SRCROOT";
constexpr std::string_view schema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

std::string percentEncoded(std::string_view path)
{
    std::string encoded;
    for (const unsigned char byte : path) {
        const bool isPlain =
            (byte < 0x80 && std::isalnum(byte) != 0) ||
            std::string_view("/-._~").find(static_cast<char>(byte)) != std::string_view::npos;
        encoded += isPlain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

} // namespace

// In a message, brackets would make a link and braces a placeholder.
Json messageOf(const Message& message)
{
    std::string escaped;
    for (const char each : doc::textOf(message)) {
        if (each == '[' || each == ']' || each == '\\')
            escaped += '\\';
        escaped.append(each == '{' || each == '}' ? 2 : 1, each);
    }
    return {{"text", escaped}};
}

Json physicalLocationOf(const SourceLocation& location, const Path& root)
{
    const std::string& file = location.file;
    const Path inside = Path(file).lexically_relative(root);
    Json physical;
    if (!root.empty() && !inside.empty() && *inside.begin() != "..")
        physical["artifactLocation"] = {{"uri", percentEncoded(inside.string())},
                                        {"uriBaseId", rootBase}};
    else
        physical["artifactLocation"]["uri"] =
            (file.starts_with('/') ? "file://" : "") + percentEncoded(file);
    if (location.line > 0)
        physical["region"]["startLine"] = location.line;
    return physical;
}

Json runIn(const Path& root)
{
    Json run{{"results", Json::array()}};
    run["tool"]["driver"] = {{"name", "Assay"}, {"version", assayVersion()}};
    if (!root.empty())
        run["originalUriBaseIds"][rootBase]["uri"] =
            "file://" + percentEncoded((root / "").string());
    return run;
}

std::string logOf(Json run)
{
    return jsonText(
        {{"$schema", schema}, {"version", "2.1.0"}, {"runs", Json::array({std::move(run)})}});
}

} // namespace assay::sarif

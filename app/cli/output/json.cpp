#include "app/cli/output/json.h"

#include "model/format/evidence_form.h"

#include <fmt/format.h>

namespace assay::cli {

Json pathJson(const Path& path)
{
    return absolutePath(path).string();
}

Json pathOrNull(const std::optional<Path>& path)
{
    return path ? pathJson(*path) : Json();
}

Json textOrNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

Json wordsOrNull(const std::optional<Message>& message)
{
    return message ? Json(inWords(*message)) : Json();
}

Json gatesJson(const GateResults& gates)
{
    return toJson(gates);
}

Json standingJson(const Standing& row)
{
    return {{"name", row.name},
            {"entry", row.entry},
            {"blocked", row.blocks > 0},
            {"blocks", row.blocks},
            {"warnings", row.warnings},
            {"measured", row.measured()},
            {"edges", orNull(row.edges)},
            {"exec_per_sec", orNull(row.executionsPerSecond)},
            {"verdict", toJson(row.verdict)}};
}

Json faultJson(const Fault& fault, const Path& project)
{
    Json json = toJson(fault);
    json["input"] = fault.input.empty() ? Json() : pathJson(project / fault.input);
    return json;
}

Json faultsJson(const std::vector<Fault>& faults, const Path& project)
{
    return arrayOf(faults, [&](const Fault& fault) { return faultJson(fault, project); });
}

Json certificateJson(const Certificate& certificate, const Path& project)
{
    return {{"name", certificate.plan},
            {"verdict", toJson(certificate.verdict())},
            {"gates", toJson(certificate.gates)},
            {"campaign", toJson(certificate.campaign)},
            {"faults", faultsJson(certificate.faults, project)},
            {"cannot_find", toJson(certificate.cannotFind)},
            {"detectors", certificate.build ? toJson(certificate.build->detectors) : Json::array()},
            {"platforms", toJson(certificate.platforms)}};
}

std::string printedJson(const Json& json)
{
    std::string printed;
    for (const unsigned char byte : jsonText(json)) {
        const bool endsC1Control = printed.ends_with('\xc2') && byte < 0xa0;
        if (endsC1Control)
            printed.pop_back();
        if (endsC1Control || byte == 0x7f)
            printed += fmt::format("\\u{:04x}", byte);
        else
            printed += static_cast<char>(byte);
    }
    return printed;
}

} // namespace assay::cli

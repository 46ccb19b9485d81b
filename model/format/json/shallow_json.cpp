#include "model/format/json/shallow_json.h"

namespace assay {

Json parseShallow(std::string_view text, int mostDepth)
{
    bool isTooDeep = false;
    const auto keeps = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        isTooDeep = isTooDeep || depth > mostDepth;
        return !isTooDeep;
    };
    Json json = Json::parse(text, keeps, false);
    return isTooDeep ? Json(Json::value_t::discarded) : std::move(json);
}

} // namespace assay

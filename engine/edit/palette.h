// The functions that can be added to a plan, the most fitting first.
#pragma once

#include "model/api/api.h"
#include "model/plan/place.h"
#include "model/plan/plan.h"

namespace assay {

struct PaletteEntry {
    Function function; // the plan's own declaration if it has one, since that holds the overrides
    bool fits = false; // it takes the selected resource, slice, scratch or stub
    std::string documentation;
    std::optional<Message> caution; // why no proposed plan calls it
};

// With no `api`, only the plan's own functions are offered. Each word of `search` must be in the
// signature, in any case. A selected call stands for the resource that it binds or takes.
std::vector<PaletteEntry> palette(const Plan& plan, const Api* api, const Place& selected,
                                  std::string_view search = {});

} // namespace assay

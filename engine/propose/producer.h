// A producer proposes plans. It has no say in how they are judged or ranked.
#pragma once

#include "engine/api/library.h"
#include "model/plan/plan.h"

#include <span>

namespace assay {

struct Production {
    std::vector<Plan> plans;
    std::map<std::string, Message> uncallable; // why, by symbol
};

using Producer = Production (*)(const Library& library);

std::span<const Producer> allProducers();

} // namespace assay

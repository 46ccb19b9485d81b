// The moves of one language, as Composer describes them.
#pragma once

#include "engine/propose/composer.h"

namespace assay {

class MoveSet {
public:
    virtual ~MoveSet() = default;

    virtual std::vector<Rivals<Opening>> openings() const = 0;
    virtual std::vector<Site> sitesOf(const Plan& plan) const = 0;
    virtual std::vector<Rivals<Extension>> extensionsAt(const Plan& plan,
                                                        const Site& site) const = 0;
    virtual Plan extras() const = 0;
    virtual std::map<std::string, Message> uncallable() const = 0;
};

} // namespace assay

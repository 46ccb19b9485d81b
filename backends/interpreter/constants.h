// Works out the constants that need no compiler: numbers, the API's macros and enumerators, and
// `A | B` of those.
#pragma once

#include "model/api/api.h"

#include <unordered_map>

namespace assay::interpreter {

using Number = std::variant<std::int64_t, double>;

class Constants {
public:
    explicit Constants(const Api& api);

    std::optional<Number> number(std::string_view expression) const;
    const std::string* text(const std::string& macro) const;

private:
    std::optional<Number> term(std::string_view text) const;

    std::unordered_map<std::string, std::int64_t> m_numbers;
    std::unordered_map<std::string, std::string> m_texts;
};

} // namespace assay::interpreter

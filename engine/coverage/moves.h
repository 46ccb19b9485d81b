// What a search over plans could come to call.
#pragma once

#include "engine/propose/composer.h"

namespace assay {

using FunctionKeys = std::set<std::string>;
using Uncallable = std::map<std::string, Message>; // as Composer::uncallable gives it

// As the API has them: every use of a variadic function is that function.
void addCallsOf(const Plan& plan, const Api& api, FunctionKeys& called);

// By every opening, and by the extensions at each kind of site that those lead to.
FunctionKeys calledByAnyMove(const Composer& composer, const Api& api, const Uncallable& uncallable,
                             const Job& job);

} // namespace assay

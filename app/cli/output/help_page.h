// The pages of --help.
#pragma once

#include "app/cli/syntax/syntax.h"
#include "app/cli/verbs/verb.h"

namespace assay::cli {

Page overviewPage(const std::vector<Verb>& verbs);
Page helpPage(const Verb& verb, const Syntax& syntax);

} // namespace assay::cli

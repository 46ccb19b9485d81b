#include "engine/propose/calls/c_functions.h"

namespace assay {

const Function& cCalloc()
{
    static const Function function{
        .symbol = "calloc",
        .header = "stdlib.h",
        .parameters = {{"count", typeFromSpelling("size_t")}, {"size", typeFromSpelling("size_t")}},
        .returns = typeFromSpelling("void *"),
        .role = Role::Create,
        .contract = {{{claim::ReturnsOwned{"free"}, FactSource::Documented},
                      {claim::FailsWith{Failure::Null}, FactSource::Documented}}}};
    return function;
}

const Function& cFree()
{
    static const Function function{
        .symbol = "free",
        .header = "stdlib.h",
        .parameters = {{"ptr", typeFromSpelling("void *")}},
        .role = Role::Destroy,
        .contract = {{{claim::Has{"ptr", Property::Released}, FactSource::Documented}}}};
    return function;
}

} // namespace assay

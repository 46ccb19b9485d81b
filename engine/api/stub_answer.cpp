#include "engine/api/stub_answer.h"

#include <algorithm>

namespace assay {

void setAnswer(Stub& stub)
{
    const Function& signature = stub.signature;
    const bool countsSomething =
        stub.use == CallbackUse::Supply || signature.contract.first<claim::Length>() != nullptr;
    const auto countedThrough = std::ranges::find_if(signature.parameters, [](const auto& each) {
        return each.type.indirection == 1 && each.type.base == BaseType::Integer &&
               !each.type.isConst;
    });
    const bool returnsSize = signature.returns.resolved.find("long") != std::string::npos;
    if (stub.use == CallbackUse::Supply && countedThrough != signature.parameters.end())
        stub.countThrough = countedThrough->name;
    else if (signature.returns.isInteger() && countsSomething)
        stub.returnsCount = returnsSize || stub.use == CallbackUse::Supply;
    const Failure failure = signature.contract.failure().value_or(Failure::Zero);
    if (signature.returns.isInteger() && !stub.returnsCount && failure == Failure::Zero)
        stub.returns = "1";
}

} // namespace assay

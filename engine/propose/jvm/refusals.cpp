#include "engine/propose/jvm/refusals.h"

#include "engine/jvm/judge_exception.h"
#include "model/api/java_types.h"

#include <algorithm>

namespace assay {
namespace {

using Superclasses = std::map<std::string, std::vector<std::string>>; // by exception

constexpr auto conventionalRefusals =
    words("java.lang.IllegalArgumentException", "java.lang.IllegalStateException",
          "java.lang.UnsupportedOperationException", "java.io.UncheckedIOException",
          "java.nio.BufferUnderflowException", "java.util.NoSuchElementException");

Superclasses thrownBy(const std::vector<const Function*>& functions)
{
    Superclasses thrown;
    for (const Function* function : functions) {
        const std::vector<std::string>& declared = function->declaredExceptions;
        for (const std::string& name : declared)
            thrown.try_emplace(name);
        for (const claim::Throws& each : function->contract.all<claim::Throws>()) {
            if (std::ranges::count(declared, each.exception) > 0 ||
                (!isChecked(each) && isRefusalClass(each.exception)))
                thrown[each.exception] = each.bases;
        }
    }
    std::erase_if(thrown, [](const auto& each) { return isDefectClass(each.first); });
    return thrown;
}

std::vector<std::string> topmostOf(const Superclasses& thrown)
{
    std::vector<std::string> names;
    for (const auto& [name, bases] : thrown) {
        if (std::ranges::none_of(bases, [&](const auto& base) { return thrown.contains(base); }))
            names.push_back(javaSourceName(name));
    }
    return names;
}

} // namespace

std::vector<std::string> refusalsOf(const std::vector<const Function*>& functions)
{
    return topmostOf(thrownBy(functions));
}

std::vector<std::string> allRefusalsOf(const std::vector<const Function*>& functions)
{
    Superclasses thrown = thrownBy(functions);
    for (const std::string_view name : conventionalRefusals)
        thrown.try_emplace(std::string(name));
    return topmostOf(thrown);
}

} // namespace assay

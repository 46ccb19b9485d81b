#include "backends/jvm/lowering/catches.h"

#include "backends/emitters/c/refusals.h"
#include "backends/jvm/lowering/calls.h"
#include "backends/jvm/lowering/conversions.h"
#include "model/api/java_types.h"
#include "model/message/texts/java_emit.def"

namespace assay::java {

JavaCatches::JavaCatches(const Plan& plan)
    : m_plan(plan),
      m_superclasses{{"java.lang.Throwable", ""},
                     {"java.lang.Error", "java.lang.Throwable"},
                     {"java.lang.Exception", "java.lang.Throwable"},
                     {"java.io.IOException", "java.lang.Exception"},
                     {"java.lang.RuntimeException", "java.lang.Exception"},
                     {"java.io.UncheckedIOException", "java.lang.RuntimeException"},
                     {"java.lang.IllegalArgumentException", "java.lang.RuntimeException"},
                     {"java.lang.IllegalStateException", "java.lang.RuntimeException"},
                     {"java.lang.NumberFormatException", "java.lang.IllegalArgumentException"},
                     {"java.lang.UnsupportedOperationException", "java.lang.RuntimeException"},
                     {"java.nio.BufferUnderflowException", "java.lang.RuntimeException"},
                     {"java.util.NoSuchElementException", "java.lang.RuntimeException"}}
{
    for (const auto& [key, function] : plan.functions) {
        for (const claim::Throws& thrown : function.contract.all<claim::Throws>()) {
            std::string subclass = javaSourceName(thrown.exception);
            for (const std::string& base : thrown.bases) {
                m_superclasses.emplace(subclass, javaSourceName(base));
                subclass = javaSourceName(base);
            }
        }
    }
}

bool JavaCatches::isKindOf(const std::string& exception, const std::string& base) const
{
    const std::string* each = &exception;
    for (std::size_t left = m_superclasses.size(); *each != base; --left) { // a plan may loop
        const auto found = m_superclasses.find(*each);
        if (found == m_superclasses.end() || left == 0)
            return false;
        each = &found->second;
    }
    return true;
}

bool JavaCatches::isUnchecked(const std::string& exception) const
{
    return isCatchAll(exception) || isKindOf(exception, "java.lang.RuntimeException") ||
           isKindOf(exception, "java.lang.Error");
}

bool JavaCatches::surelyThrows(const JavaBlock& block, const std::string& exception) const
{
    const auto declares = [&](const claim::Throws& thrown) {
        return isKindOf(javaSourceName(thrown.exception), exception);
    };
    return std::ranges::any_of(block, [&](const JavaStatement& statement) {
        const auto isRelated = [&](const std::string& caught) {
            return isKindOf(exception, caught) || isKindOf(caught, exception);
        };
        if (std::ranges::any_of(statement.catches, isRelated))
            return false;
        const Step* step = statement.step.empty() ? nullptr : m_plan.step(statement.step);
        const Call* call = step ? step->call() : nullptr;
        return (call && isCalledAsDeclared(m_plan, *call) &&
                std::ranges::any_of(m_plan.function(call->function)->contract.all<claim::Throws>(),
                                    declares)) ||
               surelyThrows(statement.body, exception) ||
               surelyThrows(statement.otherwise, exception);
    });
}

void JavaCatches::settle(JavaStatement& attempt, const std::vector<std::string>& listed) const
{
    std::vector<std::string>& kept = attempt.catches;
    for (const std::string& name : listed) {
        const std::string exception = javaSourceName(name);
        source::require(isQualifiedName(exception), text::javaEmitNotType(name),
                        {PlaceKind::Step, attempt.step});
        std::erase_if(kept, [&](const std::string& each) { return isKindOf(each, exception); });
        if (std::ranges::none_of(
                kept, [&](const std::string& each) { return isKindOf(exception, each); }))
            kept.push_back(exception);
    }
    attempt.isCatchable = std::ranges::all_of(kept, [&](const std::string& each) {
        return isUnchecked(each) ||
               (isKindOf(each, "java.lang.Throwable") && surelyThrows(attempt.body, each));
    });
}

} // namespace assay::java

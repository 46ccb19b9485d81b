#include "engine/static_gates/jvm/java_calls.h"

#include "engine/static_gates/input_origin.h"
#include "model/api/java_types.h"

namespace assay {

std::vector<claim::Throws> javaExceptionsOf(const Function& function)
{
    std::vector<claim::Throws> all = function.contract.all<claim::Throws>();
    for (const std::string& name : function.declaredExceptions) {
        if (std::ranges::none_of(all, [&](const claim::Throws& known) {
                return isSameJavaClass(known.exception, name);
            }))
            all.push_back({name});
    }
    return all;
}

bool isSameJavaClass(const std::string& left, const std::string& right)
{
    return left.size() == right.size() &&
           (left == right || javaSourceName(left) == javaSourceName(right));
}

bool isCaughtBy(const claim::Throws& thrown, const std::string& caught)
{
    const auto isCaught = [&](const std::string& name) { return isSameJavaClass(name, caught); };
    return caught == "java.lang.Throwable" || isCaught(thrown.exception) ||
           std::ranges::any_of(thrown.bases, isCaught);
}

bool entersJavaLibrary(const PlanIndex& index, const CallSite& site)
{
    if (!isJdkClass(site.function.symbol))
        return true;
    const std::string* object =
        site.function.form == CallForm::Method ? site.firstResourceBut({}) : nullptr;
    const auto maker = object ? index.site(index.binderOf(*object)) : std::nullopt;
    return maker && !isJdkClass(maker->function.symbol);
}

bool isGivenFile(const PlanIndex& index, const CallSite& site)
{
    return std::ranges::any_of(site.call.arguments, [&](const Argument& argument) {
        return passesScratch(index, argument.value, ScratchKind::Path);
    });
}

bool opensSomething(const PlanIndex& index, const CallSite& site)
{
    return (site.ownership() || site.function.form == CallForm::Constructor) &&
           (!isJdkClass(site.function.symbol) || isGivenFile(index, site));
}

} // namespace assay

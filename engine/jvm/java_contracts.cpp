#include "engine/jvm/java_contracts.h"

#include "engine/jvm/judge_exception.h"
#include "model/api/java_types.h"

namespace assay {
namespace {

bool closesItsObject(const Function& function)
{
    return function.form == CallForm::Method && function.linkName.ends_with(".close()V") &&
           isAutoCloseable(function.parameters.front().type);
}

Role javaRoleOf(const Function& function, bool changesState)
{
    if (closesItsObject(function))
        return Role::Destroy;
    if (function.form != CallForm::Method) {
        const bool makes =
            function.form == CallForm::Constructor || function.returns.base == BaseType::Record;
        return makes ? Role::Create : Role::Consume;
    }
    if (function.parameters.size() > 1)
        return Role::Consume;
    if (function.symbol.ends_with(".reset") || function.symbol.ends_with(".clear"))
        return Role::Reset;
    const Fact* thrown = function.contract.first<claim::Throws>();
    const bool mayFail = thrown != nullptr && thrown->source == FactSource::Declared;
    const bool isPure =
        !changesState || function.linkName.ends_with(".toString()Ljava/lang/String;");
    return isPure && !mayFail && !function.returns.isVoid() ? Role::Query : Role::Consume;
}

// A comment's NullPointerException is about a null argument, and its IndexOutOfBoundsException
// about a part that is outside its array. No plan passes those, so one that comes is a defect.
bool isAboutArguments(const std::string& exception, const Contract& contract)
{
    return exception == "java.lang.NullPointerException" ||
           (isDefectClass(exception) && contract.first<claim::Offset>() != nullptr);
}

bool refusesWith(const Function& function, const claim::Throws& thrown, FactSource source)
{
    if (isCatchAll(thrown.exception))
        return false;
    if (source == FactSource::Inferred)
        return isChecked(thrown) || !isJdkClass(thrown.exception);
    return source == FactSource::Declared || !isAboutArguments(thrown.exception, function.contract);
}

} // namespace

const Parameter* javaInputParameterOf(const Function& function)
{
    constexpr std::array inputs{JavaShape::Text, JavaShape::Buffer, JavaShape::Source,
                                JavaShape::File};
    for (const Parameter& parameter : function.parameters) {
        if (parameter.name != javaSelf &&
            !function.contract.has(parameter.name, Property::Output) &&
            std::ranges::count(inputs, javaShapeOf(parameter.type)) > 0)
            return &parameter;
    }
    return nullptr;
}

void concludeJavaContracts(Api& api, const std::vector<bool>& changesState)
{
    std::map<std::string, std::string> closers; // by the class that they close
    for (std::size_t index = 0; index < api.functions.size(); ++index) {
        Function& function = api.functions[index].function;
        function.isInline = isJavaField(function);
        function.overload = javaOverloadOf(function);
        function.role = javaRoleOf(function, changesState.at(index));
        if (function.role == Role::Destroy)
            closers[function.parameters.front().type.resolved] = function.key();
    }
    for (ApiFunction& each : api.functions) {
        Function& function = each.function;
        for (Fact& fact : function.contract.facts) {
            if (auto* owned = std::get_if<claim::ReturnsOwned>(&fact.claim))
                owned->releasedBy = closers[function.returns.resolved];
            const auto* thrown = std::get_if<claim::Throws>(&fact.claim);
            if (thrown && refusesWith(function, *thrown, fact.source))
                function.declaredExceptions.push_back(thrown->exception);
        }
    }
}

} // namespace assay

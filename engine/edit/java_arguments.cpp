#include "engine/edit/java_arguments.h"

#include "engine/edit/declare.h"
#include "engine/edit/wiring.h"
#include "engine/propose/jvm/java_words.h"
#include "engine/static_gates/fixes/step_fixes.h"
#include "model/api/java_types.h"

namespace assay {
namespace {

constexpr std::uint64_t javaBufferLength = 4096;

bool readsJavaBytes(const Type& type)
{
    const JavaShape shape = javaShapeOf(type);
    return shape == JavaShape::Text || shape == JavaShape::Buffer || shape == JavaShape::Source;
}

class JavaArgumentChooser {
public:
    JavaArgumentChooser(Plan& plan, const CallRequest& request)
        : m_plan(plan),
          m_request(request),
          m_function(request.function),
          m_call{.function = m_function.key()},
          m_wiring(plan, m_function, m_call, liveResourcesAt(plan, request.at))
    {
    }

    Call choose() &&
    {
        // Numbers go last, since a buffer settles its length.
        for (const bool numbers : {false, true}) {
            for (const Parameter& parameter : m_function.parameters) {
                if ((javaShapeOf(parameter.type) == JavaShape::Number) == numbers &&
                    !m_call.argument(parameter.name))
                    chooseFor(parameter);
            }
        }
        std::ranges::sort(m_call.arguments, {}, [&](const Argument& argument) {
            return m_function.parameter(argument.parameter);
        });
        const Type& returns = m_function.returns;
        if (returns.base == BaseType::Record && !isFluent(m_function))
            m_call.binds =
                adopt(addResource(std::move(m_plan), {variableNameFor(returns), returns}));
        return m_call;
    }

private:
    std::string adopt(Edited edited)
    {
        m_plan = std::move(edited.plan);
        return edited.made.id;
    }

    // The selected one, or else the latest.
    const Resource* liveFor(const Parameter& parameter) const
    {
        const Resource* best = nullptr;
        for (const LiveResource& live : m_wiring.live()) {
            const Resource* resource = m_plan.resource(live.resource);
            const bool isPassed =
                std::ranges::count(m_call.arguments, Value(value::Resource{resource->id}),
                                   &Argument::value) > 0;
            if (isPassed || !suitsJava(*resource, parameter.type))
                continue;
            best = resource;
            if (m_request.selected == Place{PlaceKind::Resource, resource->id})
                break;
        }
        return best;
    }

    // The selected slice, or else the input itself.
    std::string bytesFor(const Parameter& parameter)
    {
        const Place& selected = m_request.selected;
        const Slice* own = selected.kind == PlaceKind::Slice ? m_plan.slice(selected.id) : nullptr;
        if (own && !own->fixedWidth())
            return own->id;
        for (const Slice& slice : m_plan.slices) {
            if (!slice.fixedWidth() && (slice.remainder || slice.origin == SliceOrigin::Whole))
                return slice.id;
        }
        const bool isText = javaShapeOf(parameter.type) == JavaShape::Text;
        return adopt(addSlice(std::move(m_plan), isText ? SliceKind::CString : SliceKind::Bytes));
    }

    // From the hash, so that seed files stay valid.
    std::string drawFor(const Parameter& parameter)
    {
        const std::string id = adopt(addSlice(std::move(m_plan), SliceKind::U32, parameter.name));
        m_plan = setOrigin(std::move(m_plan), id, SliceOrigin::Hash);
        return id;
    }

    std::string lend(const Parameter& parameter, ScratchKind kind, std::string slice = {})
    {
        return m_wiring.declare(
            {parameter.name, kind, javaBufferLength, parameter.type.resolved, std::move(slice)});
    }

    Value constantFor(const Parameter& parameter)
    {
        const Enumeration* values =
            m_request.api ? m_request.api->enumeration(parameter.type) : nullptr;
        if (!values || values->constants.empty())
            return value::Null{};
        value::OneOf choice{drawFor(parameter)};
        std::ranges::transform(values->constants, std::back_inserter(choice.options),
                               &NamedConstant::name);
        return choice;
    }

    Value numberFor(const Parameter& parameter)
    {
        if (javaPrimitiveOf(parameter.type) == "boolean")
            return value::Input{drawFor(parameter)};
        for (const auto& [name, min, max] : m_function.contract.all<claim::Range>()) {
            if (name == parameter.name)
                return value::Bounded{drawFor(parameter), min, max};
        }
        return value::Number{"0"};
    }

    Value valueFor(const Parameter& parameter)
    {
        const JavaShape shape = javaShapeOf(parameter.type);
        if (parameter.hasDefault)
            return value::Default{};
        if (shape == JavaShape::File || m_function.contract.has(parameter.name, Property::FilePath))
            return value::Scratch{lend(parameter, ScratchKind::Path, bytesFor(parameter))};
        switch (shape) {
        case JavaShape::Number:
            return numberFor(parameter);
        case JavaShape::Enum:
            return constantFor(parameter);
        case JavaShape::Sink:
            return value::Scratch{lend(parameter, ScratchKind::Stream)};
        case JavaShape::Class:
            return value::Constant{std::string(javaObject) + ".class"};
        case JavaShape::Array:
            return value::Default{};
        default:
            return value::Null{};
        }
    }

    void chooseFor(const Parameter& parameter)
    {
        const Contract& contract = m_function.contract;
        if (const Resource* live = liveFor(parameter))
            m_wiring.passResource(parameter, *live);
        else if (javaShapeOf(parameter.type) == JavaShape::Buffer &&
                 contract.has(parameter.name, Property::Output))
            m_wiring.passScratch(parameter, lend(parameter, ScratchKind::Bytes));
        else if (readsJavaBytes(parameter.type) && parameter.name != javaSelf &&
                 !contract.has(parameter.name, Property::FilePath))
            m_wiring.passSlice(parameter, bytesFor(parameter));
        else
            putArgument(m_call, parameter.name, valueFor(parameter));
    }

    Plan& m_plan;
    const CallRequest& m_request;
    const Function& m_function;
    Call m_call;
    Wiring m_wiring;
};

} // namespace

bool suitsJava(const Resource& resource, const Type& parameter)
{
    return isJavaAssignable(resource.type, parameter);
}

bool suitsJava(const Slice& slice, const Type& parameter)
{
    return slice.fixedWidth() ? javaShapeOf(parameter) == JavaShape::Number
                              : readsJavaBytes(parameter);
}

bool suitsJava(const Scratch& scratch, const Type& parameter)
{
    const JavaShape shape = javaShapeOf(parameter);
    if (scratch.cType == parameter.resolved)
        return true;
    if (!scratch.cType.empty())
        return false;
    if (scratch.kind == ScratchKind::Path)
        return shape == JavaShape::File || parameter.resolved == "java.lang.String";
    if (scratch.kind == ScratchKind::Stream)
        return shape == (scratch.startsFrom.empty() ? JavaShape::Sink : JavaShape::Source);
    return hasCapacity(scratch) && shape == JavaShape::Buffer;
}

Call wiredJavaCall(Plan& plan, const CallRequest& request)
{
    return JavaArgumentChooser(plan, request).choose();
}

} // namespace assay

#include "engine/edit/arguments.h"

#include "engine/api/vocabulary.h"
#include "engine/edit/declare.h"
#include "engine/edit/java_arguments.h"
#include "engine/edit/references.h"
#include "engine/edit/wiring.h"
#include "engine/static_gates/argument_types.h"
#include "engine/static_gates/fixes/release_fixes.h"
#include "engine/static_gates/fixes/step_fixes.h"

#include <ranges>
#include <utility>

namespace assay {
namespace {

// `const struct tree_node *` gives node.
std::string nameForType(const Type& type)
{
    if (type.isBytePointer())
        return type.isText() ? "text" : "memory";
    constexpr auto noise = words("const", "struct", "t", "s", "p", "ptr");
    std::vector<std::string> parts = wordsOfName(type.name.substr(0, type.name.find('<')));
    std::erase_if(parts,
                  [&](const std::string& part) { return std::ranges::count(noise, part) > 0; });
    return parts.empty() ? "" : parts.back();
}

bool canBeLocal(const Type& type)
{
    return type.base != BaseType::Function &&
           (type.indirection > 1 || pointeeOf(type).isInteger() || type.base == BaseType::Floating);
}

// It is passed by pointer, by reference or, if it is a struct or class, by value.
bool takesObject(const Type& type)
{
    return type.isPointer() || type.base == BaseType::Record;
}

// A reference is held as a pointer, and what is returned by value as the object itself.
Resource resourceHolding(const Type& result)
{
    if (!result.isPointer())
        return {nameForType(result), result, Storage::Object};
    Type held = result;
    if (std::exchange(held.isReference, false) && held.name.ends_with('&'))
        held.name = held.name.substr(0, held.name.find_last_not_of('&') + 1) + '*';
    return {nameForType(held), held};
}

class ArgumentChooser {
public:
    ArgumentChooser(Plan& plan, const CallRequest& request)
        : m_plan(plan),
          m_request(request),
          m_function(request.function),
          m_call{.function = m_function.key()},
          m_wiring(plan, m_function, m_call, liveResourcesAt(plan, request.at))
    {
    }

    Call choose() &&
    {
        for (const Parameter& parameter : m_function.parameters) {
            if (parameter.hasDefault)
                put(parameter, value::Default{});
        }
        // Pointers go first, since a buffer settles its size.
        for (const bool pointers : {true, false}) {
            for (const Parameter& parameter : m_function.parameters) {
                if (takesObject(parameter.type) == pointers && !m_call.argument(parameter.name))
                    pointers ? choosePointer(parameter) : chooseNumber(parameter);
            }
        }
        std::ranges::sort(m_call.arguments, {}, [&](const Argument& argument) {
            return m_function.parameter(argument.parameter);
        });
        keepDefaultsLast();
        bindResult();
        return m_call;
    }

private:
    bool has(const Parameter& parameter, Property property) const
    {
        return m_function.contract.has(parameter.name, property);
    }

    void put(const Parameter& parameter, Value value)
    {
        putArgument(m_call, parameter.name, std::move(value));
    }

    bool isPassed(const Value& value) const
    {
        return std::ranges::count(m_call.arguments, value, &Argument::value) > 0;
    }

    std::string adopt(Edited edited)
    {
        m_plan = std::move(edited.plan);
        return edited.made.id;
    }

    // A length that went to a parameter with a default leaves those before it no default.
    void keepDefaultsLast()
    {
        bool isFollowed = false;
        for (Argument& argument : m_call.arguments | std::views::reverse) {
            if (!std::holds_alternative<value::Default>(argument.value))
                isFollowed = true;
            else if (isFollowed)
                argument.value = neutralValue(m_function.parameter(argument.parameter)->type);
        }
    }

    void chooseCallback(const Parameter& parameter)
    {
        const Place& selected = m_request.selected;
        const Stub* own = selected.kind == PlaceKind::Stub ? m_plan.stub(selected.id) : nullptr;
        if (own && fitOf(*own, parameter.type) == Fit::Exact && !isPassed(value::Callback{own->id}))
            return put(parameter, value::Callback{own->id});
        const auto stub =
            m_request.api ? stubFor(m_function, parameter, *m_request.api) : std::nullopt;
        put(parameter, stub ? Value(value::Callback{adopt(addStub(std::move(m_plan), *stub))})
                            : value::Null{});
    }

    // One that reads the input.
    void lendFile(const Parameter& parameter, ScratchKind kind)
    {
        const std::string slice = sliceFor(parameter, /*isSized=*/true);
        const Scratch file{.id = parameter.name, .kind = kind, .startsFrom = slice};
        put(parameter, value::Scratch{m_wiring.declare(file)});
    }

    void choosePointer(const Parameter& parameter)
    {
        const Type& type = parameter.type;
        const Resource* live = has(parameter, Property::Filled) ? nullptr : liveFor(parameter);
        const bool isBuffer = type.isBytePointer() || sizeParameterOf(m_function, parameter);
        if (live)
            m_wiring.passResource(parameter, *live);
        else if (type.base == BaseType::Function)
            chooseCallback(parameter);
        else if (fitOf(Scratch{.kind = ScratchKind::Stream}, type) == Fit::Exact)
            lendFile(parameter, ScratchKind::Stream);
        else if (isMadeThrough(parameter))
            bindThrough(parameter);
        else if (has(parameter, Property::Released) || has(parameter, Property::TakenOver))
            put(parameter, value::Null{});
        else if (isBuffer)
            chooseBuffer(parameter);
        else if (isFillableRecord(type))
            lendRecord(parameter);
        else
            put(parameter, canBeLocal(type) ? Value(value::Out{}) : value::Null{});
    }

    // The selected one, or else the latest.
    const Resource* liveFor(const Parameter& parameter) const
    {
        const bool endsOwnership =
            has(parameter, Property::TakenOver) || m_function.role == Role::Destroy;
        const Resource* best = nullptr;
        std::pair<bool, bool> bestRank;
        for (const LiveResource& live : m_wiring.live()) {
            const Resource& resource = *m_plan.resource(live.resource);
            const bool selected = m_request.selected == Place{PlaceKind::Resource, resource.id};
            const bool fits = wouldTake(m_function, parameter, resource) ||
                              (selected && fitOf(resource, parameter.type) == Fit::Exact);
            const std::pair rank{selected, live.owned || !endsOwnership};
            if (fits && rank >= bestRank && !isPassed(value::Resource{resource.id})) {
                best = &resource;
                bestRank = rank;
            }
        }
        return best;
    }

    bool isMadeThrough(const Parameter& parameter) const
    {
        const Type& type = parameter.type;
        const bool isObject = type.base == BaseType::Record || isUnresolved(type);
        const bool isCreator = m_function.role == Role::Create && !takesObject(m_function.returns);
        const Parameter* filled = filledParameterOf(m_function);
        return m_call.binds.empty() &&
               (filled ? filled == &parameter : isCreator && isObject && !type.isConst);
    }

    void bindThrough(const Parameter& parameter)
    {
        const std::string name = nameForType(pointeeOf(parameter.type));
        m_call.binds =
            adopt(addResource(std::move(m_plan), resourceFilledThrough(parameter.type, name)));
        put(parameter, value::Resource{m_call.binds});
    }

    bool isFillableRecord(const Type& type) const
    {
        return type.indirection == 1 && !type.isConst && m_request.api &&
               m_request.api->record(type);
    }

    // A resource rather than a local, so that later calls can take what this one fills in.
    void lendRecord(const Parameter& parameter)
    {
        const Type held = pointeeOf(parameter.type);
        const Resource record{nameForType(held), held, Storage::Out};
        put(parameter, value::Resource{adopt(addResource(std::move(m_plan), record))});
    }

    void chooseBuffer(const Parameter& parameter)
    {
        const Contract& contract = m_function.contract;
        const auto isItsBuffer = [&](const claim::Length& pair) {
            return pair.buffer == parameter.name;
        };
        const bool isSized =
            sizeParameterOf(m_function, parameter) != nullptr ||
            std::ranges::count(contract.all<claim::End>(), parameter.name, &claim::End::buffer) > 0;
        const bool isRead = parameter.type.isConst || has(parameter, Property::NulTerminated) ||
                            std::ranges::any_of(contract.all<claim::Length>(), isItsBuffer);
        const bool isUntyped = parameter.type.base == BaseType::Void;
        const bool mayBeNull = !has(parameter, Property::NonNull);
        if (has(parameter, Property::FilePath) || has(parameter, Property::Format))
            put(parameter, value::Text{has(parameter, Property::FilePath) ? "/dev/null" : ""});
        else if (!isSized && mayBeNull && (isUntyped || speaksOf(parameter.name, Topic::Setting)))
            put(parameter, value::Null{});
        else if (isRead)
            m_wiring.passSlice(parameter, sliceFor(parameter, isSized));
        else
            m_wiring.passScratch(parameter, arrayFor(parameter));
    }

    std::string arrayFor(const Parameter& parameter)
    {
        const Place& selected = m_request.selected;
        const Scratch* own =
            selected.kind == PlaceKind::Scratch ? m_plan.scratchNamed(selected.id) : nullptr;
        const bool usable =
            own && own->kind == ScratchKind::Bytes && !isPassed(value::Scratch{own->id});
        return usable ? own->id : m_wiring.declare({parameter.name});
    }

    // The selected slice, or one that nothing reads. The rest of the input is shared only with a
    // call that parses it, and not with one that looks up a key.
    std::string sliceFor(const Parameter& parameter, bool isSized)
    {
        const bool terminated = has(parameter, Property::NulTerminated) || !isSized;
        const bool parses = isSized || m_function.role == Role::Create;
        const std::set<Place> used = placesUsed(m_plan);
        Slice* best = nullptr;
        for (Slice& slice : m_plan.slices) {
            const Place place{PlaceKind::Slice, slice.id};
            if (slice.fixedWidth() || isPassed(value::Input{slice.id}))
                continue;
            if (place == m_request.selected ||
                (!best && (!used.contains(place) || (parses && slice.remainder))))
                best = &slice;
        }
        if (!best) {
            const std::string name = m_plan.slices.empty() ? "" : parameter.name;
            return adopt(addSlice(std::move(m_plan),
                                  terminated ? SliceKind::CString : SliceKind::Bytes, name));
        }
        if (terminated)
            best->kind = SliceKind::CString;
        return best->id;
    }

    // From the hash, so that seed files stay valid.
    std::string selectorFor(const Parameter& parameter, SliceKind kind)
    {
        const std::string id = adopt(addSlice(std::move(m_plan), kind, parameter.name));
        std::ranges::find(m_plan.slices, id, &Slice::id)->origin = SliceOrigin::Hash;
        return id;
    }

    void chooseNumber(const Parameter& parameter)
    {
        if (has(parameter, Property::Descriptor))
            return lendFile(parameter, ScratchKind::Descriptor);
        for (const auto& [name, constants, areFlags] : m_function.contract.all<claim::Among>()) {
            if (name != parameter.name || constants.empty())
                continue;
            const std::string slice =
                selectorFor(parameter, areFlags ? SliceKind::U64 : SliceKind::U16);
            return put(parameter, areFlags ? Value(value::Flags{slice, constants})
                                           : value::OneOf{slice, constants});
        }
        for (const auto& [name, min, max] : m_function.contract.all<claim::Range>()) {
            if (name == parameter.name)
                return put(parameter,
                           value::Bounded{selectorFor(parameter, SliceKind::U32), min, max});
        }
        const Enumeration* values =
            m_request.api ? m_request.api->enumeration(parameter.type) : nullptr;
        if (values && !values->constants.empty()) {
            value::OneOf choice{selectorFor(parameter, SliceKind::U8)};
            for (const NamedConstant& constant : values->constants)
                choice.options.push_back(constant.name);
            return put(parameter, choice);
        }
        const Place& selected = m_request.selected;
        const Slice* slice =
            selected.kind == PlaceKind::Slice ? m_plan.slice(selected.id) : nullptr;
        const bool takesIt = slice && fitOf(*slice, parameter.type) == Fit::Exact &&
                             !isPassed(value::Input{slice->id});
        put(parameter, takesIt ? value::Input{slice->id} : neutralValue(parameter.type));
    }

    void bindResult()
    {
        const Type& returns = m_function.returns;
        const Contract& contract = m_function.contract;
        const bool lendsObject =
            contract.first<claim::ReturnsBorrowed>() && !returns.isBytePointer();
        const bool makes = m_function.role == Role::Create || contract.first<claim::ReturnsOwned>();
        const bool binds =
            returns.isPointer() ? makes || lendsObject : returns.base == BaseType::Record;
        if (m_call.binds.empty() && binds)
            m_call.binds = adopt(addResource(std::move(m_plan), resourceHolding(returns)));
    }

    Plan& m_plan;
    const CallRequest& m_request;
    const Function& m_function;
    Call m_call;
    Wiring m_wiring;
};

} // namespace

bool wouldTake(const Function& function, const Parameter& parameter, const Resource& resource)
{
    if (parameter.type.isBytePointer())
        return resource.type.isBytePointer() &&
               releasingParameter(function, resource) == &parameter;
    return fitOf(resource, parameter.type) == Fit::Exact;
}

std::optional<Stub> stubFor(const Function& function, const Parameter& parameter, const Api& api)
{
    const Function* signature = api.callback(parameter.type);
    if (!signature || signature->variadic || parameter.type.indirection != 1)
        return std::nullopt;
    const auto uses = function.contract.all<claim::CallsBack>();
    const auto known = std::ranges::find(uses, parameter.name, &claim::CallsBack::parameter);
    return Stub{"on_" + parameter.name, known == uses.end() ? CallbackUse::Observe : known->use,
                *signature};
}

Call wiredCall(Plan& plan, const CallRequest& request)
{
    if (plan.target.language == Language::Jvm)
        return wiredJavaCall(plan, request);
    return ArgumentChooser(plan, request).choose();
}

} // namespace assay

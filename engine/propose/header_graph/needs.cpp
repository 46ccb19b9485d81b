#include "engine/propose/header_graph/needs.h"

#include "engine/api/lifecycles.h"
#include "engine/api/vocabulary.h"
#include "engine/propose/header_graph/scalars.h"
#include "model/message/texts/producers.def"

namespace assay {
namespace {

using Answer = std::variant<Need, Message>;

const Need null = need::Scalar{value::Null{}};

std::optional<Need> needOfPair(const Contract& contract, const std::string& name)
{
    for (const auto& [buffer, length] : contract.all<claim::Length>()) {
        if (buffer == name || length == name)
            return buffer == name ? Need(need::Bytes{length}) : need::SizeOfBuffer{};
    }
    for (const auto& [buffer, capacity] : contract.all<claim::Capacity>()) {
        if (buffer == name || capacity == name)
            return buffer == name ? Need(need::Space{capacity}) : need::SizeOfBuffer{};
    }
    return std::nullopt;
}

class ParameterNeeds {
public:
    ParameterNeeds(const Library& library, const Function& function, const Parameter& parameter)
        : m_library(library),
          m_function(function),
          m_name(parameter.name),
          m_type(parameter.type),
          m_parameter(parameter)
    {
    }

    Answer answer() const
    {
        if (has(Property::FilePath))
            return text::needsPath(m_name);
        if (has(Property::Format))
            return text::needsFormat(m_name);
        if (m_type.resolved == "struct _IO_FILE")
            return text::needsStream(m_name);
        if (has(Property::TakenOver))
            return text::takesOwnership(m_name);
        if (const auto pair = needOfPair(m_function.contract, m_name))
            return *pair;
        if (has(Property::NulTerminated))
            return need::Text{speaksOf(m_name, Topic::Setting)};
        if (!m_type.isPointer())
            return needOfScalar(m_library, m_function, m_parameter);
        if (m_type.base == BaseType::Function)
            return has(Property::Nullable) ? Answer(null) : text::needsCallback(m_name);
        if (has(Property::Released))
            return need::Object{};
        if (has(Property::Filled))
            return forNewObject();
        if (m_type.base == BaseType::Record && m_type.indirection == 1)
            return forObject();
        return forOtherPointer();
    }

private:
    bool has(Property property) const { return m_function.contract.has(m_name, property); }
    bool shows(Use use) const { return m_library.shows(m_function, m_parameter, use); }
    bool bodyWasRead() const { return m_library.bodyOf(m_function) != nullptr; }

    Answer forNewObject() const
    {
        const bool releasable =
            m_type.indirection == 1 || m_type.base != BaseType::Record ||
            releaserOf(m_library, pointeeOf(m_type), Placement::Heap, m_function.symbol);
        return releasable ? Answer(need::NewObject{}) : text::noReleaser(m_name);
    }

    Answer forObject() const
    {
        const bool isFirst = &m_parameter == &m_function.parameters.front();
        if (isFirst && initialisesFirstParameter(m_library, m_function))
            return need::NewObject{};
        if (hasCountAfter() && !isFirst && (shows(Use::Indexed) || !bodyWasRead()))
            return has(Property::Nullable) ? Answer(null) : text::unknownExtent(m_name);
        const bool isOutput = bodyWasRead() ? shows(Use::Initialised) : !isFirst;
        if (isOutput && !m_type.isConst && isPlainData())
            return need::Slate{};
        if (isSafeWhenZeroed())
            return need::Slate{};
        // Linked into another object, it may be freed with that one, or may not.
        if (shows(Use::KeptByOther) && !m_type.isConst && !isFirst)
            return text::mayTakeOwnership(m_name);
        return need::Object{};
    }

    // Settings or a table of callbacks that no function sets up, and whose pointers are all tested.
    bool isSafeWhenZeroed() const
    {
        const auto setsItUp = [&](const ApiFunction& each) {
            return initialisesFirstParameter(m_library, each.function) &&
                   each.function.parameters[0].type.resolved == m_type.resolved;
        };
        return m_type.isConst && bodyWasRead() && !has(Property::Nullable) && isPlainData() &&
               !m_library.trustedRecords.contains(m_type.resolved) &&
               std::ranges::none_of(m_library.api.functions, setsItUp);
    }

    bool isPlainData() const
    {
        return m_library.api.record(m_type) != nullptr && !shows(Use::Filled) &&
               !releaserOf(m_library, m_type, Placement::Inline, m_function.symbol) &&
               !releaserOf(m_library, m_type, Placement::Heap, m_function.symbol);
    }

    Answer forOtherPointer() const
    {
        const bool isSingle = !shows(Use::Indexed) && m_type.name.find('[') == std::string::npos;
        const bool takesPointer = m_type.indirection == 2 &&
                                  (m_type.isConst || shows(Use::Initialised)) &&
                                  (!bodyWasRead() || shows(Use::Written));
        const bool takesNumber = m_type.indirection == 1 && !m_type.isConst &&
                                 !m_type.isBytePointer() && m_type.base != BaseType::Unknown &&
                                 (bodyWasRead() || !hasCountAfter());
        if (isSingle && (takesPointer || takesNumber))
            return need::Scalar{value::Out{}};
        if (has(Property::Nullable) ||
            (isUserData(m_function, m_parameter) && !has(Property::NonNull)))
            return null;
        return m_type.base == BaseType::Void ? text::opaquePointer(m_name)
                                             : text::unknownExtent(m_name);
    }

    bool hasCountAfter() const
    {
        const Parameter* next = &m_parameter + 1;
        return &m_parameter != &m_function.parameters.back() && next->type.isInteger() &&
               speaksOf(next->name, Topic::Length);
    }

    const Library& m_library;
    const Function& m_function;
    const std::string& m_name;
    const Type& m_type;
    const Parameter& m_parameter;
};

std::optional<Message> whyResultIsUnusable(const Library& library, const Function& function)
{
    const Type& result = function.returns;
    if (const Fact* owned = function.contract.first<claim::ReturnsOwned>()) {
        if (std::get<claim::ReturnsOwned>(owned->claim).releasedBy.empty())
            return text::resultHasNoReleaser();
        return result.indirection > 1 ? std::optional(text::resultIsNested()) : std::nullopt;
    }
    const Record* record = result.isPointer() ? nullptr : library.api.record(result);
    const bool holdsMemory = record && std::ranges::any_of(record->fields, [](const auto& field) {
                                 return field.type.isPointer() && !field.type.isConst;
                             });
    const bool isBorrowed = function.contract.first<claim::ReturnsBorrowed>() != nullptr;
    if (holdsMemory || (result.isPointer() && result.base != BaseType::Function && !isBorrowed))
        return text::resultOwnerUnknown();
    return std::nullopt;
}

// Headers declare what the sources compile out; but a library may also be linked, in part or whole.
bool isCompiledOut(const Library& library, const ApiFunction& function)
{
    const bool restIsLinked = !library.target.linkLibs.empty() &&
                              library.bodies.size() * 2 <= library.api.functions.size();
    return !function.definedAt && !function.function.isInline && !library.target.sources.empty() &&
           !restIsLinked;
}

} // namespace

std::optional<std::size_t> Callable::inputParameter() const
{
    if (const auto bytes = first<need::Bytes>())
        return bytes;
    for (std::size_t index = 0; index < needs.size(); ++index) {
        if (const auto* text = std::get_if<need::Text>(&needs[index]); text && !text->isSetting)
            return index;
    }
    return std::nullopt;
}

std::variant<Callable, Message> needsOf(const Library& library, const ApiFunction& api)
{
    const Function& function = api.function;
    const BodyEvidence* body = library.bodyOf(function);
    if (isCompiledOut(library, api))
        return text::notDefined();
    if (api.deprecated)
        return text::isDeprecated();
    if (function.symbol.ends_with('_')) {
        if (const auto* macro =
                library.api.function(function.symbol.substr(0, function.symbol.size() - 1)))
            return text::isBehindMacro(macro->function.symbol);
    }
    if (function.variadic)
        return text::isVariadic();
    if (body && body->leavesByLongjmp)
        return text::usesLongjmp();

    Callable callable{&api};
    for (const Parameter& parameter : function.parameters) {
        Answer answer = ParameterNeeds(library, function, parameter).answer();
        if (const auto* why = std::get_if<Message>(&answer))
            return *why;
        callable.needs.push_back(std::get<Need>(std::move(answer)));
    }
    if (const auto why = whyResultIsUnusable(library, function))
        return *why;
    return callable;
}

} // namespace assay

#include "engine/propose/moves/settings.h"

#include "engine/propose/calls/scalars.h"

namespace assay {
namespace {

constexpr int deepestField = 2;

void offerAssignment(Offers& offers, Draft draft, const std::string& path, Value value)
{
    const std::string& subject = offers.subject().id;
    const std::string topic = offers.subject().pointer.resolved + "." + path;
    draft.append("set_" + stepNameOf({.symbol = path, .form = CallForm::Method}),
                 Assign{{subject, path}, std::move(value)});
    if (!offers.subject().maker.empty())
        draft.appendIfCreated(subject, draft.takeStepsFrom(0));
    offers.offer(draft, topic, offers.spot().last);
}

void offerCallbacks(Offers& offers, const Record& record, const std::string& prefix)
{
    const Api& api = offers.catalogue().library().api;
    for (const auto& [name, use] : record.contract.all<claim::CallsBack>()) {
        const auto field = std::ranges::find(record.fields, name, &Parameter::name);
        if (use != CallbackUse::Observe || field == record.fields.end() ||
            !api.callback(field->type))
            continue;
        Draft draft = offers.draft();
        Value stub = draft.stubFor(*field, use);
        offerAssignment(offers, std::move(draft), prefix + name, std::move(stub));
    }
}

// A field that the library never looks at is one that it reports through, and one that it counts
// in is its own running state.
bool maySet(const Library& library, const Record& record, const Parameter& field)
{
    const auto usage = library.fields.find(record.name + "." + field.name);
    if (usage == library.fields.end())
        return library.fields.empty();
    return !usage->second.has(Use::Counted);
}

void offerFields(Offers& offers, const Record& record, const std::string& prefix, int depth)
{
    const Library& library = offers.catalogue().library();
    for (const Parameter& field : record.fields) {
        const bool isNested = field.type.base == BaseType::Record && !field.type.isPointer();
        const Record* inner = isNested ? library.api.record(field.type) : nullptr;
        if (inner && depth < deepestField && field.type.name.find('[') == std::string::npos)
            offerFields(offers, *inner, prefix + field.name + ".", depth + 1);

        const auto scalar = needOfField(library, record, field);
        if (!scalar || !maySet(library, record, field))
            continue;
        for (const bool goesLarge : {false, true}) {
            Draft draft = offers.draft();
            Value value =
                draft.number(*scalar, field.name, {.variesOptions = true, .goesLarge = goesLarge});
            offerAssignment(offers, std::move(draft), prefix + field.name, std::move(value));
        }
    }
    if (!offers.subject().maker.empty())
        offerCallbacks(offers, record, prefix);
}

} // namespace

void offerSettings(Offers& offers)
{
    const Record* record = offers.catalogue().library().api.record(offers.subject().pointer);
    if (record && offers.spot().isSettable)
        offerFields(offers, *record, {}, 0);
}

} // namespace assay

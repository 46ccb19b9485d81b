#include "ui/plans/inspector/forms.h"

#include "engine/edit/declare.h"
#include "engine/edit/signature.h"
#include "ui/plans/palette/prototype.h"

namespace assay::ui {
namespace {

QString explanationOf(CallbackUse use)
{
    switch (use) {
    case CallbackUse::Observe:
        return Form::tr("It reads the strings and buffers that it is shown.");
    case CallbackUse::Supply:
        return Form::tr("It copies from its source into the buffer that has a capacity.");
    case CallbackUse::Allocate:
        return Form::tr("It is malloc, of the product of its integer parameters.");
    case CallbackUse::Reallocate:
        return Form::tr("It is realloc.");
    case CallbackUse::Release:
        return Form::tr("It is free, of its last void * parameter.");
    case CallbackUse::Escape:
        return Form::tr("It never returns: it abandons the innermost attempt.");
    }
    return {};
}

void describeAnswer(Form& form, const Lens<Stub>& stub)
{
    if (!stub->signature.returns.isVoid()) {
        form.check(Form::tr("Returns a count"), stub[&Stub::returnsCount]);
        form.hint(Form::tr("How much it was shown, or supplied."));
    }
    if (!stub->signature.returns.isVoid() && !stub->returnsCount) {
        form.text(Form::tr("Returns"), stub[&Stub::returns],
                  constantsFor(form.document().api(), &stub->signature.returns));
        form.hint(Form::tr("A constant or a number. Leave it empty for 0."));
    }
    Words counters;
    for (const Parameter& parameter : stub->signature.parameters) {
        if (parameter.type.indirection == 1 && parameter.type.base == BaseType::Integer)
            counters.push_back(parameter.name);
    }
    if (!counters.empty() || !stub->countThrough.empty())
        form.reference(Form::tr("Counts through"), stub[&Stub::countThrough], counters,
                       Form::tr("nothing"));
}

void describeSignature(Form& form, const Lens<Stub>& stub)
{
    PlanDocument& document = form.document();
    const auto adopt = [&document, id = stub->id](const Function& signature) {
        const Stub* old = document.plan().stub(id);
        if (!old)
            return;
        const Plan next =
            applyEdits(document.plan(), {edit::Declare{Stub{id, old->use, signature}}});
        document.change(Form::tr("Change Signature"), setStubUse(next, id, old->use));
    };
    const auto commit = [&document, adopt](const QString& typed) {
        const auto signature = readPrototype(typed, document.api());
        if (!signature)
            return Form::tr("Give a prototype, with a name for each parameter.");
        adopt(*signature);
        return QString();
    };
    form.heading(Form::tr("Signature"));
    form.add(Form::tr("Prototype"), control::Line{toQString(prototypeOf(*stub)), commit});
    control::Button known;
    for (const Function& signature : document.api().callbacks)
        known.commands.push_back(
            {{}, toQString(signature.symbol), std::bind_front(adopt, signature)});
    if (!known.commands.empty())
        form.add(Form::tr("Take a Callback Type…"), std::move(known));
}

} // namespace

void describeStub(Form& form, const Lens<Stub>& stub)
{
    const Place place{PlaceKind::Stub, stub->id};
    form.heading(Form::tr("Stub"));
    form.name(place);
    form.pickWord<CallbackUse>(Form::tr("Use"), std::string(wordFor(stub->use)),
                               [&document = form.document(), place](CallbackUse use) {
                                   document.change(Form::tr("Change Use"),
                                                   setStubUse(document.plan(), place.id, use));
                               });
    form.note(explanationOf(stub->use));
    if (stub->use == CallbackUse::Supply)
        form.reference(Form::tr("Source"), stub[&Stub::source], byteSlicesOf(form.plan()));
    if (stub->use == CallbackUse::Supply || stub->use == CallbackUse::Observe)
        describeAnswer(form, stub);
    describeSignature(form, stub);
    form.heading(Form::tr("What the library promises it"));
    describeFacts(form, place, stub[&Stub::signature]);
}

} // namespace assay::ui

#include "ui/plans/inspector/forms.h"

namespace assay::ui {
namespace {

using InitialFields = std::map<std::string, std::string>;

void describeInitialFields(Form& form, const Lens<InitialFields>& fields)
{
    QStringList lines;
    for (const auto& [name, expression] : *fields)
        lines << toQString(name + " = " + expression);
    const QString label = Form::tr("Initial fields");
    const auto commit = [set = form.setter(label, fields)](const QString& typed) {
        InitialFields parsed;
        for (const QString& line : typed.split('\n')) {
            const QString name = line.section('=', 0, 0).trimmed();
            const QString expression = line.section('=', 1).trimmed();
            if (!name.isEmpty())
                parsed[name.toStdString()] = expression.isEmpty() ? "0" : expression.toStdString();
        }
        set(parsed);
    };
    form.add(label, control::Paragraph{lines.join('\n'), commit, true});
    form.hint(Form::tr("One on each line: field = C expression"));
}

QString explanationOf(Storage storage)
{
    switch (storage) {
    case Storage::Handle:
        return Form::tr("A pointer that the creating call returns.");
    case Storage::Inline:
        return Form::tr("An object of the harness's, which the creating call initialises.");
    case Storage::OutParam:
        return Form::tr("A pointer that the creating call writes through its address.");
    case Storage::Out:
        return Form::tr("An object of the harness's that calls fill. It needs no release.");
    case Storage::Object:
        return Form::tr("A C++ object.");
    }
    return {};
}

} // namespace

void describeSlice(Form& form, const Lens<Slice>& slice)
{
    form.heading(Form::tr("Slice"));
    form.name({PlaceKind::Slice, slice->id});
    form.word(Form::tr("Kind"), slice[&Slice::kind]);
    form.hint(
        Form::tr("bytes is a pointer into the input, cstring a copy that ends in NUL, and the "
                 "others are unsigned numbers."));
    if (slice->fixedWidth()) {
        form.word(Form::tr("Taken from"), slice[&Slice::origin]);
        form.hint(Form::tr("A hash of the input takes no bytes away, so sample files stay valid."));
        return;
    }
    form.check(Form::tr("Takes the rest of the input"), slice[&Slice::remainder]);
    form.number(Form::tr("Least bytes"), slice[&Slice::minLength]);
    if (!slice->remainder)
        form.number(Form::tr("Most bytes"), slice[&Slice::maxLength]);
}

void describeResource(Form& form, const Lens<Resource>& resource)
{
    form.heading(Form::tr("Resource"));
    form.name({PlaceKind::Resource, resource->id});
    form.type(Form::tr("Type"), resource[&Resource::type]);
    form.word(Form::tr("Storage"), resource[&Resource::storage]);
    form.note(explanationOf(resource->storage));
    if (!resource->type.isPointer() || !resource->initialFields.empty())
        describeInitialFields(form, resource[&Resource::initialFields]);
}

void describeScratch(Form& form, const Lens<Scratch>& scratch)
{
    form.heading(Form::tr("Scratch"));
    form.name({PlaceKind::Scratch, scratch->id});
    form.word(Form::tr("Kind"), scratch[&Scratch::kind]);
    if (scratch->kind != ScratchKind::Pointer)
        form.number(Form::tr("Capacity"), scratch[&Scratch::capacity]);
    if (scratch->kind == ScratchKind::Bytes)
        return;
    Words sources = namesOf(form.plan().slices, &Slice::id);
    for (const Scratch& other : form.plan().scratch) {
        if (other.id != scratch->id)
            sources.push_back(other.id);
    }
    form.text(Form::tr("C type"), scratch[&Scratch::cType]);
    form.reference(Form::tr("Starts from"), scratch[&Scratch::startsFrom], sources,
                   Form::tr("nothing"));
    if (scratch->kind == ScratchKind::Pointer)
        form.check(Form::tr("The harness frees it"), scratch[&Scratch::owns]);
}

void describeRawBlock(Form& form, const Lens<RawBlock>& block)
{
    form.heading(Form::tr("Raw C"));
    form.name({PlaceKind::RawBlock, block->id});
    form.paragraph(Form::tr("Code"), block[&RawBlock::code], true);
    form.text(Form::tr("Reason"), block[&RawBlock::reason]);

    const Words steps = namesOf(allSteps(form.plan().body), &Step::id);
    const auto isAtStep = [](RawPosition position) {
        return position == RawPosition::Before || position == RawPosition::After;
    };
    const auto move = [change = form.changer(Form::tr("Position"), block), steps,
                       isAtStep](RawPosition position) {
        change([&](RawBlock& edited) {
            edited.position = position;
            if (!isAtStep(position))
                edited.step.clear();
            else if (edited.step.empty() && !steps.empty())
                edited.step = steps.front();
        });
    };
    form.pickWord<RawPosition>(Form::tr("Position"), std::string(wordFor(block->position)), move);
    if (isAtStep(block->position))
        form.reference(Form::tr("Step"), block[&RawBlock::step], steps);
    form.note(Form::tr("No static gate can read raw code, and the certificate says so."));
}

} // namespace assay::ui

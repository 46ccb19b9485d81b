#include "ui/plans/inspector/forms.h"

#include "engine/edit/wiring.h"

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
        return Form::tr("An object that the creating call constructs, or returns by value.");
    }
    return {};
}

void describeCursor(Form& form, const Lens<Scratch>& scratch)
{
    Words sources = namesOf(form.plan().slices, &Slice::id);
    for (const Scratch& other : form.plan().scratch) {
        if (other.id != scratch->id)
            sources.push_back(other.id);
    }
    if (scratch->kind == ScratchKind::Size)
        form.number(Form::tr("Capacity"), scratch[&Scratch::capacity]);
    form.text(Form::tr("C type"), scratch[&Scratch::cType]);
    form.reference(Form::tr("Starts from"), scratch[&Scratch::startsFrom], sources,
                   Form::tr("nothing"));
    if (scratch->kind == ScratchKind::Pointer)
        form.check(Form::tr("The harness frees it"), scratch[&Scratch::owns]);
}

QString explanationOf(ScratchKind kind)
{
    switch (kind) {
    case ScratchKind::Filled:
        return Form::tr("A buffer that holds the slice, repeated.");
    case ScratchKind::Path:
        return Form::tr("The name of a private temporary file, which the harness removes.");
    case ScratchKind::Stream:
        return Form::tr("A FILE * that reads the slice. With none, it can be written.");
    case ScratchKind::Descriptor:
        return Form::tr("A descriptor that reads the slice. With none, it can be written.");
    default:
        return {};
    }
}

// What only the old kind could have goes, since no field would show it.
void setKind(Scratch& scratch, ScratchKind kind)
{
    Scratch changed{scratch.id, kind, scratch.capacity};
    if (kind != ScratchKind::Bytes)
        changed.startsFrom = scratch.startsFrom;
    if (hasCapacity(changed))
        changed.element = scratch.element;
    scratch = changed;
}

void describeJavaScratch(Form& form, const Lens<Scratch>& scratch)
{
    form.text(Form::tr("Java type"), scratch[&Scratch::cType]);
    form.hint(Form::tr("Leave it empty for the type of the first parameter that gets it."));
    if (hasCapacity(*scratch))
        form.number(Form::tr("Capacity"), scratch[&Scratch::capacity]);
    if (scratch->kind == ScratchKind::Bytes)
        return;
    form.reference(Form::tr("Holds"), scratch[&Scratch::startsFrom], byteSlicesOf(form.plan()),
                   Form::tr("nothing"));
    form.note(scratch->kind == ScratchKind::Stream
                  ? Form::tr("A stream or reader of the slice. With none, it can be written.")
                  : explanationOf(scratch->kind));
}

} // namespace

void describeResource(Form& form, const Lens<Resource>& resource)
{
    form.heading(Form::tr("Resource"));
    form.name({PlaceKind::Resource, resource->id});
    form.type(Form::tr("Type"), resource[&Resource::type]);
    if (form.isJava())
        return form.note(Form::tr("A reference, which is null until a call creates it."));
    form.word(Form::tr("Storage"), resource[&Resource::storage]);
    form.note(explanationOf(resource->storage));
    if (!resource->type.isPointer() || !resource->initialFields.empty())
        describeInitialFields(form, resource[&Resource::initialFields]);
}

void describeScratch(Form& form, const Lens<Scratch>& scratch)
{
    form.heading(Form::tr("Scratch"));
    form.name({PlaceKind::Scratch, scratch->id});
    const std::vector javaKinds{ScratchKind::Bytes, ScratchKind::Filled, ScratchKind::Path,
                                ScratchKind::Stream};
    form.pickWord<ScratchKind>(
        Form::tr("Kind"), std::string(wordFor(scratch->kind)),
        [change = form.changer(Form::tr("Kind"), scratch)](ScratchKind kind) {
            change([&](Scratch& edited) { setKind(edited, kind); });
        },
        form.isJava() ? javaKinds : allOf<ScratchKind>());
    if (form.isJava())
        return describeJavaScratch(form, scratch);
    if (scratch->kind == ScratchKind::Size || scratch->kind == ScratchKind::Pointer) {
        describeCursor(form, scratch);
        return;
    }
    if (hasCapacity(*scratch)) {
        form.number(Form::tr("Capacity"), scratch[&Scratch::capacity]);
        form.text(Form::tr("Element"), scratch[&Scratch::element]);
        form.hint(Form::tr("The C type that the capacity counts. Leave it empty for bytes."));
    }
    if (scratch->kind == ScratchKind::Bytes)
        return;
    form.reference(Form::tr("Holds"), scratch[&Scratch::startsFrom], byteSlicesOf(form.plan()),
                   Form::tr("nothing"));
    form.note(explanationOf(scratch->kind));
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

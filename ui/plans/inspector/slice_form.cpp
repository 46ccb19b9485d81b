#include "ui/plans/inspector/forms.h"

#include "engine/edit/declare.h"
#include "model/text/printable.h"

#include <QRegularExpression>

namespace assay::ui {
namespace {

QString explanationOf(SliceOrigin origin)
{
    switch (origin) {
    case SliceOrigin::Front:
        return Form::tr("It is cut from the front of the input, which the other slices then lack.");
    case SliceOrigin::Hash:
        return Form::tr("A hash of the input takes no bytes away, so sample files stay valid.");
    case SliceOrigin::Turn:
        return Form::tr("It is drawn anew whenever any loop starts a turn.");
    case SliceOrigin::Whole:
        return Form::tr("All of the input, whatever the other slices take.");
    case SliceOrigin::Window:
        return Form::tr("A part of the input, whose start and length are drawn.");
    case SliceOrigin::Sample:
        return Form::tr("A hash of the input picks one of the samples.");
    case SliceOrigin::Piece:
        return Form::tr("The part of its source that an advance step last cut.");
    }
    return {};
}

// A line of text: a backslash, and each byte that cannot be shown, is `\xNN`.
QString lineFor(const std::string& sample)
{
    std::string marked;
    for (const char byte : sample)
        marked += byte == '\\' ? "\\x5c" : std::string(1, byte);
    if (marked == R"("")")
        marked = R"(\x22")";
    return toQString(sample.empty() ? R"("")" : printable(marked));
}

std::string sampleIn(const QString& line)
{
    static const QRegularExpression escape(R"(\\x([0-9a-fA-F]{2}))");
    if (line == R"("")")
        return {};
    std::string sample;
    qsizetype taken = 0;
    for (const QRegularExpressionMatch& found : escape.globalMatch(line)) {
        sample += line.mid(taken, found.capturedStart() - taken).toStdString();
        sample += static_cast<char>(found.captured(1).toInt(nullptr, 16));
        taken = found.capturedEnd();
    }
    return sample + line.mid(taken).toStdString();
}

void describeSamples(Form& form, const Lens<Words>& samples)
{
    const QString label = Form::tr("Samples");
    QStringList lines;
    for (const std::string& sample : *samples)
        lines << lineFor(sample);
    const auto commit = [set = form.setter(label, samples)](const QString& typed) {
        set(namesOf(typed.split('\n', Qt::SkipEmptyParts), sampleIn));
    };
    form.add(label, control::Paragraph{lines.join('\n'), commit, true});
    form.hint(Form::tr(R"(One on each line. \x0a is a byte, and "" the empty sample.)"));
}

// A number cannot be a window, nor bytes a hash, so the origin may have to change too.
void describeKind(Form& form, const Slice& slice)
{
    const auto setKind = [&document = form.document(), id = slice.id](SliceKind kind) {
        Plan next = document.plan();
        const auto edited = std::ranges::find(next.slices, id, &Slice::id);
        if (edited == next.slices.end())
            return;
        edited->kind = kind;
        const SliceOrigin nearest = edited->fixedWidth() ? SliceOrigin::Hash : SliceOrigin::Whole;
        const SliceOrigin origin = suits(edited->origin, *edited) ? edited->origin : nearest;
        document.change(Form::tr("Change Kind"), setOrigin(std::move(next), id, origin));
    };
    form.pickWord<SliceKind>(Form::tr("Kind"), slice.kind.word(), setKind);
    form.hint(
        form.isJava()
            ? Form::tr("bytes is an array or a stream, cstring is text decoded as UTF-8, and the "
                       "others are numbers.")
            : Form::tr(
                  "bytes is a pointer into the input, cstring a copy that ends in NUL, and the "
                  "others are unsigned numbers."));
}

void describeOrigin(Form& form, const Slice& slice)
{
    std::vector<SliceOrigin> origins;
    control::Pick pick;
    for (const SliceOrigin origin : allOf<SliceOrigin>()) {
        if (origin == slice.origin)
            pick.current = static_cast<int>(origins.size());
        else if (!suits(origin, slice))
            continue;
        origins.push_back(origin);
        pick.options << toQString(std::string(wordFor(origin)));
    }
    pick.commit = [&document = form.document(), id = slice.id, origins](int picked) {
        document.change(
            Form::tr("Change Origin"),
            setOrigin(document.plan(), id, origins.at(static_cast<std::size_t>(picked))));
    };
    form.add(Form::tr("Taken from"), std::move(pick));
    form.note(explanationOf(slice.origin));
}

void describeCut(Form& form, const Lens<Slice>& slice)
{
    form.check(Form::tr("Takes the rest of the input"), slice[&Slice::remainder]);
    form.number(Form::tr("Least bytes"), slice[&Slice::minLength]);
    if (!slice->remainder)
        form.number(Form::tr("Most bytes"), slice[&Slice::maxLength]);
}

} // namespace

Words byteSlicesOf(const Plan& plan, const std::string& except)
{
    Words ids;
    for (const Slice& slice : plan.slices) {
        if (!slice.fixedWidth() && slice.id != except)
            ids.push_back(slice.id);
    }
    return ids;
}

void describeSlice(Form& form, const Lens<Slice>& slice)
{
    using enum SliceOrigin;
    const SliceOrigin origin = slice->origin;
    form.heading(Form::tr("Slice"));
    form.name({PlaceKind::Slice, slice->id});
    describeKind(form, *slice);
    describeOrigin(form, *slice);
    if (origin == Front && !slice->fixedWidth())
        describeCut(form, slice);
    if (origin == Whole || origin == Window) {
        form.number(Form::tr("Most bytes"), slice[&Slice::maxLength]);
        form.hint(Form::tr("0 sets no limit."));
    }
    if (origin == Sample)
        describeSamples(form, slice[&Slice::samples]);
    if (origin == Piece)
        form.reference(Form::tr("Source"), slice[&Slice::source],
                       byteSlicesOf(form.plan(), slice->id));
    if (origin == Hash || origin == Turn)
        form.check(Form::tr("Most bits are clear"), slice[&Slice::sparse]);
    if (origin != Front && origin != Whole && origin != Piece) {
        form.number(Form::tr("Salt"), slice[&Slice::salt]);
        form.hint(Form::tr("Draws with different salts are independent of each other."));
    }
}

} // namespace assay::ui

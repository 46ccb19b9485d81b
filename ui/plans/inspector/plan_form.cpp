#include "ui/plans/inspector/forms.h"

#include "engine/program/programs.h"
#include "model/file/shell_words.h"

namespace assay::ui {
namespace {

void describeKnobs(Form& form, const Lens<Knobs>& knobs)
{
    form.heading(Form::tr("Knobs"));
    form.number(Form::tr("Most bytes"), knobs[&Knobs::maxLength]);
    form.hint(Form::tr("Longer inputs are dropped. 0 sets no limit."));
    form.number(Form::tr("Least bytes"), knobs[&Knobs::minLength]);
    form.number(Form::tr("Timeout (s)"), knobs[&Knobs::timeoutSeconds]);
    form.number(Form::tr("Memory (MB)"), knobs[&Knobs::rssLimitMb]);
    if (form.isJava())
        return;
    form.number(Form::tr("Malloc (MB)"), knobs[&Knobs::mallocLimitMb]);
    form.hint(Form::tr("The largest single allocation. 0 means the same as the memory limit."));
    form.commaList(Form::tr("Sanitizers"), knobs[&Knobs::sanitizers],
                   {"address", "undefined", "memory", "leak"});
    form.reference(Form::tr("Optimisation"), knobs[&Knobs::optimisation],
                   {"-O0", "-O1", "-O2", "-O3", "-Og", "-Os"});
    form.check(Form::tr("Detect leaks"), knobs[&Knobs::detectLeaks]);
}

void describeProgramKnobs(Form& form, const Lens<Knobs>& knobs)
{
    form.heading(Form::tr("Knobs"));
    form.number(Form::tr("Most bytes"), knobs[&Knobs::maxLength]);
    form.number(Form::tr("Timeout (s)"), knobs[&Knobs::timeoutSeconds]);
    form.number(Form::tr("Memory (MB)"), knobs[&Knobs::rssLimitMb]);
    form.commaList(Form::tr("Oracles"), knobs[&Knobs::sanitizers],
                   {std::string(guardPagesWord), std::string(alignedGuardPagesWord)});
}

void describeFormat(Form& form, const Lens<std::optional<FormatModel>>& lens)
{
    form.heading(Form::tr("Input format"));
    const auto format = form.optional(Form::tr("Describe the format"), lens);
    form.hint(Form::tr("It changes no run. It adds to what the harness cannot find."));
    if (!format)
        return;
    form.text(Form::tr("Format"), format[&FormatModel::name]);
    form.text(Form::tr("Magic"), format[&FormatModel::magic]);
    form.number(Form::tr("Most nesting"), format[&FormatModel::maxNesting]);
    form.check(Form::tr("Needs a checksum"), format[&FormatModel::requiresChecksum]);
    form.check(Form::tr("Needs compression"), format[&FormatModel::requiresCompression]);
}

void describeAppEntry(Form& form, const Lens<std::optional<AppEntry>>& lens)
{
    form.heading(Form::tr("Program entry"));
    const auto entry = form.optional(Form::tr("Call a program's entry point"), lens);
    form.hint(Form::tr("The one call then stands in place of the plan's steps."));
    if (!entry)
        return;
    form.text(Form::tr("Function"), entry[&AppEntry::symbol]);
    form.text(Form::tr("Header"), entry[&AppEntry::header]);
    form.word(Form::tr("Input by"), entry[&AppEntry::channel]);
    if (entry->channel == Channel::Argv) {
        form.lineList(Form::tr("Arguments"), entry[&AppEntry::argv]);
        form.hint(Form::tr("One on each line. @INPUT@ stands for the input's file."));
    }
    form.check(Form::tr("Returns an int"), entry[&AppEntry::returnsInt]);
}

void describeSourceFlags(Form& form, const Lens<Target>& target)
{
    using SourceFlags = decltype(Target::sourceFlags);
    const QString label = Form::tr("Source flags");
    QStringList lines;
    for (const auto& [source, flags] : target->sourceFlags)
        lines << toQString(shellQuoted(source) + ' ' + shellLine(flags));
    const auto commit =
        [set = form.setter(label, target[&Target::sourceFlags])](const QString& typed) {
            SourceFlags flags;
            for (const QString& line : typed.split('\n')) {
                if (const Words words = splitShellLine(line.toStdString()); !words.empty())
                    flags[words.front()].assign(words.begin() + 1, words.end());
            }
            set(std::move(flags));
        };
    form.add(label, control::Paragraph{lines.join('\n'), commit, true});
    form.hint(Form::tr("On each line a source, and then the flags that only it takes."));
}

void describeTarget(Form& form, const Lens<Target>& target)
{
    form.heading(Form::tr("Library"));
    form.text(Form::tr("Version"), target[&Target::version]);
    form.text(Form::tr("Commit"), target[&Target::commit]);
    if (form.isJava()) {
        form.lineList(Form::tr("Jars"), target[&Target::sources]);
        form.lineList(Form::tr("Dependencies"), target[&Target::linkLibs]);
        form.lineList(Form::tr("Classes"), target[&Target::publicHeaders]);
        form.lineList(Form::tr("Source roots"), target[&Target::includeDirs]);
        return form.lineList(Form::tr("Seed folders"), target[&Target::seedDirs]);
    }
    form.word(Form::tr("Language"), target[&Target::language]);
    form.lineList(Form::tr("Headers"), target[&Target::publicHeaders]);
    form.lineList(Form::tr("Sources"), target[&Target::sources]);
    form.lineList(Form::tr("Include folders"), target[&Target::includeDirs]);
    form.lineList(Form::tr("Compiler flags"), target[&Target::cflags]);
    describeSourceFlags(form, target);
    form.lineList(Form::tr("Link with"), target[&Target::linkLibs]);
    form.lineList(Form::tr("Seed folders"), target[&Target::seedDirs]);
}

// Unused declarations are in no drawing, so this is the way to them.
void offerParts(Form& form)
{
    control::Button parts;
    const auto offer = [&](const QString& group, PlaceKind kind, const Words& ids) {
        for (const std::string& id : ids) {
            parts.commands.push_back(
                {group, toQString(id),
                 [&document = form.document(), kind, id] { document.select({{kind, id}}); }});
        }
    };
    const Plan& plan = form.plan();
    offer(Form::tr("Slices"), PlaceKind::Slice, namesOf(plan.slices, &Slice::id));
    offer(Form::tr("Resources"), PlaceKind::Resource, namesOf(plan.resources, &Resource::id));
    offer(Form::tr("Scratch"), PlaceKind::Scratch, namesOf(plan.scratch, &Scratch::id));
    offer(Form::tr("Stubs"), PlaceKind::Stub, namesOf(plan.stubs, &Stub::id));
    offer(Form::tr("Functions"), PlaceKind::Function,
          namesOf(plan.functions, [](const auto& entry) { return entry.first; }));
    offer(Form::tr("Raw C"), PlaceKind::RawBlock, namesOf(plan.rawBlocks, &RawBlock::id));
    if (!parts.commands.empty())
        form.add(Form::tr("Go to a Declaration…"), std::move(parts));
}

} // namespace

void describePlan(Form& form)
{
    const Lens<Plan> plan = lensOn(form.plan());
    form.heading(Form::tr("Plan"));
    form.name({});
    form.paragraph(Form::tr("Notes"), plan[&Plan::notes]);
    if (plan->target.program)
        return describeProgramKnobs(form, plan[&Plan::knobs]);
    form.note(producerText(plan->producer) + '.');
    if (!form.isJava())
        form.commaList(Form::tr("Platforms"), plan[&Plan::platforms], Plan().platforms);
    offerParts(form);
    describeKnobs(form, plan[&Plan::knobs]);
    describeFormat(form, plan[&Plan::format]);
    if (!form.isJava())
        describeAppEntry(form, plan[&Plan::appEntry]);
    describeTarget(form, plan[&Plan::target]);
}

} // namespace assay::ui

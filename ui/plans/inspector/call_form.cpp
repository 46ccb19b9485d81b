#include "ui/plans/inspector/forms.h"

#include "engine/edit/connect.h"

#include <set>

namespace assay::ui {
namespace {

void describeArguments(Form& form, const std::string& step, const Lens<Call>& call)
{
    PlanDocument& document = form.document();
    const Function* function = form.plan().function(call->function);
    const auto offerToAdd = [&](const QString& text, const std::string& parameter) {
        form.button(text, [&document, step, parameter] {
            document.change(Form::tr("Add Argument"),
                            setArgument(document.plan(), step, parameter, value::Null{}));
        });
    };
    for (const Argument& argument : call->arguments) {
        const auto lens = call[&Call::arguments].where(&Argument::parameter, argument.parameter);
        describeValue(form, toQString(argument.parameter), lens[&Argument::value],
                      {PlaceKind::Step, step, argument.parameter});
    }
    if (!function)
        return;
    for (const Parameter& parameter : function->parameters) {
        if (!call->argument(parameter.name))
            offerToAdd(Form::tr("Give %1 a Value").arg(toQString(parameter.name)), parameter.name);
    }
    if (!function->variadic)
        return;
    offerToAdd(Form::tr("Add a Variadic Argument"),
               "extra_" + std::to_string(call->arguments.size() + 1));
    if (call->arguments.size() > function->parameters.size()) {
        form.button(Form::tr("Drop the Last Argument"),
                    [change = form.changer(Form::tr("Arguments"), call)] {
                        change([](Call& edited) { edited.arguments.pop_back(); });
                    });
    }
}

std::set<std::string> resourcesTakenBy(const Call& call)
{
    std::set<std::string> taken;
    for (const Argument& argument : call.arguments) {
        if (const std::string* id = resourceOf(argument.value))
            taken.insert(*id);
    }
    return taken;
}

// One of a call's lists of resources.
struct ResourceList {
    Words Call::* member;
    QString name;
    QString wording; // of one entry
    QString offer;
};

// A tick for each of `ticks` and each that is listed. The rest of `candidates` are in a menu.
void describeList(Form& form, const Lens<Call>& call, const ResourceList& list,
                  std::set<std::string> ticks, const Words& candidates)
{
    const Lens<Words> listed = call[list.member];
    const auto set = [change = form.changer(list.name, listed)](const std::string& id, bool on) {
        change([&](Words& edited) {
            std::erase(edited, id);
            if (on)
                edited.push_back(id);
        });
    };
    ticks.insert(listed->begin(), listed->end());
    for (const std::string& id : ticks) {
        form.add(list.wording.arg(toQString(id)),
                 control::Check{std::ranges::count(*listed, id) > 0, std::bind_front(set, id)});
    }
    control::Button others;
    for (const std::string& id : candidates) {
        if (!ticks.contains(id) && id != call->binds)
            others.commands.push_back(
                {{}, list.wording.arg(toQString(id)), [=] { set(id, true); }});
    }
    if (!others.commands.empty())
        form.add(list.offer, std::move(others));
}

void describeLifetime(Form& form, const std::string& step, const Lens<Call>& call)
{
    Words ids = namesOf(form.plan().resources, &Resource::id);
    std::erase_if(ids, [&](const std::string& id) {
        return form.outOfReach(step).contains({PlaceKind::Resource, id});
    });
    std::set<std::string> taken = resourcesTakenBy(*call);
    form.heading(Form::tr("Lifetime"));
    form.reference(Form::tr("Creates"), call[&Call::binds], ids, Form::tr("nothing"));
    form.reference(Form::tr("Destroys"), call[&Call::destroys], ids, Form::tr("nothing"));
    describeList(form, call,
                 {&Call::guards, Form::tr("Guard"), Form::tr("Only if %1 was created"),
                  Form::tr("Add a Guard…")},
                 taken, ids);
    Words others = call->destroys.empty() ? Words() : ids;
    std::erase(others, call->destroys);
    describeList(form, call,
                 {&Call::alsoDestroys, Form::tr("Destruction"), Form::tr("Also destroys %1"),
                  Form::tr("Destroy Another…")},
                 {}, others);
    taken.erase(call->destroys);
    describeList(
        form, call,
        {&Call::handsOver, Form::tr("Handover"), Form::tr("Hands %1 over"), Form::tr("Hand Over…")},
        {}, {taken.begin(), taken.end()});
    if (form.isJava())
        return;
    form.check(Form::tr("Only once in a process"), call[&Call::once]);
    form.hint(Form::tr("For start-up: only the first execution to get here makes the call."));
}

void describeCallee(Form& form, const std::string& key)
{
    describeContract(form, key);
    form.button(Form::tr("Edit the Declaration"), [&document = form.document(), key] {
        document.select({{PlaceKind::Function, key}});
    });
}

} // namespace

// The contract is ahead of the lifetime because no drawing shows it.
void describeCall(Form& form, const std::string& step, const Lens<Call>& call)
{
    form.heading(Form::tr("Call"));
    describeArguments(form, step, call);
    if (form.plan().function(call->function))
        describeCallee(form, call->function);
    describeLifetime(form, step, call);
}

} // namespace assay::ui

#include "ui/plans/inspector/forms.h"

#include "engine/edit/connect.h"

#include <set>

namespace assay::ui {
namespace {

Words resourceIds(const Form& form)
{
    return namesOf(form.plan().resources, &Resource::id);
}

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

// A tick for each resource that the call takes or is guarded by. The rest are in a menu.
void describeGuards(Form& form, const Lens<Call>& call)
{
    const auto setGuard = [change = form.changer(Form::tr("Guard"), call[&Call::guards])](
                              const std::string& id, bool on) {
        change([&](Words& edited) {
            std::erase(edited, id);
            if (on)
                edited.push_back(id);
        });
    };
    std::set<std::string> ticks(call->guards.begin(), call->guards.end());
    for (const Argument& argument : call->arguments) {
        if (const std::string* taken = resourceOf(argument.value))
            ticks.insert(*taken);
    }
    const QString wording = Form::tr("Only if %1 was created");
    for (const std::string& id : ticks) {
        form.add(wording.arg(toQString(id)),
                 control::Check{std::ranges::count(call->guards, id) > 0,
                                std::bind_front(setGuard, id)});
    }
    control::Button others;
    for (const std::string& id : resourceIds(form)) {
        if (!ticks.contains(id) && id != call->binds)
            others.commands.push_back(
                {{}, wording.arg(toQString(id)), [=] { setGuard(id, true); }});
    }
    if (!others.commands.empty())
        form.add(Form::tr("Add a Guard…"), std::move(others));
}

void describeCallee(Form& form, const std::string& key)
{
    describeContract(form, key);
    form.button(Form::tr("Edit the Declaration"), [&document = form.document(), key] {
        document.select({{PlaceKind::Function, key}});
    });
}

// The contract is ahead of the lifetime because no drawing shows it.
void describeCall(Form& form, const std::string& step, const Lens<Call>& call)
{
    form.heading(Form::tr("Call"));
    describeArguments(form, step, call);
    if (form.plan().function(call->function))
        describeCallee(form, call->function);
    form.heading(Form::tr("Lifetime"));
    form.reference(Form::tr("Creates"), call[&Call::binds], resourceIds(form), Form::tr("nothing"));
    form.reference(Form::tr("Destroys"), call[&Call::destroys], resourceIds(form),
                   Form::tr("nothing"));
    describeGuards(form, call);
}

void describeCondition(Form& form, const std::string& step, const Lens<Condition>& when)
{
    const auto created = when.as<condition::Created>()[&condition::Created::resource];
    const auto missing = when.as<condition::NotCreated>()[&condition::NotCreated::resource];
    const auto& tested = created ? created : missing;
    const Words ids = resourceIds(form);
    const std::string resource = tested ? *tested : ids.empty() ? std::string() : ids.front();
    const std::array<Condition, 3> kinds{
        condition::Created{resource}, condition::NotCreated{resource},
        condition::Compare{value::Number{"0"}, Comparison::Equal, value::Number{"0"}}};
    form.add(Form::tr("Test"),
             control::Pick{{Form::tr("A resource was created"),
                            Form::tr("A resource was not created"), Form::tr("A comparison holds")},
                           static_cast<int>(when->index()),
                           [set = form.setter(Form::tr("Test"), when), kinds](int kind) {
                               set(kinds.at(static_cast<std::size_t>(kind)));
                           }});
    if (tested) {
        form.reference(Form::tr("Resource"), tested, ids);
        return;
    }
    const auto compare = when.as<condition::Compare>();
    const Place at{PlaceKind::Step, step};
    describeValue(form, Form::tr("Left"), compare[&condition::Compare::left], at);
    form.word(Form::tr("Comparison"), compare[&condition::Compare::comparison]);
    describeValue(form, Form::tr("Right"), compare[&condition::Compare::right], at);
}

} // namespace

void describeStep(Form& form, const Lens<Step>& step)
{
    const Place place{PlaceKind::Step, step->id};
    const auto action = step[&Step::action];
    if (const auto call = action.as<Call>()) {
        describeCall(form, step->id, call);
    } else if (const auto assign = action.as<Assign>()) {
        form.heading(Form::tr("Assignment"));
        describeField(form, assign[&Assign::target]);
        describeValue(form, Form::tr("Value"), assign[&Assign::value], place);
    } else if (const auto choice = action.as<Choice>()) {
        form.heading(Form::tr("Choice"));
        describeCondition(form, step->id, choice[&Choice::when]);
    } else if (const auto loop = action.as<Loop>()) {
        form.heading(Form::tr("Loop"));
        form.number(Form::tr("Most turns"), loop[&Loop::maxTurns], 1);
        form.note(Form::tr("An exit inside a choice ends the loop sooner."));
    } else if (const auto exit = action.as<Exit>()) {
        form.heading(Form::tr("Exit"));
        form.word(Form::tr("Leaves the"), exit[&Exit::scope]);
    }
    form.heading(Form::tr("Step"));
    form.name(place);
    if (step->location)
        form.note(Form::tr("Lifted from %1.").arg(locationText(*step->location)));
}

} // namespace assay::ui

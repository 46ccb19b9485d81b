#include "ui/plans/inspector/forms.h"

#include "engine/edit/arrange.h"
#include "engine/edit/describe.h"
#include "engine/edit/draws.h"

#include <set>

namespace assay::ui {
namespace {

void describeCondition(Form& form, const std::string& step, const Lens<Condition>& when)
{
    const auto created = when.as<condition::Created>()[&condition::Created::resource];
    const auto missing = when.as<condition::NotCreated>()[&condition::NotCreated::resource];
    const auto& tested = created ? created : missing;
    const Words ids = namesOf(form.plan().resources, &Resource::id);
    const std::string resource = tested ? *tested : ids.empty() ? std::string() : ids.front();
    const std::array<Condition, 4> kinds{
        condition::Created{resource}, condition::NotCreated{resource},
        condition::Compare{value::Number{"0"}, Comparison::Equal, value::Number{"0"}},
        condition::Sometimes{}};
    form.add(
        Form::tr("Test"),
        control::Pick{{Form::tr("A resource was created"), Form::tr("A resource was not created"),
                       Form::tr("A comparison holds"), Form::tr("Sometimes")},
                      static_cast<int>(when->index()),
                      [set = form.setter(Form::tr("Test"), when), kinds,
                       &document = form.document()](int kind) {
                          const Condition& picked = kinds.at(static_cast<std::size_t>(kind));
                          set(picked == kinds.back() ? freshDraw(document.plan()) : picked);
                      }});
    if (tested) {
        form.reference(Form::tr("Resource"), tested, ids);
        return;
    }
    if (const auto draw = when.as<condition::Sometimes>()) {
        form.number(Form::tr("One input in"), draw[&condition::Sometimes::oneIn], 1);
        form.number(Form::tr("Salt"), draw[&condition::Sometimes::salt]);
        form.hint(Form::tr("Steps with different salts are taken independently of each other."));
        return;
    }
    const auto compare = when.as<condition::Compare>();
    const Place at{PlaceKind::Step, step};
    describeValue(form, Form::tr("Left"), compare[&condition::Compare::left], at);
    form.word(Form::tr("Comparison"), compare[&condition::Compare::comparison]);
    describeValue(form, Form::tr("Right"), compare[&condition::Compare::right], at);
}

void describeLoop(Form& form, const Place& place, const Lens<Loop>& loop)
{
    form.heading(Form::tr("Loop"));
    form.number(Form::tr("Most turns"), loop[&Loop::maxTurns], 1);
    const auto limit = [set = form.setter(Form::tr("Turns"), loop[&Loop::turns])](bool on) {
        set(on ? std::optional<Value>(value::Number{"1"}) : std::nullopt);
    };
    form.add(Form::tr("A value limits the turns"), control::Check{loop->turns.has_value(), limit});
    if (loop->turns)
        describeValue(form, Form::tr("Turns"), loop[&Loop::turns].content(), place);
    form.note(Form::tr("An exit inside a choice ends the loop sooner."));
}

void describeAttempt(Form& form, const Place& place, const Lens<Attempt>& attempt)
{
    std::set<std::string> thrown{form.isJava() ? "java.lang.IllegalArgumentException"
                                               : "std::exception"};
    for (const auto& [key, function] : form.plan().functions)
        thrown.insert(function.declaredExceptions.begin(), function.declaredExceptions.end());
    form.heading(Form::tr("Attempt"));
    form.commaList(Form::tr("Catches"), attempt[&Attempt::catches], {thrown.begin(), thrown.end()});
    if (form.isJava())
        return form.note(Form::tr("An exception that it catches abandons the steps inside. Its "
                                  "result is then 1. Any other escapes, and is judged."));
    if (const auto buffer = form.optional(Form::tr("The library has its own jmp_buf"),
                                          attempt[&Attempt::jumpBuffer]))
        describeValue(form, Form::tr("Jump buffer"), buffer, place);
    form.note(Form::tr("An exception that it catches, or a longjmp, abandons the steps inside. Its "
                       "result is then 1."));
}

void describePut(Form& form, const Place& place, const Lens<Put>& put)
{
    std::vector<Value> targets = putTargetsOf(form.plan());
    if (std::ranges::count(targets, put->target) == 0)
        targets.push_back(put->target);
    control::Pick pick;
    for (const Value& target : targets)
        pick.options << translated(describe(target));
    pick.current = static_cast<int>(std::ranges::find(targets, put->target) - targets.begin());
    pick.commit = [set = form.setter(Form::tr("Variable"), put[&Put::target]),
                   targets](int picked) { set(targets.at(static_cast<std::size_t>(picked))); };
    form.heading(Form::tr("Put"));
    form.add(Form::tr("Variable"), std::move(pick));
    describeValue(form, Form::tr("Value"), put[&Put::value], place);
    form.note(form.isJava()
                  ? Form::tr("It casts an object, and gives null if that is of another class.")
                  : Form::tr("It sets a size or a pointer, or makes a handle a borrowed copy."));
}

void describeAdvance(Form& form, const Place& place, const Lens<Advance>& advance)
{
    Words pieces;
    for (const Slice& slice : form.plan().slices) {
        if (slice.origin == SliceOrigin::Piece)
            pieces.push_back(slice.id);
    }
    form.heading(Form::tr("Advance"));
    form.reference(Form::tr("Piece"), advance[&Advance::piece], pieces);
    describeValue(form, Form::tr("Bytes"), advance[&Advance::count], place);
    form.note(Form::tr("The piece becomes the next bytes of its source. The result is 1 if none "
                       "are left after those."));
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
        describeLoop(form, place, loop);
    } else if (const auto attempt = action.as<Attempt>()) {
        describeAttempt(form, place, attempt);
    } else if (const auto put = action.as<Put>()) {
        describePut(form, place, put);
    } else if (const auto advance = action.as<Advance>()) {
        describeAdvance(form, place, advance);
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

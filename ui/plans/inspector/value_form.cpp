#include "ui/plans/inspector/forms.h"

#include "engine/edit/arguments.h"
#include "engine/edit/connect.h"
#include "engine/edit/declare.h"
#include "engine/edit/describe.h"
#include "engine/jvm/jvm_backends.h"
#include "model/match.h"
#include "model/plan/outline.h"

#include <QRegularExpression>

namespace assay::ui {
namespace {

// One entry of the list that a value is picked from.
struct Option {
    QString label; // empty for a separator
    Value value;
    std::optional<Place> connection; // if its type is right for the parameter
    std::optional<Stub> stub;        // to be added first
};

const Function* functionAt(const Plan& plan, const Place& at)
{
    const Call* call = plan.step(at.id)->call();
    return call ? plan.function(call->function) : nullptr;
}

const Parameter* parameterAt(const Plan& plan, const Place& at)
{
    const Function* function = functionAt(plan, at);
    return function ? function->parameter(at.parameter) : nullptr;
}

Words enumeratorsOf(const Api& api, const Type* type)
{
    const Enumeration* enumeration = type ? api.enumeration(*type) : nullptr;
    return enumeration ? namesOf(enumeration->constants, &NamedConstant::name) : Words();
}

Option referenceTo(Value value)
{
    return {translated(describe(value)), std::move(value)};
}

// What needs a pointer or a field is not on offer in Java.
void keepWhatSuits(const Plan& plan, std::vector<Option>& options)
{
    std::erase_if(options, [&](const Option& option) {
        const Value& value = option.value;
        return isJvm(plan.target) && (std::holds_alternative<value::Out>(value) ||
                                      std::holds_alternative<value::Field>(value) ||
                                      std::holds_alternative<value::EndOf>(value) ||
                                      std::holds_alternative<value::ScratchAddress>(value));
    });
}

std::vector<Option> literalOptions(const Plan& plan, Words enumerators)
{
    if (enumerators.empty())
        enumerators = {"0"};
    std::vector<Option> options{
        {isJvm(plan.target) ? "null" : "NULL", value::Null{}},
        {Form::tr("A number"), value::Number{"0"}},
        {Form::tr("A string"), value::Text{}},
        {Form::tr("A named constant"), value::Constant{enumerators.front()}},
        {Form::tr("An out parameter"), value::Out{}},
        {Form::tr("One of a list, by input"), value::OneOf{{}, enumerators}},
        {Form::tr("Flags, by input"), value::Flags{{}, enumerators}},
        {Form::tr("A range, by input"), value::Bounded{{}, 0, 255}}};
    if (!plan.resources.empty())
        options.push_back({Form::tr("A field of a resource"), value::Field{plan.resources[0].id}});
    keepWhatSuits(plan, options);
    return options;
}

void addResultOptions(const Plan& plan, const Step& step, std::vector<Option>& options)
{
    const Call* call = step.call();
    const Function* function = call ? plan.function(call->function) : nullptr;
    if ((function && !function->returns.isVoid()) || std::holds_alternative<Attempt>(step.action) ||
        std::holds_alternative<Advance>(step.action))
        options.push_back(referenceTo(value::ResultOf{step.id}));
    if (!call)
        return;
    for (const Argument& argument : call->arguments) {
        if (std::holds_alternative<value::Out>(argument.value))
            options.push_back(referenceTo(value::WrittenBy{step.id, argument.parameter}));
    }
}

// What the optional steps beside the reader keep to themselves is left out, as it is in a drawing.
std::vector<Option> referenceOptions(const Plan& plan, const std::string& reader,
                                     const std::map<Place, Place>& hidden)
{
    std::vector<Option> options;
    const auto offer = [&](const Place& place, std::initializer_list<Value> values) {
        if (!hidden.contains(place))
            std::ranges::transform(values, std::back_inserter(options), referenceTo);
    };
    for (const Slice& slice : plan.slices) {
        const Place place{PlaceKind::Slice, slice.id};
        offer(place, {value::Input{slice.id}});
        if (!slice.fixedWidth())
            offer(place, {value::LengthOf{slice.id}, value::EndOf{slice.id}});
    }
    for (const Resource& resource : plan.resources)
        offer({PlaceKind::Resource, resource.id}, {value::Resource{resource.id}});
    for (const Scratch& scratch : plan.scratch) {
        offer({PlaceKind::Scratch, scratch.id},
              {value::Scratch{scratch.id}, value::ScratchAddress{scratch.id},
               value::CapacityOf{scratch.id}});
    }
    for (const Stub& stub : plan.stubs)
        options.push_back(referenceTo(value::Callback{stub.id}));
    for (const Step* step : pathTo(plan.body, reader)) {
        if (step->id != reader && std::holds_alternative<Loop>(step->action))
            options.push_back(referenceTo(value::TurnOf{step->id}));
    }
    for (const Step* step : allSteps(plan.body)) {
        if (step->id == reader)
            break;
        if (!hidden.contains({PlaceKind::Step, step->id}))
            addResultOptions(plan, *step, options);
    }
    keepWhatSuits(plan, options);
    return options;
}

// Those that only this parameter can take.
std::vector<Option> ownOptions(const Form& form, const Place& at)
{
    std::vector<Option> options;
    const Parameter* parameter = parameterAt(form.plan(), at);
    if (!parameter)
        return options;
    if (parameter->hasDefault)
        options.push_back(referenceTo(value::Default{}));
    if (auto stub = stubFor(*functionAt(form.plan(), at), *parameter, form.document().api()))
        options.push_back({Form::tr("A new stub"), value::Callback{}, {}, std::move(stub)});
    return options;
}

std::optional<Place> placePassedBy(const Value& value)
{
    if (const auto* input = std::get_if<value::Input>(&value))
        return Place{PlaceKind::Slice, input->slice};
    if (const auto* whole = std::get_if<value::Resource>(&value))
        return Place{PlaceKind::Resource, whole->resource};
    if (const std::string* stub = stubOf(value))
        return Place{PlaceKind::Stub, *stub};
    return std::nullopt;
}

// What fits the parameter comes first, then what is typed in, then everything else.
std::vector<Option> optionsFor(const Form& form, const Place& at,
                               const std::vector<Option>& literals)
{
    const std::vector<Place> fitting = connectable(form.plan(), at.id, at.parameter);
    std::vector<Option> options = ownOptions(form, at);
    std::vector<Option> others;
    for (Option& option : referenceOptions(form.plan(), at.id, form.outOfReach(at.id))) {
        const auto place = placePassedBy(option.value);
        if (std::ranges::count(fitting, place) > 0)
            option.connection = place;
        (option.connection ? options : others).push_back(std::move(option));
    }
    for (const std::vector<Option>& group : {literals, others}) {
        if (!options.empty() && !group.empty())
            options.emplace_back();
        options.insert(options.end(), group.begin(), group.end());
    }
    return options;
}

// A value that the input chooses gets a slice of its own, of a width that can choose it.
Value withOwnSlice(Plan& plan, Value value, const std::string& name)
{
    const auto give = [&](std::string& slice, SliceKind kind) {
        Edited added = addSlice(plan, kind, name);
        plan = std::move(added.plan);
        slice = added.made.id;
    };
    match(
        value, [&](value::OneOf& choice) { give(choice.slice, SliceKind::U8); },
        [&](value::Flags& flags) { give(flags.slice, SliceKind::U32); },
        [&](value::Bounded& range) { give(range.slice, SliceKind::U16); }, [](auto&) {});
    return value;
}

void choose(PlanDocument& document, const Lens<Value>& lens, const Place& at, const Option& option)
{
    Plan next = document.plan();
    if (option.connection) {
        next = connect(std::move(next), at.id, at.parameter, *option.connection);
    } else if (option.stub) {
        Edited added = addStub(std::move(next), *option.stub);
        next =
            setArgument(std::move(added.plan), at.id, at.parameter, value::Callback{added.made.id});
    } else {
        const Value value = withOwnSlice(next, option.value, at.parameter);
        if (Value* old = lens.locate(next))
            *old = value;
    }
    document.change(Form::tr("Change Value"), std::move(next));
}

void describeNumber(Form& form, const QString& label, const Lens<std::string>& digits)
{
    const auto commit = [set = form.setter(label, digits)](const QString& typed) {
        static const QRegularExpression number(
            R"(^-?(0[xX][0-9a-fA-F]+|\d+(\.\d+)?([eE][-+]?\d+)?)$)");
        if (!number.match(typed.trimmed()).hasMatch())
            return Form::tr("Give a number, such as -1, 0x10 or 1.5.");
        set(typed.trimmed().toStdString());
        return QString();
    };
    form.add(label, control::Line{toQString(*digits), commit});
}

void describeDetails(Form& form, const Lens<Value>& value, const Type* type)
{
    const auto constants = [&] { return constantsFor(form.document().api(), type); };
    const auto chooser = [&](const Lens<std::string>& slice) {
        auto fixed = form.plan().slices;
        std::erase_if(fixed, [](const Slice& each) { return !each.fixedWidth(); });
        form.reference(Form::tr("Chosen by"), slice, namesOf(fixed, &Slice::id));
    };
    constexpr auto lowest = std::numeric_limits<std::int64_t>::min();
    if (const auto number = value.as<value::Number>()) {
        describeNumber(form, Form::tr("Number"), number[&value::Number::digits]);
    } else if (const auto text = value.as<value::Text>()) {
        form.text(Form::tr("String"), text[&value::Text::text]);
    } else if (const auto constant = value.as<value::Constant>()) {
        form.text(Form::tr("Constant"), constant[&value::Constant::name], constants());
    } else if (const auto choice = value.as<value::OneOf>()) {
        form.commaList(Form::tr("Options"), choice[&value::OneOf::options], constants());
        chooser(choice[&value::OneOf::slice]);
    } else if (const auto flags = value.as<value::Flags>()) {
        form.commaList(Form::tr("Flags"), flags[&value::Flags::flags], constants());
        chooser(flags[&value::Flags::slice]);
    } else if (const auto range = value.as<value::Bounded>()) {
        form.number(Form::tr("From"), range[&value::Bounded::min], lowest);
        form.number(Form::tr("To"), range[&value::Bounded::max], lowest);
        chooser(range[&value::Bounded::slice]);
    } else if (const auto field = value.as<value::Field>()) {
        describeField(form, field);
    }
}

} // namespace

Words constantsFor(const Api& api, const Type* type)
{
    Words names = enumeratorsOf(api, type);
    if (!names.empty())
        return names;
    names = namesOf(api.macros, &NamedConstant::name);
    for (const Enumeration& enumeration : api.enumerations) {
        for (const NamedConstant& constant : enumeration.constants)
            names.push_back(constant.name);
    }
    return names;
}

void describeField(Form& form, const Lens<value::Field>& field)
{
    const Resource* resource = form.plan().resource(field->resource);
    const Record* record = resource ? form.document().api().record(resource->type) : nullptr;
    form.reference(Form::tr("Resource"), field[&value::Field::resource],
                   namesOf(form.plan().resources, &Resource::id));
    form.text(Form::tr("Field"), field[&value::Field::field],
              record ? namesOf(record->fields, &Parameter::name) : Words());
}

void describeValue(Form& form, const QString& label, const Lens<Value>& value, const Place& at)
{
    const Parameter* parameter = parameterAt(form.plan(), at);
    const Type* type = parameter ? &parameter->type : nullptr;
    const auto literals = literalOptions(form.plan(), enumeratorsOf(form.document().api(), type));
    std::vector<Option> options = optionsFor(form, at, literals);

    const bool isLiteral = std::ranges::count(literals, value->index(), [](const Option& option) {
                               return option.value.index();
                           }) > 0;
    const auto isCurrent = [&](const Option& option) {
        return !option.label.isEmpty() &&
               (isLiteral ? option.value.index() == value->index() : option.value == *value);
    };
    if (std::ranges::none_of(options, isCurrent))
        options.push_back(referenceTo(*value));

    control::Pick pick;
    for (const Option& option : options)
        pick.options << option.label;
    pick.current = static_cast<int>(std::ranges::find_if(options, isCurrent) - options.begin());
    pick.commit = [&document = form.document(), value, at, options](int picked) {
        choose(document, value, at, options.at(static_cast<std::size_t>(picked)));
    };
    form.add(label, std::move(pick));
    if (type)
        form.hint(toQString(declarationOf(*type, at.parameter)));
    form.within(label, [&] { describeDetails(form, value, type); });
}

} // namespace assay::ui

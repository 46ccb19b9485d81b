// What a call into the library leaves in its arguments.
#include "engine/audit/lifting/walker.h"

namespace assay::lifting {

// What the callee may write through an argument. `status` is 0 if it makes nothing.
void Walker::fillThrough(Invocation& call, std::size_t at, int status)
{
    const Held& argument = call.arguments[at];
    const Node& written = call.node.parts[at];
    Route& route = call.route;
    const Taint taint = call.taint == Taint::Bytes ? Taint::Bytes : Taint::None;
    const bool mayAssign = !call.declared && (m_isCxx || isInCapitals(call.node.text));
    if (written.form == Form::Variable && mayAssign &&
        (argument.sort == Sort::Unset || (argument.isNull() && argument.cleared < 0)))
        route.cells[{static_cast<int>(written.number), ""}] = m_world.unknown(taint);
    else if (written.form == Form::Variable && argument.sort == Sort::Number &&
             typeOf(written).shape == Shape::Unknown)
        route.cells[{static_cast<int>(written.number), ""}].taint = std::max(argument.taint, taint);
    const Type& type = call.function->parameters[at].type;
    if (argument.sort != Sort::Pointer ||
        (type.isConst && type.indirection == 1 && (call.declared || type.isBytePointer())))
        return;
    fill(route, argument, taint);
    if (m_world.objects[argument.object].name != "input")
        route.statuses[argument.object].isUnterminated = false;
    const int held = objectPassed(route, argument);
    if (held >= 0)
        fill(route, pointerAt(held), taint);

    const Node* place = &written;
    while (place->text == "cast")
        place = &place->parts[0];
    const bool isAddress = place->form == Form::Address;
    place = isAddress ? &place->parts[0] : place;
    const parsed::TypeInfo& target = isAddress || argument.text == "&" ? typeOf(*place)
                                     : argument.object < m_self && argument.field.empty()
                                         ? m_file.types[m_file.variables[argument.object].type]
                                         : m_file.types[0];
    const Cell cell{argument.object, argument.field};
    const bool isOfVariable = isAddress || argument.text == "&" ||
                              (argument.object < m_self && argument.field.empty() &&
                               call.node.callForm != CallForm::Method);
    for (const auto& [inner, value] : cellsIn(route, argument.object, argument.field)) {
        if (value.sort == Sort::Number || value.sort == Sort::Unset ||
            (inner == cell && value.sort == Sort::Text)) {
            if (status != 0 || inner != cell || !value.isNull())
                call.written.push_back(
                    (route.cells[inner] = m_world.unknown(std::max(taint, value.taint)))
                        .amount.term);
        } else if (value.sort == Sort::Pointer && inner == cell && held < 0 &&
                   target.shape == Shape::Pointer) {
            route.cells[inner].amount = {m_world.addTerm()};
        }
    }
    const bool isVacant =
        held < 0
            ? !route.cells.contains(cell) || route.cells[cell].sort != Sort::Pointer ||
                  (target.shape == Shape::Unknown &&
                   m_world.objects[route.cells[cell].object].kind == ObjectKind::Buffer)
            : held != argument.object &&
                  (m_world.isMissing(route, held) || route.statuses[held].life == Life::Released ||
                   route.statuses[held].life == Life::Closed ||
                   (m_world.objects[held].origin ==
                        call.function->symbol + "#" + std::to_string(at) &&
                    at > 0 && m_world.objects[held].storage == Storage::Inline));
    const bool isHandle = target.shape == Shape::Pointer;
    const Fact* filled = call.factOn(at, Property::Filled);
    const std::string& symbol = call.function->symbol;
    if (status == 0 || !isOfVariable || !isVacant ||
        (argument.field.find("[*]") != std::string::npos) ||
        (!isHandle && target.shape != Shape::Record && target.shape != Shape::Unknown) ||
        (!isHandle && !filled && !soundsLikeSetUp(symbol, at == 0) &&
         !(target.shape == Shape::Unknown && at > 0)))
        return;

    makeThrough(call, at,
                {.name = isAddress ? printed(*place) : m_world.objects[argument.object].name,
                 .type = target.type},
                target.shape, status);
}

void Walker::makeThrough(Invocation& call, std::size_t at, Object object, Shape shape, int status)
{
    Route& route = call.route;
    const Held& argument = call.arguments[at];
    const std::string& symbol = call.function->symbol;
    const Fact* filled = call.factOn(at, Property::Filled);
    const bool isHandle = shape == Shape::Pointer;
    object.storage = isHandle ? Storage::OutParam : Storage::Inline;
    object.origin = symbol + "#" + std::to_string(at);
    const bool isMessage = call.declared && object.type.isText() && !object.type.isConst &&
                           hasWord(call.parameter(at), "errmsg");
    object.isError = isHandle && (isErrorType(object.type) || isMessage);
    const bool isReleased = releaseOf(call, object) != nullptr;
    object.isOwned = isReleased || object.isError ||
                     (filled && (!filled->isGuess() || soundsLikeSetUp(symbol, at == 0))) ||
                     (!isHandle && at == 0 && !call.declared && startsMachine(symbol, object.type));
    object.isOwned = object.isOwned && m_survey;
    object.oftenFails = isHandle && !object.isError && soundsLikeParsing(symbol);
    if (m_survey && !object.isOwned)
        return;
    object.term = m_world.addTerm(
        {.isEnvironmental = m_world.terms[status].isEnvironmental && !object.isError});
    const bool hasFact = isReleased || object.isError || filled || !isHandle;
    const bool isFirst = call.call.binds.empty();
    const std::string releaser = releaserFor(call, object, nullptr);
    const Held made =
        make(call, std::move(object),
             hasFact ? std::optional(Fact{claim::Has{call.parameter(at), Property::Filled},
                                          isFact(filled) ? filled->source : FactSource::Guessed})
                     : std::nullopt);
    if (m_survey && isHandle && isFirst && !releaser.empty())
        call.function->contract.learn({claim::ReturnsOwned{releaser}, FactSource::Guessed});
    if (m_survey)
        call.call.arguments[at].value =
            isFirst ? Value(value::Resource{call.call.binds}) : value::Out{};
    route.cells[{argument.object, argument.field}] = made;
    const ObjectKind home = m_world.objects[argument.object].kind;
    if (home == ObjectKind::Foreign ||
        (home == ObjectKind::Made && m_world.objects[argument.object].maker == Maker::Library))
        keep(route, made);
    if (argument.object < m_self && m_file.variables[argument.object].releasesItself)
        route.statuses[made.object].isManaged = true;
    // In C++ a class that is not known may well have a destructor.
    if (m_isCxx && !isHandle && !isReleased &&
        (shape == Shape::Unknown
             ? symbol.find("::") != std::string::npos || call.node.callForm != CallForm::Free
             : !filled))
        route.statuses[made.object].isManaged = true;
}

} // namespace assay::lifting

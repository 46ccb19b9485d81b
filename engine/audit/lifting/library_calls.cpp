// Calls into the library: by their contracts where there are any, and else by their names and by
// what the survey saw the harness do with their results.
#include "engine/api/vocabulary.h"
#include "engine/audit/lifting/walker.h"
#include "engine/static_gates/lifted_marks.h"
#include "model/message/texts/harness_lift.def"
#include "model/text/characters.h"

namespace assay::lifting {
namespace {

const Fact* factOn(const Invocation& call, std::size_t at, Property property)
{
    return call.declared ? call.declared->contract.find(call.parameter(at), property) : nullptr;
}

bool isFact(const Fact* fact)
{
    return fact && !fact->isGuess();
}

} // namespace

Held Walker::callLibrary(const Node& node, Route& route, std::vector<Held> arguments)
{
    const bool constructs = node.callForm == CallForm::Constructor;
    if (constructs && arguments.empty() && node.callee == parsed::Callee::Undeclared)
        return newBuffer(route, {}, node.text);
    // Such as `AS_WIDGET(object)`, which is taken for a cast.
    if (node.callee == parsed::Callee::Undeclared && isInCapitals(node.text) && arguments.size() == 1 &&
        m_world.madeBy(arguments[0]) >= 0 && finalityOf(node.text) == Finality::None && !constructs &&
        !hasWord(node.text, "is has len length size count"))
        return arguments[0];

    Invocation call = begin(node, route, std::move(arguments), node.text);
    if (!call.declared)
        guess(node, text::guessedUndeclared(node.text));
    pass(call);
    guessBuffers(call);
    checkBuffers(call);
    // No bytes at all, or a stream that is at the end of them, are no input.
    for (const claim::Length& pair : call.function->contract.all<claim::Length>()) {
        const Argument* length = call.call.argument(pair.length);
        const auto feeds = [&](const Held& each) { return m_world.taintOf(route, each) == Taint::Bytes; };
        if (length && length->value == Value(value::Number{"0"}) && call.declared &&
            call.call.argument(pair.buffer)->value == Value(value::Input{"input"}) &&
            std::ranges::count_if(call.arguments, feeds) == 1)
            call.taint = Taint::None;
    }
    const bool releases = releaseArguments(call);
    m_input.callsLibrary = true;
    if (call.taint == Taint::Bytes && !(releases && call.arguments.size() == 1))
        m_input.reachesLibrary = true;
    else if (!call.arguments.empty())
        call.call.markers.emplace_back(mark::withoutInput);

    const bool onlyAllocates = soundsNew(node.text) && !soundsLikeParsing(node.text);
    const int status = m_world.addTerm({.value = value::ResultOf{call.step.id},
                                        .isEnvironmental = call.taint == Taint::None || onlyAllocates});
    const Held result = resultOf(call, status);
    if (!releases)
        useArguments(call);
    for (std::size_t at = 0; at < call.arguments.size(); ++at)
        fillThrough(call, at, releases ? 0 : status);
    m_world.terms[status].siblings = call.made;
    for (const int made : call.made)
        m_world.terms[m_world.objects[made].term].siblings = call.made;
    record(call);
    for (const Held& argument : call.arguments) {
        if (argument.function)
            readCallback(argument, call);
    }
    return result;
}

std::vector<std::size_t> Walker::releasedArguments(const Invocation& call, Finality& finality) const
{
    const std::string& symbol = call.function->symbol;
    const bool isMethod = call.node.callForm == CallForm::Method;
    std::vector<std::size_t> declared;
    std::vector<std::size_t> addressed;
    std::vector<std::size_t> others;
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const int object = objectPassed(call.route, call.arguments[at]);
        if (isFact(factOn(call, at, Property::Released)))
            declared.push_back(at);
        if (object < 0 || (isMethod && at == 0 && (call.arguments.size() > 1 || call.node.parts[0].text != "->")))
            continue;
        const bool isHandleAddress = object != call.arguments[at].object && m_world.objects[object].storage != Storage::Inline;
        (isHandleAddress ? addressed : others).push_back(at);
    }
    finality = declared.empty() ? finalityOf(symbol) : Finality::Destroys;
    if (!declared.empty() || finality == Finality::None || call.node.callForm == CallForm::Constructor ||
        (m_survey && m_survey->notReleasers.contains(symbol)))
        return declared;
    if (!addressed.empty() && (others.empty() || addressed[0] < others[0])) {
        if (hasWord(symbol, "clear"))
            finality = Finality::Destroys;
        return addressed;
    }
    if (others.empty())
        return {};
    const auto likeness = [&](std::size_t at) {
        const Object& object = m_world.objects[objectPassed(call.route, call.arguments[at])];
        return std::pair(sharedWords(symbol, object.origin + " " + object.type.name + " " + object.name), at);
    };
    const std::size_t best = *std::ranges::max_element(others, {}, likeness);
    const bool isPlain = call.arguments.size() == 1 ||
                         (endsWithItsVerb(symbol) && others.size() == 1 && best == 0 && !hasWord(symbol, "del delete"));
    const bool isInline = m_world.objects[objectPassed(call.route, call.arguments[best])].storage == Storage::Inline;
    if (!isPlain || isMethod || (isInline && !hasWord(symbol, "destroy delete")))
        finality = Finality::Perhaps;
    return {best};
}

bool Walker::releaseArguments(Invocation& call)
{
    Finality finality = Finality::None;
    const std::vector<std::size_t> released = releasedArguments(call, finality);
    for (const std::size_t at : released) {
        const Held& argument = call.arguments[at];
        const int object = objectPassed(call.route, argument);
        if (object < 0)
            call.shown.push_back(call.parameter(at));
        if (object < 0 || m_world.isMissing(call.route, object))
            continue;
        const Claim claim = claim::Has{call.parameter(at), Property::Released};
        if (!isFact(call.function->contract.find(claim)))
            guess(call.node, text::guessedFact(call.function->symbol, describe(claim)));
        call.function->contract.learn({claim, FactSource::Guessed});
        call.function->role = Role::Destroy;
        release(call, object, finality);
        // A destructor takes the address of a pointer in order to set that to NULL.
        if (object != argument.object && m_world.objects[object].storage != Storage::Inline)
            call.route.cells[{argument.object, argument.field}] = {.sort = Sort::Number, .cleared = finality > Finality::Perhaps ? object : -1};
    }
    // Whatever the struct holds may go with it.
    if (finality != Finality::None) {
        for (const Held& argument : call.arguments) {
            for (const auto& [cell, held] : cellsIn(call.route, argument.object, argument.field))
                keep(call.route, cell.second == argument.field ? Held() : held);
        }
    }
    return !released.empty() || (finality == Finality::Destroys && call.node.callForm == CallForm::Free);
}

void Walker::useArguments(Invocation& call)
{
    const std::string& symbol = call.function->symbol;
    const bool constructs = call.node.callForm == CallForm::Constructor;
    const bool creates = constructs || soundsNew(symbol) || (!call.made.empty() && m_world.objects[call.made[0]].isOwned);
    const bool hasFunction = std::ranges::any_of(call.arguments, [](const Held& each) {
        return each.function || (each.sort == Sort::Number && !each.text.empty() && finalityOf(each.text) != Finality::None);
    });
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const Held& argument = call.arguments[at];
        m_world.blur(call.route, argument.sort == Sort::Number ? argument.amount.term : 0);
        m_input.namesFile = m_input.namesFile || (argument.sort == Sort::Text && argument.text.starts_with('/'));
        const int index = objectPassed(call.route, argument);
        if (index < 0)
            continue;
        const Object& object = m_world.objects[index];
        Status& status = call.route.statuses[index];
        const bool isUntested = object.isOwned && index == argument.object && !status.isInDoubt &&
                                !m_world.isPresent(call.route, index) && object.maker == Maker::Library;
        if (isUntested && object.oftenFails && isFact(factOn(call, at, Property::NonNull)))
            call.shown.push_back(call.parameter(at));
        else if (isUntested && !status.untestedUse && at == 0 && !factOn(call, at, Property::Nullable))
            status.untestedUse = Place{PlaceKind::Step, call.step.id, call.parameter(at)};
        status.isInDoubt = status.isInDoubt && object.isError;
        status.isExposed = true;

        const bool isBytes = object.maker == Maker::Malloc && status.capacity && !object.type.name.starts_with("struct");
        const bool isFile = object.maker == Maker::Stream || object.maker == Maker::Descriptor;
        const bool isTaken = factOn(call, at, Property::TakenOver) || factOn(call, at, Property::TakenOnSuccess);
        const bool mayBeTaken = isBytes ? speaksOf(symbol, Topic::Adopting) || hasFunction
                                        : (at > 0 && (soundsLikeAdopting(symbol) || creates || hasFunction)) ||
                                              constructs || (isFile && creates) || speaksOf(symbol, Topic::Adopting) ||
                                              (object.maker == Maker::New && at > 0);
        const bool counts = speaksOf(symbol, Topic::Referencing) && !hasWord(symbol, "lock");
        status.isShared = status.isShared || counts || (mayBeTaken && m_survey && m_survey->releases.contains(object.origin) &&
                                                        hasWord(m_survey->releases.at(object.origin).function, "unref decref release"));
        if (object.isOwned || !m_survey) {
            if (isTaken || counts || (mayBeTaken && !(m_survey && m_survey->notTakers.contains(symbol)))) {
                status.givenTo = symbol;
                if (m_survey)
                    guess(call.node, text::guessedTaken(symbol, m_lift.names[object.id]));
            }
        }
    }
}

// What the callee may write through an argument. `status` is 0 if it makes nothing.
void Walker::fillThrough(Invocation& call, std::size_t at, int status)
{
    const Held& argument = call.arguments[at];
    const Node& written = call.node.parts[at];
    Route& route = call.route;
    const Taint taint = call.taint == Taint::Bytes ? Taint::Bytes : Taint::None;
    const bool mayAssign = !call.declared && (m_isCxx || isInCapitals(call.node.text));
    if (written.form == Form::Variable && mayAssign && (argument.sort == Sort::Unset || (argument.isNull() && argument.cleared < 0)))
        route.cells[{static_cast<int>(written.number), ""}] = m_world.unknown(taint);
    else if (written.form == Form::Variable && argument.sort == Sort::Number && typeOf(written).shape == Shape::Unknown)
        route.cells[{static_cast<int>(written.number), ""}].taint = std::max(argument.taint, taint);
    const Type& type = call.function->parameters[at].type;
    if (argument.sort != Sort::Pointer || (type.isConst && type.indirection == 1 && (call.declared || type.isBytePointer())))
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
    const bool isOfVariable = isAddress || argument.text == "&" || (argument.object < m_self && argument.field.empty() && call.node.callForm != CallForm::Method);
    for (const auto& [inner, value] : cellsIn(route, argument.object, argument.field)) {
        if (value.sort == Sort::Number || value.sort == Sort::Unset || (inner == cell && value.sort == Sort::Text)) {
            if (status != 0 || inner != cell || !value.isNull())
                route.cells[inner] = m_world.unknown(std::max(taint, value.taint));
        } else if (value.sort == Sort::Pointer && inner == cell && held < 0 && target.shape == Shape::Pointer) {
            route.cells[inner].amount = {m_world.addTerm()};
        }
    }
    const bool isVacant = held < 0 ? !route.cells.contains(cell) || route.cells[cell].sort != Sort::Pointer || (target.shape == Shape::Unknown && m_world.objects[route.cells[cell].object].kind == ObjectKind::Buffer)
                                   : held != argument.object && (m_world.isMissing(route, held) || route.statuses[held].life == Life::Released || route.statuses[held].life == Life::Closed ||
                                                                 (m_world.objects[held].origin == call.function->symbol + "#" + std::to_string(at) && at > 0 && m_world.objects[held].storage == Storage::Inline));
    const bool isHandle = target.shape == Shape::Pointer;
    const Fact* filled = factOn(call, at, Property::Filled);
    const std::string& symbol = call.function->symbol;
    if (status == 0 || !isOfVariable || !isVacant || (argument.field.find("[*]") != std::string::npos) ||
        (!isHandle && target.shape != Shape::Record && target.shape != Shape::Unknown) ||
        (!isHandle && !filled && !soundsLikeSetUp(symbol, at == 0) && !(target.shape == Shape::Unknown && at > 0)))
        return;

    Object object{.name = isAddress ? printed(*place) : m_world.objects[argument.object].name,
                  .type = target.type,
                  .storage = isHandle ? Storage::OutParam : Storage::Inline,
                  .origin = symbol + "#" + std::to_string(at),
                  .isError = isErrorType(target.type) && isHandle};
    const bool isReleased = releaseOf(call, object) != nullptr;
    object.isOwned = isReleased || object.isError ||
                     (filled && (!filled->isGuess() || soundsLikeSetUp(symbol, at == 0))) ||
                     (!isHandle && at == 0 && !call.declared && startsMachine(symbol, target.type));
    object.isOwned = object.isOwned && m_survey;
    object.oftenFails = isHandle && !object.isError && soundsLikeParsing(symbol);
    if (m_survey && !object.isOwned)
        return;
    object.term = m_world.addTerm({.isEnvironmental = m_world.terms[status].isEnvironmental && !object.isError});
    const bool hasFact = isReleased || object.isError || filled || !isHandle;
    const bool isFirst = call.call.binds.empty();
    const std::string releaser = releaserFor(call, object, nullptr);
    const Held made = make(call, std::move(object),
                           hasFact ? std::optional(Fact{claim::Has{call.parameter(at), Property::Filled},
                                                        isFact(filled) ? filled->source : FactSource::Guessed})
                                   : std::nullopt);
    if (m_survey && isHandle && isFirst && !releaser.empty())
        call.function->contract.learn({claim::ReturnsOwned{releaser}, FactSource::Guessed});
    if (m_survey)
        call.call.arguments[at].value = isFirst ? Value(value::Resource{call.call.binds}) : value::Out{};
    route.cells[cell] = made;
    const ObjectKind home = m_world.objects[argument.object].kind;
    if (home == ObjectKind::Foreign || (home == ObjectKind::Made && m_world.objects[argument.object].maker == Maker::Library))
        keep(route, made);
    if (argument.object < m_self && m_file.variables[argument.object].releasesItself)
        route.statuses[made.object].isManaged = true;
    // In C++ a class that is not known may well have a destructor.
    if (m_isCxx && !isHandle && !isReleased && (target.shape == Shape::Unknown ? symbol.find("::") != std::string::npos || call.node.callForm != CallForm::Free : !filled))
        route.statuses[made.object].isManaged = true;
}

// How the harness releases such objects elsewhere, if that shows that it owns them.
const Survey::Release* Walker::releaseOf(const Invocation& call, const Object& object) const
{
    if (!m_survey)
        return nullptr;
    const auto found = m_survey->releases.find(object.origin);
    if (found == m_survey->releases.end())
        return nullptr;
    const std::string& symbol = call.function->symbol;
    const bool soundsMade = speaksOf(symbol, Topic::Making) || soundsLikeSetUp(symbol, false);
    return found->second.finality > Finality::Perhaps || (soundsMade && !soundsBorrowed(symbol)) ? &found->second : nullptr;
}

// Named only where the harness's own choice is plainly wrong: a general `free` for a library's struct.
std::string Walker::releaserFor(const Invocation& call, const Object& object, const Fact* owned) const
{
    const Survey::Release* release = releaseOf(call, object);
    const std::string declared = owned ? std::get<claim::ReturnsOwned>(owned->claim).releasedBy : "";
    if (!release)
        return declared;
    const ApiFunction* used = m_api.function(release->function);
    const ApiFunction* wanted = m_api.function(declared);
    const auto takesAnything = [](const ApiFunction* each) {
        return each && each->function.parameters.size() == 1 && each->function.parameters[0].type.base == BaseType::Void;
    };
    const bool isGeneral = release->function == "free" || (takesAnything(used) && hasWord(release->function, "free"));
    const bool isStruct = object.type.indirection == 1 && !object.type.isBytePointer() &&
                          (object.type.base == BaseType::Record ||
                           (object.type.base == BaseType::Unknown && !hasWord(object.type.name, "char gchar byte uchar u8 int uint str")));
    if (!isGeneral || !isStruct || hasWord(call.function->symbol, "alloc malloc calloc zalloc xmalloc xcalloc realloc"))
        return {};
    if (wanted)
        return takesAnything(wanted) ? "" : declared;
    return call.declared || release->function != "free" ? "" : "~" + object.type.resolved;
}

// Whether it only lends a part of one of its arguments.
bool Walker::lends(const Invocation& call, const Object& result) const
{
    const Fact* fact = call.declared ? call.declared->contract.first<claim::ReturnsBorrowed>() : nullptr;
    if (isFact(fact))
        return true;
    if (result.parent < 0 || !result.type.isPointer() || (call.declared && !fact))
        return false;
    const Survey::Release* release = releaseOf(call, result);
    if (call.declared && call.declared->returns.isConst)
        return soundsBorrowed(call.function->symbol) || release;
    // A part that is of its whole's own type is a node of a tree.
    const Object& parent = m_world.objects[result.parent];
    return soundsBorrowed(call.function->symbol) &&
           (!release || (sameBase(parent.type, result.type) && !hasWord(release->function, "unref release") &&
                         !hasWord(call.function->symbol, "next")));
}

Held Walker::resultOf(Invocation& call, int status)
{
    const Node& node = call.node;
    const bool hasDestination = m_destination.call == &node;
    const parsed::TypeInfo& type = typeOf(node).shape == Shape::Unknown && hasDestination ? m_file.types[m_destination.type] : typeOf(node);
    const Taint taint = call.taint == Taint::Bytes ? Taint::Bytes : Taint::None;
    const std::string& symbol = call.function->symbol;
    m_world.terms[status].isTruth = type.shape == Shape::Pointer || lowered(type.type.name).find("bool") != std::string::npos;
    if (node.callForm == CallForm::Constructor || (type.shape > Shape::Pointer && type.shape != Shape::Owner))
        return newBuffer(call.route, {.taint = taint}, hasDestination ? m_destination.name : "");
    if (type.shape == Shape::Number || type.shape == Shape::Void)
        return numberOf({status}, taint);

    Object object{.name = hasDestination ? m_destination.name : "", .type = type.type, .term = status, .origin = symbol};
    if (type.type.isBytePointer() && hasDestination && m_file.types[m_destination.type].shape == Shape::Pointer)
        object.type = m_file.types[m_destination.type].type;
    for (const Held& argument : call.arguments) {
        const int passed = objectPassed(call.route, argument);
        if (object.parent < 0 && passed >= 0 && !m_world.objects[passed].id.empty() && m_world.objects[passed].maker == Maker::Library)
            object.parent = passed;
    }
    if (!call.declared && type.shape == Shape::Pointer)
        call.function->returns = type.type;
    const Fact* owned = call.declared ? call.declared->contract.first<claim::ReturnsOwned>() : nullptr;
    std::optional<Fact> ownership;
    if (lends(call, object)) {
        const Fact* lent = call.declared ? call.declared->contract.first<claim::ReturnsBorrowed>() : nullptr;
        ownership = lent ? *lent : Fact{claim::ReturnsBorrowed{}, FactSource::Guessed};
        return make(call, std::move(object), ownership);
    }
    // Only by its name, it may as well belong to an arena or go in a bulk clean-up: S1 sees to that.
    const bool mayBePointer = type.shape == Shape::Pointer || (hasDestination && type.shape == Shape::Unknown && !type.type.resolved.empty() &&
                               node.callForm == CallForm::Free && symbol.find("::") == std::string::npos &&
                               (!m_isCxx || isInCapitals(type.type.name)) && !hasWord(type.type.name + " " + object.name, "status result err error ret rc rv res int bool code"));
    const bool soundsOwned = mayBePointer && !type.type.isConst &&
                             (soundsNew(symbol) || (owned && !soundsBorrowed(symbol)) ||
                              (!call.declared && type.shape == Shape::Pointer && object.parent < 0 && taint == Taint::Bytes &&
                               node.callForm == CallForm::Free && !type.type.isBytePointer() && hasWord(symbol, "parse load loads loadb compile")));
    const bool isReleased = releaseOf(call, object) != nullptr;
    object.isOwned = m_survey && type.shape != Shape::Owner && (isReleased || isFact(owned) || soundsOwned);
    object.oftenFails = object.isOwned && taint == Taint::Bytes && soundsLikeParsing(symbol) && type.shape == Shape::Pointer;
    const bool isInArena = object.parent >= 0 && !isFact(owned) &&
                           (!owned || hasWord(m_world.objects[object.parent].type.name, "pool arena doc document"));
    if (isReleased || (owned && !isInArena))
        ownership = Fact{claim::ReturnsOwned{releaserFor(call, object, owned)}, owned ? owned->source : FactSource::Guessed, owned ? owned->seenAt : std::nullopt};
    if (!object.isOwned)
        ownership.reset();
    object.parent = -1;
    const Held made = make(call, std::move(object), ownership);
    const auto isArena = [&](const Node& written) {
        return hasWord(printed(written) + " " + typeOf(written).type.name, "pool arena zone region ctx context mem");
    };
    if (!isReleased && !isFact(owned) && std::ranges::any_of(node.parts, isArena))
        call.route.statuses[made.object].givenTo = symbol;
    return made;
}

} // namespace assay::lifting
